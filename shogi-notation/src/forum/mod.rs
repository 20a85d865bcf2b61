//! The forum syntax.
