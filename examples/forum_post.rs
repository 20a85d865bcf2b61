//! Turns a forum post into its move list and final diagram.

fn main() {}
