//! Where the board, the piece stands and the players' names go.

use unicode_width::UnicodeWidthStr;

use crate::diagram::Diagram;
use crate::diagram::look::Look;
use crate::diagram::scene::Seat;

pub const SQUARE_WIDTH: i32 = 54;
/// A square of shogi is a little taller than wide, as on a real board.
const SHOGI_SQUARE_HEIGHT: i32 = 58;
/// The bare wood around the lines.
pub const RIM: i32 = 9;
/// The room for one kind of piece on a stand.
pub const SLOT: i32 = 52;
pub const STAND_PADDING: i32 = 6;

const MARGIN: i32 = 22;
/// The room for the coordinates, which also separates the board from the stands.
const GUTTER: i32 = 32;
const NAME_HEIGHT: i32 = 30;
/// A generous guess at a letter's width in a name, since the viewer chooses the font.
const NAME_LETTER_WIDTH: i32 = 10;
/// The room for a name's emblem and the words "to move".
const NAME_EXTRAS: i32 = 100;
/// The columns and rows of a stand that is not crowded: room for all of shogi's seven kinds.
const USUAL_STAND: (i32, i32) = (2, 4);

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Corner {
    pub is_top: bool,
    pub is_left: bool,
}

pub struct SeatLayout<'a> {
    pub seat: &'a Seat,
    pub corner: Corner,
    /// The outer end of the name, on its baseline.
    pub name_at: (i32, i32),
    pub stand: Option<Rect>,
}

pub struct Layout<'a> {
    pub width: i32,
    pub height: i32,
    /// The lined part of the board.
    pub grid: Rect,
    pub square_height: i32,
    pub seats: Vec<SeatLayout<'a>>,
}

impl<'a> Layout<'a> {
    pub fn of(diagram: &'a Diagram) -> Layout<'a> {
        let size = diagram.scene.size;
        let grid_width = i32::from(size.files()) * SQUARE_WIDTH;
        let is_shogi = diagram.scene.look == Look::Shogi;
        let square_height = if is_shogi { SHOGI_SQUARE_HEIGHT } else { SQUARE_WIDTH };
        let grid_height = i32::from(size.ranks()) * square_height;
        let seats = corners(diagram);

        let stands_in_a_column = if seats.len() > 2 { 2 } else { 1 };
        let stand = stand_size(&seats, (grid_height + 2 * RIM) / stands_in_a_column);
        let (stand_width, stand_height) = stand.unwrap_or_default();
        let table_width = grid_width + 2 * (RIM + GUTTER + stand_width);
        let table_height = (grid_height + 2 * RIM).max((stand_height + RIM) * stands_in_a_column);

        let width = table_width.max(names_width(&seats)) + 2 * MARGIN;
        // The files are named above a shogi board, and below the others.
        let (above, below) = if is_shogi { (GUTTER / 2, 0) } else { (0, GUTTER / 2) };
        let table_top = MARGIN + NAME_HEIGHT + above;
        let table_bottom = table_top + table_height;
        let height = table_bottom + below + NAME_HEIGHT + MARGIN + RIM;
        let grid = Rect {
            x: (width - grid_width) / 2,
            y: table_top + (table_height - grid_height) / 2,
            width: grid_width,
            height: grid_height,
        };

        let table_left = (width - table_width) / 2;
        let has_room = names_width(&seats) <= grid_width + 2 * RIM;
        let name_left = if stand.is_none() && has_room { grid.x - RIM } else { MARGIN };
        let place = |(seat, corner): (&'a Seat, Corner)| SeatLayout {
            seat,
            corner,
            name_at: (
                if corner.is_left { name_left } else { width - name_left },
                if corner.is_top {
                    MARGIN + NAME_HEIGHT / 2
                } else {
                    table_bottom + below + NAME_HEIGHT + 6
                },
            ),
            stand: seat.hand.as_ref().map(|_| Rect {
                x: if corner.is_left { table_left } else { width - table_left - stand_width },
                y: if corner.is_top { table_top } else { table_bottom - stand_height },
                width: stand_width,
                height: stand_height,
            }),
        };
        Layout { width, height, grid, square_height, seats: seats.into_iter().map(place).collect() }
    }

    /// The square in `column` and `row`, counted from the viewer's upper left.
    pub fn square(&self, column: usize, row: usize) -> Rect {
        Rect {
            x: self.grid.x + column as i32 * SQUARE_WIDTH,
            y: self.grid.y + row as i32 * self.square_height,
            width: SQUARE_WIDTH,
            height: self.square_height,
        }
    }
}

impl Rect {
    pub fn centre(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn grown(self, by: i32) -> Rect {
        Rect {
            x: self.x - by,
            y: self.y - by,
            width: self.width + 2 * by,
            height: self.height + 2 * by,
        }
    }
}

/// Each player has the corner at their right hand, where a piece stand belongs.
fn corners(diagram: &Diagram) -> Vec<(&Seat, Corner)> {
    let place = |seat: &Seat| {
        let is_top = diagram.is_far(seat.side);
        Corner { is_top, is_left: is_top == seat.side.color().is_some() }
    };
    diagram.scene.seats.iter().map(|seat| (seat, place(seat))).collect()
}

/// The size of every stand: as tall as `room` allows, and as wide as the fullest hand needs.
fn stand_size(seats: &[(&Seat, Corner)], room: i32) -> Option<(i32, i32)> {
    let kinds = seats.iter().filter_map(|(seat, _)| seat.hand.as_ref()).map(Vec::len).max()? as i32;
    let most_rows = ((room - 2 * STAND_PADDING - RIM) / SLOT).max(1);
    let usual_rows = USUAL_STAND.1.min(most_rows / 2 + 1);
    let rows = ((kinds + 1) / USUAL_STAND.0).max(usual_rows).min(most_rows);
    let columns = ((kinds + rows - 1) / rows).max(USUAL_STAND.0);
    Some((columns * SLOT + 2 * STAND_PADDING, rows * SLOT + 2 * STAND_PADDING))
}

/// The width of the longer line of names.
fn names_width(seats: &[(&Seat, Corner)]) -> i32 {
    let line = |is_top| {
        let names = seats.iter().filter(|(_, corner)| corner.is_top == is_top);
        names.map(|(seat, _)| seat.title().width() as i32 * NAME_LETTER_WIDTH + NAME_EXTRAS).sum()
    };
    i32::max(line(true), line(false))
}
