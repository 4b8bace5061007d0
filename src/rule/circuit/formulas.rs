//! The shortest formula for every Boolean function of four inputs.
//!
//! A function is its truth table: bit i is its value when the inputs spell i in binary. Only
//! functions that map all-zeros to zero are listed, since [`Gate`]s make no others; each of the
//! rest is the complement of a listed one.

use std::sync::LazyLock;

use super::Gate;

/// The truth table of a function of four inputs.
pub type Truth = u16;

pub const INPUT_TABLES: [Truth; 4] = [0xaaaa, 0xcccc, 0xf0f0, 0xff00];
const LISTED_FUNCTIONS: usize = 1 << 15;

/// The last step of a formula.
#[derive(Clone, Copy)]
pub enum Formula {
    Zero,
    Input(usize),
    Gate(Gate, Truth, Truth),
}

/// The shortest formula of every function.
pub struct Formulas {
    by_table: Vec<Option<Formula>>,
    /// `by_cost[n]` lists the functions that need exactly n gates.
    by_cost: Vec<Vec<Truth>>,
}

pub static FORMULAS: LazyLock<Formulas> = LazyLock::new(Formulas::enumerate);

impl Formulas {
    fn enumerate() -> Self {
        let mut by_table = vec![None; 1 << Truth::BITS];
        by_table[0] = Some(Formula::Zero);
        for (input, table) in INPUT_TABLES.into_iter().enumerate() {
            by_table[usize::from(table)] = Some(Formula::Input(input));
        }
        let by_cost = vec![[0].into_iter().chain(INPUT_TABLES).collect()];
        let mut formulas = Self { by_table, by_cost };
        while formulas.by_cost.iter().map(Vec::len).sum::<usize>() < LISTED_FUNCTIONS {
            formulas.add_next_cost();
        }
        formulas
    }

    fn add_next_cost(&mut self) {
        let mut found = Vec::new();
        for (lefts, rights) in self.by_cost.iter().zip(self.by_cost.iter().rev()) {
            for &left in lefts {
                for &right in rights {
                    for gate in Gate::ALL {
                        let table = gate.apply(left, right);
                        let slot = &mut self.by_table[usize::from(table)];
                        if slot.is_none() {
                            *slot = Some(Formula::Gate(gate, left, right));
                            found.push(table);
                        }
                    }
                }
            }
        }
        self.by_cost.push(found);
    }

    /// None for a function that maps all-zeros to one.
    pub fn formula(&self, table: Truth) -> Option<Formula> {
        self.by_table[usize::from(table)]
    }

    /// The cheapest function that agrees with `wanted` on the bits of `care`.
    pub fn cheapest(&self, wanted: Truth, care: Truth) -> Truth {
        let flip = if wanted & care & 1 == 1 { Truth::MAX } else { 0 };
        let mut by_cost = self.by_cost.iter().flatten().map(|table| table ^ flip);
        by_cost.find(|table| (table ^ wanted) & care == 0).unwrap_or(wanted)
    }
}
