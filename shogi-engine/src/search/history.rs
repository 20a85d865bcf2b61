//! What the search has learnt about which moves tend to be good.

use crate::boards::MoveFeatures;

/// No entry goes past this, either way.
const LIMIT: i32 = 16_384;

/// The placements of the moves one, two and four plies back.
pub type Context = [u32; 3];

/// `N` running scores. An index wraps round, so that one size serves every board.
struct Scores<const N: usize>(Box<[i16; N]>);

impl<const N: usize> Scores<N> {
    fn new() -> Self {
        Scores(vec![0; N].try_into().expect("the length is N"))
    }

    #[inline(always)]
    fn get(&self, index: u32) -> i32 {
        i32::from(self.0[index as usize % N])
    }

    /// Moves a score towards the limit by a share that grows with `bonus`.
    #[inline]
    fn nudge(&mut self, index: u32, bonus: i32) {
        let score = self.get(index);
        self.0[index as usize % N] = (score + bonus - score * bonus.abs() / LIMIT) as i16;
    }
}

pub struct History {
    routes: Scores<{ 1 << 15 }>,
    follow_ups: Scores<{ 1 << 20 }>,
    captures: Scores<{ 1 << 16 }>,
}

impl History {
    pub fn new() -> History {
        History { routes: Scores::new(), follow_ups: Scores::new(), captures: Scores::new() }
    }

    /// Where the follow-ups to a move begin. Each has a run of its own, for the cache's sake.
    pub fn context(placements: [u32; 3]) -> Context {
        placements.map(|placement| placement.wrapping_mul(0x9e37_79b1) >> 12)
    }

    #[inline(always)]
    pub fn quiet(&self, mv: MoveFeatures, context: Context) -> i32 {
        let [reply, own, earlier] = context.map(|start| self.follow_ups.get(start + mv.placement));
        self.routes.get(mv.route) + reply + own + earlier / 2
    }

    #[inline(always)]
    pub fn noisy(&self, mv: MoveFeatures) -> i32 {
        self.captures.get(capture_index(mv))
    }

    pub fn reward_quiet(&mut self, mv: MoveFeatures, context: Context, bonus: i32) {
        self.routes.nudge(mv.route, bonus);
        for start in context {
            self.follow_ups.nudge(start + mv.placement, bonus);
        }
    }

    pub fn reward_noisy(&mut self, mv: MoveFeatures, bonus: i32) {
        self.captures.nudge(capture_index(mv), bonus);
    }
}

fn capture_index(mv: MoveFeatures) -> u32 {
    mv.placement * 15 + u32::from(mv.victim)
}
