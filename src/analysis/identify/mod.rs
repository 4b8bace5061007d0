//! Says what a pattern is by running it. `docs/analysis.md` gives the method.

mod bounded;
mod ending;
mod identity;
mod limit;
mod open;
mod outlook;
mod trend;
mod trial;

pub use ending::{EXPLODED, ending_of};
pub use identity::Identity;
use limit::Limit;

use super::AnalysisError;
use super::marks::{check_marks_are_idle, without_marks};
use crate::grid::{Edge, States};
use crate::progress::Progress;
use crate::world::{Scene, Start};
use trial::Trial;

/// The population of each is kept.
pub const MAX_GENERATIONS: u64 = 100_000_000;
/// A ship or a gun's stream may meet a wall long after its first period.
const MIN_GENERATIONS_WITH_MARKS: u64 = 4096;
const MAX_BYTES: u64 = 1 << 30;
const LONGEST_SIDE: u64 = 1 << 40;

/// The scene's start must be cells and not a soup. Without `most_generations`, the run also ends
/// after a fixed amount of work.
pub fn identify(
    scene: &Scene,
    most_generations: Option<u64>,
    progress: &Progress,
) -> Result<Identity, AnalysisError> {
    if let Some(plain) = without_marks(scene) {
        let identity = identify(&plain, most_generations, progress)?;
        let settled = identity.lifespan.unwrap_or(0) + identity.motion.map_or(0, |it| it.period);
        check_marks_are_idle(scene, settled.max(MIN_GENERATIONS_WITH_MARKS), progress)?;
        return Ok(identity);
    }
    if let Some(drawn) = scene.start.drawn.brought_near() {
        let start = Start::of_cells(drawn, scene.start.generation.clone());
        return identify(
            &Scene { start, grid: scene.grid, rule: scene.rule.clone() },
            most_generations,
            progress,
        );
    }
    let size = scene.start.drawn.bounds().ok_or(AnalysisError::Empty)?.size;
    if scene.rule.states > States::TWO {
        return Err(AnalysisError::TooManyStates(scene.rule.title()));
    } else if scene
        .rule
        .larger()
        .is_some_and(|it| it.stencil.is_triangular() || !it.stencil.state_weights.is_empty())
    {
        return Err(AnalysisError::UnlikeCells);
    } else if size.width.max(size.height) > LONGEST_SIDE
        || scene.start.drawn.population() > Limit::MAX_CELLS
        || !scene.start.drawn.fits_tiles(MAX_BYTES)
    {
        return Err(AnalysisError::TooLarge("50 million cells, and 2^40 a side"));
    }
    let chosen =
        |generations: u64| Limit { generations: generations.min(MAX_GENERATIONS), work: u64::MAX };
    let (trial, limit) =
        (Trial::new(scene, progress)?, most_generations.map_or(Limit::USUAL, chosen));
    if scene.grid.edge() == Edge::Open {
        open::identify(trial, limit)
    } else {
        bounded::identify(trial, limit, progress)
    }
}
