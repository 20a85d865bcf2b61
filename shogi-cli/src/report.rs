//! Errors and warnings, on standard error.

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use shogi_core::{Language, Localize};
use shogi_notation::{ReadError, Record};

use crate::failure::Failure;
use crate::{family, file_name, language};

/// How many bytes an excerpt shows on each side of the start of an error.
const CONTEXT: usize = 48;

pub fn error(message: impl Display) {
    print(Group::with_title(Level::ERROR.primary_title(message.to_string())));
}

pub fn note(message: impl Display) {
    print(Group::with_title(Level::NOTE.primary_title(message.to_string())));
}

pub fn warning(message: impl Display) {
    print(Group::with_title(Level::WARNING.primary_title(message.to_string())));
}

/// Shows an error in a command-line argument, with `span` of its `text` underlined.
pub fn error_in_argument(message: impl Display, text: &str, span: Range<usize>) {
    let start = text.floor_char_boundary(span.start.saturating_sub(CONTEXT));
    let end = text.ceil_char_boundary((span.start + CONTEXT).min(text.len()));
    let dots = |is_clipped| if is_clipped { "..." } else { "" };
    let excerpt = [dots(start > 0), &text[start..end], dots(end < text.len())].concat();
    let shifted = |offset: usize| offset.min(end) - start + dots(start > 0).len();
    let mark = AnnotationKind::Primary.span(shifted(span.start)..shifted(span.end));
    let snippet = Snippet::source(excerpt).line_numbering(false).annotation(mark);
    print(Level::ERROR.primary_title(message.to_string()).element(snippet));
}

/// Shows why a game in the file at `path` could not be read, with the offending line.
pub fn unreadable(path: &Path, why: &ReadError) -> Failure {
    let name = file_name::name(path);
    match why.place() {
        None => error(format_args!("{name}: {}", why.message(language::current()))),
        Some(place) => {
            let line = usize::try_from(place.line).unwrap_or(usize::MAX);
            let mark = AnnotationKind::Primary.span(place.span.clone());
            let snippet = Snippet::source(&place.excerpt).line_start(line).annotation(mark);
            // The excerpt may be clipped, so the column cannot be left to the renderer.
            let title =
                format!("{name}:{line}:{}: {}", place.column, why.message(language::current()));
            print(Level::ERROR.primary_title(title).element(snippet));
        }
    }
    Failure::Reported
}

/// The warning for a game that ends in an illegal move.
pub fn final_foul(record: &Record) -> Option<String> {
    let (mv, rule) = record.foul()?;
    let (ply, language) = (record.moves().count() + 1, language::current());
    let mv = family::move_code(&record.positions().last()?, mv);
    let rule = rule.display_in(language, record.start());
    Some(match language {
        Language::Japanese => format!("反則で終わる棋譜です。{ply}手目 {mv}：{rule}"),
        _ => format!("the game ends in a foul: move {ply}, {mv}: {rule}"),
    })
}

/// Shows the message of `failure`, unless it has none or was reported already.
pub fn failure(failure: &Failure) {
    if let Failure::Input(why) | Failure::Usage(why) = failure {
        error(why);
    }
}

fn print(group: Group<'_>) {
    let text = Renderer::styled().render(&[group]);
    // If standard error is closed, there is nowhere to report that.
    let _ = writeln!(anstream::stderr(), "{text}");
}
