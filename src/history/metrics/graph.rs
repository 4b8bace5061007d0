//! The population at the generations that were counted.

use std::collections::BTreeMap;
use std::fmt::Write;

const MAX_SAMPLES: usize = 1 << 16;

/// Samples of the population, by generation.
#[derive(Default)]
pub struct Graph {
    samples: BTreeMap<u64, u64>,
}

impl Graph {
    pub const CSV_HEADER: &str = "generation,population";

    pub fn add(&mut self, generation: u64, population: u64) {
        self.samples.insert(generation, population);
        if self.samples.len() > MAX_SAMPLES {
            self.samples = self.outline(MAX_SAMPLES as u64 / 4).into_iter().collect();
        }
    }

    pub fn forget_from(&mut self, generation: u64) {
        self.samples.split_off(&generation);
    }

    /// Cuts time into equal stretches, and keeps the least and the greatest sample of each, and both
    /// ends. So no spike or tooth is lost.
    pub fn outline(&self, stretches: u64) -> Vec<(u64, u64)> {
        let samples: Vec<_> = self.samples.iter().map(|(&at, &cells)| (at, cells)).collect();
        let (Some(&first), Some(&last)) = (samples.first(), samples.last()) else { return samples };
        // A power of two stays the same from frame to frame, so the line does not tremble.
        let shift = ((last.0 - first.0) / stretches).checked_ilog2().map_or(0, |log| log + 1);
        let mut kept = vec![first, last];
        for stretch in samples.chunk_by(|one, next| one.0 >> shift == next.0 >> shift) {
            kept.extend(stretch.iter().min_by_key(|sample| sample.1));
            kept.extend(stretch.iter().max_by_key(|sample| sample.1));
        }
        kept.sort_unstable();
        kept.dedup();
        kept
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
            graph.add(generation, population);
        }
        let outline = graph.outline(500);
        assert!(outline.len() <= 1002 && graph.samples.len() <= MAX_SAMPLES);
        let zeros: Vec<_> = outline.iter().filter(|it| it.1 == 0).map(|it| it.0).collect();
        assert_eq!(zeros, dips);
    }
}
