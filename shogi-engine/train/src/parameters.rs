//! The search's parameters as a file: a name and a value on each line.

use std::fmt::Write;
use std::path::Path;

use shogi_engine::tuning::Parameters;

use crate::player::BUILT_IN;
use crate::{Fallible, files};

/// A parameter that the file does not name keeps its `built_in` value.
pub fn read(path: &Path, built_in: Parameters) -> Fallible<Parameters> {
    if path == BUILT_IN {
        return Ok(built_in);
    }
    parse(built_in, &files::read_settings(path)?).map_err(files::at(path))
}

fn parse(mut parameters: Parameters, text: &str) -> Result<Parameters, String> {
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let (name, value) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => continue,
            [name, value] => (name, value),
            _ => return Err(format!("line {number}: expected a name and a value")),
        };
        let Some((name, range, slot)) = parameters.each().into_iter().find(|it| it.0 == name)
        else {
            return Err(format!("line {number}: no parameter has this name"));
        };
        *slot = value.parse().ok().filter(|it| range.contains(it)).ok_or_else(|| {
            format!(
                "line {number}: {name} is a whole number from {} to {}",
                range.start(),
                range.end()
            )
        })?;
    }
    Ok(parameters)
}

pub fn write(path: &Path, mut parameters: Parameters) -> Fallible<()> {
    let mut text = String::new();
    for (name, _, value) in parameters.each() {
        writeln!(text, "{name} {value}")?;
    }
    files::replace(path, text.as_bytes())
}

#[test]
fn a_file_changes_only_what_it_names_and_only_within_the_range() {
    for mut built_in in [true, false].map(Parameters::built_in) {
        assert!(built_in.each().iter().all(|(_, range, value)| range.contains(value)));
    }
    let mut expected = Parameters::built_in(true);
    let parse = move |text| parse(expected, text);
    *expected.each().into_iter().find(|it| it.0 == "delta_margin").unwrap().2 = 7;
    assert_eq!(parse("\r\ndelta_margin 7\r\n"), Ok(expected));
    assert!(parse("delta_margin -1").unwrap_err().contains("from 0 to 500"));
    assert!(parse("\ndelta 7").unwrap_err().starts_with("line 2: no parameter"));
}
