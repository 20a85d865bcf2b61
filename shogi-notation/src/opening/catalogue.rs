//! The set of known names: checked definitions, with their references resolved.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use shogi_core::Color;

use super::definition::{self, Definition};
use super::error::{CatalogueError, excerpt};
use super::name::{Kind, Name};
use super::shape::Shape;
use super::triggers::Triggers;
use crate::text::scan::narrowed;

/// The order matters: of two names that can be a game's header, the later one wins.
const BUILT_IN: &str = concat!(
    include_str!("names/castle_families.toml"),
    include_str!("names/other_castles.toml"),
    include_str!("names/static_rook.toml"),
    include_str!("names/double_static_rook.toml"),
    include_str!("names/ranging_rook.toml"),
);

/// The last move that can complete a castle or an opening whose definition has no `by`.
const CASTLE_DEADLINE: u32 = 100;
const OPENING_DEADLINE: u32 = 50;

/// The castles and openings that can be recognised.
///
/// ```
/// use shogi_core::Color;
/// use shogi_notation::opening::{Catalogue, Kind};
///
/// let catalogue = Catalogue::built_in().extended(
///     r#"[[opening]]
///        japanese = "端歩位取り"
///        english = "Edge Vanguard"
///        shapes = ["P1e p1c"]"#,
/// )?;
/// let edge = catalogue.get(Kind::Opening, "edge vanguard").unwrap();
/// let record = "startpos moves 7g7f 9c9d 2g2f 9d9e".parse()?;
/// assert_eq!(catalogue.classify(&record).ply(Color::White, edge), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Catalogue {
    pub(super) entries: Vec<Entry>,
    pub(super) triggers: Triggers,
    by_key: HashMap<(Kind, String), usize>,
}

/// A definition whose references are indexes of the catalogue's entries.
#[derive(Clone)]
pub(super) struct Entry {
    pub kind: Kind,
    pub definition: Definition,
    /// The parents, their parents and so on, sorted.
    pub ancestors: Vec<usize>,
    /// Each shape for Black and for White.
    pub shapes: Vec<[Shape; 2]>,
    pub keeps: Option<[Shape; 2]>,
    /// The number of the last move that can complete it.
    pub deadline: u32,
    pub after: Vec<usize>,
    pub against: Vec<usize>,
    pub unless: Vec<usize>,
    pub unless_against: Vec<usize>,
}

impl Catalogue {
    /// The longest text that [`extended`](Catalogue::extended) takes.
    pub const MAX_TOML_BYTES: usize = 1 << 20;
    /// The most names in a catalogue, the built-in ones included.
    pub const MAX_NAMES: usize = 2_000;
    /// The most items in one list of a definition, such as its shapes.
    pub const MAX_LIST_ITEMS: usize = 16;

    /// The names that come with this crate.
    pub fn built_in() -> &'static Catalogue {
        static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
            definition::parse(BUILT_IN)
                .and_then(Catalogue::new)
                .expect("the built-in names are valid")
        });
        &CATALOGUE
    }

    /// A catalogue with these names and those that `toml` defines. The page `docs/openings.md`
    /// describes the file.
    ///
    /// # Errors
    ///
    /// The first fault in `toml`.
    pub fn extended(&self, toml: &str) -> Result<Catalogue, CatalogueError> {
        if toml.len() > Catalogue::MAX_TOML_BYTES {
            return Err(CatalogueError::TooLong { limit: Catalogue::MAX_TOML_BYTES });
        }
        let own = self.entries.iter().map(|entry| (entry.kind, entry.definition.clone()));
        Catalogue::new(own.chain(definition::parse(toml)?).collect())
    }

    /// Every name, each after its ancestors.
    pub fn names(&self) -> impl Iterator<Item = Name<'_>> {
        (0..self.entries.len()).map(|index| Name { catalogue: self, index })
    }

    /// Looks up a Japanese name, an English name or an alias. Case, character width, spaces and
    /// punctuation do not matter, nor does a final `castle`, `囲い` or `戦法`.
    pub fn get(&self, kind: Kind, name: &str) -> Option<Name<'_>> {
        Some(Name { catalogue: self, index: *self.by_key.get(&(kind, lookup_key(name)))? })
    }

    fn new(definitions: Vec<(Kind, Definition)>) -> Result<Catalogue, CatalogueError> {
        if definitions.len() > Catalogue::MAX_NAMES {
            return Err(CatalogueError::TooManyNames { limit: Catalogue::MAX_NAMES });
        }
        let (mut by_key, mut by_japanese) = (HashMap::new(), HashMap::new());
        for (index, (kind, definition)) in definitions.iter().enumerate() {
            let name = || excerpt(&definition.japanese);
            for spelling in definition.spellings() {
                let key = lookup_key(spelling);
                if key.is_empty() || spelling.contains(char::is_control) {
                    return Err(CatalogueError::BadName { name: name() });
                }
                if *by_key.entry((*kind, key)).or_insert(index) != index {
                    let spelling = excerpt(spelling);
                    return Err(CatalogueError::Duplicate { name: name(), spelling });
                }
            }
            if by_japanese.insert(definition.japanese.clone(), index).is_some() {
                return Err(CatalogueError::Duplicate { name: name(), spelling: name() });
            }
        }
        let mut entries = Vec::new();
        for (kind, definition) in definitions {
            entries.push(Entry::new(kind, definition, &entries, &by_japanese)?);
        }
        let triggers = Triggers::new(&entries, &vec![true; entries.len()]);
        Ok(Catalogue { entries, triggers, by_key })
    }
}

impl Entry {
    fn new(
        kind: Kind,
        definition: Definition,
        earlier: &[Entry],
        by_japanese: &HashMap<String, usize>,
    ) -> Result<Entry, CatalogueError> {
        let name = || excerpt(&definition.japanese);
        let limit = Catalogue::MAX_LIST_ITEMS;
        if let Some(&(field, _)) = definition.lists().iter().find(|(_, list)| list.len() > limit) {
            return Err(CatalogueError::ListTooLong { name: name(), field, limit });
        }
        let resolve = |field, names: &[String]| {
            let index = |it: &String| {
                let unknown =
                    || CatalogueError::UnknownName { name: name(), field, missing: excerpt(it) };
                by_japanese.get(it).copied().ok_or_else(unknown)
            };
            names.iter().map(index).collect::<Result<Vec<_>, _>>()
        };
        let compile = |field, text: &String| {
            let unreadable = |cause| CatalogueError::Pattern { name: name(), field, cause };
            let pattern = text.parse().map_err(unreadable)?;
            match Color::ALL.map(|owner| Shape::new(&pattern, owner)) {
                [Some(black), Some(white)] => Ok([black, white]),
                _ => Err(CatalogueError::NotStandard { name: name(), field }),
            }
        };

        let parents = resolve("parents", &definition.parents)?;
        let mut ancestors = parents.clone();
        for (&index, parent) in parents.iter().zip(&definition.parents) {
            let misplaced = || CatalogueError::BadParent { name: name(), parent: excerpt(parent) };
            let parent = earlier.get(index).filter(|it| it.kind == kind).ok_or_else(misplaced)?;
            ancestors.extend(&parent.ancestors);
        }
        ancestors.sort();
        ancestors.dedup();

        let shapes = definition.shapes.iter().map(|text| compile("shapes", text));
        let deadline = if kind == Kind::Castle { CASTLE_DEADLINE } else { OPENING_DEADLINE };
        Ok(Entry {
            kind,
            ancestors,
            shapes: shapes.collect::<Result<_, _>>()?,
            keeps: definition.keeps.as_ref().map(|text| compile("keeps", text)).transpose()?,
            deadline: definition.by.unwrap_or(deadline),
            after: resolve("after", &definition.after)?,
            against: resolve("against", &definition.against)?,
            unless: resolve("unless", &definition.unless)?,
            unless_against: resolve("unless_against", &definition.unless_against)?,
            definition,
        })
    }
}

fn lookup_key(name: &str) -> String {
    let mut key = narrowed(name).to_lowercase();
    key.retain(char::is_alphanumeric);
    let stem = ["castle", "囲い", "戦法"].iter().find_map(|suffix| key.strip_suffix(suffix));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(&key).to_owned()
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
