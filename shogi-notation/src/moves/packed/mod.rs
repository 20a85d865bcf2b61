//! A move as a 16-bit code or a policy label.
