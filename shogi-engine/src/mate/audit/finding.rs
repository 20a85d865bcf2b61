//! What an audit can find in a problem.

use shogi_core::{Language, Move, PieceKind, Square};

/// A line that leaves the main line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// How many moves of the main line come before it.
    pub ply: usize,
    /// Its moves. There is only the first if no mate follows it, or the limits left no time.
    pub moves: Vec<Move>,
    /// How many pieces the attacker still holds at the mate, if `moves` go that far.
    pub leftover: Option<usize>,
}

/// One thing that a composer or an editor would want to know about a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// The problem has no mate (fuzumi).
    #[doc(alias = "fuzumi")]
    NoMate,
    /// The given solution breaks a rule.
    WrongSolution {
        /// The index of the move at fault, or the length of an unfinished solution.
        ply: usize,
        /// The rule that it breaks.
        fault: SolutionFault,
    },
    /// A defence against the given solution after which there is no mate.
    Refutation(Branch),
    /// A check that mates sooner than the main line (hayazume).
    #[doc(alias = "hayazume")]
    ShorterMate(Branch),
    /// The pieces that the attacker still holds at the end of the main line (komaamari).
    #[doc(alias = "komaamari")]
    Leftover(Vec<(PieceKind, u8)>),
    /// Another way to mate, of the same length or longer (yozume).
    #[doc(alias = "yozume")]
    Cook(Branch),
    /// Another way to mate that the conventions tolerate.
    Dual(Dual, Branch),
    /// A defence as long as the main line. If it too leaves nothing in hand, and is not the last
    /// reply, it is a blemish (hendo).
    #[doc(alias = "hendo")]
    EqualVariation(Branch),
    /// A defence longer than the main line (hencho).
    #[doc(alias = "hencho")]
    LongerVariation(Branch),
    /// Without the piece on this square, the main line still works and has no new flaw
    /// (kazarigoma).
    #[doc(alias = "kazarigoma")]
    UnneededPiece(Square),
    /// The limits left open whether there is a mate, or whether the line found is best play.
    UndecidedSolution,
    /// The limits left open whether this check is a cook, or how long this defence lasts.
    UndecidedMove(Branch),
    /// The limits left open whether the piece on this square is needed.
    UndecidedPiece(Square),
}

/// Why another way to mate is not a cook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dual {
    /// It replaces the last move, of a problem longer than one move.
    LastMove,
    /// It differs only in promoting or not.
    Promotion,
    /// It drops the same piece on the same line, at another distance.
    DropDistance,
    /// It takes longer and rejoins the main line (ukai tejun). It is a blemish.
    Detour,
}

/// The rule that a given solution breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SolutionFault {
    /// The move is illegal.
    Illegal,
    /// The attacker's move gives no check.
    NotCheck,
    /// The defender's move is a futile interposition.
    FutileInterposition,
    /// The solution ends before mate.
    Unfinished,
}

impl Finding {
    /// Whether it makes the problem unsound.
    pub fn is_flaw(&self) -> bool {
        use Finding::{Cook, Leftover, LongerVariation, NoMate, Refutation, ShorterMate};
        matches!(
            self,
            NoMate
                | Finding::WrongSolution { .. }
                | Refutation(_)
                | ShorterMate(_)
                | Leftover(_)
                | Cook(_)
                | LongerVariation(_)
        )
    }

    /// The line that it is about, if there is one.
    pub fn branch(&self) -> Option<&Branch> {
        match self {
            Finding::Refutation(branch)
            | Finding::ShorterMate(branch)
            | Finding::Cook(branch)
            | Finding::Dual(_, branch)
            | Finding::EqualVariation(branch)
            | Finding::LongerVariation(branch)
            | Finding::UndecidedMove(branch) => Some(branch),
            _ => None,
        }
    }

    /// The field's term for it, such as `cook` or `余詰`.
    pub fn term(&self, language: Language) -> &'static str {
        let (english, japanese) = match self {
            Finding::NoMate => ("no mate", "不詰"),
            Finding::WrongSolution { fault, .. } => match fault {
                SolutionFault::Illegal => ("illegal move in the solution", "作意に反則手"),
                SolutionFault::NotCheck => ("no check in the solution", "作意に王手でない手"),
                SolutionFault::FutileInterposition => {
                    ("futile interposition in the solution", "作意に無駄合")
                }
                SolutionFault::Unfinished => ("unfinished solution", "作意が詰んでいない"),
            },
            Finding::Refutation(_) => ("refutation of the solution", "作意不成立"),
            Finding::ShorterMate(_) => ("shorter mate", "早詰"),
            Finding::Leftover(_) => ("leftover", "駒余り"),
            Finding::Cook(_) => ("cook", "余詰"),
            Finding::Dual(Dual::LastMove, _) => ("tolerated dual (last move)", "最終手余詰"),
            Finding::Dual(Dual::Promotion, _) => ("tolerated dual (promotion)", "成・不成非限定"),
            Finding::Dual(Dual::DropDistance, _) => {
                ("tolerated dual (drop distance)", "打ち場所非限定")
            }
            Finding::Dual(Dual::Detour, _) => ("tolerated dual (detour)", "迂回手順"),
            Finding::EqualVariation(Branch { leftover: Some(1..), .. }) => {
                ("equal variation with a leftover", "同手数駒余り")
            }
            Finding::EqualVariation(_) => ("equal variation", "変同"),
            Finding::LongerVariation(_) => ("longer variation", "変長"),
            Finding::UnneededPiece(_) => ("unneeded piece", "飾り駒"),
            Finding::UndecidedSolution => ("undecided solution", "手数未確定"),
            Finding::UndecidedMove(_) => ("undecided move", "未確定の手"),
            Finding::UndecidedPiece(_) => ("undecided piece", "要否未確定の駒"),
        };
        if language == Language::Japanese { japanese } else { english }
    }
}
