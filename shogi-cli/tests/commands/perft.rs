//! `shogi perft`.

use crate::sandbox::{shogi, stdout};

#[test]
fn the_output_ends_with_nodes_and_seconds_to_six_decimals() {
    for (words, nodes) in [
        ("0", 1),
        ("0 --divide", 1),
        ("3", 25470),
        ("3 --no-bulk", 25470),
        ("2 --variant mini", 181),
    ] {
        let run = shogi(&format!("perft {words}")).assert().success().stderr_eq("");
        let seconds = stdout(&run).strip_prefix(&format!("nodes {nodes}\nseconds ")).unwrap();
        assert_eq!(format!("{:.6}\n", seconds.trim_end().parse::<f64>().unwrap()), seconds);
    }
}

#[test]
fn divide_gives_each_first_move_its_share() {
    let run = shogi("perft 2 --divide --position").arg("k8/9/9/9/9/9/9/9/8K b - 1").assert();
    run.success().stdout_eq("1i1h 3\n1i2h 3\n1i2i 3\nnodes 9\nseconds [..]\n");
}

#[test]
fn a_repetition_does_not_stop_the_count() {
    let moves = format!("startpos moves {}", "2h3h 8b7b 3h2h 7b8b ".repeat(4));
    shogi("perft 1 --position").arg(moves).assert().success().stdout_eq("nodes 30\nseconds [..]\n");
}
