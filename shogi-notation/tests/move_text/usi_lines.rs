//! USI's commands and replies, and Fairy-Stockfish's spelling of them.

use std::time::Duration;

use proptest::collection::vec;
use proptest::option::of;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use proptest::sample::select;
use shogi_core::{Move, Position, Rules, strategies};
use shogi_notation::sfen::PositionLine;
use shogi_notation::usi::{
    BestMove, Bound, Checkmate, Command, EngineOption, GameResult, Go, Info, MateLimit, OptionKind,
    OptionValue, ParseUsiError, Reply, Score, Spelling, Status,
};
use shogi_variants::Variant;

use crate::round_trips::for_all;

const FAIRY: Spelling = Spelling::FairyStockfish;

fn mv() -> impl Strategy<Value = Move> {
    select(&["7g7f", "8h2b+", "P*5e", "+R*2c", "12a11b", "7g6f7g"][..])
        .prop_map(|it| it.parse().unwrap())
}

fn time() -> impl Strategy<Value = Duration> {
    any::<u32>().prop_map(|milliseconds| Duration::from_millis(milliseconds.into()))
}

/// Free text, which may hold spaces and the keywords of other lines.
fn text() -> impl Strategy<Value = String> {
    let words = select(&["Hash", "7g7f", "pv", "quit", "C:\\本 棋\\a.db", "-3", "a  b"][..]);
    vec(words, 1..4).prop_map(|words| words.join(" "))
}

fn go() -> impl Strategy<Value = Go> {
    let mate = prop_oneof![Just(MateLimit::Infinite), time().prop_map(MateLimit::Time)];
    let numbers = any::<(bool, bool, Option<u32>, Option<u32>, Option<u64>)>();
    (numbers, of(mate), vec(of(time()), 6), vec(mv(), 0..3)).prop_map(
        |(numbers, mate, times, moves)| {
            let mut go = Go::default();
            (go.ponder, go.infinite, go.moves_to_go, go.depth, go.nodes) = numbers;
            [go.black_time, go.white_time, go.byoyomi] = [times[0], times[1], times[2]];
            [go.black_increment, go.white_increment, go.move_time] = [times[3], times[4], times[5]];
            (go.mate, go.search_moves) = (mate, moves);
            go
        },
    )
}

fn command() -> impl Strategy<Value = Command> {
    let plain = [Command::Usi, Command::IsReady, Command::NewGame, Command::Stop, Command::Quit];
    let results = select(&[GameResult::Win, GameResult::Lose, GameResult::Draw][..]);
    let game = || strategies::game(Position::new(), 12);
    prop_oneof![
        select(plain.to_vec()),
        any::<bool>().prop_map(|on| Command::Debug { on }),
        (text(), of(text())).prop_map(|(name, value)| Command::SetOption { name, value }),
        text().prop_map(Command::Register),
        game().prop_map(|game| Command::Position(PositionLine::from(&game))),
        game().prop_map(|game| Command::Position(PositionLine::new(game.position(), []))),
        go().prop_map(Command::Go),
        go().prop_map(Command::PonderHit),
        of(results).prop_map(Command::GameOver),
    ]
}

fn info() -> impl Strategy<Value = Info> {
    let score = prop_oneof![
        any::<i32>().prop_map(Score::Centipawns),
        of(0..4_u32).prop_map(Score::Win),
        of(0..4_u32).prop_map(Score::Loss),
    ];
    let scored = (of(score), of(select(&[Bound::Lower, Bound::Upper][..])), of(time()));
    let numbers = any::<([Option<u32>; 7], [Option<u64>; 2])>();
    let lines = (vec(mv(), 0..3), vec(mv(), 0..3), vec(mv(), 0..4), of(mv()), of(text()));
    (scored, numbers, lines).prop_map(|(scored, (small, large), lines)| {
        let mut it = Info::default();
        (it.score, it.bound, it.time) = scored;
        [it.depth, it.selective_depth, it.multi_pv, it.hash_full, ..] = small;
        [.., it.cpu_load, it.current_move_number, it.current_line_thread] = small;
        [it.nodes, it.nodes_per_second] = large;
        (it.current_line, it.refutation, it.pv, it.current_move, it.string) = lines;
        it
    })
}

fn option() -> impl Strategy<Value = EngineOption> {
    let default = || of(text()).prop_map(Option::unwrap_or_default);
    let kind = prop_oneof![
        any::<bool>().prop_map(|default| OptionKind::Check { default }),
        any::<[i64; 3]>().prop_map(|[default, min, max]| OptionKind::Spin { default, min, max }),
        (default(), vec(default(), 0..3))
            .prop_map(|(default, choices)| OptionKind::Combo { default, choices }),
        Just(OptionKind::Button),
        default().prop_map(|default| OptionKind::String { default }),
        default().prop_map(|default| OptionKind::Filename { default }),
    ];
    (text(), kind).prop_map(|(name, kind)| EngineOption::new(name, kind))
}

fn reply() -> impl Strategy<Value = Reply> {
    let status = || select(&[Status::Checking, Status::Ok, Status::Error][..]);
    let no_mate = vec![Checkmate::NoMate, Checkmate::Timeout, Checkmate::NotImplemented];
    prop_oneof![
        select(vec![Reply::UsiOk, Reply::ReadyOk]),
        prop_oneof![text().prop_map(Reply::Name), text().prop_map(Reply::Author)],
        option().prop_map(Reply::Option),
        info().prop_map(Reply::Info),
        (mv(), of(mv())).prop_map(|(mv, ponder)| Reply::BestMove(BestMove::Move { mv, ponder })),
        select(&[BestMove::Resign, BestMove::Win][..]).prop_map(Reply::BestMove),
        vec(mv(), 1..4).prop_map(|moves| Reply::Checkmate(Checkmate::Mate(moves))),
        select(no_mate).prop_map(Reply::Checkmate),
        status().prop_map(Reply::CopyProtection),
        status().prop_map(Reply::Registration),
    ]
}

#[test]
fn every_command_and_reply_reads_back_as_it_was_written() {
    for_all(500, command(), |command| assert_eq!(command.to_string().parse(), Ok(command)));
    for_all(1000, reply(), |reply| assert_eq!(reply.to_string().parse(), Ok(reply)));
}

#[test]
fn the_lines_of_real_engines_are_read() {
    for (line, tidied) in [
        (
            "info depth 4 seldepth 7 time 493 score cp 2419 nodes 30310 nps 61417 pv 2b4d 2h8h\r",
            "info depth 4 seldepth 7 score cp 2419 time 493 nodes 30310 nps 61417 pv 2b4d 2h8h",
        ),
        (
            "info multipv 2 score mate +7 tbhits 0 pv G*5b rep_draw",
            "info multipv 2 score mate 7 pv G*5b",
        ),
        ("info score cp -31 upperbound pv 7g7f (57.14%)", "info score cp -31 upperbound pv 7g7f"),
        ("info score mate -0", "info score mate -0"),
        ("info string score cp 7 pv 7g7f", "info string score cp 7 pv 7g7f"),
        ("bestmove  7g7f ponder (none)", "bestmove 7g7f"),
        (
            "option name Debug Log File type string default ",
            "option name Debug Log File type string default <empty>",
        ),
        (
            "option name N type spin min -1 max 9 default 2",
            "option name N type spin default 2 min -1 max 9",
        ),
    ] {
        assert_eq!(line.parse::<Reply>().unwrap().to_string(), tidied);
    }
}

#[test]
fn an_answer_that_cannot_be_read_is_an_error_and_a_banner_is_no_reply() {
    let why = |line: &str| line.parse::<Reply>().unwrap_err();
    assert_eq!(why("bestmove (none)").to_string(), "`bestmove` cannot be followed by `(none)`");
    for line in ["bestmove", "checkmate", "checkmate G*5b oops", "option name X type dial", "id x"]
    {
        assert_eq!(why(line).code(), "bad-value", "{line}");
    }
    assert_eq!(why("SearchPlayer not searching bestmove resign"), ParseUsiError::UnknownKeyword);
    let mistyped = "position startpos moves 7g7f 3c3".parse::<Command>();
    assert!(matches!(mistyped, Err(ParseUsiError::Position(_))));
}

#[test]
fn free_text_cannot_start_another_line() {
    let command = Command::SetOption { name: "A\rB".into(), value: Some("x\nquit".into()) };
    assert_eq!(command.to_string(), "setoption name A B value x quit");
    assert_eq!(Info::message("a\nbestmove win").to_string(), "info string a bestmove win");
}

#[test]
fn an_option_takes_only_values_of_its_type() {
    let option = |line: &str| match format!("option name USI_Some_Thing type {line}").parse() {
        Ok(Reply::Option(option)) => option,
        other => panic!("{other:?}"),
    };
    assert!(option("button").is_named("uci_something") && !option("button").is_named("Some"));
    let combo = option("combo default a var a var Big One");
    assert_eq!(
        (combo.read_value("big one"), combo.read_value("b")),
        (Some("Big One".into()), None)
    );
    let check = option("check default true");
    assert_eq!((check.read_value("0"), check.read_value("no")), (Some(false.into()), None));
    assert_eq!(option("filename").read_value("<empty>"), Some(OptionValue::Text(String::new())));
}

#[test]
fn fairy_stockfish_has_its_own_letters_and_turns_back_with_a_minus() {
    for (variant, ours, theirs) in [
        (
            Variant::kyoto(),
            "position sfen pgkst/5/5/5/TSKGP b - 1 moves 5e5d+ 1a1b+ 4e4d+",
            "position sfen p+nks+l/5/5/5/+LSK+NP b - 1 moves 5e5d- 1a1b- 4e4d+",
        ),
        (
            Variant::kyoto(),
            "position sfen k4/5/2r2/5/B3K b T2gp 9 moves T*3d N*2c 5e4d+ 3c3d+",
            "position sfen k4/5/2+p2/5/+S3K b L2np 9 moves +L*3d N*2c 5e4d- 3c3d-",
        ),
        (Variant::kyoto(), "go searchmoves 5e5d+ 5e4d+", "go searchmoves 5e5d- 5e4d-"),
        (Variant::kyoto(), "info currmove 2e2d+ pv 2e2d+", "info currmove 2e2d- pv 2e2d-"),
        (Variant::kyoto(), "info pv T*1b string T*1b a/t", "info pv +L*1b string T*1b a/t"),
        (Variant::kyoto(), "move a1a2+", "move a1a2-"),
        (Variant::dobutsu(), "rk1/1+P1/3/1KR w BPb 4", "gl1/1+C1/3/1LG w ECe 4"),
        (Variant::dobutsu(), "setboard rk1/3/3/1KR[BPb] b 0 2", "setboard gl1/3/3/1LG[ECe] b 0 2"),
        (Variant::dobutsu(), "bestmove P*2c ponder R*1a", "bestmove C*2c ponder G*1a"),
        (
            Variant::micro(),
            "position sfen k3/1p2/1+Rp1/4/3K b - 1 moves 3c3b+",
            "position sfen k3/1p2/1+Rp1/4/3K b - 1 moves 3c3b-",
        ),
        (Variant::mini(), "bestmove R*3c", "bestmove R*3c"),
    ] {
        let start = variant.start();
        assert_eq!(FAIRY.encode(ours, &start), theirs);
        assert_eq!([theirs, ours].map(|line| FAIRY.decode(line, &start)), [ours, ours]);
        assert_eq!(Spelling::Standard.encode(ours, &start), ours);
    }
}

#[test]
fn any_game_survives_the_spelling_of_fairy_stockfish() {
    for start in [Variant::kyoto(), Variant::dobutsu(), Variant::micro()].map(|it| it.start()) {
        for_all(40, strategies::game(start.clone(), 40), |game| {
            let half = game.moves().len() / 2;
            let rest = game.moves()[half..].iter().copied();
            let line = PositionLine::new(&game.positions()[half], rest).to_string();
            assert_eq!(FAIRY.decode(&FAIRY.encode(&line, &start), &start.initial()), line);
        });
    }
}
