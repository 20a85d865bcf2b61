//! YaneuraOu's and Apery's 16-bit move codes.

use shogi_core::Move;
use shogi_core::raw::{Face, PackedMove, Square81};

const NO_MOVE: u16 = 0;
const NULL_MOVE: u16 = 129;
const RESIGN: u16 = 258;
const DECLARE_WIN: u16 = 387;

/// A way to write a move of standard shogi in 16 bits.
///
/// ```
/// use shogi_notation::training::MoveCode;
///
/// let mv = "G*5b".parse()?;
/// assert_eq!(MoveCode::YaneuraOu.encode(mv), Some(17317));
/// assert_eq!(MoveCode::Apery.decode(11173), Some(mv));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "move16")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveCode {
    /// The code of PackedSfenValue and `.ybb` books.
    YaneuraOu,
    /// The code of HCPE, HCPE3, `.pack` and Apery's books, which cshogi and dlshogi also use.
    Apery,
}

/// What an engine chose in a position. Training data can hold a few values that are not moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// A move.
    Move(Move),
    /// No move is given.
    NoMove,
    /// A null move, which passes the turn.
    NullMove,
    /// Resignation. Apery's code writes it as no move.
    Resign,
    /// An entering-king declaration. Apery's code writes it as no move.
    DeclareWin,
}

impl Choice {
    /// The move, if this is one.
    pub fn mv(self) -> Option<Move> {
        match self {
            Choice::Move(mv) => Some(mv),
            _ => None,
        }
    }
}

impl MoveCode {
    /// The code of `mv`, or `None` if standard shogi has no such squares or piece.
    #[inline]
    pub fn encode(self, mv: Move) -> Option<u16> {
        let mv = PackedMove::new(mv)?;
        let origin = match (mv.origin(), mv.dropped()) {
            (Some(from), _) if from != mv.destination() => from.index(),
            (_, Some(face)) if face != Face::KING => self.pawn_drop() + face.index(),
            _ => return None,
        };
        let promotion = if mv.is_promotion() { self.promotion_bit() } else { 0 };
        Some(promotion | (origin << 7 | mv.destination().index()) as u16)
    }

    /// The move with this code, if there is one. The move need not be legal in any position.
    #[inline]
    pub fn decode(self, code: u16) -> Option<Move> {
        let to = Square81::from_index(usize::from(code & 127))?;
        let promote = code & self.promotion_bit() != 0;
        let origin = usize::from((code & !self.promotion_bit()) >> 7);
        if let Some(from) = Square81::from_index(origin) {
            return (from != to).then(|| Move::Board { from: from.into(), to: to.into(), promote });
        }
        let face = *Face::IN_HAND.get(origin.checked_sub(self.pawn_drop())?)?;
        (!promote).then(|| Move::Drop { kind: face.into(), to: to.into() })
    }

    /// Like [`encode`](MoveCode::encode), with the values that are not moves.
    pub fn encode_choice(self, choice: Choice) -> Option<u16> {
        match (choice, self) {
            (Choice::Move(mv), _) => self.encode(mv),
            (Choice::NullMove, _) => Some(NULL_MOVE),
            (Choice::Resign, MoveCode::YaneuraOu) => Some(RESIGN),
            (Choice::DeclareWin, MoveCode::YaneuraOu) => Some(DECLARE_WIN),
            _ => Some(NO_MOVE),
        }
    }

    /// Like [`decode`](MoveCode::decode), with the values that are not moves. YaneuraOu's values
    /// are also accepted in Apery's code, because converters copy them unchanged.
    #[inline]
    pub fn decode_choice(self, code: u16) -> Option<Choice> {
        match code {
            NO_MOVE => Some(Choice::NoMove),
            NULL_MOVE => Some(Choice::NullMove),
            RESIGN => Some(Choice::Resign),
            DECLARE_WIN => Some(Choice::DeclareWin),
            _ => self.decode(code).map(Choice::Move),
        }
    }

    /// What stands in place of the origin in a pawn drop. The other faces follow in order.
    const fn pawn_drop(self) -> usize {
        match self {
            // The drop flag is the bit above the origin's seven.
            MoveCode::YaneuraOu => 128 + 1,
            MoveCode::Apery => 81,
        }
    }

    const fn promotion_bit(self) -> u16 {
        match self {
            MoveCode::YaneuraOu => 1 << 15,
            MoveCode::Apery => 1 << 14,
        }
    }
}
