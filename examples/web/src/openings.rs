//! The names of the openings and castles in a line.

use shogi_core::{Color, Language};
use shogi_notation::opening;

use crate::line::Line;
use crate::wording::{Answer, pick};

/// Black's names and White's: the openings, and then the castles.
pub fn names(line: &Line, language: Language) -> Answer<[Vec<&'static str>; 2]> {
    let found = opening::classify(&line.record()?);
    Ok(Color::ALL.map(|color| {
        let all = found.openings(color).into_iter().chain(found.castles(color));
        all.map(|it| pick(language, it.name.english(), it.name.japanese())).collect()
    }))
}
