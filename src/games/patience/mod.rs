//! Building games such as FreeCell, Spider, Yukon and Canfield: one game, whose rules are an input.

mod ladder;
mod moves;
mod rules;
mod values;
