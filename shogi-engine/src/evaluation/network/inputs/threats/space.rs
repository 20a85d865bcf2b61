//! The inputs for the squares that each side controls.

use shogi_core::raw::{Bitboard, Face, Square81};

use super::{Inputs, Side, count};
use crate::boards::standard::pawn_drops;
use crate::evaluation::network::inputs::squares::Occupants;
use crate::evaluation::network::inputs::{CONTESTED, HOLES, OPEN_FILES, SPACE, TOKIN};

/// The last index of [`CONTESTED`], which tells only pawns from other pieces.
static OCCUPANTS: Occupants = Occupants::new(2);

impl Side<'_> {
    #[inline(always)]
    pub(super) fn space(&self, inputs: &mut impl Inputs) {
        let Side { board, own, ours, all_ours, .. } = *self;
        let us = self.view.us;
        let open_files = 9_usize.saturating_sub(count(board.like(Face::PAWN) & own));
        inputs.push(OPEN_FILES.at([board.hand(us).count(Face::PAWN).into(), open_files]));

        let (enemy_camp, own_camp) = (Bitboard::far_ranks(us, 3), Bitboard::far_ranks(!us, 3));
        inputs.push(SPACE.at([0, count(ours.once & enemy_camp)]));
        inputs.push(SPACE.at([1, count(ours.once - enemy_camp - own_camp)]));
        let holes = own_camp - board.occupied() - all_ours.once;
        let held = |face| usize::from(board.hand(!us).count(face));
        inputs.push(HOLES.at([held(Face::ROOK), held(Face::BISHOP), count(holes)]));

        // Files 1 to 5, and then 6 to 9. A move seldom changes both.
        self.contested(inputs, 0, (1 << 45) - 1);
        self.contested(inputs, 45, u64::MAX);
        self.tokins(inputs);
    }

    /// For the files that `bits` covers, counted from the square `first`.
    #[inline(always)]
    fn contested(&self, inputs: &mut impl Inputs, first: usize, bits: u64) {
        let Side { board, view, own, all_ours: ours, all_theirs: theirs, .. } = *self;
        let us = self.view.us;
        let area = ((Bitboard::far_ranks(!us, 5) & theirs.once).bits() >> first) as u64 & bits;
        let window = |squares: Bitboard| (squares.bits() >> first) as u64 & area;
        let place = (4 * first + 2 * usize::from(view.reverses_files()) + us.index()) as u64;
        let key = [
            area | place << 48,
            window(theirs.twice),
            window(theirs.by_pawns),
            window(ours.once),
            window(ours.twice),
            window(own),
            window(board.side(!us)),
            window(board.like(Face::PAWN)),
        ];
        inputs.push_group(
            key,
            #[inline(always)]
            |inputs| {
                let mut squares = area;
                while let Some(square) =
                    Square81::from_index(first + squares.trailing_zeros() as usize)
                    && squares != 0
                {
                    let ([ours, theirs], [file, rank]) =
                        (self.contests.at(square, us), view.see(square));
                    let attack = theirs.count - 1 + (theirs.cheapness & 2);
                    let occupant = OCCUPANTS.at(board, square, us);
                    inputs.push(CONTESTED.within([file, rank - 4, attack, ours.count, occupant]));
                    squares &= squares - 1;
                }
            },
        );
    }

    #[inline(always)]
    fn tokins(&self, inputs: &mut impl Inputs) {
        let Side { board, turn, all_ours: ours, all_theirs: theirs, .. } = *self;
        let us = self.view.us;
        let camp = Bitboard::far_ranks(!us, 3) - board.side(!us) - ours.twice;
        let pushes = count(theirs.by_pawns & (camp - (ours.once - theirs.twice)));
        inputs.push_if(pushes > 0, TOKIN.at([turn, 0, pushes.saturating_sub(1)]));
        let ours_alone = ours.once - theirs.once;
        let drops = count((pawn_drops(board, !us) - ours_alone).forward(!us) & (camp - ours_alone));
        inputs.push_if(drops > 0, TOKIN.at([turn, 1, drops.saturating_sub(1)]));
    }
}
