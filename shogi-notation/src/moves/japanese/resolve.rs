//! Finding the one move that Japanese text means in a position.

use shogi_core::{IllegalMove, Move, PieceKind, Rules, Size, Square};
use shogi_variants::{PromotionTrigger, Variant};

use super::name::is_standard_shogi;
use super::{Action, Japanese, Legs, Marks, Motion};
use crate::moves::ResolveError;
use crate::moves::candidates::{self, Origins, by_way_of, checked, choose, no_such_piece};

impl Japanese {
    /// The legal move that this means in `position`.
    ///
    /// # Errors
    ///
    /// Unless exactly one legal move fits. `同` needs [`to_move_after`](Self::to_move_after).
    pub fn to_move(&self, position: &impl Rules) -> Result<Move, ResolveError> {
        self.to_move_after(position, None)
    }

    /// The legal move that this means in `position`, which the move `previous` led to.
    ///
    /// # Errors
    ///
    /// Unless exactly one legal move fits.
    pub fn to_move_after(
        &self,
        position: &impl Rules,
        previous: Option<Move>,
    ) -> Result<Move, ResolveError> {
        let last = previous.map(Move::destination);
        let resolve = |text: Japanese| checked(position, text.intended(position, last)?);
        // Where every move turns the piece over, as in kyoto, 成 goes without saying.
        if self.action.is_none()
            && !is_standard_shogi(position)
            && Variant::of(position).definition().promotion.when == PromotionTrigger::EveryMove
            && let settled @ (Ok(_) | Err(ResolveError::Ambiguous { .. })) =
                resolve(Japanese { action: Some(Action::Promote), ..*self })
        {
            return settled;
        }
        match resolve(*self) {
            // In print, 角行 can also be the bishop that goes forward.
            Err(ambiguity @ ResolveError::Ambiguous { .. })
                if self.piece.as_str() == "角行"
                    && self.marks == Marks::default()
                    && position.size() == Size::STANDARD =>
            {
                let marks = Marks { flank: None, motion: Some(Motion::Forward) };
                resolve(Japanese { marks, ..*self }).map_err(|_| ambiguity)
            }
            resolved => resolved,
        }
    }

    /// The move that the text describes, where `last` is the previous move's destination. If the
    /// text has an origin or `打`, the move is not checked for legality.
    #[inline]
    pub(crate) fn intended(
        &self,
        position: &impl Rules,
        last: Option<Square>,
    ) -> Result<Move, ResolveError> {
        candidates::require_turn(position, self.side)?;
        let kinds = self.piece.kinds(position);
        if kinds.is_empty() {
            return Err(ResolveError::UnknownPiece {
                abbreviation: self.piece.as_str().to_owned(),
            });
        }
        if self.to.is_none() && !self.is_same {
            return candidates::any_pass(position, &kinds);
        }
        let to = self.to.or(last).ok_or(ResolveError::NoPreviousMove)?;
        let captures = || position.piece_at(to).is_some();
        match (self.from, self.legs) {
            _ if self.action == Some(Action::Drop) => Ok(drop_of(position, &kinds, to)),
            (_, Legs::Igui) if !captures() => Err(ResolveError::NothingToCapture { on: to }),
            (_, Legs::Pass) if captures() => {
                Err(ResolveError::NoPass { color: position.side_to_move() })
            }
            (None, _) => self.find_move(position, &kinds, to),
            (Some(from), _) => match position.piece_at(from) {
                Some(piece) if !kinds.contains(&piece.kind) => {
                    Err(no_such_piece(position, kinds[0], format!("on {from}")))
                }
                _ => Ok(self.move_from(from, to)),
            },
        }
    }

    /// The move from `from`, where `to` is the square in the text.
    #[inline]
    fn move_from(&self, from: Square, to: Square) -> Move {
        let promote = self.action == Some(Action::Promote);
        match self.legs {
            Legs::One => by_way_of(from, None, to, promote),
            Legs::Via(via) => by_way_of(from, Some(via), to, promote),
            Legs::Igui | Legs::Pass => by_way_of(from, Some(to), from, promote),
        }
    }

    /// The pieces of `kinds` that can go the way that the text says, pinned or not, and the square
    /// that their first leg ends on. The marks choose among them.
    pub(super) fn rivals(
        &self,
        position: &impl Rules,
        kinds: &[PieceKind],
        to: Square,
    ) -> (Origins, Square) {
        let first = if let Legs::Via(via) = self.legs { via } else { to };
        let mut rivals: Origins =
            kinds.iter().flat_map(|&kind| candidates::origins(position, kind, first)).collect();
        if self.legs != Legs::One {
            let plain = Japanese { action: None, ..*self };
            rivals.retain(|from| {
                candidates::moving_piece(position, plain.move_from(*from, to)).is_ok()
            });
        }
        (rivals, first)
    }

    fn find_move(
        &self,
        position: &impl Rules,
        kinds: &[PieceKind],
        to: Square,
    ) -> Result<Move, ResolveError> {
        let (rivals, first) = self.rivals(position, kinds, to);
        let rivals = self.marks.apply(position.side_to_move(), rivals, first);
        let candidates = rivals.iter().map(|&from| self.move_from(from, to));
        let on_board = choose(position, candidates, |mv| Japanese::from_move(position, mv));
        if let Some(settled @ (Ok(_) | Err(ResolveError::Ambiguous { .. }))) = on_board {
            return settled;
        }
        let may_drop = (self.action, self.marks, self.legs) == (None, Marks::default(), Legs::One);
        match (on_board, may_drop.then(|| checked(position, drop_of(position, kinds, to)))) {
            (_, Some(Ok(drop))) => Ok(drop),
            (Some(refused), _) => refused,
            (None, None | Some(Err(ResolveError::Illegal(IllegalMove::NotInHand { .. })))) => {
                Err(no_such_piece(position, kinds[0], format!("that can go to {to} as written")))
            }
            (None, Some(refused)) => refused,
        }
    }
}

/// The drop of the first of `kinds` that the mover holds, or else of the first.
#[inline]
pub(super) fn drop_of(position: &impl Rules, kinds: &[PieceKind], to: Square) -> Move {
    let mut drops = kinds.iter().map(|&kind| Move::Drop { kind, to });
    let is_held = |&mv: &Move| {
        kinds.len() == 1 || !matches!(position.validate(mv), Err(IllegalMove::NotInHand { .. }))
    };
    drops.find(is_held).unwrap_or(Move::Drop { kind: kinds[0], to })
}
