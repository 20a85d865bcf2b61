//! Definition files, and a short game by their rules.

#![no_main]

use shogi_core::Game;
use shogi_engine::{Engine, Limits, Options};
use shogi_fuzz::{check_position, check_record};
use shogi_notation::{Format, Record};
use shogi_variants::Variant;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(variant) = Variant::from_toml(text) else { return };
    assert_eq!(Variant::from_toml(&variant.to_toml()).as_ref(), Ok(&variant));

    let mut options = Options::default();
    options.hash_megabytes = 1;
    let (mut engine, mut game) = (Engine::with_options(options), Game::from(variant));
    for _ in 0..4 {
        check_position(game.position());
        let Some(mv) = engine.search(&game, Limits::nodes(20)).best_move else { break };
        game.play(mv).expect("the engine's move is legal");
    }
    check_record(&Record::from(&game), Format::Psn);
});
