//! XBoard's two notations for a move, which follow the conventions of chess.

mod coordinates;
mod point;
mod san;

pub use self::coordinates::Coordinates;
pub use self::san::San;
