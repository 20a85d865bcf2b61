//! The names of castles and openings.
