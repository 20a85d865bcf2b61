//! A session with a CSA server, from the login to the start of each game.

use std::time::Duration;

use super::connection::{Connection, REPLY_TIMEOUT};
use super::game::ServerGame;
use super::message::Message;
use super::player::Player;
use super::summary::MAX_SUMMARY_BYTES;
use super::{Error, GameReport, GameSummary, Login, Settings};
use crate::Search;
use crate::protocols::Link;
use crate::searcher::excerpt;

/// `shogi-server` does not answer a logout after a game, so this wait is short.
const LOGOUT_TIMEOUT: Duration = Duration::from_secs(1);

/// A client that is logged in to a CSA server.
///
/// `shogi-server`, which floodgate runs, gives each connection one game. For the next one, log out
/// and connect again. That works with other servers too.
#[derive(Debug)]
pub struct Client<L> {
    connection: Connection<L>,
    settings: Settings,
}

impl<L: Link> Client<L> {
    /// Logs in. Start the engine first, as the server may offer a game at once.
    ///
    /// # Errors
    ///
    /// If the server refuses the login, closes the connection, or does not answer in a minute.
    pub fn log_in(link: L, login: &Login, settings: Settings) -> Result<Client<L>, Error> {
        let mut connection = Connection::new(link, settings.keep_alive);
        connection.send(&login.command());
        let deadline = connection.deadline(REPLY_TIMEOUT);
        loop {
            match Message::parse(&connection.receive(deadline)?) {
                Message::LoginAccepted => return Ok(Client { connection, settings }),
                Message::LoginRefused => return Err(Error::LoginRefused),
                _ => {}
            }
        }
    }

    /// Waits for the server to offer a game, however long that takes. Answer the offer with
    /// [`play`](Client::play) or [`reject`](Client::reject).
    ///
    /// # Errors
    ///
    /// If the connection closes, or the offer cannot be read. Such an offer is rejected.
    pub fn wait_for_game(&mut self) -> Result<GameSummary, Error> {
        let mut line = String::new();
        while Message::parse(&line) != Message::BeginSummary {
            line = self.connection.receive(Duration::MAX)?;
        }
        let deadline = self.connection.deadline(REPLY_TIMEOUT);
        let mut text = line.clone();
        while Message::parse(&line) != Message::EndSummary && text.len() <= MAX_SUMMARY_BYTES {
            line = self.connection.receive(deadline)?;
            text.extend(["\n", &line]);
        }
        text.parse().inspect_err(|_| self.connection.send("REJECT"))
    }

    /// Turns down the game that the server offers.
    pub fn reject(&mut self, summary: &GameSummary) {
        self.answer("REJECT", summary);
    }

    /// Agrees to the game that the server offers, and plays it to its end with `engine`.
    ///
    /// The engine runs on a second thread, so that the client can still hear the server.
    ///
    /// # Errors
    ///
    /// If the game does not start. After the start there is always a report with the game so far,
    /// and any error is in that report.
    pub fn play(
        &mut self,
        summary: &GameSummary,
        engine: &mut (dyn Search + Send),
    ) -> Result<GameReport, Error> {
        engine.new_game().inspect_err(|_| self.reject(summary))?;
        self.answer("AGREE", summary);
        let mut game = ServerGame::new(summary);
        loop {
            match Message::parse(&self.connection.receive(Duration::MAX)?) {
                Message::Start { id } => break game.set_id(&excerpt(id)),
                Message::Rejected { by } => return Err(Error::Rejected { by: excerpt(by) }),
                _ => {}
            }
        }
        Ok(Player::new(&mut self.connection, &self.settings, game).play(engine))
    }

    /// Logs out, and waits briefly for the server to confirm it.
    pub fn log_out(mut self) {
        self.connection.send("LOGOUT");
        let deadline = self.connection.deadline(LOGOUT_TIMEOUT);
        let is_other = |line: String| Message::parse(&line) != Message::LoggedOut;
        while self.connection.receive(deadline).is_ok_and(is_other) {}
    }

    fn answer(&mut self, word: &str, summary: &GameSummary) {
        self.connection.send(&summary.id().map_or(word.to_owned(), |id| format!("{word} {id}")));
    }
}
