//! A position of any variant as the tags that start a document.

use shogi_core::Rules;
use shogi_variants::Variant;

use super::document::write_block;
use super::error::{Fault, Place, excerpt};
use super::piece_set::{Drops, PieceSet};
use super::tag::{self, Tag};
use super::{Block, Document, ForumError, read};

/// The board of `position` in FFEN, which has no hands, turn or move number.
///
/// ```
/// use shogi_variants::Variant;
///
/// let ffen = shogi_notation::forum::ffen(&Variant::mini().start());
/// assert!(ffen.ends_with("/4P/5/p4/k(bgoldgeneral)(bsilvergeneral)br"));
/// ```
pub fn ffen(position: &impl Rules) -> String {
    PieceSet::of(&Variant::of(position)).grid(&position.to_setup()).to_string()
}

impl Document {
    /// A `[shogivarboard]` if the board alone describes `position`. Otherwise a `[shogivariant]`
    /// without turns, with `SFEN` and `Variant` tags for the hands, the turn and the rules.
    ///
    /// # Errors
    ///
    /// If SFEN cannot hold the position, as when play has taken its move number past the limit,
    /// or it is of the chess family.
    pub fn from_position(position: &impl Rules) -> Result<Document, ForumError> {
        if position.is_chess_family() {
            return Err(unsupported(position));
        }
        let variant = Variant::of(position);
        let set = PieceSet::of(&variant);
        let tags = start_tags(position, &set, Block::Board);
        let text = match tags.len() {
            1 => write_block(Block::Board, &tags, &[]),
            _ => write_block(Block::Game, &start_tags(position, &set, Block::Game), &[]),
        };
        read(&text).with_variant(variant).single()
    }
}

/// The error for a variant that the syntax cannot hold.
pub(super) fn unsupported(like: &impl Rules) -> ForumError {
    let variant = excerpt(like.variant_name());
    Place::START.error(Fault::UnsupportedVariant { variant })
}

/// The `FEN` tag, and any other tags that `block` needs to describe `position` exactly.
pub(super) fn start_tags(position: &impl Rules, set: &PieceSet, block: Block) -> Vec<Tag> {
    let setup = position.to_setup();
    let grid = set.grid(&setup);
    let fen = PieceSet::preset_showing(&grid).map_or_else(|| grid.to_string(), str::to_owned);
    let drops = if block == Block::Game { set.drops() } else { Drops::Unused };
    let recognised = PieceSet::recognise(&grid, drops, None);

    let mut tags = vec![Tag::new(tag::FEN, Some(&fen))];
    if drops == Drops::Used {
        tags.push(Tag::new(tag::USE_DROPS, None));
    }
    if recognised.is_none_or(|it| it.variant() != set.variant()) {
        tags.push(Tag::new(tag::VARIANT, Some(position.variant_name())));
    }
    if set.setup(&grid) != Some(setup) {
        tags.push(Tag::new(tag::SFEN, Some(&position.to_string())));
    }
    tags
}
