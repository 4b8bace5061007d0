//! How many registers a kernel takes, and so which shapes suit it.
//!
//! The constants are fitted to what `scripts/kernel-stats` reports.

use super::kernel_source::{Coverage, KernelRule};
use super::tuning::Shape;
use crate::grid::States;
use crate::rule::Inputs;

/// For large stages, more would take long to compile and gain little.
const HEAVY_DEPTH: u32 = 6;
/// For all the stages of a rule table's circuit together, for the same reason.
const MAX_GATES_IN_DEPTH: usize = 600;
/// Depths and widths to make do with, best first. Depth saves more than width does.
const SMALLER_SHAPES: [(u32, u32); 10] =
    [(6, 4), (6, 2), (4, 4), (4, 2), (2, 4), (2, 2), (4, 1), (2, 1), (1, 2), (1, 1)];

/// What a rule's stage takes.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    planes: u32,
    /// The registers that a lean stage keeps for each word.
    kept: u32,
    /// Those that do not grow with the shape.
    fixed: u32,
    pub deepest: u32,
    /// Whether the stage is so small that copies are much of its work, and so it need not be lean.
    pub gains_by_unrolling: bool,
}

impl Footprint {
    pub fn of(rule: &KernelRule, states: States, coverage: Coverage) -> Self {
        let planes = states.planes() as u32;
        let (kept, temporaries, deepest) = match rule {
            KernelRule::AnyLifeLike => (4 + planes, 8, HEAVY_DEPTH),
            KernelRule::Tables([table, _]) => {
                let is_light = table.counts().is_some() && planes <= 2;
                let deepest = if is_light { u32::MAX } else { HEAVY_DEPTH };
                match Inputs::for_table(table) {
                    Inputs::Sums => (4 + planes, 0, deepest),
                    Inputs::Cells => (5 + planes, if is_light { 0 } else { 24 }, deepest),
                }
            }
            KernelRule::AnyTree(_) => (6 * planes, 8, 1),
            KernelRule::Circuit(circuit) => {
                let fitting = (MAX_GATES_IN_DEPTH / circuit.gates().max(1)) as u32;
                let (wires, gates) = (circuit.row.outputs.len() as u32, circuit.gates() as u32);
                (2 * wires, gates.isqrt() * 2, (fitting & !1).clamp(1, HEAVY_DEPTH))
            }
        };
        let addresses = if coverage == Coverage::EveryTile { 28 } else { 56 };
        let has_sums =
            matches!(rule, KernelRule::Tables([it, _]) if Inputs::for_table(it) == Inputs::Sums);
        let gains_by_unrolling = has_sums && planes <= 2;
        Self { planes, kept, fixed: addresses + temporaries, deepest, gains_by_unrolling }
    }

    pub fn registers(self, shape: Shape) -> u32 {
        let words = shape.strip_words + u32::from(!shape.shuffles);
        let kept = self.kept + if shape.is_lean { 0 } else { 1 + self.planes };
        // One row is on its way through the stages, and the next is being loaded.
        self.fixed + self.planes * (2 * words + 5) + shape.depth * words * kept
    }

    /// The nearest shape that suits the stage and takes no more registers, or else the smallest.
    pub fn fit(self, wanted: Shape, registers: Option<u32>) -> Shape {
        let is_lean = wanted.is_lean || !self.gains_by_unrolling;
        let wanted = Shape { depth: wanted.depth.min(self.deepest), is_lean, ..wanted };
        let sizes = SMALLER_SHAPES
            .into_iter()
            .filter(|&(depth, words)| depth <= wanted.depth && words <= wanted.strip_words);
        let smaller = sizes.flat_map(|(depth, strip_words)| {
            [is_lean, true].map(|is_lean| Shape { depth, strip_words, is_lean, ..wanted })
        });
        let fits = |&shape: &Shape| registers.is_none_or(|most| self.registers(shape) <= most);
        let smallest = Shape { depth: 1, strip_words: 1, is_lean: true, ..wanted };
        [wanted].into_iter().chain(smaller).find(fits).unwrap_or(smallest)
    }
}
