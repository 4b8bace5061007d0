//! Measures what a rule makes of a patch of soup. `docs/analysis.md` gives the method.

use super::AnalysisError;
use crate::engine::{CpuEngine, MemoryLimit};
use crate::grid::{Cells, Edge, Grid, Point, Soup};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Scene, Start, World, WorldError};

const SOUPS_PER_RULE: u64 = 5;
/// A smaller patch dies out under Diamoeba. A larger one, or a square, grows round the torus under a
/// rule that only fills its diamond, such as Assimilation.
const PATCH_DIAMETER: i64 = 92;
/// A multiple of the common periods, so that ash looks the same after it.
const COMPARED_GENERATIONS: u64 = 120;
/// A few ships or rare oscillators change no more cells than this.
const MAX_CHANGES_WHEN_SETTLED: u64 = 60;
const BLOCK_SIDE: i64 = 4;

/// A rule's behaviour class, from the calmest to the wildest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Behaviour {
    Dies,
    Settles,
    Chaotic,
    Explodes,
}

impl Behaviour {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Chaotic => "chaotic",
            Self::Explodes => "explodes",
        }
    }

    fn of(earlier: &Cells, last: &Cells) -> Self {
        let changes = earlier.without(last).population() + last.without(earlier).population();
        let block_of =
            |cell: Point| Point::from(cell.coordinates().map(|at| at.div_euclid(BLOCK_SIDE)));
        let blocks = last.iter().map(block_of).collect::<Cells>().population();
        if 4 * blocks >= 3 * Specimen::GRID.size.area() / BLOCK_SIDE.pow(2) as u64 {
            Self::Explodes
        } else if blocks == 0 {
            Self::Dies
        } else if changes <= MAX_CHANGES_WHEN_SETTLED {
            Self::Settles
        } else {
            Self::Chaotic
        }
    }
}

/// The soup that is most typical of a rule, and what becomes of it.
#[derive(Clone, Copy, Debug)]
pub struct Specimen {
    pub behaviour: Behaviour,
    pub seed: u64,
}

impl Specimen {
    /// Its side is no power of two, on which the Replicator rule would wipe itself out.
    pub const GRID: Grid = Grid::new(144, 144, Edge::Torus);
    /// The generation at which a soup is judged.
    pub const GENERATIONS: u64 = 600;

    /// Runs several soups, and takes the median by behaviour and then by population.
    pub fn of(rule: Rule, progress: &Progress) -> Result<Self, AnalysisError> {
        let mut ends = Vec::new();
        for seed in 0..SOUPS_PER_RULE {
            progress.check()?;
            let mut world = Self::world(rule.clone(), seed)?;
            world.advance(Self::GENERATIONS - COMPARED_GENERATIONS, None)?;
            let earlier = world.cells()?;
            world.advance(COMPARED_GENERATIONS, None)?;
            let last = world.cells()?;
            ends.push((Behaviour::of(&earlier, &last), last.population(), seed));
        }
        ends.sort_unstable();
        let (behaviour, _, seed) = ends[ends.len() / 2];
        Ok(Self { behaviour, seed })
    }

    /// A disc of soup with empty space all round it, at generation 0.
    pub fn world(rule: Rule, seed: u64) -> Result<World, WorldError> {
        let soup = Soup { density: 0.5, seed };
        let is_in_disc = |cell: &Point| {
            cell.coordinates().map(|at| (2 * at + 1).pow(2)).iter().sum::<i64>()
                < PATCH_DIAMETER.pow(2)
        };
        let cells =
            Self::GRID.rect().cells().filter(is_in_disc).filter(|&cell| soup.is_alive(cell));
        let scene = Scene { grid: Self::GRID, rule, start: Start::of_cells(cells.collect(), 0) };
        World::new(Box::new(CpuEngine::new(MemoryLimit::default())), &scene)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_whose_fate_follows_from_their_definition_get_its_class() {
        for (rule, behaviour) in [
            ("B/S", Behaviour::Dies),
            ("B/S012345678", Behaviour::Settles),
            ("B12345678/S012345678", Behaviour::Explodes),
        ] {
            let specimen = Specimen::of(rule.parse().unwrap(), &Progress::default()).unwrap();
            assert_eq!(specimen.behaviour, behaviour, "{rule}");
        }
    }
}
