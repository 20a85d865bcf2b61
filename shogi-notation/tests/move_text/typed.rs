//! Moves in whichever notation a person typed, and lines in any notation.

use serde_json::{from_value, to_value};
use shogi_core::{Game, Language, Localize, Move, Position};
use shogi_notation::western::PlayError;
use shogi_notation::{Notation, PlayText, SpellError, split_moves};
use shogi_variants::Variant;

fn played(mut game: Game<impl shogi_core::Rules>, line: &str) -> Result<String, PlayError> {
    let moves = split_moves(line).map(|text| Ok(game.play_text(text)?.to_string()));
    Ok(moves.collect::<Result<Vec<_>, PlayError>>()?.join(" "))
}

#[test]
fn a_line_is_read_in_any_notation_case_and_width() {
    for line in [
        "▲７六歩△３四歩▲２二角成△同　銀▲４五角",
        "76歩、34歩、22角成(88)、同 銀、45角打",
        "p76 p34 bx22+ sx b*45",
        "1. P-7F P-3D 2.BX2B+ XS 3. B'4E",
        "☗ P(77)-76 ☖P3d ☗B8h-2b+ ☖sx2b ☗b45",
        "+7776FU,-3334FU,8822um,－３１２２ＧＩ,+0045KA",
        "7776 33-34 88x22+ 3A2B b*4e",
        "7g-7f ３四歩 +8822UM Sx2b B*4e",
    ] {
        assert_eq!(played(Game::new(), line).as_deref(), Ok("7g7f 3c3d 8h2b+ 3a2b B*4e"), "{line}");
    }
    assert_eq!(Game::new().play_text("G 49 - 58").unwrap().to_string(), "4i5h");
}

#[test]
fn a_variants_abbreviations_are_read_in_any_case() {
    let tori = || Game::from(Variant::tori());
    assert_eq!(played(tori(), "swx3c FAX3C s*6f").unwrap(), "3d3c 4b3c S*6f");
    assert_eq!(played(Game::from(Variant::chu()), "ln-7h gb-4f").unwrap(), "7j7h 4e4f");
}

#[test]
fn an_error_fits_what_was_typed() {
    for (text, code, english, japanese) in [
        ("７六", "not-a-move", "expected a piece at character 3", "3文字目には駒の名前が必要です"),
        ("+7776XX", "not-a-move", "expected a piece such as FU at character 6", "FU のような"),
        ("p-7", "not-a-move", "expected a rank at character 4", "4文字目には段が必要です"),
        ("7g7", "syntax", "expected a rank letter at character 4", "段を表す英小文字"),
        (
            "５八金",
            "ambiguous",
            "more than one move fits: ▲５八金右, ▲５八金左",
            "▲５八金右、▲５八金左",
        ),
        ("g58", "ambiguous", "more than one move fits: G4i-5h, G6i-5h", "当てはまる手が複数"),
        ("７六猫", "unknown-piece", "this game has no piece 猫", "「猫」という駒はありません"),
        (
            "７五歩",
            "no-such-piece",
            "Black has no pawn that can go",
            "７五へ動ける先手の歩兵はありません",
        ),
        (
            "△３四歩",
            "out-of-turn",
            "the move is marked as White's",
            "後手の手ですが、手番は先手です",
        ),
        ("r26", "blocked", "the way is blocked on 2g", "２七の駒を飛び越える"),
    ] {
        let why = Game::new().play_text(text).unwrap_err();
        assert_eq!(why.code(), code, "{text}");
        assert!(why.to_string().starts_with(english), "{text}: {why}");
        let words = why.display(Language::Japanese).to_string();
        assert!(words.contains(japanese), "{text}: {words}");
        let stored = to_value(&why).unwrap();
        assert_eq!(stored["code"], code);
        assert_eq!(from_value::<PlayError>(stored).unwrap(), why);
    }
}

#[test]
fn one_call_spells_a_line_in_any_notation() {
    let moves = |line: &str| Vec::from_iter(line.split(' ').map(|it| it.parse::<Move>().unwrap()));
    let spell = |notation: &str, line| {
        let notation: Notation = notation.parse().unwrap();
        notation.spell_line(&Position::new(), None, moves(line)).map(|line| line.join(" "))
    };
    for (notation, text) in [
        ("usi", "7g7f 3c3d 8h2b+ 3a2b"),
        ("western", "P-7f P-3d Bx2b+ Sx2b"),
        ("hosking", "P76 P34 Bx22+ Sx22"),
        ("japanese", "▲７六歩 △３四歩 ▲２二角成 △同　銀"),
        ("csa", "+7776FU -3334FU +8822UM -3122GI"),
        ("san", "c4 g6 Bxh8+ Sxh8"),
        ("coordinates", "c3c4 g7g6 b2h8+ g9h8"),
    ] {
        assert_eq!(spell(notation, "7g7f 3c3d 8h2b+ 3a2b").as_deref(), Ok(text));
    }
    assert_eq!(spell("japanese", "7g7f+").as_deref(), Ok("▲７六歩成"));
    assert!(matches!(spell("usi", "7g7f+ 3c3d"), Err(SpellError::Illegal(_))));
}

#[test]
fn a_square_is_read_in_any_notation() {
    for text in ["2h", "2H", "28", "２八", "2八"] {
        assert_eq!(shogi_notation::read_square(text), "2h".parse().ok(), "{text}");
    }
    assert_eq!(shogi_notation::read_square("２八飛"), None);
}
