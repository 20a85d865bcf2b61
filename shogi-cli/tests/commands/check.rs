//! `shogi check`.

use crate::sandbox::{FOUL, GAME, OTHER_GAME, Sandbox, TYPO, shogi, stderr};

#[test]
fn folders_are_read_at_every_depth_without_hidden_files() {
    let two = [GAME, OTHER_GAME].concat();
    let files = [("in/a.usi", GAME), ("in/deep/er/b", &two), ("in/.git/HEAD", "x"), ("c", GAME)];
    Sandbox::with(&files)
        .run("check in c")
        .success()
        .stdout_eq("4 games, 0 errors\n")
        .stderr_eq("");
}

#[test]
fn an_empty_folder_is_bad_input() {
    Sandbox::with(&[]).run("check .").code(1).stdout_eq("0 games, 1 errors\n");
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_not_followed() {
    let sandbox = Sandbox::with(&[("in/a.usi", GAME)]);
    std::os::unix::fs::symlink(sandbox.path("in"), sandbox.path("in/again")).unwrap();
    sandbox.run("check in").success().stdout_eq("1 games, 0 errors\n");
}

#[test]
fn an_error_is_shown_under_its_line() {
    let sandbox = Sandbox::with(&[("a.usi", &[GAME, TYPO, GAME].concat())]);
    sandbox.run("check a.usi").code(1).stdout_eq("2 games, 1 errors\n").stderr_eq(
        "\
error: a.usi:2:33: expected a rank letter
  |
2 | position startpos moves 7g7f 3c3 2g2f
  |                                 ^
",
    );
}

#[test]
fn a_final_foul_is_a_warning_and_no_error() {
    let run = shogi("check -").stdin([GAME, FOUL].concat()).assert();
    run.success().stdout_eq("2 games, 0 errors\n").stderr_eq(
        "warning: <stdin>, game 2: the game ends in a foul: move 3, P*5e: \
         two unpromoted pawns of one side may not stand on file 5\n",
    );
}

#[test]
fn a_flood_of_errors_is_counted_but_not_all_shown() {
    let run = shogi("check -").stdin([GAME, TYPO].concat().repeat(1200)).assert();
    let run = run.code(1).stdout_eq("1200 games, 1200 errors\n");
    assert_eq!(stderr(&run).matches("error: ").count(), 1000);
    assert!(stderr(&run).ends_with("<stdin>: 200 more errors not shown\n"));
}

#[test]
fn a_file_of_nothing_but_errors_is_given_up_and_the_next_is_read() {
    let sandbox = Sandbox::with(&[("a", &[&TYPO.repeat(110_000), GAME].concat()), ("b", GAME)]);
    let run = sandbox.run("check a b").code(1).stdout_eq("1 games, 100000 errors\n");
    assert!(stderr(&run).contains("a, game 100000: gave up"));
}
