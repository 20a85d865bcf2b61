//! `shogi convert`, to standard output.

use crate::sandbox::{FOUL, GAME, OTHER_GAME, Sandbox, TYPO, shogi, stderr, stdout};

const FOR_MANY: [&str; 5] = ["usi", "psn", "csa", "pgn", "forum"];
const FOR_ONE: [&str; 5] = ["kif", "kifu", "ki2", "ki2u", "jkf"];

fn there_and_back(games: &str, format: &str) {
    let there = shogi(&format!("convert - --to {format}")).stdin(games).assert().success();
    let back = shogi("convert - --to usi").stdin(&there.get_output().stdout[..]);
    assert_eq!(stdout(&back.assert().success()), games, "{format}");
}

#[test]
fn a_game_survives_every_format() {
    for format in FOR_MANY.into_iter().chain(FOR_ONE) {
        there_and_back(GAME, format);
    }
}

#[test]
fn several_games_survive_each_format_that_holds_many() {
    for format in FOR_MANY {
        there_and_back(&[GAME, FOUL, OTHER_GAME].concat(), format);
    }
}

#[test]
fn a_variant_is_named_for_usi_lines() {
    let psn = shogi("convert - --variant tori --to psn").stdin("position startpos moves 3d3c\n");
    let psn = psn.assert().success();
    assert!(stdout(&psn).contains("Swx3c"));
    shogi("convert - --to usi").stdin(stdout(&psn)).assert().success().stdout_eq(
        "position sfen rpckcpl/3f3/sssssss/2s1S2/SSSSSSS/3F3/LPCKCPR b - 1 moves 3d3c\n",
    );
}

#[test]
fn several_games_in_a_format_for_one_need_a_folder() {
    for format in FOR_ONE {
        let run = shogi("convert - --to").arg(format).stdin([GAME, GAME].concat()).assert();
        assert!(stderr(&run.code(2).stdout_eq("")).contains("name a folder"));
    }
}

#[test]
fn kif_is_shift_jis_and_kifu_is_utf_8() {
    let is_utf8 = |format| {
        let run = shogi("convert - --to").arg(format).stdin(GAME).assert().success();
        str::from_utf8(&run.get_output().stdout).is_ok()
    };
    assert_eq!(["kif", "kifu", "ki2", "ki2u"].map(is_utf8), [false, true, false, true]);
}

#[test]
fn usi_is_the_main_line_alone_and_the_loss_is_a_warning() {
    let run = shogi("convert - --to usi").stdin("1. P-2f (1. P-7f) P-8d 2. P-2e 1-0\n").assert();
    let run = run.success().stdout_eq("position startpos moves 2g2f 8c8d 2f2e\n");
    assert!(stderr(&run).starts_with("warning: <stdin>: "), "{}", stderr(&run));
}

#[test]
fn a_final_foul_is_kept_with_a_warning() {
    let run = shogi("convert - --to usi").stdin(FOUL).assert().success().stdout_eq(FOUL);
    assert!(stderr(&run).contains("ends in a foul"));
}

#[test]
fn a_bad_game_writes_nothing_and_the_others_go_out() {
    let sandbox = Sandbox::with(&[("a", &[GAME, TYPO, OTHER_GAME].concat()), ("b", GAME)]);
    let run = sandbox.run("convert a missing b --to usi").code(1);
    run.stdout_eq([GAME, OTHER_GAME, GAME].concat());
}

#[test]
fn a_game_that_the_format_cannot_write_is_an_error() {
    let run = shogi("convert - --variant tori --to csa").stdin("position startpos moves 3d3c\n");
    run.assert().code(1).stdout_eq("");
}

#[test]
fn from_overrides_detection() {
    shogi("convert - --from usi --to usi").stdin(GAME).assert().success().stdout_eq(GAME);
    shogi("convert - --from jkf --to usi").stdin(GAME).assert().code(1).stdout_eq("");
}

#[test]
fn the_output_is_in_input_order_with_any_number_of_jobs() {
    let game = |number| format!("position sfen k8/9/9/9/9/9/9/9/8K b - {number} moves 1i1h\n");
    let games = |numbers: std::ops::Range<u32>| numbers.map(game).collect::<String>();
    let files = [("in/a", games(1..3)), ("in/b", games(3..5000)), ("in/c", games(5000..5100))];
    let sandbox = Sandbox::with(&files.each_ref().map(|(name, text)| (*name, text.as_str())));
    for jobs in [1, 2, 7] {
        let run = sandbox.run(&format!("convert in --to usi --jobs {jobs}")).success();
        assert!(stdout(&run) == games(1..5100), "{jobs} jobs");
    }
}

#[test]
fn the_opening_header_is_filled_unless_a_game_has_one() {
    let kif = |game: &str| {
        let run = shogi("convert - --to kifu --name-openings").stdin(game).assert().success();
        stdout(&run).to_owned()
    };
    assert!(kif("position startpos moves 7g7f 3c3d 2h6h").contains("戦型：四間飛車"));
    assert!(kif("戦型：その他\n▲７六歩 △３四歩 ▲６八飛").contains("戦型：その他"));
}
