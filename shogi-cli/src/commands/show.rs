//! `shogi show`.

use std::io::{self, Write};

use serde_json::json;
use shogi_core::{Color, Game, Move, Outcome, Rules};
use shogi_notation::diagram::{Diagram, PieceStyle};
use shogi_notation::forum::{self, Document};
use shogi_notation::{Format, Record, Unparsed};
use shogi_variants::AnyPosition;

use crate::arguments::GameArg;
use crate::failure::Failure;
use crate::report;

/// Show a position: the one given, or the last of a game record
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArg,
    /// What to write
    #[arg(long, value_name = "FORM", default_value = "text", ignore_case = true)]
    to: Form,
    /// How text and svg draw the pieces [default: western for text, japanese for svg]
    #[arg(long, value_name = "STYLE")]
    style: Option<Style>,
    /// Put White at the bottom of text and svg
    #[arg(long)]
    flip: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// A diagram for the terminal
    Text,
    /// One line of SFEN
    Sfen,
    /// The board diagram of KIF
    Bod,
    /// The board as the forum syntax spells it
    Ffen,
    /// A picture
    Svg,
    /// The SFEN, the legal moves and the outcome
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    Western,
    #[value(alias = "kanji")]
    Japanese,
    Figurine,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let picked = args.game.picked()?;
    let post = picked.as_ref().and_then(|picked| Some((post_in(&picked.game)?, &picked.game)));
    let text = match (post, args.to) {
        (Some((post, game)), Form::Text | Form::Svg | Form::Ffen) => show_post(&args, &post, game)?,
        _ => show_game(&args, picked.map(|picked| picked.record()).transpose()?.as_ref())?,
    };
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}

/// `None` for a post with a syntax error too: the record reader reports that with its line number.
fn post_in(game: &Unparsed) -> Option<Document> {
    (game.format() == Format::Forum).then(|| forum::read(game.text()).next()?.ok())?
}

/// A post is drawn as it is written, in its own piece style, whether or not it follows any rules.
fn show_post(args: &Args, post: &Document, game: &Unparsed) -> Result<String, Failure> {
    if post.start().position().is_some()
        && let Err(why) = game.parse()
    {
        report::warning(why);
    }
    let ply = args.game.ply_within(post.turns().len())?;
    let board = post.board_after(ply).expect("the post has that many turns");
    Ok(match args.to {
        Form::Svg => args.adjusted(board.diagram()).to_svg(),
        Form::Ffen => board.to_string(),
        _ => args.adjusted(board.diagram()).to_string(),
    })
}

fn show_game(args: &Args, record: Option<&Record>) -> Result<String, Failure> {
    let game = record.map_or_else(|| args.game.game(), |record| args.game.game_in(record))?;
    let position = game.position();
    let drawn = |style| args.adjusted(diagram(&game, record).with_style(style));
    Ok(match args.to {
        Form::Text => {
            let ending = game.outcome().map(|outcome| outcome.to_string());
            format!("{}{}", drawn(PieceStyle::Western), ending.unwrap_or_default())
        }
        Form::Sfen => position.to_string(),
        Form::Bod => bod(position)?,
        Form::Ffen => ffen(position),
        Form::Svg => drawn(PieceStyle::Japanese).to_svg(),
        Form::Json => json(&game),
    })
}

impl Args {
    fn adjusted(&self, diagram: Diagram) -> Diagram {
        let diagram = if self.flip { diagram.with_viewpoint(Color::White) } else { diagram };
        match self.style {
            Some(Style::Western) => diagram.with_style(PieceStyle::Western),
            Some(Style::Japanese) => diagram.with_style(PieceStyle::Japanese),
            Some(Style::Figurine) => diagram.with_style(PieceStyle::Figurine),
            None => diagram,
        }
    }
}

fn diagram(game: &Game<AnyPosition>, record: Option<&Record>) -> Diagram {
    let mut diagram = Diagram::new(game.position());
    if let Some(&mv) = game.moves().last() {
        diagram = diagram.with_last_move(mv);
    }
    for color in Color::ALL {
        if let Some(name) = record.and_then(|record| record.player(color)) {
            diagram = diagram.with_player(color, name);
        }
    }
    diagram
}

fn ffen(position: &AnyPosition) -> String {
    let has_hand = |color| position.hand(color).next().is_some();
    if position.side_to_move() == Color::White || Color::ALL.into_iter().any(has_hand) {
        report::warning("FFEN holds neither the hands nor the side to move");
    }
    forum::ffen(position)
}

/// The KIF diagram, in UTF-8 and not Shift_JIS: it is pasted more often than saved.
fn bod(position: &AnyPosition) -> Result<String, Failure> {
    let written = Record::new(position.clone()).write(Format::Bod).map_err(Failure::input)?;
    written.losses().iter().for_each(report::warning);
    Ok(written.text().to_owned())
}

fn json(game: &Game<AnyPosition>) -> String {
    let position = game.position();
    let word = |color: Color| color.to_string().to_lowercase();
    let outcome = game.outcome().map_or("ongoing".to_owned(), |Outcome { winner, reason }| {
        format!("{reason} {}", winner.map_or("draw".to_owned(), word))
    });
    let mut moves: Vec<_> = game.legal_moves().iter().map(Move::to_string).collect();
    moves.sort_unstable();
    let object = json!({
        "variant": position.variant_name(),
        "sfen": position.to_string(),
        "turn": word(position.side_to_move()),
        "check": position.is_check(),
        "moves": moves,
        "outcome": outcome,
    });
    object.to_string()
}
