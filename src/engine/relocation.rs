//! Where cells go when their grid changes.

use crate::grid::{Cells, Grid, Point, Rect, Run};

/// A mapping of cells from one grid to another.
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    /// Around the live cells, and perhaps reaching across a torus's seam.
    extent: Rect,
    /// Added to cells before the extent, so that what lies across a seam stays in one piece.
    /// It is 0 along an axis with no seam.
    lap: Point,
    offset: Point,
}

impl Relocation {
    /// Keeps the cells where they were if they can be, or else centres them. What is too large keeps
    /// its middle. `extent` is from the stats of `from`.
    pub fn new(extent: Option<Rect>, from: Grid, to: Grid) -> Self {
        let extent = extent.filter(|_| from.bounds() != to.bounds()).unwrap_or(to.bounds());
        let extent = extent.resized(extent.size.min(to.bounds().size));
        let offset = if to.bounds().encloses(extent) {
            Point::ORIGIN
        } else {
            Rect::centred(extent.size).top_left - extent.top_left
        };
        Self { extent, lap: from.laps().into(), offset }
    }

    pub fn apply(self, cells: &Cells) -> Cells {
        let mut moved = Cells::default();
        for run in cells.runs() {
            for (part, shift) in self.parts_of(run.rect()) {
                moved.set_run(Run { start: part.top_left + shift, length: part.size.width, ..run });
            }
        }
        moved
    }

    /// The parts of a rectangle of the old grid that can have live cells, each with its shift.
    pub(super) fn parts_of(self, rect: Rect) -> impl Iterator<Item = (Rect, Point)> {
        let laps = |lap: i64| [0].into_iter().chain((lap > 0).then_some(lap));
        let laps =
            laps(self.lap.y).flat_map(move |y| laps(self.lap.x).map(move |x| Point::new(x, y)));
        laps.filter_map(move |lap| {
            let part = rect.intersection(self.extent.translated(Point::ORIGIN - lap))?;
            Some((part, self.offset + lap))
        })
    }
}
