//! Writing the four formats to a stream.

use std::collections::BTreeSet;
use std::io::Write;

use shogi_core::{Move, Position, Reason, Rules};

use super::endings::{self, END_MARK_STEP, winner_number};
use super::{Candidate, Format, Loss, MATE, MAX_CANDIDATES, MAX_MOVES, Ply, Sample};
use super::{ScoredGame, WriteError, records};
use crate::moves::packed::{Choice, MoveCode};
use crate::positions::packed::{Hcp, PackedSfen};
use crate::record::{Ending, Record};

/// Writes samples, games and records as training data, and returns what the format could not keep.
///
/// In PSV and HCPE a game becomes a sample for each move. In HCPE3 and `.pack` a sample becomes a
/// game of one move. Whatever is refused writes nothing. Each call makes one write to the stream,
/// so give a file a `BufWriter`.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    encoder: Encoder,
}

/// The bytes and the losses of one sample or game.
#[derive(Debug)]
struct Encoder {
    format: Format,
    skips_unsearched: bool,
    bytes: Vec<u8>,
    losses: BTreeSet<Loss>,
}

impl<W: Write> Writer<W> {
    /// A writer of `format` to `out`.
    pub fn new(out: W, format: Format) -> Writer<W> {
        let (bytes, losses) = Default::default();
        Writer { out, encoder: Encoder { format, skips_unsearched: false, bytes, losses } }
    }

    /// Makes samples only of the moves that [were searched](Ply::is_searched). PSV and HCPE leave
    /// the others out, and HCPE3 gives them no candidates. `.pack` has no way to mark them.
    #[must_use]
    pub fn searched_only(mut self) -> Writer<W> {
        self.encoder.skips_unsearched = true;
        self
    }

    /// Writes one sample.
    ///
    /// # Errors
    ///
    /// If the position or a move does not fit the format, or the stream fails.
    pub fn write_sample(&mut self, sample: &Sample) -> Result<Vec<Loss>, WriteError> {
        match self.encoder.format.sample_bytes() {
            Some(_) => self.write_with(|encoder| encoder.sample(sample)),
            None => self.write_game(&sample.clone().into()),
        }
    }

    /// Writes a game.
    ///
    /// # Errors
    ///
    /// If the start cannot be packed, the game is past a limit, or the stream fails.
    pub fn write_game(&mut self, game: &ScoredGame) -> Result<Vec<Loss>, WriteError> {
        self.write_with(|encoder| encoder.game(game))
    }

    /// Writes the main line of a record, with the [scores](ScoredGame::from_record) in its comments.
    ///
    /// # Errors
    ///
    /// As [`write_game`](Writer::write_game), or if the record is of a variant.
    pub fn write_record(&mut self, record: &Record) -> Result<Vec<Loss>, WriteError> {
        let variant = || WriteError::Variant { variant: record.start().variant_name().to_owned() };
        let game = ScoredGame::from_record(record).ok_or_else(variant)?;
        self.write_with(|encoder| {
            encoder.losses.extend(records::losses(record));
            encoder.game(&game)
        })
    }

    /// The stream, which is not flushed.
    pub fn into_inner(self) -> W {
        self.out
    }

    fn write_with(
        &mut self,
        encode: impl FnOnce(&mut Encoder) -> Result<(), WriteError>,
    ) -> Result<Vec<Loss>, WriteError> {
        self.encoder.bytes.clear();
        self.encoder.losses.clear();
        encode(&mut self.encoder)?;
        self.out.write_all(&self.encoder.bytes)?;
        Ok(self.encoder.losses.iter().copied().collect())
    }
}

impl Encoder {
    fn game(&mut self, game: &ScoredGame) -> Result<(), WriteError> {
        let ending = game.ending.as_ref();
        let has_result = ending.is_some_and(Ending::has_result);
        self.note(Loss::NoResult, !has_result && self.format != Format::Pack);
        self.note(Loss::Opponent, game.opponent.is_some() && self.format != Format::Hcpe3);
        let kept = match self.format {
            Format::Psv | Format::Hcpe => self.samples(game).map(|()| None)?,
            _ if game.plies().len() > MAX_MOVES => return Err(WriteError::TooManyMoves),
            Format::Hcpe3 => self.hcpe3_game(game)?.reason(),
            Format::Pack => self.pack_game(game)?.reason(),
        };
        // A plain win is understood as one of these.
        let is_usual = |reason| matches!(reason, Reason::Resignation | Reason::Checkmate);
        let reason = ending.and_then(Ending::reason).filter(|&reason| !is_usual(reason));
        self.note(Loss::Reason, reason.is_some() && reason != kept);
        Ok(())
    }

    fn samples(&mut self, game: &ScoredGame) -> Result<(), WriteError> {
        for (ply, sample) in game.plies_and_samples() {
            if ply.is_searched() || !self.skips_unsearched {
                self.note(Loss::NoScore, ply.score.is_none());
                self.sample(&sample)?;
            }
        }
        Ok(())
    }

    fn sample(&mut self, sample: &Sample) -> Result<(), WriteError> {
        let Sample { position, choice, score, winner, .. } = sample;
        self.note(Loss::Candidates, !sample.candidates.is_empty());
        if self.format == Format::Psv {
            self.bytes.extend(PackedSfen::try_from(position)?.as_bytes());
            self.bytes.extend(score.to_le_bytes());
            self.choice(MoveCode::YaneuraOu, *choice)?;
            self.move_number(sample.is_numbered.then_some(position));
            self.bytes.extend([sample.result().cast_unsigned(), 0]);
        } else {
            self.bytes.extend(Hcp::try_from(position)?.as_bytes());
            self.bytes.extend(score.to_le_bytes());
            self.choice(MoveCode::Apery, *choice)?;
            self.note(Loss::UnplayablePly, matches!(choice, Choice::Resign | Choice::DeclareWin));
            self.note(Loss::MoveNumber, sample.is_numbered && position.move_number() > 1);
            self.bytes.extend([winner_number(*winner), 0]);
        }
        Ok(())
    }

    /// Returns the ending as a reader will find it.
    fn hcpe3_game(&mut self, game: &ScoredGame) -> Result<Ending, WriteError> {
        let winner = game.ending.as_ref().and_then(Ending::winner);
        let flags = endings::hcpe3_flags(game.ending.as_ref());
        self.bytes.extend(Hcp::try_from(game.start())?.as_bytes());
        self.word(game.plies().len() as u16);
        self.bytes.extend([winner_number(winner) | flags, winner_number(game.opponent)]);
        self.note(Loss::MoveNumber, game.start().move_number() > 1);
        self.note(Loss::UnplayablePly, game.unplayable_ply().is_some());
        for ply @ Ply { choice, score, candidates } in game.plies() {
            let played = choice.mv().map(|mv| Candidate { mv, visits: 1 });
            let is_sample = ply.is_searched() || !self.skips_unsearched;
            let candidates = candidates.as_deref().unwrap_or(played.as_slice());
            let candidates = if is_sample { candidates } else { &[] };
            if candidates.len() > MAX_CANDIDATES {
                return Err(WriteError::TooManyCandidates);
            }
            self.note(Loss::NoScore, is_sample && score.is_none());
            self.choice(MoveCode::Apery, *choice)?;
            self.bytes.extend(score.unwrap_or(0).to_le_bytes());
            self.word(candidates.len() as u16);
            for &Candidate { mv, visits } in candidates {
                self.mv(MoveCode::Apery, mv)?;
                self.word(visits);
            }
        }
        Ok(endings::from_hcpe3(winner, flags))
    }

    /// Returns the ending as a reader will find it.
    fn pack_game(&mut self, game: &ScoredGame) -> Result<Ending, WriteError> {
        let start = game.start();
        let is_usual_start = *start == Position::new() && start.move_number() <= 1;
        self.bytes.push(is_usual_start.into());
        if !is_usual_start {
            self.bytes.extend(Hcp::try_from(start)?.as_bytes());
            self.move_number(Some(start));
        }
        self.note(Loss::UnplayablePly, game.unplayable_ply().is_some());
        for Ply { choice, score, candidates } in game.plies() {
            let clamped = score.unwrap_or(0).clamp(-MATE, MATE);
            self.note(Loss::NoScore, score.is_none());
            self.note(Loss::ClampedScore, score.is_some_and(|score| score != clamped));
            self.note(Loss::Candidates, candidates.is_some());
            self.choice(MoveCode::Apery, *choice)?;
            self.bytes.extend(clamped.to_le_bytes());
        }
        let winner = game.ending.as_ref().and_then(Ending::winner);
        let reason = endings::pack_reason(game.ending.as_ref());
        self.word(END_MARK_STEP * u16::from(winner_number(winner)));
        self.bytes.push(reason);
        Ok(endings::from_pack(winner, reason))
    }

    /// Writes 0 for a number that is unknown or does not fit.
    fn move_number(&mut self, position: Option<&Position>) {
        let number = u16::try_from(position.map_or(0, Position::move_number));
        self.note(Loss::MoveNumber, number.is_err());
        self.word(number.unwrap_or(0));
    }

    fn choice(&mut self, code: MoveCode, choice: Choice) -> Result<(), WriteError> {
        match choice.mv() {
            Some(mv) => self.mv(code, mv)?,
            None => self.word(code.encode_choice(choice).unwrap_or_default()),
        }
        Ok(())
    }

    fn mv(&mut self, code: MoveCode, mv: Move) -> Result<(), WriteError> {
        code.encode(mv).map(|word| self.word(word)).ok_or(WriteError::ForeignMove { mv })
    }

    fn word(&mut self, word: u16) {
        self.bytes.extend(word.to_le_bytes());
    }

    fn note(&mut self, loss: Loss, is_lost: bool) {
        if is_lost {
            self.losses.insert(loss);
        }
    }
}
