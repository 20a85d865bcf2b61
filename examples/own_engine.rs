//! An engine of your own: alpha-beta over `shogi_core::raw`, counting material.
//!
//! It implements `Search`, and a session makes it a complete engine, with clocks, `stop` and
//! pondering. `own_engine` speaks USI, `own_engine xboard` the XBoard protocol, and
//! `own_engine 5 [SFEN]` searches five plies deep and prints the move.
//! A `Board` has no history, so the search is blind to repetition.

use std::cmp::Reverse;
use std::error::Error;
use std::{env, io};

use shogi_core::raw::{Bitboard, Board, Face, PackedMove};
use shogi_core::{Game, Move, Position};
use shogi_engine::usi::{self, EngineOption, OptionKind, OptionValue, Stdio};
use shogi_engine::{Analysis, Limits, Line, Request, Score, Search, SearchError, xboard};

/// The score of having won. Each ply on the way costs one, so that the shortest mate is best.
const MATE: i32 = 1_000_000;
const MAX_DEPTH: u8 = u8::MAX;

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Materialist { max_depth: MAX_DEPTH };
    let arguments: Vec<_> = env::args_os().skip(1).map(|it| it.display().to_string()).collect();
    match &arguments[..] {
        [] => usi::Session::with_search(Stdio, engine)?.run(io::stdin().lock()),
        [word] if word == "xboard" => {
            xboard::Session::with_search(Stdio, engine)?.run(io::stdin().lock());
        }
        [depth, sfen @ ..] if sfen.len() <= 1 => {
            let depth = depth.parse::<u8>().ok().filter(|&depth| depth > 0);
            let limits = Limits::depth(depth.ok_or("DEPTH is from 1 to 255")?.into());
            let position = sfen.first().map_or(Ok(Position::new()), |sfen| sfen.parse());
            let game = Game::from(position.map_err(|why| format!("SFEN: {why}"))?);
            let analysis = engine.search(&game, limits)?;
            let best = analysis.lines.first().ok_or("there is no legal move")?;
            println!("{} scores {}", best.moves[0], best.score);
        }
        _ => return Err("usage: own_engine [xboard | DEPTH [SFEN]]".into()),
    }
    Ok(())
}

struct Materialist {
    max_depth: u8,
}

impl Search for Materialist {
    /// Iterative deepening. This is the only method that an engine must have.
    fn think(
        &mut self,
        request: &Request<'_>,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        let position = request.game.position().as_standard();
        let board = position.ok_or_else(|| SearchError::other("it plays only shogi"))?.board();
        let mut moves: Vec<_> = request.moves().into_iter().filter_map(PackedMove::new).collect();
        let mut tree = Tree { request, nodes: 0 };
        // A move to play in case the time runs out at once.
        let mut analysis = Analysis::default();
        analysis.best_move = moves.first().copied().map(Move::from);

        let limit = request.limits.depth.unwrap_or(u32::MAX);
        for depth in (1..=self.max_depth).take_while(|&depth| u32::from(depth) <= limit) {
            let Some((value, Some(best))) = tree.best_of(board, &moves, depth, 0, -MATE, MATE)
            else {
                break;
            };
            moves.sort_by_key(|&mv| mv != best);
            analysis = Analysis::new([Line::new(score(value), [best.into()])]);
            (analysis.depth, analysis.nodes) = (depth.into(), tree.nodes);
            analysis.elapsed = request.elapsed();
            progress(&analysis);
            if !matches!(score(value), Score::Centipawns(_)) {
                break;
            }
        }
        Ok(analysis)
    }

    fn declared_options(&self) -> Vec<EngineOption> {
        let max = MAX_DEPTH.into();
        vec![EngineOption::new("MaxDepth", OptionKind::Spin { default: max, min: 1, max })]
    }

    /// The session has checked the name, the type and the range.
    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), SearchError> {
        if let ("MaxDepth", OptionValue::Spin(depth)) = (name, value) {
            self.max_depth = depth.try_into().map_err(SearchError::other)?;
        }
        Ok(())
    }
}

/// One search. Its methods return `None` once it has to stop.
struct Tree<'a> {
    request: &'a Request<'a>,
    nodes: u64,
}

impl Tree<'_> {
    /// The value of `board` for the side to move.
    fn search(&mut self, board: &Board, depth: u8, ply: i32, alpha: i32, beta: i32) -> Option<i32> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(256) && self.request.should_stop(self.nodes) {
            return None;
        }
        if !board.has_moves() {
            return Some(ply - MATE);
        }
        // Past the depth only captures are tried, and the player may decline them all.
        let (alpha, targets) = match depth {
            0 => (alpha.max(material(board)), board.side(!board.side_to_move())),
            _ => (alpha, Bitboard::FULL),
        };
        let mut moves = board.legal_moves(targets);
        let victim = |mv: &PackedMove| board.piece_at(mv.destination()).map(|it| value(it.face()));
        moves.sort_by_key(|mv| Reverse(victim(mv)));
        Some(self.best_of(board, &moves, depth, ply, alpha, beta)?.0)
    }

    /// The best value, and the best of `moves` if any beats `alpha`.
    fn best_of(
        &mut self,
        board: &Board,
        moves: &[PackedMove],
        depth: u8,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Option<(i32, Option<PackedMove>)> {
        let mut best = (alpha, None);
        for &mv in moves {
            if best.0 >= beta {
                break;
            }
            let mut next = *board;
            next.make(mv);
            let value = -self.search(&next, depth.saturating_sub(1), ply + 1, -beta, -best.0)?;
            if value > best.0 {
                best = (value, Some(mv));
            }
        }
        Some(best)
    }
}

fn score(value: i32) -> Score {
    match (MATE - value.abs()).unsigned_abs() {
        plies @ ..1000 if value > 0 => Score::WinIn(plies),
        plies @ ..1000 => Score::LossIn(plies),
        _ => Score::Centipawns(value),
    }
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
    let search = |sfen: &str, depth| -> Result<Analysis, Box<dyn Error>> {
        let game = Game::from(sfen.parse::<Position>()?);
        Ok(Materialist { max_depth: MAX_DEPTH }.search(&game, Limits::depth(depth))?)
    };
    let mate = search("3sks3/9/4S4/9/9/8B/9/9/9 b S 1", 3)?;
    assert_eq!((mate.score(), mate.best_move), (Some(Score::WinIn(3)), Some("1f5b+".parse()?)));

    let bait = search("k8/9/9/4g4/4p4/9/9/9/K3R4 b - 1", 1)?;
    assert_eq!(bait.score(), Some(Score::Centipawns(900 - 550 - 100)));
    Ok(())
}

#[test]
fn it_takes_its_option_and_moves_over_usi() -> Result<(), Box<dyn Error>> {
    let (sender, replies) = std::sync::mpsc::channel();
    let host = move |line: &str| drop(sender.send(line.to_owned()));
    let input = "setoption name MaxDepth value 2\nposition startpos\ngo byoyomi 600000\n";
    usi::Session::with_search(host, Materialist { max_depth: MAX_DEPTH })?.run(input.as_bytes());
    let replies: Vec<String> = replies.iter().collect();
    assert!(replies[1].starts_with("info depth 2 ") && replies[2].starts_with("bestmove "));
    Ok(())
}
