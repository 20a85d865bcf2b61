//! The client for CSA servers.

mod games;
mod mock;
mod session;
mod summary;
