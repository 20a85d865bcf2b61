//! Tests of tsume.
