//! Pictures of a board: aligned text for a terminal, and SVG for a page.
//!
//! ```
//! use shogi_core::{Position, Rules};
//! use shogi_notation::diagram::{Diagram, PieceStyle};
//!
//! let mut position = Position::new();
//! let mv = "7g7f".parse()?;
//! position.play(mv)?;
//!
//! let diagram = Diagram::new(&position).with_last_move(mv);
//! assert!(diagram.to_string().contains("|  .  .[ P] .  .  .  .  .  . | f"));
//! assert!(diagram.with_style(PieceStyle::Japanese).to_svg().contains(">歩</text>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod face;
pub(crate) mod look;
pub(crate) mod scene;
pub(crate) mod side;
mod svg;
mod text;

use shogi_core::{Color, Move, Rules};

use self::look::Look;
use self::scene::{Marks, Scene};
use self::side::Side;

/// How pieces are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PieceStyle {
    /// The abbreviations of Western notation.
    #[default]
    Western,
    /// Kanji. The chess family shows its figures.
    #[doc(alias = "kanji")]
    Japanese,
    /// A small chart of the piece's moves. Text has no room for one, and shows letters.
    /// The chess family shows its figures, in text too: `♘`, or xiangqi's `傌`.
    Figurine,
}

/// A board with its hands and coordinates, ready to draw. It displays as aligned text.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    scene: Scene,
    style: PieceStyle,
    viewpoint: Color,
}

impl Diagram {
    /// A diagram of `position` in Western letters, with Black at the bottom. The chess family has
    /// its figures, on a chequered board or on xiangqi's lines.
    pub fn new(position: &impl Rules) -> Diagram {
        Diagram::of_scene(Scene::of(position))
    }

    pub(crate) fn of_scene(scene: Scene) -> Diagram {
        let style =
            if scene.look == Look::Shogi { PieceStyle::Western } else { PieceStyle::Figurine };
        Diagram { scene, style, viewpoint: Color::Black }
    }

    /// Whether the pieces are the figures of the chess family.
    fn has_figures(&self) -> bool {
        self.scene.look != Look::Shogi && self.style != PieceStyle::Western
    }

    /// Draws the pieces in `style`.
    pub fn with_style(mut self, style: PieceStyle) -> Diagram {
        self.style = style;
        self
    }

    /// Puts `color` at the bottom.
    #[doc(alias = "flip")]
    pub fn with_viewpoint(mut self, color: Color) -> Diagram {
        self.viewpoint = color;
        self
    }

    /// Marks the squares of `mv`, the move that led to the position.
    pub fn with_last_move(mut self, mv: Move) -> Diagram {
        let left = mv.origin().into_iter().chain(mv.via()).collect();
        self.scene.marks = Marks { left, reached: vec![mv.destination()] };
        self
    }

    /// Shows `name` beside the hand of `color`.
    pub fn with_player(mut self, color: Color, name: &str) -> Diagram {
        for seat in self.scene.seats.iter_mut().filter(|seat| seat.side == Side::from(color)) {
            seat.name = name.to_owned();
        }
        self
    }
}
