//! Any record survives any format, up to the losses that the writer reports.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::{
    Just, Strategy, TestCaseError, any, prop_assert, prop_assert_eq, prop_oneof, proptest,
};
use proptest::sample::{Index, select};
use shogi_core::{Color, Handicap, Move, Outcome, Reason, Rules, strategies};
use shogi_notation::{Editor, Ending, Format, Loss, Node, Record};
use shogi_variants::{AnyPosition, Variant};

use crate::{games, seeded};

/// Pieces of text that are syntax in one format or another.
const FRAGMENTS: &[&str] = &[
    "a",
    "甲",
    " ",
    "　",
    "\n",
    "\n\n",
    "\"",
    "\\",
    "\\n",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    ";",
    ",",
    ":",
    "：",
    "*",
    "&",
    "#",
    "'",
    "%",
    "/",
    "?",
    "+",
    "-",
    "|",
    "☗",
    "é",
    "¥",
    "resign",
    "Draw",
    "1-0",
    "1. P-7f",
    "[Sente \"x\"]",
    "[%emt 0:00:01]",
    "( 0:01/00:00:01)",
    "変化：1手",
    "まで1手で中断",
    "1 ７六歩(77)",
    "▲７六歩",
    "+7776FU",
    "手合割：香落ち",
    "position startpos",
    "\"moves\":",
    "--------------\n",
    "｛",
    "｝",
    "[shogivariant]",
];

const KEYS: &[&str] = &[
    "Sente",
    "Gote",
    "Event",
    "Site",
    "Note",
    "Title",
    "Round",
    "作品名",
    "対局ID",
    "Two words",
    "Result",
    "SFEN",
    "Variant",
    "White",
    "Time",
    "Header",
    "手合割",
    "変化",
    "後手の持駒",
    "*",
    "a:b",
    "a：b",
    "1",
    "START_TIME",
    "",
];

const REASONS: &[Reason] = &[
    Reason::Checkmate,
    Reason::NoMoves,
    Reason::Repetition,
    Reason::PerpetualCheck,
    Reason::Impasse,
    Reason::Declaration,
    Reason::FalseDeclaration,
    Reason::Try,
    Reason::MoveLimit,
    Reason::Resignation,
    Reason::Agreement,
    Reason::Time,
    Reason::Foul,
    Reason::RoyalCaptured,
    Reason::BareKing,
    Reason::Check,
];

#[derive(Clone, Debug)]
enum Edit {
    Play(Index),
    Foul(Index),
    End(Ending),
    Back(usize),
    Comment(String),
    Bookmark(String),
    Time(Duration),
    Promote,
}

fn text() -> impl Strategy<Value = String> {
    vec(select(FRAGMENTS), 0..4).prop_map(|parts| parts.concat())
}

fn ending() -> impl Strategy<Value = Ending> {
    let outcome = (proptest::option::of(strategies::color()), select(REASONS));
    prop_oneof![
        6 => outcome.prop_map(|(winner, reason)| Outcome { winner, reason }.into()),
        1 => strategies::color().prop_map(Ending::Win),
        1 => strategies::color().prop_map(Ending::WinByDefault),
        1 => select(vec![Ending::Draw, Ending::Interrupted, Ending::NoMate]),
        1 => select(&["封じ手", "MATTA", "TORYO", "投了"][..]).prop_map(|it| Ending::Other(it.to_owned())),
        1 => text().prop_map(Ending::Other),
    ]
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        30 => any::<Index>().prop_map(Edit::Play),
        1 => any::<Index>().prop_map(Edit::Foul),
        3 => ending().prop_map(Edit::End),
        6 => (1..5_usize).prop_map(Edit::Back),
        6 => text().prop_map(Edit::Comment),
        1 => text().prop_map(Edit::Bookmark),
        3 => (0..5000_u64).prop_map(|it| Edit::Time(Duration::from_secs(it))),
        1 => (0..5000_u64).prop_map(|it| Edit::Time(Duration::from_millis(it))),
        1 => Just(Edit::Promote),
    ]
}

fn fouls(position: &AnyPosition) -> Vec<Move> {
    let mover = position.side_to_move();
    let moves = position.size().squares().flat_map(|to| {
        let origins = position.attackers(to, mover).into_iter();
        let moves = origins
            .flat_map(move |from| [false, true].map(|promote| Move::Board { from, to, promote }));
        moves.chain(position.hand(mover).map(move |(kind, _)| Move::Drop { kind, to }))
    });
    // SAN has no spelling for a promotion that leaves the choice of piece open.
    let choices = |from| position.piece_at(from).map(|it| position.promotion_choices(it.kind));
    let has_choice = |from| choices(from).is_some_and(|it| it.len() > 1);
    let moves = moves.filter(|mv| !(mv.is_promotion() && mv.origin().is_some_and(has_choice)));
    moves.filter(|&mv| position.validate(mv).is_err_and(|why| why.is_foul())).collect()
}

fn apply(edit: Edit, editor: &mut Editor<'_>) {
    let mut play = |choice: Index, moves: fn(&AnyPosition) -> Vec<Move>| {
        let moves = moves(editor.position());
        // A line that is over refuses the move, and stays as it is.
        _ = (!moves.is_empty()).then(|| editor.play_or_foul(*choice.get(&moves)));
    };
    match edit {
        Edit::Play(choice) => play(choice, |position| position.legal_moves().to_vec()),
        Edit::Foul(choice) => play(choice, fouls),
        Edit::End(ending) => _ = editor.end(ending),
        Edit::Back(plies) => (0..plies).for_each(|_| _ = editor.back()),
        Edit::Comment(comment) => editor.set_comment(&comment),
        Edit::Bookmark(name) => editor.set_bookmarks([name.as_str()]),
        Edit::Time(time) => editor.set_time(time),
        Edit::Promote => editor.make_main_line(),
    }
}

fn any_record(start: impl Strategy<Value = AnyPosition>) -> impl Strategy<Value = Record> {
    (start, vec((select(KEYS), text()), 0..4), vec(edit(), 0..60)).prop_map(
        |(start, headers, edits)| {
            let mut record = Record::new(start);
            headers.iter().for_each(|(key, value)| record.set_header(key, value));
            let mut editor = record.edit();
            edits.into_iter().for_each(|edit| apply(edit, &mut editor));
            // The writers would add this ending.
            if let (None, Some(outcome)) = (record.ending(), record.outcome()) {
                let mut editor = record.edit();
                while editor.forward().is_some() {}
                editor.end(outcome).unwrap();
            }
            record
        },
    )
}

fn check_node(node: Node<'_>, copy: Node<'_>, losses: &[Loss]) -> Result<(), TestCaseError> {
    let lost = |loss| losses.contains(&loss);
    let is_altered = losses.iter().any(|loss| matches!(loss, Loss::Characters(_)));
    prop_assert_eq!(
        (node.ply(), node.mv(), node.is_foul()),
        (copy.ply(), copy.mv(), copy.is_foul())
    );
    prop_assert!(
        node.comment() == copy.comment() || lost(Loss::Comments) || is_altered,
        "{node:?} {copy:?}"
    );
    prop_assert!(node.bookmarks().eq(copy.bookmarks()) || lost(Loss::Bookmarks) || is_altered);
    let seconds = |node: Node<'_>| node.time().map(|time| time.as_secs());
    let is_rounded = lost(Loss::Fractions) && seconds(node) == seconds(copy);
    prop_assert!(node.time() == copy.time() || is_rounded || lost(Loss::Times));
    match (node.ending(), copy.ending()) {
        (Some(ending), Some(other)) if lost(Loss::Ending(ending.clone())) => {
            prop_assert!(other.winner().is_none() || other.winner() == ending.winner());
        }
        (Some(Ending::Other(_)), Some(Ending::Other(_))) if is_altered => {}
        (Some(Ending::Win(winner)), Some(other)) => prop_assert_eq!(other.winner(), Some(*winner)),
        (ending, other) => prop_assert_eq!(ending, other),
    }
    Ok(())
}

fn check(record: &Record, format: Format) -> Result<(), TestCaseError> {
    let Ok(written) = record.write(format) else { return Ok(()) };
    let losses = written.losses();
    let lost = |loss| losses.contains(&loss);
    let mut reader = shogi_notation::read(written.bytes());
    if lost(Loss::Variant) {
        reader = reader.with_variant(record.start().variant().clone());
    }
    let copy = reader.next().unwrap().map_err(|error| TestCaseError::fail(error.to_string()))?;
    prop_assert!(reader.next().is_none());
    if lost(Loss::CounterStrike) {
        return Ok(());
    }
    prop_assert_eq!(copy.start(), record.start());
    prop_assert!(
        copy.start().move_number() == record.start().move_number() || lost(Loss::MoveNumber)
    );

    let is_altered = losses.iter().any(|loss| matches!(loss, Loss::Characters(_)));
    let mut kept = 0;
    for (key, value) in record.headers().filter(|it| !lost(Loss::Header(it.0.to_owned()))) {
        let value = if lost(Loss::LineBreaks(key.to_owned())) {
            value.replace('\n', " ")
        } else {
            value.into()
        };
        prop_assert!(
            is_altered || copy.headers().any(|it| it == (key, &value)),
            "{key:?} in {:?}",
            copy
        );
        kept += 1;
    }
    prop_assert_eq!(copy.headers().count(), kept);

    let mut nodes: Vec<_> = match () {
        () if lost(Loss::Moves) => vec![record.root()],
        () if lost(Loss::Variations) => record.root().line().collect(),
        () => record.nodes().collect(),
    };
    nodes.retain(|node| {
        format != Format::Usi || node.ending().is_none_or(|it| !lost(Loss::Ending(it.clone())))
    });
    prop_assert_eq!(copy.nodes().count(), nodes.len());
    nodes.into_iter().zip(copy.nodes()).try_for_each(|(node, copy)| check_node(node, copy, losses))
}

fn check_all(record: &Record) -> Result<(), TestCaseError> {
    for &format in Format::ALL
        .iter()
        .filter(|it| !matches!(it, Format::Forum | Format::Usen | Format::Lishogi))
    {
        let explain =
            |why| TestCaseError::fail(format!("{why}\nas {format}:\n{}", record.display(format)));
        check(record, format).map_err(explain)?;
    }
    Ok(())
}

fn standard_start() -> impl Strategy<Value = AnyPosition> {
    prop_oneof![
        Just(AnyPosition::default()),
        select(Handicap::ALL).prop_map(AnyPosition::from),
        strategies::position(AnyPosition::default()),
    ]
}

fn variant_start() -> impl Strategy<Value = AnyPosition> {
    let starts: Vec<_> = Variant::built_in().skip(1).map(|variant| variant.start()).collect();
    select(starts)
        .prop_flat_map(|start| prop_oneof![Just(start.clone()), strategies::position(start)])
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_record_of_shogi_survives_every_format(record in any_record(standard_start())) {
        check_all(&record)?;
    }

    #[test]
    fn a_record_of_any_variant_survives_the_formats_that_hold_it(record in any_record(variant_start())) {
        prop_assert!([Format::Pgn, Format::Usi].iter().all(|&it| record.write(it).is_ok()));
        prop_assert_eq!(record.write(Format::Psn).is_ok(), !record.start().is_chess_family());
        check_all(&record)?;
        crate::stored::assert_comes_back_equal(&record);
    }

    #[test]
    fn games_on_one_stream_read_as_they_do_alone(
        records in vec(any_record(Just(AnyPosition::default())), 2..4),
        format in select(&[Format::Usi, Format::Psn, Format::Pgn, Format::Csa, Format::Csa22][..]),
    ) {
        let mut writer = shogi_notation::Writer::new(Vec::new(), format);
        records.iter().for_each(|record| drop(writer.write(record).unwrap()));
        let together = games(writer.into_inner());
        prop_assert_eq!(together.len(), records.len());
        for (record, copy) in records.iter().zip(together) {
            let alone = games(record.write(format).unwrap().bytes()).remove(0);
            prop_assert_eq!(copy.unwrap(), alone.unwrap());
        }
    }
}

#[test]
fn an_off_turn_resignation_never_changes_the_winner() {
    let mut game = shogi_core::Game::new();
    game.resign(Color::White).unwrap();
    let record = Record::from(&game);
    for format in [Format::Kif, Format::Ki2, Format::Csa, Format::Jkf, Format::Psn, Format::Pgn] {
        assert_eq!(crate::record(&crate::shown(&record, format)).ending(), record.ending());
    }
}
