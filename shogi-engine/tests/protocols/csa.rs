//! Tests of csa.
