//! What version 0.1.0 stored must still open, and mean the same.
//!
//! That version wrote the files in `released/`. Never write them again.

use std::fmt::Debug;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use shogi_core::{
    Clock, Color, Game, Handicap, Move, Outcome, Piece, PieceKind, Position, Reason, Regulations,
    RepetitionRule, Rules, Setup, Square, TimeControl,
};
use shogi_variants::{AnyPosition, Variant, VariantPosition};

use crate::{after, position};

/// Each row has a name, a value's JSON, and its bytes in postcard, which stores no field names.
const STORED: &str = include_str!("released/stored.tsv");

fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(name: &str, value: T) {
    let mut rows = STORED.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let row = rows.find(|row| row[0] == name).unwrap();
    let byte = |start| u8::from_str_radix(&row[2][start..start + 2], 16).unwrap();
    let bytes: Vec<u8> = (0..row[2].len()).step_by(2).map(byte).collect();
    assert_eq!(serde_json::from_str::<T>(row[1]).unwrap(), value, "{name}");
    assert_eq!(postcard::from_bytes::<T>(&bytes).unwrap(), value, "{name}");
    assert_eq!(postcard::from_bytes::<T>(&postcard::to_allocvec(&value).unwrap()).unwrap(), value);
}

fn played<P: Rules>(mut game: Game<P>, moves: &str) -> Game<P> {
    moves.split(' ').for_each(|usi| game.play_or_foul(usi.parse().unwrap()).unwrap());
    game
}

/// A variant of a user's own that sets every field of a piece.
fn own_variant() -> Variant {
    let mut definition = Variant::mini().derive("queens");
    definition.endings.try_rule = true;
    let rook = definition.piece_mut(PieceKind::ROOK).unwrap();
    (rook.name, rook.moves) = ("queen".into(), "Q2 fN".into());
    (rook.symbol, rook.abbreviation, rook.minor) = (Some("奔".into()), Some("Q".into()), true);
    Variant::new(definition).unwrap()
}

#[test]
fn every_serde_form_of_the_core_opens() {
    let seconds = Duration::from_secs;
    check("colors", Color::ALL);
    check("square", "12d".parse::<Square>().unwrap());
    check("kind", "+P'".parse::<PieceKind>().unwrap());
    check("piece", "+r".parse::<Piece>().unwrap());
    check("moves", ["8h2b+", "P*5e", "8f9e9f"].map(|usi| usi.parse::<Move>().unwrap()));
    check("handicaps", [Handicap::RookLance, Handicap::ThreePiece, Handicap::SevenPieceLeft]);
    check("setup", "k2/3/K2 w 2Pq 7".parse::<Setup>().unwrap());
    check("position", after(&Position::new(), "7g7f 3c3d 8h2b+"));
    check("outcomes", [Outcome::win(Color::White, Reason::Check), Outcome::draw(Reason::Try)]);
    check("regulations", [Regulations::professional(), Regulations::computer()]);
    check("repetition", RepetitionRule::default());
    let control = TimeControl::new(seconds(600)).with_byoyomi(Duration::from_millis(30_500));
    check("time-control", control);
    check("clock", Clock::with_odds(control, control.with_increment(seconds(5))));
    let mut resigned = played(Game::from(Handicap::Rook), "3c3d 7g7f");
    resigned.resign(Color::Black).unwrap();
    check("resigned-game", resigned);
    check("fouled-game", played(Game::new(), "7g7f 3c3d 8h3c+ 4c4d"));
}

#[test]
fn every_serde_form_of_the_variants_opens() {
    check("built-in-variant", Variant::wa_drops());
    check("own-variant", own_variant());
    check("standard-any-position", AnyPosition::default());
    check("lion-square", position("chu", "k11/12/12/12/12/12/12/12/12/12/1P10/1p9K w 8j 58"));
    check("variant-position", VariantPosition::new(&Variant::kyoto()));
    check("own-variant-game", played(Game::from(own_variant()), "5d5c 1b1c"));
}

#[test]
fn a_variant_file_opens() {
    assert_eq!(Variant::from_toml(include_str!("released/queens.toml")).unwrap(), own_variant());
}

#[test]
fn position_keys_stay_the_same() {
    let standard = after(&Position::new(), "7g7f 3c3d 8h2b+");
    let tori = after(&Variant::tori().start(), "3d3c");
    check("keys", [standard.key(), tori.key(), Variant::chu().start().key()]);
}
