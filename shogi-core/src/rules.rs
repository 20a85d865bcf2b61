//! The trait that the positions of every variant implement.

use core::fmt::{self, Debug, Display};
use core::hash::Hash;

use crate::backend::{Backend, Unchecked};
use crate::{
    Color, Coordinates, Glossary, IllegalMove, InvalidSetup, Language, Localize, Move, MoveList,
    Outcome, Piece, PieceKind, PieceNames, RepetitionRule, Setup, Size, Square, SquareList,
    Strictness,
};

/// A playable position together with the rules of its variant.
///
/// [`Position`](crate::Position) implements it for standard shogi, and `shogi-variants` for the
/// rest. It displays as SFEN. Equality and hashing leave out the move number and the halfmove
/// clock, so positions work as map keys.
///
/// Use it as a bound, but do not implement it: it gains methods in any release.
pub trait Rules: Backend + Clone + Eq + Hash + Debug + Display + Send + Sync + 'static {
    /// The name of the variant: `shogi`, `mini`, `tori`.
    fn variant_name(&self) -> &str;

    /// The size of the board.
    fn size(&self) -> Size;

    /// Every kind of piece in the variant, promoted kinds included.
    fn kinds(&self) -> &[PieceKind];

    /// What a hand can hold, in the order that SFEN writes. It is empty in a game without drops.
    fn hand_kinds(&self) -> &[PieceKind];

    /// What the variant calls `kind`, if it has that piece.
    fn names(&self, kind: PieceKind) -> Option<PieceNames<'_>>;

    /// What `kind` promotes to, if it can promote. Where it has a choice, this is the first.
    fn turned(&self, kind: PieceKind) -> Option<PieceKind>;

    /// What `kind` may promote to by a [`Move::Promotion`]. It is empty unless `kind` has a choice.
    fn promotion_choices(&self, _kind: PieceKind) -> &[PieceKind] {
        &[]
    }

    /// How the variant names its squares.
    fn coordinates(&self) -> Coordinates {
        Coordinates::Shogi
    }

    /// Whether the variant is written as chess is: in FEN and SAN, and with files as letters.
    fn is_chess_family(&self) -> bool {
        self.coordinates() != Coordinates::Shogi
    }

    /// What the variant calls a player. [`Color::Black`] is always the one who starts an even game
    /// from the bottom of the board, so in chess it is called White.
    fn side_name(&self, color: Color, language: Language) -> &str {
        color.shogi_name(language)
    }

    /// Whether `kind` is a king, or counts as one.
    fn is_royal(&self, kind: PieceKind) -> bool;

    /// What the variant does about repeated positions.
    fn repetition_rule(&self) -> RepetitionRule;

    /// Whether the variant has shogi's entering-king rules.
    fn has_impasse(&self) -> bool;

    /// The position in which an even game of this variant starts.
    fn initial(&self) -> Self;

    /// Another position of this variant.
    ///
    /// # Errors
    ///
    /// The first fault of `setup` that `strictness` does not waive.
    fn with_setup(&self, setup: &Setup, strictness: Strictness) -> Result<Self, InvalidSetup>;

    /// The position as a setup that can be edited.
    fn to_setup(&self) -> Setup;

    /// Whose turn it is.
    #[doc(alias = "turn")]
    fn side_to_move(&self) -> Color;

    /// The number of the next move, counting both players' moves from 1.
    fn move_number(&self) -> u32;

    /// The plies that count towards a move-count rule, as in FEN. It stays 0 in the shogi family.
    fn halfmove_clock(&self) -> u16 {
        0
    }

    /// The piece on `square`, or `None` if it is empty or off the board.
    fn piece_at(&self, square: Square) -> Option<Piece>;

    /// The pieces on the board, in reading order.
    fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.size().squares().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The square of `color`'s king, if it has one. If it has several royal pieces, as a player
    /// with a prince does, this is an unpromoted one where possible.
    fn king(&self, color: Color) -> Option<Square> {
        let royals = self.pieces().filter(|(_, it)| it.color == color && self.is_royal(it.kind));
        royals.min_by_key(|(_, piece)| piece.kind.is_promoted()).map(|(square, _)| square)
    }

    /// How many pieces of `kind` `color` holds.
    fn in_hand(&self, color: Color, kind: PieceKind) -> u8;

    /// The kinds that `color` holds with their counts, in the order that SFEN writes.
    #[doc(alias = "mochigoma")]
    fn hand(&self, color: Color) -> impl Iterator<Item = (PieceKind, u8)> {
        let counts = self.hand_kinds().iter().map(move |&kind| (kind, self.in_hand(color, kind)));
        counts.filter(|&(_, count)| count > 0)
    }

    /// A hash of the board, the hands, the turn and any right to castle or capture en passant (a
    /// Zobrist hash). It is the same in every build and on every machine.
    #[doc(alias = "zobrist")]
    fn key(&self) -> u64;

    /// The squares of `by`'s pieces that attack `square`. Pinned pieces count, and so do those that
    /// defend a piece of their own there.
    fn attackers(&self, square: Square, by: Color) -> SquareList;

    /// The squares of `color`'s pieces that are pinned to their king.
    fn pinned(&self, color: Color) -> SquareList;

    /// Whether a royal piece of the side to move is attacked.
    #[doc(alias = "oute")]
    fn is_check(&self) -> bool;

    /// How the game has ended, if the position alone shows it, as with checkmate.
    /// Endings that need history belong to [`Game`](crate::Game).
    ///
    /// A position that is drawn by the move count or for lack of material still has its legal
    /// moves, because real games go on past those draws. A `Game` stops there.
    fn outcome(&self) -> Option<Outcome>;

    /// Every legal move, with each choice to promote or not as a move of its own.
    fn legal_moves(&self) -> MoveList {
        moves_where(self, |_| true)
    }

    /// The legal moves of the piece on `square`.
    fn moves_from(&self, square: Square) -> MoveList {
        moves_where(self, |mv| mv.origin() == Some(square))
    }

    /// The legal moves that capture.
    fn captures(&self) -> MoveList {
        moves_where(self, |mv| self.is_capture(mv))
    }

    /// The legal moves that give check.
    fn checks(&self) -> MoveList {
        let mut scratch = self.clone();
        moves_where(self, |mv| {
            let trace = scratch.apply(mv, Unchecked);
            let checks = scratch.is_check();
            scratch.revert(mv, trace, Unchecked);
            checks
        })
    }

    /// The legal moves if the side to move is in check, and none otherwise.
    fn evasions(&self) -> MoveList {
        if self.is_check() { self.legal_moves() } else { MoveList::new() }
    }

    /// Whether `mv` lands on a piece of the opponent's, on either leg, or captures en passant.
    fn is_capture(&self, mv: Move) -> bool {
        let is_enemy =
            |square| self.piece_at(square).is_some_and(|it| it.color != self.side_to_move());
        mv.origin().is_some()
            && (is_enemy(mv.destination())
                || mv.via().is_some_and(is_enemy)
                || self.en_passant_victim(mv).is_some())
    }

    /// The square of the piece that `mv` removes, if it is a capture en passant.
    fn en_passant_victim(&self, _mv: Move) -> Option<Square> {
        None
    }

    /// Where the rook starts and ends, if `mv` is the king's move in castling.
    fn castling_rook(&self, _mv: Move) -> Option<(Square, Square)> {
        None
    }

    /// Whether `mv` is legal and gives check.
    fn gives_check(&self, mv: Move) -> bool {
        let mut after = self.clone();
        after.play(mv).is_ok() && after.is_check()
    }

    /// Checks `mv` without playing it.
    ///
    /// # Errors
    ///
    /// The rule that `mv` breaks. If the piece cannot physically make the move, that is reported
    /// and not a [foul](IllegalMove::is_foul).
    fn validate(&self, mv: Move) -> Result<(), IllegalMove>;

    /// Plays `mv`. Keep the result if you want to [`undo`](Rules::undo) it.
    ///
    /// # Errors
    ///
    /// The rule that `mv` breaks. The position is then unchanged.
    #[inline]
    fn play(&mut self, mv: Move) -> Result<Undo, IllegalMove> {
        self.validate(mv)?;
        let trace = self.apply(mv, Unchecked);
        Ok(Undo { mv, trace, key: self.key() ^ self.rules_key(), move_number: self.move_number() })
    }

    /// Takes back the move that returned `undo`.
    ///
    /// # Errors
    ///
    /// If this is not the position that the move led to, in the same variant. It is then unchanged.
    #[inline]
    fn undo(&mut self, undo: Undo) -> Result<(), StaleUndo> {
        if (undo.key, undo.move_number) != (self.key() ^ self.rules_key(), self.move_number()) {
            return Err(StaleUndo);
        }
        self.revert(undo.mv, undo.trace, Unchecked);
        Ok(())
    }

    /// Makes a move without checking it, for a search that has just generated it.
    ///
    /// `mv` must be legal. Any other move may panic or leave a meaningless position, though never
    /// an unsafe one.
    ///
    /// ```
    /// use shogi_core::{Position, Rules};
    ///
    /// let mut position = Position::new();
    /// for mv in position.legal_moves() {
    ///     let made = position.make_unchecked(mv);
    ///     assert_eq!(position.legal_moves().len(), 30);
    ///     position.unmake(made);
    /// }
    /// ```
    #[inline]
    fn make_unchecked(&mut self, mv: Move) -> Unmake {
        Unmake { mv, trace: self.apply(mv, Unchecked) }
    }

    /// Takes back the last move of [`make_unchecked`](Rules::make_unchecked), which returned `made`.
    /// Nothing is checked here either.
    #[inline]
    fn unmake(&mut self, made: Unmake) {
        self.revert(made.mv, made.trace, Unchecked);
    }

    /// The same position for the other player: the board is turned round, and the pieces, the hands
    /// and the turn change colour. [`Move::flipped`] gives its moves.
    #[doc(alias = "rotate")]
    #[must_use]
    fn flipped(&self) -> Self {
        let flipped = self.with_setup(&self.to_setup().flipped(), Strictness::Lenient);
        flipped.expect("the rules are the same for both players")
    }

    /// The position with left and right swapped. [`Move::mirrored`] gives its moves.
    ///
    /// It is `None` if a piece or a region of the variant differs to the left and to the right, as
    /// tori's quails do.
    fn mirrored(&self) -> Option<Self> {
        self.with_setup(&self.to_setup().mirrored(), Strictness::Lenient).ok()
    }

    /// Counts the sequences of `depth` legal moves, the usual test of a move generator.
    fn perft(&self, depth: u8, leaves: Leaves) -> u64;
}

fn moves_where<P: Rules>(position: &P, mut keep: impl FnMut(Move) -> bool) -> MoveList {
    let mut moves = MoveList::new();
    position.visit_legal_moves(|mv| {
        if keep(mv) {
            moves.push(mv);
        }
    });
    moves
}

/// What [`Rules::undo`] needs to take a move back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undo {
    mv: Move,
    trace: u64,
    key: u64,
    move_number: u32,
}

/// What [`Rules::unmake`] needs to take a move back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unmake {
    mv: Move,
    trace: u64,
}

/// An [`Undo`] was given to a position that its move did not lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move to undo did not lead to this position")]
#[non_exhaustive]
pub struct StaleUndo;

impl StaleUndo {
    /// A stable word for programs: `stale-undo`.
    pub fn code(&self) -> &'static str {
        "stale-undo"
    }
}

impl Localize for StaleUndo {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        f.write_str("戻そうとした手は、この局面に至った手ではありません")
    }
}

/// How [`Rules::perft`] treats the last ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Leaves {
    /// Count the legal moves in bulk.
    Count,
    /// Make each move on the board.
    Make,
}
