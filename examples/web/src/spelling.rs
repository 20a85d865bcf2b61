//! A move in Western and Japanese notation or in SAN, and in words for a screen reader.

use serde::Serialize;
use shogi_core::{Color, Language, Move, PieceKind, Rules, Square};
use shogi_notation::Notation;
use shogi_variants::AnyPosition;

use crate::board::{Route, moving_kind};
use crate::wording::{Answer, Refusal, pick, say_in};

#[derive(Serialize)]
pub struct SpeltMove {
    #[serde(flatten)]
    route: Route,
    number: u32,
    /// The number as a move list has it: `12`, or in the chess family `6…`.
    label: String,
    color: Color,
    /// In the chess family this and `japanese` are both SAN.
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
        let spell =
            |language| Notation::for_readers(language, position).spell(position, mv, previous);
        let western = spell(Language::English).map_err(|why| Refusal::within(&why, position))?;
        // A foul may have no Japanese spelling.
        let japanese = spell(Language::Japanese).unwrap_or_else(|_| western.clone());
        let (number, color) = (position.move_number(), position.side_to_move());
        // Japanese notation can be read aloud as it is, but SAN cannot.
        let (label, spoken) = if position.is_chess_family() {
            let dots = if color == Color::Black { "." } else { "…" };
            (format!("{}{dots}", number.div_ceil(2)), spoken(position, mv, language))
        } else {
            (number.to_string(), pick(language, spoken(position, mv, language), japanese.clone()))
        };
        Ok(SpeltMove {
            route: Route::new(position, mv),
            number,
            label,
            color,
            western,
            japanese,
            spoken,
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
fn spoken(position: &AnyPosition, mv: Move, language: Language) -> String {
    let name = |kind: Option<PieceKind>| {
        let names = kind.and_then(|kind| position.names(kind));
        names.map_or(pick(language, "piece", "駒"), |it| pick(language, it.english, it.kanji))
    };
    let named = |square: Square| say_in(language, &square, position);
    let color = position.side_to_move();
    let (side, piece) = (position.side_name(color, language), name(moving_kind(position, mv)));
    let Some(from) = mv.origin().map(named) else {
        let to = named(mv.destination());
        return pick(
            language,
            format!("{side} drops {piece} on {to}"),
            format!("{side}、{to}に{piece}を打つ"),
        );
    };
    let mut words =
        pick(language, format!("{side} {piece} {from}"), format!("{side}の{piece}、{from}から"));
    for (joint, &square) in
        [" to", ", then to"].iter().zip(mv.via().iter().chain(&[mv.destination()]))
    {
        words +=
            &pick(language, format!("{joint} {}", named(square)), format!("{}へ", named(square)));
        let victim = position.piece_at(position.en_passant_victim(mv).unwrap_or(square));
        if let Some(victim) = victim.filter(|it| it.color != color).map(|it| name(Some(it.kind))) {
            words += &pick(language, format!(", takes {victim}"), format!("、{victim}を取る"));
        }
    }
    let choice = mv.promotion_choice().map(|kind| name(Some(kind.unpromoted())));
    words
        + &match choice {
            Some(new) => pick(language, format!(", promotes to {new}"), format!("、{new}に昇格")),
            None if mv.is_promotion() => pick(language, ", promotes", "、昇格").to_owned(),
            None if position.castling_rook(mv).is_some() => {
                pick(language, ", castles", "、キャスリング").to_owned()
            }
            None => String::new(),
        }
}
