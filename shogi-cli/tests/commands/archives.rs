//! Compressed files and archives as input, and interrupts.

use std::fs;
use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::sandbox::{GAME, OTHER_GAME, Sandbox, TYPO, shogi, stderr, stdout};

/// Made by zip, 7-Zip and tar. Each holds `GAME` as USI, `OTHER_GAME` as CSA, and a hidden file.
const ARCHIVES: [(&str, &[u8]); 3] = [
    ("games.zip", include_bytes!("archives/games.zip")),
    ("games.7z", include_bytes!("archives/games.7z")),
    ("games.tar.xz", include_bytes!("archives/games.tar.xz")),
];

fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn sandbox_with(name: &str, bytes: &[u8]) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    fs::write(sandbox.path(name), bytes).unwrap();
    sandbox
}

#[test]
fn every_file_of_an_archive_is_read_from_a_path_or_a_pipe() {
    for (name, bytes) in ARCHIVES {
        let from_path = sandbox_with(name, bytes).run(&format!("convert {name} --to usi"));
        for run in [from_path, shogi("convert - --to usi").stdin(bytes).assert()] {
            let run = run.success();
            let mut games: Vec<_> = stdout(&run).split_inclusive('\n').collect();
            games.sort_unstable();
            assert_eq!(games, [OTHER_GAME, GAME], "{name}");
        }
    }
}

#[test]
fn a_compressed_file_is_read_as_the_file_inside() {
    let xz = include_bytes!("archives/a.usi.xz").to_vec();
    for (name, bytes) in [("a.usi.gz", gzipped(GAME)), ("a.usi.xz", xz)] {
        let sandbox = sandbox_with(name, &bytes);
        sandbox.run(&format!("convert {name} --to psn -o out/")).success();
        assert_eq!(sandbox.list("out"), ["a.psn"]);
        let shown = sandbox.run(&format!("show {name} --to sfen")).success();
        assert!(stdout(&shown).ends_with(" w b 6\n"), "{name}");
    }
}

#[test]
fn a_large_member_is_streamed_and_the_next_still_comes() {
    let many = gzipped(GAME.repeat(3000));
    let zip = zipped(&[("many.usi.gz", &[many.clone(), many].concat()), ("b", GAME.as_bytes())]);
    shogi("check -").stdin(zip).assert().success().stdout_eq("6001 games, 0 errors\n");
}

#[test]
fn an_error_names_the_member_and_costs_no_other_game() {
    let zip = zipped(&[("../bad.usi", TYPO.as_bytes()), ("good.usi", GAME.as_bytes())]);
    let run = sandbox_with("a.zip", &zip).run("convert a.zip --to usi").code(1).stdout_eq(GAME);
    assert!(stderr(&run).replace('\\', "/").contains("a.zip/bad.usi:1:"), "{}", stderr(&run));
}

#[test]
fn a_cut_or_empty_archive_is_bad_input() {
    let long = gzipped(GAME.repeat(3000));
    let whole = ARCHIVES.iter().map(|it| it.1).chain([&long[..]]);
    for bytes in whole.map(|it| it[..it.len() - 30].to_vec()).chain([zipped(&[])]) {
        let run = shogi("check -").stdin(bytes).assert().code(1);
        assert!(stderr(&run).contains("cannot unpack"), "{}", stderr(&run));
    }
}

#[test]
fn packing_past_four_layers_is_refused() {
    let layers = |count| (0..count).fold(GAME.as_bytes().to_vec(), |bytes, _| gzipped(bytes));
    shogi("check -").stdin(layers(4)).assert().success();
    let run = shogi("check -").stdin(layers(5)).assert().code(1);
    assert!(stderr(&run).contains("more than 4 layers"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_the_old_file_and_no_temporary_one() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::with(&[("out.psn", "old")]);
    let mut child = Command::new(crate::sandbox::PROGRAM)
        .args(["convert", "-", "--to", "psn", "--jobs", "1", "-o", "out.psn"])
        .current_dir(sandbox.path(""))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    while sandbox.list("").len() == 1 {
        stdin.write_all(GAME.repeat(100).as_bytes()).unwrap();
    }
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    drop(stdin);
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert_eq!(sandbox.list(""), ["out.psn"]);
    assert_eq!(sandbox.read("out.psn"), "old");
}
