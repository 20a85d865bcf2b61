//! Marks the squares that a lifted piece can move to, for a GUI that does not know the rules.

use std::collections::HashMap;

use shogi_core::{Move, Rules, Size, Square};

/// The kind of move to a square. If several moves end there, the last variant listed wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Move,
    Capture,
    Promotion,
    FirstOfTwoSteps,
}

/// The square that XBoard calls `name`.
pub(super) fn square_named(size: Size, name: &str) -> Option<Square> {
    let lowest_rank = u8::from(size.ranks() != 10);
    size.squares().find(|square| {
        let file = char::from(b'a' + size.files() - square.file());
        name == format!("{file}{}", size.ranks() - square.rank() + lowest_rank)
    })
}

/// The `highlight` line for a piece lifted on `square`. After the first of two steps the GUI lifts
/// again where that step ended, so `earlier` is the square of the lift before.
pub(super) fn highlight(position: &impl Rules, square: Square, earlier: Option<Square>) -> String {
    let first_leg = earlier.filter(|_| position.piece_at(square).is_some());
    let mut second_legs =
        first_leg.map(|from| position.moves_from(from).to_vec()).unwrap_or_default();
    second_legs.retain(|mv| mv.via() == Some(square));

    let mut marks = HashMap::new();
    let mut mark = |target, mark: Mark| {
        let marked = marks.entry(target).or_insert(mark);
        *marked = mark.max(*marked);
    };
    for &mv in &second_legs {
        mark(mv.destination(), landing(position, mv));
        mark(square, Mark::Capture);
    }
    for mv in position.moves_from(square) {
        match mv.via() {
            Some(via) if position.piece_at(via).is_some() => mark(via, Mark::FirstOfTwoSteps),
            Some(_) => {}
            None => mark(mv.destination(), landing(position, mv)),
        }
    }
    format!("highlight {}", board(position.size(), &marks))
}

fn landing(position: &impl Rules, mv: Move) -> Mark {
    match position.piece_at(mv.destination()) {
        _ if mv.is_promotion() => Mark::Promotion,
        _ if position.en_passant_victim(mv).is_some() => Mark::Capture,
        Some(piece) if piece.color != position.side_to_move() => Mark::Capture,
        _ => Mark::Move,
    }
}

fn board(size: Size, marks: &HashMap<Square, Mark>) -> String {
    let cells: Vec<Option<Mark>> = size.squares().map(|it| marks.get(&it).copied()).collect();
    let write_run = |run: &[Option<Mark>]| match run[0] {
        None => run.len().to_string(),
        Some(Mark::Move) => "Y".repeat(run.len()),
        Some(Mark::Capture) => "R".repeat(run.len()),
        Some(Mark::Promotion) => "M".repeat(run.len()),
        Some(Mark::FirstOfTwoSteps) => "C".repeat(run.len()),
    };
    let write_rank = |rank: &[Option<Mark>]| rank.chunk_by(PartialEq::eq).map(write_run).collect();
    cells.chunks(size.files().into()).map(write_rank).collect::<Vec<String>>().join("/")
}
