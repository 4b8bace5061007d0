//! Circuits for any table, on [`Inputs::Cells`].
//!
//! A goal is a function with the rows on which it matters. One gate with a wire that is already
//! there settles some rows, or a wire splits the goal in two; either way the rest gets easier, until
//! one gate on two wires meets it. The wires start out with the neighbour count's, so a rule that is
//! nearly totalistic pays only for its exceptions. The smallest of several tries is kept.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Circuit, Gate, Inputs, Wire};
use crate::rule::Table;

const TRIES: u64 = 16;
/// Roughly how much of a goal's information, in bits, one gate accounts for.
const BITS_PER_GATE: f32 = 4.0;

/// A bit for each of a table's indices.
#[derive(Clone, Copy, Default)]
struct Rows([u64; 8]);

macro_rules! word_by_word {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Rows {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Rows {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl Rows {
    const NONE: Self = Self([0; 8]);

    fn from_fn(is_set: impl Fn(usize) -> bool) -> Self {
        let word = |word| (0..64).map(|bit| u64::from(is_set(64 * word + bit)) << bit).sum();
        Self(std::array::from_fn(word))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    fn count(self) -> f32 {
        self.0.map(u64::count_ones).iter().sum::<u32>() as f32
    }
}

#[derive(Clone, Copy)]
struct Wanted {
    ones: Rows,
    zeros: Rows,
}

impl Wanted {
    fn is_met_by(self, rows: Rows) -> bool {
        ((self.ones & !rows) | (self.zeros & rows)).is_empty()
    }

    fn within(self, rows: Rows) -> Self {
        Self { ones: self.ones & rows, zeros: self.zeros & rows }
    }

    fn flipped_in(self, rows: Rows) -> Self {
        let flipped = (self.ones | self.zeros) & rows;
        Self { ones: self.ones ^ flipped, zeros: self.zeros ^ flipped }
    }

    /// In bits.
    fn information(self) -> f32 {
        let (ones, zeros) = (self.ones.count(), self.zeros.count());
        let part = |count: f32| count * ((ones + zeros) / count.max(1.0)).log2();
        if ones == 0.0 || zeros == 0.0 { 0.0 } else { part(ones) + part(zeros) }
    }
}

#[derive(Clone, Copy)]
enum Move {
    /// This gate on the wire and on whatever meets the easier goal.
    Peel(Gate, Wanted),
    /// Meets the goal where the wire has this value, and then mends the other rows.
    Split(bool),
}

struct Synthesis {
    circuit: Circuit,
    wires: Vec<(Wire, Rows)>,
    noise: u64,
}

pub fn synthesise(table: &Table) -> Circuit {
    let ones = Rows::from_fn(|index| table.lives(index));
    let attempt = |seed| {
        let mut search = Synthesis::new(table, seed);
        search.circuit.output = search.meet(Wanted { ones, zeros: !ones });
        pruned(&search.circuit)
    };
    (0..TRIES).map(attempt).min_by_key(|circuit| circuit.gates.len()).expect("there are tries")
}

impl Synthesis {
    fn new(table: &Table, seed: u64) -> Self {
        let mut search =
            Self { circuit: Circuit::blank(Inputs::Cells), wires: Vec::new(), noise: seed };
        let mut neighbours = Vec::new();
        for (input, bit) in (0..9).zip((0..9).rev().map(|place| 1 << place)) {
            let is_neighbour = table.neighbourhood().mask() & bit != 0;
            if is_neighbour || input == 4 {
                search.wires.push((Wire::Input(input), Rows::from_fn(|index| index & bit != 0)));
            }
            neighbours.extend(is_neighbour.then_some(Wire::Input(input)));
        }
        // A rule that is far from totalistic does better without being tempted by the count.
        if seed % 4 != 3 {
            search.add_count(neighbours);
        }
        search
    }

    /// Adds the bits of a sum, by full and half adders.
    fn add_count(&mut self, mut addends: Vec<Wire>) {
        while addends.len() > 1 {
            let mut carries = Vec::new();
            while let [a, b, ..] = addends[..] {
                addends.drain(..2);
                let (mut sum, mut carry) = (self.add(Gate::Xor, a, b), self.add(Gate::And, a, b));
                if !addends.is_empty() {
                    let c = addends.remove(0);
                    let further = self.add(Gate::And, sum, c);
                    (sum, carry) =
                        (self.add(Gate::Xor, sum, c), self.add(Gate::Or, carry, further));
                }
                addends.push(sum);
                carries.push(carry);
            }
            addends = carries;
        }
    }

    fn rows_of(&self, wire: Wire) -> Rows {
        match self.wires.iter().find(|&&(known, _)| known == wire) {
            Some(&(_, rows)) => rows,
            None if wire == Wire::Constant(true) => !Rows::NONE,
            None => Rows::NONE,
        }
    }

    fn add(&mut self, gate: Gate, left: Wire, right: Wire) -> Wire {
        let (rows, known) =
            (gate.apply(self.rows_of(left), self.rows_of(right)), self.circuit.gates.len());
        let wire = self.circuit.add_gate(gate, left, right);
        if self.circuit.gates.len() > known {
            self.wires.push((wire, rows));
        }
        wire
    }

    fn meet(&mut self, goal: Wanted) -> Wire {
        if let Some(wire) = self.meet_at_once(goal) {
            return wire;
        }
        let (wire, rows, step) = self.best_move(goal);
        match step {
            Move::Peel(gate, easier) => {
                let rest = self.meet(easier);
                self.add(gate, rest, wire)
            }
            Move::Split(side) => {
                let (first, gate) = if side { (rows, Gate::AndNot) } else { (!rows, Gate::And) };
                let base = self.meet(goal.within(first));
                let errors = self.meet(goal.within(!first).flipped_in(self.rows_of(base)));
                let patch = self.add(gate, errors, wire);
                self.add(Gate::Xor, base, patch)
            }
        }
    }

    /// With one gate at most.
    fn meet_at_once(&mut self, goal: Wanted) -> Option<Wire> {
        let constants = [(Wire::Constant(false), Rows::NONE), (Wire::Constant(true), !Rows::NONE)];
        let wires = || constants.iter().chain(&self.wires);
        if let Some(&(wire, _)) = wires().find(|&&(_, rows)| goal.is_met_by(rows)) {
            return Some(wire);
        }
        let (gate, left, right) = wires().find_map(|&(left, rows)| {
            let gates: &[Gate] =
                match ((goal.ones & !rows).is_empty(), (goal.zeros & rows).is_empty()) {
                    (true, _) => &[Gate::And, Gate::AndNot, Gate::Xor],
                    (_, true) => &[Gate::Or, Gate::Xor],
                    _ => &[Gate::Xor],
                };
            gates.iter().find_map(|&gate| {
                let right = self.wires.iter().find(|it| goal.is_met_by(gate.apply(rows, it.1)))?;
                Some((gate, left, right.0))
            })
        })?;
        Some(self.add(gate, left, right))
    }

    /// The one that leaves the least to do. Each leaves fewer rows that matter, so the search ends.
    fn best_move(&mut self, goal: Wanted) -> (Wire, Rows, Move) {
        let mut moves = Vec::new();
        for &(wire, rows) in &self.wires {
            let [off, on] = [!rows, rows].map(|rows| goal.within(rows));
            if [off, on].iter().any(|half| (half.ones | half.zeros).is_empty()) {
                continue;
            }
            let (step, gates) = match [off.ones, on.ones, on.zeros].map(Rows::is_empty) {
                [true, _, _] => (Move::Peel(Gate::And, on), 1.0),
                [_, true, _] => (Move::Peel(Gate::AndNot, off), 1.0),
                [_, _, true] => (Move::Peel(Gate::Or, off), 1.0),
                _ => (Move::Split(on.information() > off.information()), 2.0),
            };
            // Halves cost the same in all, but two of a size are soonest done.
            let bits = [off, on].map(Wanted::information);
            let cost = bits[0] + bits[1] + gates * BITS_PER_GATE + 0.1 * bits[0].max(bits[1]);
            // A step of a linear congruential generator, which makes each try different.
            self.noise = self.noise.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            moves.push((cost * (1.0 + (self.noise >> 56) as f32 / 2048.0), (wire, rows, step)));
        }
        let best = moves.into_iter().min_by(|one, other| one.0.total_cmp(&other.0));
        best.expect("two rows differ in some input").1
    }
}

/// Only the gates that the output needs, each soon after its inputs, which spares registers.
fn pruned(circuit: &Circuit) -> Circuit {
    fn copy(wire: Wire, from: &Circuit, to: &mut Circuit, copies: &mut [Option<Wire>]) -> Wire {
        let Wire::Gate(index) = wire else { return wire };
        copies[index].unwrap_or_else(|| {
            let (gate, left, right) = from.gates[index];
            let [left, right] = [left, right].map(|wire| copy(wire, from, to, copies));
            *copies[index].insert(to.add_gate(gate, left, right))
        })
    }
    let mut kept = Circuit::blank(circuit.inputs);
    kept.output = copy(circuit.output, circuit, &mut kept, &mut vec![None; circuit.gates.len()]);
    kept
}
