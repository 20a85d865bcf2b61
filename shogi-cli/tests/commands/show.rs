//! `shogi show`.

use serde_json::{Value, json};
use snapbox::cmd::Command;

use crate::sandbox::{FOUL, GAME, OTHER_GAME, Sandbox, shogi, stderr, stdout};

fn object(command: Command) -> Value {
    serde_json::from_str(stdout(&command.args(["--to", "json"]).assert().success())).unwrap()
}

fn at(position: &str) -> Value {
    object(shogi("show --position").arg(position))
}

#[test]
fn json_has_the_sfen_the_legal_moves_and_the_outcome() {
    let sfen = "k8/9/9/9/9/9/9/9/8K b - 1";
    let expected = json!({
        "sfen": sfen, "moves": ["1i1h", "1i2h", "1i2i"], "outcome": "ongoing",
        "variant": "shogi", "turn": "black", "check": false,
        "fen": "k8/9/9/9/9/9/9/9/8K[-] w 0 1",
    });
    assert_eq!(at(sfen), expected);
}

#[test]
fn an_outcome_is_a_reason_and_then_the_winner_or_draw() {
    for (position, outcome) in [
        ("4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b", "checkmate black"),
        ("4k4/9/9/9/4b4/9/g8/1Ns6/K8 b - 1", "no-moves white"),
        (&"2h3h 8b7b 3h2h 7b8b ".repeat(3), "repetition draw"),
        ("startpos moves 7g7f resign", "resignation black"),
    ] {
        let shown = at(position);
        assert_eq!((&shown["outcome"], &shown["moves"]), (&json!(outcome), &json!([])));
    }
}

#[test]
fn every_row_of_the_endings_table_holds() {
    let table = include_str!("../../../shogi-core/tests/core/data/endings.tsv");
    for row in table.lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        assert_eq!(at(fields[0])["outcome"], fields[1], "{}", fields[2]);
    }
}

#[test]
fn a_file_is_shown_at_its_end_or_at_a_ply() {
    assert_eq!(object(shogi("show -").stdin(GAME)), at(GAME));
    assert_eq!(object(shogi("show - --ply 5").stdin(GAME)), at(GAME));
    assert_eq!(object(shogi("show - --ply 2").stdin(GAME)), at("7g7f 3c3d"));
    shogi("show - --ply 6").stdin(GAME).assert().code(1).stdout_eq("");
}

#[test]
fn any_game_of_a_file_can_be_shown() {
    let games = [GAME, OTHER_GAME].concat();
    assert_eq!(object(shogi("show -").stdin(&games)), at(GAME));
    assert_eq!(object(shogi("show - --game 2").stdin(&games)), at(OTHER_GAME));
    shogi("show - --game 3").stdin(&games).assert().code(1).stdout_eq("");
}

#[test]
fn a_record_may_go_on_past_a_repetition() {
    let game = format!("position startpos moves {}7g7f", "2h3h 8b7b 3h2h 7b8b ".repeat(3));
    let shown = object(shogi("show -").stdin(game));
    assert!(shown["sfen"].as_str().unwrap().ends_with("2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 14"));
}

#[test]
fn a_final_foul_is_a_warning_and_stays_off_the_board() {
    let run = shogi("show - --to sfen").stdin(FOUL).assert().success();
    assert_eq!(stdout(&run), "5k3/9/9/9/9/9/4P4/9/5K3 b P 3\n");
    assert!(stderr(&run).starts_with("warning: "));
    assert_eq!(object(shogi("show -").stdin(FOUL))["outcome"], "foul white");
}

#[test]
fn bod_reads_back_as_the_same_position() {
    let bod = shogi("show - --to bod").stdin(GAME).assert().success();
    assert_eq!(object(shogi("show -").stdin(stdout(&bod))), at(GAME));
}

#[test]
fn each_form_draws_the_board() {
    for (words, part) in [
        ("show", "L  N  S  G  K"),
        ("show --style japanese", "歩"),
        ("show --to svg", "</svg>"),
        ("show --to ffen --variant mini", "/5/"),
    ] {
        let run = shogi(words).assert().success().stderr_eq("");
        assert!(stdout(&run).contains(part), "{}", stdout(&run));
    }
    assert_ne!(stdout(&shogi("show").assert()), stdout(&shogi("show --flip").assert()));
}

#[test]
fn a_position_reads_back_from_its_fen_and_its_links() {
    let sfen = "4k4/9/4+P4/9/9/9/9/9/4K4 w G2p 1";
    for (form, text) in [
        ("fen", "4k4/9/4+P4/9/9/9/9/9/4K4[Gpp] b 0 1"),
        ("lishogi", "https://lishogi.org/analysis/4k4/9/4+P4/9/9/9/9/9/4K4_w_G2p_1"),
        ("usen", "4k4_9_4zP4_9_9_9_9_9_4K4.w.G2p~0.."),
    ] {
        let run = shogi("show --position").args([sfen, "--to", form]).assert().success();
        assert_eq!(stdout(&run).trim_end(), text);
        assert_eq!(at(text)["sfen"], sfen);
        assert_eq!(object(shogi("show -").stdin(text))["sfen"], sfen);
    }
}

#[test]
fn packed_forms_are_hex_or_floats_and_only_of_standard_shogi() {
    let start = shogi_core::Position::new();
    let psfen = shogi_notation::training::PackedSfen::try_from(&start).unwrap();
    let hcp = shogi_notation::training::Hcp::try_from(&start).unwrap();
    shogi("show --to psfen").assert().success().stdout_eq(format!("{psfen}\n"));
    shogi("show --to hcp").assert().success().stdout_eq(format!("{hcp}\n"));
    let planes = shogi("show --to planes").assert().success();
    assert_eq!(planes.get_output().stdout.len(), 119 * 81 * 4);
    shogi("show --to psfen --variant mini").assert().code(1).stdout_eq("");
}

#[test]
fn a_png_is_as_large_as_the_svg_and_the_extension_chooses_it() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("show --variant dobutsu --style western -o board.png").success().stdout_eq("");
    let png = std::fs::read(sandbox.path("board.png")).unwrap();
    let image = resvg::tiny_skia::Pixmap::decode_png(&png).unwrap();
    let size = format!(r#"width="{}" height="{}""#, image.width(), image.height());
    assert!(stdout(&sandbox.run("show --variant dobutsu --to svg")).contains(&size));
    assert!(image.pixel(image.width() / 2, image.height() / 2).unwrap().is_opaque());
}

#[test]
fn a_gif_has_the_start_and_a_changed_frame_for_each_move() {
    let game = "position sfen rkb/1p1/1P1/BKR b - 1 moves 2c2b 1a2b 1d1c";
    let run = shogi("show - --style figurine --to gif --ply 2 --delay 0.5")
        .stdin(game)
        .assert()
        .success();
    let decoder = gif::DecodeOptions::new().read_info(&run.get_output().stdout[..]).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).collect::<Vec<_>>(), [50, 50, 200]);
    let is_painted =
        |frame: &gif::Frame<'_>| frame.buffer.iter().any(|&it| Some(it) != frame.transparent);
    assert!(frames.iter().all(is_painted));
}

#[test]
fn a_file_that_is_no_font_is_refused() {
    let run = Sandbox::with(&[("a.ttf", "text")]).run("show --to png --font a.ttf").code(1);
    assert!(stderr(&run).contains("a.ttf: not a TrueType or OpenType font"));
}

#[test]
fn a_post_is_drawn_in_its_own_piece_style() {
    for (style, has_kanji) in [("Japanese", true), ("Western", false)] {
        let post = format!(r#"[shogivariant][FEN "Mini"][PieceStyle "{style}"][/shogivariant]"#);
        let run = shogi("show -").stdin(post).assert().success();
        assert_eq!(stdout(&run).contains('歩'), has_kanji);
    }
}

#[test]
fn a_post_that_follows_no_rules_is_still_drawn() {
    let post = r#"Look: [shogivariant][FEN "-K-/(gox90).(rox270)/-k-"] b3b1 [/shogivariant]"#;
    shogi("show - --to ffen").stdin(post).assert().success().stdout_eq("-K-/2(gox90)/-k-\n");
    shogi("show - --ply 0").stdin(post).assert().success();
    shogi("show - --to sfen").stdin(post).assert().code(1).stdout_eq("");
}

#[test]
fn an_illegal_move_in_a_post_of_a_known_variant_is_drawn_with_a_warning() {
    let post = r#"[shogivariant][FEN "Modernshogi"] g7e7 [/shogivariant]"#;
    let run = shogi("show -").stdin(post).assert().success();
    assert!(stderr(&run).starts_with("warning: line 1, column 35: "), "{}", stderr(&run));
}
