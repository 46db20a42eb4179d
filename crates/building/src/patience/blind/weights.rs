//! What each feature of a position is worth. The weights were tuned by play, for each family of games.

use crate::patience::rules::Patience;
use crate::patience::values::{Goal, Lift};

#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// A face-down card, and a column that has any.
    pub(super) face_down: f32,
    pub(super) hides_cards: f32,
    /// A card that is built on another but cannot move with it, and more for that above face-down cards.
    pub(super) join: f32,
    pub(super) join_on_hidden: f32,
    /// A card that lies on one that it does not fit, and more for that if it is no lower.
    pub(super) misfit: f32,
    pub(super) rise: f32,
    /// A column that is few steps from being empty, or from turning a card.
    pub(super) nearly_empty: f32,
    pub(super) nearly_turned: f32,
    /// The square of the length of a run, and its length if it starts with a king.
    pub(super) run: f32,
    pub(super) kings_run: f32,
    /// An ace on top of a column, and a king at its bottom.
    pub(super) ace_on_top: f32,
    pub(super) king_at_the_bottom: f32,
    /// The first empty column, and each further one.
    pub(super) first_space: f32,
    pub(super) further_space: f32,
    /// Each different host on top of a column, and each run or loose card that could move onto one.
    pub(super) host: f32,
    pub(super) movable: f32,
    /// A card that has been turned up, and the chance that it has a host.
    pub(super) shown: f32,
    pub(super) shown_fits: f32,
    /// A card that is up, and more for one above the lowest foundation.
    pub(super) up: f32,
    pub(super) up_early: f32,
    /// A card in a cell, in the reserve, and in the waste or stock.
    pub(super) in_cell: f32,
    pub(super) in_reserve: f32,
    pub(super) in_talon: f32,
    /// A card that has been drawn, where the passes are limited.
    pub(super) in_waste: f32,
    /// A plan that ends in a deal or a draw.
    pub(super) deal: f32,
    /// The search puts off a position with a card turned up as if it had so many points fewer.
    pub(super) patience: f32,
    /// What each move of a plan costs.
    pub(super) each_move: f32,
}

/// The columns of the table.
#[derive(Clone, Copy)]
enum Family {
    Spider,
    SpiderDealt,
    OneSuit,
    OneSuitDealt,
    Yukon,
    Scorpion,
    FewPasses,
    Other,
}

impl Weights {
    pub(super) fn of(game: &Patience, has_stock: bool) -> Self {
        let family =
            match (game.rules.goal == Goal::Cards, game.rules.lift == Lift::Any, game.deck.suits().len(), has_stock) {
                (true, true, ..) => Family::Yukon,
                (true, false, ..) if game.rules.has_few_passes() => Family::FewPasses,
                (true, false, ..) => Family::Other,
                (false, true, ..) => Family::Scorpion,
                (false, false, 1, true) => Family::OneSuit,
                (false, false, 1, false) => Family::OneSuitDealt,
                (false, false, _, true) => Family::Spider,
                (false, false, _, false) => Family::SpiderDealt,
            };
        let of = |row: [f32; 8]| row[family as usize];
        Self {
            face_down: of([-10.0, -12.6, -18.5, -19.2, -22.1, -17.4, -15.1, -23.5]),
            hides_cards: of([-1.3, -1.6, -5.9, -4.9, 15.0, -3.1, 3.1, 1.3]),
            join: of([-12.1, -12.9, -10.0, -10.0, -0.2, 0.5, -4.8, -8.4]),
            join_on_hidden: of([-3.1, -1.5, -3.0, -3.0, 1.0, 0.6, 0.2, 1.0]),
            misfit: of([-7.5, -8.5, -5.3, -7.2, -8.8, -10.0, -7.6, -9.9]),
            rise: of([-2.7, 0.8, -5.1, -1.3, 2.9, -0.3, -2.2, -1.5]),
            nearly_empty: of([16.9, 9.6, 12.2, -6.2, -8.5, 0.4, -1.4, -5.9]),
            nearly_turned: of([8.9, 6.0, 9.9, 4.2, 2.6, -2.8, 1.9, -6.0]),
            run: of([0.43, 0.4, 0.37, 0.27, 0.1, 0.21, 0.06, 0.02]),
            kings_run: of([-0.2, 0.1, 0.6, 0.6, 0.0, 1.0, 0.0, 1.0]),
            ace_on_top: of([-1.1, -2.8, 0.5, -3.0, 1.5, -0.1, -1.0, -4.4]),
            king_at_the_bottom: of([3.9, -1.0, 7.9, 2.9, 1.1, 4.5, 6.0, 3.8]),
            first_space: of([44.1, 32.8, 35.4, 24.1, 19.7, 14.3, 7.8, 3.7]),
            further_space: of([17.6, 15.1, 11.3, 8.0, -6.0, 10.9, 1.1, 3.9]),
            host: of([0.8, 0.9, 1.2, -0.3, 1.6, 1.2, 1.0, -0.3]),
            movable: of([6.7, 4.5, 8.1, 5.1, 5.8, 2.4, 2.1, 4.4]),
            shown: of([11.8, 11.4, 8.9, 9.8, 32.5, 10.2, 8.8, 7.7]),
            shown_fits: of([41.3, 36.5, 41.7, 31.6, 38.1, 11.7, -0.5, 6.0]),
            up: of([7.7, 7.7, 9.0, 8.1, 6.3, 5.9, 5.2, 9.5]),
            up_early: of([0.0, 0.0, 0.0, 0.0, -0.1, -0.5, -0.7, -0.5]),
            in_cell: of([-8.0, -8.0, -8.0, -8.0, -9.3, -7.7, -7.4, -9.3]),
            in_reserve: of([-12.0, -12.0, -12.0, -12.0, -14.6, -14.2, -15.1, -16.8]),
            in_talon: of([0.0, 0.0, 0.0, 0.0, -1.0, -0.4, -4.4, 1.0]),
            in_waste: of([0.0, 0.0, 0.0, 0.0, -1.4, 0.2, -3.0, -2.2]),
            deal: of([-23.1, -17.6, -19.7, -18.2, -25.5, -13.9, -16.1, -15.9]),
            patience: of([14.1, 22.2, 1.7, 11.8, 7.0, 9.2, 8.4, 5.7]),
            each_move: of([0.47, 0.47, 0.11, 0.31, 0.36, 0.32, 0.43, 0.36]),
        }
    }
}

/// How many positions each player of a grade expands for a plan, and his carelessness. They must neither all win nor
/// all lose most deals.
pub(super) fn trial_players(game: &Patience) -> (usize, f32) {
    match (game.rules.goal, game.rules.lift, game.deck.suits().len()) {
        (Goal::Suits, Lift::SuitSequence, 1) => (2, 20.0),
        (Goal::Suits, Lift::SuitSequence, 2) => (8, 5.0),
        (Goal::Suits, Lift::SuitSequence, _) => (60, 3.0),
        _ => (8, 8.0),
    }
}
