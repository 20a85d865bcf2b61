//! Xiangqi's chase: a move that makes a new threat to win a piece.

use shogi_core::{Move, Square, SquareList};

use super::view::{Path, View};
use super::{Board, Turn};
use crate::tables::{Face, Tables};

impl Board {
    /// The squares of the pieces that the legal move `mv` chases.
    pub fn chased_by(&self, tables: &Tables, mv: Move) -> SquareList {
        let moved = |from| if Some(from) == mv.origin() { mv.destination() } else { from };
        let before: Vec<_> =
            self.threats_to_win(tables).into_iter().map(|(from, to)| (moved(from), to)).collect();
        let mut after = self.clone();
        after.apply(tables, mv);
        after.pass();
        let threats = after.threats_to_win(tables).into_iter();
        threats.filter(|threat| !before.contains(threat)).map(|(_, victim)| victim).collect()
    }

    /// The attacker and the victim of each capture by the side to move that would count as a chase.
    fn threats_to_win(&self, tables: &Tables) -> Vec<(Square, Square)> {
        let turn = Turn::new(tables, self);
        let mut threats = Vec::new();
        turn.visit_captures(&mut |mv| {
            let Some(path) = Path::of(&tables.grid, mv) else { return };
            for index in path.landings().filter(|&it| turn.cells.at(it).is(!turn.us)) {
                let [from, victim] = [path.from, index].map(|it| tables.grid.square(it));
                let is_fair_game = tables.mover(turn.cells.at(index)).may_be_chased_on(index);
                let faces = [path.from, index].map(|it| tables.face(turn.cells.at(it)));
                if !is_fair_game && self.wins_piece(tables, mv, faces, [from, victim]) {
                    threats.push((from, victim));
                }
            }
        });
        threats
    }

    /// Whether the threat of the capture `mv` is a chase. The pairs have the attacker first.
    fn wins_piece(
        &self,
        tables: &Tables,
        mv: Move,
        faces: [&Face; 2],
        squares: [Square; 2],
    ) -> bool {
        let [attacker, victim] = faces.map(|face| &face.definition);
        if attacker.may_chase || victim.royal {
            return false;
        }
        let mut board = self.clone();
        if attacker.kind == victim.kind {
            let trace = board.pass();
            if board.can_capture(tables, squares[0], |from| from == squares[1]) {
                return false;
            }
            board.unpass(tables, trace);
        }
        board.apply(tables, mv);
        victim.chased_by.contains(&attacker.kind)
            || !board.can_capture(tables, mv.destination(), |_| true)
    }

    /// Whether the side to move can legally capture on `target` from a square that `is_wanted`.
    fn can_capture(
        &self,
        tables: &Tables,
        target: Square,
        is_wanted: impl Fn(Square) -> bool,
    ) -> bool {
        let mut found = false;
        Turn::new(tables, self).visit_captures(&mut |mv| {
            found |= (mv.destination() == target || mv.via() == Some(target))
                && mv.origin().is_some_and(&is_wanted);
        });
        found
    }
}
