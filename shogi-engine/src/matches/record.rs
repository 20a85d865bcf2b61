//! Turning a game between engines into a record.

use shogi_core::Color;
use shogi_notation::Record;

use super::{Played, Verdict};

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
                editor.set_comment(&thought.comment(before));
            }
        }
        if self.verdict != Verdict::Rules {
            record.set_header("Termination", &self.to_string());
        }
        record
    }
}
