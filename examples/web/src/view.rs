//! What the page shows at the end of a line, and why a move there is refused.

use serde::{Deserialize, Serialize};
use shogi_core::{Color, FalseDeclaration, IllegalMove, Language, Move, PieceKind, Rules, Square};
use shogi_variants::AnyPosition;

use crate::board::{Board, Route, Spot, moving_kind};
use crate::line::Line;
use crate::spelling::SpeltMove;
use crate::wording::{Answer, say, say_in};

#[derive(Serialize)]
pub struct View {
    board: Board,
    moves: Vec<SpeltMove>,
    legal: Vec<Route>,
    /// The royal pieces of the side to move that are attacked.
    checked: Vec<Square>,
    /// The squares whose piece moves as another kind does, as in annan.
    borrowed: Vec<(Square, PieceKind)>,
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

pub fn of(line: &Line, language: Language) -> Answer<View> {
    let game = line.game()?;
    let position = game.position();
    let turn = position.side_to_move();
    let royals = position.pieces().filter(|(_, it)| it.color == turn && position.is_royal(it.kind));
    let is_attacked = |&square: &Square| !position.attackers(square, !turn).is_empty();
    Ok(View {
        board: Board::new(&position.to_setup(), position),
        moves: SpeltMove::all(&line.start()?, &line.moves, language)?,
        legal: game.legal_moves().iter().map(|&mv| Route::new(position, mv)).collect(),
        checked: royals.map(|(square, _)| square).filter(is_attacked).collect(),
        borrowed: borrowed_moves(position),
        outcome: game
            .outcome()
            .map(|it| Verdict { winner: it.winner, text: say_in(language, &it, position) }),
        declaration: match game.declaration() {
            Err(FalseDeclaration::NotInTheRules) => None,
            checked => Some(Declaration { unmet: checked.err().map(|why| say(language, &why)) }),
        },
    })
}

fn borrowed_moves(position: &AnyPosition) -> Vec<(Square, PieceKind)> {
    let pieces = position.pieces().filter(|_| position.variant().definition().borrowed_moves);
    let borrowed = pieces.filter_map(|(square, piece)| {
        let rank = if piece.color == Color::Black { square.rank() + 1 } else { square.rank() - 1 };
        let behind = position.piece_at(Square::new(square.file(), rank)?)?;
        (behind.color == piece.color && behind.kind != piece.kind).then_some((square, behind.kind))
    });
    borrowed.collect()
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
    pub fn refusal(&self, language: Language) -> Answer<Option<String>> {
        let mut game = self.line.game()?;
        let refusal = match game.play(self.to_move(false)) {
            Err(IllegalMove::MustPromote) => game.play(self.promoting(game.position())),
            result => result,
        };
        Ok(refusal.err().map(|why| say_in(language, &why, game.position())))
    }

    /// The move with a promotion: to the first choice, if the piece has a choice.
    fn promoting(&self, position: &AnyPosition) -> Move {
        let (mv, via, to) = (self.to_move(true), self.via, self.to);
        let choice =
            moving_kind(position, mv).and_then(|it| position.promotion_choices(it).first());
        mv.origin().zip(choice).map_or(mv, |(from, &kind)| Move::Promotion { from, via, to, kind })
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
