//! The mate search that helps the engine at its root, in turns of a fraction of a millisecond.

use shogi_core::raw::Board;
use shogi_core::{Move, Regulations, Rules};
use shogi_variants::AnyPosition;

use super::board::unpacked;
use super::budget::Budget;
use super::dfpn::Dfpn;
use super::dfpn::line::{self, Defence};
use super::status::{Counting, Status};
use crate::search::MateSearch;
use crate::{Control, Limits};

/// The nodes of one turn.
const TURN_NODES: u64 = 256;
/// A longer line could not be read out in one turn.
const MAX_PLIES: usize = 127;
const TABLE_BYTES: usize = 4 << 20;

pub struct RootSolver {
    root: Board,
    /// It is made on the first turn, which a short search never reaches.
    dfpn: Option<Dfpn<Board>>,
    /// The key of the last position of this game that the table has proved a mate for.
    proved: Option<u64>,
    /// The longest mate that is still of interest, or 0 if there is none.
    max_plies: u16,
    /// Whether the table's proof numbers are for `max_plies`.
    is_under_way: bool,
}

impl RootSolver {
    /// A solver for the last of a game's `positions`, unless a proof might not hold in that game.
    ///
    /// A proof knows nothing of tries or of earlier positions. It passes through a position at most
    /// once, which is safe unless that has occurred three times. And mates that are not the shortest
    /// can lead round in a circle, so a root that has occurred before is left to the search.
    ///
    /// It takes over the table of a `previous` solver that proved a mate earlier in the game.
    pub fn new(
        positions: &[AnyPosition],
        regulations: Regulations,
        plies_left: usize,
        previous: Option<RootSolver>,
    ) -> Option<RootSolver> {
        let root = positions.last()?.as_standard().filter(|_| !regulations.try_rule)?;
        let mut keys: Vec<_> = positions.iter().map(Rules::key).collect();
        keys.sort_unstable();
        let is_too_often = |same: &[u64]| same.len() >= if same[0] == root.key() { 2 } else { 3 };
        let (dfpn, proved) = previous
            .filter(|it| it.root.side_to_move() == root.side_to_move())
            .filter(|it| it.proved.is_some_and(|key| keys.contains(&key)))
            .map_or((None, None), |it| (it.dfpn, it.proved));
        (!keys.chunk_by(u64::eq).any(is_too_often)).then(|| RootSolver {
            root: *root.board(),
            dfpn,
            proved,
            max_plies: plies_left.min(MAX_PLIES) as u16,
            is_under_way: false,
        })
    }
}

impl MateSearch for RootSolver {
    fn has_proof(&self) -> bool {
        self.proved.is_some()
    }

    fn take_turn(&mut self) -> Option<Vec<Move>> {
        if self.max_plies == 0 {
            return None;
        }
        let turn = || Budget::new(&Limits::nodes(TURN_NODES), &Control::new());
        let root = &self.root;
        let dfpn =
            self.dfpn.get_or_insert_with(|| Dfpn::new(root, Counting::Strict, TABLE_BYTES, turn()));
        dfpn.budget = turn();
        let search = if self.is_under_way { Dfpn::resume } else { Dfpn::search };
        self.is_under_way = true;
        match search(dfpn, root, self.max_plies) {
            Status::Proven(proof) => {
                // A line whose revision was cut short may be too short. The next turn goes on with it.
                dfpn.budget = turn();
                let line = line::read(dfpn, root, proof.plies, Defence::LongestKnown)
                    .filter(|_| !dfpn.budget.is_over())?;
                (self.max_plies, self.is_under_way) =
                    ((line.len() as u16).saturating_sub(2), false);
                self.proved = Some(root.key());
                return Some(unpacked(&line));
            }
            Status::Disproven(_) => self.max_plies = 0,
            Status::Unknown(_) => {}
        }
        None
    }
}

#[test]
fn a_try_rule_or_a_repetition_rules_the_solver_out() {
    use shogi_core::Game;

    let is_offered = |regulations, moves: &str| {
        let mut game = Game::new();
        moves.split_whitespace().for_each(|usi| game.play(usi.parse().unwrap()).unwrap());
        let positions: Vec<_> = game.positions().iter().cloned().map(AnyPosition::from).collect();
        RootSolver::new(&positions, regulations, usize::MAX, None).is_some()
    };
    let (plain, mut with_tries) = (Regulations::default(), Regulations::default());
    with_tries.try_rule = true;
    let cycle = "5i5h 5a5b 5h5i 5b5a";
    assert!(is_offered(plain, "") && !is_offered(with_tries, ""));
    assert!(!is_offered(plain, cycle));
    assert!(is_offered(plain, &format!("{cycle} 7g7f")));
    assert!(!is_offered(plain, &format!("{cycle} {cycle} 7g7f")));
}
