//! SFEN positions, and USI `position ... moves ...` lines.
//!
//! SFEN is the text of a [`Setup`] and of every position, through `FromStr` and `Display`.
//! A [`PositionLine`] adds moves, and reads whatever people paste:
//!
//! ```
//! use shogi_core::Position;
//! use shogi_notation::sfen::PositionLine;
//!
//! let line: PositionLine = "startpos moves 7g7f 3c3d".parse()?;
//! let game = line.to_game(&Position::new())?;
//! assert_eq!(
//!     game.position().to_string(),
//!     "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3",
//! );
//! assert_eq!(PositionLine::from(&game).to_string(), "position startpos moves 7g7f 3c3d");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
pub(crate) mod link;
mod parse;
pub(crate) mod usen;

use std::fmt;
use std::ops::Range;

use shogi_core::{Game, IllegalMove, Move, Outcome, Reason, Regulations, Rules, Strictness};
#[doc(no_inline)]
pub use shogi_core::{ParsePositionError, Setup, SyntaxError};

pub use self::error::{ParseLineError, ReplayError};

/// A start position and its moves, as in USI's `position` command. They are not yet checked.
///
/// It reads `[position] startpos|[sfen] SFEN [moves] MOVE... [resign|win]`, or the moves alone.
/// It also reads an XBoard FEN in place of the SFEN, a link to a position on lishogi, and the main
/// line of USEN. It always displays as a full USI line. For the chess family, see
/// [`parse_in`](PositionLine::parse_in).
///
/// Methods that take `like` use the variant of that position, and check the
/// start [leniently](Strictness::Lenient).
#[derive(Clone, Debug, Default)]
pub struct PositionLine {
    /// `None` is `startpos`.
    start: Option<Start>,
    moves: Vec<Move>,
    closing: Option<Closing>,
    /// The bytes of each move in the text. It is empty unless the line was parsed.
    spans: Vec<Range<usize>>,
    /// The name of the variant, which only a link gives.
    pub(crate) variant: Option<String>,
}

#[derive(Clone, Debug)]
struct Start {
    setup: Setup,
    /// Kept as text, since only the variant knows the order of the hands.
    sfen: String,
}

/// The word that may follow the moves of a [`PositionLine`]. It refers to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Closing {
    /// `resign`.
    Resign,
    /// `win`, an entering-king declaration.
    Win,
}

impl PositionLine {
    /// The line for `moves` from `start`, which is written `startpos` where it can be.
    pub fn new<P: Rules>(start: &P, moves: impl IntoIterator<Item = Move>) -> PositionLine {
        let is_initial = start.move_number() == 1 && *start == start.initial();
        PositionLine {
            start: (!is_initial)
                .then(|| Start { setup: start.to_setup(), sfen: start.to_string() }),
            moves: moves.into_iter().collect(),
            ..PositionLine::default()
        }
    }

    /// The same line with `closing` after its moves.
    #[must_use]
    pub fn with_closing(self, closing: Closing) -> PositionLine {
        PositionLine { closing: Some(closing), ..self }
    }

    /// The start as written, or `None` for `startpos`.
    pub fn setup(&self) -> Option<&Setup> {
        self.start.as_ref().map(|start| &start.setup)
    }

    /// The moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The word after the moves, if there is one.
    pub fn closing(&self) -> Option<Closing> {
        self.closing
    }

    /// The bytes that the move at `index`, from 0, took up in the text that this was parsed from.
    pub fn span(&self, index: usize) -> Option<Range<usize>> {
        self.spans.get(index).cloned()
    }

    /// The position before the moves.
    ///
    /// # Errors
    ///
    /// If the setup is not a position of the variant.
    pub fn start<P: Rules>(&self, like: &P) -> Result<P, ReplayError> {
        if let Some(variant) = self.variant.clone().filter(|name| name != like.variant_name()) {
            return Err(ReplayError::OtherVariant { variant });
        }
        match self.setup() {
            Some(setup) => Ok(like.with_setup(setup, Strictness::Lenient)?),
            None => Ok(like.initial()),
        }
    }

    /// The position after the moves. No history is kept, so they may go on past a repetition.
    ///
    /// # Errors
    ///
    /// If the start is invalid or a move is illegal.
    pub fn to_position<P: Rules>(&self, like: &P) -> Result<P, ReplayError> {
        let mut position = self.start(like)?;
        self.replay(|mv| position.play(mv).map(drop))?;
        Ok(position)
    }

    /// The game under the default regulations. See [`to_game_under`](Self::to_game_under).
    ///
    /// # Errors
    ///
    /// If the start is invalid, or a move is illegal or comes after the end of the game.
    pub fn to_game<P: Rules>(&self, like: &P) -> Result<Game<P>, ReplayError> {
        self.to_game_under(like, Regulations::default())
    }

    /// The game under `regulations`. A closing word ends it, unless the moves already have.
    ///
    /// # Errors
    ///
    /// If the start is invalid, or a move is illegal or comes after the end of the game.
    pub fn to_game_under<P: Rules>(
        &self,
        like: &P,
        regulations: Regulations,
    ) -> Result<Game<P>, ReplayError> {
        let mut game = Game::with_regulations(self.start(like)?, regulations);
        self.replay(|mv| game.play(mv))?;
        match self.closing.filter(|_| game.outcome().is_none()) {
            Some(Closing::Resign) => {
                game.resign(game.position().side_to_move()).expect("the game is not over");
            }
            Some(Closing::Win) => {
                game.declare().map_err(|_| ReplayError::NoDeclaration)?;
            }
            None => {}
        }
        Ok(game)
    }

    fn replay(
        &self,
        mut play: impl FnMut(Move) -> Result<(), IllegalMove>,
    ) -> Result<(), ReplayError> {
        (1..).zip(&self.moves).try_for_each(|(ply, &mv)| {
            play(mv).map_err(|reason| ReplayError::Move { ply, mv, reason })
        })
    }

    fn sfen(&self) -> Option<&str> {
        self.start.as_ref().map(|start| start.sfen.as_str())
    }
}

impl<P: Rules> From<&Game<P>> for PositionLine {
    /// The legal moves of `game`, with a closing word if the side to move has resigned or declared.
    fn from(game: &Game<P>) -> PositionLine {
        let opponent = !game.position().side_to_move();
        let closing = game.outcome().and_then(|Outcome { winner, reason }| match reason {
            Reason::Resignation if winner == Some(opponent) => Some(Closing::Resign),
            Reason::Declaration | Reason::FalseDeclaration => Some(Closing::Win),
            _ => None,
        });
        PositionLine { closing, ..PositionLine::new(game.start(), game.moves().iter().copied()) }
    }
}

/// Lines are equal when they display as the same text.
impl PartialEq for PositionLine {
    fn eq(&self, other: &PositionLine) -> bool {
        (self.sfen(), &self.moves, self.closing) == (other.sfen(), &other.moves, other.closing)
    }
}

impl Eq for PositionLine {}

impl fmt::Display for PositionLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sfen() {
            Some(sfen) => write!(f, "position sfen {sfen}")?,
            None => f.write_str("position startpos")?,
        }
        if !self.moves.is_empty() || self.closing.is_some() {
            f.write_str(" moves")?;
        }
        self.moves.iter().try_for_each(|mv| write!(f, " {mv}"))?;
        self.closing.map_or(Ok(()), |closing| write!(f, " {closing}"))
    }
}

impl fmt::Display for Closing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Closing::Resign => "resign",
            Closing::Win => "win",
        })
    }
}
