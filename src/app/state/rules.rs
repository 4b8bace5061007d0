//! What choosing a rule does to the workbench.

use super::App;
use crate::app::numbers::grouped;
use crate::format;
use crate::grid::{Cells, Grid, Point, Rect, Size, Soup};
use crate::rule::{NamedRule, Rule, RuleAndGrid, Seed};
use crate::world::{Scene, Speed, Start, WorldError};

impl App {
    pub(super) fn set_rule(
        &mut self,
        RuleAndGrid { rule, grid }: RuleAndGrid,
    ) -> Result<(), WorldError> {
        // Whichever of the two allows the other goes first.
        let opens_grid = grid.is_some_and(|grid| !grid.is_bounded());
        if rule.needs_bounds() && opens_grid {
            return Err(WorldError::NeedsBounds);
        }
        grid.filter(|_| !opens_grid).map_or(Ok(()), |grid| self.set_grid(grid))?;
        let emptied = self.live.edit(|world| world.set_rule(rule))?;
        self.camera.set_lattice(rule.lattice());
        self.notice = None;
        grid.filter(|_| opens_grid).map_or(Ok(()), |grid| self.set_grid(grid))?;
        if emptied > 0 {
            self.inform(emptied_cells(&rule, emptied));
        }
        Ok(())
    }

    /// Keeps a chosen grid if the seed has room on it. A torus keeps an explosion within bounds.
    pub(super) fn show_off(&mut self, named: &NamedRule) -> Result<(), WorldError> {
        let start = start_for(named.showcase.seed, self.soup.seed);
        let has_room = |grid: &Grid| start.drawn.bounds().is_none_or(|it| grid.room().encloses(it));
        let chosen = self.chosen_grid().filter(has_room);
        let (soup, was_chosen) = (start.soup, self.is_grid_chosen);
        self.replace_world(Scene { grid: chosen.unwrap_or(Grid::TORUS), rule: named.rule, start })?;
        (self.soup, self.is_grid_chosen) = (soup.unwrap_or(self.soup), chosen.is_some());
        if was_chosen != self.is_grid_chosen {
            self.inform("to suit this start, the grid is now a larger torus".to_owned());
        }
        self.camera.frame_cells(Some(Rect::centred(Size::new(1, 1))), named.showcase.view);
        self.live.set_speed(Speed::Limited(named.showcase.speed.into()));
        self.live.set_running(true);
        Ok(())
    }
}

fn emptied_cells(rule: &Rule, count: u64) -> String {
    let cells = if count == 1 { "dying cell was" } else { "dying cells were" };
    let which = if rule.named().is_some() { rule.title() } else { "this rule".to_owned() };
    format!("{which} has only {} states, so {} {cells} cleared", rule.states, grouped(count))
}

fn start_for(seed: Seed, soup_seed: u64) -> Start {
    let soup = |percent| Soup { density: f64::from(percent) / 100.0, seed: soup_seed };
    let cells: Cells = match seed {
        Seed::Soup(percent) => return Start::of_soup(soup(percent)),
        Seed::Patch(side, percent) => {
            let side = side as i64;
            let points = (0..side * side).map(|at| Point::new(at % side, at / side));
            points.filter(|&point| soup(percent).is_alive(point)).collect()
        }
        Seed::Drawn(rle) => format::read(rle.as_bytes()).expect("a test starts every rule").cells,
    };
    let centring =
        cells.bounds().map(|bounds| Rect::centred(bounds.size).top_left - bounds.top_left);
    Start::of_cells(cells.translated(centring.unwrap_or_default()), 0)
}
