//! How a game ended.

use core::fmt;

use crate::{Color, Glossary, Localize};

/// The result of a finished game. It displays as a sentence: `Black wins by checkmate`.
/// [`display_in`](Localize::display_in) names the winner as the variant does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Outcome {
    /// The winner, or `None` for a draw.
    pub winner: Option<Color>,
    /// What ended the game.
    pub reason: Reason,
}

impl Outcome {
    /// A win for `winner`.
    pub const fn win(winner: Color, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), reason }
    }

    /// A draw.
    pub const fn draw(reason: Reason) -> Outcome {
        Outcome { winner: None, reason }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fmt_english(f, Glossary::plain())
    }
}

/// What ended a game. It displays as one fixed word for programs: `perpetual-check`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reason {
    /// The loser is in check and has no legal move (tsumi).
    #[doc(alias = "tsumi")]
    Checkmate,
    /// The loser is not in check but has no legal move.
    NoMoves,
    /// A position recurred too often (sennichite).
    #[doc(alias = "sennichite")]
    Repetition,
    /// The loser repeated a position by checking on every move.
    PerpetualCheck,
    /// The players agreed to count points (jishogi).
    #[doc(alias = "jishogi")]
    Impasse,
    /// A valid entering-king declaration (nyugyoku sengen).
    #[doc(alias = "nyugyoku")]
    Declaration,
    /// The loser declared without meeting the conditions.
    FalseDeclaration,
    /// A king reached the square or rank that wins under a try rule.
    Try,
    /// The game reached its limit of plies.
    MoveLimit,
    /// The loser resigned (toryo).
    #[doc(alias = "toryo")]
    Resignation,
    /// The players agreed to a draw.
    Agreement,
    /// The loser ran out of time.
    Time,
    /// The loser broke a rule (hansoku).
    #[doc(alias = "hansoku")]
    Foul,
    /// The loser's last royal piece was captured, in a variant with no check rule.
    RoyalCaptured,
    /// The loser has only a royal piece left, as in chu and shatranj. If both players have, it is a draw.
    BareKing,
    /// The winner gave check, in a variant where that wins.
    Check,
    /// The side to move is not in check but has no legal move, in a variant where that does not
    /// lose.
    Stalemate,
    /// Too many plies went by without progress, as under the fifty-move rule of chess.
    #[doc(alias = "fifty")]
    MoveCount,
    /// Neither player has the pieces to give checkmate.
    InsufficientMaterial,
    /// The loser repeated a position by chasing one piece on every move, as in xiangqi.
    PerpetualChase,
}

impl Reason {
    /// The stable word, and the phrase that follows "Black wins" or "Draw".
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Reason::Checkmate => ("checkmate", "by checkmate"),
            Reason::NoMoves => ("no-moves", "as the opponent has no legal move"),
            Reason::Repetition => ("repetition", "by repetition"),
            Reason::PerpetualCheck => ("perpetual-check", "as the opponent gave perpetual check"),
            Reason::Impasse => ("impasse", "by impasse"),
            Reason::Declaration => ("declaration", "by entering-king declaration"),
            Reason::FalseDeclaration => ("false-declaration", "as the opponent declared falsely"),
            Reason::Try => ("try", "by the try rule"),
            Reason::MoveLimit => ("move-limit", "at the move limit"),
            Reason::Resignation => ("resignation", "by resignation"),
            Reason::Agreement => ("agreement", "by agreement"),
            Reason::Time => ("time", "on time"),
            Reason::Foul => ("foul", "by the opponent's foul"),
            Reason::RoyalCaptured => ("royal-captured", "by capturing the last royal piece"),
            Reason::BareKing => ("bare-king", "by the bare-king rule"),
            Reason::Check => ("check", "by giving check"),
            Reason::Stalemate => ("stalemate", "by stalemate"),
            Reason::MoveCount => ("move-count", "by the move-count rule"),
            Reason::InsufficientMaterial => ("insufficient-material", "by insufficient material"),
            Reason::PerpetualChase => ("perpetual-chase", "as the opponent chased perpetually"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words().0)
    }
}

impl Localize for Outcome {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let how = self.reason.words().1;
        match self.winner {
            Some(winner) => write!(f, "{} wins {how}", glossary.side(winner)),
            None => write!(f, "Draw {how}"),
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let reason = glossary.show(&self.reason);
        match self.winner {
            Some(winner) => write!(f, "{reason}により{}の勝ち", glossary.show(&winner)),
            None => write!(f, "{reason}により引き分け"),
        }
    }
}

impl Localize for Reason {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        f.write_str(match self {
            Reason::Checkmate => "詰み",
            Reason::NoMoves => "手詰まり",
            Reason::Repetition => "千日手",
            Reason::PerpetualCheck => "連続王手の千日手",
            Reason::Impasse => "持将棋",
            Reason::Declaration => "入玉宣言",
            Reason::FalseDeclaration => "宣言失敗",
            Reason::Try => "トライ",
            Reason::MoveLimit => "最大手数",
            Reason::Resignation => "投了",
            Reason::Agreement => "合意",
            Reason::Time => "時間切れ",
            Reason::Foul => "反則",
            Reason::RoyalCaptured => "玉取り",
            Reason::BareKing => "駒枯れ",
            Reason::Check => "王手",
            Reason::Stalemate => "ステイルメイト",
            Reason::MoveCount => "無進展手数の規定",
            Reason::InsufficientMaterial => "戦力不足",
            Reason::PerpetualChase => "連続追いの千日手",
        })
    }
}
