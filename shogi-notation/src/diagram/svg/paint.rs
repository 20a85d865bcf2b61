//! The colours, materials and typefaces of the picture.

use crate::diagram::side::Side;

pub const SERIF: &str =
    "'Noto Serif CJK JP','Noto Serif JP','Hiragino Mincho ProN','Yu Mincho',Georgia,serif";
pub const SANS: &str = "'Noto Sans CJK JP','Noto Sans JP','Hiragino Sans','Yu Gothic',sans-serif";

pub const PAPER: &str = "#f7f2e7";
pub const TEXT: &str = "#2f261c";
pub const FAINT_TEXT: &str = "#6b5a42";
pub const LINES: &str = "#4a3115";
pub const SHADOW: &str = "#3a2408";
pub const ACCENT: &str = "#c2491d";
pub const LIGHT_SQUARE: &str = "#f3deb4";
pub const DARK_SQUARE: &str = "#b5844e";
pub const LAST_MOVE: &str = "#d9531e";

/// Every picture gives these ids the same definitions, so several pictures can share a page.
pub const DEFINITIONS: &str = r##"<defs>
<linearGradient id="shogi-kaya" x2="1" y2="1"><stop stop-color="#ecc77f"/><stop offset=".55" stop-color="#e3b768"/><stop offset="1" stop-color="#d9a855"/></linearGradient>
<linearGradient id="shogi-mulberry" x2="1" y2="1"><stop stop-color="#b98549"/><stop offset="1" stop-color="#9c6834"/></linearGradient>
<linearGradient id="shogi-boxwood" x2="0" y2="1"><stop stop-color="#fff7df"/><stop offset="1" stop-color="#f6dfa8"/></linearGradient>
<pattern id="shogi-grain" width="173" height="64" patternUnits="userSpaceOnUse"><g stroke="#8a5316"><path d="M4 0v64M19 0v64M27 0v64M46 0v64M61 0v64M68 0v64M90 0v64M103 0v64M121 0v64M128 0v64M149 0v64M162 0v64" stroke-width=".8" opacity=".1"/><path d="M12 0v64M53 0v64M81 0v64M112 0v64M141 0v64" stroke-width="3" opacity=".045"/></g></pattern>
</defs>
"##;

/// A slab of wood.
pub struct Wood {
    pub top: &'static str,
    pub edge: &'static str,
}

pub const BOARD: Wood = Wood { top: "url(#shogi-kaya)", edge: "#a9772f" };
pub const STAND: Wood = Wood { top: "url(#shogi-mulberry)", edge: "#6f451d" };
pub const GRAIN: &str = "url(#shogi-grain)";

/// The colours of a piece and of its lettering.
pub struct PieceColors {
    pub top: &'static str,
    pub edge: &'static str,
    pub ink: &'static str,
    pub red_ink: &'static str,
}

pub const BOXWOOD: PieceColors =
    PieceColors { top: "url(#shogi-boxwood)", edge: "#8d6428", ink: "#1d150d", red_ink: "#c01818" };

impl PieceColors {
    /// The colours that mark a piece as belonging to `side`.
    pub fn tinted(side: Side) -> PieceColors {
        match side {
            Side::Black => {
                PieceColors { top: "#38322e", edge: "#14100d", ink: "#fbf1d9", red_ink: "#ff7a66" }
            }
            Side::White => PieceColors { top: "#ffffff", edge: "#8b7d64", ..BOXWOOD },
            Side::Red => {
                PieceColors { top: "#f6b3a4", edge: "#9c3626", red_ink: "#b00808", ..BOXWOOD }
            }
            Side::Green => PieceColors { top: "#b5d8a6", edge: "#3f6f37", ..BOXWOOD },
            Side::Neutral => PieceColors { top: "#cdd2d8", edge: "#5d6670", ..BOXWOOD },
        }
    }
}
