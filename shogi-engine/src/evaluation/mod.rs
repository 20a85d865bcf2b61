//! Static evaluation.

pub mod layout;
pub mod network;
pub mod variant;
