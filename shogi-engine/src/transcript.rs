//! A list of legal moves that, unlike a `Game`, may continue past a repetition or a move limit.

use shogi_core::{Game, IllegalMove, Move, Outcome, Reason, Regulations, Rules, Strictness};
use shogi_variants::AnyPosition;

/// A start and legal moves, as a GUI sends them or a record holds them. Only an ending that leaves
/// no legal move, such as checkmate, prevents further moves.
#[derive(Clone, Debug)]
pub(crate) struct Transcript {
    /// One longer than `moves`.
    positions: Vec<AnyPosition>,
    moves: Vec<Move>,
    /// The last result of `game`, so that the next call replays only the new moves.
    cache: Option<Cache>,
    /// The last result of `game` that began the move count again.
    restarted: Option<Game<AnyPosition>>,
}

#[derive(Clone, Debug)]
struct Cache {
    /// The ply at which `game` starts. Its moves are the transcript's from there on.
    first: usize,
    game: Game<AnyPosition>,
}

impl Transcript {
    pub fn new(start: AnyPosition) -> Transcript {
        Transcript { positions: vec![start], moves: Vec::new(), cache: None, restarted: None }
    }

    pub fn start(&self) -> &AnyPosition {
        &self.positions[0]
    }

    pub fn position(&self) -> &AnyPosition {
        &self.positions[self.moves.len()]
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let mut next = self.position().clone();
        next.play(mv)?;
        self.positions.push(next);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back `plies` moves, or none if there are too few.
    pub fn undo(&mut self, plies: usize) -> Option<()> {
        let left = self.moves.len().checked_sub(plies)?;
        self.moves.truncate(left);
        self.positions.truncate(left + 1);
        if plies > 0 {
            // Moves that had to be dropped may count again.
            self.cache.take_if(|cache| cache.first > 0);
        }
        if let Some(Cache { first, game }) = &mut self.cache {
            while *first + game.moves().len() > left && game.undo().is_some() {}
        }
        Some(())
    }

    /// A game to search. If the moves continue past a repetition, a try or the move limit, the
    /// oldest moves are dropped until the game no longer counts as over. Past the variant's move
    /// count, the count begins again.
    pub fn game(&mut self, mut regulations: Regulations) -> &Game<AnyPosition> {
        if let Some(restarted) = self.with_count_restarted() {
            regulations.move_limit = None;
            return self.restarted.insert(Game::with_regulations(restarted, regulations));
        }
        let number = self.position().move_number();
        regulations.move_limit = regulations.move_limit.filter(|&limit| number <= limit);
        let cached = self.cache.take().filter(|it| it.game.regulations() == regulations);
        let mut cache = cached.unwrap_or_else(|| self.cache_from(0, regulations));
        loop {
            let new_moves = &self.moves[cache.first + cache.game.moves().len()..];
            let is_replayed = new_moves.iter().all(|&mv| cache.game.play(mv).is_ok());
            let kept = self.moves.len() - cache.first;
            if kept == 0 || (is_replayed && cache.game.outcome() == self.position().outcome()) {
                return &self.cache.insert(cache).game;
            }
            cache = self.cache_from(self.moves.len() - kept * 3 / 4, regulations);
        }
    }

    /// Makes [`game`](Transcript::game) keep between `plies` and twice as many moves of a longer
    /// game, so that the cost of a search does not grow with the game's length.
    pub fn limit_history(&mut self, plies: usize) {
        let Some(Cache { first, game }) = &self.cache else { return };
        if self.moves.len() - first > 2 * plies {
            self.cache = Some(self.cache_from(self.moves.len() - plies, game.regulations()));
        }
    }

    fn with_count_restarted(&self) -> Option<AnyPosition> {
        let position = self.position();
        position.outcome().filter(|outcome| outcome.reason == Reason::MoveCount)?;
        let mut setup = position.to_setup();
        setup.halfmove_clock = 0;
        position.with_setup(&setup, Strictness::Lenient).ok()
    }

    fn cache_from(&self, first: usize, regulations: Regulations) -> Cache {
        Cache { first, game: Game::with_regulations(self.positions[first].clone(), regulations) }
    }

    /// How the last move ended the game under `regulations`, if it did and no earlier move had.
    pub fn ending(&mut self, regulations: Regulations) -> Option<Outcome> {
        let plies = self.plies();
        if let shown @ Some(_) = self.position().outcome() {
            return shown;
        }
        let game = self.game(regulations);
        if (game.moves().len(), game.regulations()) == (plies, regulations) {
            return game.outcome();
        }
        let mut game = Game::with_regulations(self.positions[0].clone(), regulations);
        self.moves.iter().try_for_each(|&mv| game.play(mv)).ok()?;
        game.outcome()
    }
}

#[cfg(test)]
mod tests {
    use super::{AnyPosition, Regulations, Rules, Transcript};

    #[test]
    fn the_game_follows_moves_and_takebacks_and_stays_open_past_a_repetition() {
        let mut transcript = Transcript::new(AnyPosition::default());
        let mut random = fastrand::Rng::with_seed(1);
        let mut longest = 0;
        for _ in 0..400 {
            if random.u8(..8) == 0 {
                transcript.undo(random.usize(..5));
            } else {
                let mv = ["2h3h", "8b7b", "3h2h", "7b8b"][transcript.plies() % 4];
                transcript.play(mv.parse().unwrap()).unwrap();
            }
            let (position, plies) = (transcript.position().clone(), transcript.plies());
            let game = transcript.game(Regulations::default());
            assert_eq!((game.position(), game.outcome()), (&position, None));
            assert_eq!(game.position().move_number(), position.move_number());
            assert!(plies >= 12 || game.moves().len() == plies, "only a repetition drops moves");
            longest = longest.max(plies);
        }
        assert!(longest > 100);
    }
}
