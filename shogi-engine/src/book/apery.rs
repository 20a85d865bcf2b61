//! Apery's format: a row for each move, sorted by a hash of its position.

use std::collections::VecDeque;
use std::io::{BufRead, Read, Seek};
use std::iter;
use std::ops::Range;
use std::sync::LazyLock;

use rand_mt::Mt64;
use shogi_core::raw::Face;
use shogi_core::{Color, Handicap, Position, Rules};
use shogi_notation::training::MoveCode;

use super::builder::{Builder, MOVE_LIMIT, legal_entry};
use super::table::{Table, field};
use super::{BookError, Cause, Entry, Format};

const ROW_BYTES: usize = 16;
type Row = [u8; ROW_BYTES];

/// The key's numbers for the pieces come first, then those for the hand, then one for the turn.
const FIRST_HAND_NUMBER: usize = 31 * 81;
const HAND_COUNTS: usize = 19;
const WHITE_TO_MOVE: usize = FIRST_HAND_NUMBER + 7 * HAND_COUNTS;
const HAND_ORDER: [Face; 7] =
    [Face::PAWN, Face::LANCE, Face::KNIGHT, Face::SILVER, Face::GOLD, Face::BISHOP, Face::ROOK];

/// The hash by which an Apery book knows `position`, as cshogi's `book_key` gives it.
///
/// It covers the board, the turn, and the hand of the side to move.
pub fn apery_key(position: &Position) -> u64 {
    static NUMBERS: LazyLock<Vec<u64>> = LazyLock::new(|| {
        let mut twister = Mt64::new_unseeded();
        iter::repeat_with(|| twister.next_u64()).take(WHITE_TO_MOVE + 1).collect()
    });
    let board = position.board();
    let pieces = (board.occupied().into_iter())
        .filter_map(|square| Some(81 * (board.piece_at(square)?.index() + 1) + square.index()));
    let hand = HAND_ORDER.into_iter().enumerate().map(|(kind, face)| {
        let count = usize::from(board.hand(board.side_to_move()).count(face));
        FIRST_HAND_NUMBER + HAND_COUNTS * kind + count.min(HAND_COUNTS - 1)
    });
    let turn = (board.side_to_move() == Color::White).then_some(WHITE_TO_MOVE);
    let numbers = &NUMBERS[..];
    pieces.chain(hand).chain(turn).fold(0, |key, index| key ^ numbers[index])
}

fn key_of_row(row: &Row) -> u64 {
    u64::from_le_bytes(field(row, 0))
}

fn move_code(row: &Row) -> u16 {
    u16::from_le_bytes(field(row, 8))
}

/// `None` if the move is illegal. It then belongs to another position with the same key.
fn entry(position: &Position, row: &Row) -> Option<Entry> {
    let entry = legal_entry(position, MoveCode::Apery.decode(move_code(row))?).ok()?;
    let count = u16::from_le_bytes(field(row, 10)).into();
    Some(Entry { count, score: i32::from_le_bytes(field(row, 12)), ..entry })
}

pub fn is_start_of_book(head: &[u8]) -> bool {
    let rows: &[Row] = head.as_chunks().0;
    let has_move = |row| MoveCode::Apery.decode(move_code(row)).is_some();
    rows.first().is_some_and(has_move) && rows.is_sorted_by_key(key_of_row)
}

fn table(len: u64) -> Table<ROW_BYTES> {
    Table { start: 0, count: len / ROW_BYTES as u64 }
}

/// Checks that a file of `len` bytes can be searched.
pub fn check(file: &mut (impl Read + Seek), len: u64) -> Result<(), BookError> {
    let table = table(len);
    if table.count == 0 || !is_start_of_book(&table.row(file, 0)?) {
        return Err(Cause::Malformed { format: Format::Apery }.anywhere());
    }
    match table.find_unsorted(file, key_of_row)? {
        Some(offset) => Err(Cause::Unsorted.at_byte(offset)),
        None if table.offset(table.count) < len => Err(Cause::CutOff.at_byte(len)),
        None => Ok(()),
    }
}

/// Adds the moves that a file of `len` bytes has for `position`.
pub fn find(
    file: &mut (impl Read + Seek),
    len: u64,
    position: &Position,
    builder: &mut Builder<'_>,
) -> Result<(), BookError> {
    let (table, key) = (table(len), apery_key(position));
    let first = table.partition_point(file, |row| key_of_row(row) < key)?;
    let mut entries = Vec::new();
    for index in first..table.count {
        let row = table.row(file, index)?;
        if key_of_row(&row) != key {
            break;
        }
        if index - first == MOVE_LIMIT as u64 {
            return Err(Cause::TooManyMoves { limit: MOVE_LIMIT }.at_byte(table.offset(first)));
        }
        check_move(&row, table.offset(index), builder)?;
        entries.extend(entry(position, &row));
    }
    builder.add(position, &entries).map_err(Cause::anywhere)
}

fn check_move(row: &Row, offset: u64, builder: &mut Builder<'_>) -> Result<(), BookError> {
    match MoveCode::Apery.decode(move_code(row)) {
        Some(_) => Ok(()),
        None => builder.skip(Cause::BadMoveCode { bits: move_code(row).into() }.at_byte(offset)),
    }
}

/// A row of a book that is read whole.
struct Loaded {
    row: Row,
    /// Whether a position with this key was found. It is kept on the key's first row.
    is_found: bool,
}

pub fn load(mut reader: impl BufRead, builder: &mut Builder<'_>) -> Result<(), BookError> {
    let mut rows = Vec::<Loaded>::new();
    for offset in (0..).step_by(ROW_BYTES) {
        let failed = |why| Cause::of_read(why).at_byte(offset);
        if offset > 0 && reader.fill_buf().map_err(failed)?.is_empty() {
            break;
        }
        let mut row = [0; ROW_BYTES];
        reader.read_exact(&mut row).map_err(failed)?;
        if rows.last().is_some_and(|last| key_of_row(&last.row) > key_of_row(&row)) {
            return Err(Cause::Unsorted.at_byte(offset));
        }
        check_move(&row, offset, builder)?;
        builder.push(&mut rows, Loaded { row, is_found: false }).map_err(Cause::anywhere)?;
    }
    match rows.len() - add_reachable(&mut rows, builder).map_err(Cause::anywhere)? {
        0 => Ok(()),
        moves => builder.skip(Cause::Unreachable { moves: moves as u64 }.anywhere()),
    }
}

/// Finds positions breadth first, and returns how many rows were added.
///
/// A book often answers moves that it would not play itself, and may hold only one side's moves.
/// So every legal move is tried, from each position in the book and from each that its moves reach.
fn add_reachable(rows: &mut [Loaded], builder: &mut Builder<'_>) -> Result<usize, Cause> {
    let starts = iter::once(Position::new()).chain(Handicap::ALL.iter().map(|&it| it.into()));
    let (mut queue, mut added) = (VecDeque::new(), 0);
    for start in starts {
        queue.push_back((take_rows(rows, &start).unwrap_or(0..0), start));
        while let Some((range, position)) = queue.pop_front() {
            let entries = rows[range].iter().filter_map(|loaded| entry(&position, &loaded.row));
            let entries: Vec<_> = entries.collect();
            builder.add(&position, &entries)?;
            added += entries.len();
            for mv in position.legal_moves() {
                let mut next = position.clone();
                next.play(mv).expect("the move is legal");
                let is_book_move = || entries.iter().any(|entry| entry.mv == mv);
                if let Some(range) =
                    take_rows(rows, &next).filter(|it| !it.is_empty() || is_book_move())
                {
                    queue.try_reserve(1).map_err(|_| Cause::OutOfMemory)?;
                    queue.push_back((range, next));
                }
            }
        }
    }
    Ok(added)
}

/// The rows for `position`, which may be none. It is `None` if they were taken before.
fn take_rows(rows: &mut [Loaded], position: &Position) -> Option<Range<usize>> {
    let key = apery_key(position);
    let first = rows.partition_point(|loaded| key_of_row(&loaded.row) < key);
    let Some(loaded) = rows.get_mut(first).filter(|loaded| key_of_row(&loaded.row) == key) else {
        return Some(0..0);
    };
    if std::mem::replace(&mut loaded.is_found, true) {
        return None;
    }
    Some(first..first + rows[first..].iter().take_while(|it| key_of_row(&it.row) == key).count())
}
