//! Training data. The tables and the sample files beside these tests were made with cshogi 1.1.0.

mod files;
mod positions;
mod scores;

/// The rows of a table below its header.
fn rows<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>().try_into().unwrap())
}
