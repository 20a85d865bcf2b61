//! What Ctrl-C and SIGTERM do: remove the temporary files, or first let a command finish its own.

use std::ffi::c_int;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

/// How often the watching thread looks for a signal. A handler itself may only set a flag.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A signal that has arrived, and that the watching thread has not taken yet. 0 is none.
///
/// Its first use installs the handlers, so other commands keep the system's default.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| {
    let pending = Arc::new(AtomicUsize::new(0));
    if thread::Builder::new().spawn(watch).is_ok() {
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal still ends the program, only less tidily.
            let _ = signal_hook::flag::register_usize(signal, pending.clone(), signal as usize);
        }
    }
    pending
});

static STATE: Mutex<State> =
    Mutex::new(State { temporary_files: Vec::new(), on_signal: None, caught: None });

struct State {
    temporary_files: Vec<PathBuf>,
    /// What a [`Catch`] runs on the first signal.
    on_signal: Option<Box<dyn FnOnce() + Send>>,
    /// The signal that a [`Catch`] has held back.
    caught: Option<c_int>,
}

fn watch() {
    loop {
        thread::sleep(POLL_INTERVAL);
        handle_pending();
    }
}

/// Acts on a signal that has just arrived, without waiting for the watching thread.
pub fn handle_pending() {
    drop(state());
}

/// Locks the state, after acting on any signal that has arrived.
fn state() -> MutexGuard<'static, State> {
    let pending = &*PENDING;
    let mut state = STATE.lock().unwrap_or_else(PoisonError::into_inner);
    if let signal @ 1.. = pending.swap(0, Ordering::SeqCst) as c_int {
        let Some(on_signal) = state.on_signal.take() else { state.exit(signal) };
        state.caught = Some(signal);
        thread::spawn(on_signal);
    }
    state
}

impl State {
    /// The lock stays held, so no other thread can make another file.
    fn exit(&self, signal: c_int) -> ! {
        for path in &self.temporary_files {
            let _ = fs::remove_file(path);
        }
        // Dying of the signal tells a shell to stop its loop too.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        process::exit(128 + signal)
    }
}

/// A temporary file that an interrupt removes, until this is dropped.
pub struct Removal(PathBuf);

impl Removal {
    /// Runs `create`, which makes the file `path`. No interrupt can come between that and noting it.
    pub fn create<T, E>(
        path: &Path,
        create: impl FnOnce() -> Result<T, E>,
    ) -> Result<(T, Removal), E> {
        let mut state = state();
        let created = create()?;
        state.temporary_files.push(path.to_owned());
        Ok((created, Removal(path.to_owned())))
    }
}

impl Drop for Removal {
    fn drop(&mut self) {
        state().temporary_files.retain(|path| *path != self.0);
    }
}

/// Whether a [`Catch`] has held back an interrupt.
pub fn is_requested() -> bool {
    state().caught.is_some()
}

/// Holds back the first interrupt, and ends the program by it when dropped.
#[must_use]
pub struct Catch(());

/// Until the result is dropped, the first interrupt only runs `on_signal` on another thread.
/// A second one ends the program at once.
pub fn catch(on_signal: impl FnOnce() + Send + 'static) -> Catch {
    state().on_signal = Some(Box::new(on_signal));
    Catch(())
}

impl Drop for Catch {
    fn drop(&mut self) {
        let mut state = state();
        state.on_signal = None;
        if let Some(signal) = state.caught {
            state.exit(signal);
        }
    }
}
