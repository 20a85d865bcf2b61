//! A record's main line as a `[shogivariant]` block.

use shogi_core::{Color, IllegalMove, Move, PieceKind, Rules, Square};
use shogi_variants::AnyPosition;

use super::document::write_block;
use super::from_position::{start_tags, unsupported};
use super::piece::PieceRef;
use super::piece_set::{Drops, PieceSet};
use super::post::exceeded_limit;
use super::tag::{self, Tag};
use super::turn::{Part, Turn};
use super::{Block, Document, ForumError, Side, ending, read};
use crate::moves::western::{Style, Western};
use crate::record::headers::PLAYERS;
use crate::record::{self, Node, Record};

impl Document {
    /// The start, main line, ending and headers of `record`, with Western notation as display
    /// text. To learn what is left out, use [`Record::write`].
    ///
    /// # Errors
    ///
    /// If the record exceeds the size limits of a block, or needs the rules of chess.
    pub fn from_record(record: &Record) -> Result<Document, ForumError> {
        if !can_hold(record) {
            return Err(unsupported(record.start()));
        }
        read(&block_of(record, |_| {}).0).with_variant(record.start().variant().clone()).single()
    }
}

/// A turn has no way to say that it castles, captures en passant or chooses a promotion.
pub(crate) fn can_hold(record: &Record) -> bool {
    let is_plain = |(mv, before): (Move, AnyPosition)| {
        mv.promotion_choice().is_none()
            && before.castling_rook(mv).is_none()
            && before.en_passant_victim(mv).is_none()
    };
    let moves = record.main_line().filter_map(Node::mv);
    !record.start().is_chess_family() && moves.zip(record.positions()).all(is_plain)
}

/// The text of the block, and the limit that it exceeds, if any. `on_lost` gets the key of each
/// header that is left out.
pub(crate) fn block_of(
    record: &Record,
    mut on_lost: impl FnMut(&str),
) -> (String, Option<(usize, &'static str)>) {
    let set = PieceSet::of(record.start().variant());
    let end = record.root().line().last().unwrap_or(record.root()).turn_at_end();
    let mut tags = start_tags(record.start(), &set, Block::Game);
    for (key, value) in record.headers() {
        match header_tag(key, value, end) {
            Some(tag) => tags.push(tag),
            None => on_lost(key),
        }
    }
    tags.extend(record.ending().into_iter().flat_map(|it| ending::write(it, end)));

    let moves = record.main_line().filter_map(Node::mv);
    let turn = |(mv, position)| TurnWriter { set: &set, position }.turn(mv);
    let turns: Vec<Turn> = moves.zip(record.positions()).map(turn).collect();
    let text = write_block(Block::Game, &tags, &turns);
    let exceeded = exceeded_limit(&text, &tags, &turns);
    (text, exceeded)
}

/// `None` if the key is not a valid tag name, or is a tag with another meaning.
fn header_tag(key: &str, value: &str, end: record::Turn) -> Option<Tag> {
    let names = Color::ALL.map(|color| Side::from(color).name());
    if let Some(player) = PLAYERS.iter().position(|&it| it == key) {
        return Some(Tag::new(names[player], Some(value)));
    }
    let tag = Tag::new(key, Some(value));
    let is_taken =
        tag::is_defining(&tag) || ending::is_part(&tag, end) || names.iter().any(|it| tag.is(it));
    if is_taken || key.is_empty() || !key.chars().all(tag::is_name_letter) {
        return None;
    }
    Some(tag)
}

/// Writes one move in `position` as a turn.
struct TurnWriter<'a> {
    set: &'a PieceSet,
    position: AnyPosition,
}

impl TurnWriter<'_> {
    fn turn(&self, mv: Move) -> Turn {
        let step = |from, to, becomes| Part::Move { from, to, becomes, to_hand: self.capture(to) };
        let to = mv.destination();
        let parts = match (mv, mv.origin(), mv.via()) {
            (Move::Drop { kind, .. }, ..) => {
                self.reference(kind).map(|piece| vec![Part::Place { piece, to }])
            }
            (_, from, None) => from.map(|from| vec![step(from, to, self.promotion(mv))]),
            (_, from, Some(via)) => {
                from.map(|from| vec![step(from, via, None), step(via, to, self.promotion(mv))])
            }
        };
        let text =
            Western::from_move(&self.position, mv, Style::Hodges).ok().map(|it| it.to_string());
        Turn {
            parts: parts.expect("a record's move is a drop of a known piece, or has an origin"),
            // A variant's own abbreviations could hold anything.
            text: text.filter(|text| !text.contains(['{', '}', '[', ']'])),
        }
    }

    /// The piece after `=`. A reader fills in a compulsory promotion that is left out, so the foul
    /// of not promoting is written as a promotion to the same piece.
    fn promotion(&self, mv: Move) -> Option<PieceRef> {
        let kind = self.position.piece_at(mv.origin()?)?.kind;
        if mv.is_promotion() {
            return self.reference(self.position.turned(kind)?);
        }
        let is_foul = self.position.validate(mv) == Err(IllegalMove::MustPromote);
        is_foul.then(|| self.reference(kind))?
    }

    fn capture(&self, square: Square) -> Option<PieceRef> {
        let victim = self.position.piece_at(square).filter(|_| self.set.drops() == Drops::Used)?;
        let held = self.set.variant().piece(victim.kind)?.held_as()?;
        (victim.color != self.position.side_to_move()).then(|| self.reference(held))?
    }

    /// Only a built-in variant's abbreviations are known to every reader.
    fn reference(&self, kind: PieceKind) -> Option<PieceRef> {
        let entry = self.set.by_kind(kind)?;
        Some(if self.set.variant().is_built_in() {
            PieceRef::Alias(entry.face.abbreviation.clone())
        } else {
            PieceRef::Named(entry.piece(self.position.side_to_move()))
        })
    }
}
