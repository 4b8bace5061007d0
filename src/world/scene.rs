//! What a world starts from: a grid, a rule, and a soup or a pattern put in its place.

use super::WorldError;
use crate::engine::{Engine, EngineError};
use crate::format::viewer::view_origin;
use crate::format::{Alive, Pattern, ReadOptions};
use crate::grid::{Cells, Edge, Grid, Point, Rect, Size, Soup, States};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::Rule;

/// A recipe for the first generation, so that a huge soup needs no copy on the host.
#[derive(Clone, Debug, Default)]
pub struct Start {
    pub soup: Option<Soup>,
    /// Empty if there is a soup.
    pub drawn: Cells,
    pub generation: BigCount,
}

impl Start {
    pub fn of_soup(soup: Soup) -> Self {
        Self { soup: Some(soup), ..Self::default() }
    }

    pub fn of_cells(drawn: Cells, generation: impl Into<BigCount>) -> Self {
        Self { drawn, generation: generation.into(), ..Self::default() }
    }

    /// Leaves out any cells in states past the last.
    pub(super) fn lay_out(
        &self,
        engine: &mut dyn Engine,
        grid: Grid,
        rule: &Rule,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let states = rule.states;
        match self.soup {
            Some(soup) if rule.soup_states() > States::TWO => {
                return sow(engine, grid, states, soup, progress);
            }
            Some(soup) => return engine.randomise(grid, states, Some(soup)),
            None => {}
        }
        let trimmed = (self.drawn.planes() > 1).then(|| self.drawn.within(states));
        engine.load(grid, states, trimmed.as_ref().unwrap_or(&self.drawn))
    }
}

/// A soup of all states. It is made on the host, a band at a time.
fn sow(
    engine: &mut dyn Engine,
    grid: Grid,
    states: States,
    soup: Soup,
    progress: &Progress,
) -> Result<(), EngineError> {
    const BAND: u64 = 128;
    // This refuses a grid that is too large, before any work is spent on it.
    engine.randomise(grid, states, Some(soup))?;
    let Rect { top_left, size } = grid.rect();
    for done in (0..size.height).step_by(BAND as usize) {
        progress.report(done * size.width, size.area())?;
        let size = Size::new(size.width, BAND.min(size.height - done));
        let band = Rect { top_left: top_left + Point::new(0, done as i64), size };
        engine.paint(&soup.in_states(&Cells::filling(band), states), true)?;
    }
    Ok(())
}

/// Choices that beat what a file says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    pub rule: Option<Rule>,
    /// From the rule's suffix. The size and the edge beat this too.
    pub grid: Option<Grid>,
    pub size: Option<Size>,
    pub edge: Option<Edge>,
    pub alive: Option<Alive>,
}

impl Overrides {
    /// Those of them that a reader needs.
    pub fn reading(&self) -> ReadOptions {
        ReadOptions { rule: self.rule.clone(), alive: self.alive, ..ReadOptions::default() }
    }

    pub fn choose_a_grid(&self) -> bool {
        self.grid.is_some() || self.size.is_some() || self.edge.is_some()
    }

    /// None if nothing states a size. A size bounds the file's open axes, but not the suffix's.
    fn sized_grid(&self, in_file: Option<Grid>) -> Option<Grid> {
        let in_file = in_file.filter(|grid| grid.edge() != Edge::Open);
        let Some(size) = self.size else { return self.grid.or(in_file) };
        let edges =
            self.grid.map_or([in_file.map_or(Edge::Torus, Grid::edge); 2], |grid| grid.edges);
        Some(Grid { size, edges })
    }

    fn with_edge(&self, grid: Grid) -> Grid {
        self.edge.map_or(grid, |edge| grid.with_edge(edge))
    }
}

/// A grid, a rule and a start.
#[derive(Clone, Debug)]
pub struct Scene {
    pub grid: Grid,
    pub rule: Rule,
    pub start: Start,
}

impl Scene {
    pub fn of_soup(soup: Soup, overrides: &Overrides) -> Self {
        Self {
            grid: overrides.with_edge(overrides.sized_grid(None).unwrap_or(Grid::TORUS)),
            rule: overrides.rule.clone().unwrap_or(Rule::LIFE),
            start: Start::of_soup(soup),
        }
    }

    /// The [`view_origin`] of a file that holds just its live cells.
    pub fn view_origin(&self) -> Point {
        view_origin(self.grid, self.start.drawn.bounds().map(|it| it.size).unwrap_or_default())
    }

    /// Also returns a warning if the pattern had to be moved.
    pub fn of_pattern(
        pattern: &Pattern,
        overrides: &Overrides,
    ) -> Result<(Self, Option<String>), WorldError> {
        let stated = overrides.sized_grid(pattern.grid);
        let mut grid = overrides.with_edge(stated.unwrap_or(Grid::OPEN));
        let moved = (grid.edge() != Edge::Open).then(|| pattern.cells.brought_near()).flatten();
        let cells = moved.as_ref().unwrap_or(&pattern.cells);
        if grid.edge() != Edge::Open && cells.is_tree() && !cells.is_near() {
            return Err(WorldError::TooFar);
        }
        let bounds = cells.bounds();
        if stated.is_none() && grid.is_bounded() {
            grid = grid.roomy_for(bounds.map(|bounds| bounds.size).unwrap_or_default());
        }
        let mut offset = pattern.position.unwrap_or(match grid.edge() {
            Edge::Open => Point::ORIGIN,
            _ => Rect::centred(pattern.size).top_left,
        });
        let mut warning = None;
        if let Some(bounds @ Rect { top_left, size }) = bounds {
            if !grid.bounds().size.holds(size) {
                return Err(WorldError::DoesNotFit { pattern: size, grid });
            }
            if moved.is_some() || !grid.bounds().encloses(bounds.translated(offset)) {
                offset = Rect::centred(size).top_left - top_left;
                warning =
                    Some(format!("the pattern lay outside the {grid} grid, so it was centred"));
            }
        }
        let scene = Self {
            grid,
            rule: overrides.rule.clone().or(pattern.rule.clone()).unwrap_or(Rule::LIFE),
            start: Start::of_cells(cells.translated(offset), pattern.generation.clone()),
        };
        Ok((scene, warning))
    }
}
