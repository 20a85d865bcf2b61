//! Tables of several dimensions that lie one after another in a single array.

/// A table with `N` indexes.
#[derive(Clone, Copy)]
pub struct Table<const N: usize> {
    pub start: usize,
    pub shape: [usize; N],
}

impl<const N: usize> Table<N> {
    /// The offset of an entry. An index that is too large is clamped.
    #[inline(always)]
    pub fn at(self, mut indexes: [usize; N]) -> usize {
        for (index, length) in indexes.iter_mut().zip(self.shape) {
            *index = (*index).min(length - 1);
        }
        self.within(indexes)
    }

    /// The same for indexes that are known to fit.
    #[inline(always)]
    pub fn within(self, indexes: [usize; N]) -> usize {
        let mut offset = 0;
        for (index, length) in indexes.into_iter().zip(self.shape) {
            debug_assert!(index < length);
            offset = offset * length + index;
        }
        self.start + offset
    }
}

/// A table whose number of indexes is not part of its type.
#[derive(Clone, Copy, Debug)]
pub struct AnyTable {
    /// The name of its constant.
    pub name: &'static str,
    /// The place of its first entry.
    pub start: usize,
    /// The length of each dimension.
    pub shape: &'static [usize],
}

impl AnyTable {
    /// The places of its entries.
    pub fn places(self) -> std::ops::Range<usize> {
        self.start..self.start + product(self.shape)
    }
}

/// Declares a constant for each table, `TABLES` to list them, and `COUNT` for all their entries.
macro_rules! tables {
    ($($(#[$doc:meta])* $name:ident $shape:expr;)*) => {
        $crate::evaluation::layout::tables!(@place 0; $($(#[$doc])* $name $shape;)*);
        /// Every table, in order.
        #[allow(dead_code, reason = "some lists are only read in training")]
        pub const TABLES: &[$crate::evaluation::layout::AnyTable] = &[$($crate::evaluation::layout::AnyTable {
            name: stringify!($name),
            start: $name.start,
            shape: &$name.shape,
        }),*];
    };
    (@place $start:expr; $(#[$doc:meta])* $name:ident $shape:expr; $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: $crate::evaluation::layout::Table<{ $shape.len() }> =
            $crate::evaluation::layout::Table { start: $start, shape: $shape };
        $crate::evaluation::layout::tables!(@place $name.start + $crate::evaluation::layout::product(&$name.shape); $($rest)*);
    };
    (@place $end:expr;) => {
        /// How many entries the tables have together.
        pub const COUNT: usize = $end;
    };
}

pub(crate) use tables;

pub const fn product(shape: &[usize]) -> usize {
    match shape {
        [] => 1,
        [first, rest @ ..] => *first * product(rest),
    }
}
