//! Draws a review as an SVG graph of the first player's win probability.

use std::fmt::{self, Formatter};

use shogi_core::{Color, Language, Localize, Rules};
use shogi_variants::AnyPosition;

use super::wording::score_in;
use super::{Assessment, Mistake, win_probability};

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 260.0;
/// The edges of the plot, inside the room for the labels.
const LEFT: f64 = 52.0;
const RIGHT: f64 = WIDTH - 16.0;
const TOP: f64 = 28.0;
const BOTTOM: f64 = HEIGHT - 28.0;
/// The most numbers along the axis of plies.
const MAX_TICKS: usize = 12;
/// The room for each entry of the legend.
const LEGEND_STEP: f64 = 110.0;

pub(super) struct Graph<'a> {
    pub moves: &'a [Assessment],
    pub language: Language,
    /// A position of the game's variant, which names the sides.
    pub like: &'a AnyPosition,
}

impl fmt::Display for Graph<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let first = self.like.side_name(Color::Black, self.language);
        let title = escaped(&match self.language {
            Language::Japanese => format!("{first}の勝率"),
            _ => format!("{first}'s win probability"),
        });
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{HEIGHT}\" \
             viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" font-family=\"sans-serif\" \
             font-size=\"12\" fill=\"#333\">"
        )?;
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, r##"<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>"##)?;
        writeln!(f, r#"<text x="{LEFT}" y="18">{title}</text>"#)?;
        self.write_axes(f)?;
        self.write_curve(f)?;
        self.write_mistakes(f)?;
        writeln!(f, "</svg>")
    }
}

impl Graph<'_> {
    fn plies(&self) -> usize {
        self.moves.last().map_or(1, |last| last.ply + 1)
    }

    fn x(&self, ply: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * ply as f64 / self.plies() as f64
    }

    /// The point for the position after the move.
    fn point(&self, assessment: &Assessment) -> (f64, f64) {
        let score = assessment.played.score;
        let for_black = if assessment.mover == Color::Black { score } else { -score };
        (self.x(assessment.ply + 1), y(win_probability(for_black)))
    }

    fn write_axes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for percent in [0, 25, 50, 75, 100] {
            let (y, stroke) =
                (y(f64::from(percent) / 100.0), if percent == 50 { "#888" } else { "#ddd" });
            writeln!(f, r#"<path d="M{LEFT} {y}H{RIGHT}" stroke="{stroke}"/>"#)?;
            let (x, y) = (LEFT - 6.0, y + 4.0);
            writeln!(f, r#"<text x="{x}" y="{y}" text-anchor="end">{percent}%</text>"#)?;
        }
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|it| it * 10_usize.pow(power)));
        let step = steps.find(|step| self.plies() / step < MAX_TICKS).unwrap_or(1);
        (0..=self.plies()).step_by(step).try_for_each(|ply| {
            let (x, y) = (self.x(ply), BOTTOM + 18.0);
            writeln!(f, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{ply}</text>"#)
        })
    }

    /// The line, over a shaded area that reaches to the even score.
    fn write_curve(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(first) = self.moves.first() else { return Ok(()) };
        let points = self.moves.iter().map(|it| self.point(it));
        let points: Vec<String> = points.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let (points, start, even) = (points.join(" "), self.x(first.ply + 1), y(0.5));
        writeln!(
            f,
            r##"<polygon points="{start:.1},{even} {points} {RIGHT},{even}" fill="#2f5d8a" opacity="0.15"/>"##
        )?;
        writeln!(
            f,
            r##"<polyline points="{points}" fill="none" stroke="#2f5d8a" stroke-width="2"/>"##
        )
    }

    /// A dot for each mistake, with a tooltip, and the legend.
    fn write_mistakes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for assessment in self.moves {
            let Some(mistake) = assessment.mistake else { continue };
            let ((x, y), (color, radius)) = (self.point(assessment), dot(mistake));
            let score = escaped(&score_in(
                self.language,
                assessment.played.score,
                assessment.mover,
                self.like,
            ));
            writeln!(
                f,
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{color}"><title>{}. {} {} ({score})</title></circle>"#,
                assessment.ply + 1,
                assessment.mover.display(self.language),
                mistake.display(self.language),
            )?;
        }
        let legend = [Mistake::Blunder, Mistake::Error, Mistake::Inaccuracy];
        (1..).zip(legend).try_for_each(|(place, mistake)| {
            let (x, (color, radius)) =
                (RIGHT - LEGEND_STEP * f64::from(place) + 24.0, dot(mistake));
            writeln!(f, r#"<circle cx="{x}" cy="14" r="{radius}" fill="{color}"/>"#)?;
            writeln!(
                f,
                r#"<text x="{}" y="18">{}</text>"#,
                x + 10.0,
                mistake.display(self.language)
            )
        })
    }
}

fn y(probability: f64) -> f64 {
    BOTTOM - (BOTTOM - TOP) * probability
}

/// The colour and the radius. Both grow with the mistake, so that colour alone is not needed.
fn dot(mistake: Mistake) -> (&'static str, u8) {
    match mistake {
        Mistake::Inaccuracy => ("#d9a400", 3),
        Mistake::Error => ("#e0700b", 4),
        Mistake::Blunder => ("#c62828", 6),
    }
}

/// A variant's names for its sides are the user's text.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace(char::is_control, " ")
}
