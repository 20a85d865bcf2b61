//! The policy's inputs in small positions, and its scores.

use std::ops::Range;

use shogi_core::raw::{Bitboard, Square81};
use shogi_core::{Move, Position};

use super::details::{BEHIND, BLOCKING, CONTACT, EVASION, IN_FRONT, PAWN_REPLY, REPLY, SACRIFICE};
use super::reranker::RerankerInputs;
use super::*;
use crate::boards::standard::random_boards;
use crate::evaluation::layout::{Table, product};

const MIDDLE_GAME: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";

fn board(sfen: &str) -> Board {
    *sfen.parse::<Position>().unwrap().board()
}

fn packed(mv: &str) -> PackedMove {
    PackedMove::new(mv.parse::<Move>().unwrap()).unwrap()
}

fn places<const N: usize>(table: Table<N>) -> Range<usize> {
    table.start..table.start + product(&table.shape)
}

/// The reranker's inputs for `mv` in `table`, after the opponent's move to 5e.
fn inputs<const N: usize>(sfen: &str, mv: &str, table: Table<N>) -> Vec<usize> {
    let (board, mut list) = (board(sfen), Vec::new());
    let basics = LinearInputs::new(&board, &AttackMap::of_both(&board));
    Details::new(&basics, [Square81::from_index(40); 2]).visit(packed(mv), |it| list.push(it));
    list.retain(|it| places(table).contains(it));
    list
}

/// Weights that differ from place to place, and are the same on every run.
fn noise() -> (Vec<i16>, Vec<RerankerRow>) {
    let at = |place: usize| ((place as u32).wrapping_pow(2).wrapping_mul(0x9e37_79b1) >> 24) as i8;
    let rows =
        (0..details::COUNT).map(|row| std::array::from_fn(|unit| at(row * UNITS + unit) / 8));
    ((0..linear::COUNT).map(|place| at(place).into()).collect(), rows.collect())
}

/// Every legal move with its score, and the length of the shortlist.
fn scored(policy: Policy<'_>, board: &Board, margin: i32) -> (Vec<Scored<PackedMove>>, usize) {
    let mut moves = Vec::new();
    board.generate(Bitboard::FULL, |set| set.for_each(|mv| moves.push(Scored { mv, score: 0 })));
    let length =
        policy.rank(board, &AttackMap::of_both(board), [None; 2], margin, &mut moves, |_| 0);
    (moves, length)
}

#[test]
fn a_drop_sees_its_neighbours_on_the_file_and_the_line_that_it_blocks() {
    // Black drops a gold between White's pawn and its own silver, on the line of White's rook.
    const GOLD_DROP: usize = 26;
    let sfen = "4k4/9/9/9/4p4/r8/4S4/9/8K b G 1";
    assert_eq!(inputs(sfen, "G*5f", IN_FRONT), [IN_FRONT.at([GOLD_DROP, 11, 1])]);
    assert_eq!(inputs(sfen, "G*5f", BEHIND), [BEHIND.at([GOLD_DROP, 4])]);
    assert_eq!(inputs(sfen, "G*5f", BLOCKING), [BLOCKING.at([GOLD_DROP, 8, 1])]);
    assert_eq!(inputs(sfen, "G*5f", REPLY), [REPLY.at([GOLD_DROP, 5])]);
    let contacts = [CONTACT.at([GOLD_DROP, 10, 0, 0]), CONTACT.at([GOLD_DROP, 3, 0, 0])];
    assert_eq!(inputs(sfen, "G*5f", CONTACT), contacts);
    // The pawn can be pushed to the square in front of this one.
    assert_eq!(
        inputs("4k4/9/9/9/4p4/9/9/9/8K b G 1", "G*5g", PAWN_REPLY),
        [PAWN_REPLY.at([GOLD_DROP, 6])]
    );
}

#[test]
fn only_a_capture_is_a_sacrifice_and_only_a_way_out_of_check_is_an_evasion() {
    let sfen = "4k4/9/4g4/4p4/9/9/9/4R4/8K b - 1";
    assert_eq!(inputs(sfen, "5h5d", SACRIFICE), [SACRIFICE.at([5, 0, 1, 1])]);
    assert!(inputs(sfen, "5h5f", SACRIFICE).is_empty() && inputs(sfen, "5h5f", EVASION).is_empty());
    assert_eq!(inputs("4k3l/9/9/9/9/9/9/9/8K b P 1", "P*1h", EVASION), [EVASION.at([20, 1, 1, 1])]);
}

#[test]
fn both_colours_score_the_same_position_alike() {
    let (linear, reranker) = noise();
    let policy = Policy { linear: &linear, reranker: &reranker };
    let turned = "lkB4nl/8r/1sg5p/p1p2Bpp1/1Ps2p3/Pp4P1P/3s1PN2/KG1+p5/LN6L b GSN5Prg 1";
    let [white, black] = [MIDDLE_GAME, turned].map(|sfen| {
        let (board, moves) = (board(sfen), scored(policy, &board(sfen), i32::MAX).0);
        let seen =
            |it: Scored<PackedMove>| (it.mv.destination().seen_by(board.side_to_move()), it.score);
        let mut scores = Vec::from_iter(moves.into_iter().map(seen));
        scores.sort();
        scores
    });
    assert_eq!(white, black);
}

#[test]
fn the_shortlist_has_the_best_moves_and_the_others_keep_their_linear_scores() {
    const MARGIN: i32 = POLICY_UNIT;
    let (linear, reranker) = noise();
    let mut left_out = 0;
    for it in random_boards(3, 5) {
        let (moves, length) =
            scored(Policy { linear: &linear, reranker: &reranker }, &it.board, MARGIN);
        let inputs = LinearInputs::new(&it.board, &AttackMap::of_both(&it.board));
        let plain = |mv| {
            let mut logit = 0;
            inputs.visit(mv, |index| logit += i32::from(linear[index]));
            logit * (POLICY_UNIT / linear::ONE)
        };
        let least = moves.iter().map(|it| plain(it.mv)).max().unwrap_or(0) - MARGIN;
        assert!(moves[..length].iter().all(|it| plain(it.mv) >= least));
        assert!(moves[length..].iter().all(|it| it.score == plain(it.mv) && it.score < least));
        left_out += moves.len() - length;
    }
    assert!(left_out > 1_000, "{left_out}");
}

/// Files that people have trained must keep their meaning. If this fails, make a new version.
#[test]
fn version_3_keeps_its_inputs_and_scales() {
    let (linear, reranker) = noise();
    let policy = Policy { linear: &linear, reranker: &reranker };
    let (moves, length) = scored(policy, &board(MIDDLE_GAME), i32::MAX);
    assert_eq!((length, moves.iter().map(|it| it.score).sum::<i32>()), (207, -1_055_462));
}
