//! `shogi show`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;
use shogi_core::{Color, Game, Localize, Move, Outcome, Position, Rules};
use shogi_notation::diagram::{Diagram, PieceStyle};
use shogi_notation::forum::{self, Document};
use shogi_notation::training::{Hcp, PackedSfen, Planes};
use shogi_notation::{Format, Record, Unparsed, xboard};
use shogi_variants::AnyPosition;

use crate::arguments::GameArg;
use crate::failure::Failure;
use crate::language::{localized, localized_in};
use crate::output::{self, AtomicFile};
use crate::picture::{MAX_FRAMES, Painter};
use crate::{family, input, report};

/// Show a position: the one given, or the last of a game record
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArg,
    /// What to write [default: by the extension of -o, or else text]
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Option<Form>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// How diagrams draw the pieces [default: western for text, japanese for pictures, and figures
    /// in the chess family]
    #[arg(long, value_name = "STYLE")]
    style: Option<Style>,
    /// Put the second player at the bottom of a diagram
    #[arg(long)]
    flip: bool,
    /// The font for png and gif [default: one of those installed]
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    /// How long gif shows each move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = delay)]
    delay: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    /// A diagram for the terminal
    Text,
    /// A picture that scales
    Svg,
    /// A picture in pixels
    Png,
    /// An animation of the game up to the position
    Gif,
    /// One line of SFEN
    Sfen,
    /// One line of FEN, as XBoard has it
    Fen,
    /// A link to the position on lishogi
    #[value(alias = "link")]
    Lishogi,
    /// The position in USEN, which fits in a URL
    Usen,
    /// The board diagram of KIF
    Bod,
    /// The board as the forum syntax spells it
    Ffen,
    /// The SFEN and FEN, the legal moves and the outcome
    Json,
    /// YaneuraOu's PackedSfen, as 64 hex digits
    Psfen,
    /// Apery's Huffman-coded position, as 64 hex digits
    Hcp,
    /// dlshogi's 119 input planes, as little-endian floats
    Planes,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    Western,
    #[value(alias = "kanji")]
    Japanese,
    Figurine,
}

fn delay(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.02..=60.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number from 0.02 to 60")
}

pub fn run(args: Args) -> Result<(), Failure> {
    let path = args.output.as_deref().filter(|path| !input::is_stdin(path));
    let by_extension = || clap::ValueEnum::from_str(path?.extension()?.to_str()?, true).ok();
    let form = args.to.or_else(by_extension).unwrap_or(Form::Text);
    match path {
        Some(path) => output::refuse_to_overwrite(path, args.game.file.as_slice())?,
        None if form.is_binary() && io::stdout().is_terminal() => {
            return Err(Failure::usage(
                "this form is not text: name a file with -o, or use a pipe",
            ));
        }
        None => {}
    }
    let picked = args.game.picked()?;
    let post = picked.as_ref().and_then(|picked| Some((post_in(&picked.game)?, &picked.game)));
    let bytes = match post {
        Some((post, game)) if form.is_diagram() || form == Form::Ffen => {
            show_post(&args, form, &post, game)?
        }
        _ => show_game(&args, form, picked.map(|picked| picked.record()).transpose()?.as_ref())?,
    };
    let Some(path) = path else {
        let mut stdout = io::stdout();
        return Ok(stdout.write_all(&bytes).and_then(|()| stdout.flush())?);
    };
    let mut file = AtomicFile::create(path)?;
    file.write_all(&bytes)?;
    file.commit()
}

impl Form {
    fn is_diagram(self) -> bool {
        matches!(self, Form::Text | Form::Svg | Form::Png | Form::Gif)
    }

    fn is_binary(self) -> bool {
        matches!(self, Form::Png | Form::Gif | Form::Planes)
    }
}

/// `text` with exactly one line end after it.
fn lines(text: impl AsRef<str>) -> Vec<u8> {
    format!("{}\n", text.as_ref().trim_end()).into_bytes()
}

/// `None` for a post with a syntax error too: the record reader reports that with its line number.
fn post_in(game: &Unparsed) -> Option<Document> {
    (game.format() == Format::Forum).then(|| forum::read(game.text()).next()?.ok())?
}

/// A post is drawn as it is written, in its own piece style, whether or not it follows any rules.
fn show_post(
    args: &Args,
    form: Form,
    post: &Document,
    game: &Unparsed,
) -> Result<Vec<u8>, Failure> {
    if post.start().position().is_some()
        && let Err(why) = game.parse()
    {
        report::warning(localized(&why));
    }
    let ply = args.game.ply_within(post.turns().len())?;
    let board = post.board_after(ply).expect("the post has that many turns");
    match form {
        Form::Ffen => Ok(lines(board.to_string())),
        Form::Gif => args.animate(post.boards().take(ply + 1).map(|board| board.diagram())),
        _ => args.draw(form, board.diagram()),
    }
}

fn show_game(args: &Args, form: Form, record: Option<&Record>) -> Result<Vec<u8>, Failure> {
    let game = record.map_or_else(|| args.game.game(), |record| args.game.game_in(record))?;
    let position = game.position();
    // The result that a record states stands, even where its site's rules differ from ours.
    let is_whole = |record: &&Record| args.game.ply.is_none_or(|ply| ply >= record.moves().count());
    let stated = record
        .filter(is_whole)
        .and_then(Record::ending)
        .filter(|it| it.winner().is_some() || it.is_draw());
    let outcome = match (game.outcome(), stated) {
        (Some(ruled), Some(stated)) if ruled.winner != stated.winner() => {
            Some(Outcome { winner: stated.winner(), ..ruled })
        }
        (ruled, _) => ruled,
    };
    let last = || diagram(position, game.moves().last().copied(), record);
    Ok(match form {
        Form::Text => {
            let ending = outcome.map(|outcome| localized_in(&outcome, position).to_string());
            lines(format!("{}{}", args.adjusted(last()), ending.unwrap_or_default()))
        }
        Form::Svg | Form::Png => args.draw(form, last().with_style(PieceStyle::Japanese))?,
        Form::Gif => {
            let own = record.is_none().then(|| Record::from(&game));
            let whole = record.or(own.as_ref()).expect("one of the two exists");
            let moves = [None].into_iter().chain(whole.moves().map(Some));
            let steps =
                whole.positions().zip(moves).take(args.game.ply.map_or(usize::MAX, |it| it + 1));
            let frame =
                |(position, mv)| diagram(&position, mv, record).with_style(PieceStyle::Japanese);
            args.animate(steps.map(frame))?
        }
        Form::Sfen => lines(position.to_string()),
        Form::Fen => lines(xboard::write_fen(position)),
        Form::Lishogi => written(position, Format::Lishogi)?,
        Form::Usen => written(position, Format::Usen)?,
        Form::Bod => written(position, Format::Bod)?,
        Form::Ffen => lines(ffen(position)),
        Form::Json => lines(json(&game, outcome)),
        Form::Psfen => {
            lines(PackedSfen::try_from(standard(position)?).map_err(bad_input)?.to_string())
        }
        Form::Hcp => lines(Hcp::try_from(standard(position)?).map_err(bad_input)?.to_string()),
        Form::Planes => {
            let mut values = vec![0.0; Planes::Basic.value_count()];
            Planes::Basic.write(standard(position)?, &mut values).map_err(bad_input)?;
            values.into_iter().flat_map(f32::to_le_bytes).collect()
        }
    })
}

impl Args {
    fn draw(&self, form: Form, diagram: Diagram) -> Result<Vec<u8>, Failure> {
        let diagram = self.adjusted(diagram);
        match form {
            Form::Png => Painter::new(&diagram, self.font.as_deref())?.png(&diagram),
            Form::Svg => Ok(lines(diagram.to_svg())),
            _ => Ok(lines(diagram.to_string())),
        }
    }

    fn animate(&self, frames: impl Iterator<Item = Diagram>) -> Result<Vec<u8>, Failure> {
        let frames: Vec<_> = frames.take(MAX_FRAMES + 1).map(|it| self.adjusted(it)).collect();
        if frames.len() > MAX_FRAMES {
            let why =
                format!("a GIF shows at most {MAX_FRAMES} positions: stop earlier with --ply");
            return Err(Failure::Input(why));
        }
        let last = frames.last().expect("a game has a start");
        Painter::new(last, self.font.as_deref())?.gif(&frames, self.delay)
    }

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

fn diagram(position: &AnyPosition, last_move: Option<Move>, record: Option<&Record>) -> Diagram {
    let mut diagram = Diagram::new(position);
    if let Some(mv) = last_move {
        diagram = diagram.with_last_move(mv);
    }
    for color in Color::ALL {
        if let Some(name) = record.and_then(|record| record.player(color)) {
            diagram = diagram.with_player(color, name);
        }
    }
    diagram
}

fn bad_input(why: impl Localize) -> Failure {
    Failure::input(localized(&why))
}

fn standard(position: &AnyPosition) -> Result<&Position, Failure> {
    let why = || format!("only standard shogi has this form, and not {}", position.variant_name());
    position.as_standard().ok_or_else(|| Failure::Input(why()))
}

fn ffen(position: &AnyPosition) -> String {
    let has_hand = |color| position.hand(color).next().is_some();
    if position.side_to_move() == Color::White || Color::ALL.into_iter().any(has_hand) {
        report::warning("FFEN holds neither the hands nor the side to move");
    }
    forum::ffen(position)
}

/// Always in UTF-8, even the KIF diagram: it is pasted more often than saved.
fn written(position: &AnyPosition, format: Format) -> Result<Vec<u8>, Failure> {
    let written = Record::new(position.clone()).write(format).map_err(bad_input)?;
    written.losses().iter().for_each(|loss| report::warning(localized(loss)));
    Ok(lines(written.text()))
}

fn json(game: &Game<AnyPosition>, outcome: Option<Outcome>) -> String {
    let position = game.position();
    let word = |color| family::side_word(color, position);
    let outcome = outcome.map_or("ongoing".to_owned(), |Outcome { winner, reason }| {
        format!("{reason} {}", winner.map_or("draw", word))
    });
    let mut moves: Vec<_> =
        game.legal_moves().iter().map(|&mv| family::move_code(position, mv)).collect();
    moves.sort_unstable();
    let object = json!({
        "variant": position.variant_name(),
        "sfen": position.to_string(),
        "fen": xboard::write_fen(position),
        "turn": word(position.side_to_move()),
        "check": position.is_check(),
        "moves": moves,
        "outcome": outcome,
    });
    object.to_string()
}
