//! Applies the position editor's changes to a setup, which may be invalid while it is edited.

use serde::{Deserialize, Serialize};
use shogi_core::{
    Color, InvalidSetup, Language, Piece, PieceKind, Rules, Setup, Square, Strictness,
};
use shogi_notation::sfen::PositionLine;
use shogi_variants::{AnyPosition, Variant};

use crate::board::{Board, ColoredPiece, Spot};
use crate::family::position_text;
use crate::wording::{Answer, Refusal, pick, say_in};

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
    /// Promotes a piece, or if it cannot promote, gives it unpromoted to the other side. In
    /// the chess family it only changes sides.
    Cycle {
        on: Square,
    },
    Turn {
        color: Color,
    },
    /// Gives or takes away the right to castle with the rook on `rook`.
    Castling {
        rook: Square,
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
    /// Says which side has no king. That is no fault, since a mate problem has only one.
    kingless: Option<String>,
    /// Every right to castle that the variant's start has.
    rights: Vec<Right>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Right {
    rook: Square,
    color: Color,
    /// `O-O` or `O-O-O`.
    name: &'static str,
    /// Whether the king and the rook stand where they started.
    is_possible: bool,
    is_kept: bool,
}

fn rights(setup: &Setup, start: &AnyPosition) -> Vec<Right> {
    let right = |rook: Square| {
        let color = start.piece_at(rook)?.color;
        let (king, _) =
            start.pieces().find(|(_, it)| it.color == color && start.is_royal(it.kind))?;
        Some(Right {
            rook,
            color,
            name: if rook.file() < king.file() { "O-O" } else { "O-O-O" },
            is_possible: [king, rook].iter().all(|&it| setup.piece_at(it) == start.piece_at(it)),
            is_kept: setup.castling.contains(&rook),
        })
    };
    let mut rights: Vec<_> = start.to_setup().castling.into_iter().filter_map(right).collect();
    rights.sort_by_key(|it| (it.color.index(), it.name));
    rights
}

impl Edit {
    pub fn apply(&self, language: Language) -> Answer<Edited> {
        let start = self.variant.parse::<Variant>()?.start();
        let mut setup = start.variant().setup(self.sfen.trim())?;
        require_drawable(&setup, &start).map_err(|why| Refusal::within(&why, &start))?;
        if let Some(change) = self.change {
            change.apply(&mut setup, &start)?;
        }
        let describe = |fault: InvalidSetup| say_in(language, &fault, &start);
        let fatal = match start.with_setup(&setup, Strictness::Lenient) {
            Ok(position) => why_over(&position, language),
            Err(fault) => Some(describe(fault)),
        };
        let has_king = |&color: &Color| {
            setup.pieces().any(|(_, it)| it.color == color && start.is_royal(it.kind))
        };
        let kingless = Color::ALL.into_iter().find(|it| !has_king(it)).map(|color| {
            let side = start.side_name(color, language);
            let royal = start.names(PieceKind::KING).filter(|_| start.is_chess_family());
            let (king, kanji) = royal.map_or(("king", "玉"), |it| (it.english, it.kanji));
            pick(language, format!("{side} has no {king}"), format!("{side}の{kanji}がありません"))
        });
        Ok(Edited {
            board: Board::new(&setup, &start),
            playable: fatal.is_none(),
            fault: fatal
                .or_else(|| start.with_setup(&setup, Strictness::Strict).err().map(describe)),
            kingless,
            rights: rights(&setup, &start),
        })
    }
}

/// Why no game can begin in `position`, if none can.
fn why_over(position: &AnyPosition, language: Language) -> Option<String> {
    if position.pieces().next().is_none() {
        return Some(pick(language, "the board is empty", "盤上に駒がありません").to_owned());
    }
    let outcome = say_in(language, &position.outcome()?, position);
    let english = format!("the game is already over: {outcome}");
    Some(pick(language, english, format!("すでに終局しています（{outcome}）")))
}

/// Text that was typed or pasted into the editor: an SFEN or FEN, or a USI or UCI line.
#[derive(Deserialize)]
pub struct Paste {
    variant: String,
    text: String,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Pasted {
    Position {
        sfen: String,
    },
    Fault {
        error: String,
        /// The other variants in which the text is a position.
        fits: Vec<String>,
    },
}

impl Paste {
    pub fn read(&self, language: Language) -> Answer<Pasted> {
        let variant = self.variant.parse()?;
        Ok(match self.setup_in(&variant) {
            Ok(setup) => Pasted::Position { sfen: position_text(&variant, &setup) },
            Err(why) => {
                let fits = Variant::built_in().filter(|it| self.setup_in(it).is_ok());
                let fits = fits.map(|it| it.to_string()).collect();
                Pasted::Fault { error: why.text(language), fits }
            }
        })
    }

    fn setup_in(&self, variant: &Variant) -> Answer<Setup> {
        let start = variant.start();
        let line = PositionLine::parse_in(&self.text, &start)?;
        match line.setup() {
            // A faulty setup is taken as it is, so that it can be corrected.
            Some(setup) if line.moves().is_empty() => {
                require_drawable(setup, &start).map_err(|why| Refusal::within(&why, &start))?;
                Ok(setup.clone())
            }
            _ => Ok(line
                .to_position(&start)
                .map_err(|why| Refusal::within(&why, &start))?
                .to_setup()),
        }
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
        // These tell of the moves that led to the position, so a new position has none.
        if !matches!(self, Change::Castling { .. }) {
            (setup.lion_square, setup.en_passant, setup.halfmove_clock) = (None, None, 0);
        }
        match self {
            Change::Put { on, piece } => {
                setup.set_piece_at(on, Some(Piece::new(piece.color, piece.kind)))?;
            }
            Change::Add { to: Spot::Hand(piece) } => add_to_hand(setup, start, piece)?,
            Change::Add { to: Spot::Square(_) } => {
                return Err(Refusal::new(
                    "a square holds one piece",
                    "一つのマスに置ける駒は一枚です",
                ));
            }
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
            Change::Castling { rook } => {
                if !setup.castling.remove(&rook) {
                    setup.castling.insert(rook);
                }
            }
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
        let kept = rights(setup, start).into_iter().filter(|it| it.is_kept && it.is_possible);
        setup.castling = kept.map(|it| it.rook).collect();
        Ok(())
    }
}

fn held_as(start: &AnyPosition, kind: PieceKind) -> Option<PieceKind> {
    start.variant().piece(kind)?.held_as()
}

fn add_to_hand(setup: &mut Setup, start: &AnyPosition, piece: Piece) -> Answer<()> {
    let unheld = || Refusal::new("that piece cannot be held in hand", "その駒は持ち駒にできません");
    let full = || Refusal::new("the hand is full", "これ以上は持てません");
    let kind = held_as(start, piece.kind).ok_or_else(unheld)?;
    let count = setup.in_hand(piece.color, kind).checked_add(1).ok_or_else(full)?;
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
    if start.is_chess_family() {
        return Piece::new(!color, kind);
    }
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
