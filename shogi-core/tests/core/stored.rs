//! The serde forms.

use std::time::Duration;

use proptest::prelude::{prop_assert_eq, proptest};
use serde_json::{Value, from_value, json, to_value};
use shogi_core::{Clock, Color, Game, Position, TimeControl, strategies};

use crate::{mv, position, seeded};

fn stored_game() -> Value {
    json!({
        "start": "4k4/9/9/9/9/9/2P6/9/4K4 w P 8",
        "moves": ["5a5b"],
        "regulations": {
            "declaration": "twenty-seven",
            "impasse": "twenty-four",
            "handicap-credit": true,
            "try-rule": false,
            "move-limit": null,
        },
        "foul": "P*7c",
        "outcome": { "winner": "white", "reason": "foul" },
    })
}

#[test]
fn a_game_is_stored_as_its_start_moves_and_ending() {
    let mut game = Game::from(position("4k4/9/9/9/9/9/2P6/9/4K4 w P 8"));
    game.play(mv("5a5b")).unwrap();
    game.play_or_foul(mv("P*7c")).unwrap();
    assert_eq!(to_value(&game).unwrap(), stored_game());
    assert_eq!(from_value::<Game>(stored_game()).unwrap(), game);
}

#[test]
fn a_stored_game_that_breaks_the_rules_is_refused() {
    for (field, value, words) in [
        ("moves", json!(["5a5c"]), "move 1, 5a5c: the king on 5a does not move to 5c"),
        ("foul", json!("P*6c"), "P*6c is not a foul"),
        (
            "outcome",
            json!({ "winner": "black", "reason": "checkmate" }),
            "the game does not end as stated: Black wins by checkmate",
        ),
    ] {
        let mut stored = stored_game();
        stored[field] = value;
        assert_eq!(from_value::<Game>(stored).unwrap_err().to_string(), words);
    }
}

#[test]
fn a_misspelt_field_is_refused_and_not_skipped() {
    for path in ["", "/regulations", "/outcome"] {
        let mut stored = stored_game();
        stored.pointer_mut(path).unwrap()["try_rule"] = json!(true);
        let why = from_value::<Game>(stored).unwrap_err().to_string();
        assert!(why.starts_with("unknown field `try_rule`"), "{why}");
    }
}

#[test]
fn a_clock_is_stored_as_each_players_time() {
    let clock = Clock::with_odds(TimeControl::new(Duration::from_secs(9)), TimeControl::default());
    let time = |secs| json!({ "secs": secs, "nanos": 0 });
    let left = |main| json!({ "main": time(main), "byoyomi": time(0), "increment": time(0) });
    let stored = json!({ "black": left(9), "white": left(0) });
    assert_eq!(to_value(clock).unwrap(), stored);
    assert_eq!(from_value::<Clock>(stored).unwrap(), clock);
}

#[test]
fn a_position_with_waived_faults_opens_again() {
    let doubled = position("4k4/9/p8/p8/9/9/9/9/4K4 b");
    assert_eq!(from_value::<Position>(to_value(&doubled).unwrap()).unwrap(), doubled);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_game_with_any_ending_survives_json(mut game in strategies::game(Position::new(), 60), ending in 0..7) {
        let _ = match ending {
            0 => game.resign(Color::White),
            1 => game.lose_on_time(Color::Black),
            2 => game.lose_by_foul(Color::Black),
            3 => game.agree_draw(),
            4 => game.agree_impasse(),
            5 => game.declare(),
            _ => game.clone().agree_draw(),
        };
        prop_assert_eq!(from_value::<Game>(to_value(&game)?)?, game);
    }
}
