//! The hunt for the fastest shape: vary one thing at a time, and keep each change that helps.

use super::defaults::Defaults;
use super::footprint::Footprint;
use super::kernel_source::{Coverage, KernelRule};
use super::tuning::{Shape, Tuning};
use crate::engine::tiles::Tiling;
use crate::gpu::AdapterSummary;
use crate::grid::Grid;
use crate::rule::Table;

/// A shape must be this much faster to take over, or noise would choose.
const MARGIN: f64 = 1.02;

/// Words and depths. Narrower strips leave registers for more stages.
#[rustfmt::skip]
const SIZES: [(u32, u32); 16] = [
    (4, 2), (4, 4), (4, 6), (4, 8), (4, 12), (4, 16),
    (2, 2), (2, 4), (2, 6), (2, 8), (2, 12), (2, 16),
    (1, 2), (1, 6), (1, 8), (1, 16),
];
const WORKGROUP_SIZES: [u32; 5] = [8, 32, 64, 128, 256];

/// Each gives the variations of a shape in one respect.
const VARIATIONS: [fn(Shape) -> Vec<Shape>; 7] = [
    |shape| vec![Shape { shuffles: !shape.shuffles, ..shape }],
    |shape| vec![Shape { is_lean: !shape.is_lean, ..shape }],
    |shape| SIZES.map(|(strip_words, depth)| Shape { strip_words, depth, ..shape }).into(),
    |shape| {
        let rows = shape.strip_rows;
        [rows / 4, rows / 2, rows * 2, rows * 4]
            .map(|strip_rows| Shape { strip_rows, ..shape })
            .into()
    },
    |shape| WORKGROUP_SIZES.map(|workgroup_size| Shape { workgroup_size, ..shape }).into(),
    |shape| vec![Shape { shuffles: !shape.shuffles, ..shape }],
    |_| vec![Shape::TILED],
];

/// A coordinate descent over kernel shapes.
pub struct Search {
    adapter: AdapterSummary,
    coverage: Coverage,
    footprint: Footprint,
    registers: Option<u32>,
    may_tile: bool,
    first_guess: Shape,
    best: Shape,
    best_rate: f64,
    /// The last is next.
    untried: Vec<Shape>,
    tried: Vec<Shape>,
    variations_done: usize,
}

impl Search {
    pub(super) fn new(defaults: &Defaults, rule: &KernelRule, coverage: Coverage) -> Self {
        let first_guess = defaults.shape(rule, coverage);
        Self {
            adapter: defaults.adapter.clone(),
            coverage,
            footprint: Footprint::of(rule, defaults.states, coverage),
            registers: defaults.tuning.registers,
            may_tile: coverage == Coverage::EveryTile && defaults.tiled(rule)[1],
            first_guess,
            best: first_guess,
            best_rate: 0.0,
            untried: vec![first_guess],
            tried: Vec::new(),
            variations_done: 0,
        }
    }

    /// For a soup on this grid.
    pub fn for_life(adapter: &AdapterSummary, tuning: Tuning, grid: Grid) -> Self {
        let defaults = Defaults { tiling: Tiling::of(grid), ..Defaults::new(adapter, tuning) };
        Self::new(&defaults, &KernelRule::Tables([Table::LIFE; 2]), Coverage::EveryTile)
    }

    pub(super) fn first_guess(&self) -> Shape {
        self.first_guess
    }

    /// Ends the search with what an earlier one found, unless this one could not have found that.
    pub(super) fn settle_on(&mut self, shape: Shape) {
        if self.allows(shape) {
            (self.best, self.untried) = (shape, Vec::new());
        }
    }

    pub fn best(&self) -> Shape {
        self.best
    }

    /// None once the search is over.
    pub fn shape_to_try(&self) -> Option<Shape> {
        self.untried.last().copied()
    }

    /// Gives the speed of [`Self::shape_to_try`], in any unit.
    pub fn report(&mut self, rate: f64) {
        let Some(shape) = self.untried.pop() else { return };
        self.tried.push(shape);
        if rate > self.best_rate * MARGIN {
            (self.best, self.best_rate) = (shape, rate);
        }
        while self.untried.is_empty() && self.variations_done < VARIATIONS.len() {
            let shapes = VARIATIONS[self.variations_done](self.best).into_iter().rev();
            self.untried =
                shapes.filter(|it| self.allows(*it) && !self.tried.contains(it)).collect();
            self.variations_done += 1;
        }
    }

    fn allows(&self, shape: Shape) -> bool {
        let Self { adapter, footprint, first_guess, .. } = self;
        if shape.is_tiled() {
            return self.may_tile && shape == Shape::TILED;
        }
        let size = (shape.strip_words, shape.depth);
        let suits_coverage = match self.coverage {
            Coverage::EveryTile => (2..=1024).contains(&shape.strip_rows),
            // At another depth, blinkers or pulsars would keep their tiles awake.
            Coverage::AwakeTiles => {
                (shape.depth.is_multiple_of(6) || shape.depth == first_guess.depth)
                    && !shape.shuffles
                    && shape.strip_rows == first_guess.strip_rows
            }
        };
        suits_coverage
            && (SIZES.contains(&size) || size == (first_guess.strip_words, first_guess.depth))
            && WORKGROUP_SIZES.contains(&shape.workgroup_size)
            && shape.depth <= footprint.deepest
            && (shape.is_lean || footprint.gains_by_unrolling)
            && self.registers.is_none_or(|most| footprint.registers(shape) <= most)
            && (!shape.shuffles || adapter.can_shuffle_in(shape.workgroup_size))
            && (shape.workgroup_size >= 32 || adapter.is_software())
    }
}

#[cfg(test)]
mod tests {
    use super::super::tuning::NVIDIA;
    use super::*;
    use crate::grid::Edge;

    fn search_on(vendor: u32, sizes: Option<[u32; 2]>, side: u64) -> Search {
        let card = AdapterSummary::of_a_card(vendor, sizes);
        Search::for_life(&card, Tuning::for_adapter(&card), Grid::new(side, side, Edge::Torus))
    }

    #[test]
    fn no_shape_that_would_spill_is_tried_and_only_a_small_grid_is_tiled() {
        for (side, is_tiled) in [(65_536, false), (2048, true)] {
            let mut search = search_on(0x106b, Some([32, 32]), side);
            while let Some(shape) = search.shape_to_try() {
                // A stage keeps at least five registers for each word.
                assert!(shape.is_tiled() || 5 * shape.depth * shape.strip_words < 128, "{shape}");
                search.report(shape.depth.into());
            }
            assert_eq!(search.best().is_tiled(), is_tiled);
        }
    }

    #[test]
    fn a_remembered_shape_that_makes_no_sense_is_left_out() {
        let mut search = search_on(NVIDIA, None, 65_536);
        let sound = Shape { depth: 4, ..search.best() };
        for shape in [Shape { depth: 5, ..sound }, Shape { shuffles: true, ..sound }, Shape::TILED]
        {
            search.settle_on(shape);
            assert!(search.shape_to_try().is_some());
        }
        search.settle_on(sound);
        assert_eq!((search.best(), search.shape_to_try()), (sound, None));
    }

    #[test]
    fn the_search_climbs_to_the_best_shape_that_the_adapter_can_run() {
        let peak = Shape {
            depth: 12,
            strip_words: 2,
            strip_rows: 64,
            workgroup_size: 128,
            shuffles: true,
            is_lean: true,
        };
        let speed = |shape: Shape| {
            let hits = [
                shape.depth == peak.depth,
                shape.strip_words == peak.strip_words,
                shape.strip_rows == peak.strip_rows,
                shape.workgroup_size == peak.workgroup_size,
                shape.shuffles,
                shape.is_lean,
            ];
            1.0 + hits.into_iter().filter(|&hit| hit).count() as f64
        };
        for sizes in [Some([32, 32]), Some([4, 128]), None] {
            let mut search = search_on(NVIDIA, sizes, 65_536);
            while let Some(shape) = search.shape_to_try() {
                assert!(!shape.shuffles || shape.workgroup_size >= sizes.unwrap()[1]);
                search.report(speed(shape));
            }
            assert_eq!(search.best(), Shape { shuffles: sizes.is_some(), ..peak });
            assert!(search.tried.len() <= 24);
        }
    }
}
