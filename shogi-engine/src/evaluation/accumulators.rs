//! Each side's NNUE accumulator, updated incrementally along a line of moves.
//!
//! The updates are lazy: making a move only notes what changed, since many positions take their
//! evaluation from the transposition table. After a king's move, the sum is rebuilt from the last
//! one that had the king on that square (an accumulator cache, or "Finny table").

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Board, Face, PackedMove, PackedPiece, Square81};

/// One piece, and where it is.
#[derive(Clone, Copy)]
pub enum Location {
    OnBoard(PackedPiece, Square81),
    /// With how many like it come before it.
    InHand(PackedPiece, u8),
}

/// A network's first layer, which sums a row of weights for each input feature of each piece.
pub trait FeatureTransformer {
    type Sum: Clone;
    type Input: Copy;
    type Perspective: Copy;

    /// Whether a side's inputs depend on the square of its king.
    fn is_king_relative(&self) -> bool;
    fn perspective(&self, board: &Board, us: Color) -> Self::Perspective;
    /// Appends the inputs of one piece.
    fn push_inputs(&self, view: Self::Perspective, piece: Location, inputs: &mut Vec<Self::Input>);
    /// The sum before any piece is added.
    fn bias(&self, view: Self::Perspective) -> Self::Sum;
    /// Sets `sum` to `base` with the rows of some inputs added, and those of others removed.
    fn combine(
        &self,
        base: &Self::Sum,
        added: &[Self::Input],
        removed: &[Self::Input],
        sum: &mut Self::Sum,
    );
}

/// A piece that went from one place to another.
#[derive(Clone, Copy)]
struct Change {
    from: Location,
    to: Location,
}

/// One position of the line.
#[derive(Clone)]
struct Frame<S> {
    sums: [S; 2],
    is_computed: [bool; 2],
    /// The piece that moved to reach this position, and the one that it captured.
    changes: [Option<Change>; 2],
    /// The side whose inputs all changed, because its king moved.
    refreshed: Option<Color>,
}

type CacheEntry<S> = Option<Box<(Board, S)>>;

#[derive(Clone)]
pub struct Accumulators<T: FeatureTransformer> {
    transformer: T,
    frames: Vec<Frame<T::Sum>>,
    /// The frame of the present position.
    top: usize,
    /// For each side and square of its king, the last board that was refreshed, and its sum.
    cache: Vec<CacheEntry<T::Sum>>,
    added: Vec<T::Input>,
    removed: Vec<T::Input>,
}

impl<T: FeatureTransformer> Accumulators<T> {
    /// Accumulators for the lines that start at `root`.
    pub fn new(transformer: T, root: &Board) -> Accumulators<T> {
        let sums = Color::ALL.map(|us| transformer.bias(transformer.perspective(root, us)));
        let frame = Frame { sums, is_computed: [false; 2], changes: [None; 2], refreshed: None };
        let (frames, cache) = (vec![frame], vec![None; 2 * 81]);
        Accumulators { transformer, frames, top: 0, cache, added: Vec::new(), removed: Vec::new() }
    }

    /// Notes that `mv` is about to be made on `board`. A null move needs no note.
    #[inline(always)]
    pub fn push(&mut self, board: &Board, mv: PackedMove) {
        let (us, to) = (board.side_to_move(), mv.destination());
        let own = |face| PackedPiece::new(us, face);
        let held = |face| board.hand(us).count(face);
        let (face, from) = match mv.origin().and_then(|from| Some((board.piece_at(from)?, from))) {
            Some((piece, from)) => (piece.face(), Location::OnBoard(piece, from)),
            None => {
                let face = mv.dropped().unwrap_or(Face::PAWN);
                (face, Location::InHand(own(face), held(face).saturating_sub(1)))
            }
        };
        let arriving = own(if mv.is_promotion() { face.promoted() } else { face });
        let capture = board.piece_at(to).map(|victim| {
            let face = victim.face().unpromoted();
            Change {
                from: Location::OnBoard(victim, to),
                to: Location::InHand(own(face), held(face)),
            }
        });

        self.top += 1;
        if self.top == self.frames.len() {
            self.frames.extend_from_within(..1);
        }
        let frame = &mut self.frames[self.top];
        frame.is_computed = [false; 2];
        frame.changes = [Some(Change { from, to: Location::OnBoard(arriving, to) }), capture];
        frame.refreshed = (face == Face::KING && self.transformer.is_king_relative()).then_some(us);
    }

    /// Notes that the last move was taken back.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The sums of the side to move and of the other side, on the `board` that the noted moves have
    /// led to.
    #[inline(always)]
    pub fn sums(&mut self, board: &Board) -> [&T::Sum; 2] {
        for us in Color::ALL {
            self.update(board, us);
        }
        let (sums, us) = (&self.frames[self.top].sums, board.side_to_move());
        [&sums[us.index()], &sums[(!us).index()]]
    }

    #[inline(always)]
    fn update(&mut self, board: &Board, us: Color) {
        let (side, view) = (us.index(), self.transformer.perspective(board, us));
        let frames = &mut self.frames[..=self.top];
        let last_known =
            frames.iter().rposition(|it| it.is_computed[side] || it.refreshed == Some(us));
        let Some(start) = last_known.filter(|&it| frames[it].is_computed[side]) else {
            return self.refresh(board, us);
        };
        for index in start..self.top {
            let [before, frame, ..] = &mut frames[index..] else { break };
            self.added.clear();
            self.removed.clear();
            for change in frame.changes.iter().flatten() {
                self.transformer.push_inputs(view, change.to, &mut self.added);
                self.transformer.push_inputs(view, change.from, &mut self.removed);
            }
            let (base, sum) = (&before.sums[side], &mut frame.sums[side]);
            self.transformer.combine(base, &self.added, &self.removed, sum);
            frame.is_computed[side] = true;
        }
    }

    #[inline(always)]
    fn refresh(&mut self, board: &Board, us: Color) {
        let Accumulators { transformer, added, removed, .. } = self;
        let view = transformer.perspective(board, us);
        let cached = &mut self.cache[81 * us.index() + board.king(us).map_or(0, Square81::index)];
        added.clear();
        removed.clear();
        let old = cached.as_ref().map(|it| &it.0);
        visit_new_pieces(old, board, |piece| transformer.push_inputs(view, piece, added));
        if let Some(old) = old {
            visit_new_pieces(Some(board), old, |piece| {
                transformer.push_inputs(view, piece, removed)
            });
        }
        let cached = cached.get_or_insert_with(|| Box::new((*board, transformer.bias(view))));
        let frame = &mut self.frames[self.top];
        transformer.combine(&cached.1, added, removed, &mut frame.sums[us.index()]);
        frame.is_computed[us.index()] = true;
        cached.0 = *board;
        cached.1.clone_from(&frame.sums[us.index()]);
    }
}

/// Calls `visit` with each piece of `board` that `old` does not have in the same place.
#[inline(always)]
pub fn visit_new_pieces(old: Option<&Board>, board: &Board, mut visit: impl FnMut(Location)) {
    for square in board.occupied() - old.map_or(Bitboard::EMPTY, |old| surely_alike(old, board)) {
        if let Some(piece) = board.piece_at(square)
            && old.is_none_or(|old| old.piece_at(square) != Some(piece))
        {
            visit(Location::OnBoard(piece, square));
        }
    }
    for color in Color::ALL {
        for face in Face::IN_HAND {
            let kept = old.map_or(0, |old| old.hand(color).count(face));
            for before in kept..board.hand(color).count(face) {
                visit(Location::InHand(PackedPiece::new(color, face), before));
            }
        }
    }
}

/// Squares that have the same piece on both boards. Those that move like a gold are left out, since
/// one set has them all.
#[inline(always)]
fn surely_alike(a: &Board, b: &Board) -> Bitboard {
    let both = |face| a.like(face) & b.like(face);
    let faces = [Face::PAWN, Face::LANCE, Face::KNIGHT, Face::SILVER, Face::BISHOP, Face::ROOK];
    let same_face = faces.into_iter().fold(Bitboard::EMPTY, |all, face| all | both(face));
    same_face - (a.side(Color::Black) ^ b.side(Color::Black))
}

/// Checks, along random lines with null moves and take-backs, that updated sums equal fresh ones.
#[cfg(test)]
pub fn assert_updates_equal_fresh_sums<T>(transformer: T, start: &Board)
where
    T: FeatureTransformer<Sum: PartialEq> + Copy,
{
    let rng = &mut fastrand::Rng::with_seed(3);
    for _ in 0..8 {
        let (mut board, mut line) = (*start, Vec::new());
        let mut accumulators = Accumulators::new(transformer, &board);
        for _ in 0..600 {
            let mut moves = Vec::new();
            board.generate(Bitboard::FULL, |set| set.for_each(|mv| moves.push(mv)));
            match (rng.u8(..10), rng.choice(moves)) {
                (0, _) if board.checkers().is_empty() => board.pass(),
                (4.., Some(mv)) => {
                    line.push(board);
                    accumulators.push(&board, mv);
                    board.make(mv);
                }
                _ => {
                    let Some(earlier) = line.pop() else { continue };
                    accumulators.pop();
                    board = earlier;
                }
            }
            if rng.u8(..3) == 0 {
                assert!(
                    accumulators.sums(&board)
                        == Accumulators::new(transformer, &board).sums(&board)
                );
            }
        }
    }
}
