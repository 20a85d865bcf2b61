//! Being an engine for XBoard.

use shogi_core::Rules;
use shogi_variants::Variant;

use crate::gui::Gui;

const MATE_IN_1: &str = "setboard 4k4/9/4P4/9/9/9/9/9/9[G] w 0 1";
/// A lion on f6, with pawns to take on g7 and h8.
const LION: &str = "new\nvariant chu\nforce\n\
                    setboard k10r/12/12/12/7p4/6p5/5N6/12/12/12/12/K10R w 0 1";

/// The replies to `lines`, once all of them are done.
fn replies(gui: &mut Gui, lines: &str) -> Vec<String> {
    let mut replies = gui.ask(&format!("{lines}\nping 7"), "pong 7");
    replies.pop();
    replies
}

fn assert_silent(gui: &mut Gui, lines: &str) {
    assert_eq!(replies(gui, lines), [""; 0], "{lines}");
}

#[test]
fn every_variant_on_offer_is_played() {
    let mut gui = Gui::xboard();
    let features = gui.ask("protover 2", "feature done=1").join(" ");
    for wanted in ["setboard=1", "usermove=1", "sigint=0", "option=\"Level -spin 6 1 6\""] {
        assert!(features.contains(wanted), "{wanted}");
    }
    let names = features.split("variants=\"").nth(1).unwrap().split('"').next().unwrap();
    for name in names.split(',') {
        let replies = replies(&mut gui, &format!("new\nvariant {name}\nsd 1\ngo"));
        let is_chess = name.parse::<Variant>().is_ok_and(|it| it.start().is_chess_family());
        let is_known = is_chess || matches!(name, "shogi" | "chu");
        assert_eq!(replies[0].starts_with("setup ("), !is_known, "{name}");
        assert!(replies.last().unwrap().starts_with("move "), "{name}: {replies:?}");
    }
}

#[test]
fn a_size_override_selects_the_variant_and_its_piece_table() {
    let mut gui = Gui::xboard();
    for (name, half, variant) in [
        ("5x5+5_shogi", "P.BR.S...G.+.++.+K", Variant::mini()),
        ("7x7+6_shogi", "S.....FLR.C+.....+.PK", Variant::tori()),
        ("9x9+0_shogi", "PNBRLSE..G.+.++.++K", Variant::sho()),
        ("6x6+6_shogi", "PNBR.S...G.++++.+K", Variant::judkins()),
    ] {
        let board = variant.start().to_string().split(' ').next().unwrap().to_owned();
        let setup = &replies(&mut gui, &format!("new\nvariant {name}"))[0];
        let start = format!("setup ({half}{}) {name} {board}", half.to_lowercase());
        assert!(setup.starts_with(&start), "{setup}");
    }
    assert!(replies(&mut gui, "new\nvariant cannonshogi")[0].starts_with("setup (PRB"));
    let pieces = replies(&mut gui, "new\nvariant torishogi");
    assert!(pieces.contains(&"piece +S& fAbD".to_owned()), "{pieces:?}");
    assert_eq!(
        replies(&mut gui, "variant 8x9+5_shogi"),
        ["Error (unknown variant): variant 8x9+5_shogi"]
    );
}

#[test]
fn after_new_the_engine_answers_the_first_move_and_the_pong_waits_for_it() {
    let replies = replies(&mut Gui::xboard(), "new\nrandom\nsd 2\nusermove c3c4");
    assert!(matches!(&replies[..], [only] if only.starts_with("move ")), "{replies:?}");
}

#[test]
fn force_only_records_moves_and_undo_and_remove_take_them_back() {
    let mut gui = Gui::xboard();
    assert_silent(
        &mut gui,
        "new\nforce\nusermove c3c4\ng7g6\nusermove b2h8=\nundo\nusermove b2h8+",
    );
    assert_silent(&mut gui, "usermove g9h8\nusermove B@e5\nremove\nusermove g9h8");
    assert_eq!(replies(&mut gui, "usermove P@e5"), ["Illegal move: P@e5"]);
    assert_eq!(replies(&mut gui, "new\nundo"), ["Error (no move to take back): undo"]);
}

#[test]
fn chatter_is_ignored_and_an_unknown_command_is_named() {
    let mut gui = Gui::xboard();
    assert_silent(
        &mut gui,
        "accepted ping\nrejected x\ncomputer\nname A B\ndraw\n.\n?\n\notim 5\ncores 1",
    );
    assert_eq!(replies(&mut gui, "frob it"), ["Error (unknown command): frob it"]);
    for bad in ["level x", "st nan", "sd -1", "time", "option Level=9", "memory 0"] {
        assert!(replies(&mut gui, bad)[0].starts_with("Error ("), "{bad}");
    }
}

#[test]
fn after_a_bad_fen_no_move_is_taken_or_made() {
    let mut gui = Gui::xboard();
    let complaint = "tellusererror Illegal position";
    let lines = "new\nsetboard 9/9 w\nusermove c3c4\ngo";
    assert_eq!(replies(&mut gui, lines), [complaint, "Illegal move: c3c4", complaint]);
}

#[test]
fn a_mate_is_counted_in_moves_and_claimed() {
    let mut gui = Gui::xboard();
    let lines = replies(&mut gui, &format!("new\n{MATE_IN_1}\npost\nsd 1\ngo"));
    assert!(lines[0].starts_with("1 100001 ") && lines[0].ends_with(" G@e8"), "{lines:?}");
    assert_eq!(lines[1..], ["move G@e8", "1-0 {checkmate}"]);
    assert_eq!(replies(&mut gui, &format!("new\n{MATE_IN_1}\nusermove G@e8")), ["1-0 {checkmate}"]);
    let lines = replies(&mut gui, "new\nsetboard k8/9/1G7/9/9/9/9/9/9[GG] b 0 1\nsd 3\ngo");
    assert!(lines[lines.len() - 2].contains(" -100001 "), "{lines:?}");
}

#[test]
fn a_repetition_is_claimed_and_played_past_if_the_gui_goes_on() {
    let mut gui = Gui::xboard();
    let moves = ["h2g2", "b8c8", "g2h2", "c8b8"].repeat(3);
    assert_silent(&mut gui, &format!("new\nsd 1\nforce\n{}\nplayother", moves[..11].join("\n")));
    assert_eq!(replies(&mut gui, "usermove c8b8"), ["1/2-1/2 {repetition}"]);
    assert!(replies(&mut gui, "go")[0].starts_with("move "));
}

#[test]
fn a_question_mark_forces_the_move_and_force_withdraws_it() {
    let mut gui = Gui::xboard();
    gui.ask("new\nst 600\ngo\n?", "move ");
    assert_silent(&mut gui, "go\nforce");
    assert_silent(&mut gui, "go\nresult 1-0 {adjudicated}");
}

#[test]
fn analysis_follows_the_moves_and_makes_none_until_exit() {
    let mut gui = Gui::xboard();
    gui.ask("new\nanalyze", "2 ");
    gui.ask("usermove c3c4\n.\nping 1", "pong 1");
    gui.ask("", "1 ");
    gui.ask(&format!("{MATE_IN_1}\nping 2"), "pong 2");
    gui.ask("", "1 100001 ");
    gui.assert_none("move");
    gui.ask("exit\nping 3", "pong 3");
    assert_eq!(gui.quit(), [""; 0]);
}

#[test]
fn pondering_gives_way_to_the_next_command() {
    let mut gui = Gui::xboard();
    gui.ask("new\nhard\nsd 3\ngo", "move ");
    let hint = gui.answer("hint", "Hint: ");
    gui.assert_none("move");
    gui.ask(&format!("time 1000\nusermove {}", hint.trim_start_matches("Hint: ")), "move ");
}

#[test]
fn two_steps_arrive_on_one_line_and_go_out_on_two() {
    let mut gui = Gui::xboard();
    assert_silent(&mut gui, &format!("{LION}\nusermove f6g7,g7f6\nundo\nusermove @@@@"));
    assert_eq!(replies(&mut gui, "usermove @@@@"), ["Illegal move: @@@@"]);
    let both = "setboard k10r/12/12/12/7q4/6d5/5N6/12/12/12/12/K9R1 w 0 1\nsd 2\ngo";
    assert_eq!(replies(&mut gui, both), ["move f6g7,", "move g7h8"]);
}

#[test]
fn a_lifted_piece_gets_its_targets_marked() {
    let mut gui = Gui::xboard();
    let lines = "new\nforce\nusermove c3c4\nusermove g7g6\nlift b2";
    assert_eq!(replies(&mut gui, lines), ["highlight 9/7M1/6M2/5Y3/4Y4/3Y5/2Y6/9/9"]);
    let first = "highlight 12/12/12/12/3YYYYR4/3YYYCY4/3YY1YY4/3YYYYY4/3YYYYY4/12/12/12";
    let second = "highlight 12/12/12/12/5YYR4/5YRY4/5YYY4/12/12/12/12/12";
    assert_eq!(replies(&mut gui, &format!("{LION}\nlift f6\nput g7\nlift g7")), [first, second]);
}

#[test]
fn a_game_takes_no_more_than_100000_plies() {
    let moves = "h2g2\nb8c8\ng2h2\nc8b8\n".repeat(25_000);
    let replies = Gui::xboard().ask(&format!("new\nforce\n{moves}h2g2\nping 1"), "pong");
    assert_eq!(replies, ["Illegal move: h2g2", "pong 1"]);
}

#[test]
fn after_the_handshake_a_new_game_is_chess_unless_it_shows_itself_to_be_shogi() {
    let mut gui = Gui::xboard();
    gui.ask("protover 2", "feature done=1");
    let first = replies(&mut gui, "new\nsd 1\ngo").remove(0);
    assert_silent(&mut gui, &format!("new\nvariant normal\nforce\nuser{first}"));
    assert_silent(&mut gui, "new\nforce\nusermove e2e4\nusermove e7e5");
    assert_silent(&mut gui, "new\nforce\nusermove c3c4\nusermove g7g6");
    assert_eq!(replies(&mut gui, "new\nvariant normal\nusermove c3c4"), ["Illegal move: c3c4"]);
}

#[test]
fn the_chess_family_has_its_own_moves_and_claims() {
    let mut gui = Gui::xboard();
    for (variant, fen, command, expected) in [
        ("normal", "7k/4P1pp/8/8/8/8/8/4K3 w - - 0 1", "usermove e7e8r", &["1-0 {checkmate}"][..]),
        ("normal", "7k/8/6K1/5Q2/8/8/8/8 w - - 0 1", "usermove f5f7", &["1/2-1/2 {stalemate}"]),
        ("normal", "7k/8/8/8/8/8/8/R3K3 w Q - 99 80", "usermove e1c1", &["1/2-1/2 {move-count}"]),
        (
            "crazyhouse",
            "6rk/6pp/8/8/8/8/8/4K3[N] w - - 0 1",
            "go",
            &["move N@f7", "1-0 {checkmate}"],
        ),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/R8/4K4 w 0 1", "usermove a1d1", &["1-0 {checkmate}"]),
    ] {
        let lines = format!("new\nvariant {variant}\nsetboard {fen}\nsd 2\n{command}");
        assert_eq!(replies(&mut gui, &lines), expected, "{fen}");
    }
}

#[test]
fn in_xiangqi_a_draw_by_the_move_count_is_only_offered() {
    let lines =
        "new\nvariant xiangqi\nsetboard 3k5/9/9/9/9/9/9/9/R8/5K3 w 99 80\nsd 1\nusermove a1a2";
    let replies = replies(&mut Gui::xboard(), lines);
    assert!(replies[0] == "offer draw" && replies[1].starts_with("move "), "{replies:?}");
}
