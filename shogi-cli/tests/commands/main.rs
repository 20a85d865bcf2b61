//! The contract of the commands of `shogi`, which scripts rely on.

mod book;
mod check;
mod completions;
mod contract;
mod convert;
mod mate;
mod output_paths;
mod perft;
mod sandbox;
mod show;
