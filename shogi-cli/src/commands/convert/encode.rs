//! Turns one game into the bytes of the output format, on any thread.

use shogi_notation::training::{self, Loss, ScoredGame};
use shogi_notation::{Record, Written};

use crate::file_format::FileFormat;
use crate::language::localized;

pub struct Encoder {
    pub(super) format: FileFormat,
    /// Whether training data gets samples only of the moves that have a score.
    pub(super) is_searched_only: bool,
}

/// A game in the output format.
pub struct Encoded {
    pub(super) content: Content,
    /// What was lost from or to training data.
    pub(super) losses: Vec<Loss>,
}

pub(super) enum Content {
    Record(Written),
    Training(Vec<u8>),
}

impl Encoder {
    pub fn new(format: FileFormat) -> Encoder {
        Encoder { format, is_searched_only: false }
    }

    pub fn encode(&self, record: &Record) -> Result<Encoded, String> {
        match self.format {
            FileFormat::Record(format) => {
                let written = record.write(format).map_err(|why| localized(&why).to_string())?;
                Ok(Encoded { content: Content::Record(written), losses: Vec::new() })
            }
            FileFormat::Training(format) => self.training(format, |out| out.write_record(record)),
        }
    }

    /// From one training format to another this makes no record, which would lose the visits.
    /// If a record is made, `amend` can change it first.
    pub(super) fn encode_scored(
        &self,
        game: &ScoredGame,
        amend: impl FnOnce(&mut Record),
    ) -> Result<Encoded, String> {
        let FileFormat::Training(format) = self.format else {
            let mut record = game.to_record().map_err(|why| localized(&why).to_string())?;
            amend(&mut record);
            let mut encoded = self.encode(&record)?;
            if game.plies().iter().any(|ply| ply.candidates.is_some()) {
                encoded.losses.push(Loss::Candidates);
            }
            encoded.losses.extend(game.opponent.map(|_| Loss::Opponent));
            return Ok(encoded);
        };
        self.training(format, |out| out.write_game(game))
    }

    fn training(
        &self,
        format: training::Format,
        write: impl FnOnce(&mut training::Writer<Vec<u8>>) -> Result<Vec<Loss>, training::WriteError>,
    ) -> Result<Encoded, String> {
        let writer = training::Writer::new(Vec::new(), format);
        let mut writer = if self.is_searched_only { writer.searched_only() } else { writer };
        let losses = write(&mut writer).map_err(|why| localized(&why).to_string())?;
        Ok(Encoded { content: Content::Training(writer.into_inner()), losses })
    }
}
