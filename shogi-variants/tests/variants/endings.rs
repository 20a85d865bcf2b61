//! How each variant's games end.

use shogi_core::Color::{Black, White};
use shogi_core::{Game, IllegalMove, Outcome, Reason, Rules};
use shogi_variants::{AnyPosition, Variant};

use crate::{after, position, verdict};

/// Plays `cycle` over and over, and returns the outcome with the plies that it took.
fn repeat(start: AnyPosition, cycle: &str) -> (Outcome, usize) {
    let mut game = Game::from(start);
    for usi in cycle.split(' ').cycle() {
        game.play(usi.parse().unwrap()).unwrap();
        if game.outcome().is_some() {
            break;
        }
    }
    (game.outcome().unwrap(), game.moves().len())
}

#[test]
fn black_loses_a_repetition_in_mini_whoever_moves_first() {
    let lost = (Outcome::win(White, Reason::Repetition), 12);
    assert_eq!(repeat(Variant::mini().start(), "1e1d 5a5b 1d1e 5b5a"), lost);
    assert_eq!(repeat(position("mini", "4k/5/5/5/K4 w - 1"), "1a1b 5e5d 1b1a 5d5e"), lost);
}

#[test]
fn the_player_who_completes_a_repetition_loses_in_tori() {
    let start = |side| position("tori", &format!("6k/7/7/7/7/7/K6 {side} - 1"));
    let won_by = |winner| (Outcome::win(winner, Reason::Repetition), 12);
    assert_eq!(repeat(start("b"), "7g7f 1a1b 7f7g 1b1a"), won_by(Black));
    assert_eq!(repeat(start("w"), "1a1b 7g7f 1b1a 7f7g"), won_by(White));
}

#[test]
fn perpetual_check_loses_in_mini_even_for_white() {
    let outcome = repeat(position("mini", "1r2k/5/5/5/K4 w - 1"), "4a5a 5e4e 5a4a 4e5e");
    assert_eq!(outcome, (Outcome::win(Black, Reason::PerpetualCheck), 12));
}

#[test]
fn the_third_occurrence_draws_in_kyoto_and_dobutsu_even_with_checks() {
    let drawn = (Outcome::draw(Reason::Repetition), 8);
    assert_eq!(repeat(Variant::kyoto().start(), "3e3d 3a3b 3d3e 3b3a"), drawn);
    assert_eq!(repeat(position("dobutsu", "k2/1R1/3/2K b - 1"), "2b3b 3a2a 3b2b 2a3a"), drawn);
}

#[test]
fn passes_count_towards_a_repetition_in_chu() {
    let start = position("chu", "k10n/12/12/12/12/12/12/12/12/12/12/K10N b - 1");
    assert_eq!(repeat(start, "1l1k1l 1a1b1a"), (Outcome::draw(Reason::Repetition), 6));
}

#[test]
fn a_chu_player_loses_with_the_last_royal_piece() {
    let chu = position("chu", "k9g+e/12/12/12/12/12/12/12/12/12/12/R4K5R b - 1");
    let one_left = after(&chu, "12l12a 2a2b");
    assert_eq!(one_left.outcome(), None);
    let none_left = after(&one_left, "1l1a");
    let outcome = Outcome::win(Black, Reason::RoyalCaptured);
    assert_eq!(none_left.outcome(), Some(outcome));
    assert_eq!(verdict(&none_left, "2b1a"), Err(IllegalMove::GameOver { outcome }));
}

#[test]
fn a_bare_king_loses_on_chus_conditions() {
    let outcome = |top: &str, bottom: &str| {
        let [black, white] = ["b", "w"].map(|side| {
            position("chu", &format!("{top}/12/12/12/12/12/12/12/12/12/{bottom} {side} - 1"))
                .outcome()
        });
        assert_eq!(black, white, "the turn makes no difference");
        black
    };
    let lost = Some(Outcome::win(Black, Reason::BareKing));
    assert_eq!(outcome("k11/12", "K10G"), lost);
    assert_eq!(outcome("k11/12", "K10+P"), lost);
    assert_eq!(outcome("k11/12", "K5p3lG"), lost, "stuck pieces are disregarded");
    assert_eq!(outcome("k11/1G10", "K10G"), lost, "one of two may stand beside it");
    assert_eq!(outcome("k11/1G10", "K10P"), None, "the only piece stands beside it");
    assert_eq!(outcome("k11/12", "K9IP"), None, "pawns and go-betweens do not count");
    assert_eq!(outcome("k11/12", "K9+EG"), None, "the opponent has two royal pieces");
    assert_eq!(outcome("k11/1K10", "11G"), None, "the opponent's king is attacked");
    assert_eq!(outcome("k10p/12", "K10G"), None, "a pawn that can move is company");
    assert_eq!(outcome("k10L/12", "K11"), Some(Outcome::draw(Reason::BareKing)));
    assert_eq!(outcome("k11/1K10", "12"), None, "the kings attack each other");
}

#[test]
fn dai_and_wa_have_no_bare_king_rule() {
    assert_eq!(position("dai", &format!("k14/{}K13G b - 1", "15/".repeat(13))).outcome(), None);
    assert_eq!(position("wa", &format!("k10/{}K9W b - 1", "11/".repeat(9))).outcome(), None);
}

#[test]
fn a_try_wins_once_the_lion_stands_unattacked() {
    let won = Some(Outcome::win(Black, Reason::Try));
    let dobutsu = position("dobutsu", "1r1/K2/2k/3 b - 1");
    let attacked = after(&dobutsu, "3b3a");
    assert_eq!(attacked.outcome(), None);
    assert_eq!(after(&attacked, "2a2b").outcome(), won);
    assert_eq!(
        after(&attacked, "2a3a").outcome(),
        Some(Outcome::win(White, Reason::RoyalCaptured))
    );
    assert_eq!(position("dobutsu", "K2/3/3/2k b - 1").outcome(), Some(Outcome::draw(Reason::Try)));
}

#[test]
fn any_check_wins_checkshogi_even_a_mating_pawn_drop() {
    let start = position("checkshogi", "7nk/7l1/7G1/9/9/9/9/9/K8 b P 1");
    assert_eq!(after(&start, "P*1b").outcome(), Some(Outcome::win(Black, Reason::Check)));
}

#[test]
fn a_player_without_a_move_loses_in_or_out_of_check() {
    let lost = |reason| Some(Outcome::win(Black, reason));
    assert_eq!(position("mini", "4k/4G/4K/5/5 w - 1").outcome(), lost(Reason::Checkmate));
    assert_eq!(position("mini", "4k/2G2/4K/5/5 w - 1").outcome(), lost(Reason::NoMoves));
}

#[test]
fn only_the_nine_by_nine_drop_games_have_entering_king_rules() {
    let with_impasse = Variant::built_in().filter(|variant| variant.start().has_impasse());
    let names: Vec<String> = with_impasse.map(|variant| variant.to_string()).collect();
    assert_eq!(names, ["shogi", "annan", "checkshogi"]);

    let entered = position("annan", "RRBBK4/9/+P+P+P+P+P+P3/9/9/9/9/9/8k b 2G 1");
    assert_eq!(Game::from(entered).declare(), Ok(Outcome::win(Black, Reason::Declaration)));
}

#[test]
fn a_side_that_never_had_a_king_has_not_lost_it() {
    for (variant, sfen, moves) in [
        ("chu", "11k/12/10G1/12/12/12/p11/12/12/12/12/1R10 b - 1", "11l1l 12g12h 1l1a"),
        ("dai", &format!("14k/p14/{}1R13 b - 41", "15/".repeat(12)), "14o1o 15b15c 1o1a"),
        ("dobutsu", "2k/p2/3/3 b R 1", "R*1b 3b3c 1b1a"),
    ] {
        let problem = position(variant, sfen);
        assert_eq!(problem.outcome(), None);
        assert_eq!(
            after(&problem, moves).outcome(),
            Some(Outcome::win(Black, Reason::RoyalCaptured))
        );
    }
}
