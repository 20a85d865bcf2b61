//! Refereeing scripted XBoard engines.

use std::time::Duration;

use shogi_core::{Color, Game, Outcome, Reason, TimeControl};
use shogi_engine::matches::{Entrant, Fault, Protocol, StartError, Verdict};
use shogi_engine::{Limits, Score};
use shogi_variants::Variant;

use crate::mock::{entrant, game, opening, start};

fn terms() -> Entrant {
    let clock =
        TimeControl::new(Duration::from_secs(65)).with_increment(Duration::from_millis(500));
    entrant(Protocol::Xboard, Limits::clock(clock))
}

#[test]
fn the_engine_gets_the_variant_the_clock_and_only_the_moves_that_are_new_to_it() {
    let start = opening(&Variant::mini(), "startpos moves 5d5c");
    let white = ["# thinking;3 100002 4 500 1. ... Pe3 2. a1a2 junk;wait 1500;move e4e3", "resign"];
    let (played, [_, sent]) = game(&terms(), &start, [&["move a1a2"], &white]);
    assert_eq!(played.outcome, Outcome::win(Color::Black, Reason::Resignation));
    assert_eq!(
        (played.thoughts[0].score, played.thoughts[0].line.len()),
        (Some(Score::WinIn(3)), 2)
    );
    assert!(sent.contains(&"rejected san".to_owned()));
    let expected = "new;variant minishogi;force;easy;post;level 0 1:05 0.5;ping 1;\
                    usermove a2a3;time 6500;otim 6500;go;force;\
                    usermove a1a2;time 6400;otim 6550;go;force;result 1-0 {resignation}";
    assert!(sent.join(";").ends_with(expected), "{sent:?}");
}

#[test]
fn a_move_on_two_lines_and_a_pass_reach_the_other_engine() {
    let start = opening(&Variant::chu(), "k10n/12/12/12/7p4/6p5/5N6/12/12/12/12/K10R b - 1");
    let black = ["move f6g7,;move g7f6", "resign"];
    let (played, [to_black, to_white]) = game(&terms(), &start, [&black, &["move @@@@"]]);
    assert_eq!(played.game.moves()[0].to_string(), "7g6f7g");
    assert!(to_white.contains(&"usermove f6g7,g7f6".to_owned()), "{to_white:?}");
    assert!(to_black.contains(&"usermove @@@@".to_owned()), "{to_black:?}");
    assert!(to_black.iter().any(|line| line.starts_with("setboard k10n/")), "{to_black:?}");
}

#[test]
fn claiming_a_loss_resigns_and_any_other_unfounded_claim_is_a_fault() {
    let verdict = |reply| {
        let (played, _) = game(&terms(), &opening(&Variant::shogi(), "startpos"), [&[reply], &[]]);
        assert_eq!(played.outcome.winner, Some(Color::White), "{reply}");
        played.verdict
    };
    assert_eq!(verdict("0-1 {White resigns}"), Verdict::Rules);
    assert!(matches!(verdict("1-0 {mate}"), Verdict::Fault(Fault::FalseClaim { .. })));
    assert!(matches!(verdict("1/2-1/2 {bored}"), Verdict::Fault(Fault::FalseClaim { .. })));
    assert!(matches!(verdict("Illegal move: c3c4"), Verdict::Fault(Fault::Refusal { .. })));
    assert!(matches!(verdict("offer draw;move c3c5"), Verdict::Fault(Fault::IllegalMove { .. })));
}

#[test]
fn terms_that_the_engine_cannot_meet_are_refused_at_the_start() {
    let nodes = entrant(Protocol::Xboard, Limits::nodes(9));
    assert_eq!(start(&nodes, &Variant::shogi(), &[]).unwrap_err(), StartError::Nodes);
    assert!(matches!(start(&terms(), &Variant::tori(), &[]), Err(StartError::Variant(_))));
}

#[test]
fn chess_is_refereed_as_winboard_does() {
    let play = |fen: &str, [first, second]: [&[&str]; 2]| {
        let start = Game::from(Variant::chess().position(fen).unwrap());
        game(&terms(), &start, [first, second])
    };
    let rooks = "r3k3/8/8/8/8/8/8/4K2R w K - 0 1";
    let shuffle = [["move h1h2", "move h2h1"], ["move a8a7", "move a7a8"]].map(|it| it.repeat(3));
    for (fen, replies, result) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", [&["move a1a8"][..], &[]], "White wins by checkmate"),
        (
            "4k3/8/8/8/8/8/4r3/4K1N1 w - - 0 1",
            [&["move g1e2"], &[]],
            "Draw by insufficient material",
        ),
        (&rooks.replace("0 1", "99 80"), [&["move O-O"], &[]], "Draw by the move-count rule"),
        (rooks, [&shuffle[0], &shuffle[1]], "Draw by repetition"),
        (rooks, [&["1/2-1/2 {Draw by repetition}"], &[]], "White forfeits"),
    ] {
        let (played, _) = play(fen, replies);
        assert!(played.to_string().starts_with(result), "{played}");
    }
}

#[test]
fn a_chess_engine_without_setboard_gets_its_position_by_edit() {
    let start = Game::from(Variant::chess().position("4k3/8/8/8/8/8/8/4K2R w - - 0 1").unwrap());
    let (_, [sent, _]) = game(&terms(), &start, [&["resign"], &[]]);
    assert!(sent.join(";").contains("new;force;easy;post;edit;#;Ke1;Rh1;c;Ke8;.;"), "{sent:?}");
}
