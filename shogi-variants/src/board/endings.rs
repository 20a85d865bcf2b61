//! The endings that need no history.

use shogi_core::{Color, Outcome, Reason};

use super::Turn;
use super::sink::First;
use super::view::View;
use crate::tables::Index;
use crate::{CannotMate, CheckRule, Stalemate};

impl Turn<'_> {
    pub fn outcome(&self) -> Option<Outcome> {
        match self.generate(&mut First).is_continue() {
            true => self.sudden_outcome().or_else(|| Some(self.outcome_without_moves())),
            false => self.draw_with_moves(),
        }
    }

    /// Checkmate or stalemate, for a side to move that has no legal move.
    pub fn outcome_without_moves(&self) -> Outcome {
        match self.tables.stalemate {
            _ if self.is_royal_attacked(self.us) => Outcome::win(!self.us, Reason::Checkmate),
            Stalemate::Loses => Outcome::win(!self.us, Reason::NoMoves),
            Stalemate::Draws => Outcome::draw(Reason::Stalemate),
            Stalemate::Wins => Outcome::win(self.us, Reason::Stalemate),
        }
    }

    /// The draws that leave the legal moves as they are. They hold only if there is one.
    #[inline]
    pub fn draw_with_moves(&self) -> Option<Outcome> {
        if self.tables.insufficient_material && self.lacks_material() {
            return Some(Outcome::draw(Reason::InsufficientMaterial));
        }
        (self.board.marks.clock >= self.tables.move_count?)
            .then_some(Outcome::draw(Reason::MoveCount))
    }

    fn lacks_material(&self) -> bool {
        let commoners = Color::ALL.into_iter().flat_map(|color| self.squares_of(color));
        let commoners = commoners.filter(|&index| !self.cells.at(index).is_royal());
        let mut counted = commoners
            .map(|index| {
                let square = self.square(index);
                (
                    self.tables.face(self.cells.at(index)).definition.cannot_mate,
                    (square.file() + square.rank()) % 2,
                )
            })
            .filter(|&(weakness, _)| weakness != Some(CannotMate::Ever));
        let is_too_weak = match counted.next() {
            Some((None, _)) => false,
            Some(first @ (Some(CannotMate::OnOneColor), _)) => counted.all(|other| other == first),
            Some(_) | None => counted.next().is_none(),
        };
        is_too_weak && !Color::ALL.into_iter().any(|color| self.holds_anything(color))
    }

    /// An ending that leaves no legal move, other than checkmate and stalemate.
    #[inline]
    pub fn sudden_outcome(&self) -> Option<Outcome> {
        if !self.tables.has_immediate_endings {
            return None;
        }
        self.royal_captured()
            .or_else(|| self.winning_check())
            .or_else(|| self.successful_try())
            .or_else(|| self.bare_king())
            .or_else(|| self.shatranj_bare_king())
    }

    /// The bared player has had one more move once it is the opponent's turn.
    fn shatranj_bare_king(&self) -> Option<Outcome> {
        let is_bare = |color: Color| {
            self.squares_of(color).nth(1).is_none()
                && self.board.royals[color.index()].count == 1
                && !self.holds_anything(color)
        };
        (self.tables.shatranj_bare_king && is_bare(!self.us)).then(|| Outcome {
            winner: (!is_bare(self.us)).then_some(self.us),
            reason: Reason::BareKing,
        })
    }

    fn royal_captured(&self) -> Option<Outcome> {
        (self.board.royal_captured && self.lacks_needed_royal())
            .then_some(Outcome::win(!self.us, Reason::RoyalCaptured))
    }

    /// Whether the side to move has no royal piece, in a variant where capturing it wins.
    pub fn lacks_needed_royal(&self) -> bool {
        self.board.royals[self.us.index()].count == 0 && self.tables.side(self.us).needs_royal
    }

    fn winning_check(&self) -> Option<Outcome> {
        (self.tables.endings.check == CheckRule::Wins && self.is_royal_attacked(self.us))
            .then_some(Outcome::win(!self.us, Reason::Check))
    }

    fn successful_try(&self) -> Option<Outcome> {
        if !self.tables.endings.try_rule {
            return None;
        }
        let has_arrived = |color| {
            self.royals_of(color).any(|royal| {
                self.tables.grid.depth(color, royal) == 1 && self.attacker(royal, !color).is_none()
            })
        };
        match Color::ALL.map(has_arrived) {
            [true, true] => Some(Outcome::draw(Reason::Try)),
            [true, false] => Some(Outcome::win(Color::Black, Reason::Try)),
            [false, true] => Some(Outcome::win(Color::White, Reason::Try)),
            [false, false] => None,
        }
    }

    fn bare_king(&self) -> Option<Outcome> {
        if !self.tables.endings.bare_king {
            return None;
        }
        // Every case needs each player to have exactly one royal piece.
        let royals = [self.board.royals[0].sole()?, self.board.royals[1].sole()?];
        let is_safe = |color: Color| self.attacker(royals[color.index()], !color).is_none();
        let is_bare =
            |color| self.live_commoners(color).next().is_none() && !self.holds_anything(color);
        let bare = match Color::ALL.map(is_bare) {
            [false, false] => return None,
            [true, true] => {
                let is_drawn = Color::ALL.into_iter().all(is_safe);
                return is_drawn.then_some(Outcome::draw(Reason::BareKing));
            }
            [true, false] => Color::Black,
            [false, true] => Color::White,
        };
        let is_minor = |index| self.tables.face(self.cells.at(index)).definition.minor;
        let mut majors = self.live_commoners(!bare).filter(|&index| !is_minor(index));
        let is_outnumbered = match (majors.next(), majors.next()) {
            (Some(only), None) => !self.are_adjacent(only, royals[bare.index()]),
            (first, _) => first.is_some(),
        };
        (is_outnumbered && is_safe(!bare)).then_some(Outcome::win(!bare, Reason::BareKing))
    }

    /// The pieces of `color` that are not royal and can still move.
    fn live_commoners(&self, color: Color) -> impl Iterator<Item = Index> {
        self.squares_of(color).filter(|&index| {
            let cell = self.cells.at(index);
            !cell.is_royal() && !self.tables.mover(cell).dead_squares.contains(index)
        })
    }

    fn holds_anything(&self, color: Color) -> bool {
        self.tables.side(color).drops.iter().any(|&(slot, _)| self.board.held(slot) > 0)
    }
}
