//! Resuming a match from its saved games, whose headers say where in the match they belong.

use std::path::PathBuf;

use shogi_core::{Color, Outcome, Reason};
use shogi_notation::{Format, Record};
use shogi_variants::AnyPosition;

use super::pairings::Pairings;
use super::standings::GameResult;
use crate::failure::Failure;

const NUMBER: &str = "Round";
const SEED: &str = "MatchSeed";
const CHECKSUM: &str = "MatchSettings";

/// What identifies a match in each of its records.
pub struct Identity {
    /// The seed of the openings, if they are random.
    seed: Option<u64>,
    checksum: String,
}

/// A game from an earlier run.
pub struct SavedGame {
    pub path: PathBuf,
    pub record: Record,
}

impl Identity {
    /// `settings` is the text of everything that decides how the games are played.
    pub fn new(seed: Option<u64>, settings: &str) -> Identity {
        // FNV-1a. Records outlive this program, so it cannot be the standard library's hash.
        let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Identity { seed, checksum: format!("{:08x}", settings.bytes().fold(0x811c_9dc5, step)) }
    }

    pub fn mark(&self, record: &mut Record, number: u32) {
        record.set_header(NUMBER, &number.to_string());
        self.seed.inspect(|seed| record.set_header(SEED, &seed.to_string()));
        record.set_header(CHECKSUM, &self.checksum);
    }

    /// The result of `game`, if it belongs to this match.
    pub fn result_of(&self, game: &SavedGame, pairings: &Pairings) -> Result<GameResult, Failure> {
        let SavedGame { path, record } = game;
        let refuse = |why: &str| Failure::file(path, format_args!("cannot resume, as {why}"));
        let number: Option<u32> = record.header(NUMBER).and_then(|it| it.parse().ok());
        let (Some(number), Some(checksum)) = (number, record.header(CHECKSUM)) else {
            return Err(refuse("a game lacks the headers that `shogi match` writes"));
        };
        if checksum != self.checksum {
            return Err(refuse(&format!("game {number} had other engines, openings or settings")));
        }
        let fixture = pairings.fixture(number);
        let fixture = fixture.ok_or_else(|| refuse(&format!("game {number} is beyond --games")))?;
        if record.winner().is_none() && !record.is_draw() {
            return Err(refuse(&format!("game {number} has no result")));
        }
        let reason = record.outcome().map(|outcome| outcome.reason);
        Ok(GameResult {
            fixture,
            names: Color::ALL.map(|color| record.player(color).unwrap_or_default().to_owned()),
            winner: record.winner(),
            is_forfeit: matches!(
                reason,
                Some(Reason::Time | Reason::Foul | Reason::FalseDeclaration)
            ),
        })
    }
}

pub fn saved_seed(games: &[SavedGame]) -> Option<u64> {
    games.first()?.record.header(SEED)?.parse().ok()
}

/// Whether `format` gives back the headers and the results of games from `start`.
pub fn is_supported(format: Format, start: &AnyPosition) -> bool {
    let survives = |outcome: Outcome| {
        let mut record = Record::new(start.clone());
        record.edit().end(outcome).ok()?;
        record.set_header(CHECKSUM, "0");
        let written = record.write(format).ok()?;
        let reader = shogi_notation::read(written.bytes()).with_variant(start.variant().clone());
        let back = reader.with_format(format).next()?.ok()?;
        let has_result = (back.winner(), back.is_draw()) == (record.winner(), record.is_draw());
        Some(has_result && back.header(CHECKSUM).is_some())
    };
    let outcomes = [Outcome::win(Color::White, Reason::Time), Outcome::draw(Reason::MoveLimit)];
    outcomes.into_iter().all(|outcome| survives(outcome) == Some(true))
}
