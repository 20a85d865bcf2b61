//! The trainer's commands, run as a user runs them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use shogi_engine::Network;
use tempfile::tempdir;

/// What the command printed on both streams, as an error if it failed.
fn train(folder: &Path, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shogi-train"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

fn only_file(folder: &Path) -> PathBuf {
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    assert_eq!(files.len(), 1);
    files[0].clone()
}

#[test]
fn a_generation_resumes_and_only_a_candidate_that_wins_becomes_champion() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| train(folder.path(), arguments).unwrap();
    let generation = "generation run --games 4 --nodes 1 --epochs 1 --openings 2 --match-nodes 1 \
                      --fresh --seed 1 --match-seed 1";
    run("play run/001 --games 3 --nodes 1 --seed 1");

    let first = run(generation);
    assert!(first.contains("3 games, and 1 to play"), "{first}");
    assert!(first.contains("generation 1 not won: +0 -4 =0"), "{first}");
    assert!(first.ends_with("champion: built-in\n"), "{first}");
    let candidate = Path::new("run").join("001").join("candidate.nnue");
    let network = Network::read(File::open(folder.path().join(&candidate)).unwrap());
    assert_ne!(network.unwrap(), Network::built_in());

    let verdict = folder.path().join("run/001/gate.txt");
    fs::remove_file(&verdict).unwrap();
    assert!(run(generation).starts_with("generation 1 not won"), "only the gate is left to do");

    fs::write(&verdict, "won").unwrap();
    let second = run(generation);
    assert!(second.contains("generation 2 ") && second.contains("8 games, "), "{second}");
    assert!(!second.contains("built-in"), "{second}");
}

#[test]
fn files_of_games_concatenate_and_a_damaged_one_is_refused_by_name() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| train(folder.path(), arguments);
    let [a, b, again] = [("a", 1), ("b", 2), ("again", 1)].map(|(name, seed)| {
        run(&format!("play {name} --games 2 --nodes 1 --seed {seed}")).unwrap();
        fs::read(only_file(&folder.path().join(name))).unwrap()
    });
    assert!(a == again && a != b);

    let both = [a, b].concat();
    fs::write(folder.path().join("both.gz"), &both).unwrap();
    assert!(run("fit both.gz --epochs 1 -o new.nnue").unwrap().starts_with("4 games, "));

    fs::write(folder.path().join("cut.gz"), &both[..both.len() - 20]).unwrap();
    assert!(run("fit cut.gz -o cut.nnue").unwrap_err().starts_with("error: cut.gz: line "));
    assert!(!folder.path().join("cut.nnue").exists());
}

#[test]
fn a_folder_is_filled_with_each_variant_separately_and_its_files_are_not_private() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| train(folder.path(), arguments).unwrap();
    run("play games --variant mini --games 2 --nodes 1 --seed 1");
    let plain = File::create(folder.path().join("plain")).unwrap().metadata().unwrap();
    let games = only_file(&folder.path().join("games")).metadata().unwrap();
    assert_eq!(games.permissions(), plain.permissions());
    let second = run("play games --variant judkins --games 1 --nodes 1 --seed 1");
    assert!(second.contains("0 games, and 1 to play"), "{second}");
}

#[test]
fn games_of_a_variant_fit_the_weights_for_variants_and_not_the_network() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| train(folder.path(), arguments);
    run("play mini --variant mini --games 4 --nodes 1 --seed 1").unwrap();
    run("fit-variants mini -o weights.txt").unwrap();
    let verdict = run("gate weights.txt --variant mini --openings 1 --match-nodes 1").unwrap();
    assert!(verdict.contains("won: +"), "{verdict}");
    assert!(run("fit mini -o new.nnue").unwrap_err().contains("use `fit-variants`"));
    assert!(run("gate weights.txt").unwrap_err().contains("weights.txt: not a network"));
}

#[test]
fn games_of_mini_train_its_own_network() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| train(folder.path(), arguments);
    run("play mini --variant mini --games 4 --nodes 1 --seed 1").unwrap();
    run("fit mini --variant mini --fresh --epochs 1 -o new.nnue").unwrap();
    let verdict = run("gate new.nnue --variant mini --openings 4 --match-nodes 20 --match-seed 1");
    assert!(verdict.as_ref().unwrap().contains("Elo -"), "{verdict:?}");
    assert!(run("gate new.nnue").unwrap_err().contains("new.nnue: not a network"));

    run("play shogi --games 1 --nodes 1 --seed 1").unwrap();
    assert!(run("fit shogi --variant mini -o x.nnue").unwrap_err().contains("not a game of mini"));
}

#[test]
fn tuned_parameters_are_written_and_can_be_tested() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| train(folder.path(), arguments).unwrap();
    run("tune -o tuned.txt --variant mini --steps 6 --nodes 300 --rate 1 --seed 1");
    let tuned = fs::read_to_string(folder.path().join("tuned.txt")).unwrap();
    assert!(tuned.starts_with("aspiration_window "), "{tuned}");
    // An engine against itself wins each opening with one colour, or draws both games.
    let verdict = run("test tuned.txt tuned.txt --variant mini --openings 3 --match-nodes 50");
    assert!(verdict.starts_with("not won") && verdict.contains("Elo +0 "), "{verdict}");
}
