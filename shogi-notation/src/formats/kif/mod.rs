//! KIF, KI2 and BOD, with lishogi's KIF for variants. One reader takes them all.

mod chu;
mod diagram;
mod ending;
mod head;
mod line;
mod read;
mod split;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::split::{Split, is_moves, sign};
pub(crate) use self::write::write;

/// The variants that KIF can hold besides standard shogi, with their names in 手合割.
/// The first name of each is the one to write.
const VARIANTS: [(&str, &str); 8] = [
    ("mini", "5五将棋"),
    ("mini", "五々将棋"),
    ("mini", "55将棋"),
    ("kyoto", "京都将棋"),
    ("annan", "安南将棋"),
    ("checkshogi", "王手将棋"),
    ("dobutsu", "どうぶつしょうぎ"),
    ("chu", "中将棋"),
];

/// The header that names the start.
const HANDICAP_KEY: &str = "手合割";
