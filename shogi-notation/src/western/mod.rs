//! Western move text.
