//! USEN, the URL-safe text for a game of standard shogi that tsshogi and Shogi Playground use.
//!
//! It is the start, and then `~PLY.MOVES.ENDING` for each line of play. A move is three digits in
//! base 36.

use shogi_core::{Move, PieceKind, Position, Rules, Setup, Square};

use super::link::parameter;

/// The pieces that can be dropped, in the order of their codes.
const DROPS: [PieceKind; 7] = [
    PieceKind::GOLD,
    PieceKind::PAWN,
    PieceKind::LANCE,
    PieceKind::KNIGHT,
    PieceKind::SILVER,
    PieceKind::BISHOP,
    PieceKind::ROOK,
];

const SQUARES: usize = 81;
/// What stands in place of an origin for the first of [`DROPS`].
const FIRST_DROP: usize = 90;
const MOVE_DIGITS: usize = 3;

/// A slice of the text, and what should stand there.
pub(crate) type Unreadable<'t> = (&'t str, &'static str);

/// One line of play.
pub(crate) struct Section<'t> {
    /// How many moves of the line before it come first.
    pub ply: u32,
    digits: &'t str,
    /// One letter, or nothing.
    pub ending: &'t str,
}

/// Whether `word` has the shape of USEN.
pub(crate) fn is_usen(word: &str) -> bool {
    let is_part = |it: char| it.is_ascii_alphanumeric() || "-_.~".contains(it);
    let first_line = word.split('~').nth(1).and_then(|line| line.split_once('.'));
    first_line.is_some_and(|(ply, rest)| ply.parse::<u32>().is_ok() && rest.contains('.'))
        && word.chars().all(is_part)
}

/// The USEN in a link of Shogi Playground or ShogiHome.
pub(crate) fn in_link(url: &str) -> Option<String> {
    parameter(url, "u").or_else(|| parameter(url, "usen")).filter(|it| is_usen(it))
}

/// The start of `usen`, and its lines of play.
pub(crate) fn read(
    usen: &str,
) -> Result<(Setup, impl Iterator<Item = Result<Section<'_>, Unreadable<'_>>>), Unreadable<'_>> {
    let mut parts = usen.split('~');
    let start = parts.next().unwrap_or_default();
    let sfen = start.replace('_', "/").replace('.', " ").replace('z', "+");
    let setup = match start {
        "" => Position::new().to_setup(),
        _ => sfen.parse().map_err(|_| (start, "a position in USEN"))?,
    };
    Ok((setup, parts.map(section)))
}

fn section(text: &str) -> Result<Section<'_>, Unreadable<'_>> {
    let mut fields = text.splitn(3, '.');
    match (fields.next().and_then(|ply| ply.parse().ok()), fields.next(), fields.next()) {
        (Some(ply), Some(digits), Some(ending)) => Ok(Section { ply, digits, ending }),
        _ => Err((text, "a line of USEN, such as `0.7ku2jm.r`")),
    }
}

impl<'t> Section<'t> {
    /// Each move with its text.
    pub fn moves(&self) -> impl Iterator<Item = Result<(Move, &'t str), Unreadable<'t>>> {
        let digits = self.digits;
        (0..digits.len()).step_by(MOVE_DIGITS).map(move |start| {
            let text = digits.get(start..start + MOVE_DIGITS);
            let mv = text.and_then(|text| Some((read_move(text)?, text)));
            mv.ok_or((text.unwrap_or(digits), "a move in USEN"))
        })
    }
}

fn read_move(text: &str) -> Option<Move> {
    let code = usize::from_str_radix(text, 36).ok()?;
    let square = |index: usize| Square::new((index % 9) as u8 + 1, (index / 9) as u8 + 1);
    let (origin, to, promote) = (code / 2 / SQUARES, square(code / 2 % SQUARES)?, code % 2 == 1);
    match origin {
        ..SQUARES => Some(Move::Board { from: square(origin)?, to, promote }),
        _ if promote => None,
        _ => Some(Move::Drop { kind: *DROPS.get(origin.checked_sub(FIRST_DROP)?)?, to }),
    }
}

/// The text of `start`, which has no move number.
pub(crate) fn write_start(start: &Position) -> String {
    let sfen = start.to_string();
    let sfen = sfen.rsplit_once(' ').map_or("", |it| it.0);
    let is_usual = Position::new().to_string().strip_suffix(" 1") == Some(sfen);
    if is_usual {
        String::new()
    } else {
        sfen.replace('/', "_").replace(' ', ".").replace('+', "z")
    }
}

/// The digits of `mv`, a move of standard shogi.
pub(crate) fn write_move(mv: Move) -> impl Iterator<Item = char> {
    let index = |it: Square| usize::from(it.rank() - 1) * 9 + usize::from(it.file() - 1);
    let origin = match mv {
        Move::Drop { kind, .. } => FIRST_DROP + DROPS.iter().take_while(|&&it| it != kind).count(),
        _ => mv.origin().map_or(0, index),
    };
    let code = (origin * SQUARES + index(mv.destination())) * 2 + usize::from(mv.is_promotion());
    [code / 36 / 36, code / 36 % 36, code % 36]
        .into_iter()
        .filter_map(|it| char::from_digit(it as u32, 36))
}
