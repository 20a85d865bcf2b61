//! Makes the daily puzzles: mates from the engine's own games, pared down to sound problems.
//!
//! ```sh
//! cargo run --release --example web_puzzles > puzzles.txt
//! mv puzzles.txt examples/web/src/
//! ```

use std::collections::HashSet;
use std::error::Error;

use shogi_core::{Color, Game, Piece, PieceKind, Position, Regulations, Rules, Setup, Square};
use shogi_engine::mate::{Finding, Goal, Problem, Solver, Soundness};
use shogi_engine::{Control, Engine, Level, Limits, Options};

/// The lengths of the mates, day by day.
const WEEK: [usize; 7] = [3, 3, 5, 5, 1, 3, 3];
const WEEKS: usize = 52;
const MAX_PLIES: usize = 5;
/// No game has a mate worth looking for before this move.
const FIRST_MOVE_NUMBER: u32 = 30;
const NODES: u64 = 3_000;
const AUDIT_NODES: u64 = 100_000;

fn main() -> Result<(), Box<dyn Error>> {
    let mut options = Options::default();
    (options.level, options.hash_megabytes) = (Level::Beginner, 1);
    let mut engine = Engine::with_options(options);
    let mut days: Vec<(usize, Option<Position>)> =
        WEEK.repeat(WEEKS).into_iter().map(|plies| (plies, None)).collect();
    let mut seen = HashSet::new();
    let mut printed = 0;

    while printed < days.len() {
        engine.new_game();
        let mut game = Game::with_regulations(Position::new(), Regulations::casual());
        while let Some(mv) = engine.search(&game, Limits::infinite()).best_move {
            if game.position().move_number() >= FIRST_MOVE_NUMBER
                && let Some(plies) = shortest_mate(game.position(), MAX_PLIES)
                && let Some((_, day)) = days.iter_mut().find(|it| **it == (plies, None))
                && let Some(puzzle) = compose(game.position(), plies)
                && seen.insert(puzzle.clone())
            {
                // Take one puzzle from each game: the next would be the same mate, a move later.
                *day = Some(puzzle);
                break;
            }
            game.play(mv)?;
        }
        while let Some((plies, Some(puzzle))) = days.get(printed) {
            println!("{plies} {puzzle}");
            printed += 1;
        }
    }
    Ok(())
}

fn solver() -> Solver {
    Solver::with_hash_megabytes(1).with_goal(Goal::Shortest)
}

fn within(plies: usize) -> Limits {
    let mut limits = Limits::nodes(NODES);
    limits.depth = Some(plies as u32);
    limits
}

fn shortest_mate(position: &Position, max_plies: usize) -> Option<usize> {
    let solution = solver().solve(position, within(max_plies));
    solution.verdict.line().filter(|_| solution.is_shortest).map(<[_]>::len)
}

/// Turns `position` into a problem in which Black attacks and every piece is needed. Returns `None`
/// unless the problem is sound by the composers' rules, and exactly one first move mates.
fn compose(position: &Position, plies: usize) -> Option<Position> {
    let mut setup = as_problem(position)?;
    let mates = |setup: &Setup| {
        Position::try_from(setup.clone()).is_ok_and(|it| shortest_mate(&it, plies) == Some(plies))
    };
    while let Some(smaller) = with_one_piece_removed(&setup).into_iter().find(mates) {
        setup = smaller;
    }
    let puzzle = Position::try_from(setup.clone()).ok().filter(|_| mates(&setup))?;
    let keys = solver().first_moves(&puzzle, within(plies), &Control::new());
    (keys.mating.len() == 1 && is_sound(&puzzle, plies)).then_some(puzzle)
}

fn is_sound(puzzle: &Position, plies: usize) -> bool {
    Problem::new(puzzle).is_ok_and(|problem| {
        let audit = solver().audit(&problem, Limits::nodes(AUDIT_NODES), &Control::new());
        let has_spare_piece =
            audit.findings.iter().any(|it| matches!(it, Finding::UnneededPiece(_)));
        audit.soundness() == Soundness::Sound && audit.main_line.len() == plies && !has_spare_piece
    })
}

/// Turns the board so that the side to move is Black, and takes away its king.
fn as_problem(position: &Position) -> Option<Setup> {
    let attacker = position.side_to_move();
    let role = |color| if color == attacker { Color::Black } else { Color::White };
    let turned = |line: u8| if attacker == Color::Black { line } else { 10 - line };
    let mut setup = Setup::empty(position.size());
    for (square, piece) in position.pieces() {
        if piece != Piece::new(attacker, PieceKind::KING) {
            let square = Square::new(turned(square.file()), turned(square.rank()))?;
            setup.set_piece_at(square, Some(Piece::new(role(piece.color), piece.kind))).ok()?;
        }
    }
    for color in Color::ALL {
        position.hand(color).for_each(|(kind, count)| setup.set_in_hand(role(color), kind, count));
    }
    Some(setup)
}

/// Every setup made by moving one piece to the defender's hand, which holds all unused pieces.
fn with_one_piece_removed(setup: &Setup) -> Vec<Setup> {
    let with_spare = |kind: PieceKind| {
        let mut next = setup.clone();
        next.set_in_hand(Color::White, kind, setup.in_hand(Color::White, kind) + 1);
        next
    };
    let from_hand = setup.hand(Color::Black).map(|(kind, count)| {
        let mut next = with_spare(kind);
        next.set_in_hand(Color::Black, kind, count - 1);
        next
    });
    let from_board = setup.pieces().filter(|(_, piece)| piece.kind != PieceKind::KING);
    let from_board = from_board.filter_map(|(square, piece)| {
        let mut next = with_spare(piece.kind.unpromoted());
        next.set_piece_at(square, None).ok().map(|()| next)
    });
    from_board.chain(from_hand).collect()
}
