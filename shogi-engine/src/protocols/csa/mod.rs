//! The client's side of the CSA server protocol.
