//! USI, the XBoard protocol, matches and reviews.

mod client;
mod csa;
mod greeting;
mod gui;
mod mock;
mod own_engine;
mod referee;
mod review;
mod statistics;
mod usi;
mod usi_options;
mod xboard;
mod xboard_opponent;
