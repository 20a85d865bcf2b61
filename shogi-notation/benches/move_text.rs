//! Benchmarks of move text.

fn main() {}
