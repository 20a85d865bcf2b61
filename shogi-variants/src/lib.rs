//! Shogi variants as data, on any board up to 26x26.
