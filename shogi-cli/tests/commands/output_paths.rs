//! `shogi convert -o`.

use crate::sandbox::{GAME, OTHER_GAME, Sandbox, TYPO};

#[test]
fn a_file_is_replaced_and_nothing_else_is_left() {
    let sandbox = Sandbox::with(&[("a", GAME), ("b", OTHER_GAME), ("out", "old")]);
    sandbox.run("convert a b --to usi -o out").success().stdout_eq("");
    assert_eq!(sandbox.read("out"), [GAME, OTHER_GAME].concat());
    assert_eq!(sandbox.list(""), ["a", "b", "out"]);
}

#[test]
fn a_failure_destroys_no_file() {
    let sandbox = Sandbox::with(&[("bad", TYPO), ("good", GAME), ("out", "old")]);
    for (words, code) in [("bad --to usi", 1), ("good bad --to usi", 1), ("good good --to kif", 2)]
    {
        sandbox.run(&format!("convert {words} -o out")).code(code);
        assert_eq!(sandbox.read("out"), "old");
        assert_eq!(sandbox.list(""), ["bad", "good", "out"]);
    }
}

#[test]
fn a_new_file_gets_the_games_that_were_read() {
    let sandbox = Sandbox::with(&[("bad", TYPO), ("good", GAME)]);
    sandbox.run("convert bad --to usi -o none").code(1);
    sandbox.run("convert bad good --to usi -o some").code(1);
    assert_eq!(sandbox.list(""), ["bad", "good", "some"]);
    assert_eq!(sandbox.read("some"), GAME);
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::with(&[("in/a.psn", GAME)]);
    for words in
        ["in/a.psn -o in/a.psn", "in/a.psn -o in/../in/a.psn", "in/a.psn -o in", "in -o in"]
    {
        sandbox.run(&format!("convert --to psn {words}")).code(2);
        assert_eq!(sandbox.read("in/a.psn"), GAME);
    }
}

#[cfg(unix)]
#[test]
fn a_link_leads_to_its_file_which_keeps_its_permissions() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::with(&[("a", GAME), ("out", "old")]);
    fs::set_permissions(sandbox.path("out"), Permissions::from_mode(0o640)).unwrap();
    symlink("out", sandbox.path("link")).unwrap();
    sandbox.run("convert a --to usi -o link").success();
    assert_eq!(sandbox.read("out"), GAME);
    assert_eq!(sandbox.path("out").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    sandbox.run("convert out --to psn -o link").code(2);
}

#[test]
fn a_folder_mirrors_the_input_and_numbers_several_games() {
    let two = [GAME, OTHER_GAME].concat();
    let sandbox = Sandbox::with(&[("in/a.usi", GAME), ("in/sub/b.1.usi", &two)]);
    sandbox.run("convert in --to kifu -o one/").success();
    assert_eq!(sandbox.list("one"), ["a.kifu", "sub"]);
    assert_eq!(sandbox.list("one/sub"), ["b.1-0001.kifu", "b.1-0002.kifu"]);
    sandbox.run("convert in --to csa -o many/").success();
    assert_eq!(sandbox.list("many/sub"), ["b.1.csa"]);
    for folder in ["one", "many"] {
        sandbox.run(&format!("convert {folder} --to usi")).stdout_eq([GAME, &two].concat());
    }
}

#[test]
fn a_new_path_with_no_extension_becomes_a_folder_for_several_games() {
    let sandbox = Sandbox::with(&[("a.usi", &[GAME, OTHER_GAME].concat())]);
    sandbox.run("convert a.usi --to jkf -o out.jkf").code(2);
    sandbox.run("convert a.usi --to jkf -o out").success();
    assert_eq!(sandbox.list(""), ["a.usi", "out"]);
    assert_eq!(sandbox.list("out"), ["a-0001.jkf", "a-0002.jkf"]);
}

#[test]
fn no_output_overwrites_another() {
    let two = [GAME, GAME].concat();
    let files =
        [("x/a.usi", GAME), ("y/a.usi", GAME), ("a.txt", GAME), ("b", &two), ("b-0002", GAME)];
    let sandbox = Sandbox::with(&files);
    sandbox.run("convert x y a.txt b b-0002 --to kif -o out/").success();
    assert_eq!(
        sandbox.list("out"),
        ["a.txt.kif", "a.usi.kif", "a.usi~2.kif", "b-0001.kif", "b-0002.kif", "b-0002~.kif"]
    );
}
