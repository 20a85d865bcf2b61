//! USI, the XBoard protocol, matches and reviews.

mod csa;
mod greeting;
mod gui;
mod mock;
mod referee;
mod review;
mod statistics;
mod usi;
mod usi_options;
mod xboard;
mod xboard_opponent;
