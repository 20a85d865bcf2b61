//! Generating drops, 64 squares at a time, and applying the limits on them.

use std::ops::ControlFlow::Continue;

use shogi_core::{Move, Size};

use super::Turn;
use super::attacks::Threats;
use super::hazards::Hazards;
use super::sink::{First, Flow, Sink};
use super::view::{After, Path, View};
use crate::CheckRule;
use crate::tables::{Cell, Index, Mover, WORD, members};

impl Turn<'_> {
    #[inline]
    pub(super) fn drops<const FAIRY: bool>(
        &self,
        threats: &Threats,
        hazards: Hazards,
        sink: &mut impl Sink,
    ) -> Flow {
        if threats.is_unblockable() {
            return Continue(());
        }
        let [black, white] = &self.board.occupied;
        for &(slot, cell) in &self.tables.side(self.us).drops {
            if self.board.held(slot) == 0 {
                continue;
            }
            let piece = self.tables.mover(cell);
            let full_files = self.full_files(piece);
            let words = piece.drop_squares.words().iter().zip(black.words()).zip(white.words());
            for (word, ((allowed, black), white)) in words.enumerate() {
                let mut targets = allowed & !(black | white);
                if threats.checks > 0 {
                    let blocks = threats.check.between(threats.royal);
                    targets &= blocks.fold(0, |bits, index| bits | bit_in(word, index));
                }
                for file in members([full_files].into_iter()) {
                    targets &= !self.tables.files[file].words()[word];
                }
                if FAIRY && !hazards.is_empty() {
                    targets &= !select(word, targets, |to| {
                        hazards.contain(to)
                            && self.checker_after(Path::direct(to, to), cell).is_some()
                    });
                }
                if piece.no_drop_mate {
                    targets &= !self.mating_drops(piece, word, targets);
                }
                sink.drops(piece.piece.kind, word * WORD, targets)?;
            }
        }
        Continue(())
    }

    /// One bit for each file that has its limit of `piece`, from file 1.
    #[inline]
    pub(super) fn full_files(&self, piece: &Mover) -> u64 {
        let Some(limit) = piece.file_limit else { return 0 };
        let mut counts = [0; Size::MAX_SIDE as usize];
        let mut full = 0;
        for index in self.squares_of(self.us) {
            let file = usize::from(self.tables.grid.square(index).file() - 1);
            counts[file] += u8::from(self.cells.at(index) == piece.cell);
            full |= u64::from(counts[file] >= limit) << file;
        }
        full
    }

    /// The squares of `targets`, which lie in `word`, on which a dropped `piece` would give checkmate.
    pub(super) fn mating_drops(&self, piece: &Mover, word: usize, targets: u64) -> u64 {
        let them = !self.us;
        let royal = self.board.royals[them.index()].sole();
        let (Some(royal), CheckRule::MustAnswer) = (royal, self.tables.endings.check) else {
            return 0;
        };
        if self.tables.is_fairy {
            // A drop can also give check as a screen.
            let mv = |to| Move::Drop { kind: piece.piece.kind, to: self.square(to) };
            return select(word, targets, |to| {
                self.gives_check(mv(to)) && self.leaves_no_move(mv(to))
            });
        }
        // Attacks are symmetric: it checks from the squares that the same piece of the other colour
        // would reach from the royal piece's square.
        let mut mates = 0;
        let _ = self.follow_plain(
            royal,
            self.tables.opposite(piece.cell),
            Cell::is_empty,
            &mut |to, _| {
                if targets & bit_in(word, to) != 0 && self.drop_mates(piece, to) {
                    mates |= bit_in(word, to);
                }
                Continue(())
            },
        );
        mates
    }

    fn drop_mates(&self, piece: &Mover, to: Index) -> bool {
        let after = After { before: self.cells, path: Path::direct(to, to), placed: piece.cell };
        let reply = Turn { us: !self.us, ..self.with_cells(after) };
        let threats = reply.own_threats();
        if threats.checks == 0
            || reply.board_moves::<_, false>(&threats, Hazards::NONE, &mut First).is_break()
        {
            return false;
        }
        if threats.is_unblockable() {
            return true;
        }
        // A slider's check can be blocked by a drop, which has its own limits.
        self.leaves_no_move(Move::Drop { kind: piece.piece.kind, to: self.square(to) })
    }

    /// No built-in variant comes here, so copying the board is cheap enough.
    fn leaves_no_move(&self, drop: Move) -> bool {
        let mut board = self.board.clone();
        board.apply(self.tables, drop);
        Turn::new(self.tables, &board).generate_playing_on(&mut First).is_continue()
    }
}

/// The squares of `targets`, which lie in `word`, for which `holds`.
fn select(word: usize, targets: u64, holds: impl Fn(Index) -> bool) -> u64 {
    members([targets].into_iter()).filter(|bit| holds(word * WORD + bit)).map(|bit| 1 << bit).sum()
}

/// The bit of `index` if it lies in `word`, and otherwise none.
#[inline(always)]
pub(super) fn bit_in(word: usize, index: Index) -> u64 {
    u64::from(index / WORD == word) << (index % WORD)
}
