//! A position with its history.

mod endings;
mod impasse;
mod regulations;
#[cfg(feature = "serde")]
mod stored;

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::iter;

pub use self::endings::CannotEnd;
pub use self::impasse::FalseDeclaration;
pub use self::regulations::{PointRule, Regulations};
use crate::{
    Color, Handicap, IllegalMove, Move, MoveList, Outcome, Position, Reason, Rules, SquareList,
};

/// A start position and the moves played since. It detects the endings that need history, such as
/// repetition.
///
/// ```
/// use shogi_core::{Game, Outcome, Reason};
///
/// let mut game = Game::new();
/// for usi in ["2h3h", "8b7b", "3h2h", "7b8b"].repeat(3) {
///     game.play(usi.parse()?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::draw(Reason::Repetition)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<P = Position> {
    regulations: Regulations,
    /// One longer than `moves`.
    positions: Vec<P>,
    moves: Vec<Move>,
    /// For each position, the index of the last earlier one with its key.
    earlier: Vec<Option<usize>>,
    /// For each key, the index of the last position that has it.
    latest: BTreeMap<u64, usize>,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    /// The moves ended the game.
    Reached(Outcome),
    /// A player or the clock ended it, perhaps by an illegal move.
    Called(Outcome, Option<Move>),
}

/// What [`Game::undo`] took back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undone {
    /// The last move.
    Move(Move),
    /// An ending that was not a legal move, such as a resignation.
    Ending(Outcome),
}

impl Game {
    /// An even game of standard shogi under the default regulations.
    pub fn new() -> Game {
        Game::from(Position::new())
    }
}

impl<P: Rules> Game<P> {
    /// A game from `start` under `regulations`.
    pub fn with_regulations(start: P, regulations: Regulations) -> Game<P> {
        let mut game = Game {
            regulations,
            latest: BTreeMap::from([(start.key(), 0)]),
            positions: vec![start],
            moves: Vec::new(),
            earlier: vec![None],
            ending: None,
        };
        game.ending = game.reached_outcome().map(Ending::Reached);
        game
    }

    /// The options that the game is played under.
    pub fn regulations(&self) -> Regulations {
        self.regulations
    }

    /// The first position.
    pub fn start(&self) -> &P {
        &self.positions[0]
    }

    /// The present position.
    pub fn position(&self) -> &P {
        &self.positions[self.moves.len()]
    }

    /// Every position from the first to the present one.
    pub fn positions(&self) -> &[P] {
        &self.positions
    }

    /// The moves played. A final [foul](Game::foul) is not among them.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.map(|(Ending::Reached(outcome) | Ending::Called(outcome, _))| outcome)
    }

    /// The legal moves of the position, or none once the game is over.
    pub fn legal_moves(&self) -> MoveList {
        if self.ending.is_some() { MoveList::new() } else { self.position().legal_moves() }
    }

    /// Plays `mv`, which may end the game.
    ///
    /// # Errors
    ///
    /// The rule that `mv` breaks, or [`IllegalMove::GameOver`]. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if let Some(outcome) = self.outcome() {
            return Err(IllegalMove::GameOver { outcome });
        }
        let mut next = self.position().clone();
        next.play(mv)?;
        self.earlier.push(self.latest.insert(next.key(), self.positions.len()));
        self.positions.push(next);
        self.moves.push(mv);
        self.ending = self.reached_outcome().map(Ending::Reached);
        Ok(())
    }

    /// Takes back the last move. If the game ended without a legal move, as by resignation, it
    /// takes back only that ending. Returns `None` at the start.
    pub fn undo(&mut self) -> Option<Undone> {
        if let Some(Ending::Called(outcome, _)) = self.ending {
            self.ending = None;
            return Some(Undone::Ending(outcome));
        }
        let mv = self.moves.pop()?;
        let key = self.positions.pop()?.key();
        match self.earlier.pop()? {
            Some(index) => self.latest.insert(key, index),
            None => self.latest.remove(&key),
        };
        self.ending = None;
        Some(Undone::Move(mv))
    }

    /// The same game with another type of position, as from `Game<Position>` to
    /// `Game<AnyPosition>`.
    #[doc(alias = "into")]
    pub fn convert<Q: Rules + From<P>>(self) -> Game<Q> {
        let Game { regulations, positions, moves, ending, .. } = self;
        let positions: Vec<Q> = positions.into_iter().map(Q::from).collect();
        // The two types need not have the same keys.
        let mut latest = BTreeMap::new();
        let earlier = positions.iter().zip(0..).map(|(it, index)| latest.insert(it.key(), index));
        Game { regulations, earlier: earlier.collect(), positions, moves, latest, ending }
    }

    /// The ending that the moves have reached. A mate on the last ply comes before the limit.
    fn reached_outcome(&self) -> Option<Outcome> {
        let position = self.position();
        position.outcome().or_else(|| self.repetition()).or_else(|| self.try_win()).or_else(|| {
            let past_limit = position.move_number() > self.regulations.move_limit?;
            past_limit.then_some(Outcome::draw(Reason::MoveLimit))
        })
    }

    fn repetition(&self) -> Option<Outcome> {
        let position = self.position();
        let rule = position.repetition_rule();
        let first = iter::successors(Some(self.moves.len()), |&index| self.earlier[index])
            .filter(|&index| self.positions[index] == *position)
            .nth(usize::from(rule.occurrences.max(2)) - 1)?;
        let always_checked = |color: Color| {
            let since = self.positions[first + 1..].iter();
            since.filter(|after| after.side_to_move() != color).all(P::is_check)
        };
        let outcome = rule.outcome(!position.side_to_move(), always_checked);
        if rule.perpetual_check_loses && Color::ALL.into_iter().any(always_checked) {
            return Some(outcome);
        }
        Some(match Color::ALL.map(|color| self.always_chased(color, first)) {
            [true, false] => Outcome::win(Color::White, Reason::PerpetualChase),
            [false, true] => Outcome::win(Color::Black, Reason::PerpetualChase),
            _ => outcome,
        })
    }

    /// Whether `color` chased one and the same piece with every move since position `first`.
    fn always_chased(&self, color: Color, first: usize) -> bool {
        let mut victims: Option<SquareList> = None;
        for (before, &mv) in self.positions[first..].iter().zip(&self.moves[first..]) {
            if before.side_to_move() == color {
                let mut chased = before.chased_by(mv);
                chased.retain(|it| victims.as_ref().is_none_or(|earlier| earlier.contains(it)));
                if chased.is_empty() {
                    return false;
                }
                victims = Some(chased);
            } else if let Some(victims) = &mut victims {
                let fled = victims.iter_mut().filter(|it| Some(**it) == mv.origin());
                fled.for_each(|square| *square = mv.destination());
            }
        }
        victims.is_some()
    }

    fn try_win(&self) -> Option<Outcome> {
        let position = self.position();
        if !self.regulations.try_rule || !position.has_impasse() {
            return None;
        }
        let to = self.moves.last()?.destination();
        let mover = position.piece_at(to).filter(|piece| position.is_royal(piece.kind))?;
        let resident = position.initial().piece_at(to)?;
        (resident.color != mover.color && position.is_royal(resident.kind))
            .then_some(Outcome::win(mover.color, Reason::Try))
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new()
    }
}

impl<P: Rules> From<P> for Game<P> {
    /// A game from `start` under the default regulations.
    fn from(start: P) -> Game<P> {
        Game::with_regulations(start, Regulations::default())
    }
}

impl From<Handicap> for Game {
    fn from(handicap: Handicap) -> Game {
        Game::from(Position::from(handicap))
    }
}
