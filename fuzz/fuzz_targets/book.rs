//! Opening books.

#![no_main]

use shogi_core::{Position, Rules};
use shogi_engine::book::Book;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(book) = Book::read_skipping(bytes, drop) else { return };
    let text = book.to_string();
    assert_eq!(text.parse::<Book>().expect("our book reads").to_string(), text);
    if let Some(mv) = book.choose(&Position::new(), u64::MAX) {
        assert_eq!(Position::new().validate(mv), Ok(()));
    }
});
