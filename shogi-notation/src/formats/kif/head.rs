//! The part of a KIF or KI2 file before the moves, and the start that it describes.

use shogi_core::{Color, Rules, Setup, Size, Square};
use shogi_variants::AnyPosition;

use super::line::{
    Line, has_move, is_move_line, is_standard, looks_like_move_line, summary_follows,
};
use super::{VARIANTS, chu, diagram};
use crate::formats::handicap::{self, Dialect};
use crate::formats::{Cause, Fault, Parsed, fault_at, start};
use crate::moves::japanese::Japanese;
use crate::text::scan::{Scanner, first_line, lines, narrowed, offset_in, quoted};

/// The variants whose handicaps lishogi may name without saying which variant it is.
const LISHOGI_VARIANTS: [&str; 6] = ["shogi", "mini", "annan", "kyoto", "dobutsu", "chu"];

#[derive(Default)]
pub(super) struct Head<'t> {
    /// All of it, with any title or mail.
    pub text: &'t str,
    /// The moves.
    pub body: &'t str,
    /// The value of 場所, which tells whose habits to expect.
    pub site: &'t str,
    has_heading: bool,
    handicap: Option<&'t str>,
    file_numbers: Option<&'t str>,
    rows: Vec<&'t str>,
    hands: [Option<&'t str>; 2],
    broken_hand: Option<&'t str>,
    turn: Option<Color>,
    moves_played: Option<&'t str>,
}

impl<'t> Head<'t> {
    /// Finds the head of `text`.
    ///
    /// Moves that cannot be read look like prose. Such a line is taken for a move, and so is an
    /// error, unless a header or a good first move comes after it.
    pub fn of(text: &'t str) -> Head<'t> {
        let mut head = Head::default();
        let (mut rest, mut suspect) = (text, None);
        while !rest.is_empty() {
            let (line, after) = first_line(rest);
            let kind = Line::of(line);
            match kind {
                Line::Numbered(..) | Line::Moves | Line::Other if head.has_heading => break,
                Line::Numbered(1, _) if is_move_line(line, kind) => {
                    suspect = None;
                    break;
                }
                Line::Summary(_) | Line::Variation(_) => break,
                Line::Remark(_) if summary_follows(after) => break,
                _ if is_move_line(line, kind) => break,
                Line::Heading | Line::Handicap(_) | Line::Hand(..) | Line::Row(_) => suspect = None,
                Line::Header(key, _) if is_standard(key) => suspect = None,
                Line::Header(..) if head.has_heading && has_move(line) => break,
                Line::Header("棋譜" | "指し手" | "手順", value)
                    if looks_like_move_line(value, Line::of(value)) =>
                {
                    suspect = suspect.or(Some(line));
                }
                Line::Moves | Line::Numbered(1, _) => suspect = suspect.or(Some(line)),
                Line::Numbered(..) | Line::Other if has_move(line) => {
                    suspect = suspect.or(Some(line))
                }
                _ => {}
            }
            head.take(line, kind);
            rest = after;
        }
        (head.text, head.body) = text.split_at(offset_in(text, suspect.unwrap_or(rest)));
        head
    }

    fn take(&mut self, line: &'t str, kind: Line<'t>) {
        match kind {
            Line::Heading => self.has_heading = true,
            Line::Header("場所", site) => self.site = site,
            Line::Handicap(name) => self.handicap = Some(name),
            Line::FileNumbers => self.file_numbers = Some(line),
            Line::Row(row) if self.rows.len() <= Size::MAX_SIDE.into() => self.rows.push(row),
            Line::Hand(color, hand) => self.hands[color.index()] = Some(hand),
            Line::BrokenHand => self.broken_hand = Some(line),
            Line::Turn(color) => self.turn = Some(color),
            Line::MovesPlayed(text) => self.moves_played = Some(text),
            _ => {}
        }
    }

    /// Whether the file ends before its moves could begin.
    fn is_whole_file(&self) -> bool {
        self.body.is_empty() && !self.has_heading
    }

    /// Whether the file has neither moves nor a diagram.
    pub fn is_only_headers(&self) -> bool {
        self.is_whole_file() && self.rows.is_empty()
    }

    /// The first numbered line, with its number and the text after that.
    fn first_move(&self) -> Option<(&'t str, u32, &'t str)> {
        lines(self.body).find_map(|line| match Line::of(line) {
            Line::Numbered(number, text) => Some(Some((line, number, text))),
            Line::Moves => Some(None),
            _ => None,
        })?
    }

    fn dialect(&self) -> Dialect {
        if self.site.contains("lishogi") { Dialect::Lishogi } else { Dialect::Kakinoki }
    }

    /// How many moves the numbers skip, if the file is numbered as only lishogi does it: from a
    /// diagram's move number with no `手数＝` line, or from 2 where White starts.
    pub fn skipped_by_lishogi(&self, start: &AnyPosition) -> Option<u32> {
        let is_white_first = start.side_to_move() == Color::White;
        if self.moves_played.is_some() || self.rows.is_empty() && !is_white_first {
            return None;
        }
        let (line, number, text) = self.first_move()?;
        // Elsewhere such a number means that moves are missing. Only lishogi leaves three spaces.
        let is_spaced = line[..offset_in(line, text)].ends_with("   ") && line.starts_with(' ');
        let is_lishogi =
            is_spaced || text.starts_with("手目") || self.dialect() == Dialect::Lishogi;
        (is_lishogi && (number == 2 || number > 2 && !self.rows.is_empty())).then(|| number - 1)
    }

    /// The starts that the head can mean, the likeliest first. There is at least one.
    pub fn starts(&self) -> Parsed<'t, Vec<AnyPosition>> {
        self.require_whole_diagram()?;
        self.named()?.into_iter().map(|named| self.described(named)).collect()
    }

    fn require_whole_diagram(&self) -> Parsed<'t> {
        let [black, white] = self.hands;
        let is_cut_after_white = white.filter(|_| black.is_none() && self.is_whole_file());
        match (self.rows.last(), self.broken_hand) {
            (Some(_), Some(line)) => Err(Fault::expected(line, "先手の持駒 or 後手の持駒")),
            (Some(row), _) if is_cut_after_white.is_some() && self.rows.len() == self.ranks() => {
                Err(Fault::expected(row, "先手の持駒 below the diagram"))
            }
            (Some(_), _) => Ok(()),
            (None, _) => match self.file_numbers.or(is_cut_after_white) {
                Some(line) => Err(Fault::expected(line, "the rows of a diagram after this")),
                None => Ok(()),
            },
        }
    }

    /// Applies the diagram, the hands, the turn and the move number to `named`.
    fn described(&self, named: AnyPosition) -> Parsed<'t, AnyPosition> {
        let mut described = self.rows.iter().chain(self.hands.iter().flatten());
        let at = described.next().copied().or(self.moves_played);
        if at.is_none() && self.turn.is_none() {
            return Ok(named);
        }
        let at = at.or(self.handicap).unwrap_or_default();
        let has_rows = !self.rows.is_empty();
        let mut setup =
            if has_rows { diagram::read_rows(&self.rows, &named)? } else { named.to_setup() };
        self.read_hands(&mut setup, &named)?;
        if !has_rows && start::has_extra_pieces(&setup, &named) {
            return Err(Fault::expected(at, "a diagram to go with these pieces in hand"));
        }
        setup.side_to_move = self.turn.unwrap_or(setup.side_to_move);
        if let Some(mut scanner) = self.moves_played.map(Scanner::new) {
            let played = scanner.number().ok_or_else(|| fault_at(scanner, "a number of moves"))?;
            setup.move_number = played.saturating_add(1);
        }
        let position = start::checked(at, &named, &setup)?;
        match self.skipped_by_lishogi(&position) {
            Some(skipped) if skipped > 1 || setup.side_to_move == Color::Black => {
                setup.move_number = skipped + 1;
                start::checked(at, &named, &setup)
            }
            _ => Ok(position),
        }
    }

    fn read_hands(&self, setup: &mut Setup, like: &AnyPosition) -> Parsed<'t> {
        let hands = Color::ALL.into_iter().filter_map(|it| Some((it, self.hands[it.index()]?)));
        let (rest, listed): (Vec<_>, Vec<_>) = hands.partition(|it| it.1.starts_with("残り"));
        for (color, hand) in listed {
            diagram::read_hand(hand, color, setup, like)?;
        }
        rest.into_iter().for_each(|(color, _)| start::give_the_rest(setup, like, color));
        Ok(())
    }

    /// The starts that 手合割 can name. Where there is a diagram, only their variant counts.
    fn named(&self) -> Parsed<'t, Vec<AnyPosition>> {
        if let Some(variant) = self.variant() {
            return Ok(vec![start::of_variant(variant, None)?]);
        } else if !self.rows.is_empty() {
            return Ok(vec![AnyPosition::default()]);
        }
        let (name, dialect) = (self.handicap.unwrap_or_default(), self.dialect());
        let is_chu_move =
            |(_, _, text): (_, _, &str)| text.starts_with("手目") && text.contains('←');
        let evens = match self.first_move().is_some_and(is_chu_move) {
            true => vec![chu::start()],
            false if dialect == Dialect::Lishogi && !matches!(name, "" | "平手") => {
                LISHOGI_VARIANTS.iter().flat_map(|it| start::of_variant(it, None)).collect()
            }
            false => vec![AnyPosition::default()],
        };
        let starts: Vec<_> =
            evens.iter().filter_map(|even| handicap::named(name, even, dialect)).collect();
        if starts.is_empty() {
            return Err(Fault::new(name, Cause::UnknownHandicap { name: quoted(name) }));
        }
        Ok(starts)
    }

    /// The variant that 手合割 names, or that the number of rows implies.
    fn variant(&self) -> Option<&'static str> {
        let name = narrowed(self.handicap.unwrap_or_default());
        let is_named = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(&name));
        let named = VARIANTS.iter().find(|it| is_named(it.1)).map(|it| it.0);
        let variant = named.or(match self.rows.len() {
            4 => Some("dobutsu"),
            5 => Some("mini"),
            12 => Some("chu"),
            _ => None,
        })?;
        // Nine files with rows missing are not a small board.
        let cells = |row: &str| row.split('|').next().map_or(0, |cells| cells.chars().count() / 2);
        let is_wide =
            self.rows.first().is_some_and(|row| cells(row) >= Size::STANDARD.files().into());
        (!is_wide || !matches!(variant, "mini" | "dobutsu")).then_some(variant)
    }

    /// How many rows the diagram should have.
    fn ranks(&self) -> usize {
        let start = self.variant().and_then(|variant| start::of_variant(variant, None).ok());
        start.map_or(Size::STANDARD, |it| it.size()).ranks().into()
    }

    /// Where the move on the line `手数＝3 ▲２六歩 まで` ended, for a first move with 同.
    pub fn last_destination(&self) -> Option<Square> {
        let mut scanner = Scanner::new(self.moves_played?);
        scanner.number();
        scanner.spaces();
        Japanese::scan(&mut scanner).ok()?.to
    }
}
