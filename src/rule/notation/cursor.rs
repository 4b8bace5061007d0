//! Reading a rule a character at a time, past any blanks, while knowing the place.

use super::{Problem, RuleError};
use crate::grid::States;

/// A position in the text of a rule.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// Each with its place in the text, from 1.
    symbols: &'a [(usize, char)],
    end: usize,
    /// For messages: a rule of the kind being read.
    pub example: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn symbols(text: &str) -> Vec<(usize, char)> {
        (1..).zip(text.chars()).filter(|(_, symbol)| !symbol.is_whitespace()).collect()
    }

    pub fn new(symbols: &'a [(usize, char)]) -> Self {
        Self { symbols, end: symbols.last().map_or(1, |&(place, _)| place + 1), example: "B3/S23" }
    }

    /// What is left, in its own letter case.
    pub fn rest(self) -> impl Iterator<Item = char> + use<'a> {
        self.symbols.iter().map(|&(_, symbol)| symbol)
    }

    pub fn skip(&mut self, count: usize) {
        self.symbols = &self.symbols[count..];
    }

    /// In upper case.
    pub fn peek(self) -> Option<char> {
        self.rest().next().map(|symbol| symbol.to_ascii_uppercase())
    }

    /// Takes the next character, in upper case, if `read` makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        read(self.peek()?).inspect(|_| self.skip(1))
    }

    /// Takes this text, in any letter case, if it comes next.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next =
            self.rest().map(|symbol| symbol.to_ascii_uppercase()).take(text.len()).eq(text.chars());
        self.skip(if is_next { text.len() } else { 0 });
        is_next
    }

    pub fn expect(&mut self, text: &'static str) -> Result<(), RuleError> {
        if self.eat(text) { Ok(()) } else { Err(self.missing(text.trim_start_matches(','))) }
    }

    pub fn is_at_digit(self) -> bool {
        self.peek().is_some_and(|symbol| symbol.is_ascii_digit())
    }

    /// A number too large comes out as the largest.
    pub fn number(&mut self) -> Result<u32, RuleError> {
        let first = self.take(|symbol| symbol.to_digit(10)).ok_or(self.missing("a number"))?;
        let digits = std::iter::from_fn(|| self.take(|symbol| symbol.to_digit(10)));
        Ok(digits.fold(first, |number, digit| number.saturating_mul(10).saturating_add(digit)))
    }

    /// A number of states, which is taken to be at least `fewest`.
    pub fn states(&mut self, fewest: u32) -> Result<States, RuleError> {
        let start = *self;
        States::new(self.number()?.max(fewest)).ok_or(start.refuse(Problem::BadStates))
    }

    pub fn finish(self) -> Result<(), RuleError> {
        self.rest().next().map_or(Ok(()), |found| {
            Err(self.refuse(Problem::Unexpected { found, example: self.example }))
        })
    }

    pub fn missing(self, wanted: &'static str) -> RuleError {
        self.refuse(Problem::Missing { wanted, example: self.example })
    }

    /// Blames the next character.
    pub fn refuse(self, problem: Problem) -> RuleError {
        RuleError {
            place: Some(self.symbols.first().map_or(self.end, |&(place, _)| place)),
            problem,
        }
    }
}
