//! The Rust half of the browser page: rules, notation and search behind one JSON call.
//!
//! The page holds the state and each request carries what it needs, so any instance can answer it.
//! `page/library/protocol.ts` mirrors the types.
//!
//! ```
//! let mut service = shogi_web::Service::default();
//! let reply = service.answer(r#"{"variant": "go"}"#, |_| {});
//! assert!(reply.starts_with(r#"{"error":"there is no variant `go`"#));
//! ```

mod board;
mod catalogue;
mod clock;
mod daily;
#[cfg(any(target_family = "wasm", clippy))]
mod exports;
mod faces;
mod family;
mod files;
mod line;
mod openings;
mod problem;
mod review;
mod rulebook;
mod setup;
mod spelling;
mod study;
mod think;
mod view;
mod wording;

use serde::{Deserialize, Serialize};
use shogi_core::Language;
use shogi_engine::{Control, Engine};

use crate::wording::Answer;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// Sets the language of all later answers.
    Language(Language),
    Catalogue(()),
    Variant(String),
    Rulebook(String),
    View(line::Line),
    Openings(line::Line),
    Why(view::Attempt),
    Clock(clock::ClockRequest),
    Setup(setup::Edit),
    Paste(setup::Paste),
    Record(study::PlayedGame),
    Outline(study::Document),
    Summary(study::Document),
    Amend(study::Amendment),
    Open(Vec<u8>),
    Picture(files::DiagramRequest),
    Write(files::Export),
    Think(think::SearchRequest),
    Assess(review::PlayedMove),
    AcceptsDraw(think::DrawOffer),
    Daily(u32),
    Judge(problem::Check),
    Solve(line::Line),
    Audit(line::Line),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Reply<T> {
    Ok(T),
    Progress(T),
    Error(String),
}

impl<T: Serialize> Reply<T> {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a reply has no maps, so it is always JSON")
    }
}

fn reply<T: Serialize>(language: Language, answer: Answer<T>) -> String {
    answer.map_or_else(|why| Reply::Error(why.text(language)), Reply::Ok).to_json()
}

/// Answers the page's requests. Only the language and the engine's tables are kept between them.
#[derive(Debug, Default)]
pub struct Service {
    engine: Option<Engine>,
    control: Control,
    language: Language,
}

impl Service {
    /// Takes `{"name": argument}` and returns `{"ok": answer}` or `{"error": "why"}`.
    /// A search also calls `report` with `{"progress": answer}` after each iteration.
    pub fn answer(&mut self, request: &str, mut report: impl FnMut(&str)) -> String {
        let request = match serde_json::from_str(request) {
            Ok(request) => request,
            Err(why) => return Reply::<()>::Error(why.to_string()).to_json(),
        };
        let Service { engine, control, language } = self;
        if let Request::Language(chosen) = request {
            *language = chosen;
        }
        let language = *language;
        match request {
            Request::Language(_) => reply(language, Ok(())),
            Request::Catalogue(()) => reply(language, Ok(catalogue::list(language))),
            Request::Variant(name) => reply(language, catalogue::describe(&name, language)),
            Request::Rulebook(name) => reply(language, rulebook::topics(&name, language)),
            Request::View(line) => reply(language, view::of(&line, language)),
            Request::Openings(line) => reply(language, openings::names(&line, language)),
            Request::Why(attempt) => reply(language, attempt.refusal(language)),
            Request::Clock(timing) => reply(language, Ok(timing.read())),
            Request::Setup(edit) => reply(language, edit.apply(language)),
            Request::Paste(paste) => reply(language, paste.read(language)),
            Request::Record(played) => reply(language, played.to_document()),
            Request::Outline(document) => reply(language, document.outline(language)),
            Request::Summary(document) => {
                reply(language, document.record().map(|it| files::Summary::of(&it, language)))
            }
            Request::Amend(amendment) => reply(language, amendment.apply()),
            Request::Open(bytes) => reply(language, files::open(&bytes, language)),
            Request::Picture(picture) => reply(language, picture.draw()),
            Request::Write(export) => reply(language, export.write(language)),
            Request::Think(task) => {
                let progress = |so_far| report(&Reply::Progress(so_far).to_json());
                reply(
                    language,
                    task.run(engine.get_or_insert_default(), control, language, progress),
                )
            }
            Request::Assess(mv) => {
                reply(language, mv.assess(engine.get_or_insert_default(), language))
            }
            Request::AcceptsDraw(offer) => {
                reply(language, offer.is_accepted(engine.get_or_insert_default()))
            }
            Request::Daily(day) => reply(language, daily::on(day)),
            Request::Judge(check) => reply(language, check.judge(control)),
            Request::Solve(line) => reply(language, problem::solve(&line, control)),
            Request::Audit(line) => reply(language, problem::audit(&line, control, language)),
        }
    }
}
