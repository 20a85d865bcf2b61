//! Forum posts as people type them.

use shogi_notation::Format;
use shogi_notation::forum::Document;

use super::FOUR_MOVES;
use crate::{ending, error, moves, record};

fn post(turns: &str) -> String {
    format!("[shogivariant][FEN “Modernshogi”]\n{turns}\n[/shogivariant]")
}

#[test]
fn turns_can_have_numbers_capitals_dashes_and_commas() {
    for turns in [
        "1. g7f7 c3d3 2. h8b2=+Bx=B a3b2x=B",
        "1.g7f7 1...c3d3 2)h8b2=+b 2... a3b2",
        "G7-F7, C3-D3; H8xB2=+BX=B, A3–B2.",
    ] {
        assert_eq!(moves(&post(turns)), FOUR_MOVES, "{turns}");
    }
    assert!(error(&post("1. g7f7 c3d3 3. g2f2")).contains("expected the next move number"));
}

#[test]
fn a_result_or_words_after_the_turns_end_the_game() {
    for (closing, meaning) in [
        ("0-1", "Black wins"),
        ("1/2-1/2", "Draw"),
        ("*", ""),
        ("2. resigns", "White wins by resignation"),
        ("White resigns 0-1", "Black wins by resignation"),
    ] {
        let text = post(&format!("1. g7f7 c3d3 {closing}"));
        assert_eq!(ending(&text), meaning, "{closing}");
        let document: Document = text.parse().unwrap();
        assert_eq!(document.to_string().parse::<Document>().unwrap(), document);
    }
    assert!(error(&post("g7f7 1-0 c3d3")).starts_with("line 2"));
}

#[test]
fn a_file_of_posts_can_be_larger_than_the_limit_for_one_game() {
    let game = record("1. P-7f P-3d").write(Format::Forum).unwrap();
    let padded = [game.bytes(), &[b' '; 1 << 20], b"\n"].concat();
    let count = (shogi_notation::limits::GAME_BYTES >> 20) + 2;
    let file = padded.repeat(count);
    assert_eq!(shogi_notation::read(&file[..]).map(Result::unwrap).count(), count);
}
