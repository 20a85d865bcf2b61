//! Declarations, impasse and the try rule.

use shogi_core::Color::{Black, White};
use shogi_core::{
    CannotEnd, Color, FalseDeclaration, Game, Handicap, Outcome, Position, Reason, Regulations,
};

use crate::{mv, position};

/// Black has the king and ten pieces in the zone, worth 18.
const BLACK_ENTERED: &str = "K+R+BGGSS2/+P+P+P+P5/9/9/9/9/9/9/8k b";
/// White has the same.
const WHITE_ENTERED: &str = "K8/9/9/9/9/9/9/5+p+p+p+p/2ssgg+b+rk w";

fn declared(sfen: &str, regulations: Regulations) -> Outcome {
    Game::with_regulations(position(sfen), regulations).declare().unwrap()
}

fn counted(sfen: &str, regulations: Regulations) -> Option<Color> {
    Game::with_regulations(position(sfen), regulations).agree_impasse().unwrap().winner
}

#[test]
fn under_27_points_black_needs_28_and_white_27() {
    for (board, hand, outcome) in [
        (BLACK_ENTERED, "RB", Outcome::win(Black, Reason::Declaration)),
        (BLACK_ENTERED, "R4P", Outcome::win(White, Reason::FalseDeclaration)),
        (WHITE_ENTERED, "r4p", Outcome::win(White, Reason::Declaration)),
        (WHITE_ENTERED, "r3p", Outcome::win(Black, Reason::FalseDeclaration)),
    ] {
        assert_eq!(declared(&format!("{board} {hand}"), Regulations::amateur()), outcome);
    }
}

#[test]
fn under_24_points_31_win_and_24_draw() {
    for (hand, outcome) in [
        ("13P", Outcome::win(Black, Reason::Declaration)),
        ("12P", Outcome::draw(Reason::Declaration)),
        ("6P", Outcome::draw(Reason::Declaration)),
        ("5P", Outcome::win(White, Reason::FalseDeclaration)),
    ] {
        assert_eq!(
            declared(&format!("{BLACK_ENTERED} {hand}"), Regulations::professional()),
            outcome
        );
    }
}

#[test]
fn a_false_declaration_names_the_condition_that_it_fails() {
    for (sfen, why) in [
        ("1+R+BGGSS2/+P+P+P+P5/9/K8/9/9/9/9/8k b RB", FalseDeclaration::KingOutsideZone),
        ("1+R+BGGSS2/+P+P+P+P5/K8/r8/9/9/9/9/8k b B9P", FalseDeclaration::InCheck),
        ("K+R+BGGSS2/+P+P+P6/9/+P8/9/9/9/9/8k b RB9P", FalseDeclaration::TooFewPieces { count: 9 }),
        (
            "K+R+BGGSS2/+P+P+P+P5/9/R8/9/9/9/9/8k b B",
            FalseDeclaration::TooFewPoints { points: 23, needed: 28 },
        ),
    ] {
        assert_eq!(Game::from(position(sfen)).declaration(), Err(why));
    }
}

#[test]
fn the_giver_of_two_pieces_declares_with_17_points() {
    let board = "K8/9/9/9/9/9/9/3+p+p+p+p+p+p/4ssggk w";
    let win = declared(&format!("{board} RB2G2S4N4L5P7p"), Regulations::default());
    assert_eq!(win, Outcome::win(White, Reason::Declaration));
    let loss = declared(&format!("{board} RB2G2S4N4L6P6p"), Regulations::default());
    assert_eq!(loss.reason, Reason::FalseDeclaration);
}

#[test]
fn an_agreed_impasse_counts_the_whole_board_and_the_hands() {
    let black_has = |pawns: u8| {
        format!("K8/+R+B7/9/9/9/9/9/7+r+b/8k b 2G2S2N2L{pawns}P2g2s2n2l{}p", 18 - pawns)
    };
    let by_24 = [5, 6, 12, 13].map(|pawns| counted(&black_has(pawns), Regulations::default()));
    assert_eq!(by_24, [Some(White), None, None, Some(Black)]);
    let by_27 = [8, 9, 10].map(|pawns| counted(&black_has(pawns), Regulations::amateur()));
    assert_eq!(by_27, [Some(White), Some(White), Some(Black)]);
}

#[test]
fn a_handicap_is_not_credited_if_the_regulations_say_so() {
    let mut regulations = Regulations::default();
    regulations.handicap_credit = false;
    let mut game = Game::with_regulations(Position::from(Handicap::TwoPiece), regulations);
    assert_eq!(regulations.points_to_win(game.position(), White), Some(27));
    assert_eq!(Regulations::default().points_to_win(game.position(), White), Some(17));
    assert_eq!(game.agree_impasse(), Ok(Outcome::win(Black, Reason::Impasse)));
}

#[test]
fn a_handicap_is_credited_in_an_agreed_impasse() {
    for &handicap in Handicap::ALL {
        assert_eq!(Game::from(handicap).agree_impasse(), Ok(Outcome::draw(Reason::Impasse)));
    }
}

#[test]
fn an_ending_that_the_regulations_lack_is_refused() {
    let mut regulations = Regulations::computer();
    regulations.declaration = None;
    let mut game = Game::with_regulations(position(BLACK_ENTERED), regulations);
    assert_eq!(game.declare(), Err(CannotEnd::NotInTheRules));
    assert_eq!(game.agree_impasse(), Err(CannotEnd::NotInTheRules));
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_king_wins_on_the_other_kings_starting_square_only_under_the_try_rule() {
    let mut with_try = Regulations::default();
    with_try.try_rule = true;
    for (turn, usi, regulations, winner) in [
        ("b", "5b5a", with_try, Some(Black)),
        ("w", "5h5i", with_try, Some(White)),
        ("b", "5b4a", with_try, None),
        ("b", "G*5a", with_try, None),
        ("b", "5b5a", Regulations::default(), None),
    ] {
        let start = position(&format!("9/4K4/9/9/9/9/9/4k4/9 {turn} G"));
        let mut game = Game::with_regulations(start, regulations);
        game.play(mv(usi)).unwrap();
        assert_eq!(game.outcome(), winner.map(|winner| Outcome::win(winner, Reason::Try)));
    }
}
