//! The game summary, with which a CSA server offers a game.

use std::collections::HashMap;
use std::str::FromStr;
use std::time::Duration;

use shogi_core::{Color, PointRule, Regulations, Rules, TimeControl};
use shogi_notation::{Encoding, Format, Record};

use super::Error;
use super::clock::ServerClock;
use crate::searcher::excerpt;

/// The longest summary, in bytes. That is enough for the moves of the longest game.
pub const MAX_SUMMARY_BYTES: usize = 256 << 10;
/// The longest game that the client follows.
pub const MAX_PLIES: usize = 10_000;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const UNITS: [(&str, Duration); 3] =
    [("msec", Duration::from_millis(1)), ("sec", SECOND), ("min", MINUTE)];

/// A game that a server offers. It parses from the lines `BEGIN Game_Summary` to
/// `END Game_Summary`.
#[derive(Clone, Debug)]
pub struct GameSummary {
    pub(super) id: Option<String>,
    pub(super) color: Color,
    pub(super) regulations: Regulations,
    pub(super) record: Record,
    /// Black's and White's, after the moves in `record`.
    pub(super) clocks: [ServerClock; 2],
}

impl GameSummary {
    /// The server's name for the game, if it gave one.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The side that the client plays.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The move limit, and whether an entering king may be declared.
    pub fn regulations(&self) -> Regulations {
        self.regulations
    }

    /// The players, the time control and the start. A resumed game, or one with a set opening,
    /// also has the moves so far with their times.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The time that `color` has left after those moves, or `None` if it has no time limit.
    pub fn time_left(&self, color: Color) -> Option<TimeControl> {
        self.clocks[color.index()].left
    }
}

impl FromStr for GameSummary {
    type Err = Error;

    fn from_str(text: &str) -> Result<GameSummary, Error> {
        if text.len() > MAX_SUMMARY_BYTES {
            return Err(Error::SummaryTooLong { limit: MAX_SUMMARY_BYTES });
        }
        let fields = Fields::split(text)?;
        fields.read(TOP, "Protocol_Version", |it| it.starts_with("1.").then_some(()))?;
        fields.read(TOP, "Protocol_Mode", |it| (it == "Server").then_some(()))?;
        fields.read(TOP, "Format", |it| it.starts_with("Shogi 1.").then_some(()))?;
        let color = fields.read(TOP, "Your_Turn", color_of)?;
        let color = color.ok_or(Error::MissingKey { key: "Your_Turn".to_owned() })?;
        let id = fields.read(TOP, "Game_ID", |it| is_printable(it).then(|| it.to_owned()))?;

        let mut record = read_position(&fields.position)?;
        // Servers differ on whether `To_Move` counts the moves that follow the start.
        let last = record.main_line().last().unwrap_or(record.root()).position();
        let movers = [record.start().side_to_move(), last.side_to_move()];
        fields.read(TOP, "To_Move", |it| color_of(it).filter(|it| movers.contains(it)))?;

        for (color, key) in Color::ALL.into_iter().zip(["Name+", "Name-"]) {
            let name = fields.read(TOP, key, |it| Some(excerpt(it)))?;
            name.inspect(|name| record.set_player(color, name));
        }
        id.iter().for_each(|id| record.set_header("Event", id));
        let regulations = fields.regulations()?;
        regulations.move_limit.inspect(|plies| record.set_header("MaxMoves", &plies.to_string()));

        let mut clocks =
            [fields.clock("Time+", id.as_deref())?, fields.clock("Time-", id.as_deref())?];
        set_time_controls(&mut record, clocks.map(|clock| clock.left));
        charge_moves(&mut record, &mut clocks);
        Ok(GameSummary { id, color, regulations, record, clocks })
    }
}

const TOP: &[&str] = &["Game_Summary"];

/// The lines of a summary, sorted into their blocks.
#[derive(Default)]
struct Fields<'a> {
    /// The line number and the value for each block and key.
    values: HashMap<(&'a str, &'a str), (usize, &'a str)>,
    position: String,
}

impl<'a> Fields<'a> {
    fn split(text: &'a str) -> Result<Fields<'a>, Error> {
        let mut fields = Fields::default();
        let mut blocks = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            match (line.trim().split_once(' '), blocks.as_slice()) {
                (Some(("BEGIN", name)), _) => blocks.push(name),
                (Some(("END", "Game_Summary")), ["Game_Summary"]) => return Ok(fields),
                (Some(("END", name)), _) if blocks.last() == Some(&name) => _ = blocks.pop(),
                (Some(("END", _)), _) => {
                    return Err(Error::InvalidLine { line: number, text: excerpt(line) });
                }
                (_, ["Game_Summary", "Position"]) => fields.position.extend([line, "\n"]),
                (_, &[block @ "Game_Summary"] | &["Game_Summary", block]) => {
                    let pair = line.split_once(':').map(|(key, value)| (key.trim(), value.trim()));
                    let pair = pair.filter(|(_, value)| !value.is_empty());
                    fields.values.extend(pair.map(|(key, value)| ((block, key), (number, value))));
                }
                _ => {}
            }
        }
        Err(Error::MissingKey { key: "END Game_Summary".to_owned() })
    }

    /// Parses `key` from the first of `blocks` that has it.
    fn read<T>(
        &self,
        blocks: &[&'a str],
        key: &'a str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let found = blocks.iter().find_map(|&block| self.values.get(&(block, key)));
        let Some(&(line, value)) = found else { return Ok(None) };
        let invalid = || Error::InvalidLine { line, text: excerpt(&format!("{key}:{value}")) };
        parse(value).map(Some).ok_or_else(invalid)
    }

    fn regulations(&self) -> Result<Regulations, Error> {
        let mut regulations = Regulations::computer();
        let plies = self.read(TOP, "Max_Moves", |it| it.parse().ok())?;
        regulations.move_limit = plies.filter(|&plies| plies > 0);
        // Never declaring is safe under a rule that is not known here.
        let is_known = self.read(TOP, "Declaration", |it| Some(it == "Jishogi 1.1"))?;
        regulations.declaration = (is_known == Some(true)).then_some(PointRule::TwentySeven);
        regulations.handicap_credit = false;
        Ok(regulations)
    }

    /// The clock of the side whose own block is `block`, which overrides the shared one key by key.
    fn clock(&self, block: &'a str, id: Option<&str>) -> Result<ServerClock, Error> {
        let blocks = [block, "Time"];
        let unit = self.read(&blocks, "Time_Unit", unit_of)?.unwrap_or(SECOND);
        let is_stopwatch = unit == MINUTE && id.is_some_and(is_stopwatch_game);
        let unit = if is_stopwatch { SECOND } else { unit };
        let time = |key| {
            let time = self.read(&blocks, key, |it| unit.checked_mul(it.parse().ok()?));
            time.map(Option::unwrap_or_default)
        };
        let mut left = TimeControl::new(time("Total_Time")?)
            .with_byoyomi(time("Byoyomi")?)
            .with_increment(time("Increment")?);
        if is_stopwatch {
            left.main = left.main.saturating_sub(left.byoyomi);
        }
        Ok(ServerClock { left: Some(left).filter(|&it| it != TimeControl::default()), unit })
    }
}

/// Whether `id` is that of a `shogi-server` game with a name such as `club-600-060`. The server
/// announces minutes for these but counts seconds, and the byoyomi is part of the total time.
fn is_stopwatch_game(id: &str) -> bool {
    let byoyomi = id.split('+').nth(1).and_then(|name| name.rsplit('-').next());
    matches!(byoyomi.map(str::as_bytes), Some([b'0', b'0'..=b'9', ..]))
}

fn is_printable(text: &str) -> bool {
    !text.contains(char::is_control)
}

fn color_of(sign: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|color| ["+", "-"][color.index()] == sign)
}

fn unit_of(text: &str) -> Option<Duration> {
    let (count, unit) =
        UNITS.iter().find_map(|&(name, unit)| Some((text.strip_suffix(name)?, unit)))?;
    unit.checked_mul(count.parse().ok().filter(|&count| count > 0)?)
}

/// The block `Position` is a CSA record without headers.
fn read_position(text: &str) -> Result<Record, Error> {
    let invalid = |reason: String| Error::InvalidPosition { reason };
    if text.trim().is_empty() {
        return Err(Error::MissingKey { key: "BEGIN Position".to_owned() });
    }
    let reader = shogi_notation::read(text.as_bytes()).with_encoding(Encoding::Utf8);
    let mut games = reader.with_format(Format::Csa);
    let record = match (games.next(), games.next()) {
        (Some(record), None) => record.map_err(|why| invalid(why.to_string()))?,
        _ => return Err(invalid("it is not one game".to_owned())),
    };
    if record.foul().is_some() || record.ending().is_some() {
        Err(invalid("its moves end in a foul or a result".to_owned()))
    } else if record.moves().count() > MAX_PLIES {
        Err(Error::GameTooLong { limit: MAX_PLIES })
    } else {
        Ok(record)
    }
}

fn set_time_controls(record: &mut Record, controls: [Option<TimeControl>; 2]) {
    if let [Some(black), Some(white)] = controls
        && black == white
    {
        return record.set_time_control(black);
    }
    for (key, control) in ["SenteTimeControl", "GoteTimeControl"].into_iter().zip(controls) {
        let Some(TimeControl { main, byoyomi, increment, .. }) = control else { continue };
        let seconds = [main, byoyomi, increment].map(|time| time.as_secs_f64().to_string());
        record.set_header(key, &seconds.join("+"));
    }
}

/// Charges the moves so far to the clocks, and converts their times from the server's unit.
fn charge_moves(record: &mut Record, clocks: &mut [ServerClock; 2]) {
    let mut editor = record.edit();
    while editor.forward().is_some() {
        let (mover, number) = (!editor.position().side_to_move(), editor.node().time());
        let time = clocks[mover.index()].charge(number.unwrap_or_default());
        editor.set_time(number.and(Some(time)));
    }
}
