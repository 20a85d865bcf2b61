//! A position of standard shogi.

mod build;
mod explain;

use core::fmt;
use core::hash::{Hash, Hasher};

use crate::backend::{Backend, Unchecked};
use crate::raw::{self, Bitboard, Board, Face, MoveSet, PackedMove, PackedPiece, Square81};
use crate::{
    Color, IllegalMove, InvalidSetup, Leaves, Move, MoveList, Outcome, Piece, PieceKind,
    PieceNames, Reason, RepetitionRule, Rules, Setup, Size, Square, SquareList, Strictness,
    standard,
};

/// A playable position of standard shogi. Most of its methods come from [`Rules`].
///
/// It parses from SFEN and displays as SFEN. Equality and hashing leave out the move number.
///
/// ```
/// use shogi_core::{IllegalMove, Position, Rules};
///
/// let mut position: Position = "8k/9/6NG1/9/9/9/9/9/4K4 b P 1".parse()?;
/// assert_eq!(position.play("P*1b".parse()?), Err(IllegalMove::PawnDropMate));
///
/// let before = position.clone();
/// let undo = position.play("P*1c".parse()?)?;
/// position.undo(undo)?;
/// assert_eq!(position, before);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "kyokumen")]
#[derive(Clone, Eq)]
pub struct Position {
    board: Board,
    move_number: u32,
}

impl Position {
    /// The bitboards underneath, for an engine.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The position with left and right swapped. This is [`Rules::mirrored`], which standard shogi
    /// always has.
    #[must_use]
    pub fn mirrored(&self) -> Position {
        Position { board: self.board.mirrored(), move_number: self.move_number }
    }
}

impl Rules for Position {
    fn variant_name(&self) -> &str {
        "shogi"
    }

    #[inline]
    fn size(&self) -> Size {
        Size::STANDARD
    }

    fn kinds(&self) -> &[PieceKind] {
        &standard::KINDS
    }

    #[inline]
    fn hand_kinds(&self) -> &[PieceKind] {
        &standard::HAND_KINDS
    }

    fn names(&self, kind: PieceKind) -> Option<PieceNames<'_>> {
        standard::names(kind)
    }

    #[inline]
    fn turned(&self, kind: PieceKind) -> Option<PieceKind> {
        Face::new(kind).is_some_and(Face::can_promote).then(|| kind.promoted())
    }

    #[inline]
    fn is_royal(&self, kind: PieceKind) -> bool {
        kind == PieceKind::KING
    }

    fn repetition_rule(&self) -> RepetitionRule {
        RepetitionRule::default()
    }

    fn has_impasse(&self) -> bool {
        true
    }

    fn initial(&self) -> Position {
        Position::new()
    }

    fn with_setup(&self, setup: &Setup, strictness: Strictness) -> Result<Position, InvalidSetup> {
        Position::from_setup(setup, strictness)
    }

    fn to_setup(&self) -> Setup {
        Setup::of(self)
    }

    #[inline]
    fn side_to_move(&self) -> Color {
        self.board.side_to_move()
    }

    #[inline]
    fn move_number(&self) -> u32 {
        self.move_number
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(Square81::new(square)?).map(Piece::from)
    }

    #[inline]
    fn king(&self, color: Color) -> Option<Square> {
        self.board.king(color).map(Square::from)
    }

    #[inline]
    fn in_hand(&self, color: Color, kind: PieceKind) -> u8 {
        let face = Face::new(kind).filter(|_| !kind.is_promoted());
        face.map_or(0, |face| self.board.hand(color).count(face))
    }

    #[inline]
    fn key(&self) -> u64 {
        self.board.key()
    }

    #[inline]
    fn attackers(&self, square: Square, by: Color) -> SquareList {
        let attackers = |square| self.board.attackers(square, by, self.board.occupied());
        list(Square81::new(square).map_or(Bitboard::EMPTY, attackers))
    }

    fn pinned(&self, color: Color) -> SquareList {
        list(self.board.shields(color) & self.board.side(color))
    }

    #[inline]
    fn is_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    fn outcome(&self) -> Option<Outcome> {
        (!self.board.has_moves()).then(|| {
            let reason = if self.is_check() { Reason::Checkmate } else { Reason::NoMoves };
            Outcome::win(!self.side_to_move(), reason)
        })
    }

    fn legal_moves(&self) -> MoveList {
        self.moves_to(Bitboard::FULL)
    }

    fn captures(&self) -> MoveList {
        self.moves_to(self.board.side(!self.side_to_move()))
    }

    fn checks(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.board.generate_checks(|set| append(&mut moves, set));
        moves
    }

    #[inline]
    fn validate(&self, mv: Move) -> Result<(), IllegalMove> {
        match PackedMove::new(mv) {
            Some(packed) => self.board.validate(packed).map_err(|why| self.explain(packed, why)),
            None => Err(self.explain_non_standard(mv)),
        }
    }

    fn gives_check(&self, mv: Move) -> bool {
        let legal = PackedMove::new(mv).filter(|&mv| self.board.is_legal(mv));
        legal.is_some_and(|mv| self.board.check_squares().gives_check(&self.board, mv))
    }

    fn flipped(&self) -> Position {
        Position { board: self.board.flipped(), move_number: self.move_number }
    }

    fn mirrored(&self) -> Option<Position> {
        Some(Position::mirrored(self))
    }

    fn perft(&self, depth: u8, leaves: Leaves) -> u64 {
        raw::perft(&self.board, depth, leaves)
    }
}

impl Position {
    fn moves_to(&self, targets: Bitboard) -> MoveList {
        let mut moves = MoveList::new();
        self.board.generate(
            targets,
            #[inline(always)]
            |set| append(&mut moves, set),
        );
        moves
    }
}

/// Builds the moves straight from the set, which is quicker than unpacking each one.
#[inline(always)]
fn append(moves: &mut MoveList, set: MoveSet) {
    match set {
        MoveSet::Piece { from, plain, promoting, .. } => {
            let from = from.into();
            append_each(moves, promoting, |to| Move::Board { from, to, promote: true });
            append_each(moves, plain, |to| Move::Board { from, to, promote: false });
        }
        MoveSet::Drops { face, to } => {
            let kind = face.into();
            append_each(moves, to, |to| Move::Drop { kind, to });
        }
        MoveSet::Pawns { .. } => set.for_each(|mv| moves.push(mv.into())),
    }
}

#[inline(always)]
fn append_each(moves: &mut MoveList, targets: Bitboard, build: impl Fn(Square) -> Move) {
    if !targets.is_empty() {
        moves.extend(targets.into_iter().map(|to| build(to.into())));
    }
}

#[inline]
fn list(squares: Bitboard) -> SquareList {
    let mut list = SquareList::new();
    squares.into_iter().for_each(|square| list.push(square.into()));
    list
}

/// The trace of a move is the index of the captured face, or `u64::MAX` if nothing was captured.
impl Backend for Position {
    #[inline]
    fn apply(&mut self, mv: Move, _: Unchecked) -> u64 {
        self.move_number = self.move_number.wrapping_add(1);
        let captured = PackedMove::new(mv).and_then(|mv| self.board.make(mv));
        captured.map_or(u64::MAX, |piece| piece.face().index() as u64)
    }

    #[inline]
    fn revert(&mut self, mv: Move, trace: u64, _: Unchecked) {
        self.move_number = self.move_number.wrapping_sub(1);
        let face = Face::from_index(trace as usize);
        let captured = face.map(|face| PackedPiece::new(self.side_to_move(), face));
        if let Some(mv) = PackedMove::new(mv) {
            self.board.unmake(mv, captured);
        }
    }

    fn visit_legal_moves(&self, mut visit: impl FnMut(Move)) {
        self.board.generate(Bitboard::FULL, |set| set.for_each(|mv| visit(mv.into())));
    }

    #[inline]
    fn rules_key(&self) -> u64 {
        0
    }
}

impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Position) -> bool {
        self.board == other.board
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_setup(), f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
