//! ShogiGUI's format: a graph of states in one Protocol Buffers message.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::ops::Range;

use prost::Message;
use shogi_core::{Move, PieceKind, Position, Rules, Square};

use super::builder::{Builder, MOVE_LIMIT, legal_entry};
use super::text::parse_position;
use super::{BookError, Cause, Entry, Format, Loss};

/// The number of the file's field that holds the states.
const STATE_FIELD: u64 = 3;
// The wire types of Protocol Buffers.
const VARINT: u64 = 0;
const FIXED_64: u64 = 1;
const LENGTH_DELIMITED: u64 = 2;
const FIXED_32: u64 = 5;
/// The most bytes in one field of the file, such as a state with its comment and analyses.
const FIELD_LIMIT: u64 = 1 << 20;
const MALFORMED: Cause = Cause::Malformed { format: Format::Sbk };
/// The pieces that can be dropped, by their number from 1.
const DROPS: [PieceKind; 7] = [
    PieceKind::PAWN,
    PieceKind::LANCE,
    PieceKind::KNIGHT,
    PieceKind::SILVER,
    PieceKind::GOLD,
    PieceKind::BISHOP,
    PieceKind::ROOK,
];

/// The fields of a state that a book keeps, and those whose loss is reported.
#[derive(Message)]
struct StateMessage {
    #[prost(int32, tag = "1")]
    id: i32,
    #[prost(int32, tag = "4")]
    games: i32,
    #[prost(string, tag = "7")]
    sfen: String,
    #[prost(bytes = "vec", tag = "8")]
    comment: Vec<u8>,
    #[prost(message, repeated, tag = "9")]
    moves: Vec<MoveMessage>,
    /// The last of the analyses, not decoded.
    #[prost(bytes = "vec", tag = "10")]
    analysis: Vec<u8>,
}

#[derive(Clone, Copy, Message)]
struct MoveMessage {
    #[prost(int32, tag = "1")]
    word: i32,
    #[prost(int32, tag = "2")]
    mark: i32,
    #[prost(int32, tag = "3")]
    weight: i32,
    /// The id of the state after the move, or -1.
    #[prost(int32, tag = "4")]
    next: i32,
}

struct State {
    id: i32,
    /// Where it is in the file.
    offset: u64,
    /// Its part of [`Graph::moves`].
    moves: Range<usize>,
    /// Only a root needs one.
    sfen: Box<str>,
    is_reached: bool,
}

#[derive(Default)]
struct Graph {
    /// Sorted by id, once the file has been read.
    states: Vec<State>,
    moves: Vec<MoveMessage>,
}

pub fn load(mut reader: impl BufRead, builder: &mut Builder<'_>) -> Result<(), BookError> {
    let (mut graph, mut offset, mut bytes) = (Graph::default(), 0, Vec::new());
    while offset == 0
        || !reader.fill_buf().map_err(|why| Cause::Io(why).at_byte(offset))?.is_empty()
    {
        let start = offset;
        let at_start = |why: Cause| why.at_byte(start);
        match read_field(&mut reader, &mut offset, &mut bytes).map_err(at_start)? {
            STATE_FIELD => graph.add_state(&bytes, start, builder).map_err(at_start)?,
            // The author and the description.
            ..STATE_FIELD if !bytes.is_empty() => builder.lose(Loss::Comments),
            _ => {}
        }
    }
    graph.states.sort_unstable_by_key(|state| state.id);
    if let Some([_, twin]) = graph.states.array_windows().find(|[a, b]| a.id == b.id) {
        return Err(MALFORMED.at_byte(twin.offset));
    }
    graph.walk(builder)
}

/// Reads the next field of the file into `bytes`, and returns its number. Taking the fields one by
/// one keeps the file out of memory.
fn read_field(reader: &mut impl Read, offset: &mut u64, bytes: &mut Vec<u8>) -> Result<u64, Cause> {
    let mut varint = || {
        let mut digits = [0; 10];
        for digit in digits.chunks_mut(1) {
            reader.read_exact(digit).map_err(Cause::of_read)?;
            *offset += 1;
            if digit[0] < 0x80 {
                break;
            }
        }
        prost::decode_length_delimiter(&digits[..]).map(|value| value as u64).map_err(|_| MALFORMED)
    };
    let key = varint()?;
    let number = key >> 3;
    let len = match key & 7 {
        LENGTH_DELIMITED if number > 0 => varint()?,
        _ if number <= STATE_FIELD => return Err(MALFORMED),
        VARINT => varint().map(|_| 0)?,
        FIXED_32 => 4,
        FIXED_64 => 8,
        _ => return Err(MALFORMED),
    };
    if len > FIELD_LIMIT {
        return Err(MALFORMED);
    }
    bytes.clear();
    if io::copy(&mut reader.take(len), bytes)? < len {
        return Err(Cause::CutOff);
    }
    *offset += len;
    Ok(number)
}

impl Graph {
    fn add_state(
        &mut self,
        bytes: &[u8],
        offset: u64,
        builder: &mut Builder<'_>,
    ) -> Result<(), Cause> {
        let StateMessage { id, games, sfen, comment, moves, analysis } =
            Message::decode(bytes).map_err(|_| MALFORMED)?;
        if !comment.is_empty() {
            builder.lose(Loss::Comments);
        }
        if games != 0 || !analysis.is_empty() || moves.iter().any(|mv| mv.mark != 0) {
            builder.lose(Loss::Statistics);
        }
        if moves.len() > MOVE_LIMIT {
            return Err(Cause::TooManyMoves { limit: MOVE_LIMIT });
        }
        if self.states.last().is_some_and(|last| last.id == id) {
            return Err(MALFORMED);
        }
        let first = self.moves.len();
        moves.into_iter().try_for_each(|mv| builder.push(&mut self.moves, mv))?;
        builder.claim(sfen.len() as u64)?;
        let (moves, sfen) = (first..self.moves.len(), sfen.into());
        builder.push(&mut self.states, State { id, offset, moves, sfen, is_reached: false })
    }

    /// Works out each state's position, breadth first from the roots, and adds its moves.
    fn walk(mut self, builder: &mut Builder<'_>) -> Result<(), BookError> {
        let mut queue = VecDeque::new();
        for root in 0..self.states.len() {
            let state = &mut self.states[root];
            if state.sfen.is_empty() || std::mem::replace(&mut state.is_reached, true) {
                continue;
            }
            match parse_position(state.sfen.trim().trim_start_matches("sfen ")) {
                Ok(position) => queue.push_back((root, position)),
                Err(why) => builder.skip(Cause::from(why).at_byte(state.offset))?,
            }
            while let Some((index, position)) = queue.pop_front() {
                self.visit(index, &position, &mut queue, builder)?;
            }
        }
        let unreached = self.states.iter().filter(|state| !state.is_reached);
        match unreached.map(|state| state.moves.len() as u64).sum() {
            0 => Ok(()),
            moves => builder.skip(Cause::Unreachable { moves }.anywhere()),
        }
    }

    fn visit(
        &mut self,
        index: usize,
        position: &Position,
        queue: &mut VecDeque<(usize, Position)>,
        builder: &mut Builder<'_>,
    ) -> Result<(), BookError> {
        let mut entries = Vec::new();
        for &MoveMessage { word, weight, next, .. } in &self.moves[self.states[index].moves.clone()]
        {
            let bits = word.cast_unsigned();
            let mv = decode_move(bits).ok_or(Cause::BadMoveCode { bits });
            let entry = match mv.and_then(|mv| legal_entry(position, mv)) {
                Ok(entry) => Entry { count: weight.try_into().unwrap_or(0), ..entry },
                Err(why) => {
                    builder.skip(why.at_byte(self.states[index].offset))?;
                    continue;
                }
            };
            entries.push(entry);
            if let Ok(next) = self.states.binary_search_by_key(&next, |state| state.id)
                && !std::mem::replace(&mut self.states[next].is_reached, true)
            {
                let mut after = position.clone();
                after.play(entry.mv).expect("an entry's move is legal");
                queue.try_reserve(1).map_err(|_| Cause::OutOfMemory.anywhere())?;
                queue.push_back((next, after));
            }
        }
        builder.add(position, &entries).map_err(Cause::anywhere)
    }
}

fn decode_move(word: u32) -> Option<Move> {
    let nibble = |at: u32| (word >> at & 15) as u8;
    let to = Square::new(nibble(12), nibble(8))?;
    if word & 0xff == 0 {
        return Some(Move::Drop { kind: *DROPS.get(usize::from(nibble(24)).checked_sub(1)?)?, to });
    }
    Some(Move::Board { from: Square::new(nibble(4), nibble(0))?, to, promote: word >> 19 & 1 == 1 })
}
