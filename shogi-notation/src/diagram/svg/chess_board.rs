//! The boards of the chess family: light and dark squares, or xiangqi's lines, river and palaces.

use std::fmt::{self, Formatter};

use shogi_core::Square;

use super::board::Rows;
use super::layout::Rect;
use super::{Picture, paint};
use crate::diagram::look::Look;

/// What is written on the two halves of the river.
const RIVER_NAMES: [&str; 2] = ["楚　河", "漢　界"];

impl Picture<'_> {
    pub(super) fn write_chequers(&self, rows: &Rows<'_>, f: &mut Formatter<'_>) -> fmt::Result {
        let scene = &self.diagram.scene;
        if scene.look != Look::Chequered {
            return Ok(());
        }
        let outline = |Rect { x, y, width, height }| format!("M{x} {y}h{width}v{height}h-{width}z");
        let dark = self.squares(rows).filter(|&(_, square, _)| scene.is_dark(square));
        let dark: String = dark.map(|(area, ..)| outline(area)).collect();
        let whole = outline(self.layout.grid);
        writeln!(f, r#"<path d="{whole}" fill="{}"/>"#, paint::LIGHT_SQUARE)?;
        writeln!(f, r#"<path class="dark-squares" d="{dark}" fill="{}"/>"#, paint::DARK_SQUARE)?;
        writeln!(f, r#"<path d="{whole}" fill="none" stroke="{}"/>"#, paint::LINES)
    }

    /// The pieces stand where the lines cross, so the lines run through the middles of the squares.
    pub(super) fn write_crossing_lines(
        &self,
        rows: &Rows<'_>,
        palaces: &[Vec<Square>; 2],
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let point = |column, row| self.layout.square(column, row).centre();
        let (last_column, mut lines, mut river) = (rows[0].len() - 1, String::new(), None);
        for row in 0..rows.len() {
            lines += &line(point(0, row), point(last_column, row));
            let Some(below) = rows.get(row + 1) else { break };
            let is_river = self.diagram.scene.look.has_river_between(rows[row][0].0, below[0].0);
            river = river.or(is_river.then(|| self.layout.square(0, row + 1).y));
            for column in (0..=last_column).filter(|&it| !is_river || it == 0 || it == last_column)
            {
                lines += &line(point(column, row), point(column, row + 1));
            }
        }
        writeln!(f, r#"<g fill="none" stroke="{}" stroke-width="1.3">"#, paint::LINES)?;
        writeln!(f, r#"<path d="{lines}" stroke-linecap="square"/>"#)?;
        for palace in palaces {
            let inside = self.squares(rows).filter(|(_, square, _)| palace.contains(square));
            let points: Vec<_> = inside.map(|(area, ..)| area.centre()).collect();
            if let [(left, top), .., (right, bottom)] = points[..] {
                let cross =
                    line((left, top), (right, bottom)) + &line((right, top), (left, bottom));
                writeln!(f, r#"<path class="palace" d="{cross}"/>"#)?;
            }
        }
        f.write_str("</g>\n")?;
        river.filter(|_| self.diagram.has_figures()).map_or(Ok(()), |y| self.write_river(y, f))
    }

    fn write_river(&self, middle: i32, f: &mut Formatter<'_>) -> fmt::Result {
        let grid = self.layout.grid;
        write!(f, r#"<g class="river" font-size="28" fill="{}" opacity=".8">"#, paint::LINES)?;
        for (name, quarters) in RIVER_NAMES.into_iter().zip([1, 3]) {
            let x = grid.x + grid.width * quarters / 4;
            write!(f, r#"<text x="{x}" y="{}">{name}</text>"#, middle + 10)?;
        }
        f.write_str("</g>\n")
    }
}

fn line(from: (i32, i32), to: (i32, i32)) -> String {
    format!("M{} {}L{} {}", from.0, from.1, to.0, to.1)
}
