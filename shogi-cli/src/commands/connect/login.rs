//! The name and the password for a server. The password is never an argument.

use std::env;
use std::path::PathBuf;

use shogi_engine::csa::{self, Login};

use crate::failure::Failure;
use crate::input;
use crate::language::localized;

pub const PASSWORD_VARIABLE: &str = "SHOGI_PASSWORD";

#[derive(clap::Args)]
pub struct LoginArgs {
    /// The name to log in with
    #[arg(long)]
    name: String,
    /// A file that holds the password, or `-` for standard input [default: $SHOGI_PASSWORD]
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
    /// The kind of game to ask a shogi-server for, such as floodgate-300-10F
    #[arg(long, value_name = "NAME", value_parser = read_game_name)]
    game_name: Option<String>,
}

#[derive(Clone)]
pub struct Credentials {
    pub login: Login,
    password: String,
}

impl LoginArgs {
    pub fn credentials(&self) -> Result<Credentials, Failure> {
        let text = match (&self.password_file, env::var_os(PASSWORD_VARIABLE)) {
            (Some(path), _) => input::read_text(path)?,
            (None, Some(value)) => value.to_string_lossy().into_owned(),
            (None, None) => {
                let why =
                    format!("there is no password: set {PASSWORD_VARIABLE} or --password-file");
                return Err(Failure::usage(why));
            }
        };
        let password = text.trim();
        let whole = match &self.game_name {
            Some(game) if !password.is_empty() => format!("{game},{password}"),
            _ => password.to_owned(),
        };
        let login = Login::new(&self.name, &whole).map_err(|why| match why {
            csa::Error::InvalidName => Failure::usage(format_args!("--name: {}", localized(&why))),
            _ => Failure::input(localized(&why)),
        })?;
        Ok(Credentials { login, password: password.to_owned() })
    }
}

impl Credentials {
    /// `line` with the password hidden. That includes the server's lines, which may quote the login.
    pub fn redact(&self, line: &str) -> String {
        line.replace(&self.password, "********")
    }
}

fn read_game_name(text: &str) -> Result<String, &'static str> {
    let is_valid = !text.is_empty() && text.bytes().all(|it| it.is_ascii_graphic() && it != b',');
    is_valid.then(|| text.to_owned()).ok_or("a game name is printable ASCII with no space or comma")
}
