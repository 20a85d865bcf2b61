//! The words of CSA's endings, which JKF shares, and the summary line of shogi-server.

use shogi_core::{Color, Outcome, Reason};

use super::Version;
use crate::formats::{Builder, remark};
use crate::moves::csa::scan_side;
use crate::record::{Ending, Record, Turn};
use crate::text::scan::{Scanner, trim};

/// The reasons that shogi-server logs. It calls a lost connection `abnormal`.
const SERVER_REASONS: [(&str, Reason); 11] = [
    ("toryo", Reason::Resignation),
    ("time up", Reason::Time),
    ("kachi", Reason::Declaration),
    ("illegal kachi", Reason::FalseDeclaration),
    ("illegal move", Reason::Foul),
    ("uchifuzume", Reason::Foul),
    ("oute_kaihimore", Reason::Foul),
    ("outori", Reason::Foul),
    ("oute_sennichite", Reason::PerpetualCheck),
    ("sennichite", Reason::Repetition),
    ("max_moves", Reason::MoveLimit),
];

/// The endings of the standard with their meanings. The first for a meaning is written.
fn words(turn: Turn, version: Version) -> impl Iterator<Item = (&'static str, Ending)> {
    let by_last_mover = ["-ILLEGAL_ACTION", "+ILLEGAL_ACTION"][turn.to_move.index()];
    let common = [
        ("TORYO", turn.lost_by(Reason::Resignation)),
        ("CHUDAN", Ending::Interrupted),
        ("SENNICHITE", Ending::draw(Reason::Repetition)),
        ("JISHOGI", Ending::draw(Reason::Impasse)),
        ("TSUMI", turn.lost_by(Reason::Checkmate)),
        ("FUZUMI", Ending::NoMate),
        ("TIME_UP", turn.lost_by(Reason::Time)),
        ("KACHI", turn.won_by(Reason::Declaration)),
        ("HIKIWAKE", Ending::draw(Reason::Declaration)),
        (by_last_mover, turn.won_by(Reason::Foul)),
        ("ILLEGAL_MOVE", turn.lost_by_foul()),
    ];
    let added = (version == Version::V3).then(|| ("MAX_MOVES", Ending::draw(Reason::MoveLimit)));
    common.into_iter().chain(added)
}

/// The meaning of an ending's `word`, without its `%`, where `builder` stands.
pub(crate) fn read(word: &str, builder: &mut Builder<'_>) -> Ending {
    let turn = builder.turn();
    match word {
        "OUTE_SENNICHITE" => builder.perpetual_check(),
        "ILLEGAL_ACTION" => turn.won_by(Reason::Foul),
        // tsshogi writes the winner's sign, and the standard the loser's. The board decides.
        "+ILLEGAL_ACTION" | "-ILLEGAL_ACTION" if turn.follows_foul => turn.lost_by_foul(),
        "+ILLEGAL_ACTION" => Ending::win(Color::White, Reason::Foul),
        "-ILLEGAL_ACTION" => Ending::win(Color::Black, Reason::Foul),
        _ => {
            // A sign names the side that the word speaks of, in place of the side to move.
            let mut bare = Scanner::new(word);
            let named = scan_side(&mut bare).map(|to_move| Turn { to_move, follows_foul: false });
            let found = words(named.unwrap_or(turn), Version::V3).find(|it| it.0 == bare.rest);
            found.map_or_else(|| Ending::Other(word.to_owned()), |it| it.1)
        }
    }
}

/// The word to write for `ending`, and whether a remark has to make it exact.
pub(crate) fn word_for(ending: &Ending, turn: Turn, version: Version) -> (&str, bool) {
    if let Ending::Other(word) = ending
        && matches!(word.as_str(), "MATTA" | "ERROR")
    {
        return (word, false);
    }
    let find = |wanted: &Ending| words(turn, version).find(|it| it.1 == *wanted);
    let nearest = || find(&remark::nearest(ending, turn, Reason::Declaration));
    let (word, said) = find(ending).or_else(nearest).expect("CSA has every common ending");
    (word, remark::is_needed(ending, &said))
}

/// Reads what follows `'summary:`, such as `illegal kachi:north lose:south win`. It is the only
/// line of a shogi-server log that always has the result.
pub(super) fn of_summary(text: &str, record: &Record) -> Option<Ending> {
    let (reason, players) = trim(text).split_once(':')?;
    let (last_name, last_result) = players.rsplit_once(' ')?;
    // Black is named first, except by old servers.
    let is_last = |color| {
        let name = record.player(color);
        name.and_then(|it| last_name.strip_suffix(it)).is_some_and(|rest| rest.ends_with(':'))
    };
    let is_swapped = is_last(Color::Black) && !is_last(Color::White);
    let last = if is_swapped { Color::Black } else { Color::White };
    let winner = match last_result {
        "win" => Some(last),
        "lose" => Some(!last),
        "draw" => None,
        _ => return None,
    };
    Some(match SERVER_REASONS.iter().find(|it| it.0 == reason) {
        Some(&(_, reason)) => Outcome { winner, reason }.into(),
        None => winner.map_or(Ending::Draw, Ending::Win),
    })
}
