//! A file of names, as its TOML has it.

use serde::Deserialize;

use super::error::{CatalogueError, excerpt};
use super::name::Kind;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    castle: Vec<Definition>,
    #[serde(default)]
    opening: Vec<Definition>,
}

/// One `[[castle]]` or `[[opening]]`. `docs/openings.md` describes the fields.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Definition {
    pub japanese: String,
    pub english: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub parents: Vec<String>,
    #[serde(default)]
    pub shapes: Vec<String>,
    pub keeps: Option<String>,
    pub by: Option<u32>,
    #[serde(default)]
    pub after: Vec<String>,
    #[serde(default)]
    pub against: Vec<String>,
    #[serde(default)]
    pub unless: Vec<String>,
    #[serde(default)]
    pub unless_against: Vec<String>,
    #[serde(default)]
    pub shared: bool,
    #[serde(default)]
    pub header: bool,
}

impl Definition {
    /// Every name by which a user can ask for the entry.
    pub fn spellings(&self) -> impl Iterator<Item = &String> {
        [&self.japanese, &self.english].into_iter().chain(&self.aliases)
    }

    /// Each field that is a list, with its name in the file.
    pub fn lists(&self) -> [(&'static str, &[String]); 7] {
        [
            ("aliases", &self.aliases),
            ("parents", &self.parents),
            ("shapes", &self.shapes),
            ("after", &self.after),
            ("against", &self.against),
            ("unless", &self.unless),
            ("unless_against", &self.unless_against),
        ]
    }
}

/// The castles of a file and then its openings, each in the file's order.
pub(super) fn parse(text: &str) -> Result<Vec<(Kind, Definition)>, CatalogueError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let File { castle, opening } = toml::from_str(text).map_err(|why| {
        let before = &text[..text.floor_char_boundary(why.span().map_or(0, |span| span.start))];
        let line_start = before.rfind('\n').map_or(0, |offset| offset + 1);
        CatalogueError::Toml {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            problem: excerpt(why.message()),
        }
    })?;
    let castles = castle.into_iter().map(|it| (Kind::Castle, it));
    Ok(castles.chain(opening.into_iter().map(|it| (Kind::Opening, it))).collect())
}
