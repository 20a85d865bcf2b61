//! Diagrams of positions.
