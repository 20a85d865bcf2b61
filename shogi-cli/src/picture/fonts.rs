//! Finding a font that has kanji.

use std::collections::BTreeSet;
use std::path::Path;

use resvg::usvg::fontdb::{Database, FaceInfo, Style};

use crate::failure::Failure;

/// A kanji that every Japanese font has.
const PAWN: char = '歩';

/// Words in the names of the fonts that suit a diagram best, the best first.
const PREFERRED: [&str; 5] = ["Serif CJK JP", "Mincho", "JP", "Serif", "Sans"];

#[derive(Debug)]
pub struct Fonts(Database);

impl Fonts {
    /// The fonts in the file `only`, or else those that are installed.
    pub fn load(only: Option<&Path>) -> Result<Fonts, Failure> {
        let mut fonts = Fonts(Database::new());
        match only {
            None => fonts.0.load_system_fonts(),
            Some(path) => {
                fonts.0.load_font_file(path).map_err(|why| Failure::file(path, why))?;
                if fonts.is_empty() {
                    return Err(Failure::file(path, "not a TrueType or OpenType font"));
                }
            }
        }
        // A diagram names some fonts, and then `serif` or `sans-serif`, which must exist here.
        if let Some(family) = fonts.best_with(PAWN).or_else(|| fonts.best_with('A')) {
            fonts.0.set_serif_family(&family);
            fonts.0.set_sans_serif_family(family);
        }
        Ok(fonts)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The characters of `text` beyond ASCII that no font has.
    pub fn missing_in(&self, text: &str) -> String {
        let mut missing: BTreeSet<_> = text.chars().filter(|it| !it.is_ascii()).collect();
        for face in self.0.faces() {
            missing.retain(|&character| !self.has(face, character));
        }
        missing.into_iter().collect()
    }

    fn best_with(&self, character: char) -> Option<String> {
        let family = |face: &FaceInfo| Some(face.families.first()?.0.clone());
        let mut faces: Vec<_> = self.0.faces().filter_map(|it| Some((family(it)?, it))).collect();
        faces.sort_by_cached_key(|(name, face)| {
            let rank = PREFERRED.iter().take_while(|word| !name.contains(*word)).count();
            (rank, face.style != Style::Normal, name.len(), name.clone())
        });
        faces.into_iter().find(|(_, face)| self.has(face, character)).map(|(name, _)| name)
    }

    fn has(&self, face: &FaceInfo, character: char) -> bool {
        let glyph =
            |data: &[u8], index| ttf_parser::Face::parse(data, index).ok()?.glyph_index(character);
        self.0.with_face_data(face.id, glyph).flatten().is_some()
    }
}

impl From<Fonts> for Database {
    fn from(fonts: Fonts) -> Database {
        fonts.0
    }
}
