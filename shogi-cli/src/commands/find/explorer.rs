//! Prints the opening explorer of `shogi find --moves`.

use std::io::Write;

use serde_json::{Value, json};
use shogi_core::{Color, Move, Rules};
use shogi_notation::Record;
use shogi_notation::collection::{Explorer, Results};
use shogi_notation::opening::{Catalogue, Name};
use shogi_variants::AnyPosition;

use crate::commands::openings::name_json;
use crate::failure::Failure;
use crate::family;

/// One move of the explorer, with its results for the side that plays it.
pub struct Row<'c> {
    /// The move in USI or UCI.
    code: String,
    /// The move in the notation of the user's language.
    text: String,
    /// The games, wins, losses and draws.
    counts: [u64; 4],
    names: Vec<Name<'c>>,
}

/// The rows for `position`, which is where `line` ends.
pub fn rows<'c>(
    explorer: &Explorer,
    line: &Record,
    position: &AnyPosition,
    catalogue: &'c Catalogue,
) -> Vec<Row<'c>> {
    let (notation, mover) = (family::notation(position), position.side_to_move());
    let row = |(mv, results): (Move, Results)| Row {
        code: family::move_code(position, mv),
        text: notation.spell(position, mv, line.moves().last()).unwrap_or_else(|_| mv.to_string()),
        counts: counts(results, mover),
        names: catalogue.names_of_move(line, mv),
    };
    explorer.moves().into_iter().map(row).collect()
}

fn counts(results: Results, mover: Color) -> [u64; 4] {
    [results.games, results.wins(mover), results.wins(!mover), results.draws]
}

pub fn print_table(out: &mut impl Write, rows: &[Row<'_>]) -> Result<(), Failure> {
    writeln!(out, "move       games    wins  losses   draws  name")?;
    for Row { code, text, counts: [games, wins, losses, draws], names } in rows {
        write!(out, "{code:<8}{games:>8}{wins:>8}{losses:>8}{draws:>8}  {text}")?;
        names.iter().try_for_each(|name| write!(out, ", {name}"))?;
        writeln!(out)?;
    }
    Ok(())
}

pub fn print_json(out: &mut impl Write, rows: &[Row<'_>]) -> Result<(), Failure> {
    for Row { code, text, counts: [games, wins, losses, draws], names } in rows {
        let names: Value = names.iter().copied().map(name_json).collect();
        let row = json!({
            "move": code, "text": text, "names": names,
            "games": games, "wins": wins, "losses": losses, "draws": draws,
        });
        writeln!(out, "{row}")?;
    }
    Ok(())
}
