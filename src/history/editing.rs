//! Edits to the cells of a timeline. An *area* is a rectangle that may reach across a torus's seam.

use super::{Change, Edit, Timeline};
use crate::grid::{Cells, Clip, Rect};
use crate::world::{Scene, Start, WorldError};

impl Timeline {
    /// Replaces the cells of an area. Both the old and the new count from its top-left.
    pub fn rewrite(
        &mut self,
        area: Rect,
        new_cells: impl FnOnce(&Cells) -> Cells,
    ) -> Result<Clip, WorldError> {
        let old = self.world().copy(area)?;
        let after = self.world().laid_down(&new_cells(&old.cells), area)?;
        self.exchange(self.world().laid_down(&old.cells, area)?, after)?;
        Ok(old)
    }

    /// Replaces the cells in the places of `mask`, which are inside the grid.
    pub fn retouch(
        &mut self,
        mask: &Cells,
        new_cells: impl FnOnce(&Cells) -> Cells,
    ) -> Result<(), WorldError> {
        let before = self.world().engine().cells_under(mask)?;
        let after = new_cells(&before);
        self.exchange(before, after)
    }

    /// Clears everything but an area, or everything, at a cost that goes by what is kept.
    pub fn keep_only(&mut self, area: Option<Rect>) -> Result<(), WorldError> {
        let world = self.world();
        let kept = area.map(|area| world.laid_down(&world.copy(area)?.cells, area)).transpose()?;
        let start = Start::of_cells(kept.unwrap_or_default(), world.generation().clone());
        self.change(Change::Load(Scene { grid: world.grid(), rule: world.rule().clone(), start }))
    }

    /// Steps the rest of the grid as if the area were empty, and leaves the area as it is.
    pub fn step_outside(&mut self, area: Rect) -> Result<(), WorldError> {
        let inside = self.rewrite(area, |_| Cells::default())?;
        self.change(Change::StepInPlace)?;
        self.rewrite(area, |_| inside.cells).map(drop)
    }

    fn exchange(&mut self, before: Cells, after: Cells) -> Result<(), WorldError> {
        if before == after { Ok(()) } else { self.change(Change::Edit(Edit { before, after })) }
    }
}
