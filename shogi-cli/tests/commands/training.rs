//! `shogi convert` to and from training data.

use std::collections::HashSet;
use std::fs;

use crate::sandbox::{GAME, OTHER_GAME, Sandbox, shogi, stderr, stdout};

const SCORED: &str = "PI\n+\n+7776FU\n'** 30 -3334FU\n-3334FU\n'** 25\n+2726FU\n%TORYO\n";

fn converted(words: &str, input: impl AsRef<[u8]>) -> Vec<u8> {
    let run = shogi(&format!("convert - {words}")).stdin(input.as_ref()).assert().success();
    run.get_output().stdout.clone()
}

#[test]
fn a_game_gives_a_sample_for_each_move_with_its_score_and_result() {
    let fields =
        |sample: &[u8]| (i16::from_le_bytes([sample[32], sample[33]]), sample[36], sample[38]);
    let samples: Vec<_> = converted("--to psv", SCORED).chunks(40).map(fields).collect();
    assert_eq!(samples, [(30, 1, 1), (-25, 2, 255), (0, 3, 1)]);
    assert_eq!(converted("--to hcpe --searched-only", SCORED).len(), 2 * 38);
}

#[test]
fn a_sample_is_read_as_a_game_of_one_move() {
    let usi = converted("--from psv --to usi", converted("--to psv", OTHER_GAME));
    assert_eq!(
        String::from_utf8(usi).unwrap(),
        "position startpos moves 2g2f\n\
         position sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/7P1/PPPPPPP1P/1B5R1/LNSGKGSNL w - 2 moves 8c8d\n"
    );
}

#[test]
fn whole_games_are_known_by_their_extension_in_every_command() {
    let sandbox = Sandbox::with(&[("a.usi", &[GAME, OTHER_GAME].concat())]);
    sandbox.run("convert a.usi --to hcpe3 -o out/").success();
    sandbox.run("convert out/a.hcpe3 --to pack -o b.PACK").success();
    assert_eq!(
        stdout(&sandbox.run("convert b.PACK --to usi").success()),
        [GAME, OTHER_GAME].concat()
    );
    assert_eq!(stdout(&sandbox.run("check out b.PACK").success()), "4 games, 0 errors\n");
}

#[test]
fn a_loss_that_many_games_share_is_one_warning() {
    let run = shogi("convert - --to pack").stdin(GAME.repeat(3)).assert().success();
    assert_eq!(stderr(&run), "warning: wrote a score of 0 for moves that have none (3 games)\n");
}

#[test]
fn a_damaged_sample_is_an_error_and_the_others_go_out() {
    let mut psv = converted("--to psv", GAME);
    psv[40..72].fill(0);
    psv[80 + 34] ^= 4;
    psv.pop();
    let run = shogi("convert - --from psv --to hcpe").stdin(psv).assert().code(1);
    assert_eq!(run.get_output().stdout.len(), 2 * 38);
    for message in
        ["game 2: byte 40: the packed", "game 3: at ply 1", "game 5: byte 160: the file is cut"]
    {
        assert!(stderr(&run).contains(message), "{}", stderr(&run));
    }
    shogi("convert - --from hcpe3 --to usi").stdin("").assert().code(1);
    shogi("convert - --variant mini --to psv")
        .stdin("position startpos moves 5d5c")
        .assert()
        .code(1);
}

#[test]
fn dropping_repeats_and_shuffling_do_not_depend_on_the_memory() {
    // 30,000 samples, which fill 1 MB more than once. Each position comes with 200 move numbers.
    let game = |index: u32| {
        let hand = format!("{}P{}p", 2 + index % 10, 2 + index / 10 % 5);
        format!("sfen k8/9/9/9/9/9/9/9/8K b {hand} {} moves 1i1h 9a9b 1h1g\n", 1 + index)
    };
    let games: String = (0..10_000).map(|index| format!("position {}", game(index))).collect();
    let sandbox = Sandbox::with(&[("a.usi", &games)]);
    sandbox.run("convert a.usi --to psv -o all.psv").success();
    let samples = |words: &str| {
        sandbox.run(&format!("convert all.psv --to psv -o out {words}")).success();
        fs::read(sandbox.path("out")).unwrap().as_chunks::<40>().0.to_vec()
    };
    let all = samples("");
    let mut seen = HashSet::new();
    let firsts: Vec<_> = all.iter().filter(|it| seen.insert(&it[..32])).copied().collect();
    assert_eq!((all.len(), firsts.len()), (30_000, 150));
    assert!(samples("--unique --memory 1") == firsts);

    let shuffled = samples("--shuffle --memory 1");
    assert!(shuffled == samples("--shuffle") && shuffled != all);
    assert!(shuffled != samples("--shuffle --seed 1"));
    let set =
        |samples: &[[u8; 40]]| (samples.len(), samples.iter().copied().collect::<HashSet<_>>());
    assert!(set(&shuffled) == set(&all) && set(&samples("--unique --shuffle")) == set(&firsts));
    assert_eq!(sandbox.list(""), ["a.usi", "all.psv", "out"]);
    for words in ["--to pack --shuffle", "--to usi --unique", "--to psv --unique -o folder/"] {
        sandbox.run(&format!("convert a.usi {words}")).code(2);
    }
}
