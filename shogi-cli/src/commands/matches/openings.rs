//! Where the games of a match start, and the rules that they are played under.

use std::path::{Path, PathBuf};

use shogi_core::{CannotEnd, Game, Regulations};
use shogi_engine::matches::random_openings;
use shogi_engine::usi::{Host, Stdio};
use shogi_notation::sfen::PositionLine;
use shogi_variants::AnyPosition;

use crate::arguments::PositionArg;
use crate::failure::Failure;
use crate::language::{localized, localized_in};
use crate::{input, report};

pub type Opening = Game<AnyPosition>;

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
pub struct OpeningArgs {
    #[command(flatten)]
    position: PositionArg,
    /// A file of openings, one `startpos moves ...` or SFEN or FEN a line, used in order
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "random_plies", "seed"])]
    pub openings: Option<PathBuf>,
    /// Skip this many openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u16,
    /// Without a file, open with this many quiet random moves
    #[arg(long, value_name = "N", default_value_t = 4)]
    random_plies: u8,
    /// The seed of those moves [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A game that is not over after this many plies is a draw; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 400)]
    max_plies: u32,
}

pub struct Openings<'a> {
    args: &'a OpeningArgs,
    start: &'a Opening,
    source: Source,
}

enum Source {
    File(Vec<PositionLine>),
    Random { seed: u64 },
}

impl Openings<'_> {
    /// An endless series of openings. A file starts again from the top.
    pub fn games(&self) -> impl Iterator<Item = Opening> + Send {
        let Openings { args, start, .. } = *self;
        let games: Box<dyn Iterator<Item = Opening> + Send> = match &self.source {
            Source::File(lines) => Box::new(
                lines
                    .iter()
                    .cycle()
                    .map(|line| args.replay(line, start.position()).expect("it replayed before")),
            ),
            &Source::Random { seed } => {
                Box::new(random_openings(start, args.random_plies.into(), seed))
            }
        };
        games.skip(args.skip.into())
    }

    pub fn seed(&self) -> Option<u64> {
        match self.source {
            Source::Random { seed } => Some(seed),
            Source::File(_) => None,
        }
    }

    /// What a resumed match must repeat, as text.
    pub fn settings(&self) -> String {
        let OpeningArgs { skip, random_plies, max_plies, .. } = self.args;
        let source = match &self.source {
            Source::File(lines) => lines.iter().map(|line| format!("{line}\n")).collect(),
            Source::Random { seed } => format!("{seed} {random_plies}"),
        };
        let (variant, start) =
            (self.start.position().variant().name(), PositionLine::from(self.start));
        format!("{variant} {skip} {max_plies} {start}\n{source}")
    }
}

impl OpeningArgs {
    /// The game that `--position` gives.
    pub fn start(&self) -> Result<Opening, Failure> {
        let line = PositionLine::from(&self.position.game()?);
        let start = self.replay(&line, &self.position.variant.start()?);
        start.map_err(|why| Failure::input(format!("--position: {why}")))
    }

    /// Reads the file, or picks the seed. A resumed match has the seed of its saved games.
    pub fn load<'a>(
        &'a self,
        start: &'a Opening,
        saved_seed: Option<u64>,
    ) -> Result<Openings<'a>, Failure> {
        let source = match &self.openings {
            Some(path) => Source::File(self.read(path, start.position())?),
            None => {
                Source::Random { seed: self.seed.or(saved_seed).unwrap_or_else(|| Stdio.seed()) }
            }
        };
        Ok(Openings { args: self, start, source })
    }

    fn read(&self, path: &Path, like: &AnyPosition) -> Result<Vec<PositionLine>, Failure> {
        let text = input::read_text(path)?.replace("\r\n", "\n");
        let mut lines = Vec::new();
        for (number, text) in (1_u64..).zip(text.split(['\n', '\r'])) {
            if text.trim().is_empty() || text.trim_start().starts_with('#') {
                continue;
            }
            let place = || format!("{}:{number}", input::name(path));
            let line = PositionLine::parse_in(text, like).map_err(|why| {
                report::error_in_argument(
                    format_args!("{}: {}", place(), localized(&why)),
                    text,
                    why.span(),
                );
                Failure::Reported
            })?;
            self.replay(&line, like)
                .map_err(|why| Failure::input(format!("{}: {why}", place())))?;
            lines.push(line);
        }
        if lines.is_empty() { Err(Failure::file(path, "there are no openings")) } else { Ok(lines) }
    }

    fn replay(&self, line: &PositionLine, like: &AnyPosition) -> Result<Opening, String> {
        let game = line
            .to_game_under(like, self.regulations())
            .map_err(|why| localized_in(&why, like).to_string())?;
        game.outcome().map_or(Ok(game), |outcome| {
            Err(localized_in(&CannotEnd::GameOver { outcome }, like).to_string())
        })
    }

    fn regulations(&self) -> Regulations {
        let mut regulations = Regulations::computer();
        regulations.move_limit = Some(self.max_plies).filter(|&plies| plies > 0);
        regulations
    }
}
