//! Betza notation, as the moves of a rook in mini shogi.

#![no_main]

use shogi_core::PieceKind;
use shogi_fuzz::check_position;
use shogi_variants::{MovePattern, Variant};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(pattern) = text.parse::<MovePattern>() else { return };
    assert!(pattern.to_string().contains('@'));
    let mut definition = Variant::mini().derive("fuzzed");
    text.clone_into(&mut definition.piece_mut(PieceKind::ROOK).expect("mini has a rook").moves);
    if let Ok(variant) = Variant::new(definition) {
        check_position(&variant.start());
    }
});
