//! A move pattern as a few lines of text.

use std::fmt;

use shogi_core::Size;

use super::{Gait, MovePattern, Offset, Purpose, Stride};

/// How many steps or jumps the diagram shows of a slide with no limit, at least.
const SLIDE_SHOWN: u8 = 2;

impl fmt::Display for MovePattern {
    /// Draws the piece as `@`, facing up. `o` is a step or a square of a limited slide, `*` a jump,
    /// `L` a square of a lion move, and a line of `|`, `-`, `/` or `\` a slide with no limit.
    /// A condition shows as its letter in Betza notation: `p`, `g`, `n`, `m` or `c`.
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
        let reaches = || {
            self.strides()
                .map(|it| (it.right.unsigned_abs().max(it.forward.unsigned_abs()), it.repeats()))
        };
        let extents = reaches().map(|(length, repeats)| length * repeats.unwrap_or(1));
        let extent = extents.max().unwrap_or(1);
        let endless = reaches().filter(|(_, repeats)| repeats.is_none());
        let radii = endless.map(|(length, _)| (length * SLIDE_SHOWN).max(extent + 1));
        radii.max().unwrap_or(extent).min(Size::MAX_SIDE)
    }

    /// The mark of each square. Where there are two, the later one shows.
    fn marks(&self, radius: i8) -> Vec<(Offset, char)> {
        let mut strides: Vec<_> = self.strides().collect();
        strides.sort_by_key(|stride| (stride.nearest(), stride.repeats() == Some(1)));
        let mut marks = vec![((0, 0), '@')];
        for stride in strides {
            let distances = stride.nearest()..=stride.repeats().map_or(radius, |it| it as i8);
            marks.extend(
                distances.map(|it| ((stride.right * it, stride.forward * it), stride.mark())),
            );
        }
        marks
    }
}

impl Stride {
    /// How often the step or jump can be made in one move, if there is a limit.
    fn repeats(self) -> Option<u8> {
        match self.gait {
            Gait::Slide { limit } | Gait::Hop { limit } | Gait::Grasshop { limit } => limit,
            Gait::Step | Gait::Jump | Gait::Lion => Some(1),
        }
    }

    /// The fewest steps or jumps in one move.
    fn nearest(self) -> i8 {
        if matches!(self.gait, Gait::Hop { .. } | Gait::Grasshop { .. }) { 2 } else { 1 }
    }

    fn mark(self) -> char {
        let (x, y) = (self.right, self.forward);
        match self.gait {
            Gait::Hop { .. } => 'p',
            Gait::Grasshop { .. } => 'g',
            Gait::Lion => 'L',
            _ if self.blockable => 'n',
            _ if self.purpose == Purpose::Move => 'm',
            _ if self.purpose == Purpose::Capture => 'c',
            _ if x.abs().max(y.abs()) > 1 => '*',
            Gait::Slide { limit: None } if x == 0 => '|',
            Gait::Slide { limit: None } if y == 0 => '-',
            Gait::Slide { limit: None } if x == y => '/',
            Gait::Slide { limit: None } => '\\',
            _ => 'o',
        }
    }
}
