//! `--language`, and `--position` with moves in any notation.

use snapbox::cmd::OutputAssert;

use crate::sandbox::{FOUL, Sandbox, shogi, stderr, stdout};

fn show(options: &str, position: &str) -> OutputAssert {
    shogi(&format!("show {options} --position")).arg(position).assert()
}

#[test]
fn a_position_takes_moves_in_any_notation() {
    let expected = show("--to sfen", "startpos moves 7g7f 3c3d 8h2b+ 3a2b").success();
    for position in [
        "▲７六歩△３四歩▲２二角成△同　銀",
        "startpos moves p76 P-3d bx2b+ xS",
        "position startpos moves 7g7f 3c3d +8822UM 同銀 resign",
        "+7776FU,-3334FU,+8822UM,-3122GI",
        "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3 22角成 Sx2b",
    ] {
        assert_eq!(stdout(&show("--to sfen", position).success()), stdout(&expected), "{position}");
    }
}

#[test]
fn a_variants_moves_use_its_own_names() {
    let run = show("--variant dobutsu --to sfen", "1k1/3/3/1K1 b R 1 moves G*1c ３二ライオン");
    assert_eq!(stdout(&run.success()), "3/k2/2R/1K1 b - 3\n");
}

#[test]
fn a_bad_move_in_a_position_is_explained_in_its_notation_and_the_users_language() {
    for (options, position, words) in [
        ("", "startpos moves ７六歩 ５二金", "move 2: more than one move fits: △５二金"),
        ("", "p76 ３四", "move 2: expected a piece at character 3"),
        ("", "startpos moves 7g7f 3c3", "expected a rank letter"),
        ("", "startpso", "`startpos`"),
        ("--language ja", "p76 p34 p*55", "3手目：先手の持駒に歩兵がありません"),
        ("--language ja --variant tori", "startpos moves S*4d", "先手の持駒に燕がありません"),
    ] {
        let run = show(options, position).code(1);
        assert!(stderr(&run).contains(words), "{}", stderr(&run));
    }
}

#[test]
fn the_language_goes_before_or_after_the_command() {
    let sandbox = Sandbox::with(&[("foul.usi", FOUL), ("bad.kifu", "1 ７五歩(77)\n")]);
    assert!(
        stderr(&sandbox.run("--language japanese show foul.usi").success()).contains("二歩です")
    );
    let run = sandbox.run("check bad.kifu --language ja").code(1);
    assert!(stderr(&run).contains("７七の歩兵は７五へ動けません"));
    assert!(stdout(&run).ends_with("1 errors\n"));
    sandbox.run("show --language klingon").code(2);
}
