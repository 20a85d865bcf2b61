//! Training data: PSV, HCPE, HCPE3 and `.pack`.

#![no_main]

use shogi_notation::training::{Format, Planes, Reader, ScoredGame, Writer};

fn written(game: &ScoredGame, format: Format) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write_game(game).expect("what was read can be written");
    writer.into_inner()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut planes = vec![0.0; Planes::EnteringKing.value_count()];
    for &format in Format::ALL {
        for game in Reader::new(bytes, format).flatten() {
            let ours = written(&game, format);
            let again = Reader::new(&ours[..], format).next().expect("a game").expect("ours reads");
            assert_eq!(again.position(), game.position());
            assert_eq!(written(&again, format), ours);
            Planes::EnteringKing.write(game.position(), &mut planes).expect("the length is right");
            if let Ok(record) = game.to_record() {
                assert_eq!(record.moves().count(), game.plies().len());
            }
        }
    }
});
