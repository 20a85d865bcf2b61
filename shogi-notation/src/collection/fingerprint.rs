//! A short hash of a game, for finding duplicates.

use shogi_core::backend::{Backend, GOLDEN_RATIO, scramble};
use shogi_core::{Move, Rules, Square};

use crate::record::Record;

/// A 64-bit hash of a game's variant, start position and main line. Keep these in a set to drop
/// duplicates.
///
/// Headers, comments, times, variations and the ending do not count, so two copies of a game match
/// whatever their formats. Among a million different games, the chance that any two match is about
/// one in 40 million. The value may change between releases, so do not store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// The fingerprint of `record`.
    pub fn of(record: &Record) -> Fingerprint {
        let start = record.start().key() ^ record.start().rules_key();
        let mix = |hash: u64, mv| scramble(hash.wrapping_add(GOLDEN_RATIO) ^ code(mv));
        Fingerprint(record.moves().fold(start, mix))
    }
}

/// A different number for every move.
fn code(mv: Move) -> u64 {
    let square = |it: Square| u64::from(it.file()) << 8 | u64::from(it.rank());
    let dropped = if let Move::Drop { kind, .. } = mv { kind.index() as u64 } else { 0 };
    square(mv.destination())
        | mv.origin().map_or(0, square) << 16
        | mv.via().map_or(0, square) << 32
        | u64::from(mv.is_promotion()) << 48
        | dropped << 49
}
