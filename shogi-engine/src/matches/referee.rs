//! Refereeing one game.

use shogi_core::{Color, Game, Move, Rules, TimeControl};
use shogi_variants::AnyPosition;

use super::{Fault, Played, Player, Thought, Verdict};
use crate::Score;
use crate::protocols::client::Action;

/// When to adjudicate a game that both engines think is decided.
#[doc(alias = "adjudication")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Threshold {
    /// The lead that both must see for the same side.
    pub centipawns: u32,
    /// For how many moves in a row, counting both players'. A number below 2 counts as 2.
    pub plies: usize,
}

/// Plays a game from `opening` to its end, and referees it.
///
/// The game follows the regulations of `opening`, which should include a move limit.
///
/// An engine that crashes, overruns its time, moves illegally or makes a false claim loses, and is
/// no longer [fit](Player::is_fit) to play.
pub fn play(
    opening: &Game<AnyPosition>,
    [black, white]: [&mut Player; 2],
    threshold: Option<Threshold>,
) -> Played {
    let mut referee = Referee {
        game: opening.clone(),
        clocks: [black.entrant.limits.clock, white.entrant.limits.clock],
        players: [black, white],
        thoughts: Vec::new(),
    };
    let verdict = referee.run(threshold).unwrap_or_else(|(culprit, fault)| {
        referee.forfeit(culprit, &fault);
        Verdict::Fault(fault)
    });
    let Referee { game, mut players, thoughts, .. } = referee;
    let outcome = game.outcome().expect("every verdict ends the game");
    players.iter_mut().zip(Color::ALL).for_each(|(player, color)| player.end(outcome, color));
    let names = players.map(|player| player.name().to_owned());
    Played { game, outcome, verdict, names, opening_plies: opening.moves().len(), thoughts }
}

struct Referee<'a> {
    game: Game<AnyPosition>,
    players: [&'a mut Player; 2],
    clocks: [Option<TimeControl>; 2],
    thoughts: Vec<Thought>,
}

impl Referee<'_> {
    fn run(&mut self, threshold: Option<Threshold>) -> Result<Verdict, (Color, Fault)> {
        for color in Color::ALL {
            self.players[color.index()].begin(&self.game).map_err(|fault| (color, fault))?;
        }
        while self.game.outcome().is_none() {
            if let Some(loser) = threshold.and_then(|threshold| self.adjudicated_loser(threshold)) {
                let _ = self.game.resign(loser);
                return Ok(Verdict::Score);
            }
            let mover = self.game.position().side_to_move();
            self.take_turn(mover).map_err(|fault| (mover, fault))?;
        }
        Ok(Verdict::Rules)
    }

    fn take_turn(&mut self, mover: Color) -> Result<(), Fault> {
        let player = &mut *self.players[mover.index()];
        let own = self.clocks[mover.index()];
        // An engine may spend this move's increment in advance, as it can in ShogiHome.
        let on_clock =
            own.map(|it| it.main.saturating_add(it.increment).saturating_add(it.byoyomi));
        let timed = on_clock.or(player.entrant.limits.time);
        let allowed =
            timed.map_or(player.entrant.patience, |time| time.saturating_add(player.entrant.grace));
        let clocks = [own, self.clocks[(!mover).index()]];
        let (action, thought) = player.think(&self.game, clocks, allowed)?;
        if let Some(clock) = &mut self.clocks[mover.index()] {
            clock.main = clock.main.saturating_add(clock.increment).saturating_sub(thought.time);
        }
        match action {
            Action::Move { mv, .. } => {
                self.make(mv)?;
                self.thoughts.push(thought);
            }
            Action::Resign => drop(self.game.resign(mover)),
            Action::Declare => {
                let judged = self.game.declaration();
                let _ = self.game.declare();
                judged.map_err(|why| Fault::false_claim("win", why))?;
            }
        }
        Ok(())
    }

    /// Plays `mv`. If it is a foul, it stays in the game as the last move.
    fn make(&mut self, mv: Move) -> Result<(), Fault> {
        self.game.play(mv).map_err(|why| {
            let _ = self.game.play_or_foul(mv);
            Fault::refused(self.game.position(), mv, &why)
        })
    }

    fn forfeit(&mut self, culprit: Color, fault: &Fault) {
        self.players[culprit.index()].disqualify();
        // A foul or a false declaration has ended the game already.
        let _ = match fault {
            Fault::Timeout => self.game.lose_on_time(culprit),
            _ => self.game.lose_by_foul(culprit),
        };
    }

    /// The side that both engines have seen losing for long enough.
    fn adjudicated_loser(&self, threshold: Threshold) -> Option<Color> {
        let plies = threshold.plies.max(2);
        let before_moves = self.game.positions().iter().rev().skip(1);
        let mut losers = before_moves.zip(self.thoughts.iter().rev()).map(|(before, thought)| {
            let mover = before.side_to_move();
            match thought.score? {
                Score::Centipawns(lead) if lead.unsigned_abs() < threshold.centipawns.max(1) => {
                    None
                }
                Score::Centipawns(0..) | Score::WinIn(_) => Some(!mover),
                Score::Centipawns(_) | Score::LossIn(_) => Some(mover),
            }
        });
        let loser = losers.next()??;
        (losers.take(plies - 1).filter(|&it| it == Some(loser)).count() == plies - 1)
            .then_some(loser)
    }
}
