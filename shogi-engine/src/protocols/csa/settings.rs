//! What the user of a CSA client chooses.

use std::fmt;
use std::time::Duration;

use super::Error;
use crate::Limits;

/// A name and a password for a server. Its `Debug` form leaves out the password.
///
/// On floodgate and other `shogi-server`s the password also chooses the game, as in
/// `floodgate-300-10F,secret`. The protocol sends it without encryption.
#[derive(Clone, PartialEq, Eq)]
pub struct Login {
    name: String,
    password: String,
}

impl Login {
    /// Checks that the protocol can carry `name` and `password`.
    ///
    /// # Errors
    ///
    /// If either is empty, or has a character that the protocol does not allow there.
    pub fn new(name: &str, password: &str) -> Result<Login, Error> {
        let fits_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_-@.".contains(&byte);
        if name.is_empty() || !name.bytes().all(fits_name) {
            return Err(Error::InvalidName);
        }
        if password.is_empty() || !password.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::InvalidPassword);
        }
        Ok(Login { name: name.to_owned(), password: password.to_owned() })
    }

    pub(super) fn command(&self) -> String {
        format!("LOGIN {} {}", self.name, self.password)
    }
}

impl fmt::Debug for Login {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Login").field("name", &self.name).finish_non_exhaustive()
    }
}

/// How a [`Client`](super::Client) plays. Start from the default and change its fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How much of the clock to hide from the engine, for delays in the network. The default is
    /// one second. No more than half of the time that is left is hidden.
    pub margin: Duration,
    /// Whether the engine thinks on the opponent's time. By default it does not.
    pub ponder: bool,
    /// Whether to send the engine's score and line with each move, as floodgate accepts them. By
    /// default they are not sent, as other servers may refuse such a move.
    pub send_scores: bool,
    /// How long the client may be silent before it sends an empty line, or `None` to send none.
    /// The default is 40 seconds. Less than 30 counts as 30, which is the protocol's minimum.
    pub keep_alive: Option<Duration>,
    /// Limits for each move besides the server's clock. By default there are none. With no limit
    /// here and no clock, the engine thinks for ten seconds.
    pub limits: Limits,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            margin: Duration::from_secs(1),
            ponder: false,
            send_scores: false,
            keep_alive: Some(Duration::from_secs(40)),
            limits: Limits::infinite(),
        }
    }
}
