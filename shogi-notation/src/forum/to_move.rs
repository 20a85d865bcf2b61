//! Reads a turn as one move of a known variant.

use shogi_core::{IllegalMove, Move, PieceKind, Rules, Square};
use shogi_variants::AnyPosition;

use super::Side;
use super::error::{Fault, excerpt};
use super::piece::PieceRef;
use super::piece_set::Entry;
use super::turn::{Part, Turn};
use super::vocabulary::{ResolvedPiece, Vocabulary};

/// The move that `turn` stands for in `position`. It need not be legal.
pub fn to_move(
    turn: &Turn,
    position: &AnyPosition,
    vocabulary: &Vocabulary,
) -> Result<Move, Fault> {
    let reader = TurnReader { turn, position, vocabulary };
    match &turn.parts[..] {
        [Part::Place { piece, to }] => Ok(Move::Drop { kind: reader.kind(piece)?, to: *to }),
        [Part::Move { from, to, becomes, to_hand }] => {
            let step = |promote| Move::Board { from: *from, to: *to, promote };
            reader.board_move(*from, step, becomes.as_ref(), &[(*to, to_hand)])
        }
        [
            Part::Move { from, to: via, becomes: first, to_hand: first_capture },
            Part::Move { from: resumed, to, becomes: second, to_hand },
        ] if via == resumed && (first.is_none() || second.is_none()) => {
            let steps = |promote| Move::TwoLeg { from: *from, via: *via, to: *to, promote };
            let becomes = first.as_ref().or(second.as_ref());
            reader.board_move(*from, steps, becomes, &[(*via, first_capture), (*to, to_hand)])
        }
        _ => Err(Fault::BoardEdit { turn: excerpt(turn.spelling()) }),
    }
}

struct TurnReader<'a> {
    turn: &'a Turn,
    position: &'a AnyPosition,
    vocabulary: &'a Vocabulary,
}

impl TurnReader<'_> {
    /// Chooses between the move with promotion and the one without, and checks the pieces named.
    fn board_move(
        &self,
        from: Square,
        with_promotion: impl Fn(bool) -> Move,
        becomes: Option<&PieceRef>,
        captures: &[(Square, &Option<PieceRef>)],
    ) -> Result<Move, Fault> {
        let plain = with_promotion(false);
        let mover = self.position.side_to_move();
        let piece = self.position.piece_at(from).filter(|piece| piece.color == mover);
        let Some(entry) = piece.and_then(|piece| self.vocabulary.set.by_kind(piece.kind)) else {
            return Ok(plain);
        };
        for (square, named) in captures {
            named.as_ref().map_or(Ok(()), |named| self.check_capture(*square, named))?;
        }
        let is_compelled = matches!(self.position.validate(plain), Err(IllegalMove::MustPromote));
        let Some(becomes) = becomes else {
            return Ok(with_promotion(is_compelled));
        };
        let named = self.own_piece(becomes)?;
        match self.vocabulary.set.turned(entry.kind) {
            Some(turned) if turned.name != named.key => {
                // A "promotion" to the same piece stands for the foul of not promoting.
                if is_compelled && entry.name == named.key {
                    return Ok(plain);
                }
                let (piece, expected) = (entry.face.english.clone(), turned.face.english.clone());
                Err(Fault::WrongPromotion { piece, expected, found: excerpt(becomes) })
            }
            _ => Ok(with_promotion(true)),
        }
    }

    fn check_capture(&self, square: Square, named: &PieceRef) -> Result<(), Fault> {
        let victim =
            self.position.piece_at(square).filter(|it| it.color != self.position.side_to_move());
        let held = victim.and_then(|victim| self.vocabulary.set.held(victim.kind));
        let key = self.own_piece(named)?.key;
        if held.is_some_and(|held| held.name == key) {
            return Ok(());
        }
        let describe = |held: &Entry| format!("the {}", held.face.english);
        Err(Fault::WrongCapture {
            expected: held.map_or("nothing".to_owned(), describe),
            found: excerpt(named),
        })
    }

    fn own_piece(&self, reference: &PieceRef) -> Result<ResolvedPiece, Fault> {
        let mover = Side::from(self.position.side_to_move());
        let known = self.vocabulary.resolve(reference, mover)?;
        if known.piece.side != mover {
            return Err(Fault::WrongOwner {
                turn: excerpt(self.turn.spelling()),
                owner: known.piece.side,
            });
        }
        Ok(known)
    }

    fn kind(&self, reference: &PieceRef) -> Result<PieceKind, Fault> {
        let known = self.own_piece(reference)?;
        known.kind.ok_or_else(|| Fault::UnknownPiece {
            name: excerpt(&known.piece.name),
            variant: self.position.variant_name().to_owned(),
        })
    }
}
