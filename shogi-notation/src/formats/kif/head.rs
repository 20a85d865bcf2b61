//! The part of a KIF or KI2 file before the moves.

use shogi_core::{Color, Rules, Size, Square};
use shogi_variants::AnyPosition;

use super::line::{Line, has_move, is_move_line, is_standard, looks_like_move_line};
use super::{VARIANTS, chu, diagram};
use crate::formats::{Fault, Parsed, fault_at, start};
use crate::moves::japanese::Japanese;
use crate::text::scan::{Scanner, first_line, lines, narrowed, offset_in};

/// Splits `text` into its head, with any title or mail, and its moves.
///
/// Moves that cannot be read look like prose. Such a line is taken for a move, and so is an error,
/// unless a header or a good first move comes after it.
pub(super) fn split(text: &str) -> (&str, &str) {
    let (mut rest, mut suspect) = (text, None);
    while !rest.is_empty() {
        let (line, after) = first_line(rest);
        match Line::of(line) {
            Line::Heading => return (&text[..offset_in(text, line)], after),
            kind @ Line::Numbered(1, _) if is_move_line(line, kind) => {
                suspect = None;
                break;
            }
            Line::Summary(_) | Line::Variation(_) => break,
            kind if is_move_line(line, kind) => break,
            Line::Handicap(_) | Line::Hand(..) | Line::Row(_) => suspect = None,
            Line::Header(key, _) if is_standard(key) => suspect = None,
            Line::Header("棋譜" | "指し手" | "手順", value)
                if looks_like_move_line(value, Line::of(value)) =>
            {
                suspect = suspect.or(Some(line));
            }
            Line::Moves | Line::Numbered(1, _) => suspect = suspect.or(Some(line)),
            Line::Numbered(..) | Line::Other if has_move(line) => suspect = suspect.or(Some(line)),
            _ => {}
        }
        rest = after;
    }
    text.split_at(offset_in(text, suspect.unwrap_or(rest)))
}

/// The lines of a head that describe the start.
#[derive(Default)]
pub(super) struct Start<'t> {
    handicap: Option<&'t str>,
    rows: Vec<&'t str>,
    hands: [Option<&'t str>; 2],
    broken_hand: Option<&'t str>,
    turn: Option<Color>,
    moves_played: Option<&'t str>,
}

impl<'t> Start<'t> {
    pub fn in_head(head: &'t str) -> Self {
        let mut start = Start::default();
        for line in lines(head) {
            match Line::of(line) {
                Line::Handicap(name) => start.handicap = Some(name),
                Line::Row(row) if start.rows.len() <= Size::MAX_SIDE.into() => start.rows.push(row),
                Line::Hand(color, hand) => start.hands[color.index()] = Some(hand),
                Line::BrokenHand => start.broken_hand = Some(line),
                Line::Turn(color) => start.turn = Some(color),
                Line::MovesPlayed(text) => start.moves_played = Some(text),
                _ => {}
            }
        }
        start
    }

    /// The position. Chu may be known only by its moves, which are in `body`.
    pub fn position(&self, body: &str) -> Parsed<'t, AnyPosition> {
        if let Some(line) = self.broken_hand.filter(|_| !self.rows.is_empty()) {
            return Err(Fault::expected(line, "先手の持駒 or 後手の持駒"));
        }
        let like = self.named(body)?;
        let mut described = self.rows.iter().chain(self.hands.iter().flatten());
        let at = described.next().copied().or(self.moves_played).or(self.handicap);
        let is_plain = self.rows.is_empty() && self.hands == [None; 2];
        if is_plain && self.turn.is_none() && self.moves_played.is_none() {
            return Ok(like);
        }
        let mut setup = if self.rows.is_empty() {
            like.to_setup()
        } else {
            diagram::read_rows(&self.rows, &like)?
        };
        let hands = Color::ALL.into_iter().filter_map(|it| Some((it, self.hands[it.index()]?)));
        let (rest, listed): (Vec<_>, Vec<_>) = hands.partition(|it| it.1.starts_with("残り"));
        for (color, hand) in listed {
            diagram::read_hand(hand, color, &mut setup, &like)?;
        }
        rest.into_iter().for_each(|(color, _)| start::give_the_rest(&mut setup, &like, color));
        setup.side_to_move = self.turn.unwrap_or(setup.side_to_move);
        if let Some(mut scanner) = self.moves_played.map(Scanner::new) {
            let played = scanner.number().ok_or_else(|| fault_at(scanner, "a number of moves"))?;
            setup.move_number = played.saturating_add(1);
        }
        start::checked(at.unwrap_or_default(), &like, &setup)
    }

    /// The start that 手合割 names, or where there is a diagram, any position of its variant.
    fn named(&self, body: &str) -> Parsed<'t, AnyPosition> {
        let name = self.handicap.unwrap_or_default();
        let plain = narrowed(name);
        let variant = VARIANTS.iter().find(|it| it.1 == plain).map(|it| it.0);
        let variant = variant.or(match self.rows.len() {
            4 => Some("dobutsu"),
            5 => Some("mini"),
            12 => Some("chu"),
            _ => None,
        });
        let is_chu_move = |line| match Line::of(line) {
            Line::Numbered(_, text) => Some(text.starts_with("手目") && text.contains('←')),
            Line::Moves => Some(false),
            _ => None,
        };
        match variant.filter(|&variant| self.fits(variant)) {
            Some(variant) => start::of_variant(variant, None),
            None if !self.rows.is_empty() => Ok(AnyPosition::default()),
            None if lines(body).find_map(is_chu_move) == Some(true) => Ok(chu::start()),
            None => Ok(start::named(name)?.into()),
        }
    }

    /// Whether the diagram can be of `variant`. Nine files with rows missing are not a small board.
    fn fits(&self, variant: &str) -> bool {
        let cells = |row: &str| row.split('|').next().map_or(0, |cells| cells.chars().count() / 2);
        let is_small = matches!(variant, "mini" | "dobutsu");
        !is_small || self.rows.first().is_none_or(|row| cells(row) < Size::STANDARD.files().into())
    }

    /// Where the move on the line `手数＝3 ▲２六歩 まで` ended, for a first move with 同.
    pub fn last_destination(&self) -> Option<Square> {
        let mut scanner = Scanner::new(self.moves_played?);
        scanner.number();
        scanner.spaces();
        Japanese::scan(&mut scanner).ok()?.to
    }
}
