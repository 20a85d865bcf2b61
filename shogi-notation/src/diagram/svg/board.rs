//! The board: its wood, lines, marks and coordinates, and the pieces on it.

use std::fmt::{self, Formatter};

use shogi_core::Square;

use super::Picture;
use super::layout::{RIM, Rect};
use super::paint::{self, Wood};
use crate::diagram::look::Look;
use crate::diagram::scene::Cell;

/// How far the side of a slab shows below its top.
const THICKNESS: i32 = 5;
const CORNER_RADIUS: i32 = 4;

pub(super) type Rows<'a> = [Vec<(Square, &'a Cell)>];

impl Picture<'_> {
    pub(super) fn write_board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rows = self.diagram.rows();
        let slabs = self.areas(&rows).into_iter().map(|area| area.grown(RIM));
        write_slab(slabs, &paint::BOARD, f)?;
        self.write_chequers(&rows, f)?;
        self.write_marks(&rows, f)?;
        match &self.diagram.scene.look {
            Look::Shogi => self.write_lines(&rows, f).and_then(|()| self.write_stars(&rows, f))?,
            Look::Chequered => {}
            Look::Lines { palaces, .. } => self.write_crossing_lines(&rows, palaces, f)?,
        }
        self.write_coordinates(&rows, f)?;
        for (area, _, cell) in self.squares(&rows) {
            if let Cell::Piece(drawn) = cell {
                self.write_piece(drawn, area.centre(), 1.0, f)?;
            }
        }
        Ok(())
    }

    pub(super) fn squares<'a>(
        &self,
        rows: &'a Rows<'_>,
    ) -> impl Iterator<Item = (Rect, Square, &'a Cell)> {
        rows.iter().enumerate().flat_map(move |(row, cells)| {
            let place =
                move |(column, &(square, cell))| (self.layout.square(column, row), square, cell);
            cells.iter().enumerate().map(place)
        })
    }

    /// Rectangles that together cover the squares that exist.
    fn areas(&self, rows: &Rows<'_>) -> Vec<Rect> {
        let mut areas: Vec<Rect> = Vec::new();
        for (area, ..) in self.squares(rows).filter(|(.., cell)| !matches!(cell, Cell::Missing)) {
            match areas.last_mut() {
                Some(last) if (last.x + last.width, last.y) == (area.x, area.y) => {
                    last.width += area.width;
                }
                _ => areas.push(area),
            }
        }
        areas.dedup_by(|below, above| {
            let joins =
                (below.x, below.y, below.width) == (above.x, above.y + above.height, above.width);
            above.height += if joins { below.height } else { 0 };
            joins
        });
        areas
    }

    fn write_marks(&self, rows: &Rows<'_>, f: &mut Formatter<'_>) -> fmt::Result {
        let marks = &self.diagram.scene.marks;
        for (Rect { x, y, width, height }, square, _) in self.squares(rows) {
            let opacity = match (marks.reached.contains(&square), marks.left.contains(&square)) {
                (true, _) => ".72",
                (false, true) => ".26",
                (false, false) => continue,
            };
            writeln!(
                f,
                r#"<rect class="last-move" x="{x}" y="{y}" width="{width}" height="{height}" fill="{}" opacity="{opacity}"/>"#,
                paint::LAST_MOVE
            )?;
        }
        Ok(())
    }

    /// A thin line between two squares, and a thick one where the board ends.
    fn write_lines(&self, rows: &Rows<'_>, f: &mut Formatter<'_>) -> fmt::Result {
        let (mut inner, mut outer) = (String::new(), String::new());
        for row in 0..=rows.len() {
            for column in 0..=rows[0].len() {
                let Rect { x, y, width, height } = self.layout.square(column, row);
                let [here, above, left, _] = squares_at_corner(rows, column, row);
                for (beside, line) in [(above, ('h', width)), (left, ('v', height))] {
                    if here || beside {
                        let path = if here && beside { &mut inner } else { &mut outer };
                        path.push_str(&format!("M{x} {y}{}{}", line.0, line.1));
                    }
                }
            }
        }
        writeln!(f, r#"<g fill="none" stroke="{}">"#, paint::LINES)?;
        writeln!(f, r#"<path d="{inner}" opacity=".8"/>"#)?;
        writeln!(f, r#"<path d="{outer}" stroke-width="2" stroke-linecap="square"/></g>"#)
    }

    /// The four star points (hoshi) that divide a square board into thirds.
    fn write_stars(&self, rows: &Rows<'_>, f: &mut Formatter<'_>) -> fmt::Result {
        let third = rows.len() / 3;
        if rows.len() != rows[0].len() || rows.len() != 3 * third || third < 2 {
            return Ok(());
        }
        for (column, row) in [(1, 1), (1, 2), (2, 1), (2, 2)].map(|(x, y)| (x * third, y * third)) {
            if squares_at_corner(rows, column, row) == [true; 4] {
                let Rect { x, y, .. } = self.layout.square(column, row);
                writeln!(f, r#"<circle cx="{x}" cy="{y}" r="3.2" fill="{}"/>"#, paint::LINES)?;
            }
        }
        Ok(())
    }

    fn write_coordinates(&self, rows: &Rows<'_>, f: &mut Formatter<'_>) -> fmt::Result {
        let grid = self.layout.grid.grown(RIM);
        writeln!(
            f,
            r#"<g font-family="{}" font-size="13" fill="{}">"#,
            paint::SANS,
            paint::FAINT_TEXT
        )?;
        let (ranks_x, files_y) = match self.diagram.scene.look {
            Look::Shogi => (grid.x + grid.width + 16, grid.y - 7),
            _ => (grid.x - 16, grid.y + grid.height + THICKNESS + 17),
        };
        for (column, (square, _)) in rows[0].iter().enumerate() {
            let (x, _) = self.layout.square(column, 0).centre();
            let label = self.diagram.file_label(square.file());
            write!(f, r#"<text x="{x}" y="{files_y}">{label}</text>"#)?;
        }
        for (row, cells) in rows.iter().enumerate() {
            let y = self.layout.square(0, row).centre().1 + 5;
            let label = self.diagram.rank_label(cells[0].0.rank());
            // Two kanji stand one above the other.
            let parts: Vec<_> = label.split_inclusive(|it: char| !it.is_ascii()).collect();
            let top = y - 7 * (parts.len() as i32 - 1);
            for (y, part) in (top..).step_by(14).zip(parts) {
                write!(f, r#"<text x="{ranks_x}" y="{y}">{part}</text>"#)?;
            }
        }
        f.write_str("</g>\n")
    }
}

/// Whether each of four squares exists: the given one, and those above it, to its left, and
/// diagonally between those two.
fn squares_at_corner(rows: &Rows<'_>, column: usize, row: usize) -> [bool; 4] {
    [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(left, up)| {
        let cell = || rows.get(row.checked_sub(up)?)?.get(column.checked_sub(left)?);
        cell().is_some_and(|(_, cell)| !matches!(cell, Cell::Missing))
    })
}

/// A slab of `wood` in the shape of all `parts` together, with its shadow.
pub(super) fn write_slab(
    parts: impl IntoIterator<Item = Rect>,
    wood: &Wood,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let outline: String = parts.into_iter().map(rounded).collect();
    for spread in [12, 8, 4] {
        writeln!(
            f,
            r#"<path d="{outline}" transform="translate(0 {})" stroke="{}" stroke-width="{spread}" opacity=".04"/>"#,
            THICKNESS + 2,
            paint::SHADOW
        )?;
    }
    writeln!(
        f,
        r#"<path d="{outline}" transform="translate(0 {THICKNESS})" fill="{}"/>"#,
        wood.edge
    )?;
    [wood.top, paint::GRAIN]
        .iter()
        .try_for_each(|fill| writeln!(f, r#"<path d="{outline}" fill="{fill}"/>"#))
}

fn rounded(Rect { x, y, width, height }: Rect) -> String {
    let r = CORNER_RADIUS;
    let (across, down) = (width - 2 * r, height - 2 * r);
    format!(
        "M{} {y}h{across}q{r} 0 {r} {r}v{down}q0 {r} -{r} {r}h-{across}q-{r} 0 -{r} -{r}v-{down}q0 -{r} {r} -{r}z",
        x + r
    )
}
