//! Forum posts and diagrams.

mod text;
