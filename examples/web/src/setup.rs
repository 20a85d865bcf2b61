//! Applies the position editor's changes to a setup, which may be invalid while it is edited.

use serde::{Deserialize, Serialize};
use shogi_core::{Color, InvalidSetup, Piece, PieceKind, Rules, Setup, Square, Strictness};
use shogi_variants::{AnyPosition, Variant};

use crate::Answer;
use crate::board::{Board, ColoredPiece, Spot};

#[derive(Deserialize)]
pub struct Edit {
    variant: String,
    sfen: String,
    change: Option<Change>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Change {
    Put {
        on: Square,
        piece: ColoredPiece,
    },
    /// Adds one piece to a hand.
    Add {
        to: Spot,
    },
    Remove {
        from: Spot,
    },
    Shift {
        from: Spot,
        to: Spot,
    },
    /// Promotes a piece, or if it cannot promote, gives it unpromoted to the other side.
    Cycle {
        on: Square,
    },
    Turn {
        color: Color,
    },
    Clear,
    /// Gives White every piece of the set that is not in play, as a mate problem does.
    Spares,
}

#[derive(Serialize)]
pub struct Edited {
    board: Board,
    fault: Option<String>,
    playable: bool,
}

impl Edit {
    pub fn apply(&self) -> Answer<Edited> {
        let start = self.variant.parse::<Variant>()?.start();
        let mut setup: Setup = self.sfen.trim().parse()?;
        require_drawable(&setup, &start)?;
        if let Some(change) = self.change {
            change.apply(&mut setup, &start)?;
        }
        let fault = |strictness| start.with_setup(&setup, strictness).err();
        let fatal = fault(Strictness::Lenient);
        Ok(Edited {
            board: Board::new(&setup, start.hand_kinds()),
            playable: fatal.is_none(),
            fault: fatal.or_else(|| fault(Strictness::Strict)).map(|fault| fault.to_string()),
        })
    }
}

/// Refuses a setup that the editor cannot draw, since the user could not correct it there.
fn require_drawable(setup: &Setup, start: &AnyPosition) -> Result<(), InvalidSetup> {
    if setup.size() != start.size() {
        return Err(InvalidSetup::WrongSize { expected: start.size(), found: setup.size() });
    }
    if let Some((square, it)) = setup.pieces().find(|(_, it)| !start.kinds().contains(&it.kind)) {
        return Err(InvalidSetup::UnknownPiece { kind: it.kind, square });
    }
    match start.with_setup(setup, Strictness::Lenient) {
        Err(fault @ InvalidSetup::CannotBeHeld { .. }) => Err(fault),
        _ => Ok(()),
    }
}

impl Change {
    fn apply(self, setup: &mut Setup, start: &AnyPosition) -> Answer<()> {
        setup.lion_square = None;
        match self {
            Change::Put { on, piece } => {
                setup.set_piece_at(on, Some(Piece::new(piece.color, piece.kind)))?;
            }
            Change::Add { to: Spot::Hand(piece) } => add_to_hand(setup, start, piece)?,
            Change::Add { to: Spot::Square(_) } => return Err("a square holds one piece".into()),
            Change::Remove { from } => drop(take(setup, from)?),
            Change::Shift { from, to } => match (take(setup, from)?, to) {
                (Some(piece), Spot::Hand(place)) => {
                    add_to_hand(setup, start, Piece::new(place.color, piece.kind))?;
                }
                (Some(piece), Spot::Square(square)) => setup.set_piece_at(square, Some(piece))?,
                (None, _) => {}
            },
            Change::Cycle { on } => {
                setup.set_piece_at(on, setup.piece_at(on).map(|it| next_face(it, start)))?;
            }
            Change::Turn { color } => setup.side_to_move = color,
            Change::Clear => *setup = Setup::empty(start.size()),
            Change::Spares => {
                for &kind in start.hand_kinds() {
                    let spare = in_play(&start.to_setup(), start, kind)
                        .saturating_sub(in_play(setup, start, kind));
                    (0..spare).try_for_each(|_| {
                        add_to_hand(setup, start, Piece::new(Color::White, kind))
                    })?;
                }
            }
        }
        Ok(())
    }
}

fn held_as(start: &AnyPosition, kind: PieceKind) -> Option<PieceKind> {
    start.variant().piece(kind)?.held_as()
}

fn add_to_hand(setup: &mut Setup, start: &AnyPosition, piece: Piece) -> Answer<()> {
    let kind = held_as(start, piece.kind).ok_or("that piece cannot be held in hand")?;
    let count = setup.in_hand(piece.color, kind).checked_add(1).ok_or("the hand is full")?;
    setup.set_in_hand(piece.color, kind, count);
    Ok(())
}

fn take(setup: &mut Setup, from: Spot) -> Result<Option<Piece>, InvalidSetup> {
    match from {
        Spot::Square(square) => {
            let piece = setup.piece_at(square);
            setup.set_piece_at(square, None).map(|()| piece)
        }
        Spot::Hand(piece) => {
            let count = setup.in_hand(piece.color, piece.kind);
            setup.set_in_hand(piece.color, piece.kind, count.saturating_sub(1));
            Ok((count > 0).then_some(piece))
        }
    }
}

fn next_face(Piece { color, kind }: Piece, start: &AnyPosition) -> Piece {
    let front = held_as(start, kind).unwrap_or(kind.unpromoted());
    match start.turned(kind).filter(|_| kind == front) {
        Some(back) => Piece::new(color, back),
        None => Piece::new(!color, front),
    }
}

/// How many pieces would be held as `kind`, on the board and in both hands.
fn in_play(setup: &Setup, start: &AnyPosition, kind: PieceKind) -> usize {
    let on_board = setup.pieces().filter(|(_, it)| held_as(start, it.kind) == Some(kind)).count();
    on_board + Color::ALL.iter().map(|&it| usize::from(setup.in_hand(it, kind))).sum::<usize>()
}
