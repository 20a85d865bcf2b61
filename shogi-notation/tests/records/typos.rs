//! Damage in the middle of a file is an error, and never a shorter game.

use proptest::prelude::{ProptestConfig, any, prop_assert, proptest};
use proptest::sample::{Index, select};
use shogi_core::{Language, Localize};
use shogi_notation::{Cause, Format, ReadError, Record};

use crate::conformance::own_cases;
use crate::{games, record, seeded, shown};

const GAME: &str =
    "[Sente \"North\"] 1. P-7f P-3d 2. G4i-5h G6a-5b 3. P-2f P-8d 4. P-2e P-8e 5. P-2d Px2d
    6. Rx2d Bx8h+ 7. Sx8h P-8f 8. Rx2a+ Px8g= 9. +Rx1a P*2g 10. B*5e P-1d 11. P-1f P-9d {resign}";

const FORMATS: [Format; 7] =
    [Format::Kifu, Format::Ki2u, Format::Csa, Format::Jkf, Format::Usi, Format::Psn, Format::Pgn];

const STRAY: &str = "aZ0 7-+*x.,:()[]{}\"%/Ｘ歩同成　▲：\n";

/// Whether `text` gives an error, or else as many moves as `whole` has.
fn is_not_shorter(text: &str, whole: &Record) -> bool {
    let games = games(text);
    let length = |record: &Record| record.main_line().filter_map(|node| node.mv()).count();
    games.iter().any(Result::is_err)
        || games.iter().flatten().any(|game| length(game) >= length(whole))
}

#[test]
fn no_change_of_one_character_shortens_a_game() {
    let whole = record(GAME);
    let mut silent = Vec::new();
    for format in FORMATS {
        let text = shown(&whole, format);
        // The last moves can become a comment or an ending, which no reader could tell from the truth.
        let last = text
            .trim_end()
            .char_indices()
            .rev()
            .nth(if format == Format::Kifu { 70 } else { 40 })
            .unwrap()
            .0;
        let step = if format == Format::Jkf { 23 } else { 1 };
        for (start, character) in text[..last].char_indices().step_by(step) {
            let (before, after) = (&text[..start], &text[start + character.len_utf8()..]);
            let replaced = STRAY.chars().map(|stray| format!("{before}{stray}{after}"));
            let inserted = STRAY.chars().map(|stray| format!("{before}{stray}{character}{after}"));
            let damaged = replaced.chain(inserted).chain([format!("{before}{after}")]);
            silent.extend(damaged.filter(|text| !is_not_shorter(text, &whole)));
        }
    }
    assert_eq!(silent.first(), None, "and {} more", silent.len());
}

#[test]
fn a_missing_line_of_moves_is_noticed() {
    let whole = record(GAME);
    for format in FORMATS.into_iter().filter(|&format| format != Format::Usi) {
        let text = shown(&whole, format);
        let lines: Vec<_> = text.lines().collect();
        for missing in 0..lines.len().saturating_sub(4) {
            let text = [&lines[..missing], &lines[missing + 1..]].concat().join("\n");
            assert!(is_not_shorter(&text, &whole), "{text}");
        }
    }
}

/// Whether the English phrase of `error`, if it has one, is gone from its Japanese wording.
fn is_translated(error: &ReadError) -> bool {
    let Cause::Expected { what } = error.cause() else { return true };
    !what.contains(' ') || !error.display(Language::Japanese).to_string().contains(what)
}

#[test]
fn spliced_files_never_panic_and_errors_have_an_excerpt_and_japanese_words() {
    let files: Vec<_> =
        own_cases().into_iter().map(|it| it.1).filter(|it| it.len() < 4000).collect();
    let files =
        [files, FORMATS.map(|format| shown(&record(GAME), format).into_bytes()).to_vec()].concat();
    let config: ProptestConfig = seeded(3000);
    proptest!(config, |(head in select(files.clone()), tail in select(files), cuts in any::<[Index; 2]>(), format in select(Format::ALL))| {
        let bytes = [&head[..cuts[0].index(head.len())], &tail[cuts[1].index(tail.len())..]].concat();
        let named = shogi_notation::read(&bytes[..]).with_format(format);
        for game in games(&bytes).into_iter().chain(named) {
            match game {
                Ok(record) => prop_assert!(record.write(Format::Psn).is_ok()),
                Err(error) => {
                    prop_assert!(error.place().is_none_or(|it| it.excerpt.get(it.span.clone()).is_some()));
                    prop_assert!(is_translated(&error), "{}", error);
                }
            }
        }
    });
}
