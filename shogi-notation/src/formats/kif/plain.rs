//! The fast path for a move of standard shogi as programs write it:
//! `  12 ７六歩(77)   ( 0:03/00:00:03)`.
//!
//! It reads bytes, and gives up on anything else. The general reader then takes the line.

use std::time::Duration;

use shogi_core::{Move, PieceKind, Rules, Square};

use crate::moves::japanese::words;
use crate::moves::{ResolveError, candidates};

pub(super) struct PlainMove<'t> {
    pub number: u32,
    /// The move's own text, as the place of an error.
    pub text: &'t str,
    /// `None` for 同.
    to: Option<Square>,
    kind: PieceKind,
    /// `None` for a drop.
    from: Option<Square>,
    promote: bool,
    pub times: Option<(Duration, Option<Duration>)>,
}

impl<'t> PlainMove<'t> {
    /// Reads the first line of `text`, and returns the text after it too.
    #[inline]
    pub fn read(text: &'t str) -> Option<(PlainMove<'t>, &'t str)> {
        let mut bytes = Bytes(text.as_bytes());
        let offset = |bytes: &Bytes<'_>| text.len() - bytes.0.len();
        bytes.spaces();
        let number = bytes.number_before(" ")?;
        bytes.spaces();
        let start = offset(&bytes);
        let to = match bytes.wide()? {
            '同' => {
                _ = bytes.eat("　") || bytes.eat(" ");
                None
            }
            file @ '１'..='９' => {
                let file = (u32::from(file) - u32::from('０')) as u8;
                Some(Square::new(file, words::numeral_of(bytes.wide()?)?)?)
            }
            _ => return None,
        };
        let is_promoted = bytes.eat("成");
        let kind = words::piece_of(bytes.wide()?)?;
        let kind = if is_promoted { kind.promoted() } else { kind };
        let promote = bytes.eat("成");
        let from = if !promote && bytes.eat("打") { None } else { Some(bytes.origin()?) };
        let own_text = &text[start..offset(&bytes)];
        bytes.spaces();
        let times = if bytes.eat("(") { Some(bytes.times()?) } else { None };
        bytes.eat("+");
        bytes.spaces();
        let plain = PlainMove { number, text: own_text, to, kind, from, promote, times };
        bytes.eat("\n").then(|| (plain, &text[offset(&bytes)..]))
    }

    /// The move that is meant after one to `last`, which is yet to be validated.
    #[inline]
    pub fn intended(
        &self,
        position: &impl Rules,
        last: Option<Square>,
    ) -> Result<Move, ResolveError> {
        let to = self.to.or(last).ok_or(ResolveError::NoPreviousMove)?;
        match self.from {
            Some(from) => candidates::board_move(position, self.kind, (from, to), self.promote),
            None => Ok(Move::Drop { kind: self.kind, to }),
        }
    }
}

/// The rest of some valid UTF-8.
struct Bytes<'t>(&'t [u8]);

impl Bytes<'_> {
    #[inline(always)]
    fn eat(&mut self, word: &str) -> bool {
        self.0.strip_prefix(word.as_bytes()).map(|rest| self.0 = rest).is_some()
    }

    #[inline(always)]
    fn spaces(&mut self) {
        while self.eat(" ") {}
    }

    /// Reads a character of three bytes, as kanji, kana and full-width digits are.
    #[inline(always)]
    fn wide(&mut self) -> Option<char> {
        let [lead @ 0xe0..=0xef, middle, last, ref rest @ ..] = *self.0 else { return None };
        self.0 = rest;
        let [lead, middle, last] = [lead & 0x0f, middle & 0x3f, last & 0x3f].map(u32::from);
        char::from_u32(lead << 12 | middle << 6 | last)
    }

    #[inline(always)]
    fn number(&mut self) -> Option<u32> {
        let [first @ b'0'..=b'9', ref rest @ ..] = *self.0 else { return None };
        let mut value = u32::from(first - b'0');
        self.0 = rest;
        while let [digit @ b'0'..=b'9', ref rest @ ..] = *self.0 {
            value = value.checked_mul(10)?.checked_add(u32::from(digit - b'0'))?;
            self.0 = rest;
        }
        Some(value)
    }

    #[inline(always)]
    fn number_before(&mut self, end: &str) -> Option<u32> {
        let number = self.number()?;
        self.eat(end).then_some(number)
    }

    #[inline(always)]
    fn origin(&mut self) -> Option<Square> {
        let [b'(', file @ b'1'..=b'9', rank @ b'1'..=b'9', b')', ref rest @ ..] = *self.0 else {
            return None;
        };
        self.0 = rest;
        Square::new(file - b'0', rank - b'0')
    }

    /// Reads ` 0:03/00:00:03)`. The total may be missing.
    #[inline(always)]
    fn times(&mut self) -> Option<(Duration, Option<Duration>)> {
        let time =
            |minutes: u64, seconds: u32| Duration::from_secs(minutes * 60 + u64::from(seconds));
        self.spaces();
        let spent = time(self.number_before(":")?.into(), self.number()?);
        self.spaces();
        self.eat("/").then_some(())?;
        self.spaces();
        if self.eat(")") {
            return Some((spent, None));
        }
        let minutes =
            u64::from(self.number_before(":")?) * 60 + u64::from(self.number_before(":")?);
        Some((spent, Some(time(minutes, self.number_before(")")?))))
    }
}
