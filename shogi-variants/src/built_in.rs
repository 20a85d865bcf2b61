//! The variants that come with the crate, and their names.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use shogi_core::{Glossary, Localize};

use crate::definition::clipped;
use crate::{Definition, Variant};

struct BuiltIn {
    name: &'static str,
    /// What other programs call it, beyond the differences that [`normalized`] removes.
    aliases: &'static [&'static str],
    variant: fn() -> &'static Variant,
}

/// Gives each variant a constructor and a row of `BUILT_IN`. Its rules are the file of its name.
macro_rules! built_in {
    ($($(#[$doc:meta])* $constructor:ident: $name:literal, $aliases:expr;)*) => {
        mod compiled {
            use super::{LazyLock, Variant, compile};

            $(pub fn $constructor() -> &'static Variant {
                static VARIANT: LazyLock<Variant> = LazyLock::new(|| {
                    compile(include_str!(concat!("../definitions/", $name, ".toml")))
                });
                &VARIANT
            })*
        }

        /// The built-in variants. Each is compiled once, when it is first asked for.
        impl Variant {
            $($(#[$doc])* pub fn $constructor() -> Variant {
                compiled::$constructor().clone()
            })*
        }

        static BUILT_IN: &[BuiltIn] =
            &[$(BuiltIn { name: $name, aliases: &$aliases, variant: compiled::$constructor }),*];
    };
}

built_in! {
    /// Standard shogi. Its positions use the 9x9 bitboard [`Position`](shogi_core::Position).
    shogi: "shogi", ["standard", "modern", "hon", "本将棋", "将棋", "9x9+7"];
    /// Minishogi (gogo shogi), on 5x5.
    mini: "mini", ["5x5+5", "gogo", "5五将棋", "５五将棋", "五々将棋"];
    /// Tori shogi, the bird game, on 7x7.
    tori: "tori", ["7x7+6", "bird", "禽将棋"];
    /// Microshogi, on 4x5, where a piece turns over whenever it captures.
    micro: "micro", ["五分摩訶将棋"];
    /// Wa shogi, on 11x11, without drops.
    wa: "wa", ["和将棋"];
    /// Wa shogi with drops.
    wa_drops: "wa-drops", ["wadrop", "crazywa"];
    /// Chu shogi, on 12x12, with its lions.
    chu: "chu", ["middle", "中将棋"];
    /// Dai shogi, on 15x15.
    dai: "dai", ["大将棋"];
    /// Kyoto shogi, on 5x5, where a piece turns over on every move.
    kyoto: "kyoto", ["京都将棋"];
    /// Dobutsu shogi, the animal game for children, on 3x4.
    dobutsu: "dobutsu", ["doubutsu", "animal", "どうぶつしょうぎ", "どうぶつ将棋"];
    /// Judkins shogi, on 6x6.
    judkins: "judkins", ["6x6+6", "judkin"];
    /// Gorogoro shogi, on 5x6.
    gorogoro: "gorogoro", ["ごろごろ将棋"];
    /// Sho shogi, the forerunner of the modern game, with an elephant and without drops.
    sho: "sho", ["9x9+0", "小将棋"];
    /// Annan shogi, where a piece moves as the friendly piece behind it does.
    annan: "annan", ["安南将棋"];
    /// Shogi in which the first check wins.
    checkshogi: "checkshogi", ["王手将棋"];
    /// Yari shogi, on 7x9, where most pieces slide forward like a lance.
    yari: "yari", ["槍将棋"];
    /// Okisaki shogi, on 10x10, with a queen and the knights of chess.
    okisaki: "okisaki", ["お妃将棋", "御妃将棋"];
    /// Euroshogi, on 8x8, where promotion is compulsory.
    euro: "euro", ["ユーロ将棋"];
    /// Gorogoro shogi with a knight and a lance in each hand.
    gorogoro_plus: "gorogoro-plus", ["gorogoro+", "ごろごろ将棋プラス"];
    /// Cannon shogi, with four kinds of cannon and pawns that also step sideways.
    cannon: "cannon", ["大砲将棋"];
    /// Chess. Its White is the first player, [`Color::Black`](shogi_core::Color::Black).
    chess: "chess", ["normal", "チェス"];
    /// Chess with drops.
    crazyhouse: "crazyhouse", ["zh"];
    /// Chess in which the king moves as a knight, and the knights as kings.
    knightmate: "knightmate", [];
    /// Capablanca chess, on 10x8, with an archbishop and a chancellor.
    capablanca: "capablanca", ["capa"];
    /// Capablanca chess from another start.
    gothic: "gothic", [];
    /// Courier chess, on 12x8.
    courier: "courier", [];
    /// Shatranj, the forerunner of chess.
    shatranj: "shatranj", [];
    /// Xiangqi, or Chinese chess, on 9x10.
    xiangqi: "xiangqi", ["chinese-chess", "象棋", "シャンチー"];
}

/// How many of `BUILT_IN` have names that no other definition may take. Users' files and stored
/// values may have the names of the rest, and must keep their own rules.
const RESERVED: usize = 15;

fn compile(toml: &str) -> Variant {
    Definition::from_toml(toml).and_then(Variant::compile).expect("a built-in definition is sound")
}

impl Variant {
    /// Every built-in variant, standard shogi first and the chess family last.
    pub fn built_in() -> impl ExactSizeIterator<Item = Variant> {
        BUILT_IN.iter().map(|it| (it.variant)().clone())
    }

    /// Whether the variant comes with the crate, so that its name is enough to find it again.
    pub fn is_built_in(&self) -> bool {
        BUILT_IN.iter().any(|it| it.name == self.name() && (it.variant)() == self)
    }

    pub(crate) fn has_reserved_name(&self) -> bool {
        BUILT_IN[..RESERVED].iter().any(|it| it.name == self.name())
    }

    pub(crate) fn standard() -> &'static Variant {
        compiled::shogi()
    }
}

/// A name that no built-in variant has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename = "unknown-variant")]
#[error("there is no variant `{name}`; the built-in ones are {}", names())]
pub struct UnknownVariant {
    name: String,
}

impl UnknownVariant {
    /// A stable word for programs: `unknown-variant`.
    pub fn code(&self) -> &'static str {
        "unknown-variant"
    }
}

impl Localize for UnknownVariant {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        write!(f, "`{}` という将棋はありません。組み込みの将棋：{}", self.name, names())
    }
}

fn names() -> String {
    BUILT_IN.iter().map(|it| it.name).collect::<Vec<_>>().join(", ")
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    /// Finds a built-in variant by its own name or another program's: `mini`, `Minishogi`,
    /// `5x5+5_shogi`. Case, spaces, hyphens and the word "shogi" make no difference.
    fn from_str(name: &str) -> Result<Variant, UnknownVariant> {
        let wanted = normalized(name);
        let answers = |it: &&BuiltIn| {
            normalized(it.name) == wanted
                || it.aliases.iter().any(|alias| normalized(alias) == wanted)
        };
        let found = BUILT_IN.iter().find(answers).map(|it| (it.variant)().clone());
        found.ok_or_else(|| UnknownVariant { name: clipped(name) })
    }
}

/// `name` in lower case, without separators and without a trailing or inner "shogi".
fn normalized(name: &str) -> String {
    let is_filler = |it: char| it.is_whitespace() || "-_'".contains(it);
    let joined = name.to_lowercase().replace(is_filler, "");
    match joined.find("shogi") {
        Some(place) if place > 0 => joined.replacen("shogi", "", 1),
        _ => joined,
    }
}
