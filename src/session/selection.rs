//! Edits by hand: what can be done to the selection, a paste, and a stroke.

use super::editor::Editor;
use super::{OnSelection, Paint, PasteMode, Reply};
use crate::format::clipboard_text;
use crate::grid::{Cells, Clip, Point, Rect, Size, Soup, Symmetry, Turn};
use crate::history::Place;
use crate::rule::Rule;
use crate::words::grouped;
use crate::world::{World, WorldError, check_dense, check_sparse, turned_on};

type Edited = Result<(), WorldError>;

/// Cells that have just been moved, turned or advanced. Another move gives back what they came down
/// on, so that a glider nudged across a block does not sweep it up.
struct Lifted {
    at: (Place, Rect),
    clip: Clip,
    covered: Cells,
}

/// The floating selection of a paint program, while there is one.
#[derive(Default)]
pub struct FloatingSelection(Option<Lifted>);

impl FloatingSelection {
    pub fn turn(&mut self, editor: &mut Editor, turn: Turn) -> Edited {
        self.rearrange(editor, |world, clip, area| {
            let clip = turned_on(world.rule().lattice(), &clip, turn)?;
            Ok((area.resized(clip.size), clip))
        })
    }

    pub fn translate(&mut self, editor: &mut Editor, by: Point) -> Edited {
        self.rearrange(editor, |_, clip, area| Ok((area.translated(by), clip)))
    }

    fn rearrange(
        &mut self,
        editor: &mut Editor,
        change: impl FnOnce(&World, Clip, Rect) -> Result<(Rect, Clip), WorldError>,
    ) -> Edited {
        let Some(from) = selection_or_say(editor) else { return Ok(()) };
        let lifted = self.0.take().filter(|it| it.at == (editor.timeline().shown(), from));
        let (clip, covered) = match lifted {
            Some(lifted) => (lifted.clip, lifted.covered),
            None => (editor.world().copy(from)?, Cells::default()),
        };
        let (to, clip) = editor.live.edit(|timeline| change(timeline.world(), clip, from))?;
        // A refusal must come before anything has changed.
        editor.world().laid_down(&clip.cells, to)?;
        let covered = editor.live.edit(|timeline| {
            timeline.rewrite(from, |_| covered)?;
            timeline.rewrite(to, |old| old.overlaid(&clip.cells)).map(|old| old.cells)
        })?;
        editor.select(Some(to));
        let to = Rect { top_left: editor.world().grid().wrapped(to.top_left), ..to };
        self.0 = Some(Lifted { at: (editor.timeline().shown(), to), clip, covered });
        Ok(())
    }
}

pub fn select_all(editor: &mut Editor) -> Edited {
    let extent = editor.live.stats()?.extent;
    if extent.as_ref().is_some_and(|extent| !extent.is_near()) {
        return Err(WorldError::TooFar);
    }
    editor.state.selection = extent.map(|extent| extent.clamped());
    if editor.state.selection.is_none() {
        editor.mention("there are no live cells to select");
    }
    Ok(())
}

/// With no selection, starts one at `middle`.
pub fn change_frame(editor: &mut Editor, middle: Point, change: impl FnOnce(Rect) -> Rect) {
    let old = editor.state.selection;
    editor.select(Some(old.map_or(Rect::from_corners(middle, middle), change)));
    editor.state.selection = editor.state.selection.or(old);
}

pub fn stretched(Rect { top_left, size }: Rect, step: Point) -> Rect {
    let side = |axis: usize| size.sides()[axis].saturating_add_signed(step.coordinates()[axis]);
    Rect { top_left, size: [0, 1].map(|axis| side(axis).max(1)).into() }
}

fn selection_or_say(editor: &mut Editor) -> Option<Rect> {
    if editor.state.selection.is_none() {
        editor.mention("select some cells first, with the Select tool or Selection › Select all");
    }
    editor.state.selection
}

pub fn apply(
    editor: &mut Editor,
    floating: &mut FloatingSelection,
    what: OnSelection,
) -> Result<Reply, WorldError> {
    let Some(area) = selection_or_say(editor) else { return Ok(Reply::Done) };
    match what {
        OnSelection::Copy | OnSelection::Cut => {
            let text = clipboard_text(&editor.world().copy(area)?, editor.world().rule_and_grid());
            if what == OnSelection::Cut {
                clear_inside(editor, area)?;
            }
            return Ok(Reply::Text(text));
        }
        OnSelection::Deselect => editor.select(None),
        OnSelection::Shrink => match editor.world().copy(area)?.cells.bounds() {
            Some(bounds) => editor.select(Some(bounds.translated(area.top_left))),
            None => editor.mention("the selection has no live cells"),
        },
        OnSelection::ClearInside => clear_inside(editor, area)?,
        OnSelection::ClearOutside => editor.live.edit(|it| it.keep_only(Some(area)))?,
        OnSelection::Invert => {
            check_dense(area.size)?;
            let all = Cells::filling(Rect { top_left: Point::ORIGIN, ..area });
            let rule = editor.world().rule().clone();
            editor.live.edit(|it| it.rewrite(area, |old| inverted(old, &all, &rule)))?;
        }
        OnSelection::Fill(symmetry) => fill(editor, area, symmetry)?,
        OnSelection::AdvanceInside => {
            floating.rearrange(editor, |world, clip, area| world.next_in_isolation(&clip, area))?
        }
        OnSelection::AdvanceOutside => editor.live.edit(|it| it.step_outside(area))?,
        OnSelection::Nudge(direction) => floating.translate(editor, direction.step())?,
    }
    Ok(Reply::Done)
}

/// A rule table's states go into reverse order, as in Golly. Else cells that are empty, or marked as dead,
/// come alive, and the rest are emptied.
fn inverted(cells: &Cells, all: &Cells, rule: &Rule) -> Cells {
    let last = rule.soup_states().last();
    match rule.extension() {
        Some(extension) => all.without(&extension.live_cells(cells)),
        None if last == 1 => all.without(cells),
        None => all.without(cells).in_state(last).overlaid(&cells.map_states(|it| last - it)),
    }
}

fn clear_inside(editor: &mut Editor, area: Rect) -> Edited {
    match editor.live.edit(|timeline| timeline.rewrite(area, |_| Cells::default())) {
        Err(WorldError::EditTooLarge { .. })
            if editor.world().population_in(area)? == editor.live.stats()?.population =>
        {
            editor.live.edit(|timeline| timeline.keep_only(None))
        }
        outcome => outcome.map(drop),
    }
}

fn fill(editor: &mut Editor, mut area: Rect, symmetry: Symmetry) -> Edited {
    let side = area.size.width.min(area.size.height);
    if symmetry.needs_square() && area.size != Size::new(side, side) {
        area = area.resized(Size::new(side, side));
        editor.mention("this symmetry needs a square, so the selection is now one");
    }
    check_dense(area.size)?;
    let cells =
        symmetry.fill_with(area.size, editor.fresh_soup(), editor.world().rule().soup_states());
    editor.live.edit(|timeline| timeline.rewrite(area, |_| cells))?;
    editor.select(Some(area));
    Ok(())
}

pub fn paste(editor: &mut Editor, clip: &Clip, top_left: Point, mode: PasteMode) -> Edited {
    let (area, cells) =
        (Rect { top_left, size: clip.size }, clip.cells.within(editor.world().rule().states));
    let left_out = clip.cells.exact_population() - &cells.exact_population();
    let laid = editor.world().laid_down(&cells, area)?;
    editor.live.edit(|timeline| match mode {
        PasteMode::Or => timeline.retouch(&laid, |_| laid.clone()),
        PasteMode::Xor => timeline.retouch(&laid, |under| laid.without(under)),
        PasteMode::And => timeline.rewrite(area, |old| old.under(&cells)).map(drop),
        PasteMode::Copy => timeline.rewrite(area, |_| cells).map(drop),
    })?;
    if left_out > 0 {
        let count = grouped(left_out);
        editor.inform(format!("this rule lacks the states of {count} cells, which were left out"));
    }
    Ok(())
}

pub fn draw(editor: &mut Editor, cells: &Cells) -> Edited {
    let cells = editor.world().grid().gather(cells.within(editor.world().rule().states).runs());
    if !cells.is_near() {
        return Err(WorldError::TooFar);
    }
    editor.live.edit(|timeline| timeline.retouch(&cells, |_| cells.clone()))
}

pub fn flood(editor: &mut Editor, cell: Point, state: u8) -> Edited {
    let (world, grid) = (editor.world(), editor.world().grid());
    let cell = grid.cell_at(cell).ok_or(WorldError::PastEdge)?;
    // The selection may reach across a seam, and then the cell is a lap on.
    let around = |area: Rect| {
        let (_, shift) = grid.pieces_of(area).find(|(piece, _)| piece.contains(cell))?;
        Some(area.translated(shift))
    };
    let area = world.flood(cell, editor.state.selection.and_then(around))?;
    let state = if world.state_at(cell)? == state { 0 } else { state };
    editor.live.edit(|timeline| timeline.retouch(&area, |_| area.in_state(state)))
}

/// A [`Paint`] as it is once the stroke has started.
#[derive(Clone, Copy)]
pub enum Brush {
    State(u8),
    Soup(Soup),
}

impl Brush {
    pub fn dipped(editor: &Editor, paint: Paint, start: Point) -> Result<Self, WorldError> {
        let last = editor.world().rule().states.last();
        Ok(match paint {
            Paint::Toggle(state) if editor.world().state_at(start)? == state => Self::State(0),
            Paint::State(state) | Paint::Toggle(state) => {
                Self::State(if state <= last { state } else { 1 })
            }
            Paint::Soup => Self::Soup(editor.fresh_soup()),
        })
    }

    pub fn stroke(self, editor: &mut Editor, from: Point, to: Point, width: u32) -> Edited {
        let (grid, lattice) = (editor.world().grid(), editor.world().rule().lattice());
        let mask = grid.gather(lattice.stroke(from, to, width));
        check_sparse(&mask)?;
        if !mask.is_near() {
            return Err(WorldError::TooFar);
        }
        let painted = match self {
            Self::State(state) => mask.in_state(state),
            Self::Soup(soup) => soup.in_states(&mask, editor.world().rule().soup_states()),
        };
        editor.live.edit(|timeline| timeline.retouch(&mask, |_| painted))
    }
}
