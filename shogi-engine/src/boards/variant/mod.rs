//! Any variant, as the search sees it.

mod attack_map;
mod chase;
pub mod mate_in_one;
mod tag;
mod values;

use shogi_core::backend::{Backend, Unchecked};
use shogi_core::{Color, Move, Outcome, PieceKind, Reason, Regulations, Rules, Square};
use shogi_variants::{Stalemate, VariantPosition};
use smallvec::SmallVec;

pub use self::attack_map::{AttackMap, PlacedPiece, RING, neighbour};
pub use self::chase::avoid_losing_chases;
pub use self::values::PieceValues;
use super::{MoveFeatures, RepetitionKey, SearchBoard, Stage};

/// What the loss of a royal piece counts in an exchange.
const ROYAL_VALUE: i32 = 10_000;

#[derive(Clone)]
pub struct VariantBoard<'a> {
    pub position: VariantPosition,
    pub values: &'a PieceValues,
    regulations: Regulations,
    /// Where each side's king wins by the try rule of the regulations, if it can.
    try_squares: [Option<Square>; 2],
}

impl<'a> VariantBoard<'a> {
    pub fn new(
        root: &VariantPosition,
        regulations: Regulations,
        values: &'a PieceValues,
    ) -> VariantBoard<'a> {
        let (initial, may_try) = (root.initial(), regulations.try_rule && root.has_impasse());
        let try_squares = Color::ALL.map(|color| {
            let throne = root.size().squares().find(|&it| has_royal_on(&initial, !color, it));
            // A king that stands there at the root did not win by coming there.
            throne.filter(|&it| may_try && !has_royal_on(root, color, it))
        });
        VariantBoard { position: root.clone(), values, regulations, try_squares }
    }

    pub fn moved_kind(&self, mv: Move) -> PieceKind {
        match mv {
            Move::Drop { kind, .. } => kind,
            _ => mv
                .origin()
                .and_then(|it| self.position.piece_at(it))
                .map_or(PieceKind::KING, |it| it.kind),
        }
    }

    fn victim(&self, square: Square) -> Option<PieceKind> {
        let piece = self.position.piece_at(square)?;
        (piece.color != self.position.side_to_move()).then_some(piece.kind)
    }

    fn capture_value(&self, kind: PieceKind) -> i32 {
        let worth = self.values.of(kind);
        if worth.is_royal { ROYAL_VALUE } else { worth.captured }
    }

    /// The value of each piece of `color` that attacks the destination of `mv`, the cheapest last.
    fn attacker_values(&self, mv: Move, color: Color) -> SmallVec<[i32; 16]> {
        let squares = self.position.attackers(mv.destination(), color);
        let others = squares.iter().filter(|&&from| Some(from) != mv.origin());
        let pieces = others.filter_map(|&from| self.position.piece_at(from));
        let mut costs: SmallVec<[i32; 16]> = pieces.map(|it| self.capture_value(it.kind)).collect();
        costs.sort_unstable_by_key(|&cost| -cost);
        costs
    }

    /// Whether `mv` is a two-leg move that does no more than the direct jump to the same square.
    fn is_detour(&self, mv: Move) -> bool {
        mv.via().is_some_and(|via| self.victim(via).is_none())
            && mv.origin() != Some(mv.destination())
    }

    /// Whether `mv` is legal and ends the game in the mover's favour.
    pub fn wins(&mut self, mv: Move) -> bool {
        let us = self.side_to_move();
        self.position.validate(mv).is_ok() && {
            let trace = self.position.apply(mv, Unchecked);
            let outcome = self.position.outcome();
            self.position.revert(mv, trace, Unchecked);
            outcome.is_some_and(|outcome| outcome.winner == Some(us))
        }
    }

    fn index(&self, square: Square) -> u32 {
        u32::from(square.file() - 1) * u32::from(self.position.size().ranks())
            + u32::from(square.rank() - 1)
    }
}

fn has_royal_on(position: &VariantPosition, color: Color, square: Square) -> bool {
    position.piece_at(square).is_some_and(|it| it.color == color && position.is_royal(it.kind))
}

impl SearchBoard for VariantBoard<'_> {
    type Move = Move;
    type Undo = u64;
    type Checks = ();

    fn side_to_move(&self) -> Color {
        self.position.side_to_move()
    }

    fn repetition_key(&self) -> RepetitionKey {
        RepetitionKey::whole(self.position.key())
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    fn in_check(&self) -> bool {
        self.position.is_check()
    }

    fn ending(&self) -> Option<Outcome> {
        // The search takes having no move for a loss or a draw, so a win by it must be seen here.
        let outcome = match self.position.variant().definition().stalemate {
            Stalemate::Wins => self.position.outcome(),
            _ => self.position.sudden_outcome(),
        };
        outcome.or_else(|| {
            let last = !self.side_to_move();
            let has_tried = has_royal_on(&self.position, last, self.try_squares[last.index()]?);
            has_tried.then_some(Outcome::win(last, Reason::Try))
        })
    }

    fn has_lost_without_moves(&self) -> bool {
        self.position.outcome_without_moves().winner == Some(!self.side_to_move())
    }

    fn can_declare(&self) -> bool {
        self.regulations.declaration_in(&self.position).is_ok_and(|it| it.winner.is_some())
    }

    fn generate(&self, stage: Stage, mut visit: impl FnMut(Move)) {
        let mut visit_direct = |mv| {
            if !self.is_detour(mv) {
                visit(mv);
            }
        };
        match stage {
            Stage::Noisy => self.position.visit_legal_captures(visit_direct),
            Stage::Quiet => self.position.visit_legal_moves(|mv| {
                if !self.is_noisy(mv) {
                    visit_direct(mv);
                }
            }),
        }
    }

    fn make(&mut self, mv: Move) -> u64 {
        self.position.apply(mv, Unchecked)
    }

    fn unmake(&mut self, mv: Move, trace: u64) {
        self.position.revert(mv, trace, Unchecked);
    }

    fn pass(&mut self) -> u64 {
        self.position.pass(Unchecked)
    }

    fn unpass(&mut self, trace: u64) {
        self.position.unpass(trace, Unchecked);
    }

    fn allows_null_move(&self) -> bool {
        const MIN_SQUARES: u32 = 20;
        let size = self.position.size();
        // Without drops, a king and its pawns often have nothing to do but harm.
        let has_spare_move = || {
            let mut own = self.position.pieces().filter(|(_, it)| it.color == self.side_to_move());
            own.any(|(_, piece)| self.values.of(piece.kind).as_force() > 0)
        };
        u32::from(size.files()) * u32::from(size.ranks()) >= MIN_SQUARES
            && (!self.values.is_chess_family || self.values.has_drops || has_spare_move())
    }

    fn checks(&self) {}

    fn is_forcing(&self, (): &(), mv: Move) -> bool {
        mv.promotion_choice().is_some() || self.position.legal_move_gives_check(mv)
    }

    fn is_noisy(&self, mv: Move) -> bool {
        self.position.is_capture(mv)
    }

    fn gain(&self, mv: Move) -> i32 {
        let last = self.position.en_passant_victim(mv).unwrap_or(mv.destination());
        let victims = [mv.via(), Some(last)].into_iter().flatten();
        let captured: i32 =
            victims.filter_map(|it| self.victim(it)).map(|it| self.capture_value(it)).sum();
        let mover = || self.values.of(self.moved_kind(mv));
        match mv.promotion_choice() {
            Some(kind) => captured + self.values.of(kind).on_board - mover().on_board,
            None if mv.is_promotion() => captured + mover().promotion,
            None => captured,
        }
    }

    /// X-ray attackers are not counted.
    fn see_at_least(&self, mv: Move, threshold: i32) -> bool {
        let mut balance = self.gain(mv) - threshold;
        let mut exposed = self.capture_value(self.moved_kind(mv));
        if balance < 0 || balance >= exposed {
            return balance >= 0;
        }
        let us = self.side_to_move();
        let mut waiting = [None, None];
        let mut last = us;
        while balance < exposed {
            let next =
                waiting[(!last).index()].get_or_insert_with(|| self.attacker_values(mv, !last));
            let Some(cost) = next.pop() else { break };
            (balance, exposed, last) = (exposed - balance - 1, cost, !last);
        }
        last == us
    }

    fn features(&self, mv: Move) -> MoveFeatures {
        let size = self.position.size();
        let squares = u32::from(size.files()) * u32::from(size.ranks());
        let (side, to) = (self.side_to_move().index() as u32, self.index(mv.destination()));
        let id = u32::from(self.values.of(self.moved_kind(mv)).id);
        let from = mv.origin().map_or(squares + id, |from| self.index(from));
        MoveFeatures {
            from_to: (2 * from + side) * squares + to,
            piece_to: (4 * id + 2 * u32::from(mv.is_promotion()) + side) * squares + to,
            square: to as u16,
            victim: self.victim(mv.destination()).map_or(0, |kind| self.values.of(kind).id),
        }
    }

    fn tag(&self, mv: Move) -> u32 {
        tag::encode(mv, &self.position, self.values)
    }

    fn resolve(&self, tag: u32) -> Option<Move> {
        tag::decode(tag, &self.position).filter(|&mv| self.position.validate(mv).is_ok())
    }

    fn import(mv: Move) -> Option<Move> {
        Some(mv)
    }

    fn export(mv: Move) -> Move {
        mv
    }
}
