//! Works out from a block's tags which game it is, and how it starts.

use std::sync::Arc;

use shogi_core::{Color, Rules, Setup, Strictness};
use shogi_variants::{AnyPosition, Variant};

use super::Side;
use super::alias::Aliases;
use super::board::{Board, Settings};
use super::error::{Fault, ForumError, Locator, excerpt};
use super::grammar::{RawError, is_space};
use super::grid::{self, Grid};
use super::piece::Piece;
use super::piece_set::{Drops, PieceSet, are_alike, simplified};
use super::post::Syntax;
use super::tag::{self, RawTag};
use super::vocabulary::{ResolvedPiece, Vocabulary};
use crate::diagram::PieceStyle;
use crate::diagram::scene::Marks;

/// The board before the first turn, with its position or the reason why it has none.
pub fn read(
    syntax: &Syntax<'_>,
    locator: &Locator<'_>,
    own: Option<&Variant>,
) -> Result<(Board, Result<AnyPosition, ForumError>), ForumError> {
    let reader = StartReader { syntax, own: own.map(PieceSet::of) };
    let (board, position) = reader.board().map_err(|error| locator.error(error))?;
    Ok((board, position.map_err(|error| locator.error(error))))
}

struct StartReader<'s, 'a> {
    syntax: &'s Syntax<'a>,
    /// The variant that the caller has added to the built-in ones.
    own: Option<Arc<PieceSet>>,
}

impl<'a> StartReader<'_, 'a> {
    /// The outer error means that the block cannot be read. The inner one means only that it
    /// cannot become a record.
    fn board(&self) -> Result<(Board, Result<AnyPosition, RawError<'a>>), RawError<'a>> {
        let mut aliases = Aliases::default();
        self.tags(tag::ALIASES).try_for_each(|it| aliases.read(it.value.unwrap_or_default()))?;
        let fen = self.value(tag::FEN)?.ok_or(RawError::new(self.syntax.start, Fault::NoSetup))?;
        let preset = PieceSet::of_preset(fen);
        let grid = match preset {
            Some(set) => set.start.clone(),
            None => read_ffen(fen, &aliases)?,
        };
        let variant = match (self.value(tag::VARIANT)?, preset) {
            (Some(name), _) => self.named_variant(name, &grid),
            (None, Some(set)) => Ok(set.with_drops(self.drops())),
            (None, None) => PieceSet::recognise(&grid, self.drops(), self.own.as_ref())
                .ok_or_else(|| RawError::new(fen, why_unknown(&grid))),
        };
        let players = self.player_count()?;
        let set = variant.as_ref().map_or_else(|_| PieceSet::nearest(&grid), Arc::clone);
        let vocabulary = Vocabulary { set, is_exact: variant.is_ok(), aliases };
        let mut board = Board {
            grid: grid.map(|piece| vocabulary.look_up(piece)),
            settings: Arc::new(self.settings(vocabulary, &grid, players.map(|(_, count)| count))),
            hands: Vec::new(),
            to_move: Side::Black,
            marks: Marks::default(),
            position: None,
        };
        board.to_move = board.settings.players[0];

        let sfen = self.value(tag::SFEN)?;
        let position = match (variant, sfen) {
            (Ok(set), Some(sfen)) => {
                Ok(exact_start(&mut board, &set, sfen, preset.is_none().then_some(&grid))?)
            }
            (Ok(set), None) => {
                playable(&set, &set.setup(&grid).expect("the variant fits the board"), fen)
            }
            (Err(refusal), Some(sfen)) => {
                set_turn_and_hands(&mut board, &parse_sfen(sfen)?)
                    .map_err(|fault| RawError::new(sfen, fault))?;
                Err(refusal)
            }
            (Err(refusal), None) => Err(refusal),
        };
        let position = match players {
            Some((at, count @ 3..)) => Err(RawError::new(at, Fault::TooManyPlayers { count })),
            _ => position,
        };
        board.position = position.as_ref().ok().cloned();
        Ok((board, position))
    }

    fn tags(&self, name: &'static str) -> impl Iterator<Item = &RawTag<'a>> {
        self.syntax.tags.iter().filter(move |it| it.name.eq_ignore_ascii_case(name))
    }

    /// The value of a tag that may stand only once.
    fn value(&self, name: &'static str) -> Result<Option<&'a str>, RawError<'a>> {
        let mut tags = self.tags(name);
        match (tags.next(), tags.next()) {
            (_, Some(second)) => Err(RawError::new(second.start, Fault::RepeatedTag { name })),
            (Some(RawTag { value: None, start, .. }), _) => {
                Err(RawError::expected(start, "a tag with a value"))
            }
            (first, _) => {
                Ok(first.and_then(|it| it.value).map(|value| value.trim_matches(is_space)))
            }
        }
    }

    fn drops(&self) -> Drops {
        self.tags(tag::USE_DROPS).next().map_or(Drops::Unused, |_| Drops::Used)
    }

    fn player_count(&self) -> Result<Option<(&'a str, usize)>, RawError<'a>> {
        let count = |value: &'a str| match value.parse() {
            Ok(count @ 1..) => Ok((value, count)),
            _ => Err(RawError::expected(value, "a number of players")),
        };
        self.value(tag::PLAYERS)?.map(count).transpose()
    }

    fn named_variant(
        &self,
        raw: &'a str,
        grid: &Grid<Piece>,
    ) -> Result<Arc<PieceSet>, RawError<'a>> {
        let name = tag::unescape(raw);
        let own = self.own.clone().filter(|set| set.initial.variant_name() == name);
        match own.or_else(|| Some(PieceSet::of(&name.parse::<Variant>().ok()?))) {
            Some(set) if set.initial.is_chess_family() => {
                Err(RawError::new(raw, Fault::UnsupportedVariant { variant: excerpt(name) }))
            }
            Some(set) if set.fits(grid) => Ok(set),
            Some(_) => Err(RawError::new(raw, Fault::Disagreement { name: tag::VARIANT })),
            None => Err(RawError::new(raw, Fault::UnknownVariant { name: excerpt(name) })),
        }
    }

    fn settings(
        &self,
        vocabulary: Vocabulary,
        grid: &Grid<Piece>,
        count: Option<usize>,
    ) -> Settings {
        let text =
            |name| self.tags(name).find_map(|it| it.value).map(tag::unescape).unwrap_or_default();
        let style = match text(tag::PIECE_STYLE).trim().to_ascii_lowercase().as_str() {
            "japanese" => PieceStyle::Japanese,
            "figureine" | "figurine" => PieceStyle::Figurine,
            _ => PieceStyle::Western,
        };
        let facing = |side: Side| {
            let mut own = grid.pieces().filter(|(_, it)| it.side == side && side.color().is_none());
            own.find_map(|(_, piece)| piece.rotation).unwrap_or(side.facing())
        };
        let has_drops = vocabulary.is_exact && vocabulary.set.drops() == Drops::Used;
        Settings {
            players: players(grid, count),
            names: Side::ALL.map(|side| text(side.name())),
            facing: Side::ALL.map(facing),
            style,
            hands: if has_drops { Drops::Used } else { self.drops() },
            vocabulary,
        }
    }
}

fn read_ffen<'a>(text: &'a str, aliases: &Aliases) -> Result<Grid<Piece>, RawError<'a>> {
    let is_word = !text.is_empty() && text.chars().all(|it| it.is_alphabetic() || it == ' ');
    grid::read(text, aliases).map_err(|error| {
        if is_word {
            RawError::new(text, Fault::UnknownPreset { name: excerpt(text) })
        } else {
            error
        }
    })
}

/// Why `grid` is not the board of a known variant.
fn why_unknown(grid: &Grid<Piece>) -> Fault {
    let set = PieceSet::nearest(grid);
    let unknown = grid.pieces().find(|(_, piece)| set.by_name(&simplified(&piece.name)).is_none());
    match unknown.filter(|_| set.initial.size() == grid.size) {
        Some((_, piece)) => Fault::UnknownPiece {
            name: excerpt(&piece.name),
            variant: set.initial.variant_name().to_owned(),
        },
        None => Fault::UnknownBoard { size: grid.size },
    }
}

/// The sides with pieces on the board, and enough other sides to make `count` players.
fn players(grid: &Grid<Piece>, count: Option<usize>) -> Vec<Side> {
    let has_pieces = |side: &Side| grid.pieces().any(|(_, piece)| piece.side == *side);
    let (mut players, others): (Vec<_>, Vec<_>) =
        Side::ALL[..4].iter().copied().partition(has_pieces);
    let lacking = count.unwrap_or(2).saturating_sub(players.len());
    players.extend(others.into_iter().take(lacking));
    players.sort();
    players
}

fn parse_sfen(sfen: &str) -> Result<Setup, RawError<'_>> {
    sfen.parse().map_err(|error: shogi_core::SyntaxError| {
        RawError::new(
            &sfen[error.offset()..],
            Fault::MalformedSfen { expected: error.expected().to_owned() },
        )
    })
}

fn playable<'a>(set: &PieceSet, setup: &Setup, at: &'a str) -> Result<AnyPosition, RawError<'a>> {
    let position = set.initial.with_setup(setup, Strictness::Lenient);
    position.map_err(|fault| RawError::new(at, Fault::InvalidSetup(fault)))
}

/// Sets `board` up as the `SFEN` tag says. An FFEN beside it must show the same pieces, while a
/// preset only names the variant.
fn exact_start<'a>(
    board: &mut Board,
    set: &PieceSet,
    sfen: &'a str,
    ffen: Option<&Grid<Piece>>,
) -> Result<AnyPosition, RawError<'a>> {
    let position = playable(set, &parse_sfen(sfen)?, sfen)?;
    let setup = position.to_setup();
    if ffen.is_some_and(|grid| !are_alike(grid, &set.grid(&setup))) {
        return Err(RawError::new(sfen, Fault::Disagreement { name: tag::SFEN }));
    }
    board.grid = Grid::of_setup(&setup, |piece| {
        let entry = set.by_kind(piece.kind)?;
        Some(ResolvedPiece::new(entry, piece.color.into(), entry.piece(piece.color).rotation))
    });
    set_turn_and_hands(board, &setup).map_err(|fault| RawError::new(sfen, fault))?;
    Ok(position)
}

/// Takes the turn and the hands from `setup`. In a variant that is not known, a letter in hand
/// means what it means on the board.
fn set_turn_and_hands(board: &mut Board, setup: &Setup) -> Result<(), Fault> {
    let settings = board.settings.clone();
    board.to_move = setup.side_to_move.into();
    for color in Color::ALL {
        for (kind, count) in setup.hand(color) {
            let alike = setup.pieces().find(|(_, piece)| piece.kind == kind);
            let name = (alike.and_then(|(square, _)| Some(board.piece_at(square)?.name.clone())))
                .or_else(|| Some(settings.vocabulary.set.by_kind(kind)?.name.clone()))
                .unwrap_or_else(|| kind.to_string().into());
            let piece = Piece { side: color.into(), name, rotation: None };
            board.add_to_hand(settings.vocabulary.look_up(&piece), count.into())?;
        }
    }
    Ok(())
}
