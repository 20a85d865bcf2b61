//! The engine: its memory between searches, and the way into a search.

use std::fmt;

use shogi_core::{Game, Move, Regulations, Rules};
use shogi_variants::{AnyPosition, AnyRules};

use crate::boards::mini::MiniBoard;
use crate::boards::standard::StandardBoard;
use crate::boards::variant::{PieceValues, VariantBoard, avoid_losing_chases};
use crate::boards::{RepetitionKey, SearchBoard};
use crate::evaluation::mini::MiniNetwork;
use crate::evaluation::standard::{StandardEvaluator, arrivals};
use crate::evaluation::variant::VariantWeights;
use crate::mate::RootSolver;
use crate::random::mix;
use crate::search::{
    self, HistoryTables, MAX_DEPTH, Parameters, Shared, Table, Task, TimeBudget, Visit,
};
use crate::{Analysis, Control, Level, Limits, Options};

/// The search looks this many positions back for repetitions, so that its cost does not grow with the game.
const MAX_HISTORY: usize = 1024;

/// A player of standard shogi and of every variant.
///
/// It remembers what it has searched, so keep one for a whole game.
pub struct Engine {
    options: Options,
    variant_weights: VariantWeights,
    mini_network: Option<MiniNetwork>,
    /// They replace the built-in ones.
    parameters: Option<Parameters>,
    table: Table,
    /// One for each thread.
    histories: Vec<HistoryTables>,
    /// It is kept so that a mate, once announced, is carried out.
    solver: Option<RootSolver>,
    games: u64,
    /// The start and the rules that the table was filled under.
    searched: Option<(AnyPosition, Regulations)>,
}

impl Engine {
    /// An engine at full strength on one thread, with no book.
    pub fn new() -> Engine {
        Engine::with_options(Options::default())
    }

    /// An engine with `options`.
    pub fn with_options(options: Options) -> Engine {
        let mut engine = Engine {
            table: Table::new(table_size(&options)),
            variant_weights: VariantWeights::built_in(),
            mini_network: Some(MiniNetwork::built_in()),
            parameters: None,
            histories: Vec::new(),
            solver: None,
            games: 0,
            searched: None,
            options: options.clone(),
        };
        engine.set_options(options);
        engine
    }

    /// The present settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the settings. A new table size, level or network empties the table.
    pub fn set_options(&mut self, options: Options) {
        if table_size(&options) != table_size(&self.options) {
            // The old table goes first, so that the two never need memory at once.
            self.table = Table::new(1);
            self.table = Table::new(table_size(&options));
        } else if options.level != self.options.level || options.network != self.options.network {
            self.forget();
        }
        self.histories
            .resize_with(options.threads.clamp(1, Options::MAX_THREADS), HistoryTables::new);
        self.options = options;
    }

    /// Clears the tables, and picks a new random seed for book moves and a lower level's mistakes.
    pub fn new_game(&mut self) {
        self.games += 1;
        self.forget();
    }

    /// Looks for the best move in the present position of `game`, under its regulations.
    pub fn search<P: AnyRules>(&mut self, game: &Game<P>, limits: Limits) -> Analysis {
        self.search_with(game, limits, &Control::new(), |_| {})
    }

    /// The same as [`search`](Engine::search), but `control` can stop it from another thread, and
    /// `progress` is called after each iteration.
    pub fn search_with<P: AnyRules>(
        &mut self,
        game: &Game<P>,
        limits: Limits,
        control: &Control,
        mut progress: impl FnMut(&Analysis),
    ) -> Analysis {
        let mut moves = game.legal_moves();
        if !limits.only.is_empty() {
            moves.retain(|mv| limits.only.contains(mv));
        }
        if moves.is_empty() {
            return Analysis::default();
        }
        avoid_losing_chases(game, &mut moves);
        let declaration_wins = game.declaration().is_ok_and(|outcome| outcome.winner.is_some());
        // A clock is not spent on a move that need not be played.
        let limits =
            if declaration_wins && limits.clock.is_some() { Limits::depth(1) } else { limits };
        let recent = &game.positions()[game.positions().len().saturating_sub(MAX_HISTORY)..];
        let positions: Vec<_> = recent.iter().cloned().map(P::into).collect();
        let (played, regulations) = (game.moves(), game.regulations());
        let view = GameView { positions: &positions, played, regulations, moves: &moves };
        let mut report = |so_far: Analysis| progress(&Analysis { declaration_wins, ..so_far });
        let analysis = self.choose_move(view, &limits, control, &mut report);
        Analysis { declaration_wins, ..analysis.unwrap_or_default() }
    }

    fn choose_move(
        &mut self,
        GameView { positions, played, regulations, moves }: GameView<'_>,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(Analysis),
    ) -> Option<Analysis> {
        let stopwatch = control.stopwatch();
        let root = positions.last()?;
        let seed = mix(self.options.seed) ^ self.games;
        // A book knows nothing of repetition, so it is not used in a position that has occurred before.
        let is_new = positions.iter().filter(|it| it.key() == root.key()).count() == 1;
        if let Some(mv) = self.book_move(root, seed).filter(|mv| is_new && moves.contains(mv)) {
            return Some(Analysis { best_move: Some(mv), ..Analysis::default() });
        }
        let rules = Some((root.initial(), regulations));
        if self.searched != rules {
            self.forget();
            self.searched = rules;
        }
        self.table.age();

        let weakening = self.options.level.weakening(seed, root.key());
        let depths = [limits.depth, weakening.map(|it| it.depth)];
        let nodes = [limits.nodes, weakening.map(|it| it.nodes)];
        let last_move = regulations.move_limit.unwrap_or(u32::MAX);
        let mini = self.mini_network.as_ref().zip(mini_boards(positions));
        let has_policy = mini.is_some() || root.as_standard().is_some();
        let shared = Shared {
            table: &self.table,
            control,
            stopwatch,
            parameters: self.parameters.unwrap_or(Parameters::built_in(has_policy)),
            max_depth: depths.into_iter().flatten().fold(MAX_DEPTH, u32::min).max(1) as i32,
            max_nodes: nodes.into_iter().flatten().fold(u64::MAX, u64::min),
            plies_left: (last_move.saturating_sub(root.move_number()) as usize).saturating_add(1),
            weakening,
            nodes: 0.into(),
            finished: false.into(),
        };
        let threads = if self.options.level == Level::Master { self.histories.len() } else { 1 };
        let visits: Vec<_> = match &mini {
            Some((_, boards)) => {
                boards.iter().map(|it| Visit::new(it.repetition_key(), it.in_check())).collect()
            }
            None => positions.iter().map(visit).collect(),
        };
        self.solver =
            RootSolver::new(positions, regulations, shared.plies_left, self.solver.take())
                .filter(|_| weakening.is_none());
        let task = Task {
            game: &visits,
            budget: TimeBudget::new(limits, self.options.move_overhead),
            moves,
            lines: self.options.multi_pv,
            repetition_rule: root.repetition_rule(),
            solver: self.solver.as_mut().map(|it| it as _),
            histories: &mut self.histories[..threads],
        };
        if let Some((network, boards)) = mini {
            return search::run(*boards.last()?, network, task, &shared, progress);
        }
        match root {
            AnyPosition::Standard(root) => {
                let (board, network) =
                    (StandardBoard::new(root, regulations), &self.options.network);
                let (policy, arrivals) = (network.policy(), arrivals(played, root.side_to_move()));
                if let Some(inference) = network.nn_bin_inference(root.board()) {
                    let evaluator = StandardEvaluator::new(inference, policy, arrivals);
                    return search::run(board, evaluator, task, &shared, progress);
                }
                let evaluator =
                    StandardEvaluator::new(network.own_inference(root.board()), policy, arrivals);
                search::run(board, evaluator, task, &shared, progress)
            }
            AnyPosition::Variant(root) => {
                let values = PieceValues::new(root.variant());
                let board = VariantBoard::new(root, regulations, &values);
                search::run(board, &self.variant_weights, task, &shared, progress)
            }
        }
    }

    fn book_move(&self, position: &AnyPosition, seed: u64) -> Option<Move> {
        let position = position.as_standard()?;
        let book = self.options.book.as_ref().filter(|_| self.options.multi_pv <= 1)?;
        book.choose(position, mix(seed) ^ position.key())
    }

    fn forget(&mut self) {
        if self.searched.take().is_some() {
            self.table.clear();
            self.solver = None;
            self.histories.fill_with(HistoryTables::new);
        }
    }

    /// Replaces the search's tuned numbers.
    #[cfg(feature = "tuning")]
    #[doc(hidden)]
    pub fn set_parameters(&mut self, parameters: Parameters) {
        self.parameters = Some(parameters);
    }

    /// Replaces the weights that evaluate variants, and has them evaluate mini too.
    #[cfg(feature = "tuning")]
    #[doc(hidden)]
    pub fn set_variant_weights(&mut self, weights: VariantWeights) {
        (self.variant_weights, self.mini_network) = (weights, None);
        self.forget();
    }

    /// Replaces the network that evaluates mini.
    #[cfg(feature = "tuning")]
    #[doc(hidden)]
    pub fn set_mini_network(&mut self, network: MiniNetwork) {
        self.mini_network = Some(network);
        self.forget();
    }
}

/// A game without its type parameter, so that the search is compiled once, in this crate.
struct GameView<'a> {
    positions: &'a [AnyPosition],
    played: &'a [Move],
    regulations: Regulations,
    moves: &'a [Move],
}

/// The positions on mini's own board, if it can hold them.
fn mini_boards(positions: &[AnyPosition]) -> Option<Vec<MiniBoard>> {
    let board = |position: &AnyPosition| match position {
        AnyPosition::Variant(position) => MiniBoard::new(position),
        AnyPosition::Standard(_) => None,
    };
    positions.iter().map(board).collect()
}

fn visit(position: &AnyPosition) -> Visit {
    let key = match position {
        AnyPosition::Standard(position) => RepetitionKey::standard(position.board()),
        AnyPosition::Variant(position) => RepetitionKey::whole(position.key()),
    };
    Visit::new(key, position.is_check())
}

fn table_size(options: &Options) -> usize {
    options.hash_megabytes.clamp(1, Options::MAX_HASH_MEGABYTES)
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("options", &self.options).finish_non_exhaustive()
    }
}
