//! Turning a game between engines into a record.

use shogi_core::{Color, Rules};
use shogi_notation::Record;

use super::{Played, Thought, Verdict};
use crate::review::{describe_line, describe_score};

impl Played {
    /// The game with the players' names and each move's time. A comment on each move has the
    /// engine's score, from Black's side, and the line that it expected. The header
    /// `Termination` says how the game ended, if the rules did not end it.
    pub fn to_record(&self) -> Record {
        let mut record = Record::from(&self.game);
        for color in Color::ALL {
            record.set_player(color, &self.names[color.index()]);
        }
        let mut editor = record.edit();
        let mut thoughts = self.thoughts.iter();
        for (ply, before) in self.game.positions().iter().take(self.game.moves().len()).enumerate()
        {
            editor.forward();
            if let Some(thought) = (ply >= self.opening_plies).then(|| thoughts.next()).flatten() {
                editor.set_time(thought.time);
                editor.set_comment(&comment(before, thought));
            }
        }
        if self.verdict != Verdict::Rules {
            record.set_header("Termination", &self.to_string());
        }
        record
    }
}

fn comment(before: &impl Rules, thought: &Thought) -> String {
    let parts = [
        thought.score.map(|score| describe_score(score, before.side_to_move())),
        thought.depth.map(|depth| format!("depth {depth}")),
        thought.nodes.map(|nodes| format!("nodes {nodes}")),
        Some(describe_line(before, &thought.line))
            .filter(|it| !it.is_empty())
            .map(|it| format!("line {it}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
