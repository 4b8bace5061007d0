//! What a world starts from: a grid, a rule, and a soup or a pattern put in its place.

use super::WorldError;
use crate::format::Pattern;
use crate::grid::{Cells, Edge, Grid, Point, Rect, Run, Size, Soup};
use crate::rule::Rule;

/// A recipe for the first generation, so that a huge soup needs no copy on the host.
#[derive(Clone, Debug, Default)]
pub struct Start {
    pub soup: Option<Soup>,
    pub drawn: Cells,
    /// Cells taken out of the soup.
    pub erased: Cells,
    pub generation: u64,
}

impl Start {
    pub fn of_soup(soup: Soup) -> Self {
        Self { soup: Some(soup), ..Self::default() }
    }

    pub fn of_cells(drawn: Cells, generation: u64) -> Self {
        Self { drawn, generation, ..Self::default() }
    }

    pub(super) fn paint(&mut self, cells: &Cells, alive: bool) {
        for cell in cells.iter() {
            if alive {
                self.drawn.insert(cell);
                self.erased.remove(cell);
            } else {
                self.drawn.remove(cell);
                if self.soup.is_some() {
                    self.erased.insert(cell);
                }
            }
        }
    }
}

/// Choices that beat what a file says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
    pub edge: Option<Edge>,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub grid: Grid,
    pub rule: Rule,
    pub start: Start,
}

impl Scene {
    pub fn of_soup(soup: Soup, overrides: Overrides) -> Self {
        Self {
            grid: Grid {
                size: overrides.size.unwrap_or(Grid::DEFAULT_SIZE),
                edge: overrides.edge.unwrap_or_default(),
            },
            rule: overrides.rule.unwrap_or(Rule::LIFE),
            start: Start::of_soup(soup),
        }
    }

    /// Also returns a warning if the pattern had to be moved.
    pub fn of_pattern(
        pattern: &Pattern,
        overrides: Overrides,
    ) -> Result<(Self, Option<String>), WorldError> {
        let bounds = pattern.cells.bounds();
        let stated_size = overrides.size.or(pattern.grid.map(|grid| grid.size));
        let grid = Grid {
            size: stated_size
                .unwrap_or(Grid::roomy_size(bounds.map(|bounds| bounds.size).unwrap_or_default())),
            edge: overrides.edge.or(pattern.grid.map(|grid| grid.edge)).unwrap_or_default(),
        };
        let mut offset = pattern.position.unwrap_or(Rect::centred(pattern.size).top_left);
        let mut warning = None;
        if let Some(Rect { top_left, size }) = bounds {
            if !grid.size.holds(size) {
                return Err(WorldError::DoesNotFit { pattern: size, grid: grid.size });
            }
            if !grid.rect().encloses(Rect { top_left: top_left + offset, size }) {
                offset = Rect::centred(size).top_left - top_left;
                warning = Some(format!(
                    "the pattern lay outside the {} grid, so it was centred",
                    grid.size
                ));
            }
        }
        let scene = Self {
            grid,
            rule: overrides.rule.or(pattern.rule).unwrap_or(Rule::LIFE),
            start: Start::of_cells(pattern.cells.translated(offset), pattern.generation),
        };
        Ok((scene, warning))
    }
}

/// The cells of grid `from`, placed for grid `to`: where they were if they can be, or else centred.
/// `extent` is their census's, so that whatever lies across a torus's seam stays in one piece.
pub(super) fn carry_over(cells: &Cells, extent: Rect, from: Grid, to: Grid) -> Cells {
    let offset = if to.rect().encloses(extent) {
        Point::ORIGIN
    } else {
        Rect::centred(extent.size).top_left - extent.top_left
    };
    if from.rect().encloses(extent) {
        return cells.translated(offset);
    }
    let mut joined = Cells::default();
    for Run { start, length } in cells.runs() {
        let lap = |behind: bool, side: u64| i64::from(behind) * side as i64;
        let laps = Point::new(
            lap(start.x < extent.top_left.x, from.size.width),
            lap(start.y < extent.top_left.y, from.size.height),
        );
        joined.insert_run(Run { start: start + laps + offset, length });
    }
    joined
}
