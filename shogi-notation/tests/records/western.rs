//! Tests of western.
