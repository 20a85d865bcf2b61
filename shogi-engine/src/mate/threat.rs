//! Mates in a game: threats, brinkmates, and mates that a move missed or allowed.

use shogi_core::{Move, Rules, Strictness};
use shogi_variants::{AnyPosition, AnyRules};

use super::board::{MateBoard, on_board};
use super::budget::{Budget, efforts};
use super::dfpn::Dfpn;
use super::problem::{NoCheckRule, with_check_rule};
use super::solver::{Solver, Verdict};
use super::status::Counting;
use crate::{Control, Limits};

/// Whether the side to move is in brinkmate (hisshi): threatened with mate, and without a defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Brinkmate {
    /// Every move allows a mate, or is a check that only delays it.
    Yes,
    /// There is no threat of mate.
    NoThreat,
    /// There is a threat, and this move defends against it.
    Defence(Move),
    /// A limit was reached first.
    Unknown,
}

/// The mates that one move of a game overlooked. Only what the limits allowed to prove is set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Oversights {
    /// A mate that the player had, and that the move let go. It starts with the move to play.
    pub missed: Option<Vec<Move>>,
    /// The opponent's mate after the move, if another move would have avoided one (tonshi).
    #[doc(alias = "tonshi")]
    pub allowed: Option<Vec<Move>>,
}

impl Solver {
    /// The threat of mate (tsumero) against the side to move: the mate that its opponent would have
    /// if it passed. A check is no such threat, so a side in check gets [`Verdict::NoMate`].
    ///
    /// ```
    /// use shogi_core::Position;
    /// use shogi_engine::mate::{Brinkmate, Solver};
    /// use shogi_engine::{Control, Limits};
    ///
    /// let position: Position = "8k/9/7G1/9/9/9/9/9/9 w G 1".parse()?;
    /// let (solver, limits, control) = (Solver::new(), Limits::nodes(10_000), Control::new());
    /// assert!(solver.threat(&position, limits.clone(), &control)?.line().is_some());
    /// assert_eq!(solver.brinkmate(&position, limits, &control)?, Brinkmate::Yes);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the variant lets a player ignore a check.
    #[doc(alias = "tsumero")]
    pub fn threat(
        &self,
        position: &impl AnyRules,
        limits: Limits,
        control: &Control,
    ) -> Result<Verdict, NoCheckRule> {
        let position = with_check_rule(position)?;
        let mut setup = position.to_setup();
        setup.side_to_move = !setup.side_to_move;
        // Passing in check gives no position.
        Ok(position.with_setup(&setup, Strictness::Lenient).map_or(Verdict::NoMate, |passed| {
            self.solve_position(&passed, Budget::new(&limits, control)).verdict
        }))
    }

    /// Whether the side to move is threatened with mate and has no defence.
    ///
    /// A check by the threatened side is no defence if some answer to it restores the brinkmate.
    /// Further checks after that answer are not followed, so the side that is in brinkmate may still
    /// have a mate of its own: ask [`solve_any`](Solver::solve_any).
    ///
    /// # Errors
    ///
    /// If the variant lets a player ignore a check.
    #[doc(alias = "hisshi")]
    pub fn brinkmate(
        &self,
        position: &impl AnyRules,
        limits: Limits,
        control: &Control,
    ) -> Result<Brinkmate, NoCheckRule> {
        let budget = Budget::new(&limits, control);
        Ok(on_board!(&with_check_rule(position)?, board => self.brinkmate_on(board, budget)))
    }

    /// Whether playing `mv` in `position` misses a mate or allows one. It makes up to four searches,
    /// each within `limits`. An illegal move, or a variant without a check rule, has no oversights.
    pub fn oversights(
        &self,
        position: &impl AnyRules,
        mv: Move,
        limits: Limits,
        control: &Control,
    ) -> Oversights {
        let Ok(position) = with_check_rule(position) else { return Oversights::default() };
        self.oversights_in(&position, mv, &|| Budget::new(&limits, control))
    }

    fn oversights_in(
        &self,
        position: &AnyPosition,
        mv: Move,
        budget: &dyn Fn() -> Budget,
    ) -> Oversights {
        let mut next = position.clone();
        if next.play(mv).is_err() || next.outcome().is_some() {
            return Oversights::default();
        }
        let mate_in = |position| match self.solve_position(position, budget()).verdict {
            Verdict::Mate(line) => Some(line),
            Verdict::NoMate | Verdict::Unknown => None,
        };
        let had = mate_in(position);
        let allowed = mate_in(&next).filter(|_| {
            had.is_some() || on_board!(position, board => self.has_defence(board, budget()))
        });
        let missed = had.filter(|line| {
            line.first() != Some(&mv)
                && on_board!(position, board => self.lets_go(board, mv, budget()))
        });
        Oversights { missed, allowed }
    }

    fn brinkmate_on<B: MateBoard>(&self, board: &B, budget: Budget) -> Brinkmate {
        let Some(root) = passed(board) else { return Brinkmate::NoThreat };
        let mut dfpn = Dfpn::new(&root, Counting::Strict, self.table_bytes(), budget);
        match dfpn.has_mate(&root, u64::MAX) {
            Some(true) => find_defence(&mut dfpn, board),
            Some(false) => Brinkmate::NoThreat,
            None => Brinkmate::Unknown,
        }
    }

    /// Whether the side to move is proved to have a move that avoids mate.
    fn has_defence<B: MateBoard>(&self, board: &B, budget: Budget) -> bool {
        board.legal_moves().first().is_some_and(|&mv| {
            let mut dfpn =
                Dfpn::new(&board.after(mv), Counting::Strict, self.table_bytes(), budget);
            matches!(find_defence(&mut dfpn, board), Brinkmate::Defence(_))
        })
    }

    /// Whether `mv` is proved not to be the start of a mate.
    fn lets_go<B: MateBoard>(&self, board: &B, mv: Move, budget: Budget) -> bool {
        let check = board.find(mv).map(|mv| board.after(mv)).filter(B::is_check);
        check.is_none_or(|next| {
            let mut dfpn = Dfpn::new(board, Counting::Strict, self.table_bytes(), budget);
            dfpn.has_mate(&next, u64::MAX) == Some(false)
        })
    }
}

/// `board` with the other side to move, unless the side to move is in check.
fn passed<B: MateBoard>(board: &B) -> Option<B> {
    let mut next = board.clone();
    (!board.is_check()).then(|| {
        next.pass();
        next
    })
}

/// Looks for a move on `board` that saves the defender, who is to move.
fn find_defence<B: MateBoard>(dfpn: &mut Dfpn<B>, board: &B) -> Brinkmate {
    let mut open = board.legal_moves();
    open.sort_by_cached_key(|&mv| board.after(mv).is_check());
    for effort in efforts() {
        for mv in std::mem::take(&mut open) {
            match is_lost(dfpn, &board.after(mv), effort) {
                Some(true) => {}
                Some(false) => return Brinkmate::Defence(mv.into()),
                None => open.push(mv),
            }
        }
        if open.is_empty() {
            return Brinkmate::Yes;
        } else if dfpn.budget.is_spent() {
            break;
        }
    }
    Brinkmate::Unknown
}

/// Whether the attacker, who is to move, has a mate, or answers a check with a brinkmate.
fn is_lost<B: MateBoard>(dfpn: &mut Dfpn<B>, board: &B, effort: u64) -> Option<bool> {
    let mates = dfpn.has_mate(board, effort);
    if mates == Some(true) || !board.is_check() {
        return mates;
    }
    let answers = board.legal_moves().into_iter().map(|mv| board.after(mv));
    any([mates].into_iter().chain(answers.map(|next| is_quiet_brinkmate(dfpn, &next, effort))))
}

/// Whether the defender, who is to move, is threatened with mate and has no defence but checks.
fn is_quiet_brinkmate<B: MateBoard>(dfpn: &mut Dfpn<B>, board: &B, effort: u64) -> Option<bool> {
    let Some(root) = passed(board) else { return Some(false) };
    if !dfpn.has_mate(&root, effort)? {
        return Some(false);
    }
    let replies = board.legal_moves().into_iter().map(|mv| board.after(mv));
    let quiet = replies.filter(|next| !next.is_check());
    any(quiet.map(|next| dfpn.has_mate(&next, effort).map(|mates| !mates))).map(|saves| !saves)
}

/// Whether any of `answers` is true, where `None` is an unknown answer.
fn any(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(false);
    for answer in answers {
        match answer {
            Some(true) => return answer,
            Some(false) => {}
            None => result = None,
        }
    }
    result
}
