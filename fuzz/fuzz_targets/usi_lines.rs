//! USI's commands and replies as typed values, and their conversion between spellings.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use shogi_notation::usi::{Command, Reply, Spelling};
use shogi_variants::Variant;

/// What is read prints as one line. Printing tidies free text, and after that a value reads back.
fn check<T: FromStr + Display + PartialEq + Debug>(line: &str) {
    let Ok(value) = line.parse::<T>() else { return };
    let printed = value.to_string();
    assert!(!printed.contains(['\n', '\r']), "{printed:?}");
    if !line.contains(char::is_control) {
        assert_eq!(printed.parse::<T>().ok(), Some(value), "{printed:?}");
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    for line in text.lines() {
        check::<Command>(line);
        check::<Reply>(line);
        for variant in [Variant::kyoto(), Variant::dobutsu(), Variant::micro()] {
            let (fairy, start) = (Spelling::FairyStockfish, variant.start());
            fairy.decode(&fairy.encode(line, &start), &start);
        }
    }
});
