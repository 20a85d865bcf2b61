//! One search for every board, on any number of threads.

mod alpha_beta;
mod history;
mod move_loop;
mod parameters;
mod picker;
mod quiescence;
mod repetition;
mod root;
mod time;
mod transposition;
mod value;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use shogi_core::{Move, RepetitionRule};

pub use self::history::History;
pub use self::parameters::HISTORY_PER_POLICY;
use self::repetition::{Path, Visit};
use self::root::Standings;
pub use self::time::Budget;
pub use self::transposition::Table;
pub use self::worker::Shared;
use self::worker::Worker;
use crate::Analysis;
pub use crate::boards::{Assessment, Identity, MoveFeatures, Node, Scored, Stage};

/// The deepest round. It leaves room in a line for extensions and quiescence.
pub const MAX_DEPTH: u32 = value::MAX_PLY as u32 - 28;

/// What to search.
pub struct Task<'a> {
    /// The moves to choose from. There is at least one.
    pub moves: &'a [Move],
    pub lines: usize,
    pub repetition_rule: RepetitionRule,
    /// One for each thread.
    pub histories: &'a mut [History],
}

/// Stops the helpers when dropped, so that a panic in the caller's callback cannot leave them running.
struct Finish<'a>(&'a AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Searches the last position of `game`.
///
/// The threads all search the whole tree, and help each other only through the table (lazy SMP).
pub fn run<N: Node>(
    game: impl Iterator<Item = N>,
    task: Task<'_>,
    shared: &Shared<'_>,
    report: &mut dyn FnMut(Analysis),
) -> Option<Analysis> {
    let mut path = Path::new(task.repetition_rule);
    let root = game
        .inspect(|it| {
            path.push(Visit {
                identity: it.identity(),
                in_check: it.in_check(),
                after_pass: false,
            });
        })
        .last()?;
    let moves = task.moves.iter().map(|&mv| N::import(mv)).collect::<Option<_>>()?;
    let mut standings = Standings::new(moves, task.lines);
    let (own_history, other_histories) = task.histories.split_first_mut()?;

    thread::scope(|scope| {
        // A thread that cannot be started is done without.
        let spawn = |history| {
            let (root, path, mut standings) = (root.clone(), path.clone(), standings.clone());
            let help = move || {
                let mut worker = Worker::new(shared, root, path, history);
                worker.deepen(&mut standings, |_, _| {});
                worker.total_nodes();
                standings
            };
            thread::Builder::new().spawn_scoped(scope, help).ok()
        };
        let helpers: Vec<_> = other_histories.iter_mut().filter_map(spawn).collect();

        let finish = Finish(&shared.finished);
        let mut worker = Worker::new(shared, root, path, own_history);
        worker.deepen(&mut standings, |worker, standings| report(worker.analysis(standings)));
        drop(finish);
        for theirs in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
            if theirs.outranks(&standings) {
                standings = theirs;
            }
        }
        Some(worker.analysis(&standings))
    })
}
