//! YaneuraOu's binary format: a header, a sorted index of packed positions, and their moves.

use std::cmp::Reverse;
use std::io::{self, BufWriter, Read, Seek, Write};

use shogi_core::{Position, Strictness};
use shogi_notation::training::{MoveCode, PackedSfen};

use super::builder::{Builder, MOVE_LIMIT, legal_entry};
use super::table::{Table, field, read_at};
use super::{Book, BookError, Cause, Entry, Format, Loss};

pub const MAGIC: &[u8; 16] = b"YANE-BINBOOK-V1\0";
const HEADER_BYTES: usize = 32;
const ROW_BYTES: usize = 44;
const HAS_DEPTH: u64 = 1;
/// The score of a mate on the board. No score is further from 0.
const MATE: i32 = 32_000;

#[derive(Debug)]
pub struct Header {
    positions: u64,
    /// A move's code and score, and perhaps its depth.
    move_bytes: usize,
}

/// A row of the index.
struct Row {
    position: PackedSfen,
    /// From the end of the index.
    moves_offset: u64,
    move_number: u16,
    move_count: u16,
}

impl Row {
    fn new(bytes: &[u8; ROW_BYTES]) -> Row {
        Row {
            position: PackedSfen::from(field(bytes, 0)),
            moves_offset: u64::from_le_bytes(field(bytes, 32)),
            move_number: u16::from_le_bytes(field(bytes, 40)),
            move_count: u16::from_le_bytes(field(bytes, 42)),
        }
    }

    fn unpack(&self) -> Result<Position, Cause> {
        if usize::from(self.move_count) > MOVE_LIMIT {
            return Err(Cause::TooManyMoves { limit: MOVE_LIMIT });
        }
        self.position.to_position_at(self.move_number.into()).map_err(Cause::PackedPosition)
    }
}

impl Header {
    fn read(reader: &mut impl Read) -> Result<Header, BookError> {
        let mut bytes = [0; HEADER_BYTES];
        reader.read_exact(&mut bytes).map_err(|why| Cause::of_read(why).at_byte(0))?;
        let [positions, flags] = [16, 24].map(|at| u64::from_le_bytes(field(&bytes, at)));
        // The second test keeps every offset into the index within 64 bits.
        if !bytes.starts_with(MAGIC) || positions >= 1 << 56 {
            return Err(Cause::Malformed { format: Format::Ybb }.at_byte(0));
        }
        if flags & !HAS_DEPTH != 0 {
            return Err(Cause::UnknownFlags { flags }.at_byte(24));
        }
        Ok(Header { positions, move_bytes: if flags == HAS_DEPTH { 6 } else { 4 } })
    }

    fn index(&self) -> Table<ROW_BYTES> {
        Table { start: HEADER_BYTES as u64, count: self.positions }
    }

    fn index_end(&self) -> u64 {
        self.index().offset(self.positions)
    }

    /// Where a row's moves begin and end in the file.
    fn moves_range(&self, row: &Row) -> (u64, u64) {
        let start = self.index_end().saturating_add(row.moves_offset);
        (start, start.saturating_add(u64::from(row.move_count) * self.move_bytes as u64))
    }

    /// Adds the moves that the file has for `position`.
    pub fn find(
        &self,
        file: &mut (impl Read + Seek),
        position: &Position,
        builder: &mut Builder<'_>,
    ) -> Result<(), BookError> {
        let (index, Ok(wanted)) = (self.index(), PackedSfen::try_from(position)) else {
            return Ok(());
        };
        let found = index.partition_point(file, |row| Row::new(row).position < wanted)?;
        let row = (found < index.count).then(|| index.row(file, found)).transpose()?;
        let Some(row) = row.map(|row| Row::new(&row)).filter(|row| row.position == wanted) else {
            return Ok(());
        };
        let position = row.unpack().map_err(|why| why.at_byte(index.offset(found)))?;
        let mut bytes = vec![0; usize::from(row.move_count) * self.move_bytes];
        let (start, _) = self.moves_range(&row);
        read_at(file, start, &mut bytes)?;
        self.add_moves(&position, &bytes, start, builder)
    }

    /// `bytes` are the moves of `position`, from byte `start` of the file.
    fn add_moves(
        &self,
        position: &Position,
        bytes: &[u8],
        start: u64,
        builder: &mut Builder<'_>,
    ) -> Result<(), BookError> {
        let mut entries = Vec::new();
        for (index, bytes) in bytes.chunks(self.move_bytes).enumerate() {
            match parse_move(position, bytes) {
                Ok(entry) => entries.extend(entry),
                Err(why) => builder.skip(why.at_byte(start + (index * self.move_bytes) as u64))?,
            }
        }
        builder.add(position, &entries).map_err(Cause::anywhere)
    }
}

/// `None` for a resignation or the like.
fn parse_move(position: &Position, bytes: &[u8]) -> Result<Option<Entry>, Cause> {
    let bits = u16::from_le_bytes(field(bytes, 0));
    let choice = MoveCode::YaneuraOu.decode_choice(bits);
    let Some(mv) = choice.ok_or(Cause::BadMoveCode { bits: bits.into() })?.mv() else {
        return Ok(None);
    };
    let score = i16::from_le_bytes(field(bytes, 2)).into();
    let depth = bytes[4..].first_chunk().map_or(0, |&depth| u16::from_le_bytes(depth)).into();
    Ok(Some(Entry { score, depth, ..legal_entry(position, mv)? }))
}

/// The header of a file of `len` bytes, or `None` if its index is not sorted.
pub fn open(file: &mut (impl Read + Seek), len: u64) -> Result<Option<Header>, BookError> {
    file.rewind().map_err(|why| Cause::Io(why).anywhere())?;
    let header = Header::read(file)?;
    let index = header.index();
    let mut end = header.index_end();
    if end <= len && index.count > 0 {
        end = header.moves_range(&Row::new(&index.row(file, index.count - 1)?)).1;
    }
    if end > len {
        return Err(Cause::CutOff.at_byte(len));
    }
    Ok(index.find_unsorted(file, |row| Row::new(row).position)?.is_none().then_some(header))
}

pub fn load(mut reader: impl Read, builder: &mut Builder<'_>) -> Result<(), BookError> {
    let header = Header::read(&mut reader)?;
    let mut rows = Vec::new();
    for offset in (0..header.positions).map(|index| header.index().offset(index)) {
        let mut bytes = [0; ROW_BYTES];
        reader.read_exact(&mut bytes).map_err(|why| Cause::of_read(why).at_byte(offset))?;
        let row = Row::new(&bytes);
        match row.unpack() {
            Ok(_) => builder.push(&mut rows, row).map_err(Cause::anywhere)?,
            Err(why) => builder.skip(why.at_byte(offset))?,
        }
    }

    // The stream cannot go back, so the rows are taken in the order of their moves. `window` has
    // the bytes before `read_to` that a row may still need.
    rows.sort_unstable_by_key(|row| row.moves_offset);
    let (mut window, mut read_to) = (Vec::new(), header.index_end());
    for row in rows.iter().filter(|row| row.move_count > 0) {
        let (start, end) = header.moves_range(row);
        let failed = |why| Cause::of_read(why).at_byte(start);
        let mut gap = reader.by_ref().take(start.saturating_sub(read_to));
        io::copy(&mut gap, &mut io::sink()).map_err(failed)?;
        window.drain(..window.len() - read_to.saturating_sub(start) as usize);
        let (known, needed) = (window.len(), usize::from(row.move_count) * header.move_bytes);
        window.resize(known.max(needed), 0);
        reader.read_exact(&mut window[known..]).map_err(failed)?;
        read_to = read_to.max(end);
        let position = row.unpack().map_err(Cause::anywhere)?;
        header.add_moves(&position, &window[..needed], start, builder)?;
    }
    Ok(())
}

impl Book {
    /// Writes the book in YaneuraOu's binary format (`.ybb`), and returns what that could not keep.
    ///
    /// # Errors
    ///
    /// If `out` fails, or there is no memory to sort the positions.
    pub fn write_ybb(&self, out: impl Write) -> io::Result<Vec<Loss>> {
        let mut rows = Vec::new();
        rows.try_reserve_exact(self.len())?;
        rows.extend(self.positions.iter().filter_map(|(sfen, stored)| {
            let position = Position::from_setup(&sfen.parse().ok()?, Strictness::Lenient).ok()?;
            Some((PackedSfen::try_from(&position).ok()?, stored))
        }));
        rows.sort_unstable_by_key(|row| row.0);
        let any = |test: fn(&Entry) -> bool| rows.iter().any(|row| row.1.entries.iter().any(test));
        let has_depth = any(|entry| entry.depth > 0);

        let mut out = BufWriter::new(out);
        let mut is_clamped = any(|entry| !(-MATE..=MATE).contains(&entry.score));
        let mut word = |number: u32| {
            is_clamped |= number > u16::MAX.into();
            u16::try_from(number).unwrap_or(u16::MAX).to_le_bytes()
        };
        out.write_all(MAGIC)?;
        out.write_all([rows.len() as u64, has_depth.into()].map(u64::to_le_bytes).as_flattened())?;
        let (mut offset, move_bytes) = (0_u64, if has_depth { 6 } else { 4 });
        for (packed, stored) in &rows {
            out.write_all(packed.as_bytes())?;
            out.write_all(&offset.to_le_bytes())?;
            out.write_all(
                [word(stored.move_number), word(stored.entries.len() as u32)].as_flattened(),
            )?;
            offset += (stored.entries.len() * move_bytes) as u64;
        }
        for (_, stored) in &rows {
            let mut entries = stored.entries.clone();
            entries.sort_by_key(|entry| Reverse(entry.score));
            for Entry { mv, score, depth, .. } in entries {
                let code = MoveCode::YaneuraOu.encode(mv).expect("a book's moves are legal");
                let score = score.clamp(-MATE, MATE) as i16;
                let words = [code.to_le_bytes(), score.to_le_bytes(), word(depth)];
                out.write_all(&words.as_flattened()[..move_bytes])?;
            }
        }
        out.flush()?;

        let losses = [
            (Loss::Counts, any(|entry| entry.count != 1)),
            (Loss::Replies, any(|entry| entry.reply.is_some())),
            (Loss::ClampedNumbers, is_clamped),
            (Loss::Positions { count: self.len() - rows.len() }, rows.len() < self.len()),
        ];
        Ok(losses.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss)).collect())
    }
}
