//! Tests of the variants through the public API.

mod perft;
