//! What the page shows at the end of a line, and why a move there is refused.

use serde::{Deserialize, Serialize};
use shogi_core::{Color, FalseDeclaration, IllegalMove, Move, Rules, Square};

use crate::Answer;
use crate::board::{Board, Route, Spot};
use crate::line::Line;
use crate::spelling::SpeltMove;

#[derive(Serialize)]
pub struct View {
    board: Board,
    moves: Vec<SpeltMove>,
    legal: Vec<Route>,
    /// The royal pieces of the side to move that are attacked.
    checked: Vec<Square>,
    outcome: Option<Verdict>,
    /// `None` in a variant that has no entering-king rule.
    declaration: Option<Declaration>,
}

#[derive(Serialize)]
struct Verdict {
    winner: Option<Color>,
    text: String,
}

#[derive(Serialize)]
struct Declaration {
    /// The condition for a declaration that is not met, if any.
    unmet: Option<String>,
}

pub fn of(line: &Line) -> Answer<View> {
    let game = line.game()?;
    let position = game.position();
    let turn = position.side_to_move();
    let royals = position.pieces().filter(|(_, it)| it.color == turn && position.is_royal(it.kind));
    let is_attacked = |&square: &Square| !position.attackers(square, !turn).is_empty();
    Ok(View {
        board: Board::new(&position.to_setup(), position.hand_kinds()),
        moves: SpeltMove::all(&line.start()?, &line.moves)?,
        legal: game.legal_moves().iter().map(|&mv| Route::new(position, mv)).collect(),
        checked: royals.map(|(square, _)| square).filter(is_attacked).collect(),
        outcome: game.outcome().map(|it| Verdict { winner: it.winner, text: it.to_string() }),
        declaration: match game.declaration() {
            Err(FalseDeclaration::NotInTheRules) => None,
            checked => Some(Declaration { unmet: checked.err().map(|why| why.to_string()) }),
        },
    })
}

/// A move that a player tried, before being asked whether to promote.
#[derive(Deserialize)]
pub struct Attempt {
    line: Line,
    from: Spot,
    via: Option<Square>,
    to: Square,
}

impl Attempt {
    /// The rule that the move breaks, if it breaks one.
    pub fn refusal(&self) -> Answer<Option<String>> {
        let mut game = self.line.game()?;
        let refusal = match game.play(self.to_move(false)) {
            Err(IllegalMove::MustPromote) => game.play(self.to_move(true)),
            result => result,
        };
        Ok(refusal.err().map(|why| why.to_string()))
    }

    fn to_move(&self, promote: bool) -> Move {
        let to = self.to;
        match (self.from, self.via) {
            (Spot::Hand(piece), _) => Move::Drop { kind: piece.kind, to },
            (Spot::Square(from), None) => Move::Board { from, to, promote },
            (Spot::Square(from), Some(via)) => Move::TwoLeg { from, via, to, promote },
        }
    }
}
