//! SFEN, position lines and Western moves.

mod chess;
mod corpus;
mod japanese;
mod position_lines;
mod round_trips;
mod typed;
mod usi_lines;
mod variants;
mod western;
