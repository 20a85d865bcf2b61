//! Starting positions: finding their variant, checking them, and counting their pieces.

use shogi_core::{Color, InvalidSetup, Piece, PieceKind, Position, Rules, Setup, Size, Strictness};
use shogi_variants::{AnyPosition, Variant};

use super::handicap::{self, Dialect};
use super::{Cause, Fault, Parsed};
use crate::text::scan::{is_blank, quoted};

/// The even game or the handicap that `name` means, in Japanese or in any usual English wording.
pub(crate) fn named(name: &str) -> Parsed<'_, Position> {
    let start = handicap::named(name, &AnyPosition::default(), Dialect::Kakinoki);
    let unknown = || Fault::new(name, Cause::UnknownHandicap { name: quoted(name) });
    start.and_then(|it| it.as_standard().cloned()).ok_or_else(unknown)
}

/// The start of the variant `name`, which is built in or is that of `given`.
pub(crate) fn of_variant<'t>(
    name: &'t str,
    given: Option<&AnyPosition>,
) -> Parsed<'t, AnyPosition> {
    match given.filter(|given| given.variant_name().eq_ignore_ascii_case(name)) {
        Some(given) => Ok(given.initial()),
        None => match name.parse::<Variant>() {
            Ok(variant) => Ok(variant.start()),
            Err(_) => Err(Fault::new(name, Cause::UnknownVariant { name: quoted(name) })),
        },
    }
}

/// Plays `setup` in the built-in variant whose start has the same board, or else in the first
/// variant that has its size and pieces. One that has the pieces in hand comes first.
pub(crate) fn in_likeliest_variant(setup: &Setup) -> Result<AnyPosition, Cause> {
    let standard = AnyPosition::default().with_setup(setup, Strictness::Lenient);
    let is_full_set = || setup.pieces().count() == Position::new().pieces().count();
    if standard.as_ref().is_ok_and(|it| *it == it.initial() || !is_full_set()) {
        return Ok(standard?);
    }
    let fits = |it: &Variant| it.size() == setup.size() && !it.start().is_chess_family();
    let mut others: Vec<_> = Variant::built_in().filter(fits).map(|it| it.start()).collect();
    others.sort_by_key(|start| (!can_hold(start, setup), !start.pieces().eq(setup.pieces())));
    let mut played = others.iter().map(|start| start.with_setup(setup, Strictness::Lenient));
    // A fault such as a king in check out of turn is no reason to try other rules.
    let is_foreign = |why: &_| matches!(why, InvalidSetup::UnknownPiece { .. });
    Ok(played.find(|it| !it.as_ref().is_err_and(is_foreign)).unwrap_or(standard)?)
}

/// The start of the variant of the chess family that `fen` is likeliest to be from: the one that
/// starts so, or else the first with its size and pieces.
pub(crate) fn of_chess_fen(fen: &str) -> Option<AnyPosition> {
    let board = fen.split(is_blank).next()?;
    let ranks = board.split('/').count();
    // Most FENs are of shogi, and these are not worth compiling every variant for.
    if is_standard_board(board) {
        return None;
    }
    let has_hands = fen.contains(['[', '~']);
    let fitting = Variant::built_in().filter_map(|variant| {
        let (start, setup) = (variant.start(), variant.read_fen(fen).ok()?);
        let knows = |(_, piece): (_, Piece)| start.kinds().contains(&piece.kind);
        let fits = start.is_chess_family()
            && setup.size() == start.size()
            && setup.pieces().all(knows)
            && can_hold(&start, &setup);
        let has_drops = !start.hand_kinds().is_empty();
        let unlikeness = (
            !start.pieces().eq(setup.pieces()),
            has_drops != (has_hands || ranks > start.size().ranks().into()),
        );
        fits.then_some((unlikeness, start))
    });
    fitting.min_by_key(|it| it.0).map(|it| it.1)
}

/// Whether the variant of `like` has hands for what `setup` holds.
fn can_hold(like: &AnyPosition, setup: &Setup) -> bool {
    let mut held = Color::ALL.into_iter().flat_map(|color| setup.hand(color));
    held.all(|(kind, _)| like.hand_kinds().contains(&kind))
}

fn is_standard_board(board: &str) -> bool {
    let board = board.split('[').next().unwrap_or(board);
    format!("{board} b").parse::<Setup>().is_ok_and(|setup| setup.size() == Size::STANDARD)
}

pub(crate) fn checked<'t>(
    at: &'t str,
    like: &AnyPosition,
    setup: &Setup,
) -> Parsed<'t, AnyPosition> {
    like.with_setup(setup, Strictness::Lenient).map_err(|why| Fault::new(at, why).within(like))
}

/// Puts in the hand of `color` every piece of `like`'s set that `setup` lacks, kings apart.
pub(crate) fn give_the_rest(setup: &mut Setup, like: &AnyPosition, color: Color) {
    let full = like.initial().to_setup();
    for &kind in like.hand_kinds() {
        let unused = count(&full, kind).saturating_sub(count(setup, kind)) as u8;
        setup.set_in_hand(color, kind, setup.in_hand(color, kind) + unused);
    }
}

/// A mate problem may leave unsaid that the defender holds the spare pieces. If `start` has one
/// king, whose side holds nothing, this gives that side the rest of the set.
pub(crate) fn with_spare_pieces(start: &AnyPosition) -> Option<AnyPosition> {
    let defender = match Color::ALL.map(|color| start.king(color).is_some()) {
        [true, false] => Color::Black,
        [false, true] => Color::White,
        _ => return None,
    };
    start.hand(defender).next().is_none().then_some(())?;
    let mut setup = start.to_setup();
    give_the_rest(&mut setup, start, defender);
    start.with_setup(&setup, Strictness::Lenient).ok()
}

/// Whether `setup` has more of some kind of piece than the set of `like`'s variant.
pub(crate) fn has_extra_pieces(setup: &Setup, like: &AnyPosition) -> bool {
    let full = like.initial().to_setup();
    like.hand_kinds().iter().any(|&kind| count(setup, kind) > count(&full, kind))
}

/// The pieces of `kind` on the board, promoted or not, and in both hands.
fn count(setup: &Setup, kind: PieceKind) -> usize {
    let on_board = setup.pieces().filter(|(_, piece)| piece.kind.unpromoted() == kind).count();
    on_board + Color::ALL.map(|it| usize::from(setup.in_hand(it, kind))).iter().sum::<usize>()
}
