//! Scores the moves of a game one by one, with any engine.

use shogi_core::{Move, Regulations, Rules};
use shogi_variants::AnyPosition;

use super::{Assessment, Mistake, win_probability};
use crate::mate::Solver;
use crate::transcript::Transcript;
use crate::{Analysis, Control, Fault, Limits, Line, Purpose, Request, Score, Search, SearchError};

/// The drop in win probability at which each kind of mistake begins, worst first.
const MISTAKE_THRESHOLDS: [(f64, Mistake); 3] =
    [(0.2, Mistake::Blunder), (0.1, Mistake::Error), (0.05, Mistake::Inaccuracy)];
/// The engine is given at least this many earlier moves, and at most twice as many. That keeps a
/// review linear in the length of the game, and is ample for seeing repetitions.
const HISTORY_PLIES: usize = 256;
/// The nodes for each search of the mate solver, and the table that is ample for them.
const MATE_NODES: u64 = 10_000;
const MATE_MEGABYTES: usize = 4;

pub(super) struct Assessor<'a> {
    search: &'a mut dyn Search,
    limits: &'a Limits,
    transcript: Transcript,
    /// The analysis of the present position, if the last move has needed it already.
    known: Option<Analysis>,
}

impl<'a> Assessor<'a> {
    pub fn new(search: &'a mut dyn Search, start: AnyPosition, limits: &'a Limits) -> Assessor<'a> {
        Assessor { search, limits, transcript: Transcript::new(start), known: None }
    }

    /// Plays the legal move `mv`. It gets no assessment if the engine gives no score.
    pub fn play(&mut self, mv: Move) -> Result<Option<Assessment>, SearchError> {
        let (ply, mover) = (self.transcript.plies(), self.transcript.position().side_to_move());
        let before = self.known.take().map_or_else(|| self.analyse(Vec::new()), Ok)?;
        // Players may go on with too little material to mate, which is no resignation.
        let has_resigned =
            before.best_move.is_none() && self.transcript.position().outcome().is_none();
        let best = before.lines.into_iter().next();
        let best = best.or(has_resigned.then(|| Line::new(Score::LossIn(0), [mv])));

        let is_settled = best.as_ref().is_none_or(|best| best.moves.first() == Some(&mv));
        let mut played = best.clone().filter(|_| is_settled);
        // Searching the same position again, and not the next, gives both scores the same horizon.
        if !is_settled && self.search.obeys_only() {
            played = self.analyse(vec![mv])?.lines.into_iter().next();
        }
        let (solver, limits) =
            (Solver::with_hash_megabytes(MATE_MEGABYTES), Limits::nodes(MATE_NODES));
        let oversights = solver.oversights(self.transcript.position(), mv, limits, &Control::new());
        self.transcript.play(mv).expect("a record's moves are legal");
        if !is_settled && played.is_none() {
            played = self.line_through(mv)?;
        }

        Ok(best.zip(played).map(|(best, played)| {
            let loss = win_probability(best.score) - win_probability(played.score);
            let mistake = MISTAKE_THRESHOLDS.iter().find(|it| loss >= it.0).map(|it| it.1);
            let best = if loss < 0.0 { played.clone() } else { best };
            Assessment { ply, mover, played, best, mistake, oversights }
        }))
    }

    /// Scores `mv`, which has just been played, by the position that it led to.
    fn line_through(&mut self, mv: Move) -> Result<Option<Line>, SearchError> {
        let position = self.transcript.position();
        if let Some(outcome) = position.outcome() {
            let score = match outcome.winner {
                Some(winner) if winner == position.side_to_move() => Score::LossIn(1),
                Some(_) => Score::WinIn(1),
                None => Score::Centipawns(0),
            };
            return Ok(Some(Line::new(score, [mv])));
        }
        let after = self.analyse(Vec::new())?;
        let line = match after.lines.first() {
            _ if after.declaration_wins => Some(Line::new(Score::LossIn(2), [mv])),
            Some(reply) => {
                let moves = [mv].into_iter().chain(reply.moves.iter().copied());
                Some(Line::new(one_ply_earlier(reply.score), moves))
            }
            None => after.best_move.is_none().then(|| Line::new(Score::WinIn(0), [mv])),
        };
        self.known = Some(after);
        Ok(line)
    }

    fn analyse(&mut self, only: Vec<Move>) -> Result<Analysis, SearchError> {
        self.transcript.limit_history(HISTORY_PLIES);
        let game = self.transcript.game(Regulations::default());
        let mut request = Request::new(game, Limits { only, ..self.limits.clone() });
        request.purpose = Purpose::Analyse;
        let analysis = self.search.think(&request, &mut |_| {})?;
        let firsts = analysis.lines.iter().filter_map(|line| line.moves.first());
        for &mv in analysis.best_move.iter().chain(firsts) {
            game.position()
                .validate(mv)
                .map_err(|why| Fault::refused(game.position(), mv, &why))?;
        }
        Ok(analysis)
    }
}

/// The opponent's `score` after a move, as the mover's score before it. A mate in 0 plies is one of
/// unknown length, and stays so.
fn one_ply_earlier(score: Score) -> Score {
    match -score {
        Score::WinIn(plies @ 1..) => Score::WinIn(plies.saturating_add(1)),
        Score::LossIn(plies @ 1..) => Score::LossIn(plies.saturating_add(1)),
        score => score,
    }
}
