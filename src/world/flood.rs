//! Finding the area that a flood fill covers.

use super::{World, WorldError, check_dense};
use crate::grid::{Cells, Lattice, Point, Rect, Run, Size};

/// The search starts in a square of this side, which grows while the area reaches its edge.
const FIRST_SIDE: u64 = 256;

impl World {
    /// The cells that can be reached from this one through sides, with no change of state. The search
    /// keeps inside `fence`, and with none goes once round a torus.
    pub fn flood(&self, cell: Point, fence: Option<Rect>) -> Result<Cells, WorldError> {
        let grid = self.grid();
        let around = |side: u64| Rect::from_corners(cell, cell).resized(Size::new(side, side));
        let limit = fence.unwrap_or_else(|| {
            let (bounds, laps) = (grid.bounds(), grid.laps());
            let corner = |axis: usize| match laps[axis] {
                0 => bounds.top_left.coordinates()[axis],
                lap => cell.coordinates()[axis] - lap / 2,
            };
            Rect { top_left: [0, 1].map(corner).into(), ..bounds }
        });
        let is_open = fence.is_none() && !grid.is_bounded();
        let mut side = FIRST_SIDE;
        loop {
            let window = around(side).intersection(limit).ok_or(WorldError::PastEdge)?;
            let too_large = |error| if is_open { WorldError::NotEnclosed } else { error };
            check_dense(window.size).map_err(too_large)?;
            let (cells, seed) = (self.copy(window)?.cells, cell - window.top_left);
            let alike = match cells.state_at(seed) {
                0 => Cells::filling(Rect { top_left: Point::ORIGIN, ..window }).without(&cells),
                state => cells.map_states(|it| u8::from(it == state)),
            };
            let runs = connected(&alike, seed, self.rule.lattice());
            let reach = runs
                .iter()
                .map(|run| run.rect())
                .reduce(Rect::union)
                .map(|it| it.translated(window.top_left));
            if reach
                .and_then(|it| it.grown(1).intersection(limit))
                .is_none_or(|it| window.encloses(it))
            {
                return Ok(grid.gather(
                    runs.into_iter().map(|run| Run { start: run.start + window.top_left, ..run }),
                ));
            }
            side *= 4;
        }
    }
}

/// The runs that are joined to the one that has the seed.
fn connected(cells: &Cells, seed: Point, lattice: Lattice) -> Vec<Run> {
    // In reading order.
    let runs = Vec::from_iter(cells.runs());
    let mut is_found = vec![false; runs.len()];
    let (mut found, mut waiting) = (Vec::new(), vec![(seed.y, seed.x, seed.x)]);
    // A hexagon also touches the cells to the NW and SE.
    let lean = i64::from(lattice == Lattice::Hexagons);
    let last_of = |run: &Run| run.start.x + run.length as i64 - 1;
    while let Some((y, first, last)) = waiting.pop() {
        let start = runs.partition_point(|run| (run.start.y, last_of(run)) < (y, first));
        for index in
            (start..runs.len()).take_while(|&it| (runs[it].start.y, runs[it].start.x) <= (y, last))
        {
            if !std::mem::replace(&mut is_found[index], true) {
                let (first, last) = (runs[index].start.x, last_of(&runs[index]));
                waiting.extend([
                    (y - 1, first - lean, last),
                    (y, first - 1, last + 1),
                    (y + 1, first, last + lean),
                ]);
                found.push(runs[index]);
            }
        }
    }
    found
}
