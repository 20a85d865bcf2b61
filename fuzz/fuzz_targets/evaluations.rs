//! Engine scores in comments.

#![no_main]

use shogi_notation::Record;
use shogi_notation::training::ScoredGame;

libfuzzer_sys::fuzz_target!(|comment: &str| {
    let mut record: Record =
        "position startpos moves 7g7f 3c3d".parse().expect("the game is legal");
    let mut editor = record.edit();
    editor.forward();
    editor.set_comment(comment);
    let has_score = editor.node().evaluation().is_some();
    let game = ScoredGame::from_record(&record).expect("the game is standard shogi");
    assert_eq!(game.plies().iter().any(|ply| ply.score.is_some()), has_score);
    let again = ScoredGame::from_record(&game.to_record().expect("the moves are legal"));
    assert_eq!(again, Some(game));
});
