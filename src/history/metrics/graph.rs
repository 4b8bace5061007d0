//! The population at the generations that were counted.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::number::BigCount;

const MAX_SAMPLES: usize = 1 << 16;

/// Samples of the population, by generation.
#[derive(Default)]
pub struct Graph {
    samples: BTreeMap<BigCount, BigCount>,
}

/// A generation and its population.
pub type Sample = (BigCount, BigCount);

impl Graph {
    pub const CSV_HEADER: &str = "generation,population";

    pub fn add(&mut self, generation: BigCount, population: BigCount) {
        self.samples.insert(generation, population);
        if self.samples.len() > MAX_SAMPLES {
            // Either axis of time may be asked for later.
            let outlines = [false, true].map(|is_log| self.outline(MAX_SAMPLES as u64 / 8, is_log));
            self.samples = outlines.into_iter().flatten().collect();
        }
    }

    pub fn forget_from(&mut self, generation: &BigCount) {
        self.samples.split_off(generation);
    }

    /// Cuts time into about so many stretches, equal on a linear or a logarithmic axis, and keeps the least
    /// and the greatest sample of each, and both ends. So no spike or tooth is lost.
    pub fn outline(&self, stretches: u64, is_logarithmic: bool) -> Vec<Sample> {
        let (Some((first, _)), Some((last, _))) =
            (self.samples.first_key_value(), self.samples.last_key_value())
        else {
            return Vec::new();
        };
        let place_of = |at: &BigCount| {
            if is_logarithmic { (at - first + 1).log10() } else { (at - first).to_f64() }
        };
        // A power of two stays the same from frame to frame, so the line does not tremble.
        let width = (place_of(last) / stretches as f64).max(1e-9).log2().ceil().exp2();
        let stretch_of = |sample @ (at, _)| ((place_of(at) / width) as u64, sample);
        let samples = Vec::from_iter(self.samples.iter().map(stretch_of));
        let mut kept = vec![&samples[0], &samples[samples.len() - 1]];
        for stretch in samples.chunk_by(|one, next| one.0 == next.0) {
            kept.extend(stretch.iter().min_by_key(|(_, sample)| sample.1));
            kept.extend(stretch.iter().max_by_key(|(_, sample)| sample.1));
        }
        kept.sort_unstable();
        kept.dedup();
        kept.into_iter().map(|(_, sample)| (sample.0.clone(), sample.1.clone())).collect()
    }

    /// As `zivot run --csv` writes it.
    pub fn csv(&self) -> String {
        let mut text = format!("{}\n", Self::CSV_HEADER);
        for (generation, population) in &self.samples {
            writeln!(text, "{generation},{population}").ok();
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tooth_of_a_saw_outlasts_thinning() {
        let (mut graph, dips) = (Graph::default(), [1242, 6342, 31_842, 159_342]);
        let mut population = 0;
        for generation in 0..200_000 {
            population = if dips.contains(&generation) { 0 } else { population + 1 };
            graph.add(generation.into(), population.into());
        }
        let outline = graph.outline(500, false);
        assert!(outline.len() <= 1002 && graph.samples.len() <= MAX_SAMPLES);
        let zeros: Vec<_> =
            outline.iter().filter(|it| it.1 == 0).map(|it| it.0.saturating_u64()).collect();
        assert_eq!(zeros, dips);
    }
}
