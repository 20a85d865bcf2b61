//! Lists the commonest openings in a folder of records of any formats, and how they scored.
//!
//! `cargo run --example opening_statistics -- games 4` looks at the first four plies.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs, io};

use shogi_core::Position;
use shogi_notation::western::Style;
use shogi_notation::{Record, Western};
use shogi_variants::AnyPosition;

/// Keyed by the position reached, so that two orders of the same moves count as one opening.
type Openings = HashMap<AnyPosition, Opening>;

#[derive(Debug, Default, PartialEq)]
struct Opening {
    moves: String,
    games: u32,
    wins: [u32; 2],
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, plies] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: opening_statistics FOLDER PLIES".into());
    };
    let plies = plies.to_string_lossy().parse().map_err(|why| format!("PLIES: {why}"))?;
    let mut openings = Openings::new();
    read_folder(Path::new(folder), &mut |record| count(&mut openings, record, plies))
        .map_err(|why| format!("{}: {why}", folder.display()))?;

    let mut openings: Vec<_> = openings.values().collect();
    openings.sort_by_key(|opening| (Reverse(opening.games), &opening.moves));
    println!("games  Black  White  moves");
    for Opening { moves, games, wins: [black, white] } in openings.into_iter().take(10) {
        println!("{games:>5}  {black:>5}  {white:>5}  {moves}");
    }
    Ok(())
}

/// Visits every game in `folder` and below it, and warns of whatever is not one.
fn read_folder(folder: &Path, visit: &mut impl FnMut(&Record)) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::path);
    for entry in entries {
        let path = entry.path();
        let warn = |why: &dyn Error| eprintln!("warning: {}: {why}", path.display());
        if entry.file_type()?.is_dir() {
            read_folder(&path, visit).unwrap_or_else(|why| warn(&why));
        } else if let Ok(file) = fs::File::open(&path).inspect_err(|why| warn(why)) {
            for record in shogi_notation::read(file) {
                record.map_or_else(|why| warn(&why), |record| visit(&record));
            }
        }
    }
    Ok(())
}

/// Counts `record` if it is an even game of standard shogi that lasts `plies`.
fn count(openings: &mut Openings, record: &Record, plies: usize) {
    let is_even = *record.start() == Position::new().into();
    let Some(reached) = record.positions().nth(plies).filter(|_| is_even) else { return };
    let opening = openings.entry(reached).or_insert_with(|| {
        let line = record.positions().zip(record.moves()).take(plies);
        let line = line.flat_map(|(before, mv)| Western::from_move(&before, mv, Style::Hodges));
        let moves = line.map(|text| text.to_string()).collect::<Vec<_>>().join(" ");
        Opening { moves, ..Opening::default() }
    });
    opening.games += 1;
    if let Some(winner) = record.winner() {
        opening.wins[winner.index()] += 1;
    }
}

#[test]
fn transpositions_count_together_and_short_games_do_not_count() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("a.psn"), "1. P-7f P-3d 2. P-2f 1-0")?;
    fs::write(folder.path().join("b.ki2"), "▲２六歩 △３四歩 ▲７六歩 △８四歩\nまで4手で後手の勝ち")?;
    fs::write(folder.path().join("c.usi"), "position startpos moves 7g7f")?;
    let mut openings = Openings::new();
    read_folder(folder.path(), &mut |record| count(&mut openings, record, 3))?;
    let expected = Opening { moves: "P-7f P-3d P-2f".into(), games: 2, wins: [1, 1] };
    assert_eq!(openings.into_values().collect::<Vec<_>>(), [expected]);
    Ok(())
}
