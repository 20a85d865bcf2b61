//! How a record says that a line of play ended.

use std::fmt;

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Glossary, Localize, Outcome, Reason};

/// The stated end of a line of play. It is not checked against the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// A result with its reason.
    Outcome(Outcome),
    /// A win with no reason given, such as `1-0`.
    Win(Color),
    /// A draw with no reason given.
    Draw,
    /// A win because the opponent did not play (fusensho).
    #[doc(alias = "fusensho")]
    WinByDefault(Color),
    /// Play stopped with no result (chudan).
    #[doc(alias = "chudan")]
    Interrupted,
    /// The problem has no mate (fuzumi).
    #[doc(alias = "fuzumi")]
    NoMate,
    /// Any other ending, in the record's own words: `封じ手`, `MATTA`.
    Other(String),
}

impl Ending {
    /// The winner, if there is one.
    pub fn winner(&self) -> Option<Color> {
        match *self {
            Ending::Outcome(outcome) => outcome.winner,
            Ending::Win(winner) | Ending::WinByDefault(winner) => Some(winner),
            _ => None,
        }
    }

    /// Whether the game was drawn. One that merely stopped was not.
    pub fn is_draw(&self) -> bool {
        matches!(self, Ending::Draw | Ending::Outcome(Outcome { winner: None, .. }))
    }

    pub(crate) fn win(winner: Color, reason: Reason) -> Ending {
        Outcome::win(winner, reason).into()
    }

    pub(crate) fn draw(reason: Reason) -> Ending {
        Outcome::draw(reason).into()
    }

    pub(crate) fn reason(&self) -> Option<Reason> {
        match self {
            Ending::Outcome(outcome) => Some(outcome.reason),
            _ => None,
        }
    }

    pub(crate) fn has_result(&self) -> bool {
        self.winner().is_some() || self.is_draw()
    }

    pub(crate) fn has_result_of(&self, other: &Ending) -> bool {
        self.has_result() && (self.winner(), self.is_draw()) == (other.winner(), other.is_draw())
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Ending {
        Ending::Outcome(outcome)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Outcome(outcome) => outcome.fmt(f),
            Ending::Win(winner) => write!(f, "{winner} wins"),
            Ending::Draw => f.write_str("Draw"),
            Ending::WinByDefault(winner) => write!(f, "{winner} wins by default"),
            Ending::Interrupted => f.write_str("Interrupted"),
            Ending::NoMate => f.write_str("No mate"),
            Ending::Other(words) => f.write_str(words),
        }
    }
}

impl Localize for Ending {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Ending::Outcome(outcome) => outcome.fmt_english(f, glossary),
            Ending::Win(winner) => write!(f, "{} wins", glossary.show(winner)),
            Ending::WinByDefault(winner) => write!(f, "{} wins by default", glossary.show(winner)),
            _ => write!(f, "{self}"),
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Ending::Outcome(outcome) => outcome.fmt_japanese(f, glossary),
            Ending::Win(winner) => write!(f, "{}の勝ち", glossary.show(winner)),
            Ending::Draw => f.write_str("引き分け"),
            Ending::WinByDefault(winner) => write!(f, "{}の不戦勝", glossary.show(winner)),
            Ending::Interrupted => f.write_str("中断"),
            Ending::NoMate => f.write_str("不詰"),
            Ending::Other(words) => f.write_str(words),
        }
    }
}

/// Each reason, with its name in a Japanese summary. Its English name is its `Display`.
pub(crate) const REASONS: [(Reason, &str); 20] = [
    (Reason::Checkmate, "詰み"),
    (Reason::NoMoves, "手詰まり"),
    (Reason::Repetition, "千日手"),
    (Reason::PerpetualCheck, "連続王手の千日手"),
    (Reason::Impasse, "持将棋"),
    (Reason::Declaration, "入玉宣言"),
    (Reason::FalseDeclaration, "宣言失敗"),
    (Reason::Try, "トライ"),
    (Reason::MoveLimit, "最大手数"),
    (Reason::Resignation, "投了"),
    (Reason::Agreement, "合意"),
    (Reason::Time, "時間切れ"),
    (Reason::Foul, "反則"),
    (Reason::RoyalCaptured, "玉取り"),
    (Reason::BareKing, "駒枯れ"),
    (Reason::Check, "王手"),
    (Reason::Stalemate, "ステイルメイト"),
    (Reason::MoveCount, "無進展手数の規定"),
    (Reason::InsufficientMaterial, "戦力不足"),
    (Reason::PerpetualChase, "連続追いの千日手"),
];

/// Whose turn it is when a line ends. Most words for an ending refer to the side to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    /// The opponent of whoever made the last move, legal or not.
    pub to_move: Color,
    pub follows_foul: bool,
}

impl Turn {
    /// The meaning of "lost by an illegal move", which may or may not be written down.
    pub fn lost_by_foul(self) -> Ending {
        Ending::win(if self.follows_foul { self.to_move } else { !self.to_move }, Reason::Foul)
    }

    pub fn won_by(self, reason: Reason) -> Ending {
        Ending::win(self.to_move, reason)
    }

    pub fn lost_by(self, reason: Reason) -> Ending {
        Ending::win(!self.to_move, reason)
    }
}
