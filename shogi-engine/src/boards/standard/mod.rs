//! Standard shogi on the 9x9 bitboard, as the search sees it.

mod attack_map;
mod contests;
mod king_zone;
pub mod mate_in_one;
mod planes;
pub mod see;
mod sets;

use shogi_core::raw::{Bitboard, Board, CheckSquares, Face, PackedMove, PackedPiece};
use shogi_core::{Color, Move, Outcome, Position, Reason, Regulations};

pub use self::attack_map::{AttackMap, Reach, beside, joined};
pub use self::contests::{Attackers, Contests};
pub use self::king_zone::within_two_steps;
pub use self::planes::Planes;
pub use self::sets::{majors, pawn_drops};
use super::{MoveFeatures, RepetitionKey, SearchBoard, Stage};

/// Black's king wins the try rule on 5a, which has this index.
const TRY_SQUARE: usize = 36;
/// The king and ten more pieces must have entered for a declaration.
const PIECES_TO_DECLARE: u32 = 11;
/// A rook or a bishop counts this much more than another piece in a declaration.
const MAJOR_BONUS: u32 = 4;

#[derive(Clone)]
pub struct StandardBoard {
    pub board: Board,
    /// Whether each side wins by getting its king to the try square.
    can_try: [bool; 2],
    /// The points with which each side wins by declaring, if it may.
    points_to_win: [Option<u32>; 2],
}

impl StandardBoard {
    pub fn new(root: &Position, regulations: Regulations) -> StandardBoard {
        // A king that stands there at the root did not win by coming there.
        let can_try =
            Color::ALL.map(|it| regulations.try_rule && !is_on_try_square(root.board(), it));
        let points_to_win = Color::ALL.map(|it| regulations.points_to_win(root, it));
        StandardBoard { board: *root.board(), can_try, points_to_win }
    }

    #[inline(always)]
    fn arriving(&self, mv: PackedMove) -> Face {
        see::faces(&self.board, mv).1
    }
}

fn is_on_try_square(board: &Board, color: Color) -> bool {
    board.king(color).is_some_and(|king| king.seen_by(color).index() == TRY_SQUARE)
}

impl SearchBoard for StandardBoard {
    type Move = PackedMove;
    type Undo = Option<PackedPiece>;
    type Checks = CheckSquares;

    #[inline]
    fn side_to_move(&self) -> Color {
        self.board.side_to_move()
    }

    #[inline]
    fn repetition_key(&self) -> RepetitionKey {
        RepetitionKey::standard(&self.board)
    }

    #[inline]
    fn key(&self) -> u64 {
        self.board.key()
    }

    #[inline]
    fn key_after(&self, mv: PackedMove) -> Option<u64> {
        Some(self.board.key_after(mv))
    }

    #[inline]
    fn in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    #[inline]
    fn ending(&self) -> Option<Outcome> {
        let last = !self.side_to_move();
        (self.can_try[last.index()] && is_on_try_square(&self.board, last))
            .then_some(Outcome::win(last, Reason::Try))
    }

    #[inline]
    fn can_declare(&self) -> bool {
        let (board, us) = (&self.board, self.side_to_move());
        let entered = board.side(us) & Bitboard::far_ranks(us, 3);
        if !entered.meets(board.like(Face::KING)) || entered.count() < PIECES_TO_DECLARE {
            return false;
        }
        let held = |face| u32::from(board.hand(us).count(face));
        let majors = [Face::BISHOP, Face::ROOK].map(|face| {
            (entered & (board.like(face) | board.like(face.promoted()))).count() + held(face)
        });
        let pieces = entered.count() - 1 + Face::IN_HAND.map(held).iter().sum::<u32>();
        let points = pieces + MAJOR_BONUS * (majors[0] + majors[1]);
        self.points_to_win[us.index()].is_some_and(|needed| points >= needed)
    }

    #[inline]
    fn generate(&self, stage: Stage, mut visit: impl FnMut(PackedMove)) {
        let (board, us) = (&self.board, self.side_to_move());
        let targets = match stage {
            Stage::Noisy => board.side(!us),
            Stage::Quiet => !board.occupied(),
        };
        board.generate(
            targets,
            #[inline(always)]
            |moves| moves.without_needless_non_promotions(us).for_each(&mut visit),
        );
    }

    #[inline]
    fn generate_forcing(&self, checks: &CheckSquares, mut visit: impl FnMut(PackedMove)) {
        let us = self.side_to_move();
        self.board.generate(
            !self.board.occupied(),
            #[inline(always)]
            |moves| checks.filter(moves.without_needless_non_promotions(us)).for_each(&mut visit),
        );
    }

    fn generate_refusals(&self, mut visit: impl FnMut(PackedMove)) {
        self.board.generate(Bitboard::FULL, |moves| {
            let needless = moves.needless_non_promotions(self.side_to_move());
            if !needless.is_empty() {
                moves.for_each(|mv| {
                    if !mv.is_promotion() && needless.contains(mv.destination()) {
                        visit(mv);
                    }
                });
            }
        });
    }

    #[inline]
    fn make(&mut self, mv: PackedMove) -> Option<PackedPiece> {
        self.board.make(mv)
    }

    #[inline]
    fn unmake(&mut self, mv: PackedMove, captured: Option<PackedPiece>) {
        self.board.unmake(mv, captured);
    }

    fn pass(&mut self) -> Option<PackedPiece> {
        self.board.pass();
        None
    }

    fn unpass(&mut self, _: Option<PackedPiece>) {
        self.board.pass();
    }

    fn allows_null_move(&self) -> bool {
        true
    }

    #[inline]
    fn checks(&self) -> CheckSquares {
        self.board.check_squares()
    }

    #[inline]
    fn is_forcing(&self, checks: &CheckSquares, mv: PackedMove) -> bool {
        checks.gives_check(&self.board, mv)
    }

    #[inline]
    fn is_noisy(&self, mv: PackedMove) -> bool {
        self.board.piece_at(mv.destination()).is_some()
    }

    #[inline]
    fn gain(&self, mv: PackedMove) -> i32 {
        see::gain(&self.board, mv)
    }

    #[inline]
    fn see_at_least(&self, mv: PackedMove, threshold: i32) -> bool {
        see::at_least(&self.board, mv, threshold)
    }

    #[inline(always)]
    fn features(&self, mv: PackedMove) -> MoveFeatures {
        let (us, to) = (self.side_to_move(), mv.destination());
        let face = self.arriving(mv);
        MoveFeatures {
            from_to: u32::from(mv.bits() & 0x3fff) | (us.index() as u32) << 14,
            piece_to: (PackedPiece::new(us, face).index() * 81 + to.index()) as u32,
            square: to.index() as u16,
            victim: self.board.piece_at(to).map_or(0, |piece| piece.face().index() as u8),
        }
    }

    /// The hands, and the pieces round each king.
    #[inline]
    fn correction_keys(&self) -> [u64; 3] {
        let board = &self.board;
        let fold =
            |squares: Bitboard| squares.bits() as u64 ^ ((squares.bits() >> 64) as u64) << 23;
        let [black, white] = Color::ALL.map(|color| {
            let zone = board.king(color).map_or(Bitboard::EMPTY, within_two_steps);
            let guards = fold(zone & board.side(color)).wrapping_mul(0x2545_f491_4f6c_dd1d);
            guards.rotate_left(32) ^ fold(zone - board.side(!color))
        });
        [board.key() ^ board.key_without_hands(), black, white]
    }

    #[inline]
    fn tag(&self, mv: PackedMove) -> u32 {
        mv.bits().into()
    }

    #[inline]
    fn resolve(&self, tag: u32) -> Option<PackedMove> {
        PackedMove::from_bits(tag as u16).filter(|&mv| self.board.is_legal(mv))
    }

    fn import(mv: Move) -> Option<PackedMove> {
        PackedMove::new(mv)
    }

    fn export(mv: PackedMove) -> Move {
        mv.into()
    }
}

/// The positions of `games` random games.
#[cfg(test)]
pub fn random_boards(seed: u64, games: usize) -> Vec<StandardBoard> {
    let (rng, mut boards) = (&mut fastrand::Rng::with_seed(seed), Vec::new());
    let start = Position::new();
    for _ in 0..games {
        let mut board = StandardBoard::new(&start, Regulations::default());
        for _ in 0..200 {
            let mut moves = Vec::new();
            board.board.generate(Bitboard::FULL, |set| set.for_each(|mv| moves.push(mv)));
            let Some(mv) = rng.choice(moves) else { break };
            board.make(mv);
            boards.push(board.clone());
        }
    }
    boards
}

#[test]
fn the_key_after_a_move_is_known_before_it_is_made() {
    for StandardBoard { board, .. } in random_boards(2, 5) {
        for &mv in board.legal_moves(Bitboard::FULL).iter() {
            let mut after = board;
            after.make(mv);
            assert_eq!(board.key_after(mv), after.key(), "{mv:?} on {board:?}");
        }
    }
}
