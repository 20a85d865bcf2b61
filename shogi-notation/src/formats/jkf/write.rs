//! Writing JKF, an entry a line.

use std::collections::HashSet;

use serde::Serialize;
use shogi_core::{Color, Handicap, Move, Position, Rules};
use shogi_variants::AnyPosition;

use super::schema::{self, Cell, Code, Data, Initial, Side};
use crate::formats::handicap::{HANDICAPS, is_well_known};
use crate::formats::{Draft, Format, Loss, Totals, Visit, WriteError, csa, nested, remark};
use crate::moves::candidates::moving_piece;
use crate::moves::japanese::{Action, Flank, Japanese, Motion};
use crate::record::headers::{PLAYERS, japanese_name, japanese_value};
use crate::record::{Ending, Node, Path, Record};

pub(crate) fn write(record: &Record, out: &mut Draft) -> Result<(), WriteError> {
    let start =
        record.start.as_standard().ok_or_else(|| WriteError::variant(record, Format::Jkf))?;
    write_headers(record, Handicap::of(start), out);
    write!(out, ",\n\"initial\":{},\n\"moves\":[\n", json(&initial(start)));
    let (mut path, totals) = (Path::new(record), Totals::new(record));
    write_fields(record.root(), &path.position, &totals, out);
    let mut last = Visit::Node(record.root());
    // An entry stays open until it is known whether forks follow.
    for visit in nested(record) {
        match (last, visit) {
            (Visit::Node(_), Visit::Node(_)) => writeln!(out, "}},"),
            (Visit::Node(_), Visit::Open) => writeln!(out, ",\"forks\":[["),
            (Visit::Node(_), Visit::Close) => write!(out, "}}]"),
            (Visit::Close, Visit::Node(_)) => writeln!(out, "]}},"),
            (Visit::Close, Visit::Open) => writeln!(out, ",["),
            (Visit::Close, Visit::Close) => write!(out, "]}}]"),
            (Visit::Open, _) => {}
        }
        if let Visit::Node(node) = visit {
            path.go_to(&record.tree, node.parent().unwrap_or(node).id());
            write_fields(node, &path.position, &totals, out);
        }
        last = visit;
    }
    writeln!(out, "{}}}\n]}}", if matches!(last, Visit::Close) { "]" } else { "" });
    out.losses.lacks(record, &[Loss::MoveNumber, Loss::Bookmarks, Loss::Fractions]);
    Ok(())
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these values are all JSON")
}

fn write_headers(record: &Record, handicap: Option<Handicap>, out: &mut Draft) {
    let mut seen = HashSet::from(["手合割"]);
    let mut fields = Vec::new();
    for (key, value) in record.headers() {
        let side = PLAYERS.iter().position(|&player| player == key).filter(|_| handicap.is_some());
        let name = side.map_or(japanese_name(key), |index| ["下手", "上手"][index]);
        if seen.insert(name) {
            fields.push(format!("{}:{}", json(&name), json(&japanese_value(key, value))));
        } else {
            out.losses.add(Loss::Header(key.to_owned()));
        }
    }
    write!(out, "{{\"header\":{{{}}}", fields.join(","));
}

fn initial(start: &Position) -> Initial {
    let handicap = Handicap::of(start).filter(|&it| is_well_known(it));
    let preset = HANDICAPS.iter().find(|it| Some(it.0) == handicap).map(|it| it.2);
    if let Some(preset) = preset.or((*start == Position::new()).then_some("HIRATE")) {
        return Initial { preset: preset.to_owned(), data: None };
    }
    let mut board = [[Cell::default(); 9]; 9];
    for (square, piece) in start.pieces() {
        let cell = Cell { color: Some(Side(piece.color)), kind: Some(Code(piece.kind)) };
        board[usize::from(square.file()) - 1][usize::from(square.rank()) - 1] = cell;
    }
    let hands = Color::ALL.map(|color| {
        start
            .hand_kinds()
            .iter()
            .map(|&kind| (Code(kind), Some(start.in_hand(color, kind))))
            .collect()
    });
    let data = Data { color: Side(start.side_to_move()), board, hands };
    Initial { preset: "OTHER".to_owned(), data: Some(Box::new(data)) }
}

/// Opens the entry of `node`, which follows `position`.
fn write_fields(node: Node<'_>, position: &AnyPosition, totals: &Totals, out: &mut Draft) {
    let previous = node.parent().and_then(Node::mv);
    let (special, remark) = node.ending().map(|ending| special(node, ending, out)).unzip();
    let lines = node.comment().into_iter().flat_map(|comment| comment.split('\n'));
    let comments: Vec<_> = lines.chain(remark.iter().flatten().map(String::as_str)).collect();
    let fields = [
        ("move", node.mv().map(|mv| json(&entry_of(position, mv, previous)))),
        ("special", special.map(|word| json(&word))),
        ("time", totals.times(node).map(|times| json(&schema::Time::from(times)))),
        ("comments", (!comments.is_empty()).then(|| json(&comments))),
    ];
    let fields =
        fields.into_iter().filter_map(|(key, value)| Some(format!("\"{key}\":{}", value?)));
    let fields = fields.collect::<Vec<_>>().join(",");
    write!(out, "{{{fields}");
}

fn entry_of(position: &AnyPosition, mv: Move, previous: Option<Move>) -> schema::Move {
    let text = Japanese::from_move_after(position, mv, previous).expect("the move is standard");
    let flank = Flank::LETTERS.into_iter().find(|it| Some(it.0) == text.marks.flank).map(|it| it.1);
    let motion =
        Motion::LETTERS.into_iter().find(|it| Some(it.0) == text.marks.motion).map(|it| it.1);
    let drop = (text.action == Some(Action::Drop)).then_some('H');
    let relative: String = [flank, motion, drop].into_iter().flatten().collect();
    schema::Move {
        color: Some(Side(position.side_to_move())),
        from: mv.origin().map(Into::into),
        to: Some(mv.destination().into()),
        piece: Code(moving_piece(position, mv).expect("the move is possible")),
        same: text.is_same.then_some(true),
        promote: text.action.filter(|&it| it != Action::Drop).map(|it| it == Action::Promote),
        capture: position.piece_at(mv.destination()).map(|piece| Code(piece.kind)),
        relative: (!relative.is_empty()).then_some(relative),
    }
}

/// The word for `ending`, and the remark that goes last among its comments.
fn special<'r>(node: Node<'_>, ending: &'r Ending, out: &mut Draft) -> (&'r str, Option<String>) {
    let turn = node.turn_at_end();
    let (word, needs_remark) = csa::ending::word_for(ending, turn, csa::Version::V2);
    // A comment that looks like a remark is protected by a real one.
    let needs_remark = needs_remark || node.comment().is_some_and(|it| it.contains(remark::PREFIX));
    (word, needs_remark.then(|| remark::write(ending, turn, &mut out.losses)).flatten())
}
