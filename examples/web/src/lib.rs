//! The Rust half of the browser page: rules, notation and search behind one JSON call.
//!
//! The page holds the state and each request carries what it needs, so any instance can answer it.
//! `page/library/protocol.ts` mirrors the types.
//!
//! ```
//! let mut service = shogi_web::Service::default();
//! let reply = service.answer(r#"{"variant": "chess"}"#, |_| {});
//! assert!(reply.starts_with(r#"{"error":"there is no variant `chess`"#));
//! ```

mod board;
mod catalogue;
mod clock;
mod daily;
#[cfg(any(target_family = "wasm", clippy))]
mod exports;
mod files;
mod line;
mod puzzle;
mod setup;
mod spelling;
mod study;
mod think;
mod view;

use std::error::Error;

use serde::{Deserialize, Serialize};
use shogi_engine::{Control, Engine};

/// A result whose error is shown to the user as text.
type Answer<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Catalogue(()),
    Variant(String),
    View(line::Line),
    Why(view::Attempt),
    Clock(clock::ClockRequest),
    Setup(setup::Edit),
    Record(study::PlayedGame),
    Outline(study::Document),
    Amend(study::Amendment),
    Open(Vec<u8>),
    DiagramRequest(files::DiagramRequest),
    Write(files::Export),
    Think(think::SearchRequest),
    AcceptsDraw(think::DrawOffer),
    Daily(u32),
    Judge(line::Line),
    Solve(line::Line),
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

fn reply<T: Serialize>(answer: Answer<T>) -> String {
    answer.map_or_else(|why| Reply::Error(why.to_string()), Reply::Ok).to_json()
}

/// Answers the page's requests. Only the engine's search tables are kept between requests.
#[derive(Debug, Default)]
pub struct Service {
    engine: Option<Engine>,
    control: Control,
}

impl Service {
    /// Takes `{"name": argument}` and returns `{"ok": answer}` or `{"error": "why"}`.
    /// A search also calls `report` with `{"progress": answer}` after each iteration.
    pub fn answer(&mut self, request: &str, mut report: impl FnMut(&str)) -> String {
        let request = match serde_json::from_str(request) {
            Ok(request) => request,
            Err(why) => return reply::<()>(Err(why.into())),
        };
        match request {
            Request::Catalogue(()) => reply(Ok(catalogue::list())),
            Request::Variant(name) => reply(catalogue::describe(&name)),
            Request::View(line) => reply(view::of(&line)),
            Request::Why(attempt) => reply(attempt.refusal()),
            Request::Clock(timing) => reply(Ok(timing.read())),
            Request::Setup(edit) => reply(edit.apply()),
            Request::Record(played) => reply(played.to_document()),
            Request::Outline(document) => reply(document.outline()),
            Request::Amend(amendment) => reply(amendment.apply()),
            Request::Open(bytes) => reply(files::open(&bytes)),
            Request::DiagramRequest(picture) => reply(picture.draw()),
            Request::Write(export) => reply(export.write()),
            Request::Think(task) => {
                let progress = |so_far| report(&Reply::Progress(so_far).to_json());
                reply(task.run(self.engine.get_or_insert_default(), &self.control, progress))
            }
            Request::AcceptsDraw(offer) => {
                reply(offer.is_accepted(self.engine.get_or_insert_default()))
            }
            Request::Daily(day) => reply(daily::on(day)),
            Request::Judge(line) => reply(puzzle::judge(&line)),
            Request::Solve(line) => reply(puzzle::solve(&line)),
        }
    }
}
