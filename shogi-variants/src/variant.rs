//! A checked and compiled definition.

use std::any::Any;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use shogi_core::{
    Color, Game, ParsePositionError, PieceKind, PieceNames, Position, Rules, Size, Strictness,
};

use crate::board::Board;
use crate::tables::Tables;
use crate::{AnyPosition, Definition, InvalidDefinition, PieceDescription, VariantPosition};

/// A game of the shogi or chess family, ready to play. Cloning it copies one pointer.
///
/// It displays as its name, and parses from the name of a built-in variant. Two variants are
/// equal when their definitions are.
#[derive(Clone)]
pub struct Variant(Arc<Compiled>);

struct Compiled {
    definition: Definition,
    /// A hash of `definition`.
    key: u64,
    tables: Tables,
    start: Board,
}

impl Variant {
    /// The longest text that [`from_toml`](Self::from_toml) reads.
    pub const MAX_TOML_BYTES: usize = 1 << 20;

    /// Checks `definition` and compiles it.
    ///
    /// # Errors
    ///
    /// Its first fault. Records and protocols identify a variant by name, so a definition may not
    /// give different rules the name of one of the first 15 built-in variants, from `shogi` to
    /// `checkshogi`. It may take a later one's name, and is then not [built in](Self::is_built_in).
    pub fn new(definition: Definition) -> Result<Variant, InvalidDefinition> {
        let variant = Variant::compile(definition)?;
        match variant.name().parse::<Variant>() {
            Ok(built_in) if built_in == variant => Ok(built_in),
            Ok(built_in) if built_in.has_reserved_name() => Err(InvalidDefinition::field(
                "name",
                format!(
                    "`{variant}` means the built-in {built_in}, so give this game another name"
                ),
            )),
            _ => Ok(variant),
        }
    }

    /// Reads a definition file, whose format `docs/variants.md` describes.
    ///
    /// # Errors
    ///
    /// The first fault of the text, or of the definition as for [`new`](Self::new).
    pub fn from_toml(text: &str) -> Result<Variant, InvalidDefinition> {
        Variant::new(Definition::from_toml(text)?)
    }

    /// The variant that `position` is played in.
    pub fn of(position: &impl Rules) -> Variant {
        let position: &dyn Any = position;
        let any = position.downcast_ref().map(AnyPosition::variant);
        let variant = any.or_else(|| position.downcast_ref().map(VariantPosition::variant));
        // The only other implementation of `Rules` is the standard `Position`.
        variant.cloned().unwrap_or_else(Variant::shogi)
    }

    /// A definition file that stands on its own and reads back as this variant.
    pub fn to_toml(&self) -> String {
        self.0.definition.to_toml()
    }

    /// What the variant is called.
    pub fn name(&self) -> &str {
        &self.0.definition.name
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.0.tables.grid.size
    }

    /// The rules as data.
    pub fn definition(&self) -> &Definition {
        &self.0.definition
    }

    /// A copy of the rules under a new name, to edit and pass to [`new`](Self::new).
    pub fn derive(&self, name: impl Into<String>) -> Definition {
        Definition { name: name.into(), ..self.0.definition.clone() }
    }

    /// The piece spelt `kind`, if the variant has it.
    pub fn piece(&self, kind: PieceKind) -> Option<PieceDescription<'_>> {
        self.0.tables.face_of(kind).map(PieceDescription)
    }

    /// The piece that a person calls `name`: its abbreviation, Japanese name or symbol, its English
    /// name, or a word of that. Letter case does not matter.
    pub fn piece_named(&self, name: &str) -> Option<PieceDescription<'_>> {
        let is_name = |text: &str| text.eq_ignore_ascii_case(name.trim());
        let by = |test: &dyn Fn(PieceNames<'_>) -> bool| self.pieces().find(|it| test(it.names()));
        by(&|it| [it.abbreviation, it.kanji, it.english].into_iter().any(is_name))
            .or_else(|| {
                self.pieces().find(|it| Color::ALL.iter().any(|&by| is_name(it.symbol(by))))
            })
            .or_else(|| by(&|it| it.english.split(' ').any(is_name)))
    }

    /// Every kind of piece, promoted kinds included, in the order of the definition.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = PieceDescription<'_>> {
        self.0.tables.faces.iter().map(PieceDescription)
    }

    /// The position in which an even game starts. For standard shogi it holds a [`Position`].
    pub fn start(&self) -> AnyPosition {
        if self == Variant::standard() {
            AnyPosition::Standard(Position::new())
        } else {
            AnyPosition::Variant(VariantPosition::new(self))
        }
    }

    /// The position that `text` describes, as [`setup`](Self::setup) reads it. To accept a fault that does not stop play, see
    /// [`Rules::with_setup`].
    ///
    /// # Errors
    ///
    /// If the text cannot be read, or its setup has any fault in this variant.
    pub fn position(&self, text: &str) -> Result<AnyPosition, ParsePositionError> {
        Ok(self.start().with_setup(&self.setup(text)?, Strictness::Strict)?)
    }

    pub(crate) fn compile(mut definition: Definition) -> Result<Variant, InvalidDefinition> {
        definition.check()?;
        if definition.lion_trading {
            definition.start.take_hand_as_lion_square();
        }
        definition.start.castling.clear();
        let tables = Tables::compile(&definition)?;
        let mut start = definition.start.clone();
        let castles = tables.castles.iter().filter(|castle| castle.is_of_start);
        start.castling.extend(castles.map(|castle| tables.grid.square(castle.rook.from)));
        let start = Board::from_setup(&tables, &start, Strictness::Lenient)
            .map_err(|fault| InvalidDefinition::Start { fault })?;
        let mut hasher = DefaultHasher::new();
        definition.hash(&mut hasher);
        Ok(Variant(Arc::new(Compiled { definition, key: hasher.finish(), tables, start })))
    }

    #[inline]
    pub(crate) fn key(&self) -> u64 {
        self.0.key
    }

    #[inline]
    pub(crate) fn tables(&self) -> &Tables {
        &self.0.tables
    }

    pub(crate) fn start_board(&self) -> &Board {
        &self.0.start
    }
}

impl Default for Variant {
    /// Standard shogi.
    fn default() -> Variant {
        Variant::shogi()
    }
}

impl TryFrom<Definition> for Variant {
    type Error = InvalidDefinition;

    fn try_from(definition: Definition) -> Result<Variant, InvalidDefinition> {
        Variant::new(definition)
    }
}

impl From<Variant> for Game<AnyPosition> {
    /// An even game of `variant` under the default regulations.
    fn from(variant: Variant) -> Game<AnyPosition> {
        Game::from(variant.start())
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Variant) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.definition == other.0.definition
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Variant({self})")
    }
}
