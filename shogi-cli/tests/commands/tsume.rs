//! `shogi tsume`.

use crate::sandbox::{Sandbox, shogi, stderr, stdout};

const SOUND: &str = "3sks3/9/4+P4/9/9/8B/9/9/9 b S 1";
const COOKED: &str = "9/k8/9/9/9/1R7/9/9/9 b G 1";
/// The defender's hand is to be filled in, and the solution has an interposition.
const DIAGRAM: &str = "後手の持駒：HAND
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・ ・ ・ ・ ・v玉|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| ・ ・ ・ ・ ・ ・ ・ と ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ 飛 ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ ・ ・ ・ ・ ・|九
+---------------------------+
先手の持駒：なし
手数----指手---------消費時間--
   1 ３一飛成(37)
   2 ２一金打
   3 ２二と(23)
";

fn audit(position: &str, options: &str) -> String {
    let run = shogi(&format!("tsume {options}")).args(["--position", position]).assert().success();
    stdout(&run).to_owned()
}

#[test]
fn the_answer_comes_first_and_the_two_verdicts_last() {
    let output = audit("8k/6G1p/9/9/9/9/9/9/R8 b - 1", "");
    assert!(output.starts_with("line R-9a+\nshortest yes\n"), "{output}");
    assert!(output.ends_with("\nsound yes\nmate 1 9i9a+\n"), "{output}");
    assert!(audit("startpos", "").ends_with("\nsound no\nnomate\n"));
    assert!(audit(SOUND, "--time 0").ends_with("\nsound unknown\ntimeout\n"));
}

#[test]
fn findings_are_worded_and_spelt_in_either_language() {
    assert!(audit(COOKED, "").contains("\ncook at move 1: G*8c K-8a G-8b\n"));
    assert!(audit(COOKED, "--language ja").contains("\n余詰 1手目: ▲８三金 △８一玉 ▲８二金\n"));
    assert!(audit(COOKED, "--notation japanese").starts_with("line ▲８二金 "));
    assert!(audit("8k/3+R5/9/9/9/9/9/9/9 b SN 1", "").contains("\nleftover: knight\n"));
    assert!(
        audit("3sks3/9/4+P4/9/9/8B/p8/9/9 b S 1", "").contains("\nunneeded piece: pawn on 9g\n")
    );
}

#[test]
fn a_diagram_is_read_however_it_gives_the_defenders_hand_and_its_solution_is_audited() {
    let no_hand = DIAGRAM.replace("後手の持駒：HAND\n", "");
    for text in [DIAGRAM.replace("HAND", "残り全部"), DIAGRAM.replace("HAND", "なし"), no_hand]
    {
        let run = Sandbox::with(&[("a.kifu", &text)]).run("tsume a.kifu").success();
        assert!(stdout(&run).contains("\naudited R-3a+ G*2a +P-2b\n"), "{}", stdout(&run));
        assert!(stdout(&run).ends_with("\nmate 3 3g3a+ P*2a 2c2b\n"));
    }
}

#[test]
fn a_wrong_solution_makes_a_sound_problem_unsound() {
    let sandbox = Sandbox::with(&[("a.usi", &format!("position sfen {SOUND} moves 1f5b+ 4a5b"))]);
    assert!(stdout(&sandbox.run("tsume a.usi")).contains("\nunfinished solution at move 3\n"));
    assert!(stdout(&sandbox.run("tsume a.usi")).contains("\nsound no\nmate 3 "));
    assert!(stdout(&sandbox.run("tsume a.usi --ply 2")).ends_with("\nmate 1 S*4b\n"));
}

#[test]
fn the_answer_is_saved_with_its_variations_but_never_over_the_input() {
    let sandbox = Sandbox::with(&[("a.usi", &format!("position sfen {SOUND}"))]);
    sandbox.run("tsume a.usi -o answer.kifu").success();
    assert!(sandbox.read("answer.kifu").contains("変化：2手"));
    assert!(stdout(&sandbox.run("tsume answer.kifu")).contains("\nsound yes\n"));
    sandbox.run("tsume a.usi -o a.usi").code(2);
}

#[test]
fn a_folder_gets_a_line_for_each_problem_and_a_summary() {
    let both = format!("position sfen {SOUND}\nposition sfen {COOKED}\n");
    let sandbox = Sandbox::with(&[("set/a.usi", &both), ("set/b.usi", "position sfen 9 b")]);
    let run = sandbox.run("tsume set --jobs 2").code(1);
    assert!(stdout(&run).contains("a.usi: mate 3, sound yes\n"));
    assert!(stdout(&run).contains("a.usi, game 2: mate 3, sound no\n  cook at move 1: G*8c"));
    assert!(stdout(&run).ends_with("2 problems: 1 sound, 1 unsound, 0 unknown, 1 errors\n"));
    assert!(stdout(&sandbox.run("tsume set/a.usi --all").success()).ends_with(", 0 errors\n"));
    sandbox.run("tsume set -o all.kifu").code(2);
}

#[test]
fn a_variant_needs_a_check_rule() {
    assert!(audit("4k/2G1p/5/5/R4 b - 1", "--variant mini").ends_with("\nmate 1 5e5a+\n"));
    assert!(stderr(&shogi("tsume --variant chu").assert().code(1)).contains("must be answered"));
}
