//! Reviewing games.

use shogi_core::{Color, Game, Language, Rules};
use shogi_engine::review::{Mistake, Review};
use shogi_engine::{Analysis, Engine, Level, Limits, Options, Request, Score, Search, SearchError};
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
fn a_mate_that_was_missed_or_allowed_is_marked_with_its_line() {
    for (rest, language, ending) in [
        ("b G 1 moves 5i5h", Language::English, ". Missed a mate in 1: G*5b"),
        ("w Gg 1 moves G*9e", Language::English, ". Allows a mate in 1: G*5b"),
        ("w Gg 1 moves G*9e", Language::Japanese, "。頓死、1手詰: ▲５二金"),
    ] {
        let text = format!("position sfen 4k4/9/4P4/9/9/9/9/9/4K4 {rest}");
        let mut record: Record = text.parse().unwrap();
        review(&record).annotate_in(&mut record, language);
        let comment = record.main_line().find_map(|node| node.comment()).unwrap();
        assert!(comment.ends_with(ending), "{comment}");
    }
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

/// The built-in engine as one that cannot be told which moves to search, and has one book move.
struct Plain {
    engine: Engine,
    /// The length of the game in each request.
    asked: Vec<usize>,
}

impl Search for Plain {
    fn think(
        &mut self,
        request: &Request<'_>,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        assert!(request.limits.only.is_empty());
        self.asked.push(request.game.moves().len());
        let mut analysis = self.engine.think(request, progress)?;
        analysis.lines.retain(|_| request.game.position().move_number() > 1);
        Ok(analysis)
    }
}

fn plain() -> Plain {
    Plain { engine: Engine::new(), asked: Vec::new() }
}

#[test]
fn any_engine_reviews_with_one_search_a_position_and_unscored_moves_get_no_comment() {
    let mut record: Record = "position startpos moves 7g7f 3c3d 8h4d 2b4d".parse().unwrap();
    let mut engine = plain();
    let review = Review::with_search(&mut engine, &record, &Limits::depth(4), |_| {}).unwrap();
    assert_eq!(engine.asked[..4], [0, 1, 2, 3]);
    let blunder = &review.moves()[1];
    assert_eq!((blunder.ply, blunder.mistake), (2, Some(Mistake::Blunder)));
    assert_eq!(format!("{:?}", &blunder.played.moves[..2]), "[8h4d, 2b4d]");
    review.annotate(&mut record);
    let commented: Vec<_> = record.main_line().map(|node| node.comment().is_some()).collect();
    assert_eq!(commented, [false, true, true, true]);
}

#[test]
fn a_very_long_game_is_given_to_the_engine_with_a_bounded_history() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut game = Game::new();
    while game.moves().len() < 600 {
        let mut moves = game.legal_moves();
        moves.retain(|&mv| !game.position().is_capture(mv));
        if random.choice(moves).is_none_or(|mv| game.play(mv).is_err()) {
            for _ in 0..4 {
                game.undo();
            }
        }
    }
    let mut engine = plain();
    let review = Review::with_search(&mut engine, &Record::from(&game), &Limits::nodes(1), |_| {});
    assert_eq!(review.unwrap().moves().len(), 599);
    assert_eq!(engine.asked.iter().max(), Some(&512));
}

#[test]
fn comments_and_the_graph_come_in_japanese_too() {
    let mut record: Record = "position startpos moves 7g7f 3c3d 8h4d 2b4d".parse().unwrap();
    let review = review(&record);
    review.annotate(&mut record);
    review.annotate_in(&mut record, Language::Japanese);
    let comment = record.main_line().nth(2).unwrap().comment().unwrap();
    assert!(comment.starts_with("*Review: 評価値 -") && !comment.contains('\n'), "{comment}");
    assert!(comment.contains("、大悪手 ??。最善は ▲"), "{comment}");
    assert!(review.to_svg(Language::Japanese).contains("<title>3. 先手 大悪手 (評価値 -"));
}

#[test]
fn the_graph_has_a_point_for_each_move_and_falls_when_black_blunders() {
    let svg = review(&"position startpos moves 7g7f 3c3d 8h4d 2b4d".parse().unwrap())
        .to_svg(Language::English);
    let points = svg.split("<polyline points=\"").nth(1).unwrap().split('"').next().unwrap();
    let depths = points.split(' ').map(|point| point.split_once(',').unwrap().1.parse().unwrap());
    let depths: Vec<f64> = depths.collect();
    assert!(depths.len() == 4 && depths[2] > depths[1] + 40.0 && depths[3] > depths[1], "{points}");
    let empty = review(&Record::new(shogi_core::Position::new())).to_svg(Language::English);
    assert!(empty.ends_with("</svg>\n") && !empty.contains("NaN"), "{empty}");
}

#[test]
fn an_analysis_comes_back_equal_from_json() {
    let analysis = Engine::new().search(&Game::new(), Limits::depth(2));
    let json = serde_json::to_string(&analysis).unwrap();
    assert_eq!(serde_json::from_str::<Analysis>(&json).unwrap(), analysis);
    assert_eq!(serde_json::to_string(&Score::WinIn(3)).unwrap(), r#"{"win-in":3}"#);
}

/// An engine whose best move is the same in every position.
struct Stubborn;

impl Search for Stubborn {
    fn think(
        &mut self,
        _: &Request<'_>,
        _: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        let mut analysis = Analysis::default();
        analysis.best_move = "7g7f".parse().ok();
        Ok(analysis)
    }
}

#[test]
fn an_illegal_best_move_is_the_engines_error() {
    let record: Record = "1. P-7f P-3d".parse().unwrap();
    let why = Review::with_search(&mut Stubborn, &record, &Limits::depth(1), |_| {}).unwrap_err();
    assert!(why.to_string().contains("7g7f"), "{why}");
}

#[test]
fn a_review_of_chess_has_san_and_calls_the_first_player_white() {
    let mut record: Record = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#".parse().unwrap();
    let review = review(&record);
    review.annotate(&mut record);
    let comment = record.main_line().nth(5).unwrap().comment().unwrap();
    assert!(
        comment.contains("White wins in 2") && comment.ends_with("mate in 1: Qxf7#"),
        "{comment}"
    );
    assert!(review.to_svg(Language::English).contains("White's win probability"));
}
