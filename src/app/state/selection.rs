//! The selection, and what can be done to the cells in it.

use super::{App, ClipboardRequest, Outcome};
use crate::app::OnSelection;
use crate::engine::GpuEngine;
use crate::format::clipboard_text;
use crate::grid::{Cells, Clip, Point, Rect, Size, Symmetry, Turn};
use crate::view::Offset;
use crate::world::{Place, World, WorldError, check_dense};

/// Cells that have just been moved, turned or advanced. Another move gives back what they came down on, so
/// that a glider nudged across a block does not sweep it up.
pub struct Lifted {
    at: (Place, Rect),
    clip: Clip,
    covered: Cells,
}

impl App {
    pub fn selection(&self) -> Option<Rect> {
        self.desk.selection
    }

    /// The part of a rectangle that can be selected.
    pub(super) fn within_grid(&self, area: Rect) -> Option<Rect> {
        let grid = self.world().grid();
        let mut reach = grid.room();
        let (start, laps) = (grid.wrapped(area.top_left), grid.laps());
        let first =
            |axis: usize| if laps[axis] > 0 { start } else { reach.top_left }.coordinates()[axis];
        reach.top_left = [0, 1].map(first).into();
        Rect { top_left: start, ..area }.intersection(reach)
    }

    pub(super) fn select(&mut self, area: Rect) {
        self.desk.selection = self.within_grid(area);
    }

    pub(super) fn select_all(&mut self) -> Outcome {
        self.desk.selection = self.live.census()?.extent;
        if self.desk.selection.is_none() {
            self.mention("there are no live cells to select");
        }
        Ok(())
    }

    pub(super) fn move_frame(&mut self, step: Point) {
        self.change_frame(|area| area.translated(step));
    }

    pub(super) fn stretch_frame(&mut self, step: Point) {
        self.change_frame(|Rect { top_left, size }| {
            let side =
                |axis: usize| size.sides()[axis].saturating_add_signed(step.coordinates()[axis]);
            Rect { top_left, size: [0, 1].map(|axis| side(axis).max(1)).into() }
        });
    }

    /// With no selection, starts one in the middle of the view.
    fn change_frame(&mut self, change: impl FnOnce(Rect) -> Rect) {
        let middle = self.camera.cell_at(Offset::ZERO);
        let area = self.desk.selection.map_or(Rect::from_corners(middle, middle), change);
        self.desk.selection = self.within_grid(area).or(self.desk.selection);
    }

    fn rewrite(&mut self, area: Rect, new_cells: impl FnOnce(&Cells) -> Cells) -> Outcome {
        Ok(self.live.edit(|timeline| timeline.rewrite(area, new_cells)).map(drop)?)
    }

    fn selection_or_say(&mut self) -> Option<Rect> {
        if self.desk.selection.is_none() {
            self.mention("select some cells first, with the Select tool or Ctrl+A");
        }
        self.desk.selection
    }

    pub(super) fn act_on_selection(&mut self, what: OnSelection) -> Outcome {
        let Some(area) = self.selection_or_say() else { return Ok(()) };
        match what {
            OnSelection::Copy => self.copy(area)?,
            OnSelection::Cut => self.copy(area).and_then(|()| self.clear_inside(area))?,
            OnSelection::Deselect => self.desk.selection = None,
            OnSelection::Shrink => match self.world().copy(area)?.cells.bounds() {
                Some(bounds) => self.select(bounds.translated(area.top_left)),
                None => self.mention("the selection has no live cells"),
            },
            OnSelection::ClearInside => self.clear_inside(area)?,
            OnSelection::ClearOutside => self.live.edit(|it| it.keep_only(Some(area)))?,
            OnSelection::Invert => {
                check_dense(area.size)?;
                let all = Cells::filling(Rect { top_left: Point::ORIGIN, ..area });
                self.rewrite(area, |old| all.without(old))?;
            }
            OnSelection::Fill(symmetry) => self.fill(area, symmetry)?,
            OnSelection::AdvanceInside => {
                self.rearrange(|world, clip, area| world.next_in_isolation(&clip, area))?
            }
            OnSelection::AdvanceOutside => self.live.edit(|it| it.step_outside(area))?,
            OnSelection::Nudge(direction) => self.move_selection(direction.step())?,
            OnSelection::Fit => self.camera_by_hand().frame_cells(Some(area), 0),
        }
        Ok(())
    }

    fn copy(&mut self, area: Rect) -> Outcome {
        let text = clipboard_text(&self.world().copy(area)?, self.world().rule_and_grid());
        self.clipboard_request = Some(ClipboardRequest::Write(text));
        Ok(())
    }

    fn clear_inside(&mut self, area: Rect) -> Outcome {
        match self.live.edit(|timeline| timeline.rewrite(area, |_| Cells::default())) {
            Err(WorldError::EditTooLarge)
                if self.world().population_in(area)? == self.live.census()?.population =>
            {
                Ok(self.live.edit(|timeline| timeline.keep_only(None))?)
            }
            outcome => Ok(outcome.map(drop)?),
        }
    }

    fn fill(&mut self, mut area: Rect, symmetry: Symmetry) -> Outcome {
        let side = area.size.width.min(area.size.height);
        if symmetry.needs_square() && area.size != Size::new(side, side) {
            area = area.resized(Size::new(side, side));
            self.mention("this symmetry needs a square, so the selection is now one");
        }
        check_dense(area.size)?;
        let cells = symmetry.fill(area.size, self.fresh_soup());
        self.rewrite(area, |_| cells)?;
        self.select(area);
        Ok(())
    }

    pub(super) fn turn(&mut self, turn: Turn) -> Outcome {
        if let Some(ghost) = &mut self.ghost {
            *ghost = ghost.turned(turn);
            return Ok(());
        }
        self.rearrange(|_, clip, area| {
            let clip = clip.turned(turn);
            Ok((area.resized(clip.size), clip))
        })
    }

    pub(super) fn move_selection(&mut self, by: Point) -> Outcome {
        self.rearrange(|_, clip, area| Ok((area.translated(by), clip)))
    }

    fn rearrange(
        &mut self,
        change: impl FnOnce(&World<GpuEngine>, Clip, Rect) -> Result<(Rect, Clip), WorldError>,
    ) -> Outcome {
        let Some(from) = self.selection_or_say() else { return Ok(()) };
        let lifted = self.lifted.take().filter(|it| it.at == (self.live.timeline().shown(), from));
        let (clip, covered) = match lifted {
            Some(lifted) => (lifted.clip, lifted.covered),
            None => (self.world().copy(from)?, Cells::default()),
        };
        let (to, clip) = self.live.edit(|timeline| change(timeline.world(), clip, from))?;
        // A refusal must come before anything has changed.
        self.world().laid_down(&clip.cells, to)?;
        let covered = self.live.edit(|timeline| {
            timeline.rewrite(from, |_| covered)?;
            timeline.rewrite(to, |old| old.overlaid(&clip.cells)).map(|old| old.cells)
        })?;
        self.select(to);
        let to = Rect { top_left: self.world().grid().wrapped(to.top_left), ..to };
        self.lifted = Some(Lifted { at: (self.live.timeline().shown(), to), clip, covered });
        Ok(())
    }
}
