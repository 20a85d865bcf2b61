//! The short names that a post gives to pieces.

use std::collections::BTreeMap;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;

use super::grammar::{Stop, expect, is_space, spaces};
use super::piece::{Piece, alias, chess_piece, named_piece};

const MAX_ALIASES: usize = 1_000;

#[derive(Clone, Debug, Default)]
pub struct Aliases(BTreeMap<String, Piece>);

impl Aliases {
    /// Adds the entries of an `Aliases` tag. A later entry overrides an earlier one.
    pub fn read<'a>(&mut self, mut list: &'a str) -> Result<(), Stop<'a>> {
        loop {
            list = list.trim_start_matches(|it| is_space(it) || it == ',');
            if list.is_empty() {
                return Ok(());
            }
            if self.0.len() == MAX_ALIASES {
                return Err(Stop::past_limit(list, MAX_ALIASES, "aliases"));
            }
            let equals = (spaces, expect("`=`", char('=')), spaces);
            let piece = expect("a piece such as `(bgoldgeneral)`", alt((named_piece, chess_piece)));
            let (rest, (name, _, piece)) =
                (expect("an alias", alias), equals, piece).parse(list)?;
            if rest.starts_with(|it| !is_space(it) && it != ',') {
                return Err(Stop::expected(rest, "a comma or white space"));
            }
            self.0.insert(name.to_owned(), piece);
            list = rest;
        }
    }

    pub fn get(&self, alias: &str) -> Option<&Piece> {
        self.0.get(alias)
    }

    /// The longest alias that starts `ffen`, apart from those that FFEN itself gives a meaning.
    pub fn leading<'a>(&self, ffen: &'a str) -> Option<(&'a str, &Piece)> {
        let is_ffen = |it: char| it.is_ascii_digit() || "rnbkqpRNBKQP./-".contains(it);
        let mut fitting = self.0.iter().filter(|(name, _)| ffen.starts_with(name.as_str()));
        let (name, piece) = fitting.rfind(|(name, _)| !name.chars().all(is_ffen))?;
        Some((&ffen[name.len()..], piece))
    }

    /// The shortest alias of a piece called `name`.
    pub fn shortest_for(&self, name: &str) -> Option<&str> {
        let fitting = self.0.iter().filter(|(_, piece)| piece.name() == name);
        fitting.map(|(alias, _)| alias.as_str()).min_by_key(|alias| alias.chars().count())
    }
}
