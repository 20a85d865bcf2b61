//! Finding the faults of a definition.

use shogi_core::PieceKind;

use super::{Definition, InvalidDefinition, PieceDefinition, PromotionTrigger};
use crate::MovePattern;

/// The most characters in a name of any sort.
const NAME_LIMIT: usize = 64;
/// The most letters in an abbreviation.
const ABBREVIATION_LETTERS: usize = 4;

impl Definition {
    /// Checks everything that can be checked before the moves are compiled.
    pub(crate) fn check(&self) -> Result<(), InvalidDefinition> {
        check_name(&self.name).map_err(|problem| InvalidDefinition::field("name", problem))?;
        if self.pieces.is_empty() {
            return Err(InvalidDefinition::field("pieces", "a variant needs at least one piece"));
        }
        // There are only 156 spellings, so refusing duplicates first bounds the cost of the later
        // checks.
        for (place, piece) in self.pieces.iter().enumerate() {
            if self.pieces[..place].iter().any(|other| other.kind == piece.kind) {
                return Err(piece.fault("kind", "another piece has the same spelling"));
            }
        }
        self.pieces.iter().try_for_each(check_names)?;
        for piece in &self.pieces {
            self.check_abbreviation(piece)?;
            self.check_piece(piece)?;
        }
        self.check_chess_rules()?;
        self.check_promotion()?;
        self.check_hand()?;
        self.check_repetition()
    }

    fn check_abbreviation(&self, piece: &PieceDefinition) -> Result<(), InvalidDefinition> {
        if piece.abbreviation.as_ref().is_some_and(|given| !is_abbreviation(given)) {
            let problem = "it must be an optional `+`, a capital, and up to three more letters";
            return Err(piece.fault("abbreviation", problem));
        }
        let abbreviation = self.abbreviation(piece.kind);
        let has_two_legs =
            |moves: &String| moves.parse().is_ok_and(|it: MovePattern| !it.legs.is_empty());
        // If `O` can move in two legs, `Ox5e-5f` could be its move as well as that of `Ox`.
        if let Some(stem) = abbreviation.strip_suffix('x')
            && let Some(short) = self.pieces.iter().find(|it| self.abbreviation(it.kind) == stem)
            && (self.borrowed_moves
                || has_two_legs(&short.moves)
                || short.regional_moves.iter().any(|it| has_two_legs(&it.moves)))
        {
            let problem = format!("{abbreviation} could be read as {stem} making a capture");
            return Err(piece.fault("abbreviation", problem));
        }
        let mut earlier = self.pieces.iter().take_while(|other| other.kind != piece.kind);
        match earlier.find(|other| self.abbreviation(other.kind) == abbreviation) {
            Some(other) => {
                let problem = format!("{abbreviation} stands for the {} already", other.name);
                Err(piece.fault("abbreviation", problem))
            }
            None => Ok(()),
        }
    }

    fn check_piece(&self, piece: &PieceDefinition) -> Result<(), InvalidDefinition> {
        if piece.file_limit == Some(0) {
            return Err(piece.fault("file-limit", "it must be at least 1"));
        }
        let Some(kind) = piece.promotes_to else { return Ok(()) };
        self.check_target(piece, kind).map_err(|why| piece.fault("promotes-to", why))
    }

    /// Checks that `piece` can promote to `kind`.
    pub(super) fn check_target(
        &self,
        piece: &PieceDefinition,
        kind: PieceKind,
    ) -> Result<(), String> {
        match self.check_exists(kind)? {
            _ if kind == piece.kind => Err("a piece cannot promote to itself".to_owned()),
            face if piece.royal && !face.royal => Err(format!("{kind} must be royal too")),
            _ => Ok(()),
        }
    }

    fn check_promotion(&self) -> Result<(), InvalidDefinition> {
        let (zone, ranks) = (self.promotion.zone, self.start.size().ranks());
        let uses_zone = matches!(
            self.promotion.when,
            PromotionTrigger::Zone | PromotionTrigger::EntryOrCapture
        );
        let problem = match self.pieces.iter().find(|piece| piece.targets().next().is_some()) {
            _ if zone > ranks => format!("{zone} ranks do not fit on a board of {ranks}"),
            Some(piece) if uses_zone && zone == 0 => {
                format!("the {} promotes, so the zone needs at least one rank", piece.name)
            }
            _ => return Ok(()),
        };
        Err(InvalidDefinition::field("promotion.zone", problem))
    }

    fn check_hand(&self) -> Result<(), InvalidDefinition> {
        let hand = &self.drops.hand;
        if self.lion_trading && !hand.is_empty() {
            let problem =
                "it cannot go with drops, since SFEN keeps its state in place of the hands";
            return Err(InvalidDefinition::field("lion-trading", problem));
        }
        for (place, &kind) in hand.iter().enumerate() {
            let is_royal = |kind| self.piece(kind).is_some_and(|piece| piece.royal);
            let problem = match self.piece(kind) {
                None => format!("there is no piece {kind}"),
                Some(_) if hand[..place].contains(&kind) => format!("{kind} is listed twice"),
                Some(piece) if piece.royal => format!("the {} is royal", piece.name),
                Some(piece)
                    if self.drops.either_face && piece.promotes_to.is_some_and(is_royal) =>
                {
                    format!("the {} could be dropped as a royal piece", piece.name)
                }
                Some(_) => continue,
            };
            return Err(InvalidDefinition::field("drops.hand", problem));
        }
        for piece in self.pieces.iter().filter(|piece| !hand.contains(&piece.kind)) {
            let mut holders = self.holders(piece.kind);
            if let (Some(one), Some(other)) = (holders.next(), holders.next()) {
                let problem =
                    format!("a captured {} could be held as {one} or {other}", piece.name);
                return Err(InvalidDefinition::field("drops.hand", problem));
            }
        }
        Ok(())
    }

    fn check_repetition(&self) -> Result<(), InvalidDefinition> {
        if self.repetition.occurrences < 2 {
            return Err(InvalidDefinition::field(
                "repetition.occurrences",
                "it must be at least 2",
            ));
        }
        Ok(())
    }

    /// The abbreviation of `kind`, given or implied.
    pub(crate) fn abbreviation(&self, kind: PieceKind) -> String {
        match self.piece(kind).and_then(|piece| piece.abbreviation.clone()) {
            Some(given) => given,
            None if kind.is_promoted() => {
                format!("+{}", self.abbreviation(kind.unpromoted()).trim_start_matches('+'))
            }
            None => kind.to_string(),
        }
    }

    /// What a captured `kind` becomes in hand, if it goes there.
    pub(crate) fn held_as(&self, kind: PieceKind) -> Option<PieceKind> {
        if self.drops.hand.contains(&kind) { Some(kind) } else { self.holders(kind).next() }
    }

    /// The kinds of the hand that promote to `kind`, at once or through faces that cannot be held.
    fn holders(&self, kind: PieceKind) -> impl Iterator<Item = PieceKind> {
        let hand = &self.drops.hand;
        hand.iter().copied().filter(move |&held| {
            let unheld = |face| {
                self.piece(face)
                    .into_iter()
                    .flat_map(|it| it.targets())
                    .filter(|it| !hand.contains(it))
            };
            reachable(held, unheld).contains(&kind)
        })
    }
}

/// `first`, and every kind that `next` leads to from there in any number of steps.
pub(crate) fn reachable<I: Iterator<Item = PieceKind>>(
    first: PieceKind,
    next: impl Fn(PieceKind) -> I,
) -> Vec<PieceKind> {
    let (mut found, mut done) = (vec![first], 0);
    while let Some(&kind) = found.get(done) {
        for other in next(kind) {
            if !found.contains(&other) {
                found.push(other);
            }
        }
        done += 1;
    }
    found
}

fn check_names(piece: &PieceDefinition) -> Result<(), InvalidDefinition> {
    let names = [
        ("name", Some(&piece.name)),
        ("kanji", piece.kanji.as_ref()),
        ("symbol", piece.symbol.as_ref()),
        ("second-symbol", piece.second_symbol.as_ref()),
        ("abbreviation", piece.abbreviation.as_ref()),
    ];
    for (field, name) in names {
        name.map_or(Ok(()), |name| check_name(name)).map_err(|why| piece.fault(field, why))?;
    }
    Ok(())
}

pub(super) fn check_name(name: &str) -> Result<(), String> {
    if name.is_empty() || name.trim() != name {
        Err("it may not be empty, or start or end with a space".to_owned())
    } else if name.chars().any(char::is_control) {
        Err("it may not hold a line end or another control character".to_owned())
    } else if name.chars().count() > NAME_LIMIT {
        Err(format!("it may have {NAME_LIMIT} characters at most"))
    } else {
        Ok(())
    }
}

/// Whether Western notation can tell, without a board, where `text` starts and ends.
fn is_abbreviation(text: &str) -> bool {
    let letters = text.strip_prefix('+').unwrap_or(text);
    let letters = letters.strip_suffix(['\'', '!']).unwrap_or(letters);
    letters.starts_with(|first: char| first.is_ascii_uppercase())
        && letters.len() <= ABBREVIATION_LETTERS
        && letters.bytes().all(|byte| byte.is_ascii_alphabetic())
}
