//! Starting afresh: with nothing, a soup, a library pattern or a rule's showcase.

use std::hash::{BuildHasher, RandomState};

use super::{App, Desk, Outcome};
use crate::app::Tool;
use crate::app::files::SaveState;
use crate::format::{self, Notes};
use crate::grid::{Cells, Grid, Rect, Size, Soup, Symmetry};
use crate::library::{Category, Entry};
use crate::rule::{NamedRule, Seed};
use crate::view::Offset;
use crate::world::{Origin, Overrides, Scene, Speed, Start};

/// Clearing zooms in to the second, from further out than the first.
const POINTS_TO_DRAW: [f64; 2] = [8.0, 16.0];

impl App {
    pub fn is_soup(&self) -> bool {
        self.live.timeline().start().start.soup.is_some()
    }

    /// As dense as the last, with another seed.
    pub(super) fn fresh_soup(&self) -> Soup {
        let seed = RandomState::new().hash_one(self.desk.soup.seed) % 1_000_000;
        Soup { seed, ..self.desk.soup }
    }

    fn chosen_grid(&self) -> Option<Grid> {
        self.desk.is_grid_chosen.then_some(self.world().grid())
    }

    pub(super) fn clear(&mut self) -> Outcome {
        let (grid, rule) = (self.world().grid(), self.world().rule());
        self.replace_world(Scene { grid, rule, start: Start::default() })?;
        // An empty grid is for drawing on, and lone cells die as fast as they are drawn.
        self.live.set_running(false);
        self.hand.tool = Tool::Draw;
        let [least, usual] = POINTS_TO_DRAW;
        let points = self.camera.points_per_cell();
        self.camera_by_hand().set_points_per_cell(if points < least { usual } else { points });
        Ok(())
    }

    /// The view stays, unless a soup is new to it.
    pub(super) fn sow(&mut self, grid: Grid, soup: Soup) -> Outcome {
        let (follows_pattern, is_new_grid) = (!self.is_soup(), grid != self.world().grid());
        self.replace_world(Scene { grid, rule: self.world().rule(), start: Start::of_soup(soup) })?;
        self.desk.is_grid_chosen |= is_new_grid;
        if follows_pattern || is_new_grid {
            self.camera.frame_cells(None, 0);
        }
        Ok(())
    }

    /// Keeps a chosen grid if the pattern has room on it, and no grid of its own.
    pub(super) fn load(&mut self, entry: &Entry) -> Outcome {
        let (needed, old_rule) = (entry.pattern.size, self.world().rule());
        let room = Size::new(2 * needed.width + 4, 2 * needed.height + 4);
        let grid = self
            .chosen_grid()
            .filter(|grid| entry.pattern.grid.is_none() && grid.room().size.holds(room));
        let (scene, _) =
            Scene::of_pattern(&entry.pattern, Overrides { grid, ..Overrides::default() })?;
        let new_grid = match scene.grid.is_bounded() {
            true => format!("a {} torus", scene.grid),
            false => "the open plane".to_owned(),
        };
        let changes = [
            (scene.rule != old_rule).then(|| format!("the rule is now {}", scene.rule.title())),
            (grid != self.chosen_grid()).then(|| format!("the grid is now {new_grid}")),
        ];
        self.replace_document(scene, entry.pattern.notes.clone(), None)?;
        self.desk.is_grid_chosen = grid.is_some();
        self.stage(entry);
        // It would be one for a single generation.
        if entry.category == Category::GardenOfEden {
            self.live.set_running(false);
        }
        let changes = changes.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        if !changes.is_empty() {
            self.inform(format!("to suit this pattern, {changes}"));
        }
        Ok(())
    }

    /// Keeps a chosen grid if the seed has room on it. A torus keeps an explosion within bounds.
    pub(super) fn show_off(&mut self, named: &NamedRule) -> Outcome {
        let start = start_for(named.showcase.seed, self.desk.soup.seed);
        let has_room = |grid: &Grid| start.drawn.bounds().is_none_or(|it| grid.room().encloses(it));
        let chosen = self.chosen_grid().filter(has_room);
        self.replace_world(Scene { grid: chosen.unwrap_or(Grid::TORUS), rule: named.rule, start })?;
        if std::mem::replace(&mut self.desk.is_grid_chosen, chosen.is_some()) != chosen.is_some() {
            self.inform("to suit this start, the grid is now a larger torus".to_owned());
        }
        self.camera.frame_cells(Some(Rect::centred(Size::new(1, 1))), named.showcase.view);
        self.lend_speed(Speed::Limited(named.showcase.speed.into()));
        self.live.set_running(true);
        Ok(())
    }

    /// With an untitled document.
    pub(super) fn replace_world(&mut self, scene: Scene) -> Outcome {
        self.replace_document(scene, Notes::default(), None)
    }

    /// Any unsaved work in the old one is put aside.
    pub(super) fn replace_document(
        &mut self,
        scene: Scene,
        notes: Notes,
        origin: Option<Origin>,
    ) -> Outcome {
        let soup = scene.start.soup.unwrap_or(self.desk.soup);
        let is_another_soup = self.is_soup() && scene.start.soup.is_some();
        self.live.edit(|timeline| timeline.restart(scene))?;
        let (is_grid_chosen, document) = (self.desk.is_grid_chosen, SaveState::new(origin));
        self.desk = Desk { notes: notes.into(), soup, is_grid_chosen, ..Desk::of(document) };
        self.mark_unmodified();
        if !is_another_soup {
            self.end_lent_speed();
        }
        self.welcome_cells();
        Ok(())
    }

    /// Call once another document is on show.
    pub(super) fn welcome_cells(&mut self) {
        self.files.cancel_loading();
        (self.notice, self.confirmation, self.fit_at, self.showing.notes) =
            (None, None, None, false);
        self.leave_start();
        self.catch_up();
    }

    /// Puts away what was only on show for the cells that have gone.
    pub(super) fn leave_start(&mut self) {
        (self.inquiry, self.showing.is_graph_lent) = (None, false);
        // The answer's card goes too, and the new cells are framed before the panels can say so.
        let mut covered = self.camera.covered();
        covered.corners[1] = Offset::ZERO;
        self.camera.set_covered(covered, false);
        self.end_lent_following();
        self.end_tour();
    }
}

fn start_for(seed: Seed, soup_seed: u64) -> Start {
    let soup = |percent| Soup { density: f64::from(percent) / 100.0, seed: soup_seed };
    let cells: Cells = match seed {
        Seed::Soup(percent) => return Start::of_soup(soup(percent)),
        Seed::Patch(side, percent) => {
            let soup = Soup { seed: Soup::default().seed, ..soup(percent) };
            Symmetry::None.fill(Size::new(side, side), soup)
        }
        Seed::Drawn(rle) => format::read(rle.as_bytes()).expect("a test starts every rule").cells,
    };
    let centring =
        cells.bounds().map(|bounds| Rect::centred(bounds.size).top_left - bounds.top_left);
    Start::of_cells(cells.translated(centring.unwrap_or_default()), 0)
}
