//! The host of a program that is nothing but an engine.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process;
use std::time::SystemTime;

use shogi_core::Language;

use super::Host;

/// A [`Host`] that writes to standard output, opens real files, and takes its seeds from the clock.
///
/// If standard output is closed, the GUI has gone, and this ends the process with status 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stdio;

impl Stdio {
    /// The same host, with error messages in `language`.
    pub fn with_language(self, language: Language) -> impl Host {
        Localized(language)
    }
}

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

    /// A pipe or a device cannot seek.
    fn open_file(&self, path: &str) -> Option<File> {
        Path::new(path).is_file().then(|| File::open(path).ok())?
    }

    fn seed(&self) -> u64 {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        now.as_nanos() as u64 ^ u64::from(process::id()) << 32
    }
}

struct Localized(Language);

impl Host for Localized {
    fn send(&self, line: &str) {
        Stdio.send(line);
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        Stdio.open(path)
    }

    fn open_file(&self, path: &str) -> Option<File> {
        Stdio.open_file(path)
    }

    fn language(&self) -> Language {
        self.0
    }

    fn seed(&self) -> u64 {
        Stdio.seed()
    }
}
