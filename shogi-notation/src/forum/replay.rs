//! Carries out a turn as it is written, whatever the rules say.

use shogi_core::{Rules, Square};

use super::board::{Board, Table};
use super::error::Fault;
use super::grid::Slot;
use super::piece::PieceRef;
use super::turn::{Part, Turn, spelt};
use super::vocabulary::Known;
use super::{Side, referee};
use crate::diagram::scene::Marks;

/// The most kinds of piece in all hands together.
const MAX_HELD_KINDS: usize = 512;

impl Board {
    /// After an error the board is part of the way through `turn`.
    pub(super) fn play(&mut self, turn: &Turn) -> Result<(), Fault> {
        let table = self.table.clone();
        let mover = self.mover(turn);
        self.marks = Marks::default();
        for part in &turn.parts {
            match part {
                Part::Move { from, to, becomes, to_hand } => {
                    let resolve = |it: &PieceRef| table.vocabulary.resolve(it, mover);
                    let to_hand = to_hand.as_ref().map(resolve).transpose()?;
                    let piece = self.lift(*from)?;
                    let piece = match becomes {
                        Some(becomes) => promoted(&table, &piece, becomes)?,
                        None => piece,
                    };
                    let captured = self.put(piece, *to)?;
                    self.keep(to_hand, captured, mover)?;
                }
                Part::Place { piece, to } => {
                    let piece = table.vocabulary.resolve(piece, mover)?;
                    self.take_from_hand(&piece, mover);
                    self.put(piece, *to)?;
                }
                Part::Remove { from } => drop(self.lift(*from)?),
            }
        }
        self.follow_rules(turn);
        let next = table.players.iter().position(|&player| player == mover).map_or(0, |at| at + 1);
        self.to_move = table.players[next % table.players.len()];
        Ok(())
    }

    /// Whoever owns the first piece that moves or is placed, so that a post may start with White.
    fn mover(&self, turn: &Turn) -> Side {
        let owner = match &turn.parts[0] {
            Part::Move { from, .. } => self.piece_at(*from).map(|piece| piece.side),
            Part::Place { piece, .. } => {
                self.table.vocabulary.resolve(piece, self.to_move).ok().map(|it| it.piece.side)
            }
            Part::Remove { .. } => None,
        };
        owner.filter(|&side| side != Side::Neutral).unwrap_or(self.to_move)
    }

    /// Keeps the position in step while the game is legal. It shows a promotion that the rules
    /// compel and the post leaves out.
    fn follow_rules(&mut self, turn: &Turn) {
        let vocabulary = &self.table.vocabulary;
        self.position = self.position.take().and_then(|mut position| {
            let mv = referee::to_move(turn, &position, vocabulary).ok()?;
            position.play(mv).ok()?;
            let kind = position.piece_at(mv.destination())?.kind;
            let index = self.grid.index(mv.destination())?;
            if let Slot::Piece(known) = &mut self.grid.slots[index]
                && known.kind != Some(kind)
            {
                *known = Known::new(
                    vocabulary.set.by_kind(kind)?,
                    known.piece.side,
                    known.piece.rotation,
                );
            }
            Some(position)
        });
    }

    fn replace(&mut self, square: Square, slot: Slot<Known>) -> Result<Option<Known>, Fault> {
        let index =
            self.grid.index(square).ok_or_else(|| Fault::NoSuchSquare { square: spelt(square) })?;
        self.marks.left.retain(|&marked| marked != square);
        self.marks.reached.retain(|&marked| marked != square);
        match std::mem::replace(&mut self.grid.slots[index], slot) {
            Slot::Piece(known) => Ok(Some(known)),
            Slot::Missing | Slot::Empty => Ok(None),
        }
    }

    fn lift(&mut self, square: Square) -> Result<Known, Fault> {
        let lifted = self.replace(square, Slot::Empty)?;
        self.marks.left.push(square);
        lifted.ok_or_else(|| Fault::EmptySquare { square: spelt(square) })
    }

    /// Returns the piece that stood on `square`.
    fn put(&mut self, known: Known, square: Square) -> Result<Option<Known>, Fault> {
        let captured = self.replace(square, Slot::Piece(known))?;
        self.marks.reached.push(square);
        Ok(captured)
    }

    /// Puts in a hand what the move names, or in a game with drops, the enemy that it captured.
    fn keep(
        &mut self,
        named: Option<Known>,
        captured: Option<Known>,
        mover: Side,
    ) -> Result<(), Fault> {
        let table = &self.table;
        let captured = captured.filter(|it| it.piece.side != mover && table.keeps(it));
        let kept = named.or_else(|| captured.map(|it| table.vocabulary.held(&it, mover)));
        let Some(mut kept) = kept else {
            return Ok(());
        };
        kept.piece.side = holder(&kept, mover);
        self.add_to_hand(kept, 1)
    }

    pub(super) fn add_to_hand(&mut self, mut known: Known, count: u32) -> Result<(), Fault> {
        if let Some(index) = self.find_held(&known, known.piece.side) {
            self.hands[index].1 += count;
        } else if self.hands.len() < MAX_HELD_KINDS {
            let order = self.table.vocabulary.set.initial.hand_kinds();
            let rank = |it: &Known| order.iter().take_while(|&&kind| Some(kind) != it.kind).count();
            let index = self.hands.partition_point(|(held, _)| rank(held) <= rank(&known));
            known.piece.rotation = None;
            self.hands.insert(index, (known, count));
        } else {
            return Err(Fault::PastLimit { what: "kinds of piece in hand", limit: MAX_HELD_KINDS });
        }
        Ok(())
    }

    /// A piece that nobody holds comes from outside the game.
    fn take_from_hand(&mut self, known: &Known, mover: Side) {
        let holder = holder(known, mover);
        let other_face = || self.find_held(&self.table.vocabulary.held(known, holder), holder);
        if let Some(index) = self.find_held(known, holder).or_else(other_face) {
            self.hands[index].1 -= 1;
            self.hands.retain(|&(_, count)| count > 0);
        }
    }

    fn find_held(&self, known: &Known, holder: Side) -> Option<usize> {
        self.hands.iter().position(|(held, _)| held.piece.side == holder && held.key == known.key)
    }
}

fn holder(known: &Known, mover: Side) -> Side {
    if known.piece.side == Side::Neutral { mover } else { known.piece.side }
}

/// What `known` turns into. A name that two faces share means the promoted one here.
fn promoted(table: &Table, known: &Known, becomes: &PieceRef) -> Result<Known, Fault> {
    let mut named = table.vocabulary.resolve(becomes, known.piece.side)?;
    if let Some(turned) = table.vocabulary.turned(known).filter(|turned| turned.key == named.key) {
        (named.kind, named.face) = (turned.kind, turned.face);
    }
    if named.piece.side == known.piece.side {
        named.piece.rotation = named.piece.rotation.or(known.piece.rotation);
    }
    Ok(named)
}
