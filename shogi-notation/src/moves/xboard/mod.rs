//! The two notations of chess for a move, which XBoard uses for shogi too.

mod coordinates;
mod point;
mod san;

pub use self::coordinates::Coordinates;
pub(crate) use self::point::Ranks;
pub use self::san::San;
