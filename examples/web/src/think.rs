//! Runs the engine for a move, a hint, an analysis, or the answer to a draw offer.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Game, Move, Rules};
use shogi_engine::book::Book;
use shogi_engine::{Analysis, Control, Engine, Level, Limits, Options, Score};
use shogi_variants::AnyPosition;

use crate::Answer;
use crate::clock::TimeControlMillis;
use crate::line::Line;
use crate::spelling::SpeltMove;

/// The time that a slow device may need to start a worker and to pass the move back.
const MOVE_OVERHEAD: Duration = Duration::from_millis(400);
/// The score, in centipawns, at which the graph is three quarters of the way to its edge.
const GRAPH_SCALE: f64 = 1000.0;
const DRAW_NODES: u64 = 20_000;
/// Before this many moves the computer accepts a draw only if it is clearly losing.
const OPENING_MOVES: usize = 40;
const CLEARLY_LOSING: Score = Score::Centipawns(-500);

#[derive(Deserialize)]
pub struct SearchRequest {
    line: Line,
    /// With an opponent the engine plays at that level and uses its book. Otherwise it analyses at
    /// full strength.
    opponent: Option<Opponent>,
    lines: Option<usize>,
    nodes: Option<u64>,
    millis: Option<u64>,
    clock: Option<TimeControlMillis>,
}

#[derive(Deserialize)]
struct Opponent {
    level: u8,
    seed: u64,
}

#[derive(Serialize)]
pub struct SearchReport {
    best: Option<Move>,
    declares: bool,
    lines: Vec<Continuation>,
    depth: u32,
    nodes: u64,
}

#[derive(Serialize)]
struct Continuation {
    /// From Black's point of view.
    score: String,
    /// The graph's height, from -1 (White wins) to 1 (Black wins).
    lead: f64,
    moves: Vec<SpeltMove>,
}

impl SearchRequest {
    pub fn run(
        &self,
        engine: &mut Engine,
        control: &Control,
        mut progress: impl FnMut(SearchReport),
    ) -> Answer<SearchReport> {
        let game = self.line.game()?;
        let mut options = Options::default();
        options.multi_pv = self.lines.unwrap_or(1);
        options.move_overhead = MOVE_OVERHEAD;
        if let Some(Opponent { level, seed }) = self.opponent {
            options.level = Level::from_number(level).ok_or("the levels are 1 to 6")?;
            (options.seed, options.book) = (seed, Some(Book::built_in()));
        }
        engine.set_options(options);

        let mut limits = Limits::infinite();
        limits.nodes = self.nodes;
        limits.time = self.millis.map(Duration::from_millis);
        limits.clock = self.clock.map(Into::into);
        let analysis = engine.search_with(&game, limits, control, |so_far| {
            search_report(&game, so_far).into_iter().for_each(&mut progress);
        });
        search_report(&game, &analysis)
    }
}

fn search_report(game: &Game<AnyPosition>, analysis: &Analysis) -> Answer<SearchReport> {
    let position = game.position();
    let continuation = |line: &shogi_engine::Line| {
        let score = if position.side_to_move() == Color::Black { line.score } else { -line.score };
        let (score, lead) = match score {
            Score::Centipawns(it) => (score.to_string(), (f64::from(it) / GRAPH_SCALE).tanh()),
            Score::WinIn(plies) => (format!("Black wins in {plies}"), 1.0),
            Score::LossIn(plies) => (format!("White wins in {plies}"), -1.0),
        };
        Ok(Continuation { score, lead, moves: SpeltMove::all(position, &line.moves)? })
    };
    let mut lines = analysis.lines.iter().map(continuation).collect::<Answer<Vec<_>>>()?;
    lines.extend(game.outcome().map(|outcome| Continuation {
        score: outcome.to_string(),
        lead: outcome.winner.map_or(0.0, |winner| [1.0, -1.0][winner.index()]),
        moves: Vec::new(),
    }));
    let Analysis { best_move: best, declaration_wins: declares, depth, nodes, .. } = *analysis;
    Ok(SearchReport { best, declares, lines, depth, nodes })
}

/// An offer of a draw to the computer, which plays `computer`.
#[derive(Deserialize)]
pub struct DrawOffer {
    line: Line,
    computer: Color,
}

impl DrawOffer {
    pub fn is_accepted(&self, engine: &mut Engine) -> Answer<bool> {
        let game = self.line.game()?;
        engine.set_options(Options::default());
        let score = engine.search(&game, Limits::nodes(DRAW_NODES)).score();
        let score = score.ok_or("the game is over")?;
        let own = if game.position().side_to_move() == self.computer { score } else { -score };
        let is_early = self.line.moves.len() < OPENING_MOVES;
        Ok(own <= if is_early { CLEARLY_LOSING } else { Score::Centipawns(0) })
    }
}
