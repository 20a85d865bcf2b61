//! What sets the chess family's text apart from that of the shogi family.

use shogi_core::{Move, PieceKind, Rules};
use shogi_variants::Variant;

/// The spelling of `kind` in a move. Crazyhouse's `+Q` is a queen that was a pawn, and goes by `Q`.
pub(crate) fn letter_of(position: &impl Rules, kind: PieceKind) -> PieceKind {
    let plain = kind.unpromoted();
    let is_copy = position.is_chess_family() && position.turned(plain) != Some(kind);
    if is_copy { plain } else { kind }
}

/// The variant's spelling of the piece that some program calls `letter`, as xiangqi's `H` for `N`.
pub(crate) fn own_letter(position: &impl Rules, letter: PieceKind) -> PieceKind {
    if position.kinds().contains(&letter) {
        return letter;
    }
    let variant = Variant::of(position);
    let mut pieces = variant.definition().pieces.iter();
    pieces.find(|piece| piece.fen_alias == Some(letter)).map_or(letter, |piece| piece.kind)
}

/// The letter with which chess notation ends `mv`, a promotion of `kind`. In the shogi family only
/// a choice of promotion has one.
pub(crate) fn promotion_letter(
    position: &impl Rules,
    kind: PieceKind,
    mv: Move,
) -> Option<PieceKind> {
    let implied = mv.is_promotion() && position.promotion_choices(kind).len() < 2;
    let only = || position.turned(kind).filter(|_| implied && position.is_chess_family());
    mv.promotion_choice().or_else(only).map(|promoted| letter_of(position, promoted))
}
