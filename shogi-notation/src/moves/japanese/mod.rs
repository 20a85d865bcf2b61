//! Japanese move text: `▲７六歩`, `△同　銀`, `５八金右`, `２二角成(88)`.

mod grammar;
mod marks;
pub(crate) mod name;
mod resolve;
pub(crate) mod words;

use std::fmt::{self, Write};

use shogi_core::{Color, Language, Localize, Move, Rules, Size, Square};

pub(crate) use self::grammar::scan_any_square;
pub(crate) use self::marks::{Flank, Marks, Motion};
pub(crate) use self::name::Name;
use crate::moves::{ResolveError, SpellError, candidates};

/// A move in Japanese notation, as in print and KI2, or with its origin as in KIF.
///
/// It reads squares as `７六`, `７６` or `76`, every usual name of a piece, `生` for `不成`, and
/// marks that were not needed.
///
/// It works in every variant, with that variant's names: `▲５三燕`, `▲10九獅子`. A move in two legs
/// is `６六・６五獅子`, or `６六獅子居喰い` or `６六獅子じっと` if the piece returns.
///
/// ```
/// use shogi_core::Position;
/// use shogi_notation::Japanese;
///
/// let position = Position::new();
/// let mv = "58金右".parse::<Japanese>()?.to_move(&position)?;
/// assert_eq!(mv.to_string(), "4i5h");
/// assert_eq!(Japanese::from_move(&position, mv)?.to_string(), "▲５八金右");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Japanese {
    pub(crate) side: Option<Color>,
    /// The destination, unless `同` alone stands for it. For a piece that returns it is the square
    /// that the piece visits, which `じっと` may leave out.
    pub(crate) to: Option<Square>,
    pub(crate) is_same: bool,
    pub(crate) piece: Name,
    pub(crate) marks: Marks,
    pub(crate) legs: Legs,
    pub(crate) action: Option<Action>,
    pub(crate) from: Option<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Legs {
    One,
    /// Two legs, of which the first ends on this square.
    Via(Square),
    /// The piece captures a neighbour and returns.
    Igui,
    /// The piece steps to an empty square and returns.
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Promote,
    Decline,
    Drop,
}

impl Japanese {
    /// The text of `mv` as in print, with only the marks that are needed.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move, or it chooses among promotions.
    pub fn from_move(position: &impl Rules, mv: Move) -> Result<Japanese, SpellError> {
        Japanese::from_move_after(position, mv, None)
    }

    /// Like [`from_move`](Self::from_move), with `同` if `mv` ends where `previous` did.
    ///
    /// # Errors
    ///
    /// As for `from_move`.
    pub fn from_move_after(
        position: &impl Rules,
        mv: Move,
        previous: Option<Move>,
    ) -> Result<Japanese, SpellError> {
        let mut text = Japanese::with_origin(position, mv, previous)?;
        let (mover, to) = (position.side_to_move(), text.to.unwrap_or(mv.destination()));
        let kinds = text.piece.kinds(position);
        let (rivals, first) = text.rivals(position, &kinds, to);
        text.side = Some(mover);
        if candidates::declines(position, mv) {
            text.action = Some(Action::Decline);
        }
        let short = match text.from {
            Some(from) => Marks::needed(mover, text.piece, &rivals, (from, first))
                .map(|marks| Japanese { marks, from: None, ..text }),
            None => rivals.is_empty().then_some(Japanese { action: None, ..text }),
        };
        // The short text of a foul could be read as a legal drop. Such a foul keeps its origin.
        let is_clear = |short: &Japanese| match short.intended(position, Some(to)) {
            Ok(meant) | Err(ResolveError::Foul { mv: meant, .. }) => meant == mv,
            Err(_) => false,
        };
        Ok(short.filter(|short| position.validate(mv).is_ok() || is_clear(short)).unwrap_or(text))
    }

    /// The text of `mv` as in KIF: no side or marks, `打` on every drop, and never `不成`.
    pub(crate) fn with_origin(
        position: &impl Rules,
        mv: Move,
        previous: Option<Move>,
    ) -> Result<Japanese, SpellError> {
        let kind = candidates::moving_piece(position, mv)?;
        if mv.promotion_choice().is_some() {
            return Err(SpellError::Unspellable);
        }
        let (legs, to) = match mv.via() {
            None => (Legs::One, mv.destination()),
            Some(via) if mv.origin() != Some(mv.destination()) => {
                (Legs::Via(via), mv.destination())
            }
            Some(via) if position.is_capture(mv) => (Legs::Igui, via),
            Some(via) => (Legs::Pass, via),
        };
        let is_same = legs == Legs::One && previous.is_some_and(|it| it.destination() == to);
        let action = match mv.origin() {
            Some(_) => mv.is_promotion().then_some(Action::Promote),
            None => Some(Action::Drop),
        };
        let reads_back = |&name: &Name| {
            let kinds = name.kinds(position);
            grammar::is_readable(name)
                && kinds.contains(&kind)
                && (mv.origin().is_some() || resolve::drop_of(position, &kinds, to) == mv)
        };
        let piece = match name::is_standard_shogi(position) {
            true => Name::Standard(kind),
            false => {
                Name::choices(position, kind).find(reads_back).ok_or(SpellError::Unspellable)?
            }
        };
        let (to, marks, from) = ((!is_same).then_some(to), Marks::default(), mv.origin());
        Ok(Japanese { side: None, to, is_same, piece, marks, legs, action, from })
    }
}

impl fmt::Display for Japanese {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flank = self.marks.flank.map(|flank| ["左", "直", "右"][flank as usize]);
        let motion = self.marks.motion.map(|motion| ["上", "寄", "引"][motion as usize]);
        let returns = match self.legs {
            Legs::Igui => Some("居喰い"),
            Legs::Pass => Some("じっと"),
            Legs::One | Legs::Via(_) => None,
        };
        let action = self.action.map(|action| ["成", "不成", "打"][action as usize]);
        let parts = [Some(self.piece.as_str()), flank, motion, returns, action];
        let rest: String = parts.into_iter().flatten().collect();

        let mut text = String::from_iter(self.side.map(words::side_mark));
        if let Legs::Via(via) = self.legs {
            write!(text, "{}・", via.display(Language::Japanese))?;
        }
        if let Some(to) = self.to {
            write!(text, "{}", to.display(Language::Japanese))?;
        }
        if self.is_same {
            // The space pads 同 to the width of a square. Printed scores omit it in a longer move.
            let is_padded = self.to.is_none() && (self.side.is_none() || rest.chars().count() == 1);
            text += if is_padded { "同　" } else { "同" };
        }
        text += &rest;
        match self.from {
            Some(from) if Size::STANDARD.contains(from) => {
                write!(text, "({}{})", from.file(), from.rank())?;
            }
            Some(from) => write!(text, "({})", from.display(Language::Japanese))?,
            None => {}
        }
        f.pad(&text)
    }
}
