//! A table as a Boolean circuit, which steps 32 cells at once when its wires are words.

mod formulas;
mod from_cells;
mod from_counts;
mod gates;

pub use gates::{Bits, Circuit, Gate, Inputs, Logic, Wire};

use super::Table;

impl Circuit {
    pub fn new(table: &Table, logic: Logic) -> Self {
        match table.moore_counts() {
            Some(counts) => Self::from_counts(counts, logic),
            None => from_cells::synthesise(table),
        }
    }
}

#[cfg(test)]
mod tests;
