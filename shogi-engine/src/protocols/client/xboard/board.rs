//! Setting up the board of a chess engine that lacks `setboard`.

use shogi_core::{Color, Coordinates, Rules};
use shogi_variants::AnyPosition;

use crate::protocols::xboard::write_move;

/// The `edit` commands for `position`. They cannot say whose turn it is, so if it is the second
/// player's, a move comes first. `prefix` is what the engine wants before a move.
pub(super) fn edit(position: &AnyPosition, prefix: &str) -> Vec<String> {
    let (size, initial) = (position.size(), position.initial());
    let coordinates =
        if size.ranks() == 10 { Coordinates::ChessFromZero } else { Coordinates::Chess };
    let mut commands = Vec::new();
    if position.side_to_move() != initial.side_to_move() {
        let first = initial.legal_moves().first().map(|&mv| write_move(&initial, mv));
        commands.extend(first.map(|text| format!("{prefix}{text}")));
    }
    commands.extend(["edit", "#"].map(String::from));
    for (color, end) in [(Color::Black, "c"), (Color::White, ".")] {
        let own = position.pieces().filter(|(_, piece)| piece.color == color);
        commands.extend(
            own.map(|(at, piece)| format!("{}{}", piece.kind, coordinates.square(at, size))),
        );
        commands.push(end.to_owned());
    }
    commands
}
