//! A diagram as one SVG image that refers to nothing outside itself.

mod board;
mod chess_board;
mod chess_piece;
mod figurine;
mod layout;
mod paint;
mod piece;
mod seat;

use std::fmt::{self, Write};

use self::layout::Layout;
use super::Diagram;
use super::look::Look;
use super::scene::is_shown;

impl Diagram {
    /// The diagram as an SVG image, to be saved as a file or set inside a web page.
    ///
    /// It has no scripts, style sheets or links. Its text uses the viewer's fonts.
    #[must_use]
    pub fn to_svg(&self) -> String {
        let layout = Layout::of(self);
        Picture { diagram: self, layout, is_tinted: !self.scene.is_two_sided() }.to_string()
    }
}

struct Picture<'a> {
    diagram: &'a Diagram,
    layout: Layout<'a>,
    /// Whether pieces take their owner's colour, because their direction does not show the owner.
    is_tinted: bool,
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Layout { width, height, .. } = self.layout;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{}" text-anchor="middle">"#,
            paint::SERIF
        )?;
        let game = match self.diagram.scene.look {
            Look::Shogi => "shogi",
            Look::Chequered => "chess",
            Look::Lines { .. } => "xiangqi",
        };
        writeln!(f, "<title>{} {game} board</title>", self.diagram.scene.size)?;
        f.write_str(paint::DEFINITIONS)?;
        writeln!(
            f,
            r#"<rect width="{width}" height="{height}" rx="14" fill="{}"/>"#,
            paint::PAPER
        )?;
        self.write_board(f)?;
        self.layout.seats.iter().try_for_each(|seat| self.write_seat(seat, f))?;
        f.write_str("</svg>\n")
    }
}

/// Displays text with the characters of XML markup escaped.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().filter(|&it| is_shown(it)).try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => f.write_char(character),
        })
    }
}
