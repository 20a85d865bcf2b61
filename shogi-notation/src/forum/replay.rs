//! Carries out a turn as it is written, whatever the rules say.

use shogi_core::{Rules, Square};

use super::Side;
use super::board::{Board, Settings};
use super::error::Fault;
use super::grid::Slot;
use super::piece::PieceRef;
use super::to_move::to_move;
use super::turn::{Part, Turn, square_text};
use super::vocabulary::ResolvedPiece;
use crate::diagram::scene::Marks;

/// The most kinds of piece in all hands together.
const MAX_HELD_KINDS: usize = 512;

impl Board {
    /// Carries out `turn`. After an error the board is left with only some of its parts done.
    pub(super) fn play(&mut self, turn: &Turn) -> Result<(), Fault> {
        let settings = self.settings.clone();
        let mover = self.mover(turn);
        self.marks = Marks::default();
        for part in &turn.parts {
            match part {
                Part::Move { from, to, becomes, to_hand } => {
                    let resolve = |it: &PieceRef| settings.vocabulary.resolve(it, mover);
                    let to_hand = to_hand.as_ref().map(resolve).transpose()?;
                    let piece = self.lift(*from)?;
                    let piece = match becomes {
                        Some(becomes) => promoted(&settings, &piece, becomes)?,
                        None => piece,
                    };
                    let captured = self.put(piece, *to)?;
                    self.capture_to_hand(to_hand, captured, mover)?;
                }
                Part::Place { piece, to } => {
                    let piece = settings.vocabulary.resolve(piece, mover)?;
                    self.take_from_hand(&piece, mover);
                    self.put(piece, *to)?;
                }
                Part::Remove { from } => drop(self.lift(*from)?),
            }
        }
        self.follow_rules(turn);
        let next =
            settings.players.iter().position(|&player| player == mover).map_or(0, |at| at + 1);
        self.to_move = settings.players[next % settings.players.len()];
        Ok(())
    }

    /// The owner of the first piece that moves or is placed. This lets a post start with White.
    fn mover(&self, turn: &Turn) -> Side {
        let owner = match &turn.parts[0] {
            Part::Move { from, .. } => self.piece_at(*from).map(|piece| piece.side),
            Part::Place { piece, .. } => {
                self.settings.vocabulary.resolve(piece, self.to_move).ok().map(|it| it.piece.side)
            }
            Part::Remove { .. } => None,
        };
        owner.filter(|&side| side != Side::Neutral).unwrap_or(self.to_move)
    }

    /// Plays `turn` on the checked position too, as long as the game is legal. A compulsory
    /// promotion that the post leaves out is then copied to the grid.
    fn follow_rules(&mut self, turn: &Turn) {
        let vocabulary = &self.settings.vocabulary;
        self.position = self.position.take().and_then(|mut position| {
            let mv = to_move(turn, &position, vocabulary).ok()?;
            position.play(mv).ok()?;
            let kind = position.piece_at(mv.destination())?.kind;
            let index = self.grid.index(mv.destination())?;
            if let Slot::Piece(known) = &mut self.grid.slots[index]
                && known.kind != Some(kind)
            {
                *known = ResolvedPiece::new(
                    vocabulary.set.by_kind(kind)?,
                    known.piece.side,
                    known.piece.rotation,
                );
            }
            Some(position)
        });
    }

    fn replace(
        &mut self,
        square: Square,
        slot: Slot<ResolvedPiece>,
    ) -> Result<Option<ResolvedPiece>, Fault> {
        let index = self
            .grid
            .index(square)
            .ok_or_else(|| Fault::NoSuchSquare { square: square_text(square) })?;
        self.marks.left.retain(|&marked| marked != square);
        self.marks.reached.retain(|&marked| marked != square);
        match std::mem::replace(&mut self.grid.slots[index], slot) {
            Slot::Piece(known) => Ok(Some(known)),
            Slot::Missing | Slot::Empty => Ok(None),
        }
    }

    fn lift(&mut self, square: Square) -> Result<ResolvedPiece, Fault> {
        let lifted = self.replace(square, Slot::Empty)?;
        self.marks.left.push(square);
        lifted.ok_or_else(|| Fault::EmptySquare { square: square_text(square) })
    }

    /// Returns the piece that stood on `square`.
    fn put(
        &mut self,
        known: ResolvedPiece,
        square: Square,
    ) -> Result<Option<ResolvedPiece>, Fault> {
        let captured = self.replace(square, Slot::Piece(known))?;
        self.marks.reached.push(square);
        Ok(captured)
    }

    /// Adds to a hand the piece after `x=`, or else, in a game with drops, the captured piece.
    fn capture_to_hand(
        &mut self,
        named: Option<ResolvedPiece>,
        captured: Option<ResolvedPiece>,
        mover: Side,
    ) -> Result<(), Fault> {
        let settings = &self.settings;
        let captured = captured.filter(|it| it.piece.side != mover && settings.goes_to_hand(it));
        let kept = named.or_else(|| captured.map(|it| settings.vocabulary.held(&it, mover)));
        let Some(mut kept) = kept else {
            return Ok(());
        };
        kept.piece.side = holder(&kept, mover);
        self.add_to_hand(kept, 1)
    }

    pub(super) fn add_to_hand(
        &mut self,
        mut known: ResolvedPiece,
        count: u32,
    ) -> Result<(), Fault> {
        if let Some(index) = self.find_held(&known, known.piece.side) {
            self.hands[index].1 += count;
        } else if self.hands.len() < MAX_HELD_KINDS {
            let order = self.settings.vocabulary.set.initial.hand_kinds();
            let rank = |it: &ResolvedPiece| {
                order.iter().take_while(|&&kind| Some(kind) != it.kind).count()
            };
            let index = self.hands.partition_point(|(held, _)| rank(held) <= rank(&known));
            known.piece.rotation = None;
            self.hands.insert(index, (known, count));
        } else {
            return Err(Fault::PastLimit { what: "kinds of piece in hand", limit: MAX_HELD_KINDS });
        }
        Ok(())
    }

    /// Does nothing if the piece is not in hand, since a post may place any piece.
    fn take_from_hand(&mut self, known: &ResolvedPiece, mover: Side) {
        let holder = holder(known, mover);
        let other_face = || self.find_held(&self.settings.vocabulary.held(known, holder), holder);
        if let Some(index) = self.find_held(known, holder).or_else(other_face) {
            self.hands[index].1 -= 1;
            self.hands.retain(|&(_, count)| count > 0);
        }
    }

    fn find_held(&self, known: &ResolvedPiece, holder: Side) -> Option<usize> {
        self.hands.iter().position(|(held, _)| held.piece.side == holder && held.key == known.key)
    }
}

fn holder(known: &ResolvedPiece, mover: Side) -> Side {
    if known.piece.side == Side::Neutral { mover } else { known.piece.side }
}

/// What `known` turns into. A name that two faces share means the promoted one here.
fn promoted(
    settings: &Settings,
    known: &ResolvedPiece,
    becomes: &PieceRef,
) -> Result<ResolvedPiece, Fault> {
    let mut named = settings.vocabulary.resolve(becomes, known.piece.side)?;
    if let Some(turned) = settings.vocabulary.turned(known).filter(|turned| turned.key == named.key)
    {
        (named.kind, named.face) = (turned.kind, turned.face);
    }
    if named.piece.side == known.piece.side {
        named.piece.rotation = named.piece.rotation.or(known.piece.rotation);
    }
    Ok(named)
}
