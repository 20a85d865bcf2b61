//! A record as one line of USEN, with its variations and endings.

use shogi_core::Reason;
use shogi_variants::AnyPosition;

use crate::formats::{Builder, Cause, Draft, Fault, Format, Loss, Parsed, WriteError, start};
use crate::positions::sfen::usen;
use crate::record::{Ending, Node, Record, Turn};

/// Each letter for an ending, with its meaning.
fn endings(turn: Turn) -> [(&'static str, Ending); 4] {
    [
        ("r", turn.lost_by(Reason::Resignation)),
        ("t", turn.lost_by(Reason::Time)),
        ("j", Ending::draw(Reason::Impasse)),
        ("p", Ending::Interrupted),
    ]
}

pub(super) fn read(text: &str) -> Parsed<'_, Record> {
    let fault = |(at, expected)| Fault::expected(at, expected);
    let (setup, sections) = usen::read(text).map_err(fault)?;
    let mut builder = Builder::new(start::checked(text, &AnyPosition::default(), &setup)?);
    // Shogi Playground counts from the ply of the start, which need not be 0.
    let mut first_ply = None;
    for section in sections {
        let section = section.map_err(fault)?;
        let ply = section.ply.checked_sub(*first_ply.get_or_insert(section.ply));
        let mut path = std::iter::successors(Some(builder.node()), |node| node.parent());
        let fork = path.find(|node| node.ending().is_none() && Some(node.ply()) == ply);
        let fork = fork.ok_or_else(|| Fault::new(text, Cause::NothingToReplace))?.id();
        builder.go_to(text, fork)?;
        for item in section.moves() {
            let (mv, at) = item.map_err(fault)?;
            builder.play(at, |_, _| Ok(mv))?;
        }
        let known = endings(builder.turn()).into_iter().find(|it| it.0 == section.ending);
        match (section.ending, known) {
            ("", _) => {}
            (at, Some((_, ending))) => builder.end(at, ending)?,
            // Only Shogi Playground has this letter.
            (at @ "i", _) => builder.end(at, builder.turn().lost_by_foul())?,
            (at, None) => return Err(Fault::expected(at, "`r`, `t`, `j` or `p` for the ending")),
        }
    }
    Ok(builder.finish())
}

pub(crate) fn write(record: &Record, out: &mut Draft) -> Result<(), WriteError> {
    let start =
        record.start().as_standard().ok_or_else(|| WriteError::variant(record, Format::Usen))?;
    write!(out, "{}", usen::write_start(start));
    // Each line is followed by the variations that leave it, the last one first.
    let mut waiting = vec![(0, record.main_line().next())];
    while let Some((ply, first)) = waiting.pop() {
        write!(out, "~{ply}.");
        let mut letter = "";
        for node in std::iter::successors(first, |node| node.children().next()) {
            let before = node.parent().map_or(0, Node::ply);
            waiting.extend(node.next_sibling().map(|sibling| (before, Some(sibling))));
            out.text.extend(node.mv().into_iter().flat_map(usen::write_move));
            if let Some(ending) = node.ending() {
                letter = letter_for(ending, node.turn_at_end(), out);
            }
        }
        write!(out, ".{letter}");
    }
    writeln!(out);
    super::lose_notes(record, &[Loss::MoveNumber], out);
    Ok(())
}

/// An ending that has no letter gets the first with the same result, or else counts as interrupted.
fn letter_for(ending: &Ending, turn: Turn, out: &mut Draft) -> &'static str {
    let endings = endings(turn);
    if let Some(&(letter, _)) = endings.iter().find(|it| it.1 == *ending) {
        return letter;
    }
    out.losses.add(Loss::Ending(ending.clone()));
    endings.iter().find(|it| it.1.has_result_of(ending)).map_or("p", |it| it.0)
}
