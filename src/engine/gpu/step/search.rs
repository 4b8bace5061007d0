//! The hunt for the fastest shape: vary one thing at a time, and keep each change that helps.

use super::tuning::Shape;
use crate::gpu::AdapterSummary;

/// A shape must be this much faster to take over, or noise would choose.
const MARGIN: f64 = 1.02;

/// Each gives the variations of a shape in one respect.
const VARIATIONS: [fn(Shape) -> Vec<Shape>; 6] = [
    |shape| vec![Shape { shuffles: !shape.shuffles, ..shape }],
    |shape| vec![Shape { is_lean: !shape.is_lean, ..shape }],
    // Narrower strips leave registers for more stages.
    |shape| {
        [(4, 4), (4, 6), (4, 8), (4, 12), (4, 16), (2, 8), (2, 12), (2, 16), (1, 8), (1, 16)]
            .map(|(strip_words, depth)| Shape { strip_words, depth, ..shape })
            .into()
    },
    |shape| {
        let rows = shape.strip_rows;
        [rows / 4, rows / 2, rows * 2, rows * 4]
            .map(|strip_rows| Shape { strip_rows, ..shape })
            .into()
    },
    |shape| [8, 32, 64, 128, 256].map(|workgroup_size| Shape { workgroup_size, ..shape }).into(),
    |shape| vec![Shape { shuffles: !shape.shuffles, ..shape }],
];

/// A coordinate descent over kernel shapes.
pub struct Search {
    adapter: AdapterSummary,
    best: Shape,
    best_rate: f64,
    /// The last is next.
    untried: Vec<Shape>,
    tried: Vec<Shape>,
    variations_done: usize,
}

impl Search {
    pub fn new(first_guess: Shape, adapter: &AdapterSummary) -> Self {
        Self {
            adapter: adapter.clone(),
            best: first_guess,
            best_rate: 0.0,
            untried: vec![first_guess],
            tried: Vec::new(),
            variations_done: 0,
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
            self.untried = shapes.filter(|&shape| self.is_worth_trying(shape)).collect();
            self.variations_done += 1;
        }
    }

    fn is_worth_trying(&self, shape: Shape) -> bool {
        (2..=1024).contains(&shape.strip_rows)
            && (!shape.shuffles || self.adapter.can_shuffle_in(shape.workgroup_size))
            && (shape.workgroup_size >= 32 || self.adapter.is_software())
            && !self.tried.contains(&shape)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Tuning;
    use super::*;

    fn card(subgroup_sizes: Option<[u32; 2]>) -> AdapterSummary {
        AdapterSummary {
            name: "card".to_owned(),
            vendor: 0,
            backend: "vulkan",
            device_type: wgpu::DeviceType::DiscreteGpu,
            max_texture_side: 8192,
            subgroup_sizes,
        }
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
            let first_guess = Shape { shuffles: false, ..Tuning::HARDWARE.busy };
            let mut search = Search::new(first_guess, &card(sizes));
            while let Some(shape) = search.shape_to_try() {
                assert!(!shape.shuffles || shape.workgroup_size >= sizes.unwrap()[1]);
                search.report(speed(shape));
            }
            assert_eq!(search.best(), Shape { shuffles: sizes.is_some(), ..peak });
            assert!(search.tried.len() <= 21);
        }
    }
}
