//! Runs the engine for a move, a hint, an analysis, or the answer to a draw offer.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Game, Language, Move, Rules};
use shogi_engine::book::Book;
use shogi_engine::{Analysis, Control, Engine, Level, Limits, Options, Score};
use shogi_variants::AnyPosition;

use crate::clock::TimeControlMillis;
use crate::family::moves_in;
use crate::line::Line;
use crate::spelling::SpeltMove;
use crate::wording::{Answer, Refusal, pick, say};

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
    /// If not empty, only these moves are searched. Workers share out a search in this way.
    #[serde(default)]
    only: Vec<Move>,
    /// The moves that other workers search.
    #[serde(default)]
    except: Vec<Move>,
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
    /// Greater for a line that is better for the side to move.
    merit: i64,
    moves: Vec<SpeltMove>,
}

impl SearchRequest {
    pub fn run(
        &self,
        engine: &mut Engine,
        control: &Control,
        language: Language,
        mut progress: impl FnMut(SearchReport),
    ) -> Answer<SearchReport> {
        let game = self.line.game()?;
        let mut options = Options::default();
        options.move_overhead = MOVE_OVERHEAD;
        if let Some(Opponent { level, seed }) = self.opponent {
            let unknown = || Refusal::new("the levels are 1 to 6", "レベルは1から6までです");
            options.level = Level::from_number(level).ok_or_else(unknown)?;
            (options.seed, options.book) = (seed, Some(Book::built_in()));
        }
        if self.opponent.is_some() && self.lines > Some(1) {
            // The engine looks in its book only when it is asked for one line.
            engine.set_options(options.clone());
            let first = engine.search(&game, Limits::nodes(1));
            if first.lines.is_empty() {
                return search_report(&game, &first, language);
            }
        }
        options.multi_pv = self.lines.unwrap_or(1);
        engine.set_options(options);

        let mut limits = Limits::infinite();
        limits.nodes = self.nodes;
        limits.time = self.millis.map(Duration::from_millis);
        limits.clock = self.clock.map(Into::into);
        limits.only.clone_from(&self.only);
        if !self.except.is_empty() {
            limits.only.extend(game.legal_moves().iter().filter(|mv| !self.except.contains(mv)));
            if limits.only.is_empty() {
                return search_report(&game, &Analysis::default(), language);
            }
        }
        let analysis = engine.search_with(&game, limits, control, |so_far| {
            search_report(&game, so_far, language).into_iter().for_each(&mut progress);
        });
        search_report(&game, &analysis, language)
    }
}

fn for_black(score: Score, mover: Color) -> Score {
    if mover == Color::Black { score } else { -score }
}

/// The graph's height for `mover`'s score, from -1 (White wins) to 1 (Black wins).
pub fn lead(score: Score, mover: Color) -> f64 {
    match for_black(score, mover) {
        Score::Centipawns(it) => (f64::from(it) / GRAPH_SCALE).tanh(),
        Score::WinIn(_) => 1.0,
        Score::LossIn(_) => -1.0,
    }
}

fn merit(score: Score) -> i64 {
    const WIN: i64 = 1 << 32;
    match score {
        Score::Centipawns(it) => it.into(),
        Score::WinIn(plies) => WIN - i64::from(plies),
        Score::LossIn(plies) => i64::from(plies) - WIN,
    }
}

fn score_text(score: Score, position: &AnyPosition, language: Language) -> String {
    let (winner, plies) = match for_black(score, position.side_to_move()) {
        Score::WinIn(plies) => (Color::Black, plies),
        Score::LossIn(plies) => (Color::White, plies),
        score @ Score::Centipawns(_) => return say(language, &score),
    };
    let (winner, moves) =
        (position.side_name(winner, language), moves_in(plies as usize, position));
    pick(language, format!("{winner} wins in {moves}"), format!("{winner}勝ち {moves}手"))
}

fn search_report(
    game: &Game<AnyPosition>,
    analysis: &Analysis,
    language: Language,
) -> Answer<SearchReport> {
    let position = game.position();
    let continuation = |line: &shogi_engine::Line| {
        Ok(Continuation {
            score: score_text(line.score, position, language),
            merit: merit(line.score),
            moves: SpeltMove::all(position, &line.moves, language)?,
        })
    };
    let lines = analysis.lines.iter().map(continuation).collect::<Answer<_>>()?;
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
        let score = score.ok_or(Refusal::new("the game is over", "対局は終わっています"))?;
        let own = if game.position().side_to_move() == self.computer { score } else { -score };
        let is_early = self.line.moves.len() < OPENING_MOVES;
        Ok(own <= if is_early { CLEARLY_LOSING } else { Score::Centipawns(0) })
    }
}
