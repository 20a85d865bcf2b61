//! A player's name and piece stand.

use std::fmt::{self, Formatter};

use shogi_core::Color;

use super::board::write_slab;
use super::layout::{Rect, SLOT, STAND_PADDING, SeatLayout};
use super::paint::{self, PieceColors};
use super::piece::WEDGE;
use super::{Escaped, Picture};
use crate::diagram::look::Look;
use crate::diagram::scene::DrawnPiece;

/// The size of a piece in hand, relative to one on the board.
const HELD_SCALE: f32 = 0.88;

/// The emblem beside a name where the pieces are not wedges.
const DISC: &str = "M-21 0a21 21 0 0 0 42 0a21 21 0 0 0-42 0z";

impl Picture<'_> {
    pub(super) fn write_seat(&self, place: &SeatLayout<'_>, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_name(place, f)?;
        place.stand.map_or(Ok(()), |stand| self.write_stand(place, stand, f))
    }

    fn write_name(&self, place: &SeatLayout<'_>, f: &mut Formatter<'_>) -> fmt::Result {
        let (x, y) = place.name_at;
        let (inwards, anchor) = if place.corner.is_left { (1, "start") } else { (-1, "end") };
        let colors = self.chess_colors(place.seat.side);
        let (emblem, PieceColors { top, edge, .. }) = match self.diagram.scene.look {
            Look::Shogi => (WEDGE, PieceColors::tinted(place.seat.side)),
            Look::Chequered => (DISC, colors),
            Look::Lines { .. } => (DISC, PieceColors { top: colors.ink, ..colors }),
        };
        writeln!(
            f,
            r#"<path d="{emblem}" transform="translate({} {}) scale(.36)" fill="{top}" stroke="{edge}" stroke-width="3.5" stroke-linejoin="round"/>"#,
            x + 9 * inwards,
            y - 6
        )?;
        let mut line = Escaped(&place.seat.title()).to_string();
        if self.diagram.scene.to_move == Some(place.seat.side) {
            line += &format!(
                r#"&#160;&#160;<tspan font-size="13" fill="{}">to move</tspan>"#,
                paint::ACCENT
            );
        }
        writeln!(
            f,
            r#"<text x="{}" y="{y}" text-anchor="{anchor}" font-size="17" font-weight="600" fill="{}">{line}</text>"#,
            x + 25 * inwards,
            paint::TEXT
        )
    }

    fn write_stand(
        &self,
        place: &SeatLayout<'_>,
        stand: Rect,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        write_slab([stand], &paint::STAND, f)?;
        let inner = stand.grown(-STAND_PADDING);
        let (columns, rows) = (inner.width / SLOT, inner.height / SLOT);
        let is_far = place.corner.is_top;
        // Hands face their holder's edge of the picture, whichever way the board is turned.
        let rotation = if is_far == (self.diagram.viewpoint == Color::Black) { 180 } else { 0 };
        for (index, (face, count)) in (0..).zip(place.seat.hand.iter().flatten()) {
            let slot = if is_far { columns * rows - 1 - index } else { index };
            let x = inner.x + slot % columns * SLOT + SLOT / 2;
            let y = inner.y + slot / columns * SLOT + SLOT / 2;
            let drawn = DrawnPiece { side: place.seat.side, face: face.clone(), rotation };
            self.write_piece(&drawn, (x, y), HELD_SCALE, f)?;
            if *count > 1 {
                write_count(*count, (x + 17, y + 15), f)?;
            }
        }
        Ok(())
    }
}

fn write_count(count: u32, (x, y): (i32, i32), f: &mut Formatter<'_>) -> fmt::Result {
    let width = 11 + 7 * (count.ilog10() as i32 + 1);
    writeln!(
        f,
        r#"<rect x="{}" y="{}" width="{width}" height="18" rx="9" fill="{}" stroke="{paper}"/><text x="{}" y="{}" font-size="12" font-weight="700" fill="{paper}">{count}</text>"#,
        x + 9 - width,
        y - 9,
        paint::TEXT,
        f64::from(x + 9) - f64::from(width) / 2.0,
        f64::from(y) + 4.4,
        paper = paint::PAPER
    )
}
