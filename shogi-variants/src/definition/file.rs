//! Definitions as TOML, whole or as changes to a built-in variant.

use std::ops::Range;

use serde::Deserialize;
use shogi_core::PieceKind;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::{Definition, InvalidDefinition, clipped};
use crate::{UnknownVariant, Variant};

/// The fields of a file that say what it starts from.
#[derive(Deserialize)]
struct Inheritance {
    base: Option<String>,
    #[serde(default)]
    without: Vec<PieceKind>,
}

impl Definition {
    pub(crate) fn from_toml(text: &str) -> Result<Definition, InvalidDefinition> {
        if text.len() > Variant::MAX_TOML_BYTES {
            let limit = Variant::MAX_TOML_BYTES;
            return Err(InvalidDefinition::TooLong { bytes: text.len(), limit });
        }
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let located = |error| locate(text, &error, &[]);
        let mut file = DeTable::parse(text).map_err(located)?;
        let inheritance = Inheritance::deserialize(Deserializer::from(file.clone()));
        let base = inheritance.map_err(located)?.resolve()?.map(|base| base.to_toml());
        file.get_mut().remove("base");
        file.get_mut().remove("without");
        let pieces = piece_spans(file.get_ref());
        if let Some(base) = &base {
            let mut base = DeTable::parse(base).expect("a written definition is TOML").into_inner();
            base.remove("name");
            inherit(file.get_mut(), base);
        }
        // The inherited values are valid, so a fault always lies in `text`.
        Definition::deserialize(Deserializer::from(file)).map_err(|why| locate(text, &why, &pieces))
    }

    pub(crate) fn to_toml(&self) -> String {
        toml::to_string(self).expect("TOML can hold every field of a definition")
    }
}

impl Inheritance {
    fn resolve(self) -> Result<Option<Definition>, InvalidDefinition> {
        let Some(base) = self.base else {
            return match self.without[..] {
                [] => Ok(None),
                _ => Err(InvalidDefinition::field("without", "it needs a `base` to take from")),
            };
        };
        let unknown = |why: UnknownVariant| InvalidDefinition::field("base", why.to_string());
        let base: Variant = base.parse().map_err(unknown)?;
        let mut definition = base.definition().clone();
        for kind in self.without {
            if base.piece(kind).is_none() {
                let problem = format!("{base} has no piece {kind}");
                return Err(InvalidDefinition::field("without", problem));
            }
            definition.remove_piece(kind);
        }
        Ok(Some(definition))
    }
}

/// Gives `table` every value of `base` that it does not set itself. A `false` in place of a value
/// of another type takes that value away.
fn inherit<'a>(table: &mut DeTable<'a>, base: DeTable<'a>) {
    for (key, inherited) in base {
        let Some(own) = table.get_mut(&key) else {
            table.insert(key, inherited);
            continue;
        };
        match (own.get_mut(), inherited.into_inner()) {
            (DeValue::Table(own), DeValue::Table(inherited)) => inherit(own, inherited),
            (DeValue::Array(own), DeValue::Array(inherited)) if key.get_ref() == "pieces" => {
                let pieces = inherit_pieces(own.to_vec(), inherited.to_vec());
                *own = pieces.into_iter().collect();
            }
            (DeValue::Boolean(false), inherited) if !inherited.is_bool() => {
                drop(table.remove(&key))
            }
            _ => {}
        }
    }
}

/// The pieces of `base` in their order, with the changes that `own` makes, followed by the new
/// pieces of `own`.
fn inherit_pieces<'a>(
    mut own: Vec<Spanned<DeValue<'a>>>,
    mut base: Vec<Spanned<DeValue<'a>>>,
) -> Vec<Spanned<DeValue<'a>>> {
    for piece in &mut base {
        let Some(place) = own.iter().position(|it| kind(it) == kind(piece)) else { continue };
        let inherited = std::mem::replace(piece, own.remove(place)).into_inner();
        if let (DeValue::Table(changes), DeValue::Table(inherited)) = (piece.get_mut(), inherited) {
            inherit(changes, inherited);
        }
    }
    base.append(&mut own);
    base
}

fn kind<'a>(piece: &'a Spanned<DeValue<'_>>) -> Option<&'a str> {
    piece.get_ref().get("kind")?.get_ref().as_str()
}

/// The spelling of each piece in `file`, and the stretch of text from its start to its last value.
fn piece_spans(file: &DeTable<'_>) -> Vec<(PieceKind, Range<usize>)> {
    let pieces = file.get("pieces").and_then(|pieces| pieces.get_ref().as_array());
    let span = |piece: &Spanned<DeValue<'_>>| {
        let end = piece.get_ref().as_table()?.values().map(|value| value.span().end).max()?;
        Some((kind(piece)?.parse().ok()?, piece.span().start..end))
    };
    pieces.into_iter().flatten().filter_map(span).collect()
}

fn locate(
    text: &str,
    error: &toml::de::Error,
    pieces: &[(PieceKind, Range<usize>)],
) -> InvalidDefinition {
    let Range { start, .. } = error.span().unwrap_or_default();
    let before = &text[..text.floor_char_boundary(start)];
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
    // Without its input, the error displays as the message and then the path of the field.
    let mut bare = error.clone();
    bare.set_input(None);
    let mut problem = clipped(&bare.to_string().trim_end().replace("\nin `", ", in `"));
    if let Some((kind, _)) = pieces.iter().find(|(_, span)| span.contains(&start)) {
        problem = format!("piece {kind}: {problem}");
    }
    InvalidDefinition::Toml { line, column, problem }
}
