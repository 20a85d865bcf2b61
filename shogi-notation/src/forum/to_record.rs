//! A document checked by the rules of its variant.

use shogi_core::{Color, Rules};

use super::error::{Fault, ForumError, excerpt};
use super::tag::{self, Tag};
use super::to_move::to_move;
use super::{Document, Side, ending};
use crate::record::Record;
use crate::record::headers::PLAYERS;

impl Document {
    /// The game as a record, with the tags as its headers and ending. The last move may be a foul.
    ///
    /// # Errors
    ///
    /// If the board is not that of a known variant, or a turn is not a legal move.
    pub fn to_record(&self) -> Result<Record, ForumError> {
        let mut record = Record::new(self.position.clone()?);
        let vocabulary = &self.start().settings.vocabulary;
        let mut editor = record.edit();
        for (number, (turn, place)) in (1..).zip(self.turns().iter().zip(&self.turn_places)) {
            let position = editor.position();
            let mv = to_move(turn, position, vocabulary).map_err(|it| place.error(it))?;
            match position.validate(mv) {
                Err(reason) if !reason.is_foul() || number < self.turns().len() => {
                    let turn = excerpt(turn.spelling());
                    return Err(place.error(Fault::IllegalMove { number, turn, reason }));
                }
                _ => editor.play_or_foul(mv).expect("the move is legal, or a last foul"),
            };
        }
        let turn = editor.node().turn_at_end();
        if let Some(ending) = ending::read(self.tags(), turn) {
            editor.end(ending).expect("the line has no ending yet");
        }
        for tag in
            self.tags().iter().filter(|it| !tag::is_defining(it) && !ending::is_part(it, turn))
        {
            record.push_header(header_key(tag), tag.value().unwrap_or_default());
        }
        Ok(record)
    }
}

fn header_key(tag: &Tag) -> &str {
    let player = Color::ALL.into_iter().find(|&color| tag.is(Side::from(color).name()));
    player.map_or(tag.name(), |color| PLAYERS[color.index()])
}

impl TryFrom<&Document> for Record {
    type Error = ForumError;

    fn try_from(document: &Document) -> Result<Record, ForumError> {
        document.to_record()
    }
}
