//! One search for every board, on any number of threads.

mod alpha_beta;
mod history;
mod learning;
mod logarithm;
mod mate_help;
mod memory;
mod move_loop;
mod parameters;
mod picker;
mod quiescence;
mod repetition;
mod root;
mod root_moves;
mod selectivity;
mod time;
mod transposition;
mod value;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use shogi_core::{Move, RepetitionRule};

pub use self::history::HistoryTables;
use self::mate_help::MateHelp;
pub use self::mate_help::MateSearch;
pub use self::parameters::Parameters;
use self::repetition::Repetitions;
pub use self::repetition::Visit;
use self::root_moves::RootMoves;
pub use self::time::TimeBudget;
use self::time::Timer;
pub use self::transposition::Table;
pub use self::worker::Shared;
use self::worker::Worker;
use crate::Analysis;
use crate::boards::SearchBoard;
use crate::evaluation::Evaluator;

/// The deepest iteration. It leaves room in a line for extensions and quiescence.
pub const MAX_DEPTH: u32 = value::MAX_PLY as u32 - 28;

/// What to search.
pub struct Task<'a> {
    /// The positions that can be repeated, ending with the root.
    pub game: &'a [Visit],
    pub budget: TimeBudget,
    /// The moves to choose from. There is at least one.
    pub moves: &'a [Move],
    pub lines: usize,
    pub repetition_rule: RepetitionRule,
    pub solver: Option<&'a mut dyn MateSearch>,
    /// One for each thread.
    pub histories: &'a mut [HistoryTables],
}

/// Stops the helpers when dropped, so that a panic in the caller's callback cannot leave them running.
struct Finish<'a>(&'a AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Searches `board`, which is the last position of the task's game.
///
/// The threads all search the whole tree, and help each other only through the table (lazy SMP).
pub fn run<B: SearchBoard>(
    board: B,
    evaluator: impl Evaluator<B>,
    task: Task<'_>,
    shared: &Shared<'_>,
    report: &mut dyn FnMut(Analysis),
) -> Option<Analysis> {
    let mut repetitions = Repetitions::new(task.repetition_rule);
    task.game.iter().for_each(|&visit| repetitions.push(visit));
    let moves = task.moves.iter().map(|&mv| B::import(mv)).collect::<Option<_>>()?;
    let mut root = RootMoves::new(moves, task.lines);
    let (own_history, other_histories) = task.histories.split_first_mut()?;

    thread::scope(|scope| {
        // If a thread cannot be started, the search runs with fewer.
        let spawn = |history| {
            let (board, evaluator) = (board.clone(), evaluator.clone());
            let (repetitions, mut root) = (repetitions.clone(), root.clone());
            let help = move || {
                let mut worker = Worker::new(shared, board, evaluator, repetitions, history);
                worker.iterative_deepening(&mut root, |_, _| {});
                worker.total_nodes();
                root
            };
            thread::Builder::new().spawn_scoped(scope, help).ok()
        };
        let helpers: Vec<_> = other_histories.iter_mut().filter_map(spawn).collect();

        let finish = Finish(&shared.finished);
        let mut worker = Worker::new(shared, board, evaluator, repetitions, own_history);
        worker.timer = Some(Timer::new(task.budget));
        let mut help = MateHelp::new(task.solver, task.moves, task.budget);
        worker.iterative_deepening(&mut root, |worker, root| {
            help.catch_up(worker, root.moves[0].value);
            report(help.merge(worker.analysis(root)));
        });
        drop(finish);
        for theirs in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
            if theirs.outranks(&root) {
                root = theirs;
            }
        }
        Some(help.merge(worker.analysis(&root)))
    })
}
