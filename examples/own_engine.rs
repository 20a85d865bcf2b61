//! An engine of your own on `shogi-core` alone: alpha-beta over `raw`, counting material.
//!
//! `cargo run --release --example own_engine -- 5 [SFEN]` searches five plies deep.
//! A `Board` has no history, so the search is blind to repetition.

use std::cmp::Reverse;
use std::env;
use std::error::Error;

use shogi_core::Position;
use shogi_core::raw::{Bitboard, Board, Face, PackedMove};

/// The score of having won. Each ply on the way costs one, so that the shortest mate is best.
const MATE: i32 = 1_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().map(|it| it.display().to_string()).collect();
    let (depth, position) = match &arguments[..] {
        [_, depth] => (depth, Position::new()),
        [_, depth, sfen] => (depth, sfen.parse().map_err(|why| format!("SFEN: {why}"))?),
        _ => return Err("usage: own_engine DEPTH [SFEN]".into()),
    };
    let depth = depth.parse().ok().filter(|&depth| depth > 0).ok_or("DEPTH is from 1 to 255")?;
    let (score, best) = search(position.board(), depth, 0, -MATE, MATE);
    println!("{} scores {score}", best.ok_or("there is no legal move")?);
    Ok(())
}

/// The score for the side to move, and the best move if any beats `alpha`.
fn search(board: &Board, depth: u8, ply: i32, alpha: i32, beta: i32) -> (i32, Option<PackedMove>) {
    if !board.has_moves() {
        return (ply - MATE, None);
    }
    // Past the depth only captures are tried, and the player may decline them all.
    let (mut best, targets) = match depth {
        0 => ((alpha.max(material(board)), None), board.side(!board.side_to_move())),
        _ => ((alpha, None), Bitboard::FULL),
    };
    let mut moves = board.legal_moves(targets);
    moves.sort_by_key(|mv| Reverse(board.piece_at(mv.destination()).map(|it| value(it.face()))));
    for mv in moves {
        if best.0 >= beta {
            break;
        }
        let mut next = *board;
        next.make(mv);
        let score = -search(&next, depth.saturating_sub(1), ply + 1, -beta, -best.0).0;
        if score > best.0 {
            best = (score, Some(mv));
        }
    }
    best
}

/// The material of the side to move, less the opponent's.
fn material(board: &Board) -> i32 {
    let total = |color| {
        let on_board = board.side(color).into_iter().filter_map(|square| board.piece_at(square));
        let held = Face::IN_HAND.map(|face| value(face) * i32::from(board.hand(color).count(face)));
        on_board.map(|piece| value(piece.face())).chain(held).sum::<i32>()
    };
    total(board.side_to_move()) - total(!board.side_to_move())
}

fn value(face: Face) -> i32 {
    match face {
        Face::KING => 0,
        Face::PAWN => 100,
        Face::LANCE | Face::KNIGHT => 350,
        Face::SILVER => 500,
        Face::BISHOP | Face::ROOK => 900,
        Face::HORSE | Face::DRAGON => 1200,
        _ => 550,
    }
}

#[test]
fn it_finds_a_mate_in_three_and_leaves_a_protected_pawn_alone() -> Result<(), Box<dyn Error>> {
    let problem: Position = "3sks3/9/4S4/9/9/8B/9/9/9 b S 1".parse()?;
    let (score, best) = search(problem.board(), 3, 0, -MATE, MATE);
    assert_eq!((score, best), (MATE - 3, PackedMove::new("1f5b+".parse()?)));

    let bait: Position = "k8/9/9/4g4/4p4/9/9/9/K3R4 b - 1".parse()?;
    assert_eq!(search(bait.board(), 1, 0, -MATE, MATE).0, 900 - 550 - 100);
    Ok(())
}
