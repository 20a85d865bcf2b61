//! The names of handicaps in KIF, JKF and English, and the starts that they mean.

use shogi_core::{Color, Handicap, Position, Rules, Strictness};
use shogi_variants::AnyPosition;

use super::start::give_the_rest;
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

/// The variants that are played with the board and the pieces of shogi.
const LIKE_SHOGI: &[&str] = &["shogi", "annan", "checkshogi"];

/// The variants, the Japanese and English names, and the board and hands in SFEN.
/// A `*` stands for the ranks that are as in the variant's start.
type Row = (&'static [&'static str], &'static str, &'static str, &'static str);

/// The handicaps that lishogi has besides [`HANDICAPS`], or defines in another way.
const LISHOGI: [Row; 26] = [
    (LIKE_SHOGI, "三枚落ち", "3-piece", "1nsgkgsnl/9/* -"),
    (LIKE_SHOGI, "両香落ち", "both lance", "1nsgkgsn1/* -"),
    (LIKE_SHOGI, "七枚落ち", "7-piece", "3gkgs2/9/* -"),
    (LIKE_SHOGI, "九枚落ち", "9-piece", "4kg3/9/* -"),
    (LIKE_SHOGI, "歩三兵", "3 pawns", "4k4/9/9/9/* 3p"),
    (LIKE_SHOGI, "裸玉", "naked king", "4k4/9/9/9/* -"),
    (LIKE_SHOGI, "トンボ", "dragonfly", "4k4/* -"),
    (LIKE_SHOGI, "トンボ＋香", "dragonfly + L", "l3k3l/* -"),
    (LIKE_SHOGI, "トンボ＋桂香", "dragonfly + NL", "ln2k2nl/* -"),
    (LIKE_SHOGI, "太閤落ち", "taiko", "lnsgkgsnl/1r5b1/p1ppppppp/* -"),
    (&["mini"], "角落ち", "bishop", "r1sgk/* -"),
    (&["mini"], "飛車落ち", "rook", "1bsgk/* -"),
    (&["mini"], "二枚落ち", "2-piece", "2sgk/* -"),
    (&["mini"], "三枚落ち", "3-piece", "3gk/* -"),
    (&["mini"], "四枚落ち", "4-piece", "4k/* -"),
    (&["kyoto"], "と落ち", "tokin", "pgks1/* -"),
    (&["kyoto"], "銀落ち", "silver", "pgk1t/* -"),
    (&["kyoto"], "歩落ち", "pawn", "1gkst/* -"),
    (&["kyoto"], "金落ち", "gold", "p1kst/* -"),
    (&["kyoto"], "二枚落ち", "2-piece", "1gks1/* -"),
    (&["kyoto"], "三枚落ち", "3-piece", "1gk2/* -"),
    (&["kyoto"], "裸玉", "naked king", "2k2/* -"),
    (&["dobutsu"], "ひよこ落ち", "chick", "rkb/3/* -"),
    (&["chu"], "二枚王", "2-kings", "*/LFCSGK+EGSCFL -"),
    (&["chu"], "二枚獅子", "2-lions", "*/A1B1T+OXT1B1A/LFCSGKEGSCFL -"),
    (
        &["chu"],
        "三枚獅子",
        "3-piece lion",
        "lfcsgekgscfl/a1b1txxt1b1a/*/A1B1T+O+OT1B1A/LFCSGKEGSCFL -",
    ),
];

/// Whose definition counts where programs differ, as they do on 三枚落ち.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Kakinoki,
    Lishogi,
}

/// Whether other programs know `handicap` by name. The rest are written with their board.
pub(crate) fn is_well_known(handicap: Handicap) -> bool {
    use Handicap::{FivePiece, FivePieceLeft, SevenPieceLeft, SevenPieceRight, ThreePiece};
    !matches!(handicap, ThreePiece | FivePiece | FivePieceLeft | SevenPieceLeft | SevenPieceRight)
}

/// The start that `name` means in the variant that starts as `even`. The name may be in Japanese or
/// in any usual English wording.
pub(crate) fn named(name: &str, even: &AnyPosition, dialect: Dialect) -> Option<AnyPosition> {
    if matches!(name, "" | "平手") {
        return Some(even.clone());
    }
    let key = normalised(name);
    if matches!(key.as_str(), "" | "even" | "none" | "no" | "hirate" | "平手") {
        return Some(even.clone());
    }
    // In 角得 the piece that the giver lacks starts in the receiver's hand. Only lishogi has these.
    match key.strip_suffix('得').or_else(|| key.strip_suffix("gained")) {
        Some(key) => {
            let mut setup = by_key(key, even, Dialect::Lishogi)?.to_setup();
            give_the_rest(&mut setup, even, Color::Black);
            even.with_setup(&setup, Strictness::Lenient).ok()
        }
        None => by_key(&key, even, dialect),
    }
}

fn by_key(key: &str, even: &AnyPosition, dialect: Dialect) -> Option<AnyPosition> {
    let variant = even.variant_name();
    let is_named =
        |japanese, english: &str| key == normalised(japanese) || key == normalised(english);
    let of_kakinoki = || {
        let mut rows = HANDICAPS.iter().filter(|_| LIKE_SHOGI.contains(&variant));
        let sfen = Position::from(rows.find(|it| is_named(it.1, &it.0.to_string()))?.0).to_string();
        let ranks: Vec<_> = sfen.split('/').take(2).collect();
        with_ranks(even, &format!("{}/* -", ranks.join("/")))
    };
    let of_lishogi = || {
        let row = LISHOGI.iter().find(|it| it.0.contains(&variant) && is_named(it.1, it.2))?;
        with_ranks(even, row.3)
    };
    match dialect {
        Dialect::Kakinoki => of_kakinoki().or_else(of_lishogi),
        Dialect::Lishogi => of_lishogi().or_else(of_kakinoki),
    }
}

/// Fills in the `*` of `pattern` from `even`. White moves first.
fn with_ranks(even: &AnyPosition, pattern: &str) -> Option<AnyPosition> {
    let (sfen, (board, hands)) = (even.to_string(), pattern.split_once(' ')?);
    let ranks: Vec<_> = sfen.split(' ').next()?.split('/').collect();
    let (above, below) = board.split_once('*')?;
    let kept = above.matches('/').count()..ranks.len() - below.matches('/').count();
    let setup = format!("{above}{}{below} w {hands} 1", ranks.get(kept)?.join("/")).parse().ok()?;
    even.with_setup(&setup, Strictness::Lenient).ok()
}

/// A handicap's name in a normal form, without the words that vary between writers.
fn normalised(name: &str) -> String {
    const FILLERS: [&str; 12] = [
        "handicap", "pieces", "piece", "game", "odds", "drop", "down", "and", "落ち", "落", "車",
        "枚",
    ];
    /// Each significant word in English and in Japanese, with its normal form.
    const WORDS: [(&str, &str, &str); 13] = [
        ("right", "右", "右"),
        ("left", "左", "左"),
        ("two", "二", "2"),
        ("three", "三", "3"),
        ("four", "四", "4"),
        ("five", "五", "5"),
        ("six", "六", "6"),
        ("seven", "七", "7"),
        ("eight", "八", "8"),
        ("nine", "九", "9"),
        ("both", "両", "両"),
        ("both", "兩", "両"),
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
        "2lancegained" => "両lancegained",
        _ => return key,
    };
    usual.to_owned()
}
