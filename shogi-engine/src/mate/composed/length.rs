//! Bounds on the length of a mate, in plies.

/// The length of a position that has no mate.
pub const NO_MATE: i32 = 1 << 20;

/// The lengths that a caller needs told apart, as in alpha-beta search.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// Up to this length, an upper bound is enough.
    pub floor: i32,
    /// Above this length, a lower bound is enough.
    pub cap: i32,
}

impl Window {
    /// Asks for the exact length, if it is at most `cap`.
    pub fn up_to(cap: i32) -> Window {
        Window { floor: -1, cap }
    }

    /// Asks whether there is a mate in at most `plies`.
    pub fn within(plies: i32) -> Window {
        Window { floor: plies, cap: plies }
    }

    /// Asks whether the length is less than `plies`, equal to it, or greater.
    pub fn around(plies: i32) -> Window {
        Window { floor: plies - 2, cap: plies }
    }

    /// The window for the position one move later.
    pub fn next(self) -> Window {
        Window { floor: self.floor - 1, cap: self.cap - 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub least: i32,
    pub most: i32,
}

impl Range {
    pub fn answers(self, window: Window) -> bool {
        self.most <= window.floor || self.least > window.cap || self.least >= self.most
    }
}

/// What is known of a length. Where a search gave up, the attacker is assumed to have no mate
/// there, so `assumed` may be narrower than `proved`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length {
    pub proved: Range,
    pub assumed: Range,
}

impl Length {
    pub fn between(least: i32, most: i32) -> Length {
        Length::from(Range { least, most })
    }

    pub fn at_least(least: i32) -> Length {
        Length::between(least, NO_MATE)
    }

    pub fn at_most(most: i32) -> Length {
        Length::between(0, most)
    }

    /// A lower bound that is not proved.
    pub fn assumed_at_least(least: i32) -> Length {
        Length { assumed: Range { least, most: NO_MATE }, ..Length::at_least(0) }
    }

    /// The length one move earlier.
    pub fn previous(self) -> Length {
        let longer = |plies: i32| (plies + 1).min(NO_MATE);
        self.zip(self, |it, _| Range { least: longer(it.least), most: longer(it.most) })
    }

    /// The lower bounds alone.
    pub fn lower(self) -> Length {
        self.zip(self, |it, _| Range { most: NO_MATE, ..it })
    }

    /// The upper bounds alone.
    pub fn upper(self) -> Length {
        self.zip(self, |it, _| Range { least: 0, ..it })
    }

    /// The smaller of two lengths.
    pub fn min(self, other: Length) -> Length {
        self.zip(other, |a, b| Range { least: a.least.min(b.least), most: a.most.min(b.most) })
    }

    /// The greater of two lengths.
    pub fn max(self, other: Length) -> Length {
        self.zip(other, |a, b| Range { least: a.least.max(b.least), most: a.most.max(b.most) })
    }

    /// Adds what `other` knows of the same length. A proof overrules an assumption, and an assumed
    /// mate overrules an assumed lack of one.
    pub fn narrow(&mut self, other: Length) {
        *self =
            self.zip(other, |a, b| Range { least: a.least.max(b.least), most: a.most.min(b.most) });
        self.assumed.most = self.assumed.most.max(self.proved.least);
        self.assumed.least = self.assumed.least.min(self.assumed.most);
    }

    fn zip(self, other: Length, combine: impl Fn(Range, Range) -> Range) -> Length {
        Length {
            proved: combine(self.proved, other.proved),
            assumed: combine(self.assumed, other.assumed),
        }
    }
}

impl From<Range> for Length {
    fn from(proved: Range) -> Length {
        Length { proved, assumed: proved }
    }
}
