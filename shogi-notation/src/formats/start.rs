//! Starting positions: their names in each format, and the variant that a board implies.

use shogi_core::{Color, Handicap, InvalidSetup, Position, Rules, Setup, Strictness};
use shogi_variants::{AnyPosition, Variant};

use super::{Cause, Fault, Parsed};
use crate::text::scan::{narrowed, quoted};

/// Each handicap with its name in KIF and its preset in JKF.
pub(crate) const HANDICAPS: [(Handicap, &str, &str); 15] = [
    (Handicap::Lance, "香落ち", "KY"),
    (Handicap::RightLance, "右香落ち", "KY_R"),
    (Handicap::Bishop, "角落ち", "KA"),
    (Handicap::Rook, "飛車落ち", "HI"),
    (Handicap::RookLance, "飛香落ち", "HIKY"),
    (Handicap::TwoPiece, "二枚落ち", "2"),
    (Handicap::ThreePiece, "三枚落ち", "3"),
    (Handicap::FourPiece, "四枚落ち", "4"),
    (Handicap::FivePiece, "五枚落ち", "5"),
    (Handicap::FivePieceLeft, "左五枚落ち", "5_L"),
    (Handicap::SixPiece, "六枚落ち", "6"),
    (Handicap::SevenPieceLeft, "左七枚落ち", "7_L"),
    (Handicap::SevenPieceRight, "右七枚落ち", "7_R"),
    (Handicap::EightPiece, "八枚落ち", "8"),
    (Handicap::TenPiece, "十枚落ち", "10"),
];

/// Whether other programs know `handicap` by name. The rest are written with their board.
pub(crate) fn is_well_known(handicap: Handicap) -> bool {
    use Handicap::{FivePiece, FivePieceLeft, SevenPieceLeft, SevenPieceRight, ThreePiece};
    !matches!(handicap, ThreePiece | FivePiece | FivePieceLeft | SevenPieceLeft | SevenPieceRight)
}

/// The even game or the handicap that `name` means, in Japanese or in any usual English wording.
pub(crate) fn named(name: &str) -> Parsed<'_, Position> {
    if matches!(name, "" | "平手") {
        return Ok(Position::new());
    }
    if let Some(&(handicap, ..)) = HANDICAPS.iter().find(|it| it.1 == name) {
        return Ok(handicap.into());
    }
    let key = plain_key(name);
    if matches!(key.as_str(), "" | "even" | "none" | "no" | "hirate" | "平手") {
        return Ok(Position::new());
    }
    let found = HANDICAPS.iter().find(|(handicap, japanese, _)| {
        key == plain_key(japanese) || key == plain_key(&handicap.to_string())
    });
    let unknown = || Fault::new(name, Cause::UnknownHandicap { name: quoted(name) });
    Ok(found.ok_or_else(unknown)?.0.into())
}

/// A handicap's name in a normal form, without the words that vary between writers.
fn plain_key(name: &str) -> String {
    const FILLERS: [&str; 12] = [
        "handicap", "pieces", "piece", "game", "odds", "drop", "down", "and", "落ち", "落", "車",
        "枚",
    ];
    /// Each significant word in English and in Japanese, with its normal form.
    const WORDS: [(&str, &str, &str); 10] = [
        ("right", "右", "右"),
        ("left", "左", "左"),
        ("two", "二", "2"),
        ("three", "三", "3"),
        ("four", "四", "4"),
        ("five", "五", "5"),
        ("six", "六", "6"),
        ("seven", "七", "7"),
        ("eight", "八", "8"),
        ("ten", "十", "10"),
    ];
    let mut key: String = narrowed(&quoted(name)).to_lowercase();
    key.retain(char::is_alphanumeric);
    let words = WORDS.iter().flat_map(|it| [(it.0, it.2), (it.1, it.2)]);
    for (word, plain) in FILLERS.map(|filler| (filler, "")).into_iter().chain(words) {
        if key.contains(word) {
            key = key.replace(word, plain);
        }
    }
    if let Some(number) = key.strip_suffix('p').filter(|it| it.ends_with(char::is_numeric)) {
        key = number.to_owned();
    }
    if let Some(number) = key.strip_suffix(['左', '右']) {
        key = format!("{}{number}", &key[number.len()..]);
    }
    let usual = match key.as_str() {
        "左lance" | "左香" => "lance",
        "rookbishop" | "飛角" => "2",
        "右5" => "5",
        _ => return key,
    };
    usual.to_owned()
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
/// variant that has its size and pieces.
pub(crate) fn in_likeliest_variant(setup: &Setup) -> Result<AnyPosition, Cause> {
    let standard = AnyPosition::default().with_setup(setup, Strictness::Lenient);
    let is_full_set = || setup.pieces().count() == Position::new().pieces().count();
    if standard.as_ref().is_ok_and(|it| *it == it.initial() || !is_full_set()) {
        return Ok(standard?);
    }
    let others = || Variant::built_in().filter(|variant| variant.size() == setup.size());
    let starts_so = others().find(|it| it.definition().start.pieces().eq(setup.pieces()));
    let mut played = (starts_so.into_iter().chain(others()))
        .map(|variant| variant.start().with_setup(setup, Strictness::Lenient));
    // A fault such as a king in check out of turn is no reason to try other rules.
    let is_foreign = |why: &_| matches!(why, InvalidSetup::UnknownPiece { .. });
    Ok(played.find(|it| !it.as_ref().is_err_and(is_foreign)).unwrap_or(standard)?)
}

pub(crate) fn checked<'t>(
    at: &'t str,
    like: &AnyPosition,
    setup: &Setup,
) -> Parsed<'t, AnyPosition> {
    like.with_setup(setup, Strictness::Lenient).map_err(|why| Fault::new(at, why))
}

/// Puts in the hand of `color` every piece of `like`'s set that `setup` lacks, kings apart.
pub(crate) fn give_the_rest(setup: &mut Setup, like: &AnyPosition, color: Color) {
    let full = like.initial().to_setup();
    let count = |setup: &Setup, kind| {
        let on_board = setup.pieces().filter(|(_, piece)| piece.kind.unpromoted() == kind).count();
        on_board + Color::ALL.map(|it| usize::from(setup.in_hand(it, kind))).iter().sum::<usize>()
    };
    for &kind in like.hand_kinds() {
        let unused = count(&full, kind).saturating_sub(count(setup, kind)) as u8;
        setup.set_in_hand(color, kind, setup.in_hand(color, kind) + unused);
    }
}
