//! Questions about the cells on show.

use std::sync::Arc;

use super::editor::Editor;
use super::{Contents, Reply, SavedCells, Scope, Subject, viewer};
use crate::grid::{BigRect, Grid, Point, Rect};
use crate::history::Sample;
use crate::number::BigCount;
use crate::world::{Fate, Scene, Start, WorldError};

/// The graph is thinned to about twice this many points.
const GRAPH_STRETCHES: u64 = 1024;
const MIN_LAP_FOR_PLANE: i64 = 1024;

/// Standing questions, which every status answers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Queries {
    /// The state of this cell.
    pub cell: Option<Point>,
    /// What will become of the cells in this area.
    pub fates: Option<Rect>,
    pub graph: bool,
    /// Whether the graph's time axis is logarithmic.
    pub logarithmic_time: bool,
}

/// The answers to the [`Queries`], and the selection's population.
#[derive(Clone, Default)]
pub struct Answers {
    pub selected_population: Option<BigCount>,
    pub cell: Option<(Point, u8)>,
    pub fates: Arc<Vec<Fate>>,
    pub graph: Vec<Sample>,
}

/// A value, with what it was worked out from.
struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: Copy + PartialEq, V> Memo<K, V> {
    /// With no key there is no value.
    fn update<E>(
        &mut self,
        key: Option<K>,
        work_out: impl FnOnce(K) -> Result<V, E>,
    ) -> Result<(), E> {
        if self.0.as_ref().map(|known| known.0) != key {
            self.0 = None;
            self.0 = key.map(|key| work_out(key).map(|value| (key, value))).transpose()?;
        }
        Ok(())
    }

    fn value(&self) -> Option<&V> {
        self.0.as_ref().map(|known| &known.1)
    }
}

/// The last answers, which are fetched again only when the cells change. The second part of each key
/// is a revision.
#[derive(Default)]
pub struct QueryCache {
    selected: Memo<(Rect, u64), BigCount>,
    cell: Memo<(Point, u64), u8>,
    fates: Memo<(Rect, u64), Arc<Vec<Fate>>>,
}

impl QueryCache {
    pub fn answer(&mut self, editor: &Editor, queries: Queries) -> Result<Answers, WorldError> {
        let (live, world, revision) = (&editor.live, editor.world(), editor.live.revision());
        // Going by the count keeps a huge selection from being counted cell by cell in every frame.
        if let Some(count) = live.count() {
            let key = editor.state.selection.map(|area| (area, count.revision));
            if count.revision == revision || key.is_none() {
                self.selected.update(key, |(area, _)| world.population_in(area))?;
            }
        }
        // Further out, a point does not say which cell is meant.
        let is_near = |area: Rect| BigRect::from(area).is_near();
        let cell = queries.cell.filter(|&cell| is_near(Rect::from_corners(cell, cell)));
        self.cell.update(cell.map(|it| (it, revision)), |(cell, _)| world.state_at(cell))?;
        self.fates.update(
            queries.fates.filter(|&it| is_near(it)).map(|it| (it, revision)),
            |(area, _)| world.forecast(area, live.generation().parity()).map(Arc::new),
        )?;
        Ok(Answers {
            selected_population: self.selected.value().cloned(),
            cell: queries.cell.zip(self.cell.value().copied()),
            fates: self.fates.value().cloned().unwrap_or_default(),
            graph: if queries.graph {
                live.graph().outline(GRAPH_STRETCHES, queries.logarithmic_time)
            } else {
                Vec::new()
            },
        })
    }
}

pub fn snapshot(editor: &mut Editor) -> Result<Reply, WorldError> {
    let cells = editor.live.edit(|timeline| timeline.world().cells())?;
    let (here, work) = (editor.timeline().bookmark().here, editor.work());
    let contents = Contents { last_edit: here.last_edit(), ..work.contents };
    let notes = viewer::notes_to_save(editor, &cells);
    let saved =
        SavedCells { cells, generation: here.generation, contents, notes, document: work.document };
    Ok(Reply::Snapshot(Box::new(saved)))
}

pub fn subject(editor: &mut Editor, scope: Scope, may_isolate: bool) -> Result<Reply, WorldError> {
    let stats = editor.live.stats()?;
    let selection = match scope {
        Scope::Selection => editor.state.selection,
        Scope::Area(area) => Some(area),
        Scope::Whole => None,
    };
    let (world, area) = (editor.world(), selection.or(stats.near_extent()));
    let clip = area.map(|area| world.copy(area)).transpose()?;
    let bounds = clip.as_ref().and_then(|clip| clip.cells.bounds());
    let (Some(area), Some(clip), Some(bounds)) = (area, clip, bounds) else {
        editor.mention("there are no live cells to ask about");
        return Ok(Reply::Done);
    };
    let (grid, rule, generation) = (world.grid(), world.rule().clone(), editor.live.generation());
    let (is_whole, is_selected) =
        (clip.cells.exact_population() == stats.population, selection.is_some());
    let is_apart = grid.holds_in_half(bounds.size) && (is_selected || is_vast_torus(grid));
    let (own_grid, cells, offset) =
        match may_isolate && !rule.needs_bounds() && (!is_whole || is_apart) {
            true => (Grid::OPEN, clip.cells, area.top_left),
            false => (grid, world.laid_down(&clip.cells, area)?, Point::ORIGIN),
        };
    let description = format!(
        "The {} at generation {}{}",
        if is_selected { "selection" } else { "pattern" },
        generation.in_brief(),
        if own_grid.edge() == grid.edge() { "" } else { ", on the open plane" },
    );
    let scene = Scene { grid: own_grid, rule, start: Start::of_cells(cells, generation) };
    Ok(Reply::Subject(Box::new(Subject {
        scene,
        offset,
        scope: selection.map_or(Scope::Whole, Scope::Area),
        description,
        record: editor.timeline().shown().record,
    })))
}

/// Whether it stands in for the plane. A gun would take far too long to repeat on it.
fn is_vast_torus(grid: Grid) -> bool {
    grid.laps().iter().all(|&lap| lap >= MIN_LAP_FOR_PLANE)
}
