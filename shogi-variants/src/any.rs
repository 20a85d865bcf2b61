//! A position whose variant is known only at run time.

use std::fmt;

use shogi_core::backend::{Backend, Unchecked};
use shogi_core::{
    Color, Coordinates, Handicap, IllegalMove, InvalidSetup, Language, Leaves, Move, MoveList,
    Outcome, Piece, PieceKind, PieceNames, Position, RepetitionRule, Rules, Setup, Size, Square,
    SquareList, Strictness,
};

use crate::{Variant, VariantPosition};

/// A position of any variant, on the fastest board that can play it. Use it through [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::large_enum_variant, reason = "the larger board is the common one")]
pub enum AnyPosition {
    /// Standard shogi, as the 9x9 bitboard [`Position`].
    Standard(Position),
    /// Any other variant.
    Variant(VariantPosition),
}

impl AnyPosition {
    /// The variant that is being played.
    pub fn variant(&self) -> &Variant {
        match self {
            AnyPosition::Standard(_) => Variant::standard(),
            AnyPosition::Variant(position) => position.variant(),
        }
    }

    /// The 9x9 bitboard [`Position`], if this is standard shogi.
    pub fn as_standard(&self) -> Option<&Position> {
        match self {
            AnyPosition::Standard(position) => Some(position),
            AnyPosition::Variant(_) => None,
        }
    }
}

/// The bound for generic code that searches a position or makes a record of a game.
///
/// It is [`Rules`] plus the conversion to [`AnyPosition`], and every position type implements it.
///
/// ```
/// use shogi_core::Game;
/// use shogi_variants::{AnyPosition, AnyRules, Variant};
///
/// fn current<P: AnyRules>(game: &Game<P>) -> AnyPosition {
///     game.position().clone().into()
/// }
///
/// assert_eq!(current(&Game::new()), current(&Game::from(Variant::shogi())));
/// ```
pub trait AnyRules: Rules + Into<AnyPosition> {}

impl<P: Rules + Into<AnyPosition>> AnyRules for P {}

/// Evaluates `$body` with `$board` bound to whichever board `$any` holds.
macro_rules! on_board {
    ($any:expr, $board:ident => $body:expr) => {
        match $any {
            AnyPosition::Standard($board) => $body,
            AnyPosition::Variant($board) => $body,
        }
    };
}

/// Implements each method by calling the board's own.
macro_rules! delegate {
    ($(fn $method:ident(&self $(, $argument:ident: $type:ty)*) -> $result:ty;)*) => {
        $(#[inline]
        fn $method(&self $(, $argument: $type)*) -> $result {
            on_board!(self, board => Rules::$method(board $(, $argument)*))
        })*
    };
}

impl Backend for AnyPosition {
    #[inline]
    fn apply(&mut self, mv: Move, _: Unchecked) -> u64 {
        on_board!(self, board => board.apply(mv, Unchecked))
    }

    #[inline]
    fn revert(&mut self, mv: Move, trace: u64, _: Unchecked) {
        on_board!(self, board => board.revert(mv, trace, Unchecked));
    }

    #[inline]
    fn visit_legal_moves(&self, visit: impl FnMut(Move)) {
        on_board!(self, board => board.visit_legal_moves(visit));
    }

    #[inline]
    fn rules_key(&self) -> u64 {
        on_board!(self, board => board.rules_key())
    }

    fn chased_by(&self, mv: Move) -> SquareList {
        on_board!(self, board => board.chased_by(mv))
    }
}

impl Rules for AnyPosition {
    delegate! {
        fn variant_name(&self) -> &str;
        fn size(&self) -> Size;
        fn kinds(&self) -> &[PieceKind];
        fn hand_kinds(&self) -> &[PieceKind];
        fn names(&self, kind: PieceKind) -> Option<PieceNames<'_>>;
        fn turned(&self, kind: PieceKind) -> Option<PieceKind>;
        fn promotion_choices(&self, kind: PieceKind) -> &[PieceKind];
        fn coordinates(&self) -> Coordinates;
        fn side_name(&self, color: Color, language: Language) -> &str;
        fn halfmove_clock(&self) -> u16;
        fn en_passant_victim(&self, mv: Move) -> Option<Square>;
        fn castling_rook(&self, mv: Move) -> Option<(Square, Square)>;
        fn is_royal(&self, kind: PieceKind) -> bool;
        fn repetition_rule(&self) -> RepetitionRule;
        fn has_impasse(&self) -> bool;
        fn to_setup(&self) -> Setup;
        fn side_to_move(&self) -> Color;
        fn move_number(&self) -> u32;
        fn piece_at(&self, square: Square) -> Option<Piece>;
        fn in_hand(&self, color: Color, kind: PieceKind) -> u8;
        fn king(&self, color: Color) -> Option<Square>;
        fn gives_check(&self, mv: Move) -> bool;
        fn key(&self) -> u64;
        fn attackers(&self, square: Square, by: Color) -> SquareList;
        fn pinned(&self, color: Color) -> SquareList;
        fn is_check(&self) -> bool;
        fn outcome(&self) -> Option<Outcome>;
        fn legal_moves(&self) -> MoveList;
        fn moves_from(&self, square: Square) -> MoveList;
        fn captures(&self) -> MoveList;
        fn checks(&self) -> MoveList;
        fn validate(&self, mv: Move) -> Result<(), IllegalMove>;
        fn perft(&self, depth: u8, leaves: Leaves) -> u64;
    }

    fn initial(&self) -> AnyPosition {
        match self {
            AnyPosition::Standard(board) => AnyPosition::Standard(board.initial()),
            AnyPosition::Variant(board) => AnyPosition::Variant(board.initial()),
        }
    }

    fn flipped(&self) -> AnyPosition {
        match self {
            AnyPosition::Standard(board) => AnyPosition::Standard(board.flipped()),
            AnyPosition::Variant(board) => AnyPosition::Variant(board.flipped()),
        }
    }

    fn mirrored(&self) -> Option<AnyPosition> {
        match self {
            AnyPosition::Standard(board) => Some(AnyPosition::Standard(board.mirrored())),
            AnyPosition::Variant(board) => board.mirrored().map(AnyPosition::Variant),
        }
    }

    fn with_setup(&self, setup: &Setup, strictness: Strictness) -> Result<Self, InvalidSetup> {
        match self {
            AnyPosition::Standard(board) => board.with_setup(setup, strictness).map(Self::Standard),
            AnyPosition::Variant(board) => board.with_setup(setup, strictness).map(Self::Variant),
        }
    }
}

impl Default for AnyPosition {
    /// The start of standard shogi.
    fn default() -> AnyPosition {
        AnyPosition::Standard(Position::new())
    }
}

impl From<Position> for AnyPosition {
    fn from(position: Position) -> AnyPosition {
        AnyPosition::Standard(position)
    }
}

impl From<Variant> for AnyPosition {
    /// The start of an even game.
    fn from(variant: Variant) -> AnyPosition {
        variant.start()
    }
}

impl From<Handicap> for AnyPosition {
    fn from(handicap: Handicap) -> AnyPosition {
        AnyPosition::Standard(Position::from(handicap))
    }
}

impl From<VariantPosition> for AnyPosition {
    /// Converts standard shogi to the faster [`Position`], and keeps any other variant as it is.
    fn from(position: VariantPosition) -> AnyPosition {
        if position.variant() == Variant::standard()
            && let Ok(standard) = Position::from_setup(&position.to_setup(), Strictness::Lenient)
        {
            return AnyPosition::Standard(standard);
        }
        AnyPosition::Variant(position)
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        on_board!(self, board => fmt::Display::fmt(board, f))
    }
}
