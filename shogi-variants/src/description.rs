//! What a variant says about one of its pieces.

use std::fmt;

use shogi_core::{Color, PieceKind, PieceNames};

use crate::MovePattern;
use crate::tables::Face;

/// One kind of piece in a variant. It displays as its names above a diagram of its moves.
///
/// ```
/// use shogi_core::PieceKind;
/// use shogi_variants::Variant;
///
/// let shogi = Variant::shogi();
/// assert_eq!(shogi.piece(PieceKind::SILVER).unwrap().to_string(), "\
/// silver general (銀将, S)
/// o o o
/// . @ .
/// o . o");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PieceDescription<'a>(pub(crate) &'a Face);

impl<'a> PieceDescription<'a> {
    /// Its spelling in SFEN and USI.
    pub fn kind(self) -> PieceKind {
        self.0.definition.kind
    }

    /// What it is called.
    pub fn names(self) -> PieceNames<'a> {
        self.0.names()
    }

    /// What diagrams show for a piece of `color`: in chess `♘` for the first player and `♞` for the
    /// second.
    pub fn symbol(self, color: Color) -> &'a str {
        let second = self.0.definition.second_symbol.as_deref().filter(|_| color == Color::White);
        second.unwrap_or(self.names().symbol)
    }

    /// Its moves as the definition writes them.
    pub fn betza(self) -> &'a str {
        &self.0.definition.moves
    }

    /// Its moves as data, without its regional moves and its double step.
    pub fn pattern(self) -> &'a MovePattern {
        &self.0.pattern
    }

    /// What it promotes to, if it can promote. Where it has a choice, this is the first.
    pub fn promotes_to(self) -> Option<PieceKind> {
        self.0.definition.targets().next()
    }

    /// Whether it is the back of the physical piece, which diagrams draw in red. That is normally
    /// the `+` kind. For a piece that promotes back and forth, it is the side that is face down at
    /// the start.
    pub fn is_back(self) -> bool {
        self.0.is_back
    }

    /// What it becomes in the hand of its captor, or `None` if it leaves the game.
    pub fn held_as(self) -> Option<PieceKind> {
        self.0.held_as
    }
}

impl fmt::Display for PieceDescription<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PieceNames { english, abbreviation, .. } = self.names();
        match &self.0.definition.kanji {
            Some(kanji) => writeln!(f, "{english} ({kanji}, {abbreviation})")?,
            None => writeln!(f, "{english} ({abbreviation})")?,
        }
        write!(f, "{}", self.pattern())
    }
}
