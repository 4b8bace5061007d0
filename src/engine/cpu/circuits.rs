//! How the CPU computes a rule: common circuits are compiled in, and the rest are interpreted.

use crate::rule::{Circuit, Logic, Rule, Table};

/// A cell and its neighbour count, in the order of the names of [`crate::rule::Inputs::Sums`].
pub type Sums<V> = [V; 5];

/// A rule as the CPU computes it.
pub enum Program {
    Life,
    HighLife,
    DayAndNight,
    Seeds,
    Interpreted(Circuit),
}

impl Program {
    pub fn new(table: Table) -> Self {
        match Rule::of_table(table).to_string().as_str() {
            "B3/S23" => Self::Life,
            "B36/S23" => Self::HighLife,
            "B3678/S34678" => Self::DayAndNight,
            "B2/S" => Self::Seeds,
            _ => Self::Interpreted(Circuit::new(&table, Logic::TwoInput)),
        }
    }
}

/// Here the count is ones + 2 × pairs, and pairs = carry + twos + 2 × fours.
pub mod compiled {
    use super::Sums;
    use crate::rule::Bits;

    /// A rule's circuit as Rust code.
    pub trait CompiledCircuit {
        fn output<V: Bits>(inputs: Sums<V>) -> V;
    }

    /// The circuit of B3/S23.
    pub struct Life;
    /// The circuit of B36/S23.
    pub struct HighLife;
    /// The circuit of B3678/S34678.
    pub struct DayAndNight;
    /// The circuit of B2/S.
    pub struct Seeds;

    impl CompiledCircuit for Life {
        #[inline(always)]
        fn output<V: Bits>([alive, ones, carry, twos, fours]: Sums<V>) -> V {
            (alive | ones) & (carry ^ twos) & !fours
        }
    }

    impl CompiledCircuit for HighLife {
        #[inline(always)]
        fn output<V: Bits>([alive, ones, carry, twos, fours]: Sums<V>) -> V {
            ((alive | ones) ^ fours) & (carry ^ twos)
        }
    }

    impl CompiledCircuit for DayAndNight {
        #[inline(always)]
        fn output<V: Bits>([alive, ones, carry, twos, fours]: Sums<V>) -> V {
            let (odd_pairs, both) = (carry ^ twos, carry & twos);
            let four_survives = (both ^ fours) & alive & !ones;
            (odd_pairs & (ones | fours)) | (both & fours) | four_survives
        }
    }

    impl CompiledCircuit for Seeds {
        #[inline(always)]
        fn output<V: Bits>([alive, ones, carry, twos, fours]: Sums<V>) -> V {
            (carry ^ twos) & !(alive | ones | fours)
        }
    }
}
