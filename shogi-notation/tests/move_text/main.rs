//! SFEN, position lines and Western moves.

mod corpus;
mod position_lines;
mod round_trips;
mod usi_lines;
mod variants;
mod western;
