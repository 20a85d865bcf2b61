//! Files of castles and openings, and naming a game with them.

#![no_main]

use shogi_core::Color;
use shogi_notation::Record;
use shogi_notation::opening::Catalogue;

const GAME: &str = "startpos moves 7g7f 3c3d 2h6h 8c8d 5i4h 8d8e 8h2b+ 3a2b 4h3h B*4e 3h2h";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(catalogue) = Catalogue::built_in().extended(text) else { return };
    for name in catalogue.names() {
        assert_eq!(catalogue.get(name.kind(), name.english()), Some(name));
    }
    let names = catalogue.classify(&GAME.parse::<Record>().expect("the game is legal"));
    for color in Color::ALL {
        for found in [names.castles(color), names.openings(color)].concat() {
            for parent in found.name.ancestors() {
                assert!(names.ply(color, parent).is_some_and(|ply| ply <= found.ply));
            }
        }
    }
});
