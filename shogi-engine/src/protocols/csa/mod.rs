//! A client for the CSA server protocol, with which programs play on floodgate and in
//! championships.
//!
//! A [`Client`] logs in over any [`Link`](crate::client::Link), and plays the games that the server
//! offers with any [`Search`](crate::Search). [`Socket`] is the link for TCP.
//!
//! ```no_run
//! use shogi_engine::Engine;
//! use shogi_engine::csa::{Client, Login, Settings, Socket};
//! use shogi_notation::Format;
//!
//! let login = Login::new("my-engine", "club-300-10F,secret")?;
//! let socket = Socket::connect("127.0.0.1:4081")?;
//! let mut client = Client::log_in(socket, &login, Settings::default())?;
//! let summary = client.wait_for_game()?;
//! let report = client.play(&summary, &mut Engine::new())?;
//! println!("{}", report.record.display(Format::Csa));
//! client.log_out();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client;
mod clock;
mod connection;
mod error;
mod game;
mod message;
mod player;
mod settings;
#[cfg(not(target_family = "wasm"))]
mod socket;
mod summary;

pub use self::client::Client;
pub use self::error::Error;
pub use self::player::GameReport;
pub use self::settings::{Login, Settings};
#[cfg(not(target_family = "wasm"))]
pub use self::socket::Socket;
pub use self::summary::GameSummary;
