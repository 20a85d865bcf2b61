//! [`proptest`] strategies for testing your own code. Needs the `proptest` feature.
//!
//! Those that take a position work in that position's variant. All shrink towards few moves and
//! few pieces.
//!
//! ```
//! use proptest::prelude::*;
//! use shogi_core::{Position, Rules, strategies};
//!
//! proptest!(|((position, mv) in strategies::legal_move(Position::new()))| {
//!     let mut after = position.clone();
//!     after.play(mv)?;
//!     prop_assert_ne!(after.side_to_move(), position.side_to_move());
//! });
//! ```

use proptest::collection::vec;
use proptest::prelude::{Strategy, any, prop_oneof};
use proptest::sample::{Index, select};

use crate::{Color, Game, InvalidSetup, Move, Piece, Rules, Setup, Size, Square, Strictness};

/// The longest game that [`position`] draws from.
const MAX_PLIES: usize = 160;
/// The most pieces, royal ones apart, that [`constructed_position`] tries to add.
const MAX_PIECES: usize = 48;

/// Either player.
pub fn color() -> impl Strategy<Value = Color> {
    select(&Color::ALL)
}

/// Any square of a board of `size`.
pub fn square(size: Size) -> impl Strategy<Value = Square> {
    select(size.squares().collect::<Vec<_>>())
}

/// A game of up to `max_plies` random legal moves from `start`.
pub fn game<P: Rules>(start: P, max_plies: usize) -> impl Strategy<Value = Game<P>> {
    vec(any::<Index>(), 0..=max_plies).prop_map(move |choices| {
        let mut game = Game::from(start.clone());
        for choice in choices {
            let moves = game.legal_moves();
            if moves.is_empty() {
                break;
            }
            game.play(*choice.get(&moves)).expect("a generated move is legal");
        }
        game
    })
}

/// A position that up to `max_plies` random moves reach from `start`.
pub fn played_position<P: Rules>(start: P, max_plies: usize) -> impl Strategy<Value = P> {
    game(start, max_plies).prop_map(|game| game.position().clone())
}

/// A valid position in the variant of `like` that may be unreachable by play. It has any part of
/// the set, scattered over the board and the hands, and sometimes lacks a king.
pub fn constructed_position<P: Rules>(like: P) -> impl Strategy<Value = P> {
    let king = || proptest::option::weighted(0.9, square(like.size()));
    let place = proptest::option::weighted(0.8, square(like.size()));
    let others = vec((color(), any::<Index>(), place), 0..=MAX_PIECES);
    (color(), [king(), king()], others).prop_map(move |(side_to_move, kings, others)| {
        let (royal, plain): (Vec<_>, Vec<_>) =
            like.kinds().iter().partition(|&&kind| like.is_royal(kind));
        let mut empty = Setup::empty(like.size());
        empty.side_to_move = side_to_move;
        let mut position =
            like.with_setup(&empty, Strictness::Strict).unwrap_or_else(|_| like.initial());
        for (color, place) in Color::ALL.into_iter().zip(kings) {
            let Some((&kind, first)) = royal.first().zip(place) else { continue };
            // A king that is confined to a palace takes the next square that is in it.
            let squares = like.size().squares();
            for square in squares.clone().skip_while(|&it| it != first).chain(squares) {
                let added = add_if_valid(&mut position, Piece::new(color, kind), Some(square));
                if !matches!(added, Err(InvalidSetup::OutsideRegion { .. })) {
                    break;
                }
            }
        }
        for (color, choice, place) in others {
            let kinds = if place.is_some() { &plain } else { like.hand_kinds() };
            if !kinds.is_empty() {
                let _ = add_if_valid(&mut position, Piece::new(color, *choice.get(kinds)), place);
            }
        }
        position
    })
}

/// Adds `piece` on an empty `place`, or to the hand for `None`, unless that would be a fault.
fn add_if_valid<P: Rules>(
    position: &mut P,
    piece: Piece,
    place: Option<Square>,
) -> Result<(), InvalidSetup> {
    let mut setup = position.to_setup();
    match place {
        Some(square) if setup.piece_at(square).is_some() => return Ok(()),
        Some(square) => setup.set_piece_at(square, Some(piece)).expect("it is this board's square"),
        None => {
            let held = setup.in_hand(piece.color, piece.kind);
            setup.set_in_hand(piece.color, piece.kind, held.saturating_add(1));
        }
    }
    *position = position.with_setup(&setup, Strictness::Strict)?;
    Ok(())
}

/// A position [played](played_position) from `start`, or [constructed](constructed_position) in
/// its variant.
pub fn position<P: Rules>(start: P) -> impl Strategy<Value = P> {
    prop_oneof![played_position(start.clone(), MAX_PLIES), constructed_position(start)]
}

/// A [`position`] and one of its legal moves.
pub fn legal_move<P: Rules>(start: P) -> impl Strategy<Value = (P, Move)> {
    (position(start), any::<Index>()).prop_filter_map("no legal move", |(position, choice)| {
        let moves = position.legal_moves();
        (!moves.is_empty()).then(|| (position, *choice.get(&moves)))
    })
}
