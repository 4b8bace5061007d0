//! A rule's circuit on the CPU. Those of common rules are written out, which spares the search for one,
//! and lets the Rust compiler build them in for processors that have no just-in-time compiler.

use crate::rule::{Bits, Circuit, Inputs, Logic, Rule, Table, Wire};
use compiled::CompiledCircuit;

/// A cell and its neighbour count, in the order of the names of [`crate::rule::Inputs::Sums`].
pub type Sums<V> = [V; 5];

/// A two-state rule as the CPU computes it.
#[derive(Clone)]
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

    /// For the stored cells of this generation, and for those of the next.
    pub fn for_parities(table: Table, generation: u64) -> [Self; 2] {
        let [first, second] = table.stored(generation);
        let program = Self::new(first);
        [program.clone(), if first == second { program } else { Self::new(second) }]
    }

    pub fn inputs(&self) -> Inputs {
        if let Self::Interpreted(circuit) = self { circuit.inputs } else { Inputs::Sums }
    }

    /// `wires` is room to work in.
    #[inline(always)]
    pub fn output<V: Bits>(&self, inputs: &[V], wires: &mut Vec<V>) -> V {
        let sums = || std::array::from_fn(|input| inputs[input]);
        let circuit = match self {
            Self::Life => return compiled::Life::output(sums()),
            Self::HighLife => return compiled::HighLife::output(sums()),
            Self::DayAndNight => return compiled::DayAndNight::output(sums()),
            Self::Seeds => return compiled::Seeds::output(sums()),
            Self::Interpreted(circuit) => circuit,
        };
        let value = |wire, wires: &[V]| match wire {
            Wire::Constant(false) => inputs[0] & !inputs[0],
            Wire::Constant(true) => inputs[0] | !inputs[0],
            Wire::Input(input) => inputs[input],
            Wire::Gate(gate) => wires[gate],
        };
        wires.clear();
        for &(gate, left, right) in &circuit.gates {
            wires.push(gate.apply(value(left, wires), value(right, wires)));
        }
        value(circuit.output, wires)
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
