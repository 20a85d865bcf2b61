//! Finding the one move that a text means in a position.

use std::cmp::Reverse;

use shogi_core::{IllegalMove, Move, Piece, PieceKind, Rules, Square};
use smallvec::SmallVec;

use super::conditions::{self, Conditions, Leg, Origin, Path};
use super::{Style, Western};
use crate::moves::ResolveError;
use crate::moves::candidates::{any_pass, by_way_of, checked, origins, promoting_to};

/// Other abbreviations in use, each with the one that it stands for.
const ALIASES: [(&str, &str); 6] =
    [("D", "+R"), ("H", "+B"), ("T", "+P"), ("FK", "Q"), ("Ky", "Kr"), ("+Ky", "+Kr")];

impl Western {
    /// The legal move that this means in `position`.
    ///
    /// # Errors
    ///
    /// Unless exactly one legal move fits. Text like `xP` needs
    /// [`to_move_after`](Self::to_move_after).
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
        self.resolve(position, previous, Case::Exact)
    }

    pub(super) fn resolve(
        &self,
        position: &impl Rules,
        previous: Option<Move>,
        case: Case,
    ) -> Result<Move, ResolveError> {
        if conditions::is_pass(&self.0) {
            return any_pass(position, position.kinds());
        }
        let (kind, Conditions { origin, path, promote, becomes }) = read(&self.0, position, case)?;
        let piece = Piece::new(position.side_to_move(), kind);
        let may_drop =
            origin == Origin::default() && !self.0.ends_with('+') && !self.0.contains('=');
        let query = Query { position, piece, origin, promote, becomes };
        match path {
            Path::Unmarked(to) if may_drop => query.move_or_drop(to),
            Path::Unmarked(to) => query.board_move(None, Some(to)),
            Path::Drop(to) => query.drop(to),
            Path::One(leg) => {
                query.check_capture_marks(query.board_move(None, Some(leg.to)), &[leg])
            }
            Path::Two(first, last) => query.check_capture_marks(
                query.board_move(Some(first.to), Some(last.to)),
                &[first, last],
            ),
            Path::Igui(to) => query.check_capture_marks(
                query.board_move(Some(to), None),
                &[Leg { captures: true, to }],
            ),
            Path::Recapture => {
                let to = previous.ok_or(ResolveError::NoPreviousMove)?.destination();
                query.check_capture_marks(
                    query.board_move(None, Some(to)),
                    &[Leg { captures: true, to }],
                )
            }
        }
    }
}

/// Whether an abbreviation has to be in the variant's own upper and lower case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Exact,
    Any,
}

/// Splits `text` into a piece of this variant and the rest.
///
/// Where several abbreviations fit, a reading with a mark beats one without (`Ox5e` with the pieces
/// `O` and `Ox`), and then the longer abbreviation wins (`Ph-5g` with `P` and `Ph`).
fn read(
    text: &str,
    position: &impl Rules,
    case: Case,
) -> Result<(PieceKind, Conditions), ResolveError> {
    let (start, first) = conditions::piece_offsets(text);
    let size = position.size();
    let is_spelt = |written: &str, abbreviation: &str| {
        written == abbreviation || (case == Case::Any && written.eq_ignore_ascii_case(abbreviation))
    };
    let reading = |kind, abbreviation: &str| {
        let end = start + abbreviation.len();
        is_spelt(text.get(start..end)?, abbreviation).then_some(())?;
        Some((end, kind, conditions::read(text, end, size).ok()?))
    };
    let pieces = || {
        let abbreviated = |&kind| Some((kind, position.names(kind)?.abbreviation));
        position.kinds().iter().filter_map(abbreviated)
    };
    let by_alias = || {
        ALIASES.into_iter().find_map(|(alias, meant)| {
            reading(pieces().find(|&(_, abbreviation)| abbreviation == meant)?.0, alias)
        })
    };
    let best = pieces()
        .filter_map(|(kind, abbreviation)| reading(kind, abbreviation))
        .min_by_key(|&(end, _, it)| (matches!(it.path, Path::Unmarked(_)), Reverse(end)));
    if let Some((_, kind, conditions)) = best.or_else(by_alias) {
        return Ok((kind, conditions));
    }
    let is_past_piece = |letter: char| !letter.is_ascii_alphabetic() || letter == 'x';
    let end = text[first..].find(is_past_piece).map_or(text.len(), |length| first + length);
    let written = &text[start..end];
    Err(if pieces().any(|(_, abbreviation)| is_spelt(written, abbreviation)) {
        ResolveError::OtherBoard { size }
    } else {
        ResolveError::UnknownPiece { abbreviation: written.to_owned() }
    })
}

/// What is known about the move that is being looked for.
struct Query<'a, P> {
    position: &'a P,
    piece: Piece,
    origin: Origin,
    promote: bool,
    becomes: Option<PieceKind>,
}

impl<P: Rules> Query<'_, P> {
    fn drop(&self, to: Square) -> Result<Move, ResolveError> {
        checked(self.position, Move::Drop { kind: self.piece.kind, to })
    }

    fn move_or_drop(&self, to: Square) -> Result<Move, ResolveError> {
        let on_board = match self.board_move(None, Some(to)) {
            settled @ (Ok(_) | Err(ResolveError::Ambiguous { .. })) => return settled,
            Err(why) => why,
        };
        let could_move = match &on_board {
            ResolveError::Illegal(reason) => reason.is_foul(),
            why => matches!(why, ResolveError::Foul { .. }),
        };
        match self.drop(to) {
            Ok(mv) => Ok(mv),
            Err(foul @ ResolveError::Foul { .. }) if !could_move => Err(foul),
            Err(_) => Err(on_board),
        }
    }

    /// The move by way of `via` to `to`. With no `to` it returns to its origin.
    fn board_move(&self, via: Option<Square>, to: Option<Square>) -> Result<Move, ResolveError> {
        let move_from = |from| {
            let mv = by_way_of(from, via, to.unwrap_or(from), self.promote);
            promoting_to(self.position, mv, self.becomes)
        };
        let first = via.or(to).expect("a path has a square");
        if !self.position.size().contains(first) {
            return Err(IllegalMove::OffBoard { square: first }.into());
        }
        let legal: SmallVec<[Move; 2]> = (origins(self.position, self.piece.kind, first)
            .into_iter())
        .filter(|&from| self.origin.allows(from))
        .map(move_from)
        .filter(|&mv| self.position.validate(mv).is_ok())
        .collect();
        match legal[..] {
            [mv] => Ok(mv),
            [] => Err(self.best_refusal(first, move_from)),
            _ => Err(self.ambiguity(legal.into_vec())),
        }
    }

    fn fits(&self, from: Square) -> bool {
        self.origin.allows(from) && self.position.piece_at(from) == Some(self.piece)
    }

    /// Checks that each leg of the move that was found has `x` if it captures and `-` if not.
    fn check_capture_marks(
        &self,
        found: Result<Move, ResolveError>,
        legs: &[Leg],
    ) -> Result<Move, ResolveError> {
        if let Ok(_) | Err(ResolveError::Foul { .. } | ResolveError::Ambiguous { .. }) = found {
            for &Leg { captures, to: on } in legs {
                let victim = self.position.piece_at(on).filter(|it| it.color != self.piece.color);
                match (captures, victim) {
                    (true, None) => return Err(ResolveError::NothingToCapture { on }),
                    // With its whole origin a move is too specific to be a mistyped square.
                    (false, Some(_)) if self.origin.square().is_none() => {
                        return Err(ResolveError::UnmarkedCapture { on });
                    }
                    _ => {}
                }
            }
        }
        found
    }

    #[cold]
    fn ambiguity(&self, mut candidates: Vec<Move>) -> ResolveError {
        candidates.sort_unstable();
        let spell = |&mv| Some(Western::from_move(self.position, mv, Style::Long).ok()?.0);
        let spellings = candidates.iter().filter_map(spell).collect();
        ResolveError::Ambiguous { candidates, spellings }
    }

    /// Tries the move with every piece that fits the text, and returns the most informative
    /// refusal.
    #[cold]
    fn best_refusal(&self, target: Square, move_from: impl Fn(Square) -> Move) -> ResolveError {
        let origins = self.position.size().squares().filter(|&from| self.fits(from));
        let mut refused: Vec<_> = origins
            .filter_map(|from| Some((from, self.position.validate(move_from(from)).err()?)))
            .collect();
        refused.sort_by_key(|(from, reason)| {
            let distance =
                (from.file().abs_diff(target.file()), from.rank().abs_diff(target.rank()));
            (!reason.is_foul(), matches!(reason, IllegalMove::Unreachable { .. }), distance)
        });
        let fouls = refused.iter().filter(|(_, reason)| reason.is_foul()).count();
        match refused.into_iter().next() {
            Some((from, reason)) if fouls == 1 => {
                ResolveError::Foul { mv: move_from(from), reason }
            }
            Some((_, reason)) => reason.into(),
            None => self.no_such_piece(),
        }
    }

    fn no_such_piece(&self) -> ResolveError {
        let place = match (self.origin.square(), self.origin.file, self.origin.rank) {
            (Some(square), ..) => format!("on {square}"),
            (_, Some(file), _) => format!("on file {file}"),
            (.., Some(rank)) => format!("on rank {}", char::from(b'a' + rank - 1)),
            _ => "on the board".to_owned(),
        };
        let piece = self.position.names(self.piece.kind).map_or("piece", |names| names.english);
        ResolveError::NoSuchPiece { color: self.piece.color, piece: piece.to_owned(), place }
    }
}
