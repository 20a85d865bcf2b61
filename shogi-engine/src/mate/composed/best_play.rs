//! Choosing one line among all those of best play.

use std::collections::HashMap;
use std::mem::{self, Discriminant};

use shogi_core::{Move, Square};

use super::length::{Length, Window};
use super::minimax::{Minimax, Unfinished};
use crate::mate::board::MateBoard;
use crate::mate::budget::{MIN_EFFORT, efforts};
use crate::mate::status::Role;

/// How a line should end, where best play leaves a choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish<'a> {
    /// With nothing in the attacker's hand, as a main line does.
    Clean,
    /// With a leftover piece, which shows that a variation is not the main line.
    Leftover,
    /// By way of one of the positions with these hashes, as a detour does.
    Through(&'a [u64]),
}

/// A line in which the attacker is quickest and the defender longest.
pub struct BestPlay<M> {
    pub moves: Vec<M>,
    /// Whether every choice in it is proved, and none only assumed.
    pub is_proved: bool,
}

/// Improves the line from `root` round by round, until it is proved or the budget's task ends.
pub fn search<B: MateBoard>(
    minimax: &mut Minimax<B>,
    root: &B,
    finish: Finish<'_>,
) -> Option<BestPlay<B::Move>> {
    let mut best = None;
    for effort in efforts() {
        minimax.start_round(effort);
        best = read(minimax, root, finish).ok().or(best);
        if minimax.dfpn.budget.is_spent() || best.as_ref().is_some_and(|it| it.is_proved) {
            break;
        }
    }
    best
}

/// The line from `root` according to the current round.
pub fn read<B: MateBoard>(
    minimax: &mut Minimax<B>,
    root: &B,
    finish: Finish<'_>,
) -> Result<BestPlay<B::Move>, Unfinished> {
    minimax.board.clone_from(root);
    let effort = minimax.effort;
    let mut picker = Picker { is_proved: true, outcomes: HashMap::new() };
    let plies = picker.length(minimax)?;
    if !picker.is_proved {
        // Hard searches for ties would be wasted on a line that may yet change.
        minimax.effort = MIN_EFFORT;
    }
    let moves = picker.line(minimax, plies, finish);
    minimax.effort = effort;
    Ok(BestPlay { moves: moves?, is_proved: picker.is_proved })
}

/// Whether two checks differ only in promoting, or only in the distance of a drop.
pub fn are_twins<B: MateBoard>(board: &B, a: B::Move, b: B::Move) -> bool {
    match (a.into(), b.into()) {
        (Move::Drop { kind, to }, Move::Drop { kind: other_kind, to: other }) => {
            let blocks = |mv, square: Square| board.after(mv).gap().contains(&square);
            kind == other_kind && (to == other || blocks(a, other) || blocks(b, to))
        }
        (a, b) => (a.origin(), a.via(), a.destination()) == (b.origin(), b.via(), b.destination()),
    }
}

struct Picker<'a> {
    is_proved: bool,
    /// The results of [`reaches`](Picker::reaches), by the position's hash.
    outcomes: HashMap<(u64, Discriminant<Finish<'a>>), bool>,
}

impl<'a> Picker<'a> {
    fn ask<B: MateBoard>(
        &mut self,
        minimax: &mut Minimax<B>,
        window: Window,
    ) -> Result<Length, Unfinished> {
        let length = minimax.length(window)?;
        self.is_proved &= length.proved.answers(window);
        Ok(length)
    }

    /// The exact length of the current position.
    fn length<B: MateBoard>(&mut self, minimax: &mut Minimax<B>) -> Result<i32, Unfinished> {
        let max_plies = i32::from(minimax.dfpn.budget.max_plies());
        let cap = match minimax.role() {
            Role::Attacker => (max_plies - 1) | 1,
            Role::Defender => max_plies & !1,
        };
        let plies = self.ask(minimax, Window::up_to(cap))?.assumed.most;
        if plies <= cap { Ok(plies) } else { Err(Unfinished) }
    }

    fn line<B: MateBoard>(
        &mut self,
        minimax: &mut Minimax<B>,
        mut plies: i32,
        finish: Finish<'a>,
    ) -> Result<Vec<B::Move>, Unfinished> {
        let mut moves = Vec::new();
        while plies > 0 {
            let mv = match minimax.role() {
                Role::Attacker => self.check(minimax, plies, finish)?,
                Role::Defender => self.reply(minimax, plies, finish)?,
            };
            moves.push(mv);
            minimax.board.make(mv);
            let previous = mem::replace(&mut plies, self.length(minimax)?);
            self.is_proved &= plies + 1 == previous;
        }
        Ok(moves)
    }

    /// A check that mates in `plies`. Of twins, it is the promotion or the nearest drop.
    fn check<B: MateBoard>(
        &mut self,
        minimax: &mut Minimax<B>,
        plies: i32,
        finish: Finish<'a>,
    ) -> Result<B::Move, Unfinished> {
        let checks = minimax.checks();
        let mut wanted = Some(finish);
        let mut found = self.first_check(minimax, &checks, plies, wanted)?;
        if found.is_none() {
            wanted = None;
            found = self.first_check(minimax, &checks, plies, wanted)?;
        }
        let (found, board) = (found.ok_or(Unfinished)?, &minimax.board);
        let mut twins = checks;
        twins.retain(|&mv| are_twins(board, mv, found));
        twins.sort_by_key(|&mv| (!mv.into().is_promotion(), board.after(mv).gap().len()));
        Ok(self.first_check(minimax, &twins, plies, wanted)?.unwrap_or(found))
    }

    /// The first of `checks` that mates in `plies`, and reaches `finish` if there is one.
    fn first_check<B: MateBoard>(
        &mut self,
        minimax: &mut Minimax<B>,
        checks: &[B::Move],
        plies: i32,
        finish: Option<Finish<'a>>,
    ) -> Result<Option<B::Move>, Unfinished> {
        for &mv in checks {
            let fits = minimax.after(mv, |it| {
                Ok(self.ask(it, Window::within(plies - 1))?.assumed.most < plies
                    && finish.map_or(Ok(true), |finish| self.reaches(it, finish))?)
            })?;
            if fits {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// One of the longest replies. Unless the line is to pass through given positions, it is one
    /// after which the attacker cannot keep a piece, or else one after which it need not.
    fn reply<B: MateBoard>(
        &mut self,
        minimax: &mut Minimax<B>,
        plies: i32,
        finish: Finish<'a>,
    ) -> Result<B::Move, Unfinished> {
        let replies = self.longest_replies(minimax, plies)?;
        if replies.len() > 1 {
            let through = matches!(finish, Finish::Through(_)).then_some((finish, true));
            let clean = [(Finish::Leftover, false), (Finish::Clean, true)];
            for (finish, wanted) in through.into_iter().chain(clean) {
                for &mv in &replies {
                    if minimax.after(mv, |it| self.reaches(it, finish))? == wanted {
                        return Ok(mv);
                    }
                }
            }
        }
        replies.first().copied().ok_or(Unfinished)
    }

    /// The replies that are not futile and last longest, in a position of at most `plies`.
    fn longest_replies<B: MateBoard>(
        &mut self,
        minimax: &mut Minimax<B>,
        plies: i32,
    ) -> Result<Vec<B::Move>, Unfinished> {
        let defence = minimax.defence(Window::up_to(plies))?;
        let longest = defence.length.assumed.most;
        if longest > plies {
            return Err(Unfinished);
        }
        let mut moves = Vec::new();
        for (mv, futility) in defence.replies {
            self.is_proved &= futility.is_proved;
            let window = Window::around(longest).next();
            if !futility.holds
                && minimax.after(mv, |it| self.ask(it, window))?.assumed.most > window.floor
            {
                moves.push(mv);
            }
        }
        Ok(moves)
    }

    /// Whether best play can end with `finish`. The defender resists a leftover, and helps towards
    /// any other finish.
    fn reaches<B: MateBoard>(
        &mut self,
        minimax: &mut Minimax<B>,
        finish: Finish<'a>,
    ) -> Result<bool, Unfinished> {
        let key = (minimax.board.hash(), mem::discriminant(&finish));
        if let Some(&outcome) = self.outcomes.get(&key) {
            return Ok(outcome);
        }
        let plies = self.length(minimax)?;
        let held = minimax.board.hand_size(minimax.dfpn.attacker()) as i32;
        let outcome = if let Finish::Through(hashes) = finish
            && (plies == 0 || hashes.contains(&key.0))
        {
            hashes.contains(&key.0)
        } else if held > (plies + 1) / 2 && !matches!(finish, Finish::Through(_)) {
            finish == Finish::Leftover
        } else if plies == 0 {
            finish == Finish::Clean
        } else if minimax.role() == Role::Attacker {
            let checks = minimax.checks();
            self.first_check(minimax, &checks, plies, Some(finish))?.is_some()
        } else {
            let deciding = finish != Finish::Leftover;
            let mut outcome = !deciding;
            for mv in self.longest_replies(minimax, plies)? {
                if minimax.after(mv, |it| self.reaches(it, finish))? == deciding {
                    outcome = deciding;
                    break;
                }
            }
            outcome
        };
        self.outcomes.insert(key, outcome);
        Ok(outcome)
    }
}
