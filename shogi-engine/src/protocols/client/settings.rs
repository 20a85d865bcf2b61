//! How a client talks to its engine.

use std::time::Duration;

use shogi_notation::usi::Spelling;

/// The protocol that an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Protocol {
    /// USI.
    #[default]
    Usi,
    /// Version 2 of the XBoard protocol.
    Xboard,
}

/// The settings of a [`Client`](super::Client). Start from the default and change its fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The protocol that the engine speaks. The default is USI.
    pub protocol: Protocol,
    /// The engine's name for the variant. By default it is picked from the names that it offers.
    pub variant_name: Option<String>,
    /// How the engine spells kyoto, dobutsu and micro. By default an engine whose name contains
    /// `Fairy-Stockfish` gets that spelling, and any other the standard one.
    pub spelling: Option<Spelling>,
    /// How long the engine may take to introduce itself. The default is 30 seconds.
    pub handshake_timeout: Duration,
    /// How long the engine may take to get ready, and how long it may stay silent in a search that
    /// is limited only by depth or nodes. The default is a minute.
    pub patience: Duration,
    /// How long the engine may take to answer once its time is up or it has been stopped. The
    /// default is 5 seconds.
    pub grace: Duration,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            protocol: Protocol::default(),
            variant_name: None,
            spelling: None,
            handshake_timeout: Duration::from_secs(30),
            patience: Duration::from_secs(60),
            grace: Duration::from_secs(5),
        }
    }
}
