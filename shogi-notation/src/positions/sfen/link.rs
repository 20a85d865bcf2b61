//! Links to lishogi's analysis board and position editor.

use std::fmt;

use shogi_core::{Move, Rules};
use shogi_variants::Variant;

const SITE: &str = "lishogi.org/";

/// lishogi's name for each of its variants.
const VARIANTS: [&str; 7] =
    ["standard", "minishogi", "chushogi", "annanshogi", "kyotoshogi", "checkshogi", "dobutsu"];

/// The most moves that lishogi takes from a link.
pub(crate) const MAX_MOVES: usize = 300;

/// What a link says.
pub(crate) struct Link {
    pub variant: Variant,
    /// The start and the moves, as the words of a USI line.
    pub line: String,
}

fn variant_named(name: &str) -> Option<Variant> {
    match name {
        "standard" => Some(Variant::default()),
        _ => VARIANTS.contains(&name).then(|| name.parse().ok())?,
    }
}

impl Link {
    /// Reads `https://lishogi.org/analysis/[VARIANT/]SFEN[?moves=M_M]`, or the same with `editor`.
    pub fn parse(url: &str) -> Option<Link> {
        let url = url.trim_start_matches(['<', '(']).trim_end_matches(['>', ')', '.', ',']);
        let (host, rest) = url.split_once(SITE)?;
        let is_site = host.is_empty() || host.ends_with("://") || host.ends_with("www.");
        let rest = rest.split('#').next().unwrap_or(rest);
        let path = rest.split('?').next().unwrap_or(rest);
        let (page, path) = path.split_once('/').unwrap_or((path, ""));
        (is_site && matches!(page, "analysis" | "editor")).then_some(())?;

        let (first, after) = path.split_once('/').unwrap_or((path, ""));
        let (variant, sfen) =
            variant_named(first).map_or((Variant::default(), path), |it| (it, after));
        let sfen = match parameter(rest, "sfen") {
            Some(sfen) if path.is_empty() || after.is_empty() => sfen,
            _ => percent_decoded(sfen),
        };
        let start = if sfen.is_empty() { "startpos".to_owned() } else { format!("sfen {sfen}") };
        let moves = parameter(rest, "moves").unwrap_or_default();
        Some(Link { variant, line: format!("{start} moves {moves}").replace('_', " ") })
    }
}

/// The value of the query parameter `name` in `url`.
pub(super) fn parameter(url: &str, name: &str) -> Option<String> {
    let query = url.split('#').next()?.split_once('?')?.1;
    query.split('&').find_map(|it| it.strip_prefix(name)?.strip_prefix('=')).map(percent_decoded)
}

/// Only ASCII is decoded, since nothing else can be part of a position or a move.
fn percent_decoded(text: &str) -> String {
    let mut parts = text.split('%');
    let mut decoded = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let byte = part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        match byte.filter(u8::is_ascii) {
            Some(byte) => decoded.extend([char::from(byte).to_string().as_str(), &part[2..]]),
            None => decoded.extend(["%", part]),
        }
    }
    decoded
}

/// The link to `moves` from `start`, if lishogi has the variant.
pub(crate) fn write<P: Rules>(start: &P, moves: &[Move]) -> Option<impl fmt::Display> {
    let own = Variant::of(start);
    let name = VARIANTS.into_iter().find(|name| variant_named(name).as_ref() == Some(&own))?;
    Some(fmt::from_fn(move |f| {
        write!(f, "https://{SITE}analysis")?;
        if name != VARIANTS[0] {
            write!(f, "/{name}")?;
        }
        write!(f, "/{}", start.to_string().replace(' ', "_"))?;
        moves.iter().enumerate().try_for_each(|(index, mv)| {
            // In a query, `+` would be read as a space.
            let text = mv.to_string().replace('+', "%2B");
            write!(f, "{}{text}", if index == 0 { "?moves=" } else { "_" })
        })
    }))
}
