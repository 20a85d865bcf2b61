//! Diagrams as text.

use shogi_core::{Color, Position};
use shogi_notation::diagram::{Diagram, PieceStyle};

fn horse_in_the_corner() -> Diagram {
    let sfen = "lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPP2/7R1/LNSGKGSNL w B2P 4";
    Diagram::new(&sfen.parse::<Position>().unwrap()).last_move("8h2b+".parse().unwrap())
}

#[test]
fn letters_show_both_hands_the_coordinates_and_the_last_move() {
    insta::assert_snapshot!(horse_in_the_corner().player(Color::Black, "Sente"), @r"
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
    let diagram = horse_in_the_corner().style(PieceStyle::Japanese).viewpoint(Color::White);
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
