//! A game server's move check. It answers each line of JSON with the new state or a refusal.
//!
//! ```text
//! echo '{"player": "black", "move": "P-7f"}' | cargo run --example move_check
//! ```
//!
//! A request without a `game` starts one. To go on, send the `game` of the last answer.

use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Game, Move, Position, Rules};
use shogi_notation::PlayText;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    /// Reading a game replays it, so a state that breaks the rules never gets this far.
    #[serde(default)]
    game: Game,
    player: Color,
    /// In Western, Japanese, CSA or USI notation.
    #[serde(rename = "move")]
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Answer {
    Accepted(Box<State>),
    Refused(String),
}

#[derive(Serialize)]
struct State {
    game: Game,
    position: Position,
    legal_moves: Vec<Move>,
}

fn main() -> io::Result<()> {
    let mut out = io::stdout().lock();
    for line in io::stdin().lock().split(b'\n') {
        let answer = check(&line?).map_or_else(Answer::Refused, |it| Answer::Accepted(it.into()));
        serde_json::to_writer(&mut out, &answer)?;
        writeln!(out)?;
    }
    Ok(())
}

fn check(request: &[u8]) -> Result<State, String> {
    let Request { mut game, player, text } =
        serde_json::from_slice(request).map_err(|why| format!("bad request: {why}"))?;
    // A move does not say whose it is, so without this a player could move for the opponent.
    if game.outcome().is_none() && player != game.position().side_to_move() {
        return Err(format!("it is not {player}'s turn"));
    }
    game.play_text(&text).map_err(|why| why.to_string())?;
    Ok(State { position: game.position().clone(), legal_moves: game.legal_moves().to_vec(), game })
}

#[cfg(test)]
fn ask(game: &Game, player: &str, text: &str) -> Result<Game, String> {
    let request = serde_json::json!({ "game": game, "player": player, "move": text });
    check(request.to_string().as_bytes()).map(|state| state.game)
}

#[test]
fn the_state_of_one_answer_carries_the_game_to_the_next() -> Result<(), String> {
    let game = ask(&ask(&Game::new(), "black", "P-7f")?, "white", "3c3d")?;
    let sfen = "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3";
    assert_eq!(game.position().to_string(), sfen);
    Ok(())
}

#[test]
fn a_refusal_gives_its_reason() {
    let refusal = |player, text| ask(&Game::new(), player, text).unwrap_err();
    assert_eq!(refusal("white", "7g7f"), "it is not White's turn");
    assert_eq!(refusal("black", "2h2c"), "the way is blocked on 2g");
    assert_eq!(refusal("black", "G-5h"), "more than one move fits: G4i-5h, G6i-5h");
    assert!(refusal("red", "7g7f").starts_with("bad request: unknown variant `red`"));
}
