//! The contract of the commands of `shogi`, which scripts rely on.

mod archives;
mod book;
mod check;
mod chess;
mod completions;
mod contract;
mod convert;
mod find;
mod language;
mod mate;
mod openings;
mod output_paths;
mod perft;
mod sandbox;
mod show;
mod training;
mod tsume;
