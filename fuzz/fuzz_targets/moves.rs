//! Every notation for a move. The first line is an SFEN, and each other line is a move.

#![no_main]

use shogi_core::{Move, Rules};
use shogi_fuzz::{check_move, positions};
use shogi_notation::xboard::{Coordinates, San};
use shogi_notation::{Csa, Japanese, Western, read_move, split_moves};
use shogi_variants::AnyPosition;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((Ok(setup), moves)) = text.split_once('\n').map(|it| (it.0.parse(), it.1)) else {
        return;
    };
    for mut position in positions(&setup) {
        for line in moves.lines() {
            let found = readings(line, &position);
            found.iter().for_each(|&mv| check_move(&position, mv));
            if let Some(&mv) = found.first() {
                position.play(mv).expect("a move that was found is legal");
            }
        }
    }
});

/// The legal move that `text` means in each notation that reads it.
fn readings(text: &str, position: &AnyPosition) -> Vec<Move> {
    let readings = [
        text.parse().ok().filter(|&mv| position.validate(mv).is_ok()),
        text.parse().ok().and_then(|it: Western| it.to_move(position).ok()),
        text.parse().ok().and_then(|it: Japanese| it.to_move(position).ok()),
        text.parse().ok().and_then(|it: Csa| it.to_move(position).ok()),
        text.parse().ok().and_then(|it: Coordinates| it.to_move(position).ok()),
        text.parse().ok().and_then(|it: San| it.to_move(position).ok()),
        read_move(text, position, None).ok(),
        split_moves(text).last().and_then(|word| read_move(word, position, None).ok()),
    ];
    readings.into_iter().flatten().collect()
}
