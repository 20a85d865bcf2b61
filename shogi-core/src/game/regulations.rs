//! The rules on which federations and tournaments differ.

/// The options of a [`Game`](crate::Game). Start from a preset and change its fields.
///
/// | Preset | Declaration | Impasse by agreement | Move limit |
/// |---|---|---|---|
/// | [`default`](Self::default) | 27 points | 24 points | none |
/// | [`professional`](Self::professional) | 24 points | 24 points | 500 |
/// | [`amateur`](Self::amateur) | 27 points | 27 points | none |
/// | [`computer`](Self::computer) | 27 points | none | 320 |
/// | [`casual`](Self::casual) | 27 points | 24 points | 400 |
///
/// The entering-king options apply only where the variant [has them](crate::Rules::has_impasse).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields, rename_all = "kebab-case"))]
#[non_exhaustive]
pub struct Regulations {
    /// The rule for entering-king declarations, if they are allowed.
    pub declaration: Option<PointRule>,
    /// The rule for counting points when both players agree to, if they may.
    pub impasse: Option<PointRule>,
    /// Whether the giver of a handicap counts the points of the pieces given. A game counts as a
    /// handicap game when the pieces missing from the set are exactly those of a
    /// [`Handicap`](crate::Handicap).
    pub handicap_credit: bool,
    /// Whether a king wins by moving to the other king's starting square.
    pub try_rule: bool,
    /// The game is drawn if it is still going on after the move with this number.
    pub move_limit: Option<u32>,
}

/// A way to judge entering kings. Rooks and bishops count 5, the king 0, and other pieces 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum PointRule {
    /// A declaration wins with 31 points and draws with 24. In an agreed impasse, fewer than 24
    /// points lose.
    TwentyFour,
    /// Black needs 28 points and White 27, both to declare and in an agreed impasse.
    TwentySeven,
}

impl Regulations {
    /// The Japan Shogi Association's rules for professionals.
    pub fn professional() -> Regulations {
        let declaration = Some(PointRule::TwentyFour);
        Regulations { declaration, move_limit: Some(500), ..Regulations::default() }
    }

    /// The usual rules of amateur tournaments, under which an impasse always has a winner.
    pub fn amateur() -> Regulations {
        Regulations { impasse: Some(PointRule::TwentySeven), ..Regulations::default() }
    }

    /// The rules of the World Computer Shogi Championship.
    pub fn computer() -> Regulations {
        Regulations { impasse: None, move_limit: Some(320), ..Regulations::default() }
    }

    /// The default rules with a draw at 400 plies, so that every game ends.
    pub fn casual() -> Regulations {
        Regulations { move_limit: Some(400), ..Regulations::default() }
    }
}

impl Default for Regulations {
    fn default() -> Regulations {
        Regulations {
            declaration: Some(PointRule::TwentySeven),
            impasse: Some(PointRule::TwentyFour),
            handicap_credit: true,
            try_rule: false,
            move_limit: None,
        }
    }
}
