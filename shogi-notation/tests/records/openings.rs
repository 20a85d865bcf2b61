//! The names of castles and openings.

use std::collections::HashSet;
use std::path::Path;

use shogi_core::{Color, Move, Rules, Size};
use shogi_notation::Record;
use shogi_notation::collection::{Filter, Side};
use shogi_notation::opening::{self, Appearance, Catalogue, Kind};

use crate::record;

/// An opponent who builds a castle and keeps out of the way, with Black's coordinates.
const QUIET_OPPONENT: &str = "2g2f 3i4h 5i6h 6h7h 4i5h 9g9f 1g1f 3g3f 7i6h 4g4f 4h4g 2i3g 2h2i \
                              5h4h 6i5h 1i1h 9i9h 2i1i 1i2i 2i1i 1i2i 2i2h 2h2i 2i3i 3i2i 2i4i";

fn parsed(moves: &str) -> impl Iterator<Item = Move> {
    moves.split_whitespace().map(|text| text.parse().unwrap())
}

fn flipped(moves: &str) -> impl Iterator<Item = Move> {
    parsed(moves).map(|mv| mv.flipped(Size::STANDARD))
}

fn played(moves: impl IntoIterator<Item = Move>) -> Option<Record> {
    let mut record = Record::default();
    let mut editor = record.edit();
    moves.into_iter().try_for_each(|mv| editor.play(mv).ok().map(drop))?;
    record.foul().is_none().then_some(record)
}

/// The game in which Black plays `moves` against the quiet opponent.
fn built(moves: &str) -> Option<Record> {
    let turns = parsed(moves).zip(flipped(QUIET_OPPONENT)).flat_map(|(own, reply)| [own, reply]);
    played(turns.take(2 * parsed(moves).count() - 1))
}

fn table(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once('\t').unwrap())
}

fn listed(names: Vec<Appearance<'_>>) -> String {
    let names = names.iter().map(|it| format!("{} {}", it.name.japanese(), it.ply));
    names.collect::<Vec<_>>().join(", ")
}

/// Black's and White's openings, each with its ply.
fn openings(moves: &str) -> [String; 2] {
    let names = opening::classify(&record(&format!("startpos moves {moves}")));
    Color::ALL.map(|color| listed(names.openings(color)))
}

/// Says what is wrong, unless the last move of `game` gives `color` the name.
fn fault(name: &str, color: Color, game: Option<Record>) -> Option<String> {
    let Some(game) = game else { return Some(format!("{name}, {color}: an illegal move")) };
    let names = opening::classify(&game);
    let all = [names.openings(color), names.castles(color)].concat();
    let last = game.moves().count() as u32;
    let is_right = all.iter().any(|it| it.name.japanese() == name && it.ply == last);
    (!is_right).then(|| format!("{name} {last}, {color}: {}", listed(all)))
}

#[test]
fn each_castle_is_named_for_both_colours_at_the_move_that_completes_it() {
    let mut faults = Vec::new();
    for (name, moves) in table(include_str!("openings/castles.tsv")) {
        let white =
            parsed(QUIET_OPPONENT).zip(flipped(moves)).flat_map(|(first, own)| [first, own]);
        faults.extend(fault(name, Color::Black, built(moves)));
        faults.extend(fault(name, Color::White, played(white)));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_opening_is_named_for_both_colours_at_the_move_that_completes_it() {
    let mut faults = Vec::new();
    for (name, moves) in table(include_str!("openings/openings.tsv")) {
        // For White to play the same moves, Black first spends one on an edge pawn.
        let white =
            parsed("9g9f 1g1f").find_map(|it| played([it].into_iter().chain(flipped(moves))));
        faults.extend(fault(name, Color::Black, played(parsed(moves))));
        faults.extend(fault(name, Color::White, white));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_name_but_the_families_has_a_move_order_in_the_tables() {
    let tables = [include_str!("openings/castles.tsv"), include_str!("openings/openings.tsv")];
    let [castles, openings] = tables.map(|it| table(it).map(|row| row.0).collect::<HashSet<_>>());
    assert!(castles.len() >= 40 && openings.len() >= 50);
    let names = Catalogue::built_in().names().map(|name| name.japanese());
    let untested: Vec<_> =
        names.filter(|it| !castles.contains(it) && !openings.contains(it)).collect();
    assert_eq!(untested, ["美濃囲い", "矢倉囲い", "穴熊", "振り飛車"]);
}

#[test]
fn a_filter_for_one_name_agrees_with_the_whole_classification() {
    let castles = table(include_str!("openings/castles.tsv")).filter_map(|row| built(row.1));
    let openings =
        table(include_str!("openings/openings.tsv")).filter_map(|row| played(parsed(row.1)));
    let games: Vec<_> =
        castles.chain(openings).map(|game| (opening::classify(&game), game)).collect();
    for name in Catalogue::built_in().names() {
        for (side, color) in [(Side::Black, Color::Black), (Side::White, Color::White)] {
            let filter = Filter::new().name(side, name);
            for (names, game) in &games {
                let expected = names.ply(color, name).is_some();
                assert_eq!(filter.matches(game), expected, "{name}, {color}: {names:?}");
            }
        }
    }
}

#[test]
fn a_more_specific_name_replaces_its_parent_but_an_earlier_castle_stays() {
    let game = record(
        "startpos moves 7g7f 8c8d 2h6h 7a6b 5i4h 5a4b 4h3h 4b3b 3h2h 1c1d 3i3h 9c9d 6i5h 5c5d \
         4g4f 7c7d 5h4g 6c6d 2g2f 6b6c 3h2g 8a7c 4i3h",
    );
    let names = opening::classify(&game);
    assert_eq!(listed(names.castles(Color::Black)), "本美濃 13, 高美濃 17, 銀冠 23");
    let mino = Catalogue::built_in().get(Kind::Castle, "Mino").unwrap();
    assert_eq!(Color::ALL.map(|color| names.ply(color, mino)), [Some(11), None]);
}

#[test]
fn transpositions_get_the_same_name() {
    for moves in [
        "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d",
        "2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 7g7f 3c3d 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d",
        "2g2f 3c3d 7g7f 8c8d 2f2e 8d8e 6i7h 8e8f 8g8f 8b8f 2e2d 2c2d 2h2d 4a3b 2d3d",
    ] {
        assert_eq!(openings(moves), ["横歩取り 15"; 2], "{moves}");
    }
    let late = "2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 7g7f 3c3d 8h7g 2b7g+ 7h7g";
    assert_eq!(openings(late), ["角換わり 11"; 2]);
}

#[test]
fn a_rook_that_passes_through_a_file_does_not_name_it() {
    let black = |moves| openings(moves)[0].clone();
    assert_eq!(black("7g7f 3c3d 2h6h 8c8d 6h7h 8d8e 8h7g 7a6b 5i4h"), "三間飛車 5");
    assert_eq!(black("7g7f 3c3d 2h5h 8c8d 8h7g 7a6b 5h8h 5a4b 5i4h"), "向かい飛車 7");
    assert_eq!(black("7g7f 3c3d 2h6h 8c8d 6h2h 7a6b 2g2f 5a4b 2f2e"), "居飛車 9");
}

#[test]
fn a_rook_that_moves_again_after_settling_keeps_its_first_name() {
    let ranging = "7g7f 3c3d 6g6f 8c8d 2h6h 7a6b 5i4h 5a4b 4h3h 4b3b 3h2h 6a5b 6h7h 1c1d 3i3h";
    assert_eq!(openings(ranging)[0], "四間飛車 5");
    let floating = "2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d P*2c 2d2f 7a6b 2f5f 5a4a 5f5e";
    assert_eq!(openings(floating)[0], "相掛かり 6");
}

#[test]
fn a_position_alone_is_named_at_ply_0_whatever_its_move_number() {
    let board = "ln1g3nl/1r2gskb1/p1pps1ppp/1p2pp3/9/2PP5/PPB1PPPPP/2SRG1SK1/LN3G1NL b - ";
    for number in [1, 71] {
        let names = opening::classify(&record(&format!("sfen {board}{number}")));
        assert_eq!(listed(names.castles(Color::Black)), "本美濃 0");
        assert_eq!(listed(names.openings(Color::Black)), "四間飛車 0");
        assert_eq!(listed(names.openings(Color::White)), "居飛車 0");
    }
}

#[test]
fn mate_problems_and_variants_have_no_opening() {
    for text in ["sfen 4k4/9/9/9/9/9/9/3R5/9 b Gr2b3g4s4n4l18p 1", "[Variant \"mini\"]\n1. R-1d"] {
        let names = opening::classify(&record(text));
        assert_eq!((names.openings(Color::Black), names.header()), (vec![], None), "{text}");
    }
}

#[test]
fn a_handicap_game_is_named() {
    let names = opening::classify(&record("手合割：角落ち\n△８四歩 ▲７六歩 △６二銀 ▲７八飛"));
    assert_eq!(listed(names.openings(Color::Black)), "三間飛車 4");
}

#[test]
fn a_move_is_named_by_what_it_completes() {
    let game = record("startpos moves 7g7f 3c3d 2g2f 5c5d 2f2e");
    let names = |mv: &str| Catalogue::built_in().names_of_move(&game, mv.parse().unwrap());
    assert_eq!(names("8b5b")[0].to_string(), "ゴキゲン中飛車 / Gokigen Central Rook");
    assert_eq!([names("1c1d"), names("8b8h"), names("P*5e")], [[]; 3]);
}

#[test]
fn a_name_is_found_however_it_is_typed() {
    let japanese = |kind, text| Catalogue::built_in().get(kind, text).map(|it| it.japanese());
    for text in ["fourth-file rook", "Fourth File Rook", "四間飛車", "四間飛車戦法"] {
        assert_eq!(japanese(Kind::Opening, text), Some("四間飛車"));
    }
    assert_eq!(japanese(Kind::Opening, "５筋位取り"), Some("5筋位取り"));
    assert_eq!(japanese(Kind::Castle, "高美濃囲い"), Some("高美濃"));
    assert_eq!(japanese(Kind::Castle, "Boat castle"), Some("舟囲い"));
    assert_eq!(japanese(Kind::Castle, "矢倉"), Some("矢倉囲い"));
    assert_eq!(japanese(Kind::Castle, "四間飛車"), None);
}

#[test]
fn a_users_name_can_refine_a_built_in_one() {
    let file = "\u{feff}[[opening]]\r\njapanese = '端歩四間飛車'\r\nenglish = 'Edge Fourth'\r\n\
                parents = ['四間飛車']\r\nafter = ['四間飛車']\r\nshapes = ['P1e']\r\nheader = true";
    let catalogue = Catalogue::built_in().extended(file).unwrap();
    let names = catalogue.classify(&record("startpos moves 1g1f 3c3d 1f1e 8c8d 2h6h"));
    assert_eq!(listed(names.openings(Color::Black)), "端歩四間飛車 5");
    assert_eq!(names.header().unwrap().english(), "Edge Fourth");
    let parent = Catalogue::built_in().get(Kind::Opening, "四間飛車").unwrap();
    assert_eq!(names.ply(Color::Black, parent), Some(5));
}

#[test]
fn any_kind_of_condition_can_be_the_last_to_come_true() {
    let game = record("startpos moves 7g7f 3c3d 8h2b+ 3a2b B*5e 2b3c");
    for (shape, ply) in
        [(".7g", 1), ("!.3d", 2), ("!b2b", 3), ("+B2b", 3), ("b*", 4), ("!B* b*", 5), ("s9c-1c", 6)]
    {
        let file = format!("[[castle]]\njapanese = '甲'\nenglish = 'A'\nshapes = ['{shape}']");
        let catalogue = Catalogue::built_in().extended(&file).unwrap();
        let name = catalogue.get(Kind::Castle, "A").unwrap();
        assert_eq!(catalogue.classify(&game).ply(Color::Black, name), Some(ply), "{shape}");
    }
}

#[test]
fn a_bad_file_of_names_is_refused_with_its_place() {
    let error = |text: &str| Catalogue::built_in().extended(text).unwrap_err().to_string();
    let entry = |rest: &str| format!("[[castle]]\njapanese = '甲'\nenglish = 'A'\n{rest}");
    for (rest, expected) in [
        ("shape = 'K1i'", "line 4, column 1: unknown field `shape`"),
        ("shapes = ['K1i S2']", "甲, `shapes`: `S2` is not a condition"),
        ("keeps = 'K10a'", "甲, `keeps`: the pattern has a piece or a square that"),
        ("shapes = ['K*']", "甲, `shapes`: the pattern has a piece or a square that"),
        ("after = ['乙']", "甲, `after`: no entry has the Japanese name `乙`"),
        ("parents = ['甲']", "甲, `parents`: `甲` must be an earlier entry"),
        ("parents = ['居飛車']", "甲, `parents`: `居飛車` must be an earlier entry"),
        ("aliases = ['boat']", "甲: `boat` is already the name of another entry"),
        ("aliases = [' ']", "\"甲\": a name must be one line"),
        ("aliases = [\"a\\nb\"]", "\"甲\": a name must be one line"),
    ] {
        assert!(error(&entry(rest)).starts_with(expected), "{}", error(&entry(rest)));
    }
    assert!(error(&entry(&format!("shapes = {:?}", ["K1i"; 17]))).contains("more than 16 items"));
    assert!(error(&entry("").repeat(Catalogue::MAX_NAMES)).contains("more than 2000 names"));
    assert!(error(&" ".repeat(Catalogue::MAX_TOML_BYTES + 1)).contains("more than 1048576 bytes"));
    assert!(error(&format!("a = {}", "[".repeat(100_000))).starts_with("line 1, "));
}

#[test]
#[ignore = "needs SHOGI_TEST_DATA"]
fn the_header_agrees_with_those_of_real_games() {
    let folder = Path::new(&std::env::var_os("SHOGI_TEST_DATA").unwrap()).join("records");
    let labels = std::fs::read_to_string(folder.join("corpus.jsonl")).unwrap();
    let file = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["file"].take();
    let files: HashSet<_> = labels.lines().map(file).collect();
    let (mut checked, mut faults) = (HashSet::new(), Vec::new());
    for file in files {
        let bytes = std::fs::read(folder.join(file.as_str().unwrap())).unwrap();
        for game in shogi_notation::read(&bytes[..]).flatten() {
            // A few samples of formats have a header and almost no moves. その他 means "other".
            let Some(stated) = game.header("Opening").filter(|_| game.moves().count() >= 20) else {
                continue;
            };
            let stated = stated.trim_end_matches("の戦型").trim_end_matches("その他");
            if !stated.is_empty() {
                let found = opening::classify(&game).header();
                if found.is_none() || found != Catalogue::built_in().get(Kind::Opening, stated) {
                    faults.push(format!("{file}: {stated}, not {found:?}"));
                }
                checked.insert(game.positions().last().unwrap().key());
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(checked.len(), 13);
}
