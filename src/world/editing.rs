//! Reading cells for an edit. An *area* is a rectangle that may reach across a torus's seam.

use super::{Scene, Start, World, WorldError};
use crate::engine::tiles::TILE_SIDE;
use crate::engine::{AutoEngine, MemoryLimit};
use crate::grid::{BigRect, Cells, Clip, Edge, Grid, Lattice, Point, Rect, Size, Turn};
use crate::number::BigCount;

/// An edit may take in a square of this side, or as many cells in any other shape.
const MAX_EDITED_SIDE: u64 = 16_384;
/// As many as such a square can touch.
const MAX_EDITED_TILES: usize = 130 * 130;
const TOO_LARGE: WorldError = WorldError::EditTooLarge { side: MAX_EDITED_SIDE };

/// For work that costs by every cell of an area, alive or not.
pub fn check_dense(size: Size) -> Result<(), WorldError> {
    let padded = Size::new(size.width.max(64), size.height.max(64));
    if padded.area() > MAX_EDITED_SIDE.pow(2) { Err(TOO_LARGE) } else { Ok(()) }
}

/// For work that costs by the live cells.
pub fn check_sparse(cells: &Cells) -> Result<(), WorldError> {
    let most = MAX_EDITED_TILES as u64 * u64::from(TILE_SIDE).pow(2) / 8;
    if cells.bytes_used() > most * cells.planes() as u64 { Err(TOO_LARGE) } else { Ok(()) }
}

/// On hexagons, a quarter turn would part neighbours.
pub fn turned_on(lattice: Lattice, clip: &Clip, turn: Turn) -> Result<Clip, WorldError> {
    match lattice {
        Lattice::Squares => Ok(clip.turned(turn)),
        Lattice::Hexagons if clip.cells.fits_tiles(MAX_EDITED_SIDE.pow(2) / 2) => {
            Ok(clip.turned_as_hexagons(turn))
        }
        Lattice::Hexagons => Err(TOO_LARGE),
    }
}

impl World {
    pub fn state_at(&self, cell: Point) -> Result<u8, WorldError> {
        Ok(self.copy(Rect::from_corners(cell, cell))?.cells.state_at(Point::ORIGIN))
    }

    /// Of the generation on show.
    pub fn copy(&self, area: Rect) -> Result<Clip, WorldError> {
        if !BigRect::from(area).is_near() {
            return Err(WorldError::TooFar);
        }
        let pieces = || self.grid().pieces_of(area);
        let tiles: usize = pieces()
            .map(|(piece, _)| self.engine.occupied_tiles_in(piece))
            .fold(0, usize::saturating_add);
        if tiles > MAX_EDITED_TILES && !self.engine.holds_trees() {
            return Err(TOO_LARGE);
        }
        let mut cells = Cells::default();
        for (piece, shift) in pieces() {
            let back = Point::ORIGIN - shift - area.top_left;
            cells = cells.overlaid(&self.engine.cells_in(piece)?.translated(back));
        }
        Ok(Clip { cells, size: area.size })
    }

    pub fn population_in(&self, area: Rect) -> Result<BigCount, WorldError> {
        let mut pieces = self.grid().pieces_of(area);
        pieces.try_fold(BigCount::ZERO, |sum, (piece, _)| {
            Ok(sum + &self.engine.population_in(piece)?)
        })
    }

    /// The grid's own cells for those of an area, or an error if any would be lost.
    pub fn laid_down(&self, cells: &Cells, area: Rect) -> Result<Cells, WorldError> {
        let (grid, mut laid) = (self.grid(), Cells::default());
        if !BigRect::from(area).is_near() {
            return Err(WorldError::TooFar);
        } else if !grid.bounds().size.holds(area.size) {
            return Err(WorldError::DoesNotFit { pattern: area.size, grid });
        }
        for (piece, shift) in grid.pieces_of(area) {
            laid = laid.overlaid(&cells.translated(area.top_left + shift).inside(piece));
        }
        if laid.exact_population() == cells.exact_population() {
            Ok(laid)
        } else {
            Err(WorldError::PastEdge)
        }
    }

    /// What the cells of an area would become in a generation if they were alone, and the area grown
    /// to hold them.
    pub fn next_in_isolation(&self, clip: &Clip, area: Rect) -> Result<(Rect, Clip), WorldError> {
        // Under such a rule all empty space comes alive, so no margin would hold the cells.
        let margin = if self.rule.needs_bounds() { 0 } else { self.rule.range() };
        let wider = self.grid().widened(area, margin.into());
        let cells = clip.cells.translated(area.top_left - wider.top_left);
        let next = self.next_within(&cells, wider)?.translated(wider.top_left);
        let grown = next.bounds().map_or(area, |bounds| bounds.union(area));
        Ok((grown, Clip::of(&next, grown)))
    }

    /// The same, with nothing born outside the area.
    fn next_within(&self, cells: &Cells, area: Rect) -> Result<Cells, WorldError> {
        let size = &area.size;
        let is_part_of_joined = self.grid().edge().join().is_some() && *size != self.grid().size;
        let edges = [0, 1].map(|axis| match self.grid().sides()[axis] {
            _ if is_part_of_joined => Edge::Dead,
            Some(side) if side == size.sides()[axis] => self.grid().edges[axis],
            _ if self.rule.needs_bounds() => Edge::Dead,
            _ => Edge::Open,
        });
        let grid = Grid { size: *size, edges };
        // Triangular cells must still point the same way.
        let is_turned = grid.is_odd(grid.rect().top_left) != self.grid().is_odd(area.top_left);
        let open_axis = edges.iter().position(|&edge| edge == Edge::Open);
        let shift = [0, 1].map(|axis| i64::from(is_turned && open_axis == Some(axis)));
        let place = grid.rect().translated(shift.into());
        let start = Start::of_cells(cells.translated(place.top_left), self.generation.clone());
        let scene = Scene { grid, rule: self.rule.clone(), start };
        let mut alone =
            World::new(Box::new(AutoEngine::new(MemoryLimit::default(), None)), &scene)?;
        alone.step_in_place()?;
        Ok(Clip::of(&alone.cells()?.inside(place), place).cells)
    }
}
