//! The pieces of the chess family: figures that need no font, and xiangqi's discs.

use std::fmt::{self, Formatter};

use super::paint::{self, PieceColors};
use super::{Escaped, Picture};
use crate::diagram::look::Look;
use crate::diagram::scene::DrawnPiece;
use crate::diagram::side::Side;

/// What every figure stands on. Like the figures, it is drawn around the middle of its square.
const FOOT: &str = "M-15 21v-3q0-3 3-3h24q3 0 3 3v3z";

/// The outline of each figure, and the lines on it, in Unicode's order from `♔`.
const FIGURES: [(&str, &str); 6] = [
    (
        "M-1.6-23h3.2v3.4h3.4v3.2h-3.4v5h-3.2v-5h-3.4v-3.2h3.4z\
         M0-13q5 1 4.6 7q7-6 12-1.5q5 6-4.6 15.5l-1.5 7h-21l-1.5-7q-9.6-9.5-4.6-15.5q5-4.5 12 1.5q-.4-6 4.6-7z",
        "M4.6-6L0 6L-4.6-6M-10.5 9h21",
    ),
    (
        "M-11 15l-1.5-7l-5.5-19l8.5 12l-.5-17l7 15l3-18l3 18l7-15l-.5 17l8.5-12l-5.5 19l-1.5 7z\
         M-18-11a2.2 2.2 0 1 1 .1 0M-10-16a2.2 2.2 0 1 1 .1 0M0-18.5a2.2 2.2 0 1 1 .1 0\
         M10-16a2.2 2.2 0 1 1 .1 0M18-11a2.2 2.2 0 1 1 .1 0",
        "M-11 9h22",
    ),
    ("M-11 15l2.5-5v-16l-4.5-4v-9h6v4h4v-4h6v4h4v-4h6v9l-4.5 4v16l2.5 5z", "M-7-6h14M-7 10h14"),
    (
        "M-9 15l2.5-7q-6-5-3-12.5q2.5-6.5 9.5-12q7 5.5 9.5 12q3 7.5-3 12.5l2.5 7z\
         M0-16.5a2.8 2.8 0 1 1 .1 0",
        "M0-8v9M-4-4h8M-5.5 8.5h11",
    ),
    (
        "M-10 15q0-7 7-12q2.5-2.5 2-6q-3 3-7 4l-3.5 4q-6 .5-7-5q5-8 8.5-13l.5-7l5 3.5l3-4.5l2 5q14.5 3 13 31z",
        "M-7.5-9.5l1-1.5M-15 0l.3-.5M4-11q6 6 6 21",
    ),
    (
        "M-10 15q1-8 6.5-12l-.5-4h-3.5q0-3 4-4.5a6.5 6.5 0 1 1 7 0q4 1.5 4 4.5h-3.5l-.5 4q5.5 4 6.5 12z",
        "",
    ),
];

/// The body of a piece that has no figure, and shows its letter.
const SHIELD: &str = "M-9 15q-5-8-5-18q0-11 14-17q14 6 14 17q0 10-5 18z";

impl Picture<'_> {
    /// Writes the parts of `drawn` that go inside its group.
    pub(super) fn write_chess_piece(
        &self,
        drawn: &DrawnPiece,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let DrawnPiece { side, face, .. } = drawn;
        let letters = face.abbreviation.as_str();
        let label = if self.diagram.has_figures() { face.figure(*side) } else { letters };
        let PieceColors { top, edge, ink, red_ink } = self.chess_colors(*side);
        if self.diagram.scene.look != Look::Chequered {
            write!(f, r#"<circle cy="3.5" r="24" fill="{}" opacity=".25"/>"#, paint::SHADOW)?;
            write!(f, r#"<circle cy="1" r="24" fill="{top}" stroke="{edge}"/>"#)?;
            write!(f, r#"<circle cy="1" r="20" fill="none" stroke="{ink}" stroke-width="1.2"/>"#)?;
            return write_label(label, ink, 27, f);
        }
        let index = ('♔'..='♟').position(|figure| label.starts_with(figure));
        let (outline, lines) = index.map_or((SHIELD, ""), |index| FIGURES[index % FIGURES.len()]);
        write!(f, r#"<g fill="{top}" stroke="{edge}" stroke-width="1.5" stroke-linecap="round">"#)?;
        write!(f, r#"<path d="{outline}"/><path d="{FOOT}"/>"#)?;
        write!(f, r#"<path d="{lines}" fill="none" stroke="{ink}"/></g>"#)?;
        // A piece that was a pawn has a red mark, as it goes back to being one when it is captured.
        if face.is_back {
            write!(f, r#"<circle cx="20" cy="18" r="3.5" fill="{red_ink}"/>"#)?;
        }
        if index.is_some() { Ok(()) } else { write_label(letters, ink, 21, f) }
    }

    /// The first player has the white figures, or the red characters.
    pub(super) fn chess_colors(&self, side: Side) -> PieceColors {
        let plain = paint::BOXWOOD;
        match (&self.diagram.scene.look, side) {
            (Look::Chequered, Side::Black) => {
                PieceColors { top: "#fffdf6", edge: plain.ink, ..plain }
            }
            (Look::Chequered, _) => {
                PieceColors { red_ink: plain.red_ink, ..PieceColors::tinted(Side::Black) }
            }
            (_, Side::Black) => PieceColors { ink: plain.red_ink, ..plain },
            _ => plain,
        }
    }
}

fn write_label(label: &str, ink: &str, size: usize, f: &mut Formatter<'_>) -> fmt::Result {
    let size = (2 * size / (label.chars().count() + 1)) as f32;
    write!(
        f,
        r#"<text y="{:.1}" font-size="{size}" font-weight="700" fill="{ink}">{}</text>"#,
        0.37 * size,
        Escaped(label)
    )
}
