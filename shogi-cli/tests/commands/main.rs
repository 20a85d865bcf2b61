//! The contract of `shogi perft`, `show`, `convert` and `check`, which scripts rely on.

mod check;
mod contract;
mod convert;
mod output_paths;
mod perft;
mod sandbox;
mod show;
