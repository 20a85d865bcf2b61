//! Where squares lie from one another, as the mover sees them.

use shogi_core::Color;
use shogi_core::raw::Square81;

/// The number of offsets: nine counts of files, by seventeen of ranks.
pub const OFFSETS: usize = 9 * 17;

/// By the mover's colour, the centre, and the square.
static BETWEEN: [[[u8; 81]; 81]; 2] = {
    let mut table = [[[0; 81]; 81]; 2];
    let mut pair = 0_usize;
    while pair < 81 * 81 {
        let (centre, square) = (pair / 81, pair % 81);
        let files = 17 * (centre / 9).abs_diff(square / 9);
        table[0][centre][square] = (files + 8 + square % 9 - centre % 9) as u8;
        table[1][centre][square] = (files + 8 + centre % 9 - square % 9) as u8;
        pair += 1;
    }
    table
};

/// The offset of each square from one centre.
#[derive(Clone, Copy)]
pub struct Offsets(&'static [u8; 81]);

impl Offsets {
    #[inline(always)]
    pub fn from(centre: Square81, us: Color) -> Offsets {
        Offsets(&BETWEEN[us.index()][centre.index()])
    }

    /// Seventeen times the files between them, plus 8, plus the ranks that it is behind the centre.
    #[inline(always)]
    pub fn of(self, square: Square81) -> usize {
        self.0[square.index()].into()
    }

    /// The same with each way counted up to four: nine times the files, plus 4, plus the ranks.
    #[inline(always)]
    pub fn near(self, square: Square81) -> usize {
        NEAR[self.of(square)].into()
    }
}

/// The number of offsets that [`Offsets::near`] tells apart.
pub const NEAR_OFFSETS: usize = 5 * 9;

static NEAR: [u8; 256] = {
    const fn at_most(number: usize, most: usize) -> usize {
        if number < most { number } else { most }
    }
    let (mut table, mut offset) = ([0; 256], 0);
    while offset < OFFSETS {
        let (files, ranks) = (offset / 17, (offset % 17).saturating_sub(4));
        table[offset] = (9 * at_most(files, 4) + at_most(ranks, 8)) as u8;
        offset += 1;
    }
    table
};

/// The squares one and two ranks in front of `square`, and the one behind it. Off the board,
/// `square` itself stands in.
#[inline(always)]
pub fn along_file(square: Square81, us: Color) -> [Square81; 3] {
    static TABLE: [[[Square81; 3]; 81]; 2] = {
        const STEPS: [[isize; 3]; 2] = [[-1, -2, 1], [1, 2, -1]];
        let mut table = [[[Square81::from_index(0).unwrap(); 3]; 81]; 2];
        let mut entry = 0_usize;
        while entry < 2 * 81 * 3 {
            let (color, from, step) = (entry / 243, entry / 3 % 81, entry % 3);
            let to = from.wrapping_add_signed(STEPS[color][step]);
            let to = if to / 9 == from / 9 { to } else { from };
            table[color][from][step] = Square81::from_index(to).unwrap();
            entry += 1;
        }
        table
    };
    TABLE[us.index()][square.index()]
}

#[test]
fn both_colours_see_the_same_offsets_from_their_own_ends() {
    let square =
        |file: usize, rank: usize| Square81::from_index(9 * (file - 1) + rank - 1).unwrap();
    for us in Color::ALL {
        let seen = |file, rank| square(file, rank).seen_by(us);
        let offsets = Offsets::from(seen(7, 8), us);
        assert_eq!([offsets.of(seen(9, 9)), offsets.near(seen(9, 9))], [2 * 17 + 9, 2 * 9 + 5]);
        assert_eq!([offsets.of(seen(1, 1)), offsets.near(seen(1, 1))], [6 * 17 + 1, 4 * 9]);
        assert_eq!(along_file(seen(1, 2), us), [seen(1, 1), seen(1, 2), seen(1, 3)]);
        assert_eq!(along_file(seen(9, 9), us), [seen(9, 8), seen(9, 7), seen(9, 9)]);
    }
}
