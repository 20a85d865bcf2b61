//! Tests of outside_engines.
