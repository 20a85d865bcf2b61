//! Every record format and encoding, both detected and named.

#![no_main]

use shogi_fuzz::{check_record, pick};
use shogi_notation::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let format = *pick(Format::ALL.iter(), bytes);
    let named = shogi_notation::read(bytes).with_format(format);
    for read in shogi_notation::read(bytes).chain(named) {
        match read {
            Ok(record) => check_record(&record, format),
            Err(why) => assert!(!why.to_string().is_empty()),
        }
    }
});
