//! Searching a collection of games.
