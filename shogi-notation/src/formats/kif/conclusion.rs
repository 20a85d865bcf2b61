//! Reading how a line ends: a numbered word, a summary, our own remark, or 81Dojo's comment.

use shogi_core::{Color, Reason, RepetitionResult, Rules};

use super::ending::{self, DISCONNECTION, PERPETUAL_CHECK, Summary};
use super::line::{has_move, summary_follows};
use super::read::MoveReader;
use crate::formats::{Cause, Fault, Parsed, remark};
use crate::moves::japanese::words::side_of;
use crate::record::Ending;

impl<'t> MoveReader<'t> {
    /// Ends the line with the ending that the text `at` states.
    pub fn end(&mut self, at: &'t str, ending: Ending) -> Parsed<'t> {
        self.require_whole_move()?;
        let ending = self.in_context(at, ending);
        let has_no_reason = at == DISCONNECTION && ending.has_result();
        self.builder.end(at, ending)?;
        if has_no_reason {
            self.builder.comment(at);
        }
        self.extend_line();
        Ok(())
    }

    /// Corrects the meaning of the words that do not say by themselves who won.
    fn in_context(&mut self, words: &str, ending: Ending) -> Ending {
        if words.ends_with(PERPETUAL_CHECK) {
            self.builder.perpetual_check()
        } else if words == DISCONNECTION && self.site.contains("81Dojo") {
            // There either player may have left.
            Ending::Other(words.to_owned())
        } else if words == "千日手" && self.site.contains("lishogi") {
            // lishogi names no winner. In mini the player who started has lost, even if White.
            let start = self.builder.record().start();
            match start.repetition_rule().result {
                RepetitionResult::BlackLoses => {
                    Ending::win(!start.side_to_move(), Reason::Repetition)
                }
                _ => ending,
            }
        } else {
            ending
        }
    }

    /// Reads a remark, which `ahead` follows. In KI2 it comes before the summary that it refines.
    pub fn remark(&mut self, text: &'t str, ahead: &str) -> Parsed<'t> {
        match remark::read(text, self.builder.turn()) {
            Some(exact) if self.builder.is_ended() => _ = self.builder.refine(exact),
            Some(exact) if !self.is_numbered && summary_follows(ahead) => self.end(text, exact)?,
            _ => {}
        }
        Ok(())
    }

    /// 81Dojo ends some games with only a comment, such as `*時間切れにて終局`. It counts if no move
    /// follows it.
    pub fn finish_line(&mut self) -> Parsed<'t> {
        self.require_whole_move()?;
        let word = self.closing_word.take().filter(|_| !self.builder.is_ended());
        match word.and_then(|word| Some((word, ending::known(word, self.builder.turn())?))) {
            // Only 81Dojo writes this comment, and there either player may have left.
            Some((word @ DISCONNECTION, _)) => self.end(word, Ending::Other(word.to_owned())),
            Some((word, ending)) => self.end(word, ending),
            None => Ok(()),
        }
    }

    /// Reads `text`, which follows まで in `line`.
    pub fn summary(&mut self, line: &'t str, text: &str) -> Parsed<'t> {
        self.require_whole_move()?;
        if text.contains(|mark| side_of(mark).is_some()) && has_move(text) {
            return Err(Fault::new(line, Cause::AfterEnding));
        }
        let Summary { moves, ending, has_reason } = Summary::parse(text, self.builder.turn());
        let ending = ending.map(|ending| self.win_by_name(&ending).unwrap_or(ending));
        let stated = self.builder.node().ending().cloned();
        if let Some(moves) = moves.filter(|_| stated.is_none() || !self.is_numbered) {
            self.check_count(line, moves, ending.as_ref().and_then(Ending::reason))?;
        }
        match (stated, ending) {
            (None, Some(ending)) => self.end(line, ending)?,
            (Some(stated), Some(ending)) if ending.has_result() => {
                let ending = self.in_context(line, ending);
                let is_repetition =
                    [&stated, &ending].map(Ending::reason) == [Some(Reason::Repetition); 2];
                if has_reason || is_repetition || stated == Ending::Interrupted {
                    self.builder.amend(ending);
                } else if stated != Ending::NoMate && ending.winner().is_some() {
                    self.builder.settle(line, ending.winner())?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The win that `ending` gives to a player by name, as the press does: `藤井竜王の勝ち`. That is
    /// the one player whose name begins with more of it, and with at least a surname.
    fn win_by_name(&self, ending: &Ending) -> Option<Ending> {
        const SURNAME_CHARACTERS: usize = 2;
        let Ending::Other(words) = ending else { return None };
        let name = words.strip_suffix("の勝ち")?;
        let letters = |text| str::chars(text).filter(|it| !it.is_whitespace());
        let record = self.builder.node().record;
        let shared = Color::ALL.map(|side| {
            let player = letters(record.player(side).unwrap_or_default());
            player.zip(letters(name)).take_while(|(a, b)| a == b).count()
        });
        let least = SURNAME_CHARACTERS.min(name.chars().count());
        let is_named = |side: &Color| {
            shared[side.index()] >= least && shared[side.index()] > shared[(!*side).index()]
        };
        Color::ALL
            .into_iter()
            .find(is_named)
            .map(|side| ending::plain_win(side, self.builder.turn()))
    }

    /// In KI2 only the summary shows that a line of moves has gone missing.
    fn check_count(&mut self, line: &'t str, stated: u32, reason: Option<Reason>) -> Parsed<'t> {
        let found = self.builder.node().ply() - u32::from(self.builder.is_ended());
        let agrees = |count: u32| match reason {
            // Writers differ on whether a foul counts.
            Some(Reason::Foul) => stated.abs_diff(count) <= 1,
            // cshogi counts two too many.
            Some(Reason::Impasse) => matches!(stated.checked_sub(count), Some(0 | 2)),
            _ => stated == count,
        };
        let mut bases = [self.skipped.unwrap_or(0), 0, self.played_before].into_iter();
        let base = bases.find(|&base| agrees(found.saturating_add(base)));
        let base = base.ok_or_else(|| Fault::new(line, Cause::MoveCount { stated, found }))?;
        self.skipped.get_or_insert(base);
        Ok(())
    }
}
