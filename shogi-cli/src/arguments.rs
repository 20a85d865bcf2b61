//! The arguments that several commands share.

use std::path::PathBuf;

use shogi_core::Game;
use shogi_notation::sfen::{PositionLine, ReplayError};
use shogi_variants::{AnyPosition, Variant};

use crate::failure::Failure;
use crate::{input, report};

#[derive(clap::Args)]
pub struct VariantArg {
    /// A variant's name, or a file that defines one [default: shogi]
    #[arg(long, value_name = "V")]
    variant: Option<PathBuf>,
}

impl VariantArg {
    /// The start of an even game.
    pub fn start(&self) -> Result<AnyPosition, Failure> {
        Ok(self.given()?.unwrap_or_else(|| Variant::shogi().start()))
    }

    /// The start of an even game, if a variant was named.
    pub fn given(&self) -> Result<Option<AnyPosition>, Failure> {
        let Some(path) = &self.variant else { return Ok(None) };
        let name = path.to_string_lossy();
        let variant = match name.parse::<Variant>() {
            Ok(variant) => variant,
            Err(_) if path.is_file() || name == "-" || name.contains(['.', '/', '\\']) => {
                let text = input::read_text(path)?;
                Variant::from_toml(&text).map_err(|why| Failure::file(path, why))?
            }
            Err(why) => return Err(Failure::usage(format_args!("--variant: {why}"))),
        };
        Ok(Some(variant.start()))
    }
}

#[derive(clap::Args)]
pub struct PositionArg {
    #[command(flatten)]
    pub variant: VariantArg,
    /// `startpos`, an SFEN, or `[position] startpos|sfen SFEN [moves M...]` [default: startpos]
    #[arg(long, value_name = "POS")]
    position: Option<String>,
}

impl PositionArg {
    /// The position after the moves, which may go on past a repetition.
    pub fn position(&self) -> Result<AnyPosition, Failure> {
        self.replay(PositionLine::to_position)
    }

    pub fn game(&self) -> Result<Game<AnyPosition>, Failure> {
        self.replay(PositionLine::to_game)
    }

    fn replay<T>(
        &self,
        replay: impl FnOnce(&PositionLine, &AnyPosition) -> Result<T, ReplayError>,
    ) -> Result<T, Failure> {
        let start = self.variant.start()?;
        let text = self.position.as_deref().unwrap_or("startpos").replace(['\n', '\r'], " ");
        let line = text.parse::<PositionLine>().map_err(|why| {
            report::error_in_argument(format_args!("--position: {why}"), &text, why.span());
            Failure::Reported
        })?;
        replay(&line, &start).map_err(|why| {
            let message = format!("--position: {why}");
            if let ReplayError::Move { ply, .. } = why
                && let Some(span) = line.span(ply - 1)
            {
                report::error_in_argument(message, &text, span);
                return Failure::Reported;
            }
            Failure::Input(message)
        })
    }
}
