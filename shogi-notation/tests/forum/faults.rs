//! Malformed posts, each with the place and cause that it must be refused with.

use shogi_notation::forum::{self, Document, Fault};

fn refusal(post: &str) -> String {
    post.parse::<Document>().expect_err(post).to_string()
}

/// The refusal of a game whose `body` starts on line 2.
fn refusal_of_game(body: &str) -> String {
    refusal(&format!("[shogivariant]\n{body}\n[/shogivariant]"))
}

#[test]
fn an_unclosed_block_is_blamed_on_its_opening_tag() {
    let unclosed = "line 2, column 4: `[shogivariant]` is never closed by `[/shogivariant]`";
    for ending in ["", "\nWhat do you think?", "[/shogivarboard]", "[shogivariant]"] {
        assert_eq!(
            refusal(&format!("Hi\r\n将棋 [shogivariant][FEN \"Mini\"] e1d1 {ending}")),
            unclosed
        );
    }
    assert_eq!(
        refusal("[shogivarboard]k1"),
        "line 1, column 1: `[shogivarboard]` is never closed by `[/shogivarboard]`"
    );
}

#[test]
fn a_post_must_hold_one_whole_block_to_parse_as_a_document() {
    let board = "[shogivarboard]k[/shogivarboard]";
    let refusals = ["", "e1d1 [/shogivariant]", &board.repeat(2)].map(refusal);
    insta::assert_snapshot!(refusals.join("\n"), @r"
    line 1, column 1: there is no [shogivariant] or [shogivarboard] in the text
    line 1, column 6: `[/shogivariant]` has no opening tag
    line 1, column 33: a second block starts here, and only one was expected
    ");
}

#[test]
fn faulty_tags_are_placed() {
    let refusals = [
        "[Event \"x\"]",
        "[FEN \"Mini\"][Event \"x]\n[Site \"y\"]",
        "[FEN \"Mini\"][UseDrops\ne1d1",
        "[FEN \"Mini\"][Black \"a \"b\" c\"]",
        "[FEN \"Mini\"][FEN \"Tori\"]",
        "[FEN]",
        "[FEN \"Taikyoku\"]",
        "[FEN \"Mini\"][Players \"many\"]",
        "[FEN \"Mini\"][Aliases a=pawn]",
        "[FEN \"Mini\"][SFEN \"k4/5/5/5/4K x\"]",
        "[FEN \"Mini\"][SFEN \"k3/4/3K b\"]",
        "[FEN \"K4/5/5/5/4k\"][SFEN \"k4/5/5/5/3K1 b\"]",
        "[FEN \"Mini\"] e1d1 [Result \"*\"]",
    ];
    insta::assert_snapshot!(refusals.map(refusal_of_game).join("\n"), @r#"
    line 1, column 1: the game has no [FEN "..."] tag
    line 2, column 20: `"` is never closed by `"`
    line 2, column 13: `[` is never closed by `]`
    line 2, column 24: expected `]` (a quote inside a value is `\"`), found `b"`
    line 2, column 13: the FEN tag appears twice
    line 2, column 1: expected a tag with a value, found `[FEN]`
    line 2, column 7: `Taikyoku` is not a preset: use Micro, Mini, Tori, Modernshogi, Wa, Chu, Dai or an FFEN
    line 2, column 23: expected a number of players, found `many`
    line 2, column 25: expected a comma or white space, found `awn`
    line 2, column 32: the SFEN tag is malformed: expected `b` or `w` for the side to move
    line 2, column 20: the start position cannot be played: the board is 4x3, but this game is played on 5x5
    line 2, column 27: the SFEN tag does not agree with the FEN tag
    line 2, column 19: expected a move such as `g7f7`, `P*e5` or `xe5`, found `[Result`
    "#);
}

#[test]
fn faulty_boards_are_placed() {
    let tall = ["1"; 27].join("/");
    let boards = [
        "3/k1/3",
        "3/k3",
        "27",
        "k25p",
        "99999999999999999999999",
        &tall,
        "",
        "k//k",
        "k0",
        "k?",
        "(xpawn)",
        "(b)",
        "(bpawn/k",
    ];
    let refusals = boards.map(|board| refusal_of_game(&format!("[FEN \"{board}\"]")));
    insta::assert_snapshot!(refusals.join("\n"), @r"
    line 2, column 9: row 2 has 2 squares, but the first row has 3
    line 2, column 9: row 2 has 4 squares, but the first row has 3
    line 2, column 7: more than 26 squares in a row
    line 2, column 10: more than 26 squares in a row
    line 2, column 7: more than 26 squares in a row
    line 2, column 59: more than 26 rows
    line 2, column 7: expected a piece, a number of empty squares, `.` or `-`, found nothing
    line 2, column 9: expected a piece, a number of empty squares, `.` or `-`, found `/k`
    line 2, column 8: expected a piece, a number of empty squares, `.` or `-`, found `0`
    line 2, column 8: expected a piece, a number of empty squares, `.` or `-`, found `?`
    line 2, column 8: expected a colour: `b`, `w`, `g`, `r` or `n`, found `xpawn)`
    line 2, column 9: expected a piece's name, found `)`
    line 2, column 7: `(` is never closed by `)`
    ");
}

#[test]
fn faulty_turns_are_placed() {
    let turns = [
        "a3a2 b2b3",
        "xb2",
        "a3a1",
        "a3c1",
        "a3a27",
        "Zz*b2",
        "a3a2=",
        "a3a2+",
        "a3a2!",
        "a3",
        "7g7f",
        "a3a2{one a2a3{two}",
        "a3a2{one",
    ];
    let refusals = turns.map(|turns| refusal_of_game(&format!("[FEN \"k1-/3\"]\n{turns}")));
    insta::assert_snapshot!(refusals.join("\n"), @r"
    line 3, column 6: there is no piece on b2
    line 3, column 1: there is no piece on b2
    line 3, column 1: the board has no square a1
    line 3, column 1: the board has no square c1
    line 3, column 4: expected a file from 1 to 26, found `27`
    line 3, column 1: `Zz` is not an alias of any piece
    line 3, column 6: expected a piece, found white space
    line 3, column 6: expected another move after `+` (a promotion is `=piece`), found white space
    line 3, column 5: expected the end of the turn, found `!`
    line 3, column 3: expected a square such as `e5`, found white space
    line 3, column 1: expected a move such as `g7f7`, `P*e5` or `xe5`, found `7g7f`
    line 3, column 5: `{` is never closed by `}`
    line 3, column 5: `{` is never closed by `}`
    ");
}

#[test]
fn a_faulty_block_gives_one_error_and_hides_no_other_block() {
    let post = "[shogivariant][FEN \"Mini\"] ?? [/shogivariant] [shogivariant][FEN \"Mini\"] c3c4 [/shogivariant]
                [shogivariant][FEN \"Mini\"] [shogivarboard]k[/shogivarboard]";
    let are_sound: Vec<_> = forum::read(post).map(|it| it.is_ok()).collect();
    assert_eq!(are_sound, [false, false, false, true]);
}

#[test]
fn a_block_past_a_limit_is_refused() {
    let held: String = (0..600).map(|n| format!("a1a1x=(bn{n}n) ")).collect();
    for (body, expected) in [
        (format!("[Event \"{}\"]", "x".repeat(9 << 20)), "bytes in a block"),
        ("[UseDrops]".repeat(10_001), "tags"),
        ("a1a1 ".repeat(200_001), "moves in a game"),
        (vec!["a1a1"; 2_001].join("+"), "parts in a turn"),
        (format!("(b{})*a1", "x".repeat(201)), "bytes in a piece's name"),
        (held, "kinds of piece in hand"),
    ] {
        let error = format!("[shogivariant][FEN \"k\"]{body}[/shogivariant]")
            .parse::<Document>()
            .unwrap_err();
        assert!(
            matches!(error.fault(), Fault::PastLimit { what, .. } if *what == expected),
            "{error}"
        );
    }
}

#[test]
fn an_error_quotes_little_and_nothing_that_steers_a_terminal() {
    let message = refusal_of_game(&format!("[FEN \"k\"] \u{1b}[2J{}", "x".repeat(500)));
    assert!(message.len() < 150 && !message.contains('\u{1b}'), "{message}");
}
