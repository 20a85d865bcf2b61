//! Reviewing games.

use shogi_core::Color;
use shogi_engine::review::{Mistake, Review};
use shogi_engine::{Engine, Level, Limits, Options};
use shogi_notation::Record;

fn review(record: &Record) -> Review {
    Review::new(&mut Engine::new(), record, &Limits::depth(4), |_| {})
}

#[test]
fn giving_a_bishop_away_is_a_blunder_and_taking_it_is_not() {
    let review = review(&"position startpos moves 7g7f 3c3d 8h4d 2b4d".parse().unwrap());
    let marks: Vec<_> = review.moves().iter().map(|it| (it.mover, it.mistake)).collect();
    assert_eq!(marks[2..], [(Color::Black, Some(Mistake::Blunder)), (Color::White, None)]);
    assert_ne!(review.moves()[2].best.moves[0], review.moves()[2].played.moves[0]);
}

#[test]
fn comments_keep_the_users_text_and_a_second_review_replaces_the_first() {
    let mut record: Record = "1. P-7f P-3d 2. B-4d {Bold} Bx4d".parse().unwrap();
    let review = review(&record);
    review.annotate(&mut record);
    review.annotate(&mut record);
    let comments: Vec<_> = record.main_line().filter_map(|node| node.comment()).collect();
    assert_eq!(comments.iter().map(|it| it.lines().count()).collect::<Vec<_>>(), [1, 1, 2, 1]);
    assert!(
        comments[2].starts_with("Bold\n*Review: score -") && comments[2].contains("blunder ??")
    );
    assert!(comments[3].starts_with("*Review: score -"), "scores are Black's: {}", comments[3]);
}

#[test]
fn a_record_that_goes_past_a_repetition_is_reviewed_to_its_end_at_full_strength() {
    let mut record = Record::new(shogi_core::Position::new());
    let mut editor = record.edit();
    for mv in ["2h3h", "8b7b", "3h2h", "7b8b"].repeat(4) {
        editor.play(mv.parse().unwrap()).unwrap();
    }
    let mut options = Options::default();
    (options.level, options.book) = (Level::Beginner, Some(shogi_engine::book::Book::built_in()));
    let mut engine = Engine::with_options(options.clone());
    let weak = Review::new(&mut engine, &record, &Limits::depth(4), |_| {});
    assert_eq!((weak.moves().len(), engine.options()), (16, &options));
    assert_eq!(weak, review(&record));
}
