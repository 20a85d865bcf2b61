//! Tests of usi_lines.
