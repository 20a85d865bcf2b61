//! Reading the four formats from a stream.

use std::io::{self, BufRead, BufReader, Read};
use std::iter;

use shogi_core::{Color, Position, Rules};

use super::endings::{self, END_MARK_STEP, WINNER_BITS, WINNERS};
use super::{Candidate, Cause, Format, MAX_CANDIDATES, MAX_MOVES, Ply, ReadError};
use super::{Sample, ScoredGame};
use crate::moves::packed::MoveCode;
use crate::positions::packed::{Hcp, PackedSfen};

const BUFFER_BYTES: usize = 64 << 10;

/// Reads training data game by game, in constant memory. It has its own buffer.
///
/// A sample of PSV or HCPE comes as a game of one move. To get samples from any format, call
/// [`samples`](Reader::samples).
///
/// A damaged sample or game is an error, after which reading goes on with the next. Reading ends
/// after an error that leaves no way to find the next, such as a file that is cut off.
#[derive(Debug)]
pub struct Reader<R> {
    input: BufReader<R>,
    format: Format,
    offset: u64,
    /// Where the current sample or game begins.
    item_offset: u64,
    is_finished: bool,
}

/// A cause after which the next sample or game cannot be found.
struct Fatal(Cause);

/// A sample or a game that was read to its end, but may be damaged.
type Item<T> = Result<Result<T, Cause>, Fatal>;

impl<R: Read> Reader<R> {
    /// A reader of `format` from a file, a slice of bytes or the like.
    pub fn new(input: R, format: Format) -> Reader<R> {
        let input = BufReader::with_capacity(BUFFER_BYTES, input);
        Reader { input, format, offset: 0, item_offset: 0, is_finished: false }
    }

    /// How many bytes have been read.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The training samples. That leaves out the moves that HCPE3 marks as not searched.
    pub fn samples(mut self) -> impl Iterator<Item = Result<Sample, ReadError>> {
        let mut of_game = Vec::new().into_iter();
        iter::from_fn(move || {
            if self.format.sample_bytes().is_some() {
                return self.next_with(Reader::sample);
            }
            while of_game.len() == 0 {
                let game = match self.next()? {
                    Ok(game) => game,
                    Err(why) => return Some(Err(why)),
                };
                let searched = game.plies_and_samples().filter(|(ply, _)| ply.is_searched());
                of_game = searched.map(|(_, sample)| sample).collect::<Vec<_>>().into_iter();
            }
            of_game.next().map(Ok)
        })
    }

    fn next_with<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Item<T>,
    ) -> Option<Result<T, ReadError>> {
        if self.is_finished {
            return None;
        }
        self.item_offset = self.offset;
        let item = match self.buffered().map(<[u8]>::is_empty) {
            Ok(true) if self.offset > 0 => return None,
            Ok(true) => Err(Fatal(Cause::Empty)),
            Ok(false) => read(self),
            Err(fatal) => Err(fatal),
        };
        self.is_finished = item.is_err();
        let item = item.unwrap_or_else(|Fatal(cause)| Err(cause));
        Some(item.map_err(|cause| ReadError { offset: self.item_offset, cause }))
    }

    fn sample(&mut self) -> Item<Sample> {
        let (position, score, code) = (self.bytes()?, self.score()?, self.word()?);
        let move_number = if self.format == Format::Psv { self.word()? } else { 0 };
        let [result, _padding] = self.bytes()?;
        Ok(decode_sample(self.format, position, score, code, move_number, result))
    }

    fn hcpe3_game(&mut self) -> Item<ScoredGame> {
        let (start, moves, [result, opponent]) = (self.bytes()?, self.word()?, self.bytes()?);
        let mut game = start_game(start, 0).and_then(|mut game| {
            game.is_numbered = *game.start() == Position::new();
            game.ending = Some(endings::from_hcpe3(winner(result)?, result));
            game.opponent =
                *WINNERS.get(usize::from(opponent)).ok_or(Cause::BadOpponent { byte: opponent })?;
            Ok(game)
        });
        for ply in 1..=usize::from(moves) {
            let (code, score, count) = (self.word()?, self.score()?, usize::from(self.word()?));
            if count > MAX_CANDIDATES {
                return Err(Fatal(game.err().unwrap_or(Cause::TooManyCandidates { ply, count })));
            }
            let mut candidates = Vec::with_capacity(count);
            for _ in 0..count {
                let (code, visits) = (self.word()?, self.word()?);
                match MoveCode::Apery.decode(code) {
                    Some(mv) => candidates.push(Candidate { mv, visits }),
                    None => game = game.and(Err(Cause::BadMoveCode { ply, bits: code })),
                }
            }
            extend(&mut game, code, score, Some(candidates));
        }
        Ok(game)
    }

    fn pack_game(&mut self) -> Item<ScoredGame> {
        let mut game = match self.bytes()? {
            [1] => Ok(ScoredGame::new(Position::new())),
            [0] => start_game(self.bytes()?, self.word()?),
            [byte] => return Err(Fatal(Cause::BadStartMark { byte })),
        };
        for _ in 0..=MAX_MOVES {
            let code = self.word()?;
            if code % END_MARK_STEP == 0
                && let Some(&winner) = WINNERS.get(usize::from(code / END_MARK_STEP))
            {
                let [reason] = self.bytes()?;
                if let Ok(game) = &mut game {
                    game.ending = Some(endings::from_pack(winner, reason));
                }
                return Ok(game);
            }
            extend(&mut game, code, self.score()?, None);
        }
        Err(Fatal(game.err().unwrap_or(Cause::TooManyMoves)))
    }

    fn word(&mut self) -> Result<u16, Fatal> {
        self.bytes().map(u16::from_le_bytes)
    }

    fn score(&mut self) -> Result<i16, Fatal> {
        self.bytes().map(i16::from_le_bytes)
    }

    #[inline]
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Fatal> {
        if let Some(&bytes) = self.input.buffer().first_chunk() {
            self.consume(N);
            return Ok(bytes);
        }
        let mut bytes = [0; N];
        for byte in &mut bytes {
            let cut_off = Cause::CutOff { bytes: self.offset - self.item_offset };
            *byte = *self.buffered()?.first().ok_or(Fatal(cut_off))?;
            self.consume(1);
        }
        Ok(bytes)
    }

    fn consume(&mut self, count: usize) {
        self.input.consume(count);
        self.offset += count as u64;
    }

    /// The next bytes, or none at the end of the input.
    fn buffered(&mut self) -> Result<&[u8], Fatal> {
        while let Err(why) = self.input.fill_buf() {
            if why.kind() != io::ErrorKind::Interrupted {
                return Err(Fatal(Cause::Io(why)));
            }
        }
        Ok(self.input.buffer())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<ScoredGame, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(|reader| match reader.format {
            Format::Psv | Format::Hcpe => Ok(reader.sample()?.map(ScoredGame::from)),
            Format::Hcpe3 => reader.hcpe3_game(),
            Format::Pack => reader.pack_game(),
        })
    }
}

/// `move_number` is 0 if it is unknown.
fn decode_sample(
    format: Format,
    position: [u8; 32],
    score: i16,
    code: u16,
    move_number: u16,
    result: u8,
) -> Result<Sample, Cause> {
    let (position, move_code) = match format {
        Format::Psv => {
            let position = PackedSfen::from(position).to_position_at(move_number.max(1).into());
            (position, MoveCode::YaneuraOu)
        }
        _ => (Hcp::from(position).to_position(), MoveCode::Apery),
    };
    let position = position.map_err(Cause::Position)?;
    let winner = match (format, result.cast_signed()) {
        (Format::Psv, 0) => None,
        (Format::Psv, 1) => Some(position.side_to_move()),
        (Format::Psv, -1) => Some(!position.side_to_move()),
        (Format::Psv, _) => return Err(Cause::BadResult { byte: result }),
        _ => winner(result)?,
    };
    let choice = move_code.decode_choice(code).ok_or(Cause::BadMoveCode { ply: 1, bits: code })?;
    let is_numbered = move_number > 0;
    Ok(Sample { position, choice, score, winner, candidates: Vec::new(), is_numbered })
}

fn winner(byte: u8) -> Result<Option<Color>, Cause> {
    WINNERS.get(usize::from(byte & WINNER_BITS)).copied().ok_or(Cause::BadResult { byte })
}

/// `move_number` is 0 if it is unknown.
fn start_game(hcp: [u8; 32], move_number: u16) -> Result<ScoredGame, Cause> {
    let start = Hcp::from(hcp).to_position_at(move_number.max(1).into());
    let mut game = ScoredGame::new(start.map_err(Cause::Position)?);
    game.is_numbered = move_number > 0;
    Ok(game)
}

/// Adds a ply to a game that has no error yet. The first error takes the game's place.
fn extend(
    game: &mut Result<ScoredGame, Cause>,
    code: u16,
    score: i16,
    candidates: Option<Vec<Candidate>>,
) {
    let add = |game: &mut ScoredGame| {
        let ply = game.plies().len() + 1;
        if game.unplayable_ply().is_some() {
            return Err(illegal_move(game).unwrap_or(Cause::MissingMove { ply }));
        }
        let choice =
            MoveCode::Apery.decode_choice(code).ok_or(Cause::BadMoveCode { ply, bits: code })?;
        game.push(Ply { choice, score: Some(score), candidates });
        match illegal_move(game) {
            Some(Cause::IllegalMove { why, .. }) if why.is_foul() => Ok(()),
            cause => cause.map_or(Ok(()), Err),
        }
    };
    if let Ok(Err(cause)) = game.as_mut().map(add) {
        *game = Err(cause);
    }
}

/// The error for the game's last ply, if that is an illegal move.
fn illegal_move(game: &ScoredGame) -> Option<Cause> {
    let mv = game.unplayable_ply()?.choice.mv()?;
    let why = game.position().validate(mv).err()?;
    Some(Cause::IllegalMove { ply: game.plies().len() + 1, mv, why })
}
