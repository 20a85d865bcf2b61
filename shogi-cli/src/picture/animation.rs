//! An animated GIF, in which each frame holds only the pixels that changed.

use std::collections::HashMap;
use std::time::Duration;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use resvg::tiny_skia::{Color, Pixmap};
use shogi_notation::diagram::Diagram;

use super::{Painter, canvas};
use crate::failure::Failure;

pub const MAX_FRAMES: usize = 2000;

/// How many frames are painted at once, on all cores.
const BATCH_FRAMES: usize = 16;
/// How many frames, spread over the game, the palette is made from.
const PALETTE_FRAMES: usize = 4;
/// One pixel in this many is looked at for the palette.
const PALETTE_SAMPLING: i32 = 10;
/// The palette's last entry, which stands for a pixel that has not changed.
const UNCHANGED: u8 = u8::MAX;
/// The last frame stays this many times as long as the others.
const LAST_FRAME_FACTOR: u32 = 4;

impl Painter {
    /// Shows each of `diagrams` for `delay`, in a loop.
    pub fn gif(&self, diagrams: &[Diagram], delay: Duration) -> Result<Vec<u8>, Failure> {
        // A full hand can make a diagram wider.
        let size = diagrams.iter().try_fold((0, 0), |size, diagram| {
            self.size(diagram).map(|own| (own.0.max(size.0), own.1.max(size.1)))
        })?;
        let backdrop = Backdrop::of(self, diagrams, size)?;
        let paint = |diagrams: &[&Diagram]| -> Result<Vec<_>, _> {
            diagrams.par_iter().map(|diagram| backdrop.paint(self, diagram)).collect()
        };
        let step = diagrams.len().div_ceil(PALETTE_FRAMES).max(1);
        let mut palette =
            Palette::of(&paint(&diagrams.iter().rev().step_by(step).collect::<Vec<_>>())?);

        let (width, height) = (size.0 as u16, size.1 as u16);
        let mut encoder =
            Encoder::new(Vec::new(), width, height, &palette.colors()).map_err(Failure::input)?;
        encoder.set_repeat(Repeat::Infinite).map_err(Failure::input)?;
        let (mut previous, mut left) = (None, diagrams.len());
        for batch in diagrams.chunks(BATCH_FRAMES) {
            for pixels in paint(&batch.iter().collect::<Vec<_>>())? {
                left -= 1;
                let time = if left == 0 { delay * LAST_FRAME_FACTOR } else { delay };
                let frame = Frame {
                    width,
                    height,
                    delay: u16::try_from(time.as_millis() / 10).unwrap_or(u16::MAX),
                    dispose: DisposalMethod::Keep,
                    transparent: Some(UNCHANGED),
                    buffer: palette.indices(&pixels, previous.as_ref()).into(),
                    ..Frame::default()
                };
                encoder.write_frame(&frame).map_err(Failure::input)?;
                previous = Some(pixels);
            }
        }
        encoder.into_inner().map_err(Failure::input)
    }
}

/// The paper and the bare board. They are the slowest part of a frame, and are painted only once.
struct Backdrop {
    /// The lines with which the SVG of the first two frames begins.
    svg: String,
    pixels: Pixmap,
}

impl Backdrop {
    fn of(painter: &Painter, diagrams: &[Diagram], size: (u32, u32)) -> Result<Backdrop, Failure> {
        let first = painter.svg(&diagrams[0]);
        let second = diagrams.get(1).map(|it| painter.svg(it)).unwrap_or_default();
        let pairs = first.split_inclusive('\n').zip(second.split_inclusive('\n'));
        let svg: String = pairs.take_while(|(left, right)| left == right).map(|it| it.0).collect();
        let blank = canvas(size, Color::WHITE);
        Ok(match painter.paint(&format!("{svg}</svg>"), blank.clone()) {
            Ok(pixels) => Backdrop { svg, pixels },
            // The shared lines are not a picture by themselves.
            Err(_) => Backdrop { svg: String::new(), pixels: blank },
        })
    }

    fn paint(&self, painter: &Painter, diagram: &Diagram) -> Result<Pixmap, Failure> {
        const END_OF_DEFINITIONS: &str = "</defs>";
        let svg = painter.svg(diagram);
        match (self.svg.split_once(END_OF_DEFINITIONS), svg.strip_prefix(&self.svg)) {
            (Some((head, _)), Some(rest)) => {
                painter.paint(&[head, END_OF_DEFINITIONS, rest].concat(), self.pixels.clone())
            }
            _ => painter
                .paint(&svg, canvas((self.pixels.width(), self.pixels.height()), Color::WHITE)),
        }
    }
}

struct Palette {
    quantizer: NeuQuant,
    /// The entry for each colour that has been looked up.
    known: HashMap<[u8; 4], u8>,
}

impl Palette {
    fn of(samples: &[Pixmap]) -> Palette {
        let pixels: Vec<u8> = samples.iter().flat_map(Pixmap::data).copied().collect();
        let quantizer = NeuQuant::new(PALETTE_SAMPLING, UNCHANGED.into(), &pixels);
        Palette { quantizer, known: HashMap::new() }
    }

    fn colors(&self) -> Vec<u8> {
        [self.quantizer.color_map_rgb(), vec![0; 3]].concat()
    }

    fn indices(&mut self, pixels: &Pixmap, previous: Option<&Pixmap>) -> Vec<u8> {
        let before = previous.map_or(&[][..], |it| it.data().as_chunks::<4>().0);
        let index = |(place, pixel): (usize, &[u8; 4])| match before.get(place) {
            Some(old) if old == pixel => UNCHANGED,
            _ => *self.known.entry(*pixel).or_insert_with(|| self.quantizer.index_of(pixel) as u8),
        };
        pixels.data().as_chunks::<4>().0.iter().enumerate().map(index).collect()
    }
}
