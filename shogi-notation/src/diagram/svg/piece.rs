//! One wedge-shaped piece, and what is written on it.

use std::fmt::{self, Formatter};

use shogi_core::Color;
use shogi_variants::Gait;
use unicode_width::UnicodeWidthStr;

use super::paint::{self, PieceColors};
use super::{Escaped, Picture, figurine};
use crate::diagram::PieceStyle;
use crate::diagram::face::Face;
use crate::diagram::look::Look;
use crate::diagram::scene::DrawnPiece;
use crate::diagram::side::Side;

/// The outline around its centre, pointing up.
pub const WEDGE: &str = "M0-25.5L17.5-17.5L22.5 24H-22.5L-17.5-17.5Z";

/// In a variant with more faces than this, a piece shows two kanji, because one is ambiguous.
const MOST_FACES_FOR_SYMBOLS: usize = 20;

impl Picture<'_> {
    pub(super) fn write_piece(
        &self,
        drawn: &DrawnPiece,
        (x, y): (i32, i32),
        scale: f32,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let DrawnPiece { side, face, rotation } = drawn;
        let (owner, name) = (self.diagram.scene.side_name(*side), &face.english);
        let title = format!("<title>{} {}</title>", Escaped(owner), Escaped(name));
        let opening = format!(r#"<g class="piece" transform="translate({x} {})"#, y - 1);
        if self.diagram.scene.look != Look::Shogi {
            write!(f, r#"{opening} scale({scale})" stroke-linejoin="round">{title}"#)?;
            self.write_chess_piece(drawn, f)?;
            return f.write_str("</g>\n");
        }
        // Upright letters do not show which way a piece points, so White's wood is paler.
        let is_pale = self.diagram.style == PieceStyle::Western && *side == Side::White;
        let colors =
            if self.is_tinted || is_pale { PieceColors::tinted(*side) } else { paint::BOXWOOD };
        let ink = if face.is_back { colors.red_ink } else { colors.ink };
        let rotation =
            (rotation + if self.diagram.viewpoint == Color::White { 180 } else { 0 }) % 360;
        let scale =
            scale * if self.diagram.style == PieceStyle::Figurine { 1.0 } else { size(face) };
        let turn = format!("rotate({rotation}) scale({scale:.2})");

        write!(f, r#"{opening}" stroke-linejoin="round">{title}"#)?;
        // The shadow and the edge fall the same way however the piece is turned.
        write!(
            f,
            r#"<path d="{WEDGE}" transform="translate(1 3) {turn}" fill="{0}" stroke="{0}" stroke-width="3" opacity=".2"/>"#,
            paint::SHADOW
        )?;
        write!(
            f,
            r#"<path d="{WEDGE}" transform="translate(0 1.8) {turn}" fill="{0}" stroke="{0}"/>"#,
            colors.edge
        )?;
        write!(f, r#"<g transform="{turn}" fill="{ink}" font-weight="700">"#)?;
        write!(f, r#"<path d="{WEDGE}" fill="{}" stroke="{}"/>"#, colors.top, colors.edge)?;
        match self.diagram.style {
            PieceStyle::Japanese => self.write_kanji(face, rotation, f)?,
            PieceStyle::Figurine if !face.strides.is_empty() => figurine::write(face, ink, f)?,
            PieceStyle::Figurine | PieceStyle::Western => {
                write_letters(&face.abbreviation, rotation, f)?
            }
        }
        f.write_str("</g></g>\n")
    }

    fn write_kanji(&self, face: &Face, rotation: u16, f: &mut Formatter<'_>) -> fmt::Result {
        let is_crowded = self.diagram.scene.faces.len() > MOST_FACES_FOR_SYMBOLS;
        let name =
            if is_crowded && face.kanji.chars().count() == 2 { &face.kanji } else { &face.symbol };
        let count = name.chars().count();
        if name.width() != 2 * count || count == 0 {
            return write_letters(name, rotation, f);
        }
        let height = (38.0 / count as f32).min(29.0);
        let top = 2.5 - height * count as f32 / 2.0;
        for (index, character) in name.chars().enumerate() {
            // The baseline of a kanji lies seven eighths of the way down its square.
            let y = top + height * (index as f32 + 0.875);
            let character = character.to_string();
            write!(
                f,
                r#"<text y="{y:.1}" font-size="{height:.1}">{}</text>"#,
                Escaped(&character)
            )?;
        }
        Ok(())
    }
}

/// The scale of a piece. As in a real set, a pawn is the smallest and a king the largest.
fn size(face: &Face) -> f32 {
    let slides = face.strides.iter().filter(|it| it.gait == Gait::Slide { limit: None }).count();
    match face.strides.len() {
        count if face.is_royal || slides >= 4 || count > 8 => 1.0,
        1 if slides == 0 => 0.88,
        1 | 2 => 0.92,
        _ => 0.96,
    }
}

/// Letters stay upright on a piece turned by `rotation`, since an upside-down `P` looks like `d`.
fn write_letters(label: &str, rotation: u16, f: &mut Formatter<'_>) -> fmt::Result {
    let size = match label.width() {
        0 | 1 => 28.0,
        2 => 20.0,
        columns => 46.0 / columns as f32,
    };
    write!(
        f,
        r#"<text transform="translate(0 3) rotate(-{rotation})" y="{:.1}" font-size="{size:.1}">{}</text>"#,
        0.36 * size,
        Escaped(label)
    )
}
