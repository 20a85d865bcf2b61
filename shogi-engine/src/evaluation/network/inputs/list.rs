//! A short list of input features.

use super::Input;

/// A power of two above the most threats on any board: 37 inputs, 8 pins, and two for each piece.
/// A major piece gives a third only if it is undefended, which most on a crowded board are not.
const CAPACITY: usize = 256;

/// A list of inputs that never allocates.
pub struct Inputs {
    items: [Input; CAPACITY],
    length: usize,
}

impl Inputs {
    pub const EMPTY: Inputs = Inputs { items: [0; CAPACITY], length: 0 };

    pub fn as_slice(&self) -> &[Input] {
        &self.items[..self.length]
    }

    #[inline(always)]
    pub fn push(&mut self, place: usize) {
        self.push_if(true, place);
    }

    /// Branchless, since the condition is hard to predict.
    #[inline(always)]
    pub fn push_if(&mut self, condition: bool, place: usize) {
        self.items[self.length % CAPACITY] = place as Input;
        self.length += usize::from(condition);
    }
}
