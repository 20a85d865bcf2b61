//! One position of standard shogi as bits: PackedSfen, HCP and dlshogi's input planes.

mod error;
mod huffman;
mod pack;
mod planes;
mod unpack;

use std::fmt;

use shogi_core::Position;
use shogi_core::raw::Face;

pub use self::error::{PackError, UnpackError, WrongLength};
pub use self::planes::Planes;

/// The order of the hands in packed positions and planes. Unlike `Face`'s, it has gold before bishop.
const HAND_ORDER: [Face; 7] =
    [Face::PAWN, Face::LANCE, Face::KNIGHT, Face::SILVER, Face::GOLD, Face::BISHOP, Face::ROOK];

/// A position in YaneuraOu's 32 bytes. It displays as 64 hex digits.
///
/// The bytes hold the board, the hands and the side to move, but no move number. Equal positions
/// pack to equal bytes, so they can serve as a key.
///
/// ```
/// use shogi_core::Position;
/// use shogi_notation::training::PackedSfen;
///
/// let position = Position::new();
/// let bytes: [u8; 32] = PackedSfen::try_from(&position)?.into();
/// assert_eq!(PackedSfen::from(bytes).to_position()?, position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "psfen")]
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PackedSfen([u8; 32]);

/// A position in the 32 bytes of Apery and dlshogi. It is used like [`PackedSfen`].
///
/// The two differ only in their Huffman codes, so one's bytes often decode as the other without
/// an error, to a different position.
#[doc(alias = "HuffmanCodedPos")]
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hcp([u8; 32]);

macro_rules! packed_position {
    ($name:ident, $tables:expr) => {
        impl $name {
            /// The 32 bytes, in the order that files have them.
            pub fn as_bytes(&self) -> &[u8; 32] {
                &self.0
            }

            /// The position, with move number 1.
            ///
            /// # Errors
            ///
            /// If the bytes are damaged, or describe an illegal position.
            pub fn to_position(&self) -> Result<Position, UnpackError> {
                self.to_position_at(1)
            }

            /// The position, with the given move number.
            ///
            /// # Errors
            ///
            /// As [`to_position`](Self::to_position), or if the number is past SFEN's limit.
            pub fn to_position_at(&self, move_number: u32) -> Result<Position, UnpackError> {
                unpack::unpack(&self.0, &$tables, move_number)
            }
        }

        impl TryFrom<&Position> for $name {
            type Error = PackError;

            fn try_from(position: &Position) -> Result<$name, PackError> {
                pack::pack(position, &$tables).map($name)
            }
        }

        impl From<[u8; 32]> for $name {
            fn from(bytes: [u8; 32]) -> $name {
                $name(bytes)
            }
        }

        impl From<$name> for [u8; 32] {
            fn from(packed: $name) -> [u8; 32] {
                packed.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }
    };
}

packed_position!(PackedSfen, huffman::PACKED_SFEN);
packed_position!(Hcp, huffman::HCP);
