//! A move in Western and Japanese notation, and in words for a screen reader.

use serde::Serialize;
use shogi_core::{Color, Language, Move, PieceKind, Rules};
use shogi_notation::western::Style;
use shogi_notation::{Japanese, Western};
use shogi_variants::AnyPosition;

use crate::board::{Route, moving_kind};
use crate::wording::{Answer, pick};

#[derive(Serialize)]
pub struct SpeltMove {
    #[serde(flatten)]
    route: Route,
    number: u32,
    color: Color,
    western: String,
    japanese: String,
    spoken: String,
}

impl SpeltMove {
    /// Spells `mv`, which is legal or a foul in `position`.
    pub fn new(
        position: &AnyPosition,
        mv: Move,
        previous: Option<Move>,
        language: Language,
    ) -> Answer<SpeltMove> {
        let western = Western::from_move(position, mv, Style::Hodges)?.to_string();
        // A foul may have no Japanese spelling.
        let japanese = Japanese::from_move_after(position, mv, previous)
            .map_or_else(|_| western.clone(), |text| text.to_string());
        Ok(SpeltMove {
            route: Route::new(position, mv),
            number: position.move_number(),
            color: position.side_to_move(),
            spoken: pick(language, spoken(position, mv), japanese.clone()),
            western,
            japanese,
        })
    }

    /// Spells legal `moves` that follow one another from `start`.
    pub fn all(start: &AnyPosition, moves: &[Move], language: Language) -> Answer<Vec<SpeltMove>> {
        let (mut position, mut previous) = (start.clone(), None);
        let spell = |&mv: &Move| {
            let spelt = SpeltMove::new(&position, mv, previous.replace(mv), language)?;
            position.play(mv)?;
            Ok(spelt)
        };
        moves.iter().map(spell).collect()
    }
}

/// As in `Black bishop 8h to 2b, takes bishop, promotes`.
fn spoken(position: &AnyPosition, mv: Move) -> String {
    let name = |kind: Option<PieceKind>| {
        kind.and_then(|kind| position.names(kind)).map_or("piece", |names| names.english)
    };
    let (color, piece) = (position.side_to_move(), name(moving_kind(position, mv)));
    let Some(from) = mv.origin() else {
        return format!("{color} drops {piece} on {}", mv.destination());
    };
    let mut words = format!("{color} {piece} {from}");
    for (joint, square) in
        [" to", ", then to"].iter().zip(mv.via().iter().chain(&[mv.destination()]))
    {
        words += &format!("{joint} {square}");
        if let Some(victim) = position.piece_at(*square).filter(|it| it.color != color) {
            words += &format!(", takes {}", name(Some(victim.kind)));
        }
    }
    words + if mv.is_promotion() { ", promotes" } else { "" }
}
