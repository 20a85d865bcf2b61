//! Playing one word of PSN or PGN as a move, in the notation of its game.

use shogi_core::Move;

use super::fairy;
use super::moves::{MoveReader, MoveSyntax};
use super::token::is_move;
use crate::formats::{Cause, Fault, Parsed};
use crate::moves::candidates::checked;
use crate::moves::error::ResolveError;
use crate::moves::read_move;
use crate::moves::western::{Typed, Western};
use crate::moves::xboard::San;
use crate::text::scan::narrowed;

impl<'t> MoveReader<'t> {
    pub(super) fn play(&mut self, word: &'t str) -> Parsed<'t> {
        match self.syntax {
            MoveSyntax::Western => self.play_western(word),
            MoveSyntax::Xboard => {
                let san = self.comma_steps(word).map_or_else(|| word.parse::<San>(), Ok);
                let san =
                    san.map_err(|why| Fault::expected(&word[why.offset()..], why.expected()))?;
                self.builder.play(word, |position, _| san.to_move(position))
            }
            MoveSyntax::Chess(ranks) => {
                // Xiangqi's ICCS notation is coordinates in upper case: `H2-E2`.
                let in_lower_case = |why| word.to_ascii_lowercase().parse().map_err(|_| why);
                let san = word.parse::<San>().or_else(in_lower_case);
                let san =
                    san.map_err(|why| Fault::expected(&word[why.offset()..], why.expected()))?;
                self.builder.play(word, |position, _| san.resolve(position, ranks))
            }
            MoveSyntax::Fairy => {
                let position = self.builder.position();
                match fairy::to_move(word, position, self.scanner, &mut self.trial_moves) {
                    Ok(mv) => self.builder.play(word, |_, _| Ok(mv)),
                    Err(Cause::Move(why)) => self.builder.play(word, |_, _| Err(why)),
                    Err(why) => Err(Fault::new(word, why)),
                }
            }
        }
    }

    /// Whether `word` is a legal move where the reader stands.
    pub(super) fn can_play(&self, word: &str) -> bool {
        let position = self.builder.position();
        match self.syntax {
            MoveSyntax::Western => read_move(word, position, self.builder.node().mv()).is_ok(),
            _ => word.parse::<San>().is_ok_and(|san| san.to_move(position).is_ok()),
        }
    }

    fn play_western(&mut self, word: &'t str) -> Parsed<'t> {
        let why = match word.parse::<Western>() {
            Ok(text) => {
                return self.builder.play(word, |position, last| {
                    // `PX2d` passes for a move of a piece `PX`.
                    match (text.to_move_after(position, last), word) {
                        (Err(why @ ResolveError::UnknownPiece { .. }), word) => Typed::parse(word)
                            .map_or(Err(why), |typed| typed.to_move_after(position, last)),
                        (found, _) => found,
                    }
                });
            }
            Err(why) => why,
        };
        if let Ok(usi) = narrowed(word).parse::<Move>() {
            return self.builder.play(word, |position, _| checked(position, usi));
        }
        let typed = Typed::parse(word).ok().filter(|_| is_move(word) || word.len() <= 3);
        let typed = typed.ok_or_else(|| Fault::expected(&word[why.offset()..], why.expected()))?;
        self.builder.play(word, |position, last| typed.to_move_after(position, last))
    }

    /// ChuShogiLite writes a lion's two steps as `Nxf8,f9`, with `x` for a capture on either square.
    fn comma_steps(&mut self, word: &str) -> Option<San> {
        let mut ahead = self.scanner;
        (ahead.eat(',') && word.starts_with(|it: char| !it.is_lowercase())).then_some(())?;
        let second = ahead.take_while(|it| it.is_ascii_alphanumeric() || matches!(it, '+' | '='));
        let file = word.trim_end_matches(|it: char| it.is_ascii_digit()).len().checked_sub(1)?;
        let (piece, first) = word.split_at_checked(file)?;
        let steps =
            format!("{}x{first}-{}", piece.trim_end_matches('x'), second.trim_start_matches('x'));
        let san = steps.parse::<San>().ok()?;
        // In a game with no such moves, the comma only separates two.
        san.to_move(self.builder.position()).is_ok().then(|| self.scanner = ahead)?;
        Some(san)
    }
}
