//! A variant's rules in a few sentences, worked out from its definition.

mod endings;
mod moves;

use serde::Serialize;
use shogi_core::{Color, Language};
use shogi_variants::{Definition, PieceDefinition, Variant};

use crate::wording::{Answer, pick};

#[derive(Serialize)]
pub struct Topic {
    title: &'static str,
    text: String,
}

/// The sentences of one topic.
struct Paragraph {
    language: Language,
    sentences: Vec<String>,
}

impl Paragraph {
    fn add(&mut self, english: impl Into<String>, japanese: impl Into<String>) {
        self.sentences.push(pick(self.language, english.into(), japanese.into()));
    }

    fn side<'a>(&self, rules: &'a Definition, color: Color) -> &'a str {
        &pick(self.language, &rules.sides.english, &rules.sides.japanese)[color.index()]
    }

    /// As in `queen, rook or bishop`.
    fn any_of<'a>(&self, pieces: impl Iterator<Item = &'a PieceDefinition>) -> String {
        let all: Vec<_> =
            pieces.map(names).map(|(name, kanji)| pick(self.language, name, kanji)).collect();
        match (self.language, all.split_last()) {
            (Language::English, Some((last, rest @ [_, ..]))) => {
                format!("{} or {last}", rest.join(", "))
            }
            _ => all.join("、"),
        }
    }
}

/// In English and in Japanese.
fn names(piece: &PieceDefinition) -> (&str, &str) {
    (&piece.name, piece.kanji.as_ref().unwrap_or(&piece.name))
}

type Writer = fn(&Definition, &mut Paragraph);

const TOPICS: [(&str, &str, Writer); 12] = [
    ("Moving", "駒を動かす", moves::moving),
    ("River and palaces", "河と九宮", moves::river_and_palaces),
    ("Borrowed moves", "後ろの駒の動き", moves::borrowed_moves),
    ("Castling", "キャスリング", moves::castling),
    ("En passant", "アンパッサン", moves::en_passant),
    ("Promoting", "成る", moves::promoting),
    ("Dropping", "持ち駒", moves::dropping),
    ("Lions", "獅子", moves::lions),
    ("Winning", "勝ち負け", endings::winning),
    ("Drawing", "引き分け", endings::drawing),
    ("Repetition", "千日手", endings::repetition),
    ("Declaring", "入玉宣言", endings::declaring),
];

/// The topics that apply to the variant called `name`.
pub fn topics(name: &str, language: Language) -> Answer<Vec<Topic>> {
    let variant: Variant = name.parse()?;
    let topic = |(english, japanese, write): (_, _, Writer)| {
        let mut paragraph = Paragraph { language, sentences: Vec::new() };
        write(variant.definition(), &mut paragraph);
        let text = paragraph.sentences.join(pick(language, " ", ""));
        (!text.is_empty()).then(|| Topic { title: pick(language, english, japanese), text })
    };
    Ok(TOPICS.into_iter().filter_map(topic).collect())
}
