//! A GUI for tests, which talks to a session of either protocol.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use shogi_engine::usi::Host;
use shogi_engine::{Search, usi, xboard};

/// How long a reply may take before a test fails. It is no measure of speed.
const PATIENCE: Duration = Duration::from_secs(60);
/// How long to listen for a reply that must not come.
const SILENCE: Duration = Duration::from_millis(100);

const BOOK: &str = "#YANEURAOU-DB2016 1.00
sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
9i9h none 0 1 1
";

const NETWORK: &[u8] = include_bytes!("../../src/evaluation/network/built_in.nnue");

type Handle = Box<dyn FnMut(&str) -> ControlFlow<()>>;

pub struct Gui {
    handle: Handle,
    replies: Receiver<String>,
}

struct Desk(Sender<String>);

impl Host for Desk {
    fn send(&self, line: &str) {
        assert!(!line.contains(['\n', '\r']), "{line:?} is more than one line");
        let _ = self.0.send(line.to_owned());
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        match path {
            "my  book.db" => Ok(Box::new(BOOK.as_bytes())),
            "cut.nnue" => Ok(Box::new(&NETWORK[..1000])),
            "even.nnue" => {
                let mut bytes = NETWORK[..NETWORK.len() - 4].to_vec();
                bytes[12..].fill(0);
                bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
                Ok(Box::new(io::Cursor::new(bytes)))
            }
            "mini.toml" => Ok(Box::new(io::Cursor::new(shogi_variants::Variant::mini().to_toml()))),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

impl Gui {
    /// A USI session with a small table and no book.
    pub fn usi() -> Gui {
        let (sender, replies) = mpsc::channel();
        let mut session = usi::Session::new(Desk(sender)).unwrap();
        let mut gui = Gui { handle: Box::new(move |line| session.handle(line)), replies };
        gui.send("setoption name USI_Hash value 1\nsetoption name USI_OwnBook value false");
        gui
    }

    /// An XBoard session with a small table and no book.
    pub fn xboard() -> Gui {
        let (sender, replies) = mpsc::channel();
        let mut session = xboard::Session::new(Desk(sender)).unwrap();
        let mut gui = Gui { handle: Box::new(move |line| session.handle(line)), replies };
        gui.send("xboard\nmemory 1\noption OwnBook=0");
        gui
    }

    pub fn usi_with(search: impl Search + Send + 'static) -> Gui {
        let (sender, replies) = mpsc::channel();
        let mut session = usi::Session::with_search(Desk(sender), search).unwrap();
        Gui { handle: Box::new(move |line| session.handle(line)), replies }
    }

    pub fn xboard_with(search: impl Search + Send + 'static) -> Gui {
        let (sender, replies) = mpsc::channel();
        let mut session = xboard::Session::with_search(Desk(sender), search).unwrap();
        Gui { handle: Box::new(move |line| session.handle(line)), replies }
    }

    pub fn send(&mut self, lines: &str) {
        for line in lines.split('\n') {
            assert!((self.handle)(line).is_continue(), "the session ended at {line:?}");
        }
    }

    /// Sends `lines`, and returns the replies up to the first that starts with `last`.
    pub fn ask(&mut self, lines: &str, last: &str) -> Vec<String> {
        self.send(lines);
        let mut replies: Vec<String> = Vec::new();
        while !replies.last().is_some_and(|reply| reply.starts_with(last)) {
            let reply = self.replies.recv_timeout(PATIENCE);
            replies.push(reply.unwrap_or_else(|_| panic!("no {last:?} after {replies:?}")));
        }
        replies
    }

    /// The last reply of [`ask`](Gui::ask).
    pub fn answer(&mut self, lines: &str, last: &str) -> String {
        self.ask(lines, last).pop().unwrap()
    }

    pub fn assert_none(&self, start: &str) {
        std::thread::sleep(SILENCE);
        assert_eq!(self.replies.try_iter().find(|reply| reply.starts_with(start)), None);
    }

    /// Sends `quit`, and returns the replies that were still to come.
    pub fn quit(mut self) -> Vec<String> {
        assert!((self.handle)("quit").is_break());
        drop(self.handle);
        self.replies.iter().collect()
    }
}
