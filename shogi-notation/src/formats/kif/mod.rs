//! KIF, KI2 and BOD, with lishogi's KIF for variants. One reader takes them all.

mod chu;
mod conclusion;
mod diagram;
mod ending;
mod head;
mod line;
mod plain;
mod read;
mod split;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::split::{Split, is_moves, sign};
pub(crate) use self::write::write;

/// The variants that KIF can hold besides standard shogi, with their names in 手合割.
/// The first name of each is the one to write.
const VARIANTS: [(&str, &[&str]); 6] = [
    ("mini", &["5五将棋", "五々将棋", "55将棋", "5五", "五々", "minishogi"]),
    ("kyoto", &["京都将棋", "京都", "kyotoshogi"]),
    ("annan", &["安南将棋", "安南", "annanshogi"]),
    ("checkshogi", &["王手将棋", "王手", "checkshogi"]),
    ("dobutsu", &["どうぶつしょうぎ", "どうぶつ", "動物将棋", "動物", "doubutsu", "dobutsu"]),
    ("chu", &["中将棋", "chushogi", "chuushogi"]),
];

/// The header that names the start.
const HANDICAP_KEY: &str = "手合割";
