//! Grids with edges. A leap runs on the open plane, with copies of a torus laid round it, and what
//! lands outside the grid is cut off.

use super::stride::Stride;
use crate::engine::stats::Projection;
use crate::grid::quadtree::{Combination, EMPTY, LEAF_LEVEL, Node, NodeStore};
use crate::grid::{BigRect, Edge, Grid, Point, Rect};

/// A leap on a torus is at most one part in so many of its side, since the copies are stepped too.
const LAP_PER_STRIDE: u64 = 4;

/// None on the open plane.
pub fn longest_stride(store: &NodeStore, root: Node, grid: Grid) -> Option<Stride> {
    let along = |axis: usize| match grid.edges[axis] {
        Edge::Open => None,
        Edge::Torus => Some((grid.size.sides()[axis] / LAP_PER_STRIDE).max(1)),
        // A cell born past the edge is cut off before it can have any effect.
        Edge::Dead | Edge::Joined(_) => {
            let ends =
                |rect: Rect| [rect.top_left, rect.bottom_right()].map(|it| it.coordinates()[axis]);
            let (cells, room) = (ends(store.bounds(root)?.clamped()), ends(grid.bounds()));
            Some(1 + cells[0].abs_diff(room[0]).min(cells[1].abs_diff(room[1])))
        }
    };
    let generations = [0, 1].into_iter().filter_map(along).min()?;
    Some(Stride::power_of_two(generations.ilog2()))
}

/// The node whose middle, a stride later, has all of the root's next cells.
pub fn framed_for(store: &mut NodeStore, mut root: Node, grid: Grid, stride: Stride) -> Node {
    for (axis, lap) in grid.laps().into_iter().enumerate().filter(|&(_, lap)| lap > 0) {
        let along = |cells: i64| Point::from([0, 1].map(|it| if it == axis { cells } else { 0 }));
        let margin = stride.generations().saturating_u64() as i64;
        let (whole, first, last) =
            (Grid::OPEN.bounds(), grid.rect().top_left, grid.rect().bottom_right());
        let strip = |start: i64| {
            let (mut corner, mut sides) = (whole.top_left.coordinates(), whole.size.sides());
            (corner[axis], sides[axis]) = (start, margin as u64);
            Rect { top_left: corner.into(), size: sides.into() }
        };
        let starts =
            [(first.coordinates()[axis], lap), (last.coordinates()[axis] + 1 - margin, -lap)];
        let strips = starts.map(|(start, shift)| (store.inside(root, strip(start)), along(shift)));
        for (strip, shift) in strips {
            let copy = store.translated(strip, &shift.into());
            root = store.combined(root, copy, Combination::Overlaid);
        }
    }
    store.framed_to(root, (root.level - 1).max(stride.exponent()) + 3)
}

/// The root that a leap's result leaves.
pub fn cut_to_grid(store: &mut NodeStore, result: Node, grid: Grid) -> Node {
    if grid.edge() == Edge::Open {
        store.trimmed(result)
    } else {
        store.inside(result, grid.bounds())
    }
}

/// As [`crate::engine::Stats`] has it.
pub fn extent(store: &NodeStore, root: Node, grid: Grid) -> Option<BigRect> {
    let mut extent = store.bounds(root)?;
    for (axis, mut projection) in Projection::along_axes(grid).into_iter().enumerate() {
        if grid.edges[axis] == Edge::Torus {
            project(store, root, axis, &mut projection);
            let (first, last) = projection.span()?;
            (extent.first.0[axis], extent.last.0[axis]) = (first.into(), last.into());
        }
    }
    Some(extent)
}

/// Equal nodes at one place on the axis are followed only once.
fn project(store: &NodeStore, root: Node, axis: usize, projection: &mut Projection) {
    let mut nodes = vec![(i128::from(axis == 1) - (1 << (root.level - 1)), root.id)];
    for level in (LEAF_LEVEL..root.level).rev() {
        let quarters = |&(start, id)| {
            let placed = move |(at, id): (i128, _)| (start + ((at >> axis & 1) << level), id);
            (0..).zip(store.quarters(id)).filter(|it| it.1 != EMPTY).map(placed)
        };
        nodes = nodes.iter().flat_map(quarters).collect();
        nodes.sort_unstable();
        nodes.dedup();
    }
    for (start, leaf) in nodes {
        let lines = store.lines_of(leaf)[axis];
        projection.add(
            start as i64 + i64::from(lines.trailing_zeros()),
            (lines >> lines.trailing_zeros()).into(),
        );
    }
}

/// A search for the root's coming round again, which lets a bounded grid skip whole periods (Brent, "An
/// improved Monte Carlo factorization algorithm", 1980).
#[derive(Default)]
pub struct CycleFinder {
    /// An earlier root, and the generations since.
    mark: Option<(Node, u64)>,
    leaps: u64,
    period: Option<u64>,
}

impl CycleFinder {
    /// A multiple of it, at any rate.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    pub fn mark_mut(&mut self) -> Option<&mut Node> {
        self.mark.as_mut().map(|mark| &mut mark.0)
    }

    /// Call after each leap.
    pub fn note(&mut self, root: Node, stride: Stride, background_period: u64) {
        if let Some((mark, since)) = &mut self.mark {
            *since += stride.generations().saturating_u64();
            if *mark == root && since.is_multiple_of(background_period) {
                self.period.get_or_insert(*since);
            }
        }
        self.leaps += 1;
        if self.leaps.is_power_of_two() {
            self.mark = Some((root, 0));
        }
    }
}
