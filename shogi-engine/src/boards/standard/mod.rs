//! Standard shogi on the tuned board, as the search sees it.

mod attack_map;
mod king_zone;
mod mate_in_one;
mod see;

use shogi_core::raw::{
    Bitboard, Board, CheckSquares, Face, MoveSet, PackedMove, PackedPiece, accelerated,
};
use shogi_core::{Color, Move, Outcome, Position, Reason, Regulations};

pub use self::attack_map::{Coverage, MAJORS};
pub use self::king_zone::within_two_steps;
use crate::evaluation::network::{Accumulators, Network, policy};
use crate::search::{Assessment, HISTORY_PER_POLICY, Identity, MoveFeatures, Node, Scored, Stage};

/// Black's king wins the try rule on 5a, which has this index.
const TRY_SQUARE: usize = 36;
/// The king and ten more pieces must have entered for a declaration.
const PIECES_TO_DECLARE: u32 = 11;
/// A rook or a bishop counts this much more than another piece in a declaration.
const MAJOR_BONUS: u32 = 4;

#[derive(Clone)]
pub struct StandardNode<'a> {
    board: Board,
    network: &'a Network,
    accumulators: Accumulators<'a>,
    /// Whether each side wins by getting its king to the try square.
    can_try: [bool; 2],
    /// The points with which each side wins by declaring, if it may.
    points_to_win: [Option<u32>; 2],
}

impl<'a> StandardNode<'a> {
    /// Makes the nodes for the positions of a game that has reached `root`.
    pub fn maker(
        root: &Position,
        regulations: Regulations,
        network: &'a Network,
    ) -> impl Fn(&Position) -> StandardNode<'a> + use<'a> {
        // A king that stands there at the root did not win by coming there.
        let can_try =
            Color::ALL.map(|it| regulations.try_rule && !is_on_try_square(root.board(), it));
        let points_to_win = Color::ALL.map(|it| regulations.points_to_win(root, it));
        move |position| StandardNode {
            board: *position.board(),
            network,
            accumulators: Accumulators::new(network),
            can_try,
            points_to_win,
        }
    }

    #[inline(always)]
    fn arriving(&self, mv: PackedMove) -> Face {
        see::faces(&self.board, mv).1
    }
}

fn is_on_try_square(board: &Board, color: Color) -> bool {
    board.king(color).is_some_and(|king| king.seen_by(color).index() == TRY_SQUARE)
}

/// Leaves out the refusals to promote that can only matter for avoiding a pawn-drop mate.
#[inline(always)]
fn worthwhile(moves: MoveSet, us: Color) -> MoveSet {
    match moves {
        MoveSet::Pawns { color, plain, promoting } => {
            MoveSet::Pawns { color, plain: plain - promoting, promoting }
        }
        MoveSet::Piece { like, from, plain, promoting } => {
            let pointless = match like {
                Face::BISHOP | Face::ROOK => promoting,
                Face::LANCE => Bitboard::far_ranks(us, 2),
                _ => Bitboard::EMPTY,
            };
            MoveSet::Piece { like, from, plain: plain - pointless, promoting }
        }
        drops @ MoveSet::Drops { .. } => drops,
    }
}

impl Node for StandardNode<'_> {
    type Move = PackedMove;
    type Undo = Option<PackedPiece>;
    type Checks = CheckSquares;

    const HAS_POLICY: bool = true;

    #[inline]
    fn side_to_move(&self) -> Color {
        self.board.side_to_move()
    }

    #[inline]
    fn identity(&self) -> Identity {
        Identity {
            board: self.board.key_without_hands(),
            hand: self.board.hand(self.side_to_move()),
        }
    }

    #[inline]
    fn key(&self) -> u64 {
        self.board.key()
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

    fn assess(&mut self) -> Assessment<PackedMove> {
        accelerated(
            #[inline(always)]
            || {
                let coverage = Coverage::of_both(&self.board);
                let mate = mate_in_one::find(&self.board, &coverage);
                Assessment { estimate: self.accumulators.evaluate(&self.board, &coverage), mate }
            },
        )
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
            |moves| worthwhile(moves, us).for_each(&mut visit),
        );
    }

    #[inline]
    fn make(&mut self, mv: PackedMove) -> Option<PackedPiece> {
        self.accumulators.push(&self.board, mv);
        self.board.make(mv)
    }

    #[inline]
    fn unmake(&mut self, mv: PackedMove, captured: Option<PackedPiece>) {
        self.accumulators.pop();
        self.board.unmake(mv, captured);
    }

    fn pass(&mut self) -> Option<PackedPiece> {
        self.board.pass();
        None
    }

    fn unpass(&mut self, _: Option<PackedPiece>) {
        self.board.pass();
    }

    fn may_pass(&self) -> bool {
        true
    }

    #[inline]
    fn checks(&self) -> CheckSquares {
        self.board.check_squares()
    }

    #[inline]
    fn gives_check(&mut self, checks: &CheckSquares, mv: PackedMove) -> bool {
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
    fn exchange_reaches(&self, mv: PackedMove, threshold: i32) -> bool {
        see::reaches(&self.board, mv, threshold)
    }

    #[inline(always)]
    fn features(&self, mv: PackedMove) -> MoveFeatures {
        let (us, to) = (self.side_to_move(), mv.destination());
        let face = self.arriving(mv);
        MoveFeatures {
            route: u32::from(mv.bits() & 0x3fff) | (us.index() as u32) << 14,
            placement: (PackedPiece::new(us, face).index() * 81 + to.index()) as u32,
            square: to.index() as u16,
            victim: self.board.piece_at(to).map_or(0, |piece| piece.face().index() as u8),
        }
    }

    fn add_promise(&self, moves: &mut [Scored<PackedMove>]) {
        accelerated(
            #[inline(always)]
            || {
                let promise = self.network.policy(&self.board);
                for Scored { mv, score } in moves {
                    *score += promise(*mv) * (HISTORY_PER_POLICY / policy::ONE);
                }
            },
        );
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
