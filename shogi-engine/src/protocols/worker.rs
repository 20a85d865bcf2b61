//! The search thread. It runs a session's commands in order, while the session keeps reading.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use crate::Control;

/// The search recurses, and a spawned thread has less stack than a main one.
const STACK_BYTES: usize = 32 << 20;
/// The most bytes of input that may be queued.
const MAX_BACKLOG: usize = 16 << 20;
/// A shorter line counts as this long, so that at most 4,096 lines are queued.
const MIN_LINE_BYTES: usize = 4 << 10;

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// A thread that owns an `S`. Dropping the worker stops its searches and waits for it.
pub(crate) struct Worker<S> {
    running: Option<(Sender<Job<S>>, JoinHandle<()>)>,
    tasks: Vec<Arc<Task>>,
    backlog: Arc<AtomicUsize>,
}

impl<S: Send + 'static> Worker<S> {
    pub fn spawn(mut state: S) -> io::Result<Worker<S>> {
        let (jobs, queue) = mpsc::channel::<Job<S>>();
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || queue.into_iter().for_each(|job| job(&mut state)))?;
        Ok(Worker { running: Some((jobs, thread)), tasks: Vec::new(), backlog: Arc::default() })
    }

    /// Applies back-pressure before a line of `bytes` is queued. If the queue is full, this blocks
    /// until it is empty, so that a flood of input waits in its pipe and not in memory.
    pub fn admit(&mut self, bytes: usize) {
        let (bytes, backlog) = (bytes.max(MIN_LINE_BYTES), Arc::clone(&self.backlog));
        if backlog.fetch_add(bytes, Relaxed) + bytes > MAX_BACKLOG {
            // While we block, the `stop` that would end such a search cannot be read.
            self.tasks().filter(|task| task.is_endless()).for_each(Task::stop);
            self.wait();
        }
        self.run(move |_| {
            backlog.fetch_sub(bytes, Relaxed);
        });
    }

    /// Queues `job`.
    pub fn run(&self, job: impl FnOnce(&mut S) + Send + 'static) {
        if let Some((jobs, _)) = &self.running {
            // This fails only if the thread has panicked, which `is_alive` tells.
            let _ = jobs.send(Box::new(job));
        }
    }

    /// Queues `job`, which can be stopped or cancelled through `task`.
    pub fn start(&mut self, task: Task, job: impl FnOnce(&mut S, &Task) + Send + 'static) {
        let task = Arc::new(task);
        self.tasks.push(Arc::clone(&task));
        self.run(move |state| {
            job(state, &task);
            task.enter(Phase::Over);
        });
    }

    /// The tasks that have yet to answer, oldest first.
    pub fn tasks(&mut self) -> impl Iterator<Item = &Task> {
        self.tasks.retain(|task| *task.phase() != Phase::Over);
        self.tasks.iter().map(Arc::as_ref)
    }

    /// Returns once every job so far is done.
    pub fn wait(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.run(move |_| drop(done));
        let _ = wait.recv();
    }

    pub fn is_alive(&self) -> bool {
        self.running.as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }
}

impl<S> Drop for Worker<S> {
    fn drop(&mut self) {
        self.tasks.iter().for_each(|task| task.stop());
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            // A panic there has been printed already.
            let _ = thread.join();
        }
    }
}

/// One search, as both threads see it.
#[derive(Debug)]
pub(crate) struct Task {
    pub control: Control,
    phase: Mutex<Phase>,
    changed: Condvar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// The answer waits for `stop` or `ponderhit`, even if the search is done.
    Held,
    /// The answer goes out when the search is done, which may be never.
    Endless,
    /// The answer goes out when the search reaches its limits.
    Limited,
    /// The answer has gone out, or is not wanted.
    Over,
}

impl Task {
    /// A search that answers when it is done.
    pub fn limited() -> Task {
        Task::new(Control::new(), Phase::Limited)
    }

    /// A search with no limits, which answers only if it runs out of work or is stopped.
    pub fn endless() -> Task {
        Task::new(Control::new(), Phase::Endless)
    }

    /// A search that answers only when the GUI says so.
    pub fn held(control: Control) -> Task {
        Task::new(control, Phase::Held)
    }

    fn new(control: Control, phase: Phase) -> Task {
        Task { control, phase: Mutex::new(phase), changed: Condvar::new() }
    }

    /// Whether it may run until the GUI ends it.
    pub fn is_endless(&self) -> bool {
        matches!(*self.phase(), Phase::Held | Phase::Endless)
    }

    /// Whether the answer is still wanted.
    pub fn is_wanted(&self) -> bool {
        *self.phase() != Phase::Over
    }

    /// Lets the search answer when it is done.
    pub fn release(&self) {
        self.enter(Phase::Limited);
    }

    /// Makes the search answer now.
    pub fn stop(&self) {
        self.control.stop();
        self.release();
    }

    /// Ends the search with no answer.
    pub fn cancel(&self) {
        self.enter(Phase::Over);
        self.control.stop();
    }

    /// Waits while the answer is held back, and says whether to give it.
    pub fn claim_answer(&self) -> bool {
        let waited = self.changed.wait_while(self.phase(), |phase| *phase == Phase::Held);
        let mut phase = waited.unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut *phase, Phase::Over) != Phase::Over
    }

    fn enter(&self, next: Phase) {
        let mut phase = self.phase();
        if *phase != Phase::Over {
            *phase = next;
        }
        self.changed.notify_all();
    }

    fn phase(&self) -> MutexGuard<'_, Phase> {
        self.phase.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
