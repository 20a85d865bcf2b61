//! Writing a move in each style.

use shogi_core::{IllegalMove, Move, Piece, PieceKind, Rules, Size, Square};

use super::Western;
use crate::moves::candidates::{by_way_of, origins, promoting_to};

/// A way to write Western moves.
///
/// Ranks are letters in every style on a board with more than nine files or ranks, where digits
/// would run together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// `P-7f`, `Px2d`, `P*5e`, and the origin only where needed: `G4i-5h`.
    #[default]
    Hodges,
    /// Hodges with digits for the ranks: `P-76`, `Px24`, `P*55`, `G49-58`.
    Numeric,
    /// `P76`, `Px24`, `P'55`, `G49-58`.
    Hosking,
    /// Always with the origin: `P7g-7f`, `P2cx2d`, `P*5e`.
    Long,
    /// Always with the origin, and with digits for the ranks: `P77-76`, `P23x24`, `P*55`.
    LongNumeric,
}

impl Western {
    /// Writes `mv`, a legal move or a [foul](IllegalMove::is_foul) in `position`.
    ///
    /// The origin is needed when another piece of the kind can legally go the same way. A move
    /// that could promote and does not ends in `=`.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move.
    pub fn from_move(
        position: &impl Rules,
        mv: Move,
        style: Style,
    ) -> Result<Western, IllegalMove> {
        let legality = match position.validate(mv) {
            Ok(()) => Legality::Legal,
            Err(reason) if reason.is_foul() => Legality::Foul,
            Err(reason) => return Err(reason),
        };
        let mut writer = Writer::new(position.size(), style);
        match (mv, mv.origin()) {
            (Move::Drop { kind, to }, _) => writer.drop(position, kind, to),
            (_, Some(from)) => {
                let piece = position.piece_at(from).ok_or(IllegalMove::NoPiece { from })?;
                writer.board_move(position, mv, piece, from, legality);
            }
            (_, None) => unreachable!("only a drop has no origin"),
        }
        Ok(Western(writer.text))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Legality {
    Legal,
    Foul,
}

struct Writer {
    text: String,
    style: Style,
}

impl Writer {
    fn new(size: Size, style: Style) -> Writer {
        let style = match style {
            _ if size.files().max(size.ranks()) <= 9 => style,
            Style::Long | Style::LongNumeric => Style::Long,
            Style::Hodges | Style::Numeric | Style::Hosking => Style::Hodges,
        };
        Writer { text: String::with_capacity("+Ln10ax10bx10c".len()), style }
    }

    fn drop(&mut self, position: &impl Rules, kind: PieceKind, to: Square) {
        self.piece(position, kind);
        self.text.push(if self.style == Style::Hosking { '\'' } else { '*' });
        self.square(to);
    }

    fn board_move(
        &mut self,
        position: &impl Rules,
        mv: Move,
        piece: Piece,
        from: Square,
        legality: Legality,
    ) {
        let to = mv.destination();
        let captures = |on| position.piece_at(on).is_some_and(|it| it.color != piece.color);
        let igui = mv.via().filter(|&via| to == from && captures(via));
        let has_origin = matches!(self.style, Style::Long | Style::LongNumeric)
            || has_rival(position, mv, piece, legality);
        // Without its dash, a foul would be read as a legal drop.
        let omits_dash = self.style == Style::Hosking
            && legality == Legality::Legal
            && !has_origin
            && mv.via().is_none();

        self.piece(position, piece.kind);
        if has_origin {
            self.square(from);
        }
        if let Some(victim) = igui {
            self.text.push_str("x!");
            self.square(victim);
        } else {
            for square in mv.via().into_iter().chain([to]) {
                if captures(square) {
                    self.text.push('x');
                } else if !omits_dash || self.text.ends_with(['x', '\'', '!']) {
                    self.text.push('-');
                }
                self.square(square);
            }
        }
        let could_promote = || {
            position.turned(piece.kind).is_some()
                && position.validate(by_way_of(from, mv.via(), to, true)).is_ok()
        };
        if let Some(kind) = mv.promotion_choice() {
            self.text += &format!("={kind}");
        } else if mv.is_promotion() {
            self.text.push('+');
        } else if could_promote() {
            self.text.push('=');
        }
    }

    fn piece(&mut self, position: &impl Rules, kind: PieceKind) {
        self.text.push_str(position.names(kind).map_or("?", |names| names.abbreviation));
    }

    fn square(&mut self, square: Square) {
        if square.file() >= 10 {
            self.text.push(char::from(b'0' + square.file() / 10));
        }
        self.text.push(char::from(b'0' + square.file() % 10));
        let first_rank =
            if matches!(self.style, Style::Hodges | Style::Long) { b'a' } else { b'1' };
        self.text.push(char::from(first_rank + square.rank() - 1));
    }
}

/// Whether another piece of the same kind can legally make the same move. If `mv` is a foul, a
/// rival's illegal move counts too.
fn has_rival(position: &impl Rules, mv: Move, piece: Piece, legality: Legality) -> bool {
    let rivals = origins(position, piece.kind, mv.via().unwrap_or(mv.destination()));
    rivals.into_iter().filter(|&from| Some(from) != mv.origin()).any(|from| {
        let is_igui = mv.origin() == Some(mv.destination()) && position.is_capture(mv);
        let to = if is_igui { from } else { mv.destination() };
        let plain = by_way_of(from, mv.via(), to, false);
        let promoted = promoting_to(position, plain, position.turned(piece.kind));
        legality == Legality::Foul
            || [plain, promoted].iter().any(|&it| position.validate(it).is_ok())
    })
}
