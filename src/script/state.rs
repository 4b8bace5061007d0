//! What a script's functions work on: its layers, and the sessions behind them.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, bail, ensure};

use super::arrays::CellArray;
use super::cell_cache::CellCache;
use super::evolution::Evolution;
use super::functions::{Algorithm, Step};
use super::interruption::Interruption;
use super::{Access, Host, Question, SharedScreen};
use crate::engine::{MemoryLimit, Stats};
use crate::format::printable;
use crate::grid::{Cells, Clip, Point, Rect};
use crate::history::Bookmark;
use crate::progress::Progress;
use crate::rule::RuleFinder;
use crate::session::{Brief, Reply, Request, SavedCells, TabId};
use crate::view::{Camera, Rgb};
use crate::world::{Scene, Start};

/// A stacked layer with more cells than this is left out.
const MAX_STACKED_BYTES: u64 = 16 << 20;

/// What `reset` goes back to.
pub struct StartingPoint {
    pub bookmark: Bookmark,
    pub step: Step,
    pub camera: Camera,
}

/// A tab that the script has used.
pub struct OpenTab {
    pub id: TabId,
    /// As of the last reply.
    pub brief: Brief,
    /// Where its cells can be.
    bounds: Rect,
    cache: CellCache,
    pub start: Option<StartingPoint>,
    pub step: Step,
    pub algorithm: Algorithm,
    /// For each state, if the script has set any.
    pub colours: Vec<Rgb>,
}

/// A script at work.
pub struct Script {
    pub host: Box<dyn Host>,
    pub screen: SharedScreen,
    pub access: Access,
    pub interruption: Rc<Interruption>,
    pub evolution: Evolution,
    pub memory_limit: MemoryLimit,
    pub started_at: Instant,
    /// The index of the current layer.
    pub layer: usize,
    /// The current layer's is first.
    tabs: Vec<OpenTab>,
    pub updates_itself: bool,
    /// What it gave to `exit`, or to `continue`, with where that was.
    pub exit_message: Option<String>,
    pub caught_error: Option<String>,
}

impl Script {
    pub fn new(
        host: Box<dyn Host>,
        screen: SharedScreen,
        access: Access,
        limit: MemoryLimit,
    ) -> Self {
        Self {
            host,
            screen,
            access,
            interruption: Rc::default(),
            evolution: Evolution::new(limit),
            memory_limit: limit,
            started_at: Instant::now(),
            layer: 0,
            tabs: Vec::new(),
            updates_itself: false,
            exit_message: None,
            caught_error: None,
        }
    }

    pub fn begin(&mut self, progress: &Progress) -> anyhow::Result<()> {
        self.interruption.begin(progress);
        (self.tabs, self.updates_itself) = (Vec::new(), false);
        let shown = self.screen.lock().shown;
        self.set_layer(shown)
    }

    /// Hands over what the sessions have yet to hear of. The host then ends the script in each.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.flush()?;
        for tab in &self.tabs {
            for request in tab.step.requests(&tab.brief.step_size) {
                self.host.request(tab.id, request, &Progress::default())?;
            }
        }
        self.publish()
    }

    pub fn tab(&self) -> &OpenTab {
        &self.tabs[0]
    }

    pub fn tab_mut(&mut self) -> &mut OpenTab {
        &mut self.tabs[0]
    }

    pub fn brief(&self) -> &Brief {
        &self.tab().brief
    }

    pub fn set_layer(&mut self, index: usize) -> anyhow::Result<()> {
        let id = self.screen.lock().layers[index].tab;
        if self.tabs.first().is_some_and(|tab| tab.id != id) {
            self.flush()?;
        }
        let known = self.tabs.iter().position(|tab| tab.id == id);
        if known.is_none() {
            let (_, brief) = self.host.request(id, Request::BeginScript, &Progress::default())?;
            let algorithm = Algorithm::for_rule(&brief.rule);
            self.tabs.push(OpenTab {
                id,
                bounds: brief.grid.bounds(),
                cache: CellCache::default(),
                start: None,
                step: Step::of_size(&brief.step_size, algorithm),
                algorithm,
                colours: Vec::new(),
                brief,
            });
        }
        let last = self.tabs.len() - 1;
        self.tabs.swap(0, known.unwrap_or(last));
        self.layer = index;
        if known.is_none() { self.keep_starting_point() } else { Ok(()) }
    }

    /// Forgets a tab that is not the current layer's, and closes it.
    pub fn close_tab(&mut self, id: TabId) -> anyhow::Result<()> {
        self.tabs.retain(|tab| tab.id != id);
        self.host.close_tab(id)
    }

    pub fn keep_starting_point(&mut self) -> anyhow::Result<()> {
        let Reply::Bookmark(bookmark) = self.ask(Request::Start)? else { bail!("it has no start") };
        let (step, camera) = (self.tab().step, self.with_camera(|it| it.clone()));
        self.tab_mut().start = Some(StartingPoint { bookmark, step, camera });
        Ok(())
    }

    fn send(&mut self, request: Request) -> anyhow::Result<Reply> {
        let is_slow = matches!(request, Request::Advance(_) | Request::Open(_));
        let progress = if is_slow { self.interruption.progress() } else { Progress::default() };
        let tab = &mut self.tabs[0];
        let (reply, brief) = self.host.request(tab.id, request, &progress)?;
        (tab.bounds, tab.brief) = (brief.grid.bounds(), brief);
        Ok(reply)
    }

    fn flush(&mut self) -> anyhow::Result<()> {
        let changes = self.tabs.first_mut().and_then(|tab| tab.cache.take_changes());
        changes
            .map_or(Ok(()), |(mask, cells)| self.send(Request::SetCells { mask, cells }).map(drop))
    }

    /// For a request that leaves the cells as they are.
    pub fn ask(&mut self, request: Request) -> anyhow::Result<Reply> {
        self.flush()?;
        self.send(request)
    }

    /// For one that may change them.
    pub fn change(&mut self, request: Request) -> anyhow::Result<Reply> {
        self.flush()?;
        self.tab_mut().cache = CellCache::default();
        self.send(request)
    }

    pub fn stats(&mut self) -> anyhow::Result<Stats> {
        let Reply::Stats(stats) = self.ask(Request::Stats)? else { bail!("it has no count") };
        Ok(stats)
    }

    pub fn clip(&mut self, area: Rect) -> anyhow::Result<Clip> {
        self.check_area(area)?;
        let Reply::Clip(clip) = self.ask(Request::Cells(area))? else { bail!("it has no cells") };
        Ok(clip)
    }

    pub fn snapshot(&mut self) -> anyhow::Result<SavedCells> {
        let Reply::Snapshot(saved) = self.ask(Request::Snapshot)? else { bail!("it has no cells") };
        Ok(*saved)
    }

    /// These cells under the current layer's rule, on its grid and at its generation.
    pub fn scene_of(&self, cells: Cells) -> Scene {
        let Brief { rule, grid, generation, .. } = self.brief();
        Scene { grid: *grid, rule: rule.clone(), start: Start::of_cells(cells, generation.clone()) }
    }

    pub fn check_area(&self, area: Rect) -> anyhow::Result<()> {
        ensure!(self.tab().bounds.encloses(area), "the rectangle reaches outside the grid");
        Ok(())
    }

    pub fn check_cell(&self, cell: Point, state: i64) -> anyhow::Result<u8> {
        let (Point { x, y }, last) = (cell, self.brief().rule.states.last());
        ensure!(self.tab().bounds.contains(cell), "the cell {x}, {y} is outside the grid");
        let known = u8::try_from(state).ok().filter(|&state| state <= last);
        known.with_context(|| format!("this rule has no state {state}"))
    }

    pub fn check_array(&self, array: &CellArray) -> anyhow::Result<()> {
        array
            .cells
            .iter()
            .try_for_each(|&(cell, state)| self.check_cell(cell, state.into()).map(drop))
    }

    /// The cell must be inside the grid, here and in the next.
    pub fn cell(&mut self, cell: Point) -> anyhow::Result<u8> {
        self.make_room()?;
        if let Some(state) = self.tabs[0].cache.get(cell) {
            return Ok(state);
        }
        let tile = CellCache::tile_around(cell);
        let area = tile.intersection(self.tab().bounds).unwrap_or(tile);
        // Writes are kept back, since the cache knows better than the session about those cells.
        let Reply::Clip(clip) = self.send(Request::Cells(area))? else { bail!("it has no cells") };
        self.tabs[0].cache.fill(area.top_left, &clip.cells);
        Ok(clip.cells.state_at(cell - area.top_left))
    }

    pub fn set_cell(&mut self, cell: Point, state: u8) -> anyhow::Result<()> {
        self.make_room()?;
        self.tabs[0].cache.set(cell, state);
        Ok(())
    }

    fn make_room(&mut self) -> anyhow::Result<()> {
        if self.tab().cache.is_full() {
            self.flush()?;
            self.tab_mut().cache = CellCache::default();
        }
        Ok(())
    }

    pub fn with_camera<T>(&self, work: impl FnOnce(&mut Camera) -> T) -> T {
        let camera = &mut self.screen.lock().layers[self.layer].camera;
        camera.set_grid(self.brief().grid);
        camera.set_lattice(self.brief().rule.lattice());
        work(camera)
    }

    /// Puts the current layer on show, over the others if they are stacked.
    pub fn publish(&mut self) -> anyhow::Result<()> {
        self.flush()?;
        let (current, own_tab, mut stacked) = (self.layer, self.tab().id, Vec::new());
        let (is_stacked, count) = {
            let screen = self.screen.lock();
            (screen.options["stacklayers"] != 0, screen.layers.len())
        };
        for index in (0..count).filter(|_| is_stacked) {
            self.set_layer(index)?;
            if self.tab().id != own_tab {
                let cells = self.snapshot()?.cells;
                let fits = cells.bytes_as_tiles() <= MAX_STACKED_BYTES && cells.is_near();
                stacked.extend(fits.then(|| (cells, self.colours()[1])));
            }
        }
        self.set_layer(current)?;
        let mut screen = self.screen.lock();
        (screen.shown, screen.stacked) = (current, Arc::new(stacked));
        Ok(())
    }

    pub fn update(&mut self) -> anyhow::Result<()> {
        self.publish()?;
        self.host.update();
        Ok(())
    }

    /// For each state.
    pub fn colours(&self) -> Vec<Rgb> {
        let (rule, palette) = (&self.brief().rule, self.screen.lock().palette);
        let own = |state: u8| self.tab().colours.get(usize::from(state)).copied();
        (0..=rule.states.last()).map(|it| own(it).unwrap_or(palette.of_state(it, rule))).collect()
    }

    /// The user sees the layer that a question is about.
    pub fn ask_user(&mut self, question: Question) -> anyhow::Result<Option<String>> {
        self.publish()?;
        self.host.ask(question)
    }

    /// Refuses a deed, such as `run ls`, unless the script is trusted or the user trusts it now.
    pub fn need_trust(&mut self, deed: &str) -> anyhow::Result<()> {
        let deed = printable(deed);
        if !self.access.is_trusted && self.ask_user(Question::Trust(deed.clone()))?.is_none() {
            bail!("only a trusted script may {deed}");
        }
        self.access.is_trusted = true;
        Ok(())
    }

    /// Where a path leads, if the script may go there.
    pub fn reach(&mut self, path: &str, writes: bool) -> anyhow::Result<PathBuf> {
        // C would end the name there, and so open another file than the one that was checked.
        ensure!(!path.contains('\0'), "a path cannot have a zero byte");
        let path = self.access.absolute(path);
        if !self.access.allows(&path, writes) {
            let verb = if writes { "change" } else { "read" };
            self.need_trust(&format!("{verb} {}", path.display()))?;
        }
        Ok(path)
    }

    /// It looks among the rules that scripts have written, and then beside the script.
    pub fn rule_finder(&self) -> RuleFinder {
        let finder = RuleFinder::default().or_else(self.brief().rule.clone());
        finder.beside(&self.access.absolute("script")).beside(&self.access.rules().join("rule"))
    }
}
