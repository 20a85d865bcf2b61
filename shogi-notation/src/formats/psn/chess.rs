//! What PGN of the chess family does in its own way: finding its variant, and naming its sides.

use std::borrow::Cow;

use shogi_core::{Rules, Setup};
use shogi_variants::{AnyPosition, Variant};

use super::tags::Tags;
use super::token::{self, Token};
use crate::formats::start;
use crate::moves::xboard::Ranks;
use crate::record::headers::PLAYERS;
use crate::text::scan::{Scanner, narrowed};

/// The seven tags that every PGN game has, in their order.
pub(super) const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

/// The words that stand for an assessment of the position.
const SYMBOLS: [&str; 14] =
    ["+-", "-+", "+/-", "-/+", "+=", "=+", "+/=", "=/+", "=", "±", "∓", "⩲", "⩱", "∞"];

/// The variant of a game whose tags name none, if they allow it to be of the chess family.
pub(super) fn implied_start(tags: &Tags<'_>) -> Option<AnyPosition> {
    if ["Sente", "Gote", "SFEN", "Handicap"].iter().any(|name| tags.has(name)) {
        return None;
    }
    let is_named = tags.get("Game").is_some_and(|it| it.eq_ignore_ascii_case("Chinese Chess"));
    let is_xiangqi = !tags.has("White") && (is_named || tags.has("Red"));
    match tags.get("FEN") {
        _ if is_xiangqi => Some(Variant::xiangqi().start()),
        Some(fen) => start::of_chess_fen(&narrowed(fen)),
        None => Some(Variant::chess().start()),
    }
}

/// Whether the tags are those of standard PGN, in which White comes first. PSN has Black first.
pub(super) fn has_roster(tags: &Tags<'_>) -> bool {
    let mut names = tags.0.iter().map(|tag| tag.0);
    ROSTER.iter().all(|name| tags.has(name))
        && names.find(|name| matches!(*name, "White" | "Black")) == Some("White")
}

/// The ways in which the ranks may be numbered, the likelier first. Only ten ranks have two.
pub(super) fn rank_numberings(tags: &Tags<'_>, text: &str) -> [Ranks; 2] {
    let mut scanner = Scanner::new(text);
    let mut tokens = std::iter::from_fn(|| token::next(&mut scanner).ok()?);
    let has_tenth = tokens.any(|(token, word)| token == Token::Word && word.contains("10"));
    if has_tenth || tags.is_from_pychess() {
        [Ranks::Own, Ranks::Xboard]
    } else {
        [Ranks::Xboard, Ranks::Own]
    }
}

pub(super) fn is_symbol(word: &str) -> bool {
    SYMBOLS.contains(&word)
}

/// Whether `word` is one of the ways in which programs write a pass.
pub(super) fn is_null_move(word: &str) -> bool {
    matches!(word.trim_end_matches(['!', '?', '+']), "--" | "Z0" | "@@@@")
}

/// Whether `setup` is a shuffled start, with a right to castle that `played` has had to drop.
/// In any other position such a right is taken for a slip.
pub(super) fn is_chess960(setup: &Setup, played: &AnyPosition) -> bool {
    let kept = played.to_setup().castling;
    setup.castling.iter().any(|rook| !kept.contains(rook))
        && setup.pieces().map(|it| it.0).eq(played.initial().pieces().map(|it| it.0))
}

/// The words of an ending with White and Black in place of Sente and Gote.
pub(super) fn with_colors(words: &str) -> Cow<'_, str> {
    with_winner(words, PLAYERS, ["White", "Black"])
}

/// The reverse of [`with_colors`].
pub(super) fn with_players(words: &str) -> Cow<'_, str> {
    with_winner(words, ["White", "Black"], PLAYERS)
}

fn with_winner<'a>(words: &'a str, old: [&str; 2], new: [&str; 2]) -> Cow<'a, str> {
    let renamed = old.into_iter().zip(new).find_map(|(old, new)| {
        let rest = words.strip_prefix(old).filter(|rest| rest.starts_with(" wins"))?;
        Some(format!("{new}{rest}"))
    });
    renamed.map_or(words.into(), Cow::Owned)
}
