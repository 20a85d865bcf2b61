//! Flipping, mirroring, and the other small methods of `Rules`, in every variant.

use shogi_core::{Color, Game, Move, Position, Rules};
use shogi_variants::{AnyPosition, Variant, VariantPosition};

use crate::{position, sorted};

/// Some positions of a fixed game in each variant.
fn samples() -> impl Iterator<Item = AnyPosition> {
    Variant::built_in().flat_map(|variant| {
        let mut game = Game::from(variant);
        for ply in 0..60 {
            let moves = game.legal_moves();
            let Some(&mv) = moves.get(ply * 37 % moves.len().max(1)) else { break };
            game.play(mv).unwrap();
        }
        Vec::from_iter(game.positions().iter().rev().step_by(7).cloned())
    })
}

#[test]
fn the_image_of_a_position_has_the_images_of_its_moves() {
    for position in samples() {
        let images = |image: fn(Move, _) -> Move| {
            sorted(position.legal_moves().iter().map(|&mv| image(mv, position.size())))
        };
        let flipped = position.flipped();
        assert_eq!(sorted(flipped.legal_moves()), images(Move::flipped), "{position}");
        assert_eq!(flipped.to_setup(), position.to_setup().flipped());
        assert_eq!(flipped.flipped(), position);
        match position.mirrored() {
            Some(mirrored) => assert_eq!(sorted(mirrored.legal_moves()), images(Move::mirrored)),
            None => assert_eq!(position.variant_name(), "tori"),
        }
    }
    assert_eq!(Variant::tori().start().mirrored(), None);
}

#[test]
fn gives_check_and_unchecked_moves_agree_with_playing() {
    for position in samples() {
        let mut scratch = position.clone();
        for mv in position.legal_moves() {
            let made = scratch.make_unchecked(mv);
            assert_eq!(position.gives_check(mv), scratch.is_check(), "{position}: {mv}");
            scratch.unmake(made);
        }
        assert_eq!(scratch, position);
        assert!(!position.gives_check("26z26y".parse().unwrap()));
    }
}

#[test]
fn the_king_is_found_before_a_prince() {
    let sho = position("sho", "+e3k4/9/9/9/9/9/9/9/8+E b - 1");
    assert_eq!(Color::ALL.map(|color| sho.king(color).unwrap().to_string()), ["1i", "5a"]);
    assert_eq!(position("shogi", "4k4/9/9/9/9/9/9/9/9 b - 1").king(Color::Black), None);
}

#[test]
fn a_converted_game_keeps_its_history() {
    fn shuffled<P: Rules>(mut game: Game<P>, plies: usize) -> Game<P> {
        let moves = ["2h3h", "8b7b", "3h2h", "7b8b"].into_iter().cycle().take(plies);
        moves.for_each(|usi| game.play(usi.parse().unwrap()).unwrap());
        game
    }
    let expected = shuffled(Game::from(Variant::shogi()), 12);
    assert_eq!(shuffled(shuffled(Game::from(Position::new()), 8).convert(), 4), expected);
    let general = Game::from(VariantPosition::new(&Variant::shogi()));
    assert_eq!(shuffled(shuffled(general, 8).convert(), 4), expected);
}
