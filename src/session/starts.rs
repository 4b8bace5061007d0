//! Starting afresh: with nothing, a soup, a file, a library pattern or a rule's showcase.

use super::editor::Editor;
use super::{DocumentState, Reply, SaveState, Speed};
use crate::format::viewer::Viewer;
use crate::format::{self, Notes};
use crate::grid::{Cells, Grid, Rect, Size, Soup, Symmetry};
use crate::library::{Category, Entry};
use crate::rule::{NamedRule, Seed};
use crate::world::{Document, Origin, Overrides, Scene, Start, WorldError};

type Started = Result<Reply, WorldError>;

pub fn clear(editor: &mut Editor) -> Started {
    let (grid, rule) = (editor.world().grid(), editor.world().rule().clone());
    let reply = untitled(editor, Scene { grid, rule, start: Start::default() })?;
    // An empty grid is for drawing on, and lone cells die as fast as they are drawn.
    editor.live.set_running(false);
    Ok(reply)
}

pub fn soup(editor: &mut Editor, grid: Grid, soup: Soup) -> Started {
    let (is_new_grid, rule) = (grid != editor.world().grid(), editor.world().rule().clone());
    let reply = untitled(editor, Scene { grid, rule, start: Start::of_soup(soup) })?;
    editor.state.is_grid_chosen |= is_new_grid;
    Ok(reply)
}

/// It opens paused, as in Golly.
pub fn open(editor: &mut Editor, document: Document) -> Started {
    let reply = replace(editor, document.scene, document.notes, document.origin)?;
    editor.state.view_origin = document.view_origin;
    editor.state.is_grid_chosen = document.is_grid_chosen;
    editor.live.set_running(false);
    if !document.warnings.is_empty() {
        editor.inform(document.warnings.join("; "));
    }
    Ok(reply)
}

fn chosen_grid(editor: &Editor) -> Option<Grid> {
    editor.state.is_grid_chosen.then_some(editor.world().grid())
}

/// Keeps a chosen grid if the pattern has room on it, and no grid of its own.
pub fn entry(editor: &mut Editor, entry: &Entry) -> Started {
    let (needed, chosen) = (entry.pattern.size, chosen_grid(editor));
    let room = Size::new(2 * needed.width + 4, 2 * needed.height + 4);
    let grid = chosen.filter(|grid| entry.pattern.grid.is_none() && grid.bounds().size.holds(room));
    let (scene, _) =
        Scene::of_pattern(&entry.pattern, &Overrides { grid, ..Overrides::default() })?;
    let new_grid = match scene.grid.is_bounded() {
        true => format!("a {} torus", scene.grid),
        false => "the open plane".to_owned(),
    };
    let changes = [
        (scene.rule != *editor.world().rule())
            .then(|| format!("the rule is now {}", scene.rule.title())),
        (grid != chosen).then(|| format!("the grid is now {new_grid}")),
    ];
    let reply = replace(editor, scene, entry.pattern.notes.clone(), None)?;
    editor.state.is_grid_chosen = grid.is_some();
    editor.lend_speed(Speed::Limited(entry.speed.into()));
    // It would be one for a single generation.
    if entry.category == Category::GardenOfEden {
        editor.live.set_running(false);
    }
    let changes = changes.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    if !changes.is_empty() {
        editor.inform(format!("to suit this pattern, {changes}"));
    }
    Ok(reply)
}

/// Keeps a chosen grid if the seed has room on it. A torus keeps an explosion within bounds.
pub fn showcase(editor: &mut Editor, named: &NamedRule) -> Started {
    let start = start_for(named.showcase.seed, editor.state.soup.seed);
    let has_room = |grid: &Grid| start.drawn.bounds().is_none_or(|it| grid.bounds().encloses(it));
    let chosen = chosen_grid(editor).filter(has_room);
    let reply = untitled(
        editor,
        Scene { grid: chosen.unwrap_or(Grid::TORUS), rule: named.rule.clone(), start },
    )?;
    if std::mem::replace(&mut editor.state.is_grid_chosen, chosen.is_some()) != chosen.is_some() {
        editor.inform("to suit this start, the grid is now a larger torus".to_owned());
    }
    editor.lend_speed(Speed::Limited(named.showcase.speed.into()));
    editor.live.set_running(true);
    Ok(reply)
}

pub fn untitled(editor: &mut Editor, scene: Scene) -> Started {
    replace(editor, scene, Notes::default(), None)
}

fn replace(editor: &mut Editor, scene: Scene, notes: Notes, origin: Option<Origin>) -> Started {
    let (soup, bounds) = (scene.start.soup, scene.start.drawn.exact_bounds());
    let view_origin = scene.view_origin();
    let is_another_soup = editor.is_soup() && soup.is_some();
    editor.live.edit(|timeline| timeline.restart(scene))?;
    editor.state = DocumentState {
        selection: None,
        viewer: Viewer::of(&notes.comments).into(),
        view_origin,
        notes: notes.into(),
        save_state: SaveState::new(origin),
        soup: soup.unwrap_or(editor.state.soup),
        is_grid_chosen: editor.state.is_grid_chosen,
    };
    editor.mark_unmodified();
    editor.loops = true;
    editor.leave_hyperspeed();
    if !is_another_soup {
        editor.end_lent_speed();
    }
    Ok(Reply::Started(bounds))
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
