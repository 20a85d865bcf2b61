//! Diagrams as pixels: a PNG of one, or an animated GIF of many.

mod animation;
mod fonts;

use std::path::Path;
use std::sync::Arc;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Tree};
use shogi_notation::diagram::{Diagram, PieceStyle};

pub use self::animation::MAX_FRAMES;
use self::fonts::Fonts;
use crate::failure::Failure;
use crate::report;

const FONT_ADVICE: &str =
    "install Noto Serif CJK JP (in Debian, fonts-noto-cjk), or name a font file with --font";

/// Draws diagrams with the fonts of this machine.
pub struct Painter {
    options: Options<'static>,
    /// The style that replaces the diagrams' own, when the fonts cannot show that.
    fallback: Option<PieceStyle>,
}

impl Painter {
    /// A painter for diagrams like `sample`. It warns of any character that it cannot show.
    pub fn new(sample: &Diagram, font: Option<&Path>) -> Result<Painter, Failure> {
        let fonts = Fonts::load(font)?;
        let missing = fonts.missing_in(&sample.to_svg());
        let in_letters = sample.clone().with_style(PieceStyle::Western).to_svg();
        let mut fallback = None;
        if fonts.is_empty() {
            report::warning(format_args!(
                "no font is installed, so the picture has no text: {FONT_ADVICE}"
            ));
            fallback = Some(PieceStyle::Figurine);
        } else if missing.chars().any(|character| !in_letters.contains(character)) {
            report::warning(format_args!(
                "no installed font has the kanji, so the pieces show letters: {FONT_ADVICE}"
            ));
            fallback = Some(PieceStyle::Western);
        } else if !missing.is_empty() {
            report::warning(format_args!("no installed font has {missing}: {FONT_ADVICE}"));
        }
        Ok(Painter {
            options: Options { fontdb: Arc::new(fonts.into()), ..Options::default() },
            fallback,
        })
    }

    pub fn png(&self, diagram: &Diagram) -> Result<Vec<u8>, Failure> {
        let pixels =
            self.paint(&self.svg(diagram), canvas(self.size(diagram)?, Color::TRANSPARENT))?;
        pixels.encode_png().map_err(Failure::input)
    }

    fn svg(&self, diagram: &Diagram) -> String {
        match self.fallback {
            Some(style) => diagram.clone().with_style(style).to_svg(),
            None => diagram.to_svg(),
        }
    }

    /// The width and height, which the first line of the SVG gives.
    fn size(&self, diagram: &Diagram) -> Result<(u32, u32), Failure> {
        let svg = self.svg(diagram);
        let empty = format!("{}</svg>", svg.lines().next().unwrap_or_default());
        let tree = Tree::from_str(&empty, &self.options).map_err(Failure::input)?;
        Ok(tree.size().to_int_size().dimensions())
    }

    /// Paints `svg` in the middle of `canvas`.
    fn paint(&self, svg: &str, mut canvas: Pixmap) -> Result<Pixmap, Failure> {
        let tree = Tree::from_str(svg, &self.options).map_err(Failure::input)?;
        let margin = |canvas: u32, own: f32| ((canvas as f32 - own) / 2.0).floor();
        let x = margin(canvas.width(), tree.size().width());
        let y = margin(canvas.height(), tree.size().height());
        resvg::render(&tree, Transform::from_translate(x, y), &mut canvas.as_mut());
        Ok(canvas)
    }
}

fn canvas((width, height): (u32, u32), color: Color) -> Pixmap {
    let mut canvas = Pixmap::new(width, height).expect("a diagram is not empty");
    canvas.fill(color);
    canvas
}
