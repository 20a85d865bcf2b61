//! Diagrams as text.

use shogi_core::{Color, Position, Rules};
use shogi_notation::diagram::{Diagram, PieceStyle};
use shogi_notation::forum::Document;
use shogi_variants::Variant;
use unicode_width::UnicodeWidthStr;

use crate::FOUR_PLAYERS;

fn horse_in_the_corner() -> Diagram {
    let sfen = "lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPP2/7R1/LNSGKGSNL w B2P 4";
    Diagram::new(&sfen.parse::<Position>().unwrap()).with_last_move("8h2b+".parse().unwrap())
}

#[test]
fn letters_show_both_hands_the_coordinates_and_the_last_move() {
    insta::assert_snapshot!(horse_in_the_corner().with_player(Color::Black, "Sente"), @r"
    White to move, in hand: -
       9  8  7  6  5  4  3  2  1
    +----------------------------+
    |  l  n  s  g  k  g  s  n  l | a
    |  .  r  .  .  .  .  .[+B] . | b
    |  p  p  p  p  p  p  .  p  p | c
    |  .  .  .  .  .  .  p  .  . | d
    |  .  .  .  .  .  .  .  .  . | e
    |  .  .  P  .  .  .  .  .  . | f
    |  P  P  .  P  P  P  P  .  . | g
    |  .  *  .  .  .  .  .  R  . | h
    |  L  N  S  G  K  G  S  N  L | i
    +----------------------------+
    Black (Sente), in hand: B 2P
    ");
}

#[test]
fn kanji_seen_from_whites_side_mark_the_far_pieces() {
    let diagram =
        horse_in_the_corner().with_style(PieceStyle::Japanese).with_viewpoint(Color::White);
    insta::assert_snapshot!(diagram, @r"
    Black, in hand: 角 歩2
        1   2   3   4   5   6   7   8   9
    +-------------------------------------+
    | v香 v桂 v銀 v金 v玉 v金 v銀 v桂 v香 | 九
    |  ・ v飛  ・  ・  ・  ・  ・  ＊  ・ | 八
    |  ・  ・ v歩 v歩 v歩 v歩  ・ v歩 v歩 | 七
    |  ・  ・  ・  ・  ・  ・ v歩  ・  ・ | 六
    |  ・  ・  ・  ・  ・  ・  ・  ・  ・ | 五
    |  ・  ・  歩  ・  ・  ・  ・  ・  ・ | 四
    |  歩  歩  ・  歩  歩  歩  歩  歩  歩 | 三
    |  ・[v馬] ・  ・  ・  ・  ・  飛  ・ | 二
    |  香  桂  銀  金  玉  金  銀  桂  香 | 一
    +-------------------------------------+
    White to move, in hand: -
    ");
}

#[test]
fn every_row_of_every_variant_is_equally_wide() {
    for start in Variant::built_in().map(|it| it.start()) {
        for style in [PieceStyle::Western, PieceStyle::Japanese] {
            let text = Diagram::new(&start)
                .with_style(style)
                .with_last_move(start.legal_moves()[0])
                .to_string();
            let framed = text.lines().filter_map(|line| line.strip_prefix(['+', '|']));
            let framed = framed.filter(|line| !line.starts_with('~'));
            let widths: Vec<_> =
                framed.map(|line| line[..line.rfind(['+', '|']).unwrap()].width()).collect();
            assert_eq!(widths, vec![widths[0]; usize::from(start.size().ranks()) + 2], "{text}");
        }
    }
}

#[test]
fn four_players_are_told_apart_by_their_letters() {
    insta::assert_snapshot!(FOUR_PLAYERS.parse::<Document>().unwrap().end().diagram(), @r"
    Red, in hand: 歩
    White to move, in hand: 歩
       11  10   9   8   7   6   5   4   3   2   1
    +---------------------------------------------+
    | ### ### ### w銀 w金 w玉 w金 w銀 ### ### ### | a
    | ### ### ###  ・ w歩 w飛 w歩  ・ ### ### ### | b
    | ### ### ###  ・  ・  ・  ・  ・ ### ### ### | c
    | g銀  ・  ・  ・  ・  ・  ・  ・  ・  ・ r銀 | d
    | g金 g歩  ・  ・  ・  ・  ・  ・  ・ r歩 r金 | e
    | g玉 g飛  ・  ・  ・[b龍] ・  ・  ・ r飛 r玉 | f
    | g金 g歩  ・  ・  ・  ・  ・  ・  ・ r歩 r金 | g
    | g銀  ・  ・  ・  ・  ・  ・  ・  ・  ・ r銀 | h
    | ### ### ###  ・  ・  ・  ・  ・ ### ### ### | i
    | ### ### ###  ・ b歩  ＊ b歩  ・ ### ### ### | j
    | ### ### ### b銀 b金 b玉 b金 b銀 ### ### ### | k
    +---------------------------------------------+
    Black, in hand: 歩 獅
    Green, in hand: 歩
    ");
}

#[test]
fn a_promoted_piece_with_the_kanji_of_another_gets_a_plus() {
    let position =
        Variant::chu().position("k11/12/12/12/12/12/12/12/12/12/12/KB+F9 b - 1").unwrap();
    let text = Diagram::new(&position).with_style(PieceStyle::Japanese).to_string();
    assert!(text.contains("   角  +角"), "{text}");
}

#[test]
fn a_name_cannot_break_a_line_or_steer_the_terminal() {
    let text = horse_in_the_corner().with_player(Color::White, "a\nb\u{1b}[2J").to_string();
    assert!(text.starts_with("White (a b [2J) to move"), "{text}");
}

#[test]
fn chess_has_its_figures_and_xiangqi_its_river_and_palaces() {
    let chess =
        Diagram::new(&Variant::chess().position("4k3/8/8/8/8/8/4P3/4K2R b K - 0 1").unwrap());
    let text = chess.to_string();
    assert!(text.starts_with("Black to move\n+---"), "{text}");
    assert!(text.contains("|  :  .  :  .  ♔  .  :  ♖ | 1\n"), "{text}");
    assert!(text.ends_with("   a  b  c  d  e  f  g  h\nWhite\n"), "{text}");
    assert!(chess.to_svg().contains("<title>White rook</title>"));
    assert!(chess.with_style(PieceStyle::Western).to_string().contains("  K  .  :  R | 1\n"));

    let xiangqi = Diagram::new(&Variant::xiangqi().start());
    let text = xiangqi.to_string();
    assert!(
        text.contains("| 6\n|~~~") && text.contains("|  .  .  .  +  +  +  .  .  . | 9\n"),
        "{text}"
    );
    assert!(
        text.contains('帥') && text.contains('將') && text.ends_with("Red to move\n"),
        "{text}"
    );
    let svg = xiangqi.to_svg();
    assert_eq!([r#"class="palace""#, r#"class="river""#].map(|it| svg.matches(it).count()), [2, 1]);
}
