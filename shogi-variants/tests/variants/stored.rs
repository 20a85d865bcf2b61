//! The serde forms.

use std::time::Duration;

use serde_json::{from_value, json, to_value};
use shogi_core::{Clock, Game, Rules, Strictness, TimeControl};
use shogi_variants::{AnyPosition, Variant, VariantPosition};

#[test]
fn a_position_is_its_variants_name_and_its_sfen() {
    let stored = json!({ "variant": "mini", "sfen": "rbsgk/4p/5/P4/KGSBR b - 1" });
    assert_eq!(to_value(Variant::mini().start()).unwrap(), stored);
    assert_eq!(
        from_value::<VariantPosition>(stored).unwrap(),
        VariantPosition::new(&Variant::mini())
    );
}

#[test]
fn a_game_of_any_variant_opens_again() {
    let custom = Variant::new(Variant::tori().derive("my birds")).unwrap();
    for variant in Variant::built_in().chain([custom]) {
        let mut game = Game::from(variant);
        game.play(game.legal_moves()[0]).unwrap();
        assert_eq!(from_value::<Game<AnyPosition>>(to_value(&game).unwrap()).unwrap(), game);
    }
}

#[test]
fn standard_shogi_is_stored_as_the_core_stores_it() {
    let (start, any) = (Game::new().position().to_string(), Variant::shogi().start());
    assert_eq!(to_value(&any).unwrap(), json!(start));
    for stored in [json!(start), json!({ "variant": "shogi", "sfen": start })] {
        assert_eq!(from_value::<AnyPosition>(stored).unwrap(), any);
    }
}

#[test]
fn a_waived_fault_opens_again() {
    let setup = "P3k/P4/5/5/K4 b - 1".parse().unwrap();
    let position = Variant::mini().start().with_setup(&setup, Strictness::Lenient).unwrap();
    assert_eq!(from_value::<AnyPosition>(to_value(&position).unwrap()).unwrap(), position);
}

#[test]
fn stored_data_cannot_make_an_impossible_position() {
    for stored in [
        json!({ "variant": "chess", "sfen": "4k/5/5/5/K4 b - 1" }),
        json!({ "variant": "tori", "sfen": "4k/5/5/5/K4 b - 1" }),
        json!({ "variant": { "name": "x", "start": "1 b", "pieces": [] }, "sfen": "1 b" }),
    ] {
        assert!(from_value::<AnyPosition>(stored).is_err());
    }
}

#[test]
fn a_captured_king_and_a_missing_king_are_stored_apart() {
    let problem = crate::position("dobutsu", "2k/p2/3/3 b R 1");
    for moves in ["", "R*1b", "R*1b 3b3c", "R*1b 3b3c 1b1a"] {
        let position = crate::after(&problem, moves);
        let opened: AnyPosition = from_value(to_value(&position).unwrap()).unwrap();
        assert_eq!((opened.outcome(), &opened), (position.outcome(), &position), "{moves}");
    }
    let released = json!({ "variant": "dobutsu", "sfen": "2R/3/p2/K2 w - 4" });
    assert!(from_value::<AnyPosition>(released).unwrap().outcome().is_some());
}

#[test]
fn periods_of_byoyomi_survive_a_format_without_field_names() {
    let control = TimeControl::default().with_byoyomi(Duration::from_millis(1500));
    let clock = Clock::with_odds(control.with_periods(5), control);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&clock).unwrap()), Ok(clock));
    assert_eq!(from_value::<Clock>(to_value(clock).unwrap()).unwrap(), clock);
}
