//! Converts protocol lines between our piece letters and those of Fairy-Stockfish.

use std::borrow::Cow;

use shogi_core::{Move, PieceKind, Rules};

use super::Command;
use crate::moves::xboard::Coordinates;

/// Pairs of one kind of piece in our spelling and in Fairy-Stockfish's.
type Letters = &'static [(&'static str, &'static str)];

/// A variant that Fairy-Stockfish spells differently.
struct Differences {
    variant: &'static str,
    on_board: Letters,
    in_hand: Letters,
}

const DOBUTSU: Letters = &[("K", "L"), ("R", "G"), ("B", "E"), ("P", "C"), ("+P", "+C")];

const DIFFERENCES: [Differences; 3] = [
    Differences {
        variant: "kyoto",
        on_board: &[("T", "+L"), ("G", "+N"), ("B", "+S"), ("R", "+P")],
        in_hand: &[("T", "L"), ("G", "N")],
    },
    Differences { variant: "dobutsu", on_board: DOBUTSU, in_hand: DOBUTSU },
    // The letters agree, but a move that turns a piece back ends in `-`.
    Differences { variant: "micro", on_board: &[], in_hand: &[] },
];

/// The keywords after which the rest of a line is free text.
const FREE_TEXT: [&str; 5] = ["string", "id", "option", "setoption", "register"];

/// A way to spell the pieces and moves of kyoto, dobutsu and micro. Other variants have only one.
///
/// It converts whole lines, and also a lone move, SFEN or FEN. XBoard's moves are converted too.
///
/// ```
/// use shogi_notation::usi::Spelling;
/// use shogi_variants::Variant;
///
/// let (fairy, start) = (Spelling::FairyStockfish, Variant::kyoto().start());
/// assert_eq!(fairy.encode("bestmove 5e5d+ ponder 2a2b+", &start), "bestmove 5e5d- ponder 2a2b+");
/// assert_eq!(fairy.decode("bestmove +P*3c", &start), "bestmove R*3c");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spelling {
    /// The spelling of this library, which is lishogi's.
    #[default]
    Standard,
    /// Kyoto's `T G B R` are `+L +N +S +P`, dobutsu's `K R B P` are `L G E C`, and a move that turns
    /// a `+` piece back ends in `-`.
    FairyStockfish,
}

impl Spelling {
    /// Converts `line` from this spelling to the standard one, in the variant of `like`.
    /// A line that needs no change, such as one in the standard spelling, is returned as it is.
    pub fn decode<'a>(self, line: &'a str, like: &impl Rules) -> Cow<'a, str> {
        let Some(differences) = self.differences(like) else { return line.into() };
        let swap = |(ours, theirs)| (theirs, ours);
        differences.convert(line, swap, |word| {
            let stem = word.strip_suffix('-').filter(|stem| is_move(stem))?;
            Some(format!("{stem}+"))
        })
    }

    /// Converts `line` from the standard spelling to this one. Its moves start from `position`,
    /// unless it is a `position` command, which has its own start.
    pub fn encode<'a, P: Rules>(self, line: &'a str, position: &P) -> Cow<'a, str> {
        let Some(differences) = self.differences(position) else { return line.into() };
        let root = match line.parse() {
            Ok(Command::Position(game)) => game.start(position).ok(),
            _ => None,
        };
        let root = root.as_ref().unwrap_or(position);
        let (mut board, mut is_sequence) = (root.clone(), true);
        differences.convert(line, std::convert::identity, |word| {
            let Some(mv) = read_move(word, &board) else {
                if word != "ponder" {
                    (board, is_sequence) = (root.clone(), word != "searchmoves");
                }
                return None;
            };
            let piece = mv.origin().and_then(|from| board.piece_at(from));
            if is_sequence {
                // An illegal move leaves the board as it is, and is converted as well as can be.
                let _ = board.play(mv);
            }
            let stem = word.strip_suffix('+')?;
            differences.has_plus(piece?.kind).then(|| format!("{stem}-"))
        })
    }

    fn differences(self, like: &impl Rules) -> Option<&'static Differences> {
        let found = DIFFERENCES.iter().find(|it| it.variant == like.variant_name());
        found.filter(|_| self == Spelling::FairyStockfish)
    }
}

impl Differences {
    /// Whether Fairy-Stockfish takes `kind` for a promoted piece.
    fn has_plus(&self, kind: PieceKind) -> bool {
        let ours = kind.to_string();
        let theirs = self.on_board.iter().find(|pair| pair.0 == ours);
        theirs.map_or(kind.is_promoted(), |pair| pair.1.starts_with('+'))
    }

    /// Replaces the piece letters in boards, hands and drops. `orient` puts a pair of letters in
    /// the order old, new. `convert_suffix` sees every word, and may give a move another suffix.
    fn convert<'a>(
        &self,
        line: &'a str,
        orient: fn((&'static str, &'static str)) -> (&'static str, &'static str),
        mut convert_suffix: impl FnMut(&str) -> Option<String>,
    ) -> Cow<'a, str> {
        let on_board =
            |text: &str| replace_letters(text, self.on_board.iter().copied().map(orient));
        let in_hand = |text: &str| replace_letters(text, self.in_hand.iter().copied().map(orient));
        let mut converted = String::with_capacity(line.len());
        // In an SFEN, the hands are the second word after the board.
        let mut hands_index = None;
        let pieces = line.split_inclusive(char::is_whitespace);
        let (mut index, mut done) = (0, 0);
        for piece in pieces {
            let word = piece.trim_end();
            if FREE_TEXT.contains(&word) {
                break;
            }
            if !word.is_empty() {
                index += 1;
                let with_suffix = convert_suffix(word);
                converted += &if word.contains('/') {
                    hands_index = Some(index + 2);
                    let (board, holdings) = word.split_at(word.find('[').unwrap_or(word.len()));
                    on_board(board) + &in_hand(holdings)
                } else if let Some(mark) = word.find(['*', '@']) {
                    on_board(&word[..mark]) + &word[mark..]
                } else if hands_index == Some(index) && word != "moves" {
                    in_hand(word)
                } else {
                    with_suffix.unwrap_or_else(|| word.to_owned())
                };
            }
            converted += &piece[word.len()..];
            done += piece.len();
        }
        converted += &line[done..];
        if converted == line { line.into() } else { converted.into() }
    }
}

/// Replaces each piece of either colour that `pairs` lists, as old and new upper-case spellings.
fn replace_letters(
    text: &str,
    pairs: impl Iterator<Item = (&'static str, &'static str)> + Clone,
) -> String {
    let replace = |piece: &str| match pairs.clone().find(|it| it.0.eq_ignore_ascii_case(piece)) {
        Some((old, new)) if old == piece => new.to_owned(),
        Some((_, new)) => new.to_ascii_lowercase(),
        None => piece.to_owned(),
    };
    text.split_inclusive(|it| it != '+').map(replace).collect()
}

fn is_move(word: &str) -> bool {
    word.parse::<Move>().is_ok() || word.parse::<Coordinates>().is_ok()
}

fn read_move(word: &str, board: &impl Rules) -> Option<Move> {
    word.parse().ok().or_else(|| word.parse::<Coordinates>().ok()?.to_move(board).ok())
}
