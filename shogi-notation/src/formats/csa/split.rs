//! Recognising CSA, and finding where one game ends.

use crate::formats::{Sign, Splitter};
use crate::moves::csa::{Csa, scan_piece, scan_place, scan_side};
use crate::text::scan::{Scanner, skip_lines, trim};

pub(crate) fn sign(line: &str) -> Option<Sign> {
    let mut scanner = Scanner::new(line);
    let is_over = |scanner: Scanner<'_>| matches!(scanner.peek(), None | Some(','));
    let first = scanner.take(Some)?;
    let is_start = match first {
        'V' => {
            let is_version = scanner.seconds().is_some() && is_over(scanner);
            return is_version.then_some(Sign::Likely);
        }
        'N' => return scan_side(&mut scanner).map(|_| Sign::Likely),
        '\'' => return Some(Sign::Possible),
        '$' => return line.contains([':', '：']).then_some(Sign::Possible),
        '+' | '-' => return Csa::scan(&mut scanner).ok().map(|_| Sign::Likely),
        'P' if scanner.eat('I') => is_over(scanner) || scan_place(&mut scanner).is_some(),
        'P' if scanner.digit().is_some() => {
            scanner.spaces();
            scanner.eat_spaced('*') && !scanner.rest.is_empty() || has_piece(scanner)
        }
        'P' => {
            scan_side(&mut scanner).is_some()
                && scan_place(&mut scanner).is_some()
                && (scan_piece(&mut scanner).is_some() || scanner.eat_word("AL"))
        }
        _ => false,
    };
    is_start.then_some(Sign::Certain)
}

fn has_piece(mut scanner: Scanner<'_>) -> bool {
    scan_side(&mut scanner).is_some() && scan_piece(&mut scanner).is_some()
}

#[derive(Default)]
pub(crate) struct Split {
    has_game: bool,
    has_moves: bool,
}

impl Splitter for Split {
    fn passable(&self, text: &str) -> usize {
        let is_move_byte =
            |byte| (byte == b'+') | (byte == b'-') | (byte == b'T') | (byte == b'\'');
        if self.has_moves && text.bytes().next().is_some_and(is_move_byte) {
            skip_lines(text, is_move_byte)
        } else {
            0
        }
    }

    fn cut(&mut self, line: &str, offset: usize, _: &str) -> Option<usize> {
        let text = trim(line);
        let first = Scanner::new(text).peek()?;
        match first {
            '/' if text.chars().count() == 1 => return Some(offset + line.len() + 1),
            // Files that were simply joined have no `/` between them.
            'V' | 'N' | 'P' if self.has_moves && sign(text).is_some() => return Some(offset),
            '+' | '-' | '%' if self.has_game => self.has_moves = true,
            _ => {}
        }
        self.has_game = self.has_game || sign(text).is_some_and(|sign| sign != Sign::Possible);
        None
    }

    fn has_game(&self) -> bool {
        self.has_game
    }
}
