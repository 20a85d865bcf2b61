//! Patterns, and searching a game of shogi and one of a variant with them.

#![no_main]

use shogi_notation::Record;
use shogi_notation::collection::Filter;
use shogi_notation::opening::Pattern;

const GAMES: [&str; 2] = ["1. P-7f P-3d 2. Bx2b+ Sx2b 3. B*4e", "[Variant \"mini\"]\n1. Rx1b Kx1b"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(pattern) = text.parse::<Pattern>() else { return };
    let filter = Filter::new().pattern(pattern.clone());
    for game in GAMES {
        let game: Record = game.parse().expect("the game is legal");
        let expected = game.positions().position(|it| pattern.fits(&it) && pattern.matches(&it));
        assert_eq!(filter.find(&game).map(|found| found.ply() as usize), expected);
    }
});
