//! SFEN, FEN, XBoard's FEN for shogi and USI position lines, in every variant.

#![no_main]

use shogi_core::Setup;
use shogi_fuzz::{check_position, pick, positions};
use shogi_notation::sfen::PositionLine;
use shogi_notation::xboard;
use shogi_variants::Variant;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let fen = pick(Variant::built_in(), text.as_bytes()).read_fen(text);
    for setup in [text.parse::<Setup>(), xboard::read_fen(text), fen].into_iter().flatten() {
        assert_eq!(setup.to_string().parse().as_ref(), Ok(&setup));
        positions(&setup).for_each(|position| check_position(&position));
    }
    if let Ok(line) = text.parse::<PositionLine>() {
        let variants = [Variant::shogi(), pick(Variant::built_in(), text.as_bytes())];
        for game in variants.iter().filter_map(|it| line.to_game(&it.start()).ok()) {
            check_position(game.position());
        }
    }
});
