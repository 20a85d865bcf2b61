//! Forum posts and their FFEN boards.

#![no_main]

use shogi_fuzz::check_record;
use shogi_notation::Format;
use shogi_notation::forum::{self, Document};

libfuzzer_sys::fuzz_target!(|post: &str| {
    for document in forum::read(post).flatten() {
        let again: Document = document.to_string().parse().expect("our post parses");
        assert_eq!(again.end().to_string(), document.end().to_string());
        let diagram = document.end().diagram();
        assert!(diagram.to_svg().starts_with("<svg") && !diagram.to_string().is_empty());
        if let Ok(record) = document.to_record() {
            check_record(&record, Format::Forum);
        }
    }
});
