//! Who plays whom in each game of a match or a tournament.

use shogi_core::Color;

use crate::failure::Failure;

/// The games are played in rounds. In a round, every pairing plays one opening with both colours.
/// So an interrupted tournament is balanced, and a game's number does not depend on `--games`.
pub struct Pairings {
    /// The indexes of the two engines of each pairing.
    pub list: Vec<[usize; 2]>,
    /// How many games each pairing plays.
    games: u32,
}

/// One game of the schedule.
#[derive(Clone, Copy)]
pub struct Fixture {
    /// The number of the game, from 1.
    pub number: u32,
    /// The round, from 0. It is also the index of the opening.
    pub round: u32,
    /// The index in [`Pairings::list`].
    pub pairing: usize,
    /// The colour of the pairing's first engine.
    pub color_of_first: Color,
    /// The indexes of Black's engine and White's.
    pub engines: [usize; 2],
}

impl Pairings {
    pub fn round_robin(engines: usize, games: u32) -> Result<Pairings, Failure> {
        let pairs = (0..engines).flat_map(|first| (first + 1..engines).map(move |it| [first, it]));
        Pairings::new(pairs.collect(), games)
    }

    /// The first engine plays each of the others.
    pub fn gauntlet(engines: usize, games: u32) -> Result<Pairings, Failure> {
        Pairings::new((1..engines).map(|opponent| [0, opponent]).collect(), games)
    }

    fn new(list: Vec<[usize; 2]>, games: u32) -> Result<Pairings, Failure> {
        let pairings = Pairings { list, games };
        match u32::try_from(pairings.last_number_wide()) {
            Ok(_) => Ok(pairings),
            Err(_) => Err(Failure::usage("--games is too large for this many engines")),
        }
    }

    pub fn last_number(&self) -> u32 {
        self.last_number_wide() as u32
    }

    fn last_number_wide(&self) -> u64 {
        let games = u64::from(self.games);
        games.next_multiple_of(2) * self.list.len() as u64 - games % 2
    }

    /// The game with this number. With an odd `--games`, the last round has only odd numbers.
    pub fn fixture(&self, number: u32) -> Option<Fixture> {
        let (index, pairings) = (number.checked_sub(1)?, self.list.len() as u32);
        let (round, pairing) = (index / 2 / pairings, (index / 2 % pairings) as usize);
        let [first, second] = self.list[pairing];
        let (color_of_first, engines) = match index % 2 {
            0 => (Color::Black, [first, second]),
            _ => (Color::White, [second, first]),
        };
        let fixture = Fixture { number, round, pairing, color_of_first, engines };
        (2 * round + index % 2 < self.games).then_some(fixture)
    }

    /// Every game in order, with the opening of its round.
    pub fn with_openings<T: Clone>(
        &self,
        openings: impl Iterator<Item = T>,
    ) -> impl Iterator<Item = (Fixture, T)> {
        let repeated = openings.flat_map(|it| std::iter::repeat_n(it, 2 * self.list.len()));
        let numbered = (1..=self.last_number()).zip(repeated);
        numbered.filter_map(|(number, opening)| Some((self.fixture(number)?, opening)))
    }
}
