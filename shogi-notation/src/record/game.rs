//! Converting between a record and a game.

use std::fmt;

use serde::{Deserialize, Serialize};
use shogi_core::{
    Game, Glossary, IllegalMove, Localize, Outcome, Position, Reason, Regulations, Rules,
};
use shogi_variants::{AnyPosition, AnyRules};

use super::Record;

/// Why a record's main line is not a [`Game`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NotAGame {
    /// The players went on after the rules had ended the game, as past a fourfold repetition.
    #[error("the record goes on after move {plies}, where the rules end it: {outcome}")]
    GoesOn {
        /// How many moves were played up to the end.
        plies: usize,
        /// How the rules end the game.
        outcome: Outcome,
    },
    /// A game of standard shogi was asked for.
    #[error("the record is of {variant}, not of standard shogi")]
    OtherVariant {
        /// The name of the record's variant.
        variant: String,
    },
}

impl NotAGame {
    /// A stable word for programs, such as `goes-on`.
    pub fn code(&self) -> &'static str {
        match self {
            NotAGame::GoesOn { .. } => "goes-on",
            NotAGame::OtherVariant { .. } => "other-variant",
        }
    }
}

impl Localize for NotAGame {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let NotAGame::GoesOn { plies, outcome } = self else { return write!(f, "{self}") };
        let outcome = glossary.show(outcome);
        write!(f, "the record goes on after move {plies}, where the rules end it: {outcome}")
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            NotAGame::GoesOn { plies, outcome } => {
                write!(
                    f,
                    "{plies}手目で終局（{}）していますが、棋譜が続いています",
                    glossary.show(outcome)
                )
            }
            NotAGame::OtherVariant { variant } => write!(f, "本将棋ではなく{variant}の棋譜です"),
        }
    }
}

impl Record {
    /// The main line as a game in the record's variant. For a `Game<Position>` use `try_from`.
    ///
    /// A foul, a resignation or a similar ending ends the game too. The game is left unfinished if
    /// the ending has no reason, or if the default regulations would give another result.
    ///
    /// # Errors
    ///
    /// If the record goes on after the rules have ended the game.
    pub fn to_game(&self) -> Result<Game<AnyPosition>, NotAGame> {
        self.to_game_under(Regulations::default())
    }

    /// The same as [`to_game`](Record::to_game) under `regulations`, which no record format holds.
    ///
    /// # Errors
    ///
    /// If the record goes on after the rules or the regulations have ended the game.
    pub fn to_game_under(&self, regulations: Regulations) -> Result<Game<AnyPosition>, NotAGame> {
        self.replay(Game::with_regulations(self.start.clone(), regulations))
    }

    fn replay<P: Rules>(&self, mut game: Game<P>) -> Result<Game<P>, NotAGame> {
        for mv in self.main_line().filter_map(|node| node.mv()) {
            if let Err(IllegalMove::GameOver { outcome }) = game.play_or_foul(mv) {
                return Err(NotAGame::GoesOn { plies: game.moves().len(), outcome });
            }
        }
        if let Some(stated) = self.outcome()
            && end_as(&mut game, stated).is_some_and(|given| given != stated)
        {
            game.undo();
        }
        Ok(game)
    }
}

/// Tries to end `game` with the `stated` outcome, and returns the outcome that the rules gave.
fn end_as<P: Rules>(game: &mut Game<P>, stated: Outcome) -> Option<Outcome> {
    let loser = stated.winner.map(|winner| !winner);
    let given = match stated.reason {
        Reason::Resignation => game.resign(loser?),
        Reason::Time => game.lose_on_time(loser?),
        Reason::Foul => game.lose_by_foul(loser?),
        Reason::Agreement => game.agree_draw(),
        Reason::Impasse => game.agree_impasse(),
        Reason::Declaration | Reason::FalseDeclaration => game.declare(),
        _ => return None,
    };
    given.ok()
}

impl TryFrom<&Record> for Game<Position> {
    type Error = NotAGame;

    fn try_from(record: &Record) -> Result<Self, NotAGame> {
        let other = || NotAGame::OtherVariant { variant: record.start.variant_name().to_owned() };
        record.replay(Game::from(record.start.as_standard().ok_or_else(other)?.clone()))
    }
}

impl<P: AnyRules> From<&Game<P>> for Record {
    fn from(game: &Game<P>) -> Record {
        let mut record = Record::new(game.start().clone());
        let mut editor = record.edit();
        for mv in game.moves().iter().copied().chain(game.foul()) {
            editor.play_or_foul(mv).expect("the game accepted the move");
        }
        if let Some(outcome) = game.outcome() {
            editor.end(outcome).expect("the line has no ending yet");
        }
        record
    }
}

impl<P: AnyRules> From<Game<P>> for Record {
    fn from(game: Game<P>) -> Record {
        Record::from(&game)
    }
}
