//! What is known about a position.

use super::stock::Stock;

/// The `within` of an escape that holds however long the attack goes on.
pub const FOREVER: u16 = u16::MAX;

/// A position, in the form that lets those with the same board be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// The hash of the board and the turn.
    pub board: u64,
    /// The attacker's hand. The defender has the rest.
    pub hand: Stock,
}

/// The part that the side to move plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attacker,
    Defender,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Open(Numbers),
    Mate(Mate),
    Escape(Escape),
}

/// Estimates of the work that is left to prove a mate, and to disprove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

impl Numbers {
    /// As a threshold, one that is never reached.
    pub const INFINITE: u32 = u32::MAX;

    /// The work to show that `role` wins, and that it loses.
    #[inline]
    pub fn for_role(self, role: Role) -> (u32, u32) {
        match role {
            Role::Attacker => (self.proof, self.disproof),
            Role::Defender => (self.disproof, self.proof),
        }
    }

    /// The inverse of [`for_role`](Numbers::for_role).
    #[inline]
    pub fn of_role(role: Role, win: u32, loss: u32) -> Numbers {
        let (proof, disproof) = Numbers { proof: win, disproof: loss }.for_role(role);
        Numbers { proof, disproof }
    }
}

/// There is a mate in at most `plies` whenever the attacker holds at least `hand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mate {
    pub plies: u16,
    pub hand: Stock,
}

/// There is no mate in `within` plies or fewer whenever the attacker holds at most `hand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Escape {
    pub within: u16,
    pub hand: Stock,
    /// If there is one, the escape only rules out mates that avoid these positions.
    pub cycle: Option<Cycle>,
}

/// A stretch of the path, by the plies of its ends, to which the defender can force a return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub first: u16,
    pub last: u16,
}

impl Mate {
    /// The mate against two defences together.
    #[inline]
    pub fn and(self, other: Mate) -> Mate {
        Mate { plies: self.plies.max(other.plies), hand: self.hand.union(other.hand) }
    }
}

impl Escape {
    /// The escape from two attacks together.
    #[inline]
    pub fn and(self, other: Escape) -> Escape {
        let cycle = match (self.cycle, other.cycle) {
            (Some(a), Some(b)) => {
                Some(Cycle { first: a.first.min(b.first), last: a.last.max(b.last) })
            }
            (a, b) => a.or(b),
        };
        let hand = self.hand.intersection(other.hand);
        Escape { within: self.within.min(other.within), hand, cycle }
    }

    /// The escape as it holds for the position at `ply` itself. A shortest mate never returns to
    /// its own start, so that position no longer counts as a condition.
    #[inline]
    pub fn closed_at(self, ply: u16) -> Escape {
        let open = self.cycle.filter(|cycle| cycle.first < ply);
        Escape { cycle: open.map(|it| Cycle { last: it.last.min(ply - 1), ..it }), ..self }
    }
}
