//! One block of a post: its tags, its turns, and the boards that they lead to.

use std::fmt;
use std::str::FromStr;

use shogi_variants::{AnyPosition, Variant};

use super::board::Board;
use super::error::{ForumError, Locator, Place};
use super::post::Syntax;
use super::tag::{self, Tag};
use super::turn::Turn;
use super::{ending, read, start, typed};

/// The length past which a line of turns is broken.
const LINE_LENGTH: usize = 80;

/// The two kinds of block in a post.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    /// `[shogivariant]`: tags and turns.
    Game,
    /// `[shogivarboard]`: only a setup, which becomes the document's `FEN` tag.
    Board,
}

impl Block {
    pub(super) fn opening(self) -> &'static str {
        match self {
            Block::Game => "[shogivariant]",
            Block::Board => "[shogivarboard]",
        }
    }

    pub(super) fn closing(self) -> &'static str {
        match self {
            Block::Game => "[/shogivariant]",
            Block::Board => "[/shogivarboard]",
        }
    }
}

/// A game or a board from a forum post. Its turns can all be carried out, but need not be legal.
///
/// It displays as forum text, which parses back to an equal document. Parsing takes a post with
/// exactly one block; [`read`] takes any number.
#[derive(Clone, Debug)]
pub struct Document {
    block: Block,
    tags: Vec<Tag>,
    turns: Vec<Turn>,
    start: Board,
    pub(super) place: Place,
    pub(super) turn_places: Vec<Place>,
    /// The start as a checked position, or the reason why it cannot be one.
    pub(super) position: Result<AnyPosition, ForumError>,
}

impl Document {
    /// Resolves the piece names in `syntax`, and checks that every turn can be carried out.
    pub(super) fn assemble(
        syntax: Syntax<'_>,
        mut locator: Locator<'_>,
        own: Option<&Variant>,
    ) -> Result<Document, ForumError> {
        let place = locator.advance_to(syntax.start);
        let (start, position) = start::read(&syntax, &locator, own)?;
        let mut board = start.clone();
        let mut turn_places = Vec::with_capacity(syntax.turns.len());
        for (text, turn) in &syntax.turns {
            let place = locator.advance_to(text);
            board.play(turn).map_err(|fault| place.error(fault))?;
            turn_places.push(place);
        }
        let mut tags = syntax.tags.iter().map(|raw| raw.to_tag()).collect();
        let typed = syntax.closing.and_then(|text| typed::tags_for(text, board.side_to_move()));
        ending::add_typed(&mut tags, typed.unwrap_or_default());
        let turns = syntax.turns.into_iter().map(|(_, turn)| turn).collect();
        Ok(Document { block: syntax.block, tags, turns, start, place, turn_places, position })
    }

    /// Whether it is a game or a bare board.
    pub fn block(&self) -> Block {
        self.block
    }

    /// Every tag in the order of the post, unknown ones too.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// The value of the first tag called `name`, in any case. A tag without a value gives `""`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.is(name)).map(|tag| tag.value().unwrap_or_default())
    }

    /// The turns in order.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The board before the first turn.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board after the last turn.
    pub fn end(&self) -> Board {
        self.turns.iter().fold(self.start.clone(), after)
    }

    /// The board after `turns` turns, if there are that many.
    pub fn board_after(&self, turns: usize) -> Option<Board> {
        Some(self.turns.get(..turns)?.iter().fold(self.start.clone(), after))
    }

    /// The start, and then the board after each turn.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let mut turns = self.turns.iter();
        let next = move |board: &Board| turns.next().map(|turn| after(board.clone(), turn));
        std::iter::successors(Some(self.start.clone()), next)
    }
}

fn after(mut board: Board, turn: &Turn) -> Board {
    board.play(turn).expect("a document was replayed when it was read");
    board
}

/// Documents are equal when their tags and turns are. Their places in a post are not compared.
impl PartialEq for Document {
    fn eq(&self, other: &Document) -> bool {
        (self.block, &self.tags, &self.turns) == (other.block, &other.tags, &other.turns)
    }
}

impl Eq for Document {}

impl FromStr for Document {
    type Err = ForumError;

    fn from_str(post: &str) -> Result<Document, ForumError> {
        read(post).single()
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_block(self.block, &self.tags, &self.turns))
    }
}

pub(super) fn write_block(block: Block, tags: &[Tag], turns: &[Turn]) -> String {
    let mut text = block.opening().to_owned();
    match block {
        Block::Board => {
            text.extend(tags.iter().filter(|it| it.is(tag::FEN)).filter_map(Tag::value))
        }
        Block::Game => {
            text.extend(tags.iter().map(|tag| format!("\n{tag}")));
            let mut length = LINE_LENGTH;
            for turn in turns.iter().map(Turn::to_string) {
                let fits = length + turn.len() < LINE_LENGTH;
                length = turn.len() + if fits { length + 1 } else { 0 };
                text.push(if fits { ' ' } else { '\n' });
                text.push_str(&turn);
            }
            text.push('\n');
        }
    }
    text + block.closing()
}
