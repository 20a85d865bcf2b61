//! The [`Search`] trait, which every kind of engine implements.

mod error;
mod japanese;
mod request;

use shogi_core::Game;
use shogi_notation::usi::{Checkmate, EngineOption, GameResult, OptionValue};
use shogi_variants::{AnyRules, Variant};

pub(crate) use self::error::excerpt;
pub use self::error::{Fault, SearchError};
pub use self::request::{Purpose, Request};
use crate::{Analysis, Limits};

/// Anything that chooses moves: the built-in [`Engine`](crate::Engine), another program behind a
/// [`Client`](crate::client::Client), or an engine of your own.
///
/// Only [`think`](Search::think) is required. A [USI](crate::usi::Session::with_search) or
/// [XBoard](crate::xboard::Session::with_search) session turns any implementation into a complete
/// engine, and a [review](crate::review::Review::with_search) can use it too.
///
/// ```
/// use shogi_core::{Game, Rules};
/// use shogi_engine::{Analysis, Limits, Line, Request, Score, Search, SearchError};
///
/// /// Captures whenever it can.
/// struct Greedy;
///
/// impl Search for Greedy {
///     fn think(
///         &mut self,
///         request: &Request<'_>,
///         _progress: &mut dyn FnMut(&Analysis),
///     ) -> Result<Analysis, SearchError> {
///         let moves = request.moves();
///         let best = moves.iter().max_by_key(|&&mv| request.game.position().is_capture(mv));
///         Ok(Analysis::new(best.map(|&mv| Line::new(Score::Centipawns(0), [mv]))))
///     }
/// }
///
/// assert!(Greedy.search(&Game::new(), Limits::depth(1))?.best_move.is_some());
/// # Ok::<(), SearchError>(())
/// ```
pub trait Search {
    /// Searches the present position of the request's game, and may call `progress` on the way.
    ///
    /// Return soon after [`Request::should_stop`] turns true. It is fine to return earlier, even
    /// while pondering. An analysis without a best move resigns.
    ///
    /// # Errors
    ///
    /// If the engine fails, or cannot search this request.
    fn think(
        &mut self,
        request: &Request<'_>,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError>;

    /// Calls [`think`](Search::think) with a plain request for a game on any board.
    ///
    /// # Errors
    ///
    /// If the engine fails, or cannot search this game within these limits.
    fn search<P: AnyRules>(
        &mut self,
        game: &Game<P>,
        limits: Limits,
    ) -> Result<Analysis, SearchError>
    where
        Self: Sized,
    {
        if game.outcome().is_some() {
            return Ok(Analysis::default());
        }
        let mut copy = Game::with_regulations(game.start().clone().into(), game.regulations());
        game.moves().iter().for_each(|&mv| copy.play(mv).expect("the moves of a game are legal"));
        self.think(&Request::new(&copy, limits), &mut |_| {})
    }

    /// Looks for a mate in which the side to move checks on every move (tsume), as USI's `go mate`
    /// does. By default the answer is [`Checkmate::NotImplemented`].
    ///
    /// # Errors
    ///
    /// If the engine fails.
    fn find_mate(&mut self, _request: &Request<'_>) -> Result<Checkmate, SearchError> {
        Ok(Checkmate::NotImplemented)
    }

    /// The name that GUIs and records show. By default it is the name of the type.
    fn name(&self) -> String {
        let path = std::any::type_name::<Self>().split('<').next().unwrap_or_default();
        path.rsplit(':').next().unwrap_or_default().to_owned()
    }

    /// Who wrote the engine. By default it is `unknown`.
    fn author(&self) -> String {
        "unknown".to_owned()
    }

    /// Whether the engine can play `variant`. By default it plays only standard shogi.
    fn plays(&self, variant: &Variant) -> bool {
        *variant == Variant::shogi()
    }

    /// Whether the engine is known to obey [`Limits::only`]. A review then scores the move that was
    /// played from the same position as the best move, and otherwise from the position after it.
    fn obeys_only(&self) -> bool {
        false
    }

    /// The engine's own options. By default it has none.
    fn declared_options(&self) -> Vec<EngineOption> {
        Vec::new()
    }

    /// Sets an option. A session passes only [declared](Search::declared_options) names, spelt as
    /// they were declared, with values of the declared type and range.
    ///
    /// # Errors
    ///
    /// If there is no such option, or it cannot take the value.
    fn set_option(&mut self, name: &str, _value: OptionValue) -> Result<(), SearchError> {
        Err(SearchError::unknown_option(name))
    }

    /// Does slow work, such as loading files, before the clock starts. USI calls this `isready`.
    ///
    /// # Errors
    ///
    /// If the engine cannot get ready.
    fn prepare(&mut self) -> Result<(), SearchError> {
        Ok(())
    }

    /// Says that the next search belongs to another game.
    ///
    /// # Errors
    ///
    /// If the engine fails.
    fn new_game(&mut self) -> Result<(), SearchError> {
        Ok(())
    }

    /// Says how the game ended for this engine.
    ///
    /// # Errors
    ///
    /// If the engine fails.
    fn game_over(&mut self, _result: GameResult) -> Result<(), SearchError> {
        Ok(())
    }
}

/// For an engine that is chosen at run time.
impl Search for Box<dyn Search + Send + '_> {
    fn think(
        &mut self,
        request: &Request<'_>,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        (**self).think(request, progress)
    }

    fn find_mate(&mut self, request: &Request<'_>) -> Result<Checkmate, SearchError> {
        (**self).find_mate(request)
    }

    fn name(&self) -> String {
        (**self).name()
    }

    fn author(&self) -> String {
        (**self).author()
    }

    fn plays(&self, variant: &Variant) -> bool {
        (**self).plays(variant)
    }

    fn obeys_only(&self) -> bool {
        (**self).obeys_only()
    }

    fn declared_options(&self) -> Vec<EngineOption> {
        (**self).declared_options()
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), SearchError> {
        (**self).set_option(name, value)
    }

    fn prepare(&mut self) -> Result<(), SearchError> {
        (**self).prepare()
    }

    fn new_game(&mut self) -> Result<(), SearchError> {
        (**self).new_game()
    }

    fn game_over(&mut self, result: GameResult) -> Result<(), SearchError> {
        (**self).game_over(result)
    }
}

/// The option among `options` that `name` means. An exact match comes first.
pub(crate) fn find_option<'a>(options: &'a [EngineOption], name: &str) -> Option<&'a EngineOption> {
    let exact = options.iter().find(|option| option.name == name);
    exact.or_else(|| options.iter().find(|option| option.is_named(name)))
}

/// The value that `text` gives `option`.
pub(crate) fn read_option(option: &EngineOption, text: &str) -> Result<OptionValue, SearchError> {
    option.read_value(text).ok_or_else(|| SearchError::bad_value(option, text))
}

/// The declared name of the option that `name` means, and `value` as that option's type.
pub(crate) fn check_option(
    options: &[EngineOption],
    name: &str,
    value: &OptionValue,
) -> Result<(String, OptionValue), SearchError> {
    let option = find_option(options, name).ok_or_else(|| SearchError::unknown_option(name))?;
    Ok((option.name.clone(), read_option(option, &value.to_string())?))
}
