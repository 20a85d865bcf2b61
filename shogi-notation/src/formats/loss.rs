//! What a format could not keep.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use shogi_core::Rules;

use crate::record::{Ending, Node, Record};
use crate::text::scan::quoted;

/// Something in a record that is not in what was written. It displays as a warning for people.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "code", content = "value", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Loss {
    /// The header with this key.
    Header(String),
    /// The line breaks in the header with this key, which became spaces.
    LineBreaks(String),
    /// Every move.
    Moves,
    /// The variations.
    Variations,
    /// The comments.
    Comments,
    /// The bookmarks.
    Bookmarks,
    /// The times.
    Times,
    /// The fractions of a second in the times.
    Fractions,
    /// The players' total times, which are not the sums of their moves' times.
    TotalTimes,
    /// This ending, or its reason. What is written instead never names another winner.
    Ending(Ending),
    /// The move number of the start, which became 1.
    MoveNumber,
    /// The name of the variant, where the start does not show it.
    Variant,
    /// The square of chu's counter-strike rule in the start.
    CounterStrike,
    /// These characters, which Shift_JIS lacks.
    Characters(String),
    /// Bytes that were not valid in the original's encoding, and were read as U+FFFD.
    Undecodable,
    /// NUL characters, which became spaces. They would make the file look like UTF-16 or binary.
    Nuls,
}

impl Loss {
    /// A stable word for programs, such as `comments`.
    pub fn code(&self) -> &'static str {
        match self {
            Loss::Header(_) => "header",
            Loss::LineBreaks(_) => "line-breaks",
            Loss::Moves => "moves",
            Loss::Variations => "variations",
            Loss::Comments => "comments",
            Loss::Bookmarks => "bookmarks",
            Loss::Times => "times",
            Loss::Fractions => "fractions",
            Loss::TotalTimes => "total-times",
            Loss::Ending(_) => "ending",
            Loss::MoveNumber => "move-number",
            Loss::Variant => "variant",
            Loss::CounterStrike => "counter-strike",
            Loss::Characters(_) => "characters",
            Loss::Undecodable => "undecodable",
            Loss::Nuls => "nuls",
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self {
            Loss::Header(key) => return write!(f, "dropped the header {:?}", quoted(key)),
            Loss::LineBreaks(key) => {
                return write!(f, "joined the lines of the header {:?}", quoted(key));
            }
            Loss::Ending(Ending::Other(words)) => {
                return write!(f, "could not keep the ending {:?}", quoted(words));
            }
            Loss::Ending(ending) => {
                return write!(f, "could not keep the ending {:?}", ending.to_string());
            }
            Loss::Characters(lacking) => {
                return write!(f, "replaced characters that Shift_JIS lacks: {lacking}");
            }
            Loss::Undecodable => return f.write_str("replaced bytes that could not be decoded"),
            Loss::Nuls => return f.write_str("replaced NUL characters with spaces"),
            Loss::Moves => "the moves",
            Loss::Variations => "the variations",
            Loss::Comments => "the comments",
            Loss::Bookmarks => "the bookmarks",
            Loss::Times => "the times",
            Loss::Fractions => "fractions of a second from the times",
            Loss::TotalTimes => "the total times",
            Loss::MoveNumber => "the move number of the start",
            Loss::Variant => "the name of the variant",
            Loss::CounterStrike => "the counter-strike square of the start",
        };
        write!(f, "dropped {what}")
    }
}

/// The losses so far, each once and in order.
#[derive(Default)]
pub(crate) struct Losses {
    pub list: Vec<Loss>,
    seen: HashSet<Loss>,
}

impl Losses {
    pub fn add(&mut self, loss: Loss) {
        if self.list.last() != Some(&loss) && self.seen.insert(loss.clone()) {
            self.list.push(loss);
        }
    }

    /// Reports each of `kinds` that `record` contains. A writer lists what its format cannot hold.
    pub fn lacks(&mut self, record: &Record, kinds: &[Loss]) {
        let any = |has: fn(Node<'_>) -> bool| record.nodes().any(has);
        for kind in kinds {
            let is_lost = match kind {
                Loss::Moves => record.main_line().next().is_some(),
                Loss::Variations => any(|node| node.next_sibling().is_some()),
                Loss::Comments => any(|node| node.comment().is_some()),
                Loss::Bookmarks => any(|node| node.bookmarks().next().is_some()),
                Loss::Times => any(|node| node.time().is_some()),
                Loss::Fractions => any(|node| {
                    node.time().iter().chain(&node.total_time()).any(|it| it.subsec_nanos() > 0)
                }),
                Loss::TotalTimes => {
                    let totals = super::Totals::summed(record);
                    record.nodes().any(|it| it.total_time().is_some_and(|own| own != totals.at(it)))
                }
                Loss::MoveNumber => record.start().move_number() > 1,
                Loss::CounterStrike => record.start().to_setup().lion_square.is_some(),
                _ => false,
            };
            if is_lost {
                self.add(kind.clone());
            }
        }
    }

    /// `value` on one line.
    pub fn flattened(&mut self, key: &str, value: &str) -> String {
        if value.contains('\n') {
            self.add(Loss::LineBreaks(key.to_owned()));
        }
        value.replace('\n', " ")
    }
}
