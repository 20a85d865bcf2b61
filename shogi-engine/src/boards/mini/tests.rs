//! Compares the bitboard with the generic position of `shogi-variants`.

use std::collections::BTreeSet;

use shogi_core::{Move, PieceKind, Rules};
use shogi_variants::{AnyPosition, Variant, VariantPosition};

use super::{AttackMap, MiniBoard, MiniMove, SearchBoard, Stage, mate_in_one};

fn position(sfen: &str) -> VariantPosition {
    let Ok(AnyPosition::Variant(position)) = Variant::mini().position(sfen) else {
        panic!("{sfen}")
    };
    position
}

/// The positions of some random games, and two in which a pawn's drop would mate.
fn positions() -> Vec<(VariantPosition, MiniBoard)> {
    let (rng, mut positions) = (&mut fastrand::Rng::with_seed(1), Vec::new());
    positions.push(position("R2gk/5/3G1/5/K4 b P 1"));
    positions.push(position("k4/2S2/1G3/5/4K b P 1"));
    for _ in 0..60 {
        let mut position = VariantPosition::new(&Variant::mini());
        for _ in 0..100 {
            let Some(mv) = rng.choice(position.legal_moves()) else { break };
            position.play(mv).unwrap();
            positions.push(position.clone());
        }
    }
    positions.into_iter().map(|it| (it.clone(), MiniBoard::new(&it).unwrap())).collect()
}

#[test]
fn exactly_the_legal_moves_have_a_tag() {
    for (position, board) in positions() {
        let tagged = (0..1 << 12).filter_map(|tag| board.resolve(tag)).map(MiniMove::export);
        let legal = BTreeSet::from_iter(position.legal_moves());
        assert_eq!(BTreeSet::from_iter(tagged), legal, "{position}");
    }
}

#[test]
fn each_stage_has_its_legal_moves_but_for_needless_refusals_to_promote() {
    for (position, board) in positions() {
        let legal = position.legal_moves();
        let is_needless = |mv: Move| match mv {
            Move::Board { from, to, promote: false } => {
                legal.contains(&Move::Board { from, to, promote: true })
                    && position.piece_at(from).unwrap().kind != PieceKind::SILVER
            }
            _ => false,
        };
        for stage in [Stage::Noisy, Stage::Quiet] {
            let (mut moves, mut expected) = (Vec::new(), legal.to_vec());
            board.generate(stage, |mv| moves.push(mv.export()));
            expected.retain(|&mv| {
                !is_needless(mv) && position.is_capture(mv) == (stage == Stage::Noisy)
            });
            moves.sort();
            expected.sort();
            assert_eq!(moves, expected, "{position}");
        }
        let mut refusals = BTreeSet::new();
        board.generate_refusals(|mv| assert!(refusals.insert(mv.export())));
        assert_eq!(refusals, legal.iter().copied().filter(|&mv| is_needless(mv)).collect());
    }
}

#[test]
fn a_move_gives_the_key_and_the_check_of_the_position_after_it() {
    for (position, board) in positions() {
        for mv in position.legal_moves() {
            let (mut next, packed) = (position.clone(), MiniMove::import(mv).unwrap());
            next.play(mv).unwrap();
            let after = board.after(packed);
            assert_eq!(after.keys(), MiniBoard::new(&next).unwrap().keys(), "{position} {mv}");
            assert_eq!(board.key_after(packed), after.key(), "{position} {mv}");
            assert_eq!(after.in_check(), next.is_check(), "{position} {mv}");
            assert_eq!(
                board.is_forcing(&board.checks(), packed),
                next.is_check(),
                "{position} {mv}"
            );
        }
    }
}

#[test]
fn a_mate_that_is_found_is_one_and_most_are_found() {
    let (mut mates, mut found) = (0, 0);
    for (position, board) in positions().into_iter().filter(|it| !it.1.in_check()) {
        let is_mate = |mv| {
            let mut next = position.clone();
            next.play(mv).is_ok() && next.is_check() && next.legal_moves().is_empty()
        };
        mates += usize::from(position.legal_moves().into_iter().any(is_mate));
        if let Some(mv) = mate_in_one::find(&board, &AttackMap::new(&board)) {
            assert!(is_mate(mv.export()), "{position}");
            found += 1;
        }
    }
    assert!(mates > 100 && found > mates * 2 / 3, "{found} of {mates}");
}

#[test]
fn see_counts_a_recapture_from_behind() {
    let value = |sfen, mv: &str| {
        let board = MiniBoard::new(&position(sfen)).unwrap();
        let mv = MiniMove::import(mv.parse().unwrap()).unwrap();
        (-3_000..3_000).rfind(|&it| board.see_at_least(mv, it)).unwrap()
    };
    assert_eq!(value("k4/5/2p2/2G2/4K b - 1", "3d3c"), 220);
    assert_eq!(value("k4/2g2/2p2/2G2/4K b - 1", "3d3c"), 220 - 960);
    assert_eq!(value("k4/2g2/2p2/2G2/2R1K b - 1", "3d3c"), 220);
}

#[test]
fn it_holds_no_position_without_a_king_or_of_another_variant() {
    assert!(MiniBoard::new(&position("4k/5/5/5/K4 b 2G2P 1")).is_some());
    assert!(MiniBoard::new(&position("4k/5/5/5/5 b G 1")).is_none());
    assert!(MiniBoard::new(&VariantPosition::new(&Variant::judkins())).is_none());
}
