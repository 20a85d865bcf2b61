//! The short names that a post gives to pieces.

use std::collections::BTreeMap;
use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;

use super::grammar::{RawError, expect, is_space, spaces};
use super::piece::{Piece, alias, chess_piece, named_piece};

const MAX_ALIASES: usize = 1_000;

#[derive(Clone, Debug, Default)]
pub struct Aliases {
    pieces: BTreeMap<String, Piece>,
    /// The first alias given to each piece name.
    labels: BTreeMap<Arc<str>, String>,
}

impl Aliases {
    /// Adds the entries of an `Aliases` tag. A later entry overrides an earlier one.
    pub fn read<'a>(&mut self, mut list: &'a str) -> Result<(), RawError<'a>> {
        loop {
            list = list.trim_start_matches(|it| is_space(it) || it == ',');
            if list.is_empty() {
                return Ok(());
            }
            if self.pieces.len() == MAX_ALIASES {
                return Err(RawError::past_limit(list, MAX_ALIASES, "aliases"));
            }
            let equals = (spaces, expect("`=`", char('=')), spaces);
            let piece = expect("a piece such as `(bgoldgeneral)`", alt((named_piece, chess_piece)));
            let (rest, (name, _, piece)) =
                (expect("an alias", alias), equals, piece).parse(list)?;
            if rest.starts_with(|it| !is_space(it) && it != ',') {
                return Err(RawError::expected(rest, "a comma or white space"));
            }
            self.labels.entry(piece.name.clone()).or_insert_with(|| name.to_owned());
            self.pieces.insert(name.to_owned(), piece);
            list = rest;
        }
    }

    pub fn get(&self, alias: &str) -> Option<&Piece> {
        self.pieces.get(alias)
    }

    /// The longest alias at the start of `ffen`. An alias that is also plain FFEN is ignored.
    pub fn leading<'a>(&self, ffen: &'a str) -> Option<(&'a str, &Piece)> {
        let is_ffen = |it: char| it.is_ascii_digit() || "rnbkqpRNBKQP./-".contains(it);
        let mut fitting = self.pieces.iter().filter(|(name, _)| ffen.starts_with(name.as_str()));
        let (name, piece) = fitting.rfind(|(name, _)| !name.chars().all(is_ffen))?;
        Some((&ffen[name.len()..], piece))
    }

    /// The first alias of the pieces called `name`.
    pub fn label(&self, name: &str) -> Option<&str> {
        self.labels.get(name).map(String::as_str)
    }
}
