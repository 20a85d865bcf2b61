//! Reading JKF: first to a flat list, since an object's keys come in any order, then to a record.

use serde::de::IgnoredAny;
use shogi_core::{Color, Move, Piece, Setup, Size, Square};
use shogi_variants::AnyPosition;

use super::json::Json;
use super::schema::{self, Cell, Code, Data, Initial, Side};
use crate::formats::handicap::HANDICAPS;
use crate::formats::{Builder, Cause, Fault, Parsed, csa, remark, start};
use crate::moves::japanese::{Action, Flank, Japanese, Legs, Marks, Motion, Name};
use crate::record::{Record, with_line_feeds};
use crate::text::limits;
use crate::text::scan::quoted;

enum Event<'t> {
    Entry(Box<Entry<'t>>),
    /// A fork of the last entry begins.
    Open(&'t str),
    Close,
}

#[derive(Default)]
struct Entry<'t> {
    at: &'t str,
    mv: Option<schema::Move>,
    special: Option<String>,
    comment: Option<String>,
    time: Option<schema::Time>,
}

pub(crate) fn read(text: &str) -> Parsed<'_, Record> {
    let mut json = Json::new(text);
    let opening = json.here();
    let (mut headers, mut events, mut position) = (None, None, AnyPosition::default());
    json.open_object()?;
    while let Some(key) = json.key()? {
        let at = json.here();
        match key.as_str() {
            "header" => headers = Some(read_headers(&mut json)?),
            "moves" => events = Some(read_events(&mut json)?),
            "initial" if !json.eat_null() => position = read_start(at, json.value()?)?,
            "initial" => {}
            _ => _ = json.value::<IgnoredAny>()?,
        }
    }
    if !json.here().is_empty() {
        return Err(Fault::expected(json.here(), "nothing after the record"));
    }
    let missing = || Fault::expected(opening, "an object with \"header\" and \"moves\"");
    let (headers, events) = headers.zip(events).ok_or_else(missing)?;
    let mut builder = Builder::new(position);
    for (key, value) in headers {
        builder.header(opening, &key, &value)?;
    }
    replay(events, &mut builder)?;
    Ok(builder.finish())
}

fn read_headers<'t>(json: &mut Json<'t>) -> Parsed<'t, Vec<(String, String)>> {
    let mut headers = Vec::new();
    json.open_object()?;
    while let Some(key) = json.key()? {
        let at = json.here();
        let value = match at.as_bytes() {
            [b'-' | b'0'..=b'9'] => Some(json.value::<serde_json::Number>()?.to_string()),
            _ => json.value()?,
        };
        if headers.len() == limits::HEADERS {
            return Err(Fault::past_limit(at, limits::HEADERS, "headers"));
        }
        // The start is in `initial`, and this only repeats its name.
        headers.extend(value.filter(|_| key != "手合割").map(|value| (key, value)));
    }
    Ok(headers)
}

fn read_start(at: &str, initial: Initial) -> Parsed<'_, AnyPosition> {
    match (initial.preset.as_str(), initial.data) {
        ("HIRATE", _) => Ok(AnyPosition::default()),
        ("OTHER", Some(data)) => start::checked(at, &AnyPosition::default(), &setup_of(at, &data)?),
        ("OTHER", None) => Err(Fault::expected(at, "\"data\" with the preset \"OTHER\"")),
        (preset, _) => match HANDICAPS.iter().find(|it| it.2 == preset) {
            Some(&(handicap, ..)) => Ok(handicap.into()),
            None => Err(Fault::new(at, Cause::UnknownHandicap { name: quoted(preset) })),
        },
    }
}

fn setup_of<'t>(at: &'t str, data: &Data) -> Parsed<'t, Setup> {
    let mut setup = Setup::empty(Size::STANDARD);
    setup.side_to_move = data.color.0;
    for square in Size::STANDARD.squares() {
        let piece = match data.board[usize::from(square.file()) - 1][usize::from(square.rank()) - 1]
        {
            Cell { color: Some(Side(color)), kind: Some(Code(kind)) } => {
                Some(Piece::new(color, kind))
            }
            Cell { color: None, kind: None } => None,
            _ => return Err(Fault::expected(at, &format!("both a colour and a kind on {square}"))),
        };
        setup.set_piece_at(square, piece).map_err(|why| Fault::new(at, why))?;
    }
    for (color, hand) in Color::ALL.into_iter().zip(&data.hands) {
        hand.iter().for_each(|(code, count)| setup.set_in_hand(color, code.0, count.unwrap_or(0)));
    }
    Ok(setup)
}

/// What is open in the JSON.
enum Frame<'t> {
    Line,
    /// An entry, with its place among the events.
    Entry(usize, Box<Entry<'t>>),
    Forks,
}

fn read_events<'t>(json: &mut Json<'t>) -> Parsed<'t, Vec<Event<'t>>> {
    /// A variation is three frames deep, and a move in it is three events at most.
    const PER_VARIATION: usize = 3;
    let (mut events, mut frames) = (Vec::new(), vec![Frame::Line]);
    let mut entries = 0;
    json.open_array()?;
    while let Some(frame) = frames.last_mut() {
        let is_open = match frame {
            Frame::Entry(_, entry) => match json.key()?.as_deref() {
                Some(_) if json.eat_null() => true,
                Some("forks") => {
                    json.open_array()?;
                    frames.push(Frame::Forks);
                    true
                }
                Some(key) => entry.read_field(key, json).map(|()| true)?,
                None => false,
            },
            _ if !json.has_item()? => false,
            Frame::Line => {
                let entry = Entry { at: json.here(), ..Entry::default() };
                json.open_object()?;
                entries += 1;
                frames.push(Frame::Entry(events.len(), Box::new(entry)));
                // A placeholder for the entry, which is complete only after its forks.
                events.push(Event::Close);
                true
            }
            Frame::Forks => {
                events.push(Event::Open(json.here()));
                json.open_array()?;
                frames.push(Frame::Line);
                true
            }
        };
        match frames.pop_if(|_| !is_open) {
            Some(Frame::Entry(index, entry)) => events[index] = Event::Entry(entry),
            Some(Frame::Line) if !frames.is_empty() => events.push(Event::Close),
            _ => {}
        }
        if frames.len() > PER_VARIATION * (limits::NESTING + 1) {
            return Err(Fault::past_limit(json.here(), limits::NESTING, "nested variations"));
        } else if entries > 1 + limits::MOVES || events.len() > PER_VARIATION * limits::MOVES {
            return Err(Fault::past_limit(json.here(), limits::MOVES, "moves"));
        }
    }
    Ok(events)
}

impl<'t> Entry<'t> {
    fn read_field(&mut self, key: &str, json: &mut Json<'t>) -> Parsed<'t> {
        match key {
            "move" => (self.at, self.mv) = (json.here(), json.value()?),
            "special" => self.special = json.value()?,
            "time" => self.time = json.value()?,
            "comments" => {
                json.open_array()?;
                while json.has_item()? {
                    let line = with_line_feeds(&json.value::<String>()?);
                    match &mut self.comment {
                        Some(comment) => comment.extend(["\n", &line]),
                        None => self.comment = Some(line),
                    }
                }
            }
            _ => _ = json.value::<IgnoredAny>()?,
        }
        Ok(())
    }
}

fn replay<'t>(events: Vec<Event<'t>>, builder: &mut Builder<'t>) -> Parsed<'t> {
    let mut forked = Vec::new();
    for (index, event) in events.into_iter().enumerate() {
        match event {
            Event::Open(at) => {
                let id = builder.node().id();
                forked.push((at, id));
                builder.branch(at, id, forked.len())?;
            }
            Event::Close => forked.pop().map_or(Ok(()), |(at, id)| builder.go_to(at, id))?,
            Event::Entry(entry) => {
                let Entry { at, mv, special, mut comment, time } = *entry;
                if mv.is_none() && special.is_none() && index > 0 {
                    return Err(Fault::expected(at, "\"move\" or \"special\" in this entry"));
                }
                if let Some(mv) = mv {
                    let text = mv
                        .as_japanese()
                        .ok_or_else(|| Fault::expected(at, "squares from 1 to 9"))?;
                    builder.play(at, |position, last| {
                        text.intended(position, last.map(Move::destination))
                    })?;
                }
                if let Some(word) = special {
                    let ending = csa::ending::read(&word, builder);
                    builder.end(at, ending)?;
                    comment = comment.and_then(|comment| without_remark(comment, builder));
                }
                comment.into_iter().for_each(|comment| builder.comment(&comment));
                time.into_iter().for_each(|time| builder.time(time.into()));
            }
        }
    }
    Ok(())
}

/// Takes the exact ending from the last line of an ending's `comment`, if it is our own remark.
fn without_remark(comment: String, builder: &mut Builder<'_>) -> Option<String> {
    let (before, last) =
        comment.rsplit_once('\n').map_or((None, &*comment), |it| (Some(it.0), it.1));
    let is_remark = remark::read(last, builder.turn()).is_some_and(|exact| builder.refine(exact));
    if is_remark { before.map(str::to_owned) } else { Some(comment) }
}

impl schema::Move {
    fn as_japanese(&self) -> Option<Japanese> {
        let square = |point: Option<schema::Point>| match point {
            None | Some(schema::Point { x: 0, y: 0 }) => Some(None),
            Some(point) => Square::new(point.x, point.y).map(Some),
        };
        let (from, to, is_same) = (square(self.from)?, square(self.to)?, self.same == Some(true));
        let has = |letter| self.relative.as_ref().is_some_and(|relative| relative.contains(letter));
        let marks = Marks {
            flank: Flank::LETTERS.into_iter().find(|it| has(it.1)).map(|it| it.0),
            motion: Motion::LETTERS.into_iter().find(|it| has(it.1)).map(|it| it.0),
        };
        // A file made from KI2 may have marks in place of an origin.
        let action = match self.promote {
            Some(true) => Some(Action::Promote),
            _ if from.is_none() && marks == Marks::default() => Some(Action::Drop),
            _ => None,
        };
        let side = self.color.map(|side| side.0);
        let piece = Name::Standard(self.piece.0);
        let text = Japanese { side, to, is_same, piece, marks, legs: Legs::One, action, from };
        (to.is_some() || is_same).then_some(text)
    }
}
