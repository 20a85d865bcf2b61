//! A position in any variant.

use std::fmt;
use std::hash::{Hash, Hasher};

use shogi_core::backend::{Backend, Unchecked, write_sfen};
use shogi_core::{
    Color, Coordinates, IllegalMove, InvalidSetup, Language, Leaves, Move, MoveList, Outcome,
    Piece, PieceKind, PieceNames, RepetitionRule, Rules, Setup, Size, Square, SquareList,
    Strictness,
};

use crate::Variant;
use crate::board::{Board, Turn};
use crate::tables::{Face, Tables};

/// A playable position that takes its rules from a [`Variant`]. Use it through [`Rules`].
///
/// It can play standard shogi too, though more slowly than [`shogi_core::Position`].
/// [`AnyPosition`](crate::AnyPosition) picks the better of the two.
#[derive(Clone, PartialEq, Eq)]
pub struct VariantPosition {
    variant: Variant,
    board: Board,
}

impl VariantPosition {
    /// The position in which an even game of `variant` starts.
    pub fn new(variant: &Variant) -> VariantPosition {
        VariantPosition { variant: variant.clone(), board: variant.start_board().clone() }
    }

    /// Checks `setup` by the rules of `variant`.
    ///
    /// # Errors
    ///
    /// The first fault of `setup` that `strictness` does not waive.
    pub fn from_setup(
        variant: &Variant,
        setup: &Setup,
        strictness: Strictness,
    ) -> Result<VariantPosition, InvalidSetup> {
        let board = Board::from_setup(variant.tables(), setup, strictness)?;
        Ok(VariantPosition { variant: variant.clone(), board })
    }

    /// The variant that is being played.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// This position with the pieces as in `setup`, which is a flipped or mirrored copy of its own.
    fn rearranged(&self, mut setup: Setup) -> VariantPosition {
        // Play can take the move number past what a setup may have.
        setup.move_number = 1;
        let position = self.with_setup(&setup, Strictness::Lenient);
        let mut position = position.expect("the image of a playable position is playable");
        position.board.move_number = self.board.move_number;
        position.board.royal_captured = self.board.royal_captured;
        position
    }

    /// Whether the SFEN could be that of a game that the last move won by capturing a royal piece.
    #[cfg(feature = "serde")]
    pub(crate) fn looks_like_royal_capture(&self) -> bool {
        self.move_number() > 1 && self.turn().lacks_needed_royal()
    }

    #[cfg(feature = "serde")]
    pub(crate) fn follows_royal_capture(&self) -> bool {
        self.board.royal_captured
    }

    #[cfg(feature = "serde")]
    pub(crate) fn mark_royal_capture(&mut self) {
        self.board.royal_captured = true;
    }

    #[inline]
    fn tables(&self) -> &Tables {
        self.variant.tables()
    }

    #[inline]
    fn turn(&self) -> Turn<'_> {
        Turn::new(self.tables(), &self.board)
    }
}

/// What the search of `shogi-engine` needs beyond [`Rules`]. These can change in any release.
#[doc(hidden)]
impl VariantPosition {
    /// Calls `visit` with each legal move that captures.
    pub fn visit_legal_captures(&self, mut visit: impl FnMut(Move)) {
        self.turn().visit_captures(&mut visit);
    }

    /// Gives the turn away without moving, and returns what `unpass` needs. Not for use in check.
    pub fn pass(&mut self, _: Unchecked) -> u64 {
        self.board.pass()
    }

    /// Takes back the `pass` that returned `trace`.
    pub fn unpass(&mut self, trace: u64, _: Unchecked) {
        self.board.unpass(self.variant.tables(), trace);
    }

    /// Makes `color` hold `count` pieces of `kind`, if a hand can hold that kind.
    pub fn set_in_hand(&mut self, color: Color, kind: PieceKind, count: u8, _: Unchecked) {
        if let Some(slot) = self.tables().slot_of(color, kind) {
            self.board.set_held(slot, count);
        }
    }

    /// The [`outcome`](Rules::outcome), except that it may miss checkmate and stalemate. It is cheap
    /// because it generates no moves while the game goes on.
    pub fn sudden_outcome(&self) -> Option<Outcome> {
        let turn = self.turn();
        turn.sudden_outcome().or_else(|| turn.draw_with_moves().and_then(|_| turn.outcome()))
    }

    /// Checkmate, or what the variant makes of stalemate, if the side to move has no legal move.
    pub fn outcome_without_moves(&self) -> Outcome {
        self.turn().outcome_without_moves()
    }

    /// Calls `visit` once with each square that the piece on `from` attacks or defends.
    #[inline]
    pub fn visit_attacks(&self, from: Square, visit: impl FnMut(Square)) {
        self.turn().visit_attacks(from, visit);
    }

    /// Whether `mv` gives check. It must be legal.
    pub fn legal_move_gives_check(&self, mv: Move) -> bool {
        self.turn().gives_check(mv)
    }
}

impl Backend for VariantPosition {
    #[inline]
    fn apply(&mut self, mv: Move, _: Unchecked) -> u64 {
        self.board.apply(self.variant.tables(), mv)
    }

    #[inline]
    fn revert(&mut self, mv: Move, trace: u64, _: Unchecked) {
        self.board.revert(self.variant.tables(), mv, trace);
    }

    #[inline]
    fn visit_legal_moves(&self, mut visit: impl FnMut(Move)) {
        self.turn().visit_moves(&mut visit);
    }

    #[inline]
    fn rules_key(&self) -> u64 {
        self.variant.key()
    }

    fn chased_by(&self, mv: Move) -> SquareList {
        match self.variant.definition().perpetual_chase_loses {
            true => self.board.chased_by(self.tables(), mv),
            false => SquareList::new(),
        }
    }
}

impl Rules for VariantPosition {
    fn variant_name(&self) -> &str {
        self.variant.name()
    }

    #[inline]
    fn size(&self) -> Size {
        self.tables().grid.size
    }

    fn kinds(&self) -> &[PieceKind] {
        &self.tables().kinds
    }

    #[inline]
    fn hand_kinds(&self) -> &[PieceKind] {
        &self.tables().hand_kinds
    }

    fn names(&self, kind: PieceKind) -> Option<PieceNames<'_>> {
        self.tables().face_of(kind).map(Face::names)
    }

    #[inline]
    fn turned(&self, kind: PieceKind) -> Option<PieceKind> {
        self.tables().face_of(kind)?.definition.targets().next()
    }

    fn promotion_choices(&self, kind: PieceKind) -> &[PieceKind] {
        self.tables().face_of(kind).map_or(&[], |face| &face.definition.promotion_choices)
    }

    fn coordinates(&self) -> Coordinates {
        self.variant.definition().coordinates
    }

    fn side_name(&self, color: Color, language: Language) -> &str {
        let sides = &self.variant.definition().sides;
        &(if language == Language::Japanese { &sides.japanese } else { &sides.english })
            [color.index()]
    }

    #[inline]
    fn is_royal(&self, kind: PieceKind) -> bool {
        self.tables().face_of(kind).is_some_and(|face| face.definition.royal)
    }

    fn repetition_rule(&self) -> RepetitionRule {
        self.variant.definition().repetition
    }

    fn has_impasse(&self) -> bool {
        self.tables().endings.impasse && self.size() == Size::STANDARD
    }

    fn initial(&self) -> VariantPosition {
        VariantPosition::new(&self.variant)
    }

    fn with_setup(&self, setup: &Setup, strictness: Strictness) -> Result<Self, InvalidSetup> {
        VariantPosition::from_setup(&self.variant, setup, strictness)
    }

    fn to_setup(&self) -> Setup {
        self.board.to_setup(self.tables())
    }

    #[inline]
    fn side_to_move(&self) -> Color {
        self.board.side_to_move
    }

    #[inline]
    fn move_number(&self) -> u32 {
        self.board.move_number
    }

    #[inline]
    fn halfmove_clock(&self) -> u16 {
        self.board.marks.clock
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(self.tables(), square)
    }

    #[inline]
    fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.board.pieces(self.tables())
    }

    #[inline]
    fn in_hand(&self, color: Color, kind: PieceKind) -> u8 {
        self.tables().slot_of(color, kind).map_or(0, |slot| self.board.held(slot))
    }

    #[inline]
    fn key(&self) -> u64 {
        self.board.key()
    }

    fn attackers(&self, square: Square, by: Color) -> SquareList {
        self.turn().attackers(square, by)
    }

    fn pinned(&self, color: Color) -> SquareList {
        self.turn().pinned(color)
    }

    #[inline]
    fn is_check(&self) -> bool {
        self.turn().is_royal_attacked(self.side_to_move())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.turn().outcome()
    }

    fn captures(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.visit_legal_captures(|mv| moves.push(mv));
        moves
    }

    fn checks(&self) -> MoveList {
        let mut moves = self.legal_moves();
        moves.retain(|&mv| self.legal_move_gives_check(mv));
        moves
    }

    fn gives_check(&self, mv: Move) -> bool {
        self.validate(mv).is_ok() && self.legal_move_gives_check(mv)
    }

    #[inline]
    fn en_passant_victim(&self, mv: Move) -> Option<Square> {
        self.turn().passed_piece(mv)
    }

    fn castling_rook(&self, mv: Move) -> Option<(Square, Square)> {
        self.turn().castling_rook(mv)
    }

    fn validate(&self, mv: Move) -> Result<(), IllegalMove> {
        self.turn().validate(mv)
    }

    fn flipped(&self) -> VariantPosition {
        self.rearranged(self.to_setup().flipped())
    }

    fn mirrored(&self) -> Option<VariantPosition> {
        self.tables().is_symmetric.then(|| self.rearranged(self.to_setup().mirrored()))
    }

    fn perft(&self, depth: u8, leaves: Leaves) -> u64 {
        self.board.clone().perft(self.tables(), depth, leaves)
    }
}

impl Hash for VariantPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl fmt::Display for VariantPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_sfen(&self.to_setup(), self.hand_kinds(), f)
    }
}

impl fmt::Debug for VariantPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VariantPosition({}: {self})", self.variant)
    }
}
