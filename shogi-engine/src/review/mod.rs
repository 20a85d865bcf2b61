//! Reviewing a whole game.
