//! The host of a program that is nothing but an engine.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process;
use std::time::SystemTime;

use super::Host;

/// A [`Host`] that writes to standard output, opens real files, and takes its seeds from the clock.
///
/// If standard output is closed, the GUI has gone, and this ends the process with status 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stdio;

impl Host for Stdio {
    fn send(&self, line: &str) {
        let mut out = io::stdout().lock();
        if writeln!(out, "{line}").and_then(|()| out.flush()).is_err() {
            // The main thread may be blocked on standard input, where nothing else can reach it.
            process::exit(0);
        }
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn seed(&self) -> u64 {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        now.as_nanos() as u64 ^ u64::from(process::id()) << 32
    }
}
