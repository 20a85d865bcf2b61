//! The sizes past which a reader refuses its input. All are far above any real record.

/// The most text in one game, in bytes of UTF-8. A file may hold any number of games.
pub const GAME_BYTES: usize = 64 << 20;

/// The most moves and endings in one game, variations included.
pub const MOVES: usize = 1_000_000;

/// The deepest nesting of variations.
pub const NESTING: usize = 100_000;

/// The most headers in one game.
pub const HEADERS: usize = 10_000;

/// The most text, in bytes of UTF-8, that is searched for the first sign of a record.
pub const PREAMBLE_BYTES: usize = 1 << 20;

/// The most bookmarks on one move.
pub const BOOKMARKS: usize = 1_000;

/// The most moves that are replayed to reach the starts of one game's variations.
pub const REPLAYED_MOVES: usize = 50_000_000;
