//! FEN, the notation for positions of the chess family.

use shogi_core::backend::{read_fen, write_fen};
use shogi_core::{Color, Coordinates, Piece, Rules, Setup, Square, SyntaxError};

use crate::tables::Castle;
use crate::{AnyPosition, Variant, VariantPosition};

/// The letter of each [`Castle::right`].
const RIGHTS: [char; 4] = ['K', 'Q', 'k', 'q'];

impl Variant {
    /// Reads FEN. The setup is unchecked: give it to [`Rules::with_setup`].
    ///
    /// It takes hands in brackets or as one more rank, `~` after a promoted piece, the rooks' files in place of `KQkq`,
    /// and WinBoard's short form without castling and en passant. The fields after the side to move
    /// may be left out. FEN's `w` is [`Color::Black`], the first player.
    ///
    /// # Errors
    ///
    /// If the text is not FEN.
    pub fn read_fen(&self, fen: &str) -> Result<Setup, SyntaxError> {
        let has_hands = !self.tables().hand_kinds.is_empty();
        let (mut setup, letters) = read_fen(fen, Some(self.size().ranks()).filter(|_| has_hands))?;
        for piece in &self.definition().pieces {
            let aliased = setup.pieces().filter(|(_, it)| Some(it.kind) == piece.fen_alias);
            for (square, Piece { color, .. }) in aliased.collect::<Vec<_>>() {
                let piece = Some(Piece::new(color, piece.kind));
                setup.set_piece_at(square, piece).expect("it is this board's square");
            }
        }
        setup.castling = letters.chars().filter_map(|it| self.castling_rook(&setup, it)).collect();
        if !self.tables().has_clock {
            setup.halfmove_clock = 0;
        }
        Ok(setup)
    }

    /// Writes FEN with six fields. Chu's counter-strike square has no place in it.
    pub fn write_fen(&self, setup: &Setup) -> String {
        let is_kept = |&letter: &char| {
            self.castling_rook(setup, letter).is_some_and(|it| setup.castling.contains(&it))
        };
        let letters: String = RIGHTS.into_iter().filter(is_kept).collect();
        let pieces = &self.definition().pieces;
        let has_tilde = |kind| pieces.iter().any(|piece| piece.promotion_choices.contains(&kind));
        write_fen(setup, &self.tables().hand_kinds, &letters, has_tilde)
    }

    /// Reads SFEN, or FEN too if the variant has the [`Coordinates`] of chess. The setup is
    /// unchecked.
    ///
    /// # Errors
    ///
    /// If the text is neither.
    pub fn setup(&self, text: &str) -> Result<Setup, SyntaxError> {
        match self.definition().coordinates {
            Coordinates::Shogi => text.parse(),
            _ => {
                self.read_fen(text).or_else(|why| text.parse().map_err(|other| further(why, other)))
            }
        }
    }

    /// The square of the rook that a castling `letter` stands for.
    fn castling_rook(&self, setup: &Setup, letter: char) -> Option<Square> {
        let (tables, size) = (self.tables(), setup.size());
        let color = if letter.is_ascii_uppercase() { Color::Black } else { Color::White };
        let right = RIGHTS.iter().position(|&it| it == letter);
        let file = match right {
            Some(right) => [1, size.files()][right % 2],
            None => size.files() - (letter.to_ascii_lowercase() as u8 - b'a'),
        };
        let rook = |castle: &Castle| tables.grid.square(castle.rook.from);
        let mut meant = tables.castles.iter().filter(|castle| match right {
            Some(right) => castle.right == right,
            None => castle.king.cell.is(color) && rook(castle).file() == file,
        });
        let stands = |castle: &&Castle| {
            [castle.king, castle.rook].iter().all(|it| {
                setup.piece_at(tables.grid.square(it.from)) == Some(tables.mover(it.cell).piece)
            })
        };
        let castle = meant.clone().find(stands).or_else(|| meant.next());
        castle.map(rook).or_else(|| Square::new(file, [size.ranks(), 1][color.index()]))
    }
}

/// Of the errors of two readings of one text, that of the one that got further.
pub(crate) fn further(preferred: SyntaxError, other: SyntaxError) -> SyntaxError {
    if other.offset() > preferred.offset() { other } else { preferred }
}

impl VariantPosition {
    /// The position as [`Variant::write_fen`] writes it. It has an en passant square only if a piece
    /// stands ready to capture there.
    pub fn to_fen(&self) -> String {
        self.variant().write_fen(&self.to_setup())
    }
}

impl AnyPosition {
    /// The position as FEN. See [`VariantPosition::to_fen`].
    pub fn to_fen(&self) -> String {
        self.variant().write_fen(&self.to_setup())
    }
}
