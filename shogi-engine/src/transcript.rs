//! A list of legal moves that, unlike a `Game`, may continue past a repetition or a move limit.

use shogi_core::{Game, IllegalMove, Move, Outcome, Regulations, Rules};
use shogi_variants::AnyPosition;

/// A start and legal moves, as a GUI sends them or a record holds them. Only an ending that the
/// position itself shows, such as checkmate, prevents further moves.
#[derive(Clone, Debug)]
pub(crate) struct Transcript {
    /// One longer than `moves`.
    positions: Vec<AnyPosition>,
    moves: Vec<Move>,
}

impl Transcript {
    pub fn new(start: AnyPosition) -> Transcript {
        Transcript { positions: vec![start], moves: Vec::new() }
    }

    pub fn position(&self) -> &AnyPosition {
        &self.positions[self.moves.len()]
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let mut next = self.position().clone();
        next.play(mv)?;
        self.positions.push(next);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back `plies` moves, or none if there are too few.
    pub fn undo(&mut self, plies: usize) -> Option<()> {
        let left = self.moves.len().checked_sub(plies)?;
        self.moves.truncate(left);
        self.positions.truncate(left + 1);
        Some(())
    }

    /// A game to search. If the moves continue past a repetition, a try or the move limit, the
    /// oldest moves are dropped until the game no longer counts as over.
    pub fn to_game(&self, mut regulations: Regulations) -> Game<AnyPosition> {
        let number = self.position().move_number();
        regulations.move_limit = regulations.move_limit.filter(|&limit| number <= limit);
        let mut remembered = self.moves.len();
        loop {
            let first = self.moves.len() - remembered;
            let mut game = Game::with_regulations(self.positions[first].clone(), regulations);
            let replayed = self.moves[first..].iter().all(|&mv| game.play(mv).is_ok());
            if remembered == 0 || (replayed && game.outcome() == self.position().outcome()) {
                return game;
            }
            remembered = remembered * 3 / 4;
        }
    }

    /// How the last move ended the game under `regulations`, if it did.
    pub fn ending(&self, regulations: Regulations) -> Option<Outcome> {
        self.position().outcome().or_else(|| {
            let mut game = Game::with_regulations(self.positions[0].clone(), regulations);
            self.moves.iter().try_for_each(|&mv| game.play(mv)).ok()?;
            game.outcome()
        })
    }
}
