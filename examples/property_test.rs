//! Property-tests code of your own.

fn main() {}
