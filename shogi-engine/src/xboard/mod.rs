//! The XBoard protocol.
