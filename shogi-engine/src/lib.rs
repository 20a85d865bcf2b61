//! A shogi engine: search, mate solver, opening book and protocols.
