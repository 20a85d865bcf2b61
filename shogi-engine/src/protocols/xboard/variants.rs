//! XBoard's names for the variants, and the lines that define those that it does not know.

use shogi_core::{PieceKind, Rules};
use shogi_notation::xboard::write_fen;
use shogi_variants::{Gait, PieceDescription, Variant};

/// The names in `feature variants`. XBoard cannot turn a piece back, as kyoto and micro do.
pub(super) const OFFERED: [&str; 29] = [
    "shogi",
    "chu",
    "minishogi",
    "5x5+5_shogi",
    "minisho",
    "torishogi",
    "7x7+6_shogi",
    "judkins",
    "judkinshogi",
    "6x6+6_shogi",
    "shoshogi",
    "sho",
    "9x9+0_shogi",
    "gorogoro",
    "crazywa",
    "wa-shogi",
    "yarishogi",
    "okisakishogi",
    "euroshogi",
    "gorogoroplus",
    "cannonshogi",
    "normal",
    "crazyhouse",
    "knightmate",
    "capablanca",
    "gothic",
    "courier",
    "shatranj",
    "xiangqi",
];

/// The variants of the shogi family whose start and pieces XBoard knows. It knows all the others.
const KNOWN_TO_XBOARD: [&str; 2] = ["shogi", "chu"];

/// The first player's half of the piece tables that other engines use.
const CUSTOMARY_TABLES: [(&str, &str); 3] = [
    ("mini", "P.BR.S...G.+.++.+K"),
    ("sho", "PNBRLSE..G.+.++.++K"),
    ("tori", "S.....FLR.C+.....+.PK"),
];

/// The piece letters of XBoard's first eleven images. The next eleven are their promoted forms.
const IMAGES: &str = "PNBRLSE..G.";

/// The variant that XBoard or an engine means by `name`.
pub(crate) fn variant_named(name: &str) -> Option<Variant> {
    let name = match name {
        "minisho" => "mini",
        "wa-shogi-drop" => "wa-drops",
        _ => name,
    };
    name.parse().ok().or_else(|| sized(name))
}

/// Reads `FILESxRANKS+HAND_parent`, where HAND is how many kinds a hand can hold.
fn sized(name: &str) -> Option<Variant> {
    let size = name.strip_suffix("_shogi").or(name.strip_suffix("_chu"))?;
    let (files, rest) = size.split_once('x')?;
    let (ranks, hand) = rest.split_once('+')?;
    let (files, ranks, hand): (u8, u8, usize) =
        (files.parse().ok()?, ranks.parse().ok()?, hand.parse().ok()?);
    // Some engines count the king, and XBoard allows more room than is needed.
    let spare_room = |variant: &Variant| {
        let held = variant.definition().drops.hand.len();
        let fits = (variant.size().files(), variant.size().ranks()) == (files, ranks);
        hand.checked_sub(held)
            .filter(|_| fits && (held == 0) == (hand == 0) && !variant.start().is_chess_family())
    };
    Variant::built_in().filter(|it| spare_room(it).is_some()).min_by_key(spare_room)
}

/// The `setup` and `piece` lines that describe `variant`, if XBoard needs any.
pub(super) fn describe(variant: &Variant) -> Vec<String> {
    let start = variant.start();
    if KNOWN_TO_XBOARD.contains(&variant.name()) || start.is_chess_family() {
        return Vec::new();
    }
    let half = piece_table(variant);
    let (size, hand) = (variant.size(), start.hand_kinds().len());
    let setup = format!(
        "setup ({half}{}) {}x{}+{hand}_shogi {}",
        half.to_ascii_lowercase(),
        size.files(),
        size.ranks(),
        write_fen(&start)
    );
    let pieces = variant.pieces().filter_map(|piece| describe_piece(variant, piece));
    [setup].into_iter().chain(pieces).collect()
}

/// Gives each piece one of XBoard's images. The king comes last.
fn piece_table(variant: &Variant) -> String {
    if let Some((_, table)) = CUSTOMARY_TABLES.iter().find(|(name, _)| *name == variant.name()) {
        return (*table).to_owned();
    }
    let start = variant.start();
    let king = start.kinds().iter().copied().find(|&it| start.is_royal(it) && !it.is_promoted());
    let (promoted, mut plain): (Vec<PieceKind>, Vec<PieceKind>) =
        start.kinds().iter().filter(|&&kind| Some(kind) != king).partition(|it| it.is_promoted());
    let image_of = |letter| PieceKind::from_letter(letter).filter(|kind| plain.contains(kind));
    let images: Vec<Option<PieceKind>> = IMAGES.chars().map(image_of).collect();
    let mut table: Vec<String> = if images.iter().flatten().count() == plain.len() {
        let letters = images.iter().map(|it| it.map_or(".".to_owned(), |kind| kind.to_string()));
        let promotes =
            |it: &Option<PieceKind>| it.is_some_and(|it| promoted.contains(&it.promoted()));
        letters
            .chain(images.iter().map(|it| if promotes(it) { "+" } else { "." }.to_owned()))
            .collect()
    } else {
        // XBoard saves the moves of the first piece without a letter, which reads as a pawn's.
        plain.sort_by_key(|&kind| kind != PieceKind::PAWN);
        let turned = promoted.iter().map(|kind| format!("^{}", kind.unpromoted()));
        plain.iter().map(PieceKind::to_string).chain(turned).collect()
    };
    while table.pop_if(|last| last == ".").is_some() {}
    table.concat() + &king.unwrap_or(PieceKind::KING).to_string()
}

/// XBoard's Betza notation has no lion, for whose moves it relies on `highlight`.
fn describe_piece(variant: &Variant, piece: PieceDescription<'_>) -> Option<String> {
    if piece.pattern().strides().any(|stride| stride.gait == Gait::Lion) {
        return None;
    }
    // `@` is a drop: each `f` allows one more on a file, and the number is the highest rank.
    let limit = variant.definition().piece(piece.kind())?.file_limit;
    let drop =
        limit.map(|limit| format!("{}@{}", "f".repeat(limit.into()), variant.size().ranks() - 1));
    let moves = piece.betza().replace(' ', "");
    Some(format!("piece {}& {moves}{}", piece.kind(), drop.unwrap_or_default()))
}
