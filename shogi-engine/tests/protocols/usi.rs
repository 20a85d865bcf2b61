//! Searching over USI.

use shogi_core::{Position, Rules};
use shogi_engine::usi::MAX_LINE_BYTES;
use shogi_notation::sfen::PositionLine;

use crate::gui::Gui;

const MATE_IN_1: &str = "position sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1";
const MATE_IN_3: &str = "position sfen 3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1";

fn assert_legal(position: &str, answer: &str) {
    let line: PositionLine = position.parse().unwrap();
    let mut position = line.to_position(&Position::new()).unwrap();
    let words: Vec<&str> = answer.split(' ').collect();
    assert!(matches!(words[..], ["bestmove", _] | ["bestmove", _, "ponder", _]), "{answer}");
    for word in words.iter().skip(1).step_by(2) {
        position.play(word.parse().unwrap()).unwrap();
    }
}

fn count(replies: &[String], start: &str) -> usize {
    replies.iter().filter(|reply| reply.starts_with(start)).count()
}

#[test]
fn each_kind_of_limit_gives_one_legal_move() {
    let position = "position startpos moves 7g7f";
    for limits in [
        "depth 2",
        "depth 0",
        "nodes 500",
        "nodes 0",
        "movetime 5",
        "btime 0 wtime 0 byoyomi 20",
        "btime 0 wtime 0 byoyomi 0",
        "btime 99999999999999999999999 wtime -3",
        "btime 100 wtime 100 binc 10 winc 10 movestogo 0",
        "wtime 100 movestogo 5",
    ] {
        let mut gui = Gui::usi();
        assert_legal(position, &gui.answer(&format!("{position}\ngo {limits}"), "bestmove"));
        assert_eq!(count(&gui.quit(), "bestmove"), 0, "{limits}");
    }
}

#[test]
fn any_spacing_and_unknown_words_are_accepted() {
    let lines =
        "\u{feff}joho \t position  startpos  frob moves\t7g7f\r\n\r\ngo  quickly depth\t1\r";
    assert_legal("startpos moves 7g7f", &Gui::usi().answer(lines, "bestmove"));
}

#[test]
fn debug_register_and_an_idle_stop_or_ponderhit_get_no_reply() {
    let lines = "debug on\nregister name quit code 1\nstop\nponderhit\ngameover draw\nisready";
    assert_eq!(Gui::usi().ask(lines, "readyok"), ["readyok"]);
}

#[test]
fn searchmoves_limits_the_choice() {
    let answer = Gui::usi().answer("go searchmoves 1i1h depth 2", "bestmove");
    assert!(answer.starts_with("bestmove 1i1h"), "{answer}");
}

#[test]
fn infinite_holds_the_move_back_even_with_a_mate_found() {
    let mut gui = Gui::usi();
    let info = gui.answer(&format!("{MATE_IN_1}\ngo infinite"), "info depth");
    assert!(info.contains(" score mate 1 ") && info.ends_with(" pv G*5b"), "{info}");
    gui.assert_none("bestmove");
    assert_eq!(count(&gui.ask("isready", "readyok"), "bestmove"), 0);
    assert_eq!(gui.answer("stop", "bestmove"), "bestmove G*5b");
    gui.send("stop");
    assert_eq!(count(&gui.quit(), "bestmove"), 0);
}

#[test]
fn being_mated_is_a_negative_count_of_plies() {
    let replies = Gui::usi().ask(&format!("{MATE_IN_3} moves 1f5b+\ngo depth 4"), "bestmove");
    assert!(replies[replies.len() - 2].contains(" score mate -2 "), "{replies:?}");
}

#[test]
fn ponder_waits_for_the_hit_and_then_keeps_to_the_clock() {
    let position = "position startpos moves 7g7f 3c3d";
    let mut gui = Gui::usi();
    gui.send(&format!("{position}\ngo ponder btime 0 wtime 0 byoyomi 20"));
    gui.assert_none("bestmove");
    assert_legal(position, &gui.answer("ponderhit", "bestmove"));
}

#[test]
fn an_early_ponder_takes_its_clocks_from_the_hit() {
    let mut gui = Gui::usi();
    gui.ask("position startpos\ngo ponder", "info depth");
    assert_legal("startpos", &gui.answer("ponderhit btime 0 wtime 0 byoyomi 20", "bestmove"));
    assert_eq!(count(&gui.quit(), "bestmove"), 0);
}

#[test]
fn a_ponder_miss_gives_a_move_to_discard_and_then_the_real_one() {
    let mut gui = Gui::usi();
    let lines = format!("position startpos\ngo ponder btime 9000\nstop\n{MATE_IN_1}\ngo depth 1");
    assert_legal("startpos", &gui.answer(&lines, "bestmove"));
    assert_eq!(gui.answer("", "bestmove"), "bestmove G*5b");
}

#[test]
fn a_game_that_ends_in_mid_search_still_gets_its_one_move() {
    for ending in ["stop\ngameover lose", "gameover lose"] {
        let replies = Gui::usi().ask(&format!("go byoyomi 600000\n{ending}\nisready"), "readyok");
        assert_eq!(count(&replies, "bestmove"), 1, "{ending}");
    }
}

#[test]
fn every_go_is_answered_though_the_gui_never_waits() {
    let mut gui = Gui::usi();
    gui.send("go infinite\ngo depth 2\ngo ponder\ngo mate infinite\ngo movetime 600000");
    let replies = gui.quit();
    assert_eq!((count(&replies, "bestmove"), count(&replies, "checkmate")), (4, 1));
}

#[test]
fn a_mated_engine_resigns() {
    let answer = Gui::usi().answer(&format!("{MATE_IN_1} moves G*5b\ngo depth 1"), "bestmove");
    assert_eq!(answer, "bestmove resign");
}

#[test]
fn play_goes_on_past_a_repetition_and_the_move_limit() {
    let mut gui = Gui::usi();
    gui.send("setoption name MaxMovesToDraw value 14");
    for plies in [12, 13, 14, 15, 16, 400] {
        let moves: Vec<_> =
            ["2h3h", "8b7b", "3h2h", "7b8b"].into_iter().cycle().take(plies).collect();
        let position = format!("position startpos moves {}", moves.join(" "));
        assert_legal(&position, &gui.answer(&format!("{position}\ngo depth 2"), "bestmove"));
    }
}

#[test]
fn after_a_bad_position_the_engine_says_why_and_risks_no_move() {
    let mut gui = Gui::usi();
    let overlong = format!("startpos moves{}", " 7g7f".repeat(MAX_LINE_BYTES / 5));
    for bad in
        ["", "sfen 9/9 b", "startpos moves 7g7e", "startpos moves 7g7f 3c3", "将棋", &overlong]
    {
        let replies =
            gui.ask(&format!("position startpos\nposition {bad}\ngo depth 1"), "bestmove");
        assert!(replies[0].starts_with("info string ") && replies[0].len() < 200, "{replies:?}");
        assert_eq!(replies.last().unwrap(), "bestmove resign");
    }
    assert_legal("startpos", &gui.answer("position startpos\ngo depth 1", "bestmove"));
}

#[test]
fn go_mate_gives_the_whole_line_or_says_why_not() {
    let mut gui = Gui::usi();
    let answer = gui.answer(&format!("{MATE_IN_3}\ngo mate infinite"), "checkmate");
    let line = format!("{MATE_IN_3} moves {}", answer.trim_start_matches("checkmate "));
    let game = line.parse::<PositionLine>().unwrap().to_game(&Position::new()).unwrap();
    assert!(game.moves().len() == 3 && game.outcome().is_some(), "{answer}");
    assert_eq!(gui.answer("position startpos\ngo mate 60000", "checkmate"), "checkmate nomate");
    let answer = gui.answer("setoption name USI_Variant value mini\ngo mate 100", "checkmate");
    assert_eq!(answer, "checkmate notimplemented");
    assert_eq!(count(&gui.quit(), "bestmove"), 0);
}

#[test]
fn a_flood_of_commands_ends_an_endless_search_rather_than_fill_the_memory() {
    let long = format!("setoption name {}\n", "x".repeat(MAX_LINE_BYTES / 2));
    for flood in ["position startpos\n".repeat(5000), long.repeat(40)] {
        let answer = Gui::usi().answer(&format!("{MATE_IN_1}\ngo infinite\n{flood}"), "bestmove");
        assert_eq!(answer, "bestmove G*5b");
    }
}

#[test]
fn no_number_of_isready_ends_a_search() {
    let mut gui = Gui::usi();
    gui.send(&format!("{MATE_IN_1}\ngo infinite\n{}", "isready\n".repeat(5000)));
    gui.assert_none("bestmove");
}

#[test]
fn a_position_may_extend_shorten_or_replace_the_last_one() {
    let mut gui = Gui::usi();
    for moves in ["7g7f 3c3d", "7g7f 3c3d 8h2b+", "7g7f", "2g2f 8c8d 2f2e", "", "2g2f 3c3d"] {
        let position = format!("position startpos moves {moves}");
        assert_legal(&position, &gui.answer(&format!("{position}\ngo depth 2"), "bestmove"));
    }
}

#[test]
fn the_engine_answers_in_the_spelling_that_the_gui_shows() {
    let mut gui = Gui::usi();
    let mut best = |lines: &str, only: &str| {
        let replies = gui.ask(&format!("{lines}\ngo depth 1 searchmoves {only}"), "bestmove");
        assert!(replies[0].contains(&format!(" pv {only}")), "{replies:?}");
        assert!(replies.last().unwrap().starts_with(&format!("bestmove {only}")), "{replies:?}");
    };
    best("setoption name USI_Variant value kyotoshogi", "5e5d+");
    best("position startpos moves 5e5d-", "1a1b-");
    best("position startpos moves 5e5d+", "1a1b+");
    best("position sfen k3+l/5/5/5/4K b L 1", "+L*3c");
    best("position sfen k3t/5/5/5/4K b T 1", "T*3c");
    best("setoption name USI_Variant value dobutsu\nposition sfen gl1/3/3/1LG b C 1", "C*1b");
    best("setoption name USI_Variant value micro\nposition sfen k3/1p2/1+R2/4/3K b - 1", "3c3b-");

    let lines = "setoption name UCI_Variant value kyotoshogi\nposition sfen k4/5/5/5/4K b P 1";
    gui.send("setoption name MultiPV value 99");
    let replies = gui.ask(&format!("{lines}\ngo depth 1"), "bestmove").join(" ");
    assert!(replies.contains("pv +P*") && !replies.contains("R*"), "{replies}");
}
