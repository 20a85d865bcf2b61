//! A position as 32 bytes or as input planes.
