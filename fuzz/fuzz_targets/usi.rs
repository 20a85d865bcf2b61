//! Lines from a GUI that speaks USI.

#![no_main]

use shogi_engine::usi::Session;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let host = |line: &str| assert!(!line.contains(['\n', '\r']), "{line:?}");
    let mut session = Session::new(host).expect("a thread starts");
    let mut lines =
        ["setoption name USI_Hash value 1"].into_iter().chain(shogi_fuzz::modest_lines(text));
    let _ = lines.try_for_each(|line| session.handle(line));
});
