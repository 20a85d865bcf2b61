//! How games end, entering kings apart.

use shogi_core::{
    CannotEnd, Color, Game, IllegalMove, Outcome, Position, Reason, Regulations, Undone,
};

use crate::{mv, position, rows};

fn play(game: &mut Game, moves: &str) {
    moves.split_whitespace().for_each(|usi| game.play(mv(usi)).unwrap());
}

#[test]
fn every_tabled_game_ends_as_stated() {
    for row in rows(include_str!("data/endings.tsv")) {
        let (start, moves) = row[0].split_once(" moves").unwrap_or((row[0], ""));
        let mut game = Game::from(start.strip_prefix("sfen ").map_or(Position::new(), position));
        play(&mut game, moves);
        let words = game.outcome().map_or("ongoing".into(), |Outcome { winner, reason }| {
            format!("{reason} {}", winner.map_or("draw".into(), |it| it.to_string().to_lowercase()))
        });
        assert_eq!(words, row[1], "{}", row[2]);
    }
}

#[test]
fn a_finished_game_refuses_moves_and_other_endings() {
    let mut game = Game::new();
    let outcome = game.resign(Color::White).unwrap();
    assert_eq!(outcome.to_string(), "Black wins by resignation");
    assert_eq!(game.play(mv("7g7f")), Err(IllegalMove::GameOver { outcome }));
    assert_eq!(game.agree_draw(), Err(CannotEnd::GameOver { outcome }));
    assert!(game.legal_moves().is_empty());
}

#[test]
fn each_called_ending_names_its_winner_and_reason() {
    assert_eq!(Game::new().agree_draw(), Ok(Outcome::draw(Reason::Agreement)));
    assert_eq!(
        Game::new().lose_on_time(Color::Black),
        Ok(Outcome::win(Color::White, Reason::Time))
    );
    assert_eq!(
        Game::new().lose_by_foul(Color::White),
        Ok(Outcome::win(Color::Black, Reason::Foul))
    );
}

#[test]
fn undo_takes_back_a_resignation_before_a_move() {
    let mut game = Game::new();
    play(&mut game, "7g7f");
    let outcome = game.resign(Color::White).unwrap();
    assert_eq!(game.undo(), Some(Undone::Ending(outcome)));
    assert_eq!(game.undo(), Some(Undone::Move(mv("7g7f"))));
    assert_eq!((game.undo(), game), (None, Game::new()));
}

#[test]
fn undone_moves_do_not_count_towards_repetition() {
    let mut game = Game::new();
    play(&mut game, &"2h3h 8b7b 3h2h 7b8b ".repeat(3));
    for _ in 0..8 {
        game.undo();
    }
    play(&mut game, "2h3h 8b7b 3h2h 7b8b");
    assert_eq!(game.outcome(), None);
    play(&mut game, "2h3h 8b7b 3h2h 7b8b");
    assert_eq!(game.outcome(), Some(Outcome::draw(Reason::Repetition)));
}

#[test]
fn a_foul_loses_but_an_impossible_move_is_only_refused() {
    let mut game = Game::from(position("k3l4/9/9/9/9/9/9/4G4/4K4 b"));
    assert!(game.play_or_foul(mv("5h5a")).is_err());
    assert_eq!(game.outcome(), None);
    game.play_or_foul(mv("5h4h")).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::win(Color::White, Reason::Foul)));
    assert_eq!((game.foul(), game.moves()), (Some(mv("5h4h")), &[][..]));
}

#[test]
fn each_preset_draws_when_its_last_ply_is_played() {
    let presets = [
        (Regulations::professional(), 500),
        (Regulations::computer(), 320),
        (Regulations::casual(), 400),
    ];
    for (regulations, limit) in presets {
        let start = position(&format!("4k4/9/9/9/9/9/9/9/4K4 b - {}", limit - 1));
        let mut game = Game::with_regulations(start, regulations);
        play(&mut game, "5i5h");
        assert_eq!(game.outcome(), None);
        play(&mut game, "5a5b");
        assert_eq!(game.outcome(), Some(Outcome::draw(Reason::MoveLimit)));
    }
    assert_eq!(Game::from(position("4k4/9/9/9/9/9/9/9/4K4 b - 100000")).outcome(), None);
}

#[test]
fn a_mate_on_the_last_ply_wins() {
    let start = position("4k4/9/4P4/9/9/9/9/9/4K4 b G 400");
    let mut game = Game::with_regulations(start, Regulations::casual());
    play(&mut game, "G*5b");
    assert_eq!(game.outcome(), Some(Outcome::win(Color::Black, Reason::Checkmate)));
}
