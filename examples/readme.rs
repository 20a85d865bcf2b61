//! Runs the README's sample as a doctest.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
