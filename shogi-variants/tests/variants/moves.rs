//! The rules on moves and drops that set each variant apart, and the reasons given.

use shogi_core::{Rules, Square};
use shogi_variants::Variant;

use crate::{after, position, verdict};

#[track_caller]
fn assert_refused(position: &impl Rules, usi: &str, why: &str) {
    assert_eq!(verdict(position, usi).unwrap_err().to_string(), why);
}

#[track_caller]
fn assert_legal(position: &impl Rules, moves: &str) {
    for usi in moves.split_whitespace() {
        assert_eq!(verdict(position, usi), Ok(()), "{usi}");
    }
}

const MUST_PROMOTE: &str = "the piece must promote on this move";
const CANNOT_PROMOTE: &str = "this move gives no right to promote";

#[test]
fn a_third_swallow_may_not_join_a_file() {
    let tori = position("tori", "3k3/7/7/S6/SS5/7/3K3 b S 1");
    assert_refused(&tori, "S*7c", "file 7 is full: the limit for each side's swallow is 2");
    assert_refused(&tori, "S*6a", "a piece dropped on 6a could never move");
    assert_legal(&tori, "S*6c");
}

#[test]
fn a_swallow_may_not_be_dropped_to_mate() {
    let tori = position("tori", "5pk/5s1/5F1/7/7/7/3K3 b S 1");
    assert_refused(&tori, "S*1b", "the swallow may not be dropped to give checkmate");
}

#[test]
fn a_falcon_dropped_in_the_zone_promotes_even_as_it_leaves() {
    let tori = after(&position("tori", "k6/7/7/7/7/7/3K3 b F 1"), "F*2b 7a7b");
    assert_refused(&tori, "2b3c", MUST_PROMOTE);
    assert_eq!(after(&tori, "2b3c+").to_string(), "7/k6/4+F2/7/7/7/3K3 w - 4");
}

#[test]
fn the_sparrow_pawn_has_the_limits_of_a_pawn_under_its_own_name() {
    let wa = position("wa-drops", "5k5/11/11/11/11/P10/11/11/11/11/5K5 b P 1");
    assert_refused(&wa, "P*11c", "file 11 is full: the limit for each side's sparrow pawn is 1");
}

#[test]
fn a_micro_piece_turns_over_on_every_capture_and_only_then() {
    let micro = position("micro", "k3/4/2p1/2+R1/3K b - 1");
    assert_refused(&micro, "2d2c", MUST_PROMOTE);
    assert_refused(&micro, "2d3d+", CANNOT_PROMOTE);
    assert_eq!(after(&micro, "2d2c+ 4a4b +P*1a").to_string(), "3+P/k3/2R1/4/3K w - 4");
}

#[test]
fn a_kyoto_piece_is_held_by_one_face_and_dropped_with_either() {
    let kyoto = after(&position("kyoto", "k4/5/2n2/2P2/4K b - 1"), "3d3c+ 5a5b");
    assert_eq!(kyoto.to_string(), "5/k4/2R2/5/4K b G 3");
    assert_legal(&kyoto, "G*1a N*1a");
    assert_refused(&kyoto, "L*1a", "Black has no lance in hand");
}

#[test]
fn a_lion_alone_has_88_moves_and_8_are_passes() {
    let chu = position("chu", "k10g/12/12/12/12/5N6/12/12/12/12/12/K11 b - 1");
    let from: Square = "7f".parse().unwrap();
    let moves = chu.moves_from(from);
    assert_eq!(moves.len(), 88);
    assert_eq!(moves.iter().filter(|mv| mv.destination() == from).count(), 8);
}

#[test]
fn a_lion_captures_twice_or_without_moving() {
    let chu = position("chu", "k10g/12/12/4s7/5c6/5N6/12/12/12/12/12/K11 b - 1");
    let rest = "12/12/12/12/12/K11 w - 2";
    assert_eq!(after(&chu, "7f7e8d").to_string(), format!("k10g/12/12/4N7/12/12/{rest}"));
    assert_eq!(after(&chu, "7f7e7f").to_string(), format!("k10g/12/12/4s7/12/5N6/{rest}"));
    assert_refused(&chu, "7f7d7c", "the lion on 7f does not move in two steps by way of 7d");
    assert_refused(&chu, "7f7e7c", "the lion on 7f does not move to 7c");
    assert_refused(&chu, "7f7f7e", "the lion on 7f does not move in two steps by way of 7f");
}

#[test]
fn a_protected_lion_is_safe_from_a_distant_lion_unless_a_real_piece_goes_too() {
    let with = |between: &str| {
        position("chu", &format!("k11/12/12/5g6/5n6/5{between}6/5N6/12/12/12/12/K11 b - 1"))
    };
    let why = "a lion may not capture the protected lion on 7e";
    assert_refused(&with("s"), "7g7e", why);
    assert_refused(&with("p"), "7g7f7e", why);
    assert_refused(&with("i"), "7g7f7e", why);
    assert_legal(&with("s"), "7g7f7e");
    assert_legal(&with("+p"), "7g7f7e");
}

#[test]
fn a_slider_hidden_behind_the_capturing_lion_protects() {
    let chu = position("chu", "11k/9g2/12/12/12/5n6/12/5N6/12/5r6/2G9/K11 b - 1");
    assert_refused(&chu, "7h7f", "a lion may not capture the protected lion on 7f");
}

#[test]
fn a_lion_may_not_be_taken_straight_after_a_non_lion_took_one() {
    let chu = after(&position("chu", "k10r/12/n11/12/12/12/12/12/12/11N/12/RK10 b - 1"), "12l12c");
    assert_eq!(chu.to_string(), "k10r/12/R11/12/12/12/12/12/12/11N/12/1K10 w 12c 2");
    let why = "the lion on 1j may not be captured straight after a lion was lost";
    assert_refused(&chu, "1a1j", why);
    assert_legal(&after(&chu, "12a11a 11l11k"), "1a1j");
}

#[test]
fn a_kirin_that_took_a_lion_and_promoted_may_be_taken_back() {
    let chu = position("chu", "k11/12/5g6/5n6/12/5O6/12/12/12/12/12/KG10 b - 1");
    assert_legal(&after(&chu, "7f7d+"), "7c7d");
}

#[test]
fn dai_has_no_lion_trading_rules() {
    let dai = position("dai", "k14/15/15/7g7/7l!7/15/7L!7/15/15/15/15/15/15/15/K14 b - 1");
    assert_legal(&dai, "8g8e");
}

#[test]
fn a_chu_piece_in_the_zone_promotes_only_by_capturing_or_as_a_pawn_on_the_last_rank() {
    let chu = position("chu", "k11/11P/5p6/5G4P1/12/12/12/12/12/12/12/K11 b - 1");
    assert_refused(&chu, "7d6c+", CANNOT_PROMOTE);
    assert_refused(&chu, "2d2c+", CANNOT_PROMOTE);
    assert_legal(&chu, "7d7c+ 7d7c 1b1a+ 1b1a");
}

#[test]
fn crowning_the_elephant_answers_a_check_in_sho() {
    let sho = position("sho", "k3r4/9/9/8E/9/9/9/9/4K4 b - 1");
    assert_refused(&sho, "1d1c", "the king would be in check from 5a");
    assert_eq!(after(&sho, "1d1c+ 5a5i").outcome(), None);
}

#[test]
fn an_annan_piece_moves_as_the_friend_behind_it() {
    let annan = position("annan", "1k7/9/9/9/4P4/4B4/4R4/9/8K b - 1");
    assert_legal(&annan, "5e3c+ 5e7g 5f1f");
    assert_refused(&annan, "5e5d", "the pawn on 5e does not move to 5d");
}

#[test]
fn taking_the_piece_behind_answers_an_annan_check() {
    let annan = position("annan", "k8/4r3R/4p4/9/9/9/9/9/4K4 b - 1");
    assert!(annan.is_check());
    assert_legal(&annan, "1b5b");
}

#[test]
fn a_ban_on_drop_mate_allows_a_check_that_a_drop_can_block() {
    let file = "name = 'gentle'\nbase = 'mini'\npieces = [{ kind = 'R', no-drop-mate = true }]";
    let gentle = Variant::from_toml(file).unwrap();
    let with = |hands: &str| gentle.position(&format!("4k/5/4G/3S1/K4 b {hands} 1")).unwrap();
    assert_refused(&with("R"), "R*5a", "the rook may not be dropped to give checkmate");
    assert_legal(&with("Rs"), "R*5a");
}

#[test]
fn a_move_is_undone_only_under_the_rules_that_it_was_played_by() {
    let without_drops = || {
        let mut definition = Variant::mini().derive("plain-mini");
        definition.drops.hand.clear();
        Variant::new(definition).unwrap()
    };
    let before = without_drops().position("4k/5/2p2/2P2/K4 b").unwrap();
    let mut played = before.clone();
    let undo = played.play("3d3c".parse().unwrap()).unwrap();

    let mut foreign = Variant::mini().position(&played.to_string()).unwrap();
    assert!(foreign.undo(undo).is_err());
    assert_eq!(foreign.to_string(), played.to_string());

    let mut alike = without_drops().position(&played.to_string()).unwrap();
    alike.undo(undo).unwrap();
    assert_eq!(alike, before);
}

#[test]
fn an_illegal_move_has_the_variants_own_japanese_names() {
    use shogi_core::{Language, Localize};

    let tori = shogi_variants::Variant::tori().start();
    let why = verdict(&tori, "S*4d").unwrap_err();
    assert_eq!(why.display_in(Language::Japanese, &tori).to_string(), "先手の持駒に燕がありません");
}
