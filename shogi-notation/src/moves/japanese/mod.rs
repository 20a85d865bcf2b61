//! Japanese move text: `▲７六歩`, `△同　銀`, `５八金右`, `２二角成(88)`.

mod marks;
pub(crate) mod words;

use std::fmt;
use std::str::FromStr;

use shogi_core::{Color, IllegalMove, Move, PieceKind, Rules, Square};

pub(crate) use self::marks::{Flank, Marks, Motion};
use crate::moves::candidates::{self, checked, choose, no_such_piece, origins};
use crate::moves::error::{Expected, parse_whole};
use crate::moves::{ParseMoveError, ResolveError, SpellError};
use crate::text::scan::Scanner;

/// A move in Japanese notation, as in print and KI2, or with its origin as in KIF.
///
/// It reads squares as `７六`, `７６` or `76`, every usual name of a piece, `生` for `不成`, and
/// marks that were not needed.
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
    /// The destination, unless `同` alone stands for it.
    pub(crate) to: Option<Square>,
    pub(crate) is_same: bool,
    pub(crate) piece: PieceKind,
    pub(crate) marks: Marks,
    pub(crate) action: Option<Action>,
    pub(crate) from: Option<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Promote,
    Decline,
    Drop,
}

impl Japanese {
    /// The legal move that this means in `position`.
    ///
    /// # Errors
    ///
    /// Unless exactly one legal move fits. `同` needs [`to_move_after`](Self::to_move_after).
    pub fn to_move(&self, position: &impl Rules) -> Result<Move, ResolveError> {
        self.to_move_after(position, None)
    }

    /// The legal move that this means in `position`, which the move `previous` led to.
    ///
    /// # Errors
    ///
    /// Unless exactly one legal move fits.
    pub fn to_move_after(
        &self,
        position: &impl Rules,
        previous: Option<Move>,
    ) -> Result<Move, ResolveError> {
        checked(position, self.intended(position, previous.map(Move::destination))?)
    }

    /// The move that the text describes, where `last` is the previous move's destination. If the
    /// text has an origin or `打`, the move is not checked for legality.
    #[inline]
    pub(crate) fn intended(
        &self,
        position: &impl Rules,
        last: Option<Square>,
    ) -> Result<Move, ResolveError> {
        candidates::require_turn(position, self.side)?;
        let to = self.to.or(last).ok_or(ResolveError::NoPreviousMove)?;
        let kind = words::meant_by(position, self.piece);
        let promote = self.action == Some(Action::Promote);
        match self.from {
            _ if self.action == Some(Action::Drop) => Ok(Move::Drop { kind, to }),
            Some(from) => candidates::board_move(position, kind, (from, to), promote),
            None => self.find_move(position, kind, to),
        }
    }

    fn find_move(
        &self,
        position: &impl Rules,
        kind: PieceKind,
        to: Square,
    ) -> Result<Move, ResolveError> {
        let promote = self.action == Some(Action::Promote);
        let rivals = self.marks.apply(position.side_to_move(), origins(position, kind, to), to);
        let candidates = rivals.iter().map(|&from| Move::Board { from, to, promote });
        let on_board = choose(position, candidates, |mv| Japanese::from_move(position, mv));
        if let Some(settled @ (Ok(_) | Err(ResolveError::Ambiguous { .. }))) = on_board {
            return settled;
        }
        let may_drop = self.action.is_none() && self.marks == Marks::default();
        match (on_board, may_drop.then(|| checked(position, Move::Drop { kind, to }))) {
            (_, Some(Ok(drop))) => Ok(drop),
            (Some(refused), _) => refused,
            (None, None | Some(Err(ResolveError::Illegal(IllegalMove::NotInHand { .. })))) => {
                Err(no_such_piece(position, kind, format!("that can go to {to} as written")))
            }
            (None, Some(refused)) => refused,
        }
    }

    /// The text of `mv` as in print, with only the marks that are needed.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move, or is not one of standard shogi.
    pub fn from_move(position: &impl Rules, mv: Move) -> Result<Japanese, SpellError> {
        Japanese::from_move_after(position, mv, None)
    }

    /// Like [`from_move`](Self::from_move), with `同` if `mv` ends where `previous` did.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move, or is not one of standard shogi.
    pub fn from_move_after(
        position: &impl Rules,
        mv: Move,
        previous: Option<Move>,
    ) -> Result<Japanese, SpellError> {
        let mut text = Japanese::with_origin(position, mv, previous)?;
        let (mover, to) = (position.side_to_move(), mv.destination());
        let rivals = origins(position, words::meant_by(position, text.piece), to);
        text.side = Some(mover);
        if candidates::declines(position, mv) {
            text.action = Some(Action::Decline);
        }
        let short = match text.from {
            Some(from) => Marks::needed(mover, text.piece, &rivals, (from, to))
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
        let fits = mv.via().is_none() && position.size().files().max(position.size().ranks()) <= 9;
        let piece = words::written_as(position, kind).filter(|_| fits);
        let is_same = previous.is_some_and(|it| it.destination() == mv.destination());
        let action = match mv.origin() {
            Some(_) => mv.is_promotion().then_some(Action::Promote),
            None => Some(Action::Drop),
        };
        Ok(Japanese {
            side: None,
            to: (!is_same).then(|| mv.destination()),
            is_same,
            piece: piece.ok_or(SpellError::Unspellable)?,
            marks: Marks::default(),
            action,
            from: mv.origin(),
        })
    }

    #[inline]
    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<Japanese, Expected> {
        let side = scanner.take(words::side_of);
        scanner.spaces();
        let to = words::scan_square(scanner);
        let is_same = scanner.take(|it| matches!(it, '同' | '仝').then_some(())).is_some();
        if to.is_none() && !is_same {
            return Err("a square or 同");
        }
        scanner.spaces();
        let piece = words::scan_piece(scanner).ok_or("a piece")?;
        let flank = scanner.take(|mark| match mark {
            '左' => Some(Flank::Left),
            '直' => Some(Flank::Straight),
            '右' => Some(Flank::Right),
            _ => None,
        });
        let motion = scanner.take(|mark| match mark {
            '上' | '行' | '入' => Some(Motion::Forward),
            '寄' => Some(Motion::Sideways),
            '引' | '下' => Some(Motion::Backward),
            _ => None,
        });
        let mut action = scanner.take(|mark| match mark {
            '成' => Some(Action::Promote),
            '生' => Some(Action::Decline),
            '打' => Some(Action::Drop),
            _ => None,
        });
        if action.is_none() && scanner.eat_word("不成") {
            action = Some(Action::Decline);
        }
        let before_origin = *scanner;
        let origin = scanner.attempt(scan_origin);
        let from = origin.and_then(|(file, rank)| Square::new(file, rank));
        match (origin, from, action) {
            (None, ..) | (_, Some(_), None | Some(Action::Promote | Action::Decline)) => {}
            (Some((0, 0)), _, None | Some(Action::Drop)) => action = Some(Action::Drop),
            _ => {
                *scanner = before_origin;
                return Err("an origin on the board for a move, and none for a drop");
            }
        }
        Ok(Japanese { side, to, is_same, piece, marks: Marks { flank, motion }, action, from })
    }
}

#[inline]
fn scan_origin(scanner: &mut Scanner<'_>) -> Option<(u8, u8)> {
    scanner.spaces();
    scanner.eat('(').then_some(())?;
    let origin = (scanner.digit()?, scanner.digit().or_else(|| scanner.take(words::numeral_of))?);
    scanner.eat(')').then_some(origin)
}

impl FromStr for Japanese {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Japanese, ParseMoveError> {
        parse_whole(text, Japanese::scan)
    }
}

impl fmt::Display for Japanese {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let piece = words::piece_name(self.piece).or(words::piece_name(self.piece.unpromoted()));
        let flank = self.marks.flank.map(|flank| ["左", "直", "右"][flank as usize]);
        let motion = self.marks.motion.map(|motion| ["上", "寄", "引"][motion as usize]);
        let action = self.action.map(|action| ["成", "不成", "打"][action as usize]);
        let rest: String = [piece, flank, motion, action].into_iter().flatten().collect();

        let mut text = String::from_iter(self.side.map(words::side_mark));
        if let Some(to) = self.to {
            text.push(words::wide_digit(to.file()));
            text += &words::kanji_number(to.rank()).to_string();
        }
        if self.is_same {
            // The space pads 同 to the width of a square. Printed scores omit it in a longer move.
            let is_padded = self.to.is_none() && (self.side.is_none() || rest.chars().count() == 1);
            text += if is_padded { "同　" } else { "同" };
        }
        text += &rest;
        if let Some(from) = self.from {
            text += &format!("({}{})", from.file(), from.rank());
        }
        f.pad(&text)
    }
}
