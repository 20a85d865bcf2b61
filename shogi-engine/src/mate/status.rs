//! What the search knows about a position: a proof, a disproof, or its proof numbers.

use shogi_core::Color;
use shogi_core::raw::Hand;

/// The longest mate that is looked for. The longest problem known has 1,525 plies.
pub const MAX_PLIES: u16 = 9999;
/// The `within` of a disproof that rules out a mate of any length.
pub const ANY_LENGTH: u16 = u16::MAX;

/// A position, split so that positions with the same board can be compared by their hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// The hash of the board and the turn.
    pub board: u64,
    /// The attacker's hand. The defender has the rest.
    pub hand: Hand,
}

/// Who is to move: the attacker at an OR node, the defender at an AND node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attacker,
    Defender,
}

impl Role {
    #[inline(always)]
    pub fn of(side_to_move: Color, attacker: Color) -> Role {
        if side_to_move == attacker { Role::Attacker } else { Role::Defender }
    }
}

/// How interpositions count towards the length of a mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// Every one counts.
    Strict,
    /// One costs nothing if the attacker takes it with check and mates without using it.
    ///
    /// This frees more interpositions than the composers' rule does, so it gives a lower bound on
    /// their length. Unlike their rule, it never makes a mate longer for an attacker that holds
    /// more, which proof and disproof hands rely on.
    Relaxed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Unknown(ProofNumbers),
    Proven(Proof),
    Disproven(Disproof),
}

impl Status {
    /// A disproof that does not depend on the path.
    #[inline]
    pub fn disproven(within: u16, hand: Hand) -> Status {
        Status::Disproven(Disproof { within, hand, cycle: None })
    }

    pub fn proof(self) -> Option<Proof> {
        match self {
            Status::Proven(proof) => Some(proof),
            _ => None,
        }
    }

    /// Whether there is a mate of any length, if that is known.
    pub fn has_mate(self) -> Option<bool> {
        match self {
            Status::Proven(_) => Some(true),
            Status::Disproven(Disproof { within: ANY_LENGTH, .. }) => Some(false),
            _ => None,
        }
    }

    /// Raises the numbers of an unknown status to `floor`.
    #[inline(always)]
    pub fn at_least(self, floor: ProofNumbers) -> Status {
        let Status::Unknown(ProofNumbers { proof, disproof }) = self else { return self };
        let (proof, disproof) = (proof.max(floor.proof), disproof.max(floor.disproof));
        Status::Unknown(ProofNumbers { proof, disproof })
    }
}

/// The proof and disproof numbers: estimates of the work left to prove a mate, and to disprove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

impl ProofNumbers {
    /// A threshold that is never reached.
    pub const INFINITE: u32 = u32::MAX;

    #[inline]
    pub const fn both(number: u32) -> ProofNumbers {
        ProofNumbers { proof: number, disproof: number }
    }

    /// The work to show that `role` wins, and the work to show that it loses (phi and delta).
    #[inline]
    pub fn for_role(self, role: Role) -> (u32, u32) {
        match role {
            Role::Attacker => (self.proof, self.disproof),
            Role::Defender => (self.disproof, self.proof),
        }
    }

    /// The inverse of [`for_role`](ProofNumbers::for_role).
    #[inline]
    pub fn of_role(role: Role, win: u32, loss: u32) -> ProofNumbers {
        let (proof, disproof) = ProofNumbers { proof: win, disproof: loss }.for_role(role);
        ProofNumbers { proof, disproof }
    }
}

/// There is a mate in at most `plies` whenever the attacker holds at least `hand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    pub plies: u16,
    /// The same bound under [strict](Counting::Strict) counting.
    pub strict_plies: u16,
    pub hand: Hand,
}

/// There is no mate in `within` plies or fewer whenever the attacker holds at most `hand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disproof {
    pub within: u16,
    pub hand: Hand,
    /// Set if the disproof relies on a repetition. It then only rules out mates that avoid these
    /// positions of the path.
    pub cycle: Option<Cycle>,
}

/// The plies of the path, from `first` to `last`, to which the defender can force a return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub first: u16,
    pub last: u16,
}

impl Proof {
    /// A proof in which every interposition counts.
    #[inline]
    pub const fn strict(plies: u16, hand: Hand) -> Proof {
        Proof { plies, strict_plies: plies, hand }
    }

    /// Whether neither of its lengths is greater than `other`'s.
    #[inline]
    pub fn is_as_short_as(self, other: Proof) -> bool {
        self.plies <= other.plies && self.strict_plies <= other.strict_plies
    }

    /// Combines two proofs of one position, keeping the smaller of each length.
    #[inline]
    pub fn or(self, other: Proof) -> Proof {
        if self.is_as_short_as(other) {
            return self;
        }
        let hand =
            if other.is_as_short_as(self) { other.hand } else { self.hand.union(other.hand) };
        let strict_plies = self.strict_plies.min(other.strict_plies);
        Proof { plies: self.plies.min(other.plies), strict_plies, hand }
    }

    /// Combines the proofs against two defences.
    #[inline]
    pub fn and(self, other: Proof) -> Proof {
        let strict_plies = self.strict_plies.max(other.strict_plies);
        Proof {
            plies: self.plies.max(other.plies),
            strict_plies,
            hand: self.hand.union(other.hand),
        }
    }
}

impl Disproof {
    /// Combines the disproofs of two checks.
    #[inline]
    pub fn and(self, other: Disproof) -> Disproof {
        let cycle = match (self.cycle, other.cycle) {
            (Some(a), Some(b)) => {
                Some(Cycle { first: a.first.min(b.first), last: a.last.max(b.last) })
            }
            (a, b) => a.or(b),
        };
        let hand = self.hand.intersection(other.hand);
        Disproof { within: self.within.min(other.within), hand, cycle }
    }

    /// Drops the dependence on the position at `ply`, when the search leaves that position. This
    /// is sound because a shortest mate never returns to its own start.
    #[inline]
    pub fn closed_at(self, ply: u16) -> Disproof {
        let open = self.cycle.filter(|cycle| cycle.first < ply);
        Disproof { cycle: open.map(|it| Cycle { last: it.last.min(ply - 1), ..it }), ..self }
    }
}
