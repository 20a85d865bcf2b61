//! Records of the chess family, as chess programs write and read them.

use std::path::Path;

use shogi_core::{Color, Game, Language, Localize, Rules};
use shogi_notation::forum::Document;
use shogi_notation::xboard::write_fen;
use shogi_notation::{EvaluationScore, Format, Loss, Notation, Record, WriteError};
use shogi_variants::Variant;

use crate::{error, games, losses, record, shown};

const ROSTER: &str = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
                      [White \"North\"]\n[Black \"South\"]\n[Result \"*\"]\n";

fn in_uci(record: &Record) -> String {
    Notation::Uci.spell_line(record.start(), None, record.moves()).unwrap().join(" ")
}

fn variant_of(text: &str) -> String {
    record(text).start().variant_name().to_owned()
}

fn move_text(record: &Record) -> String {
    shown(record, Format::Pgn).split_once("\n\n").unwrap().1.replace('\n', " ")
}

#[test]
#[ignore = "needs SHOGI_TEST_DATA"]
fn real_games_reach_their_final_positions_and_survive_being_written() {
    let folder = Path::new(&std::env::var("SHOGI_TEST_DATA").unwrap()).join("variants/pgn");
    let table = std::fs::read_to_string(folder.join("pgn.tsv")).unwrap();
    assert!(table.lines().count() > 20);
    for row in table.lines().skip(1) {
        let [file, number, plies, fen] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut all = games(std::fs::read(folder.join(file)).unwrap());
        let game = all.remove(number.parse::<usize>().unwrap() - 1).expect(row);
        assert_eq!(game.moves().count().to_string(), plies, "{row}");
        let last = game.positions().last().unwrap();
        let expected = last.variant().position(fen).unwrap();
        assert_eq!((&last, last.move_number()), (&expected, expected.move_number()), "{row}");
        // Programs differ on the clock in these two.
        if !file.contains("crazyhouse") && !file.contains("xiangqi") {
            assert_eq!(write_fen(&last), fen);
        }
        let copy = record(&shown(&game, Format::Pgn));
        assert_eq!(shown(&copy, Format::Pgn), shown(&game, Format::Pgn), "{row}");
        assert_eq!(
            (in_uci(&copy), copy.nodes().count() >= game.nodes().count()),
            (in_uci(&game), true)
        );
        assert!(
            record(&shown(&game, Format::Usi)).moves().eq(game.moves())
                || losses(&game, Format::Usi).contains(&Loss::Variant)
        );
    }
}

#[test]
fn pgn_with_no_variant_is_chess_when_it_is_chess() {
    for text in [
        "1. e4 1-0",
        "[Variant \"Standard\"]\n1. Nf3",
        "[Variant \"From Position\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n1. O-O",
        &format!("{ROSTER}\n*"),
        "position startpos moves e2e4 e7e5",
        "4k3/8/8/8/8/8/8/4K2R w K - 0 1",
    ] {
        assert_eq!(variant_of(text), "chess", "{text}");
    }
    assert_eq!(variant_of("[FEN \"4k3/8/8/8/8/8/8/4K3[Q] w - - 0 1\"]\n1. Q@e4+"), "crazyhouse");
    assert_eq!(variant_of(&write_fen(&Variant::gothic().start())), "gothic");
    assert_eq!(record(&format!("{ROSTER}\n1. e4 *")).player(Color::Black), Some("North"));
}

#[test]
fn untagged_pgn_of_shogi_is_read_only_where_the_format_is_named() {
    let named = |text: &str| {
        let mut reader = shogi_notation::read(text.as_bytes()).with_format(Format::Pgn);
        reader.next().unwrap().unwrap().start().variant_name().to_owned()
    };
    assert!(error("1. c4 g6 2. Bxh8+").ends_with("above moves that are not chess"));
    assert_eq!(named("1. c4 g6 2. Bxh8+"), "shogi");
    assert_eq!(named("1. c4 g6"), "shogi");
    assert_eq!(named("1. e4 e5"), "chess");
    assert_eq!(named(&format!("{ROSTER}\n1. c4 g6 *")), "chess");
}

#[test]
fn moves_are_read_however_programs_and_people_spell_them() {
    let start = "[FEN \"r3k3/6P1/8/3pP3/8/8/8/1N2K2R w Kq d6 0 1\"]\n";
    for moves in [
        "1. exd6 O-O-O 2. g8=Q Kb7 3. O-O Rxg8+ 4. Kh1",
        "1.exd6 e.p. 0-0-0 2.g8Q Kb7 3.0-0 Rxg8 4.Kh1",
        "1. ed6ep o-o-o 2. g8=♕ ♚b7 3. ♔g1 ♜xg8+ 4. ♔h1",
        "1. e5d6 e8c8 2. g7g8q c8b7 3. e1h1 d8g8 4. g1h1",
        "1. e5xd6 O-O-O! 2. g7-g8=Q +- Kc8-b7 3. O-O?? = Rd8xg8+ 4. Kg1-h1",
    ] {
        assert_eq!(
            in_uci(&record(&format!("{start}{moves}"))),
            "e5d6 e8c8 g7g8q c8b7 e1g1 d8g8 g1h1"
        );
    }
}

#[test]
fn nags_comments_clocks_and_variations_are_written_as_chess_programs_read_them() {
    let game = record(
        "1. e4 { [%eval 0.17] [%clk 0:03:00] } 1... e5?! $14 (1... c5 {-0.20/9}) 2. Qh5 Nc6 3. Bc4 \
         Nf6 $4 { [%eval #1] } 4. Qxf7# 1-0",
    );
    assert_eq!(
        move_text(&game),
        "1. e4 {[%eval 0.17] [%clk 0:03:00]} 1... e5 $6 $14 (1... c5 {-0.20/9}) 2. Qh5 Nc6 3. Bc4 \
         Nf6 $4 {[%eval #1]} 4. Qxf7# 1-0"
    );
    assert!(!shown(&game, Format::Pgn).contains("Variant"));
    assert_eq!(record(&shown(&game, Format::Pgn)), game);
    let scores: Vec<_> = game.main_line().filter_map(|it| Some(it.evaluation()?.score)).collect();
    let mate = EvaluationScore::Mate { winner: Color::Black, plies: Some(1) };
    assert_eq!(scores, [EvaluationScore::Centipawns(17), mate]);
}

#[test]
fn an_ending_names_its_winner_as_chess_does() {
    let mut game = Game::from(Variant::chess());
    game.lose_on_time(Color::White).unwrap();
    let ended = Record::from(&game);
    assert_eq!(move_text(&ended), "{White wins: time} 1-0");
    assert_eq!(record(&shown(&ended, Format::Pgn)), ended);
    assert_eq!(record("1. e4 e5 White resigns").winner(), Some(Color::White));
}

#[test]
fn xiangqi_is_read_with_either_ranks_and_either_letters() {
    for (head, moves) in [
        ("[Variant \"xiangqi\"]", "1. Che2 Hg7 2. g4 Ece7"),
        ("[Variant \"Xiangqi\"]", "1. Che3 Ng8 2. Pg5 Bce8"),
        ("[Variant \"xiangqi\"]", "1. h3e3 h10g8 2. g4g5 c10e8"),
        ("[Game \"Chinese Chess\"]\n[Red \"North\"]", "1. H2-E2 H9-G7 2. G3-G4 C9-E7"),
    ] {
        let game = record(&format!("{head}\n{moves}"));
        assert_eq!(in_uci(&game), "h3e3 h10g8 g4g5 c10e8", "{moves}");
        assert_eq!(move_text(&game), "1. Che2 Hg7 2. g4 Ece7 *");
    }
}

#[test]
fn an_error_names_sides_and_squares_as_the_variant_does() {
    assert_eq!(error("1. e4 e5 2. Nxf3"), "line 1, column 13: there is nothing to capture on f3");
    assert!(error("1. e4 e5 2. Nf4").ends_with("White has no knight that can go to f4 as written"));
    assert!(error("[Variant \"shatranj\"]\n1. O-O").ends_with("White cannot castle"));
    let why = "1. e4 e5 2. Nf4".parse::<Record>().unwrap_err();
    assert!(why.display(Language::Japanese).to_string().contains("白のナイト"));
}

#[test]
fn a_null_move_is_refused_and_not_skipped() {
    for null in ["--", "Z0", "@@@@", "--!"] {
        for moves in ["1. d4 d5 2. e4 NULL 3. e5 *", "1. e4 e5 (1... NULL) *", "1. e4 e5\nNULL *"] {
            let why = error(&moves.replace("NULL", null));
            assert!(why.ends_with("null moves are not supported"), "{null} in {moves}: {why}");
        }
    }
}

#[test]
fn chess960_is_refused_without_its_tag_too() {
    let shuffled =
        |rights| format!("[FEN \"bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w {rights}\"]\n1. e4");
    for rights in ["KQkq", "GEge"] {
        assert!(error(&shuffled(rights)).ends_with("Chess960 is not supported"), "{rights}");
    }
    assert_eq!(in_uci(&record(&shuffled("-"))), "e2e4");
    let stale = record("[FEN \"4k3/8/8/8/8/8/8/R4RK1 w KQkq - 0 1\"]\n1. Kh1");
    assert_eq!(write_fen(stale.start()), "4k3/8/8/8/8/8/8/R4RK1 w - - 0 1");
}

#[test]
fn a_nag_needs_no_space_before_it_and_a_check_mark_may_follow_en_passant() {
    assert_eq!(move_text(&record("1. e4$1 e5$2$14 *")), "1. e4 $1 e5 $2 $14 *");
    let game = record("[FEN \"8/2k5/8/3pP3/8/8/8/4K2R w K d6\"]\n1. exd6 e.p.+ Kxd6 2. O-O$5");
    assert_eq!(move_text(&game), "1. exd6+ Kxd6 2. O-O $5 *");
}

#[test]
fn a_result_that_disagrees_is_refused_without_a_word_of_sente() {
    assert!(error("1. e4 e5 White resigns 1-0").ends_with("words that agree with the result"));
}

#[test]
fn a_record_goes_on_past_a_draw_that_was_not_claimed() {
    let game = record("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 99 80\"]\n80. Ra2 Kd8 81. Ra7 1-0");
    assert_eq!((game.moves().count(), game.winner()), (3, Some(Color::Black)));
    assert_eq!(game.to_game().unwrap_err().code(), "goes-on");
}

#[test]
fn only_pgn_and_a_uci_line_hold_the_chess_family() {
    let game = record("1. e4 e5");
    let line =
        "position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 moves e2e4 e7e5";
    assert_eq!((shown(&game, Format::Usi).as_str(), &record(line)), (line, &game));
    for &format in Format::ALL.iter().filter(|it| !matches!(it, Format::Pgn | Format::Usi)) {
        let why = game.write(format).unwrap_err();
        assert!(matches!(why, WriteError::Variant { .. }), "{format}");
        assert_eq!(why.to_string(), format!("{format} cannot hold a game of chess; pgn can"));
    }
    assert_eq!(Document::from_record(&game).unwrap_err().code(), "unsupported-variant");
}

#[test]
fn a_variant_in_shogis_notation_keeps_its_castling_and_its_choice_of_promotion() {
    let mut definition = Variant::chess().derive("turned-chess");
    definition.coordinates = shogi_core::Coordinates::Shogi;
    let variant = Variant::new(definition).unwrap();
    let chess = record("[FEN \"r3k3/6P1/8/3pP3/8/8/8/1N2K2R w Kq d6 0 1\"]\n1. exd6 O-O-O 2. g8=N");
    let mut game = Game::from(variant.position(&chess.start().to_string()).unwrap());
    chess.moves().for_each(|mv| game.play(mv).unwrap());
    let own = Record::from(&game);
    for format in [Format::Psn, Format::Pgn, Format::Usi] {
        let written = own.write(format).unwrap();
        let mut reader = shogi_notation::read(written.bytes()).with_variant(variant.clone());
        assert_eq!(reader.next().unwrap().unwrap(), own, "{format}");
    }
    assert_eq!(own.write(Format::Forum).unwrap_err().code(), "variant");
}
