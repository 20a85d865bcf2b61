//! A composed problem: its diagram with the spare pieces, and its intended solution.

use std::fmt;

use shogi_core::{Color, Glossary, Localize, Move, PieceKind, Rules, Setup, Square, Strictness};
use shogi_notation::Record;
use shogi_variants::{AnyPosition, AnyRules, CheckRule, Variant};

/// A mate problem under the composers' rules.
///
/// The side to move attacks, and the defender holds every piece of the set that is not on the board
/// or in the attacker's hand. The attacker takes the quickest mate and the defender the longest. A
/// futile interposition (mudaai) is neither played nor counted.
#[doc(alias = "tsume", alias = "mudaai")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    position: AnyPosition,
    solution: Vec<Move>,
}

/// The variant lets a player ignore a check, as chu does, so it has no mate problems.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[error(
    "the mate solver needs a variant in which a check must be answered, and {variant} is not one"
)]
#[serde(tag = "code", rename = "no-check-rule")]
#[non_exhaustive]
pub struct NoCheckRule {
    /// The name of the variant.
    pub variant: String,
}

impl Problem {
    /// The problem with this diagram. The spare pieces are added to the defender's hand.
    ///
    /// # Errors
    ///
    /// If the variant lets a player ignore a check.
    pub fn new(position: &impl AnyRules) -> Result<Problem, NoCheckRule> {
        let position = with_check_rule(position)?;
        let (variant, defender) = (position.variant(), !position.side_to_move());
        let mut setup = position.to_setup();
        for &kind in position.hand_kinds() {
            let in_set = count(variant, &variant.definition().start, kind);
            let spare = in_set.saturating_sub(count(variant, &setup, kind));
            add_to_hand(&mut setup, defender, kind, u8::try_from(spare).unwrap_or(u8::MAX));
        }
        let complete = position.with_setup(&setup, Strictness::Lenient);
        Ok(Problem { position: complete.unwrap_or(position), solution: Vec::new() })
    }

    /// Sets the composer's solution, which an [audit](super::Solver::audit) then checks.
    #[must_use]
    pub fn with_solution(self, moves: impl IntoIterator<Item = Move>) -> Problem {
        Problem { solution: moves.into_iter().collect(), ..self }
    }

    /// The diagram, with the spare pieces in the defender's hand.
    pub fn position(&self) -> &AnyPosition {
        &self.position
    }

    /// The composer's solution. It is empty if none was given.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// The diagram with the piece on `square` among the spare ones, if that is a position.
    pub(super) fn without(&self, square: Square) -> Option<AnyPosition> {
        let mut setup = self.position.to_setup();
        let piece = setup.piece_at(square)?;
        setup.set_piece_at(square, None).ok()?;
        if let Some(kind) = self.position.variant().piece(piece.kind)?.held_as() {
            add_to_hand(&mut setup, !self.position.side_to_move(), kind, 1);
        }
        self.position.with_setup(&setup, Strictness::Lenient).ok()
    }
}

/// The start of the record is the diagram, and its main line the solution.
impl TryFrom<&Record> for Problem {
    type Error = NoCheckRule;

    fn try_from(record: &Record) -> Result<Problem, NoCheckRule> {
        let foul = record.foul().map(|(mv, _)| mv);
        Ok(Problem::new(record.start())?.with_solution(record.moves().chain(foul)))
    }
}

impl NoCheckRule {
    /// A name for the error that stays the same in every release: `no-check-rule`.
    pub fn code(&self) -> &'static str {
        "no-check-rule"
    }
}

impl Localize for NoCheckRule {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        write!(f, "{}では王手を放置できるため、詰み探索はできません", self.variant)
    }
}

/// `position`, if its variant has a check rule.
pub fn with_check_rule(position: &impl AnyRules) -> Result<AnyPosition, NoCheckRule> {
    let position: AnyPosition = position.clone().into();
    match position.variant().definition().endings.check {
        CheckRule::MayIgnore => Err(NoCheckRule { variant: position.variant_name().to_owned() }),
        _ => Ok(position),
    }
}

/// How many pieces of `setup`, on the board or in a hand, are held as `kind`.
fn count(variant: &Variant, setup: &Setup, kind: PieceKind) -> usize {
    let held_as = |face| variant.piece(face).and_then(|piece| piece.held_as());
    let on_board = setup.pieces().filter(|(_, piece)| held_as(piece.kind) == Some(kind)).count();
    on_board + Color::ALL.iter().map(|&it| usize::from(setup.in_hand(it, kind))).sum::<usize>()
}

fn add_to_hand(setup: &mut Setup, color: Color, kind: PieceKind, count: u8) {
    setup.set_in_hand(color, kind, setup.in_hand(color, kind).saturating_add(count));
}
