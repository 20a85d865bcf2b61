//! A move pattern as a few lines of text.

use std::fmt;

use super::{Gait, MovePattern, Offset};

/// How far the diagram follows a slide with no limit, at least.
const SLIDE_SHOWN: u8 = 2;

impl fmt::Display for MovePattern {
    /// Draws the piece as `@`, facing up. `o` is a step or a square of a limited slide, `*` a jump,
    /// `L` a square of a lion move, and a line of `|`, `-`, `/` or `\` a slide with no limit.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let radius = self.radius() as i8;
        let marks = self.marks(radius);
        for forward in (-radius..=radius).rev() {
            for right in -radius..=radius {
                let gap = match (right == -radius, forward == radius) {
                    (true, true) => "",
                    (true, false) => "\n",
                    (false, _) => " ",
                };
                let mark = marks.iter().rfind(|&&(offset, _)| offset == (right, forward));
                write!(f, "{gap}{}", mark.map_or('.', |&(_, mark)| mark))?;
            }
        }
        Ok(())
    }
}

impl MovePattern {
    /// Enough squares to show every limit, and one more so that a slide is seen to go further.
    fn radius(&self) -> u8 {
        let extents = self.strides().map(|stride| match stride.gait {
            Gait::Slide { limit } => limit.unwrap_or(1),
            _ => stride.right.unsigned_abs().max(stride.forward.unsigned_abs()),
        });
        let extent = extents.max().unwrap_or(1);
        let slides = self.strides().any(|stride| stride.gait == Gait::Slide { limit: None });
        if slides { SLIDE_SHOWN.max(extent + 1) } else { extent }
    }

    /// The mark of each square. Where there are two, the later one shows.
    fn marks(&self, radius: i8) -> Vec<(Offset, char)> {
        let mut strides: Vec<_> = self.strides().collect();
        strides.sort_by_key(|stride| !matches!(stride.gait, Gait::Slide { .. }));
        let mut marks = vec![((0, 0), '@')];
        for stride in strides {
            let (x, y) = (stride.right, stride.forward);
            let (length, mark) = match stride.gait {
                Gait::Step => (1, 'o'),
                Gait::Jump => (1, '*'),
                Gait::Lion => (1, 'L'),
                Gait::Slide { limit: Some(limit) } => (limit as i8, 'o'),
                Gait::Slide { limit: None } if x == 0 => (radius, '|'),
                Gait::Slide { limit: None } if y == 0 => (radius, '-'),
                Gait::Slide { limit: None } => (radius, if x == y { '/' } else { '\\' }),
            };
            marks.extend((1..=length).map(|distance| ((x * distance, y * distance), mark)));
        }
        marks
    }
}
