//! The options of `shogi find` that say which games to find.

use std::ops::Bound::{Included, Unbounded};
use std::ops::RangeInclusive;

use shogi_core::{Color, Language, Rules};
use shogi_notation::Date;
use shogi_notation::collection::{Filter, GameResult, Side};
use shogi_notation::opening::{Catalogue, Kind, Name, Pattern};
use shogi_variants::AnyPosition;

use crate::failure::Failure;
use crate::language::{self, localized};

const SIDES: [(&str, Side); 4] = [
    ("black", Side::Black),
    ("white", Side::White),
    ("player", Side::Player),
    ("opponent", Side::Opponent),
];
const MAX_SUGGESTIONS: usize = 6;

#[derive(clap::Args)]
#[command(next_help_heading = "Conditions, which must all hold")]
pub struct Conditions {
    /// The game reaches this position: an SFEN, or `[position] startpos|sfen SFEN [moves M...]`
    #[arg(long, value_name = "POS")]
    pub position: Option<String>,
    /// Some position of the game has these pieces, as in `K9i L9h r4a-4i !B*`
    #[arg(long, value_name = "PATTERN")]
    pattern: Vec<String>,
    /// Also match --position and --pattern with the colours swapped
    #[arg(long, visible_alias = "flip")]
    or_flipped: bool,
    /// A side built this castle. NAME may begin with black:, white:, player: or opponent:
    #[arg(long, value_name = "NAME")]
    castle: Vec<String>,
    /// A side played this opening. NAME may begin as for --castle
    #[arg(long, value_name = "NAME")]
    opening: Vec<String>,
    /// Either player's name contains this
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The other player's name contains this
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    /// Black's name contains this. In the chess family Black is the second player
    #[arg(long, value_name = "NAME")]
    black: Option<String>,
    /// White's name contains this
    #[arg(long, value_name = "NAME")]
    white: Option<String>,
    /// The first player's name contains this
    #[arg(long, value_name = "NAME", conflicts_with = "black")]
    sente: Option<String>,
    /// The second player's name contains this
    #[arg(long, value_name = "NAME", conflicts_with = "white")]
    gote: Option<String>,
    /// Played in or after this year, month or day: 2024, 2024-03 or 2024-03-15
    #[arg(long, value_name = "DATE", value_parser = period)]
    since: Option<RangeInclusive<Date>>,
    /// Played in or before this year, month or day
    #[arg(long, value_name = "DATE", value_parser = period)]
    until: Option<RangeInclusive<Date>>,
    /// Who won
    #[arg(long, ignore_case = true)]
    result: Option<Winner>,
    /// The game has at least N moves, counting both players'
    #[arg(long, value_name = "N")]
    min_plies: Option<usize>,
    /// The game has at most N moves, counting both players'
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Winner {
    Black,
    White,
    #[value(alias = "1-0")]
    Sente,
    #[value(alias = "0-1")]
    Gote,
    #[value(alias = "win")]
    Player,
    #[value(alias = "loss")]
    Opponent,
    #[value(alias = "1/2-1/2")]
    Draw,
    #[value(alias = "*")]
    Unknown,
}

impl Conditions {
    /// Adds every condition but the position to `filter`. `start` gives the variant for patterns,
    /// and `black` is the player whom the games call Black.
    pub fn add_to<'c>(
        &self,
        mut filter: Filter<'c>,
        start: &AnyPosition,
        black: Color,
        catalogue: impl Fn() -> &'c Catalogue,
    ) -> Result<Filter<'c>, Failure> {
        for text in &self.pattern {
            filter = filter.pattern(pattern(text, start)?);
        }
        if self.or_flipped {
            filter = filter.or_flipped();
        }
        for (option, kind, texts) in
            [("--castle", Kind::Castle, &self.castle), ("--opening", Kind::Opening, &self.opening)]
        {
            for text in texts {
                let (side, text) = split_side(text);
                let unknown = || unknown_name(catalogue(), option, kind, text);
                filter = filter.name(side, catalogue().get(kind, text).ok_or_else(unknown)?);
            }
        }
        let sides = [Side::Black, Side::White];
        for (side, name) in [
            (sides[black.index()], &self.black),
            (sides[(!black).index()], &self.white),
            (Side::Black, &self.sente),
            (Side::White, &self.gote),
            (Side::Player, &self.player),
            (Side::Opponent, &self.opponent),
        ] {
            filter = name.iter().fold(filter, |filter, name| filter.player(side, name));
        }
        if let Some(period) = &self.since {
            filter = filter.dates(*period.start()..);
        }
        if let Some(period) = &self.until {
            filter = filter.dates(..=*period.end());
        }
        if self.min_plies.or(self.max_plies).is_some() {
            let bound = |plies: Option<usize>| plies.map_or(Unbounded, Included);
            filter = filter.plies((bound(self.min_plies), bound(self.max_plies)));
        }
        Ok(match self.result {
            None => filter,
            Some(Winner::Black) => filter.result(GameResult::Win(black)),
            Some(Winner::White) => filter.result(GameResult::Win(!black)),
            Some(Winner::Sente) => filter.result(GameResult::Win(Color::Black)),
            Some(Winner::Gote) => filter.result(GameResult::Win(Color::White)),
            Some(Winner::Player) => filter.winner(Side::Player),
            Some(Winner::Opponent) => filter.winner(Side::Opponent),
            Some(Winner::Draw) => filter.result(GameResult::Draw),
            Some(Winner::Unknown) => filter.result(GameResult::Unknown),
        })
    }
}

fn pattern(text: &str, start: &AnyPosition) -> Result<Pattern, Failure> {
    let pattern: Pattern = text
        .parse()
        .map_err(|why| Failure::input(format_args!("--pattern: {}", localized(&why))))?;
    if !pattern.fits(start) {
        let variant = start.variant_name();
        let why = match language::current() {
            Language::Japanese => format!("{variant} にない駒か升があります（--variant を参照）"),
            _ => format!("it has a piece or a square that {variant} lacks; see --variant"),
        };
        return Err(Failure::input(format_args!("--pattern: {why}")));
    }
    Ok(pattern)
}

fn split_side(text: &str) -> (Side, &str) {
    let prefixed = text.split_once(':').and_then(|(prefix, name)| {
        SIDES.iter().find(|it| it.0.eq_ignore_ascii_case(prefix)).map(|it| (it.1, name))
    });
    prefixed.unwrap_or((Side::Either, text))
}

fn unknown_name(catalogue: &Catalogue, option: &str, kind: Kind, text: &str) -> Failure {
    let wanted = text.to_lowercase();
    let is_similar = |name: &Name<'_>| name.to_string().to_lowercase().contains(&wanted);
    let describe = |name: Name<'_>| match name.kind() {
        it if it == kind => format!("\n  {name}"),
        Kind::Castle => format!("\n  {name} (--castle)"),
        _ => format!("\n  {name} (--opening)"),
    };
    let similar: String =
        catalogue.names().filter(is_similar).take(MAX_SUGGESTIONS).map(describe).collect();
    let (why, heading) = match language::current() {
        Language::Japanese => {
            ("という名前はありません（一覧は `shogi openings --list`）", "。候補:")
        }
        _ => ("is not a known name; `shogi openings --list` has them all", ". Similar names:"),
    };
    let heading = if similar.is_empty() { "" } else { heading };
    Failure::usage(format_args!("{option}: `{text:.60}` {why}{heading}{similar}"))
}

/// The days of a year, of a month, or one day.
fn period(text: &str) -> Result<RangeInclusive<Date>, &'static str> {
    let mut parts = text.split(['-', '/', '.']);
    let year = parts.next().filter(|year| year.len() == 4).and_then(|year| year.parse().ok());
    let rest: Option<Vec<i8>> = parts.map(|part| part.parse().ok()).collect();
    let days = year.zip(rest).and_then(|(year, rest)| match rest[..] {
        [] => Date::new(year, 1, 1).ok().map(|first| first..=first.last_of_year()),
        [month] => Date::new(year, month, 1).ok().map(|first| first..=first.last_of_month()),
        [month, day] => Date::new(year, month, day).ok().map(|day| day..=day),
        _ => None,
    });
    days.ok_or("expected a year, month or day, such as 2024, 2024-03 or 2024-03-15")
}
