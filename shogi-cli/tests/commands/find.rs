//! `shogi find`.

use crate::sandbox::{Sandbox, TYPO, shogi, stderr, stdout};

const GAMES: &str = r#"
[Sente "Aoi"] [Gote "Ben"] [Date "2023/12/31"]
1. P-7f P-3d 2. P-2f R-4b 3. P-2e 1-0

[Sente "Ben"] [Gote "Aoi"] [Date "2024/02/29"]
1. P-2f P-3d 2. P-7f R-4b 0-1

[Sente "Chie"] [Gote "Aoi"]
1. P-7f P-3d 2. P-2f P-8d 1/2-1/2

[Sente "aoi"] [Gote "Chie"] [Date "2024/03/01"]
1. P-7f P-3d 2. P-2f R-4b 3. P-2e 1-0
"#;
const POSITION: &str = "startpos moves 7g7f 3c3d 2g2f";

fn find(words: &str, position: Option<&str>) -> String {
    let position = position.into_iter().flat_map(|text| ["--position", text]);
    stdout(&shogi(&format!("find - {words}")).args(position).stdin(GAMES).assert().success()).into()
}

#[test]
fn each_condition_narrows_the_search() {
    for (words, games) in [
        ("", 4),
        ("--unique", 3),
        ("--player AOI", 4),
        ("--black aoi", 2),
        ("--white ben", 1),
        ("--player aoi --opponent chie", 2),
        ("--player aoi --result win", 3),
        ("--player ben --result opponent", 2),
        ("--result white", 1),
        ("--result draw", 1),
        ("--result unknown", 0),
        ("--since 2024", 2),
        ("--until 2024-02", 2),
        ("--since 2024/02/29 --until 2024.02.29", 1),
        ("--min-plies 5", 2),
        ("--max-plies 4", 2),
        ("--opening 振り飛車", 3),
        ("--opening black:ranging-rook", 0),
        ("--opening player:四間飛車 --result player", 1),
        ("--castle mino", 0),
        ("--pattern P2e,r4b", 2),
        ("--pattern R6h", 0),
        ("--pattern R6h --or-flipped", 3),
        ("--variant shogi", 4),
    ] {
        assert_eq!(find(&format!("{words} --count"), None), format!("{games} games\n"), "{words}");
    }
}

#[test]
fn games_go_out_in_input_order_and_by_default_with_their_headers() {
    let expected = "position startpos moves 7g7f 3c3d 2g2f 8b4b 2f2e\n\
                    position startpos moves 2g2f 3c3d 7g7f 8b4b\n";
    assert_eq!(find("--unique --to usi", Some(&format!("{POSITION} 8b4b"))), expected);
    assert!(find("--result draw", None).contains("[Sente \"Chie\"]"));
    assert_eq!(find("--player nobody", None), "");
}

#[test]
fn the_list_says_where_each_game_is() {
    let expected = "<stdin>, game 2\t2024-02-29\tBen\tAoi\t0-1\t4\t3\n";
    assert_eq!(find("--list --black ben", Some(POSITION)), expected);
}

#[test]
fn the_explorer_counts_results_for_the_side_that_moves() {
    let expected = "move       games    wins  losses   draws  name\n\
                    8b4b           3       1       2       0  R-4b, 四間飛車 / Fourth-File Rook\n\
                    8c8d           1       0       0       1  P-8d\n\
                    4 games\n";
    assert_eq!(find("--moves", Some(POSITION)), expected);
    let json = find("--moves --json --unique", None);
    let first: serde_json::Value = json.lines().next().unwrap().parse().unwrap();
    assert_eq!((&first["move"], &first["games"]), (&"7g7f".into(), &2.into()));
}

#[test]
fn the_output_files_extension_chooses_the_format_and_no_match_leaves_no_stale_games() {
    let sandbox = Sandbox::with(&[("in.psn", GAMES)]);
    sandbox.run("find in.psn --result draw -o out.csa").success();
    assert!(sandbox.read("out.csa").contains("N+Chie"));
    sandbox.run("find in.psn --result unknown -o out.csa").success();
    assert_eq!(sandbox.read("out.csa"), "");
    sandbox.run("find in.psn -o in.psn").failure();
    assert_eq!(sandbox.read("in.psn"), GAMES);
}

#[test]
fn a_variant_is_picked_out_of_a_mixed_collection() {
    let mini = "[Variant \"mini\"]\n1. R-1d R-5b *\n";
    let files = [("all/a.psn", GAMES), ("all/b.psn", mini), ("all/c.usi", "startpos moves 1e1d")];
    let run = Sandbox::with(&files).run("find all --variant mini --pattern R1d --count");
    assert_eq!(stdout(&run.success()), "2 games\n");
}

#[test]
fn an_unreadable_game_is_reported_and_the_others_are_still_searched() {
    let run = shogi("find - --count").stdin(format!("{TYPO}{POSITION}\n")).assert().code(1);
    assert_eq!(stdout(&run), "1 games\n");
}

#[test]
fn a_bad_condition_is_refused_before_any_search() {
    for (words, status, message) in [
        ("--opening ishi", 2, "石田流三間飛車"),
        ("--opening anaguma", 2, "穴熊 / Anaguma (--castle)"),
        ("--castle 美農 --language ja", 2, "`美農` という名前はありません"),
        ("--since 2024-13", 2, "such as 2024"),
        ("--count --moves", 2, "cannot be used with"),
        ("--pattern K", 1, "`K` is not a condition"),
        ("--pattern K10a", 1, "that shogi lacks"),
        ("--position nonsense", 1, "--position"),
    ] {
        let run = shogi(&format!("find missing.kif {words}")).assert().code(status);
        assert!(stderr(&run).contains(message), "{words}: {}", stderr(&run));
    }
}
