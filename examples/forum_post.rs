//! Turns a forum post into the move list and final diagram of each game in it.
//!
//! ```text
//! cargo run --example forum_post                  # a sample post
//! cargo run --example forum_post -- post.txt
//! cargo run --example forum_post -- post.txt last.svg
//! ```

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use shogi_notation::forum;

const SAMPLE: &str = r#"I think the bishop trade was too early. Your move!
[shogivariant][FEN "Modernshogi"][UseDrops]
g7f7{P-7f} c3d3{P-3d} h8b2=+Bx=B{Bx2b+} a3b2x=B{Sx2b} B*e4{B*4e}
[/shogivariant]"#;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args_os().skip(1);
    let post = arguments.next().map_or_else(|| Ok(SAMPLE.to_owned()), fs::read_to_string)?;

    let mut last_diagram = None;
    for document in forum::read(&post) {
        let document = document?;
        for (number, turn) in (1..).zip(document.turns()) {
            println!("{number:>3}. {}", turn.label());
        }
        let diagram = document.end().diagram();
        println!("\n{diagram}");
        last_diagram = Some(diagram);
    }

    let diagram = last_diagram.ok_or("the post has no game or board")?;
    if let Some(path) = arguments.next() {
        fs::write(path, diagram.to_svg())?;
    }
    Ok(())
}
