//! A game's rules, notation and capabilities, as the move reader, hints and pictures see them.

use std::any::Any;
use std::fmt::{Debug, Display};
use std::sync::Arc;

use base::Budget;
use base::input::Error;
use console::Style;
use serde_json::Value;

use crate::cards::{Card, Exposure, Sight};
use crate::{
    AnyCompile, AnyMove, AnyState, Compile, Dialect, Evidence, Flag, Game, Grade, Grounds, Notation, Options, Outlook,
    Played, Ranking, Resume, StandardMoves, StandardNotation, Table, Verdict,
};

/// Each method is that of the same name in [`Game`], [`Notation`] or a capability.
pub trait AnyGame: AnyCompile + Any + Send + Sync {
    fn switches(&self) -> &'static [Flag];
    fn start(&self) -> AnyState;
    fn legal_moves(&self, state: &AnyState) -> Vec<AnyMove>;
    fn apply(&self, state: &mut AnyState, chosen: &AnyMove) -> Result<(), String>;
    fn is_won(&self, state: &AnyState) -> bool;
    fn move_cost(&self, state: &AnyState, chosen: &AnyMove) -> u64;
    fn name(&self) -> &'static str;
    fn to_json(&self) -> Value;
    fn to_text(&self) -> String;
    fn summary(&self) -> String;
    fn draw(&self, state: &AnyState) -> String;
    fn position_json(&self, state: &AnyState) -> Value;
    fn result_keys(&self, verdict: &Verdict) -> Vec<(&'static str, Value)>;
    fn parse_move(&self, text: &str) -> Result<AnyMove, String>;
    fn parse_chain(&self, text: &str) -> Result<Vec<AnyMove>, String>;
    fn stands_for(&self, state: &AnyState, chosen: &AnyMove) -> Option<Vec<AnyMove>>;
    fn standard_notation(&self) -> Result<Box<dyn StandardNotation<AnyMove> + '_>, String>;
    fn gives_hints(&self) -> bool;
    fn has_opponent(&self) -> bool;
    fn is_lasting(&self, state: &AnyState, chosen: &AnyMove) -> bool;
    fn outlook(&self, state: &AnyState, options: &Options) -> Result<Outlook<AnyMove>, Error>;
    fn grade(&self, budget: &Budget) -> Option<Grade>;
    fn cards(&self, state: &AnyState) -> Vec<(Card, Exposure)>;
    fn with_cards(&self, state: &AnyState, cards: &[Card]) -> Option<Arc<dyn AnyGame>>;
    fn may_be_won(&self, state: &AnyState) -> bool;
    fn play_on(&self, state: &AnyState, positions: usize, budget: &Budget) -> Played;
    fn rank_moves(&self, sight: &Sight, options: &Options) -> Ranking<AnyMove>;
    fn table_after(&self, moves: &[AnyMove], choices: &[AnyMove]) -> Option<Table>;
    fn mark(&self, grounds: &Grounds, table: &mut Table);
    fn adorn(&self, word: &str) -> Option<(String, Style)>;
}

impl<G: Compile<State: Send + Sync> + Notation + Send + Sync + 'static> AnyGame for G {
    fn switches(&self) -> &'static [Flag] {
        G::SWITCHES
    }

    fn start(&self) -> AnyState {
        AnyState::new(Game::start(self))
    }

    fn legal_moves(&self, state: &AnyState) -> Vec<AnyMove> {
        AnyMove::list(Game::legal_moves(self, state.get()))
    }

    fn apply(&self, state: &mut AnyState, chosen: &AnyMove) -> Result<(), String> {
        Game::apply(self, state.get_mut(), chosen.get())
    }

    fn is_won(&self, state: &AnyState) -> bool {
        Game::is_won(self, state.get())
    }

    fn move_cost(&self, state: &AnyState, chosen: &AnyMove) -> u64 {
        Game::move_cost(self, state.get(), chosen.get())
    }

    fn name(&self) -> &'static str {
        Notation::name(self)
    }

    fn to_json(&self) -> Value {
        Notation::to_json(self)
    }

    fn to_text(&self) -> String {
        Notation::to_text(self)
    }

    fn summary(&self) -> String {
        Notation::summary(self)
    }

    fn draw(&self, state: &AnyState) -> String {
        Notation::draw(self, state.get())
    }

    fn position_json(&self, state: &AnyState) -> Value {
        Notation::position_json(self, state.get())
    }

    fn result_keys(&self, verdict: &Verdict) -> Vec<(&'static str, Value)> {
        Notation::result_keys(self, verdict)
    }

    fn parse_move(&self, text: &str) -> Result<AnyMove, String> {
        Notation::parse_move(self, text).map(AnyMove::new)
    }

    fn parse_chain(&self, text: &str) -> Result<Vec<AnyMove>, String> {
        Notation::parse_chain(self, text).map(AnyMove::list)
    }

    fn stands_for(&self, state: &AnyState, chosen: &AnyMove) -> Option<Vec<AnyMove>> {
        Notation::stands_for(self, state.get(), chosen.get()).map(AnyMove::list)
    }

    fn standard_notation(&self) -> Result<Box<dyn StandardNotation<AnyMove> + '_>, String> {
        Ok(Box::new(AnyNotation(Notation::standard_notation(self)?)))
    }

    fn gives_hints(&self) -> bool {
        self.resumer().is_some()
    }

    fn has_opponent(&self) -> bool {
        self.resumer().is_some_and(Resume::has_opponent)
    }

    fn is_lasting(&self, state: &AnyState, chosen: &AnyMove) -> bool {
        self.resumer().is_some_and(|game| game.is_lasting(state.get(), chosen.get()))
    }

    fn outlook(&self, state: &AnyState, options: &Options) -> Result<Outlook<AnyMove>, Error> {
        Ok(self.resumer().expect("it gives hints").outlook(state.get(), options)?.map(AnyMove::list))
    }

    fn grade(&self, budget: &Budget) -> Option<Grade> {
        Grade::of(self.player()?, budget)
    }

    fn cards(&self, state: &AnyState) -> Vec<(Card, Exposure)> {
        self.player().map(|game| game.cards(state.get())).unwrap_or_default()
    }

    fn with_cards(&self, state: &AnyState, cards: &[Card]) -> Option<Arc<dyn AnyGame>> {
        Some(Arc::new(Compile::with_cards(self, state.get(), cards)?))
    }

    fn may_be_won(&self, state: &AnyState) -> bool {
        self.player().is_none_or(|game| game.may_be_won(state.get()))
    }

    fn play_on(&self, state: &AnyState, positions: usize, budget: &Budget) -> Played {
        self.player().map(|game| game.play_on(state.get(), positions, 0, budget)).unwrap_or_default()
    }

    fn rank_moves(&self, sight: &Sight, options: &Options) -> Ranking<AnyMove> {
        let ranking = self.player().map_or_else(Ranking::none, |game| game.rank_moves(sight, options));
        ranking.translated(|chosen| Some(AnyMove::new(chosen)))
    }

    fn table_after(&self, moves: &[AnyMove], choices: &[AnyMove]) -> Option<Table> {
        Some(self.picture()?.table_after(&AnyMove::typed(moves), &AnyMove::typed(choices)))
    }

    fn mark(&self, grounds: &Grounds, table: &mut Table) {
        if let Some(evidence) = grounds.get::<G::Evidence>() {
            evidence.mark(self, table);
        }
    }

    fn adorn(&self, word: &str) -> Option<(String, Style)> {
        self.picture()?.adorn(word)
    }
}

struct AnyNotation<'a, M>(Box<dyn StandardNotation<M> + 'a>);

impl<M: Any + Clone + Debug + Display> StandardNotation<AnyMove> for AnyNotation<'_, M> {
    fn is_move(&self, word: &str) -> bool {
        self.0.is_move(word)
    }

    fn read(&mut self, words: &[&str], wanted: Option<Dialect>) -> Result<StandardMoves<AnyMove>, (usize, String)> {
        let StandardMoves { moves, dialect, is_doubtful } = self.0.read(words, wanted)?;
        Ok(StandardMoves { moves: AnyMove::list(moves), dialect, is_doubtful })
    }

    fn write(&mut self, moves: &[AnyMove], dialect: Dialect) -> Result<Vec<String>, String> {
        self.0.write(&AnyMove::typed(moves), dialect)
    }
}
