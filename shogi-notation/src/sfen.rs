//! SFEN and USI position lines.
