//! Books of every format, loaded and searched on disk.

#![no_main]

use std::io::Cursor;

use shogi_core::{Position, Rules};
use shogi_engine::book::{Format, Loader};

/// Only a larger text or `.ybb` book is searched on disk.
const LARGE: usize = 300 << 10;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Format::Db, Format::Ybb, Format::Apery, Format::Sbk] {
        let mut loader = Loader::new().with_format_hint(format).skipping(drop);
        if let Ok(book) = loader.load(bytes) {
            let mut ybb = Vec::new();
            book.write_ybb(&mut ybb).expect("a vector takes any bytes");
            assert!(Loader::new().load(&ybb[..]).expect("our book reads").len() <= book.len());
        }
        let mut file = bytes.to_vec();
        if matches!(format, Format::Db | Format::Ybb) {
            file.extend([[b'#'; 1023].as_slice(), b"\n"].concat().repeat(LARGE >> 10));
        }
        if let Ok(mut book) = loader.open(Cursor::new(file))
            && let Ok(Some(mv)) = book.choose(&Position::new(), u64::MAX)
        {
            assert_eq!(Position::new().validate(mv), Ok(()));
        }
    }
});
