//! From a code in a census back to what it stands for, and to where a soup makes it.

use super::AnalysisError;
use super::marks::in_plain_rule;
use super::objects::{Cycle, Namer};
use super::search::Evolver;
use crate::engine::Universe;
use crate::format;
use crate::grid::{Bitmap, Cells, Grid, Point, Rect};
use crate::progress::Progress;
use crate::rule::Table;
use crate::world::Scene;

/// An envelope is of at most so many generations.
const LONGEST_ENVELOPE: u64 = 10_000;

/// The period that a code states. A still life's is 1.
pub fn period_of(code: &str) -> Option<u64> {
    match code.split_once('_')?.0.split_at_checked(2)? {
        ("xs", _) => Some(1),
        ("xp" | "xq" | "yl", period) => period.parse().ok(),
        _ => None,
    }
}

/// The phases of the object with this apgcode; none for a code without cells.
pub fn cycle_of(code: &str, table: Table) -> Option<Cycle> {
    let cells = format::read(code.as_bytes()).ok()?.cells;
    Namer::new(table, 0).cycle(&Bitmap::of_cells(&cells), period_of(code)?.min(LONGEST_ENVELOPE))
}

/// The generation at which a soup has settled, and where it then has this object. None for a soup
/// that takes HashLife to settle, or never does.
pub fn place_in_ash(
    soup: &Cells,
    table: Table,
    code: &str,
    progress: &Progress,
) -> Result<Option<(u64, Rect)>, AnalysisError> {
    let mut evolver = Evolver::new(table);
    let Some(ash) = evolver.placed_ash(soup) else { return Ok(None) };
    let generation = evolver.lifespan(soup, progress)?.next_multiple_of(2);
    Ok(ash
        .iter()
        .find_map(|placed| placed.place_of(code, generation))
        .map(|place| (generation, place)))
}

/// Every cell that is alive within so many generations, as far as they stay near the start. None unless
/// the scene is a small pattern on the open plane, in a rule of two states on the nearest cells.
pub fn envelope(scene: &Scene, generations: u64) -> Option<Cells> {
    const PIECE: u64 = 32;
    let (table, cells) = in_plain_rule(scene).ok()?;
    let bounds =
        cells.bounds().filter(|_| scene.grid.edges == Grid::OPEN.edges && cells.is_near())?;
    let (room, centred) = (Universe::ROOM.grown(-2 * PIECE as i64), Rect::centred(bounds.size));
    room.encloses(centred).then_some(())?;
    let mut universe = Universe::new(table, scene.start.generation.parity());
    universe.load(cells.translated(centred.top_left - bounds.top_left).words());
    let (mut all, mut left) =
        (Cells::default(), generations.min(LONGEST_ENVELOPE).next_multiple_of(2));
    while left > 0 && universe.bounds().is_some_and(|bounds| room.encloses(bounds)) {
        let back: Point = bounds.top_left - centred.top_left;
        for word in universe.trace(left.min(PIECE)) {
            all.set_bits(word.start + back, word.envelope.into(), 1);
        }
        left = left.saturating_sub(PIECE);
    }
    Some(all)
}
