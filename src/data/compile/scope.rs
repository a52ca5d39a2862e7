//! What words mean in one script.

use std::rc::Rc;

use crate::data::declarations::credits::CreditsFiles;
use crate::data::program::expression::Formula;
use crate::data::program::operand::{Computed, Operand};
use crate::data::program::signature::{Kind, VerbTable};
use crate::data::text::token::{Shape, Token};
use crate::data::text::word::{Catalogue, WordMap};

#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub verbs: &'a VerbTable,
    pub catalogue: &'a Catalogue,
    /// The index of each of the script's parameters.
    pub parameters: Option<&'a WordMap<usize>>,
    /// Those that the script's file names.
    pub credits: Option<&'a CreditsFiles>,
    pub is_pilot: bool,
    pub has_self: bool,
    /// It is the code of a world, and not a screenplay.
    pub is_code: bool,
    /// Square brackets are markup in the text that it shows.
    pub has_markup: bool,
    /// How much other code it is quoted in.
    pub depth: usize,
}

impl<'a> Scope<'a> {
    /// That of a screenplay's script with no parameters and no `self`.
    pub fn new(verbs: &'a VerbTable, catalogue: &'a Catalogue) -> Self {
        Self {
            verbs,
            catalogue,
            parameters: None,
            credits: None,
            is_pilot: false,
            has_self: false,
            is_code: false,
            has_markup: false,
            depth: 0,
        }
    }

    /// How many of a bare duration make a second.
    pub fn per_second(&self) -> f64 {
        if self.is_code { 1.0 } else { 60.0 }
    }

    /// The index of the parameter that a bare word names.
    pub fn parameter(&self, token: &Token<'_>) -> Option<usize> {
        self.parameters.filter(|_| token.shape == Shape::Word)?.get(token.raw).copied()
    }

    pub fn computed(&self, kind: Kind, formula: Rc<Formula>) -> Operand {
        Operand::Computed(Rc::new(Computed { formula, kind, per_second: self.per_second() }))
    }
}
