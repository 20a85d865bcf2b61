//! How the formats write a game's result and its reason.

use shogi_core::{Color, Outcome, Reason};

use crate::record::Ending;

/// By the number that HCPE, HCPE3 and `.pack` write for a result. HCPE3's opponent is numbered alike.
pub const WINNERS: [Option<Color>; 3] = [None, Some(Color::Black), Some(Color::White)];
/// The bits of HCPE3's result byte that hold the winner. The others are flags.
pub const WINNER_BITS: u8 = 3;
/// A `.pack` game's end mark is this times the number of its result.
pub const END_MARK_STEP: u16 = 129;

const HCPE3_REPETITION: u8 = 4;
const HCPE3_DECLARATION: u8 = 8;
const HCPE3_MOVE_LIMIT: u8 = 16;

const PACK_INTERRUPTED: u8 = 3;
/// A `.pack` reason's number and its meaning. A win with no other reason is written as the first.
const PACK_WINS: [(u8, Reason); 7] = [
    (0, Reason::Resignation),
    (4, Reason::Time),
    (5, Reason::Foul),
    (6, Reason::PerpetualCheck),
    (10, Reason::Impasse),
    (12, Reason::Declaration),
    (13, Reason::Try),
];
const PACK_DRAWS: [(u8, Reason); 3] =
    [(1, Reason::Repetition), (2, Reason::MoveLimit), (11, Reason::Impasse)];

pub fn winner_number(winner: Option<Color>) -> u8 {
    winner.map_or(0, |color| 1 + color.index() as u8)
}

pub fn from_hcpe3(winner: Option<Color>, flags: u8) -> Ending {
    let has = |flag| flags & flag != 0;
    let reason = match winner {
        Some(_) if has(HCPE3_REPETITION) => Some(Reason::PerpetualCheck),
        None if has(HCPE3_REPETITION) => Some(Reason::Repetition),
        _ if has(HCPE3_DECLARATION) => Some(Reason::Declaration),
        _ => has(HCPE3_MOVE_LIMIT).then_some(Reason::MoveLimit),
    };
    ending(winner, reason)
}

pub fn hcpe3_flags(ending: Option<&Ending>) -> u8 {
    match ending.and_then(Ending::reason) {
        Some(Reason::Repetition | Reason::PerpetualCheck) => HCPE3_REPETITION,
        Some(Reason::Declaration) => HCPE3_DECLARATION,
        Some(Reason::MoveLimit) => HCPE3_MOVE_LIMIT,
        _ => 0,
    }
}

/// A reason that is unknown, or does not fit the result, is left out.
pub fn from_pack(winner: Option<Color>, number: u8) -> Ending {
    if winner.is_none() && number == PACK_INTERRUPTED {
        return Ending::Interrupted;
    }
    ending(winner, pack_reasons(winner).iter().find(|it| it.0 == number).map(|it| it.1))
}

pub fn pack_reason(ending: Option<&Ending>) -> u8 {
    let Some(ending) = ending.filter(|ending| ending.has_result()) else {
        return PACK_INTERRUPTED;
    };
    let reason = match ending.reason() {
        Some(Reason::FalseDeclaration) => Some(Reason::Foul),
        reason => reason,
    };
    let reasons = pack_reasons(ending.winner());
    reasons.iter().find(|it| Some(it.1) == reason).unwrap_or(&reasons[0]).0
}

fn pack_reasons(winner: Option<Color>) -> &'static [(u8, Reason)] {
    if winner.is_some() { &PACK_WINS } else { &PACK_DRAWS }
}

fn ending(winner: Option<Color>, reason: Option<Reason>) -> Ending {
    match reason {
        Some(reason) => Outcome { winner, reason }.into(),
        None => winner.map_or(Ending::Draw, Ending::Win),
    }
}
