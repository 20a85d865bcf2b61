//! The chart of a piece's moves that the figurine style draws on it.

use std::fmt::{self, Formatter};

use shogi_variants::{Gait, Stride};

use crate::diagram::face::Face;

/// How far the chart extends from its centre.
const RADIUS: f32 = 13.6;
/// The distance of a step in a chart that has nothing further out.
const LONE_STEP: f32 = 11.5;

const CROWN: &str = "M-4.4 3.8L-5.4-3.4L-2.4-.4L0-5L2.4-.4L5.4-3.4L4.4 3.8Z";
const SMALL_WEDGE: &str = "M0-3.8L2.6-2.4L3.3 3.4H-3.3L-2.6-2.4Z";

/// A dot is a step, dots on a line a short slide, an arrow a slide, and a ring a jump.
/// An arrow with a bar across it is a hop over another piece.
pub fn write(face: &Face, ink: &str, f: &mut Formatter<'_>) -> fmt::Result {
    let furthest = face.strides.iter().map(distance).max().unwrap_or(1);
    let pitch = if furthest > 1 { RADIUS / f32::from(furthest) } else { LONE_STEP };
    let dot = if furthest > 1 { pitch * 0.33 } else { 2.8 };
    write!(f, r#"<g transform="translate(0 4)" stroke-linecap="round">"#)?;
    for stride in &face.strides {
        let (x, y) = (f32::from(stride.right), -f32::from(stride.forward));
        let Some(range) = repeats(stride) else {
            write_arrow(stride, ink, f)?;
            continue;
        };
        let is_jump = x.abs().max(y.abs()) > 1.0;
        if range > 1 {
            let length = pitch * f32::from(range);
            write!(f, r#"<path d="M0 0L{:.1} {:.1}" stroke="{ink}"/>"#, x * length, y * length)?;
        }
        for step in (1..=range).map(|step| pitch * f32::from(step)) {
            write!(f, r#"<circle cx="{:.1}" cy="{:.1}" "#, x * step, y * step)?;
            if is_jump {
                write!(f, r#"r="{dot:.1}" fill="none" stroke="{ink}" stroke-width="1.3"/>"#)?;
            } else {
                write!(f, r#"r="{dot:.1}"/>"#)?;
            }
        }
    }
    // The piece itself is faint, so that its moves stand out.
    let (centre, opacity) = if face.is_royal { (CROWN, 1.0) } else { (SMALL_WEDGE, 0.4) };
    write!(f, r#"<path d="{centre}" opacity="{opacity}"/></g>"#)
}

/// How many times the stride can be taken in one move, if there is a limit.
fn repeats(stride: &Stride) -> Option<u8> {
    match stride.gait {
        Gait::Slide { limit } | Gait::Hop { limit } | Gait::Grasshop { limit } => limit,
        _ => Some(1),
    }
}

/// How many squares out the stride's furthest dot lies.
fn distance(stride: &Stride) -> u8 {
    stride.right.unsigned_abs().max(stride.forward.unsigned_abs()) * repeats(stride).unwrap_or(1)
}

fn write_arrow(stride: &Stride, ink: &str, f: &mut Formatter<'_>) -> fmt::Result {
    let (x, y) = (f32::from(stride.right), -f32::from(stride.forward));
    let angle = x.atan2(-y).to_degrees();
    let length = if x == 0.0 || y == 0.0 { RADIUS + 3.4 } else { RADIUS + 5.4 };
    if !matches!(stride.gait, Gait::Slide { .. }) {
        write!(
            f,
            r#"<path transform="rotate({angle:.0})" d="M-2.6-8h5.2" stroke="{ink}" stroke-width="1.7"/>"#
        )?;
    }
    write!(
        f,
        r#"<path transform="rotate({angle:.0})" d="M0-5.5V-{:.1}h-2.2l2.2-4.2l2.2 4.2h-2.2" stroke="{ink}" stroke-width="1.7"/>"#,
        length - 4.2
    )
}
