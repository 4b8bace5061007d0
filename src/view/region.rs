//! The bounded stand-in for a grid that the shader draws, since it has no 64-bit numbers.
//!
//! Along a bounded axis the region is the grid. Along an open one it reaches just past the picture,
//! and from very far away one of its *places* stands for many cells.

use num_bigint::BigInt;
use num_integer::Integer;

use super::Viewport;
use super::camera::Sightline;
use crate::engine::gpu::{CellTextures, Pyramid};
use crate::engine::tiles::TILE_SIDE;
use crate::engine::{Detail, HostRaster};
use crate::grid::{BigPoint, Edge, Grid, Lattice};

const TILE_SHIFT: u32 = TILE_SIDE.ilog2();
const SMALLEST_BLOCK_SHIFT: u32 = Pyramid::SMALLEST_BLOCK.ilog2();
/// One such block covers any bounded axis.
const LARGEST_BLOCK_SHIFT: u32 = 20;
/// Until a raster for the present view comes, the last may be any distance and any zoom away. Past this,
/// it is drawn as if it were no further.
const MAX_PLACES: i128 = 1 << 62;
const SEAM_OPACITY: f64 = 0.39;
/// An uploaded raster serves until the view is this many doublings further away than it was made
/// for. Past that, averaging it would take too long, and the tiles' populations stand in.
const MAX_EXTRA_SHIFT: u32 = 2;
/// From further away, hexagons are averaged as the squares of a leaning grid.
const HEXAGON_CELLS_PER_PIXEL: f64 = 0.5;

/// What a pixel's cells are counted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sampling {
    Cells,
    Pyramid,
    /// The same on an unbounded grid, where the page table says where each tile is kept.
    CellsByPageTable,
    PyramidByPageTable,
    /// The page table has the population of each block.
    PageTable,
    /// A pixel shows the hexagon that it is in.
    Hexagons,
    HexagonsByPageTable,
}

impl Sampling {
    pub fn entry_point(self) -> &'static str {
        match self {
            Self::Cells => "from_cells",
            Self::Pyramid => "from_pyramid",
            Self::CellsByPageTable => "from_cells_by_page_table",
            Self::PyramidByPageTable => "from_pyramid_by_page_table",
            Self::PageTable => "from_page_table",
            Self::Hexagons => "from_hexagons",
            Self::HexagonsByPageTable => "from_hexagons_by_page_table",
        }
    }
}

/// One direction of the region. Lengths are in places.
#[derive(Clone, Copy, Debug)]
pub struct RegionAxis {
    /// The coordinate of the region's first cell.
    pub origin: i128,
    /// A place is 2 to this power cells long, and a block 2 to that power places.
    pub place_shift: u32,
    pub block_shift: u32,
    pub size: f64,
    pub wraps: bool,
    /// Where the target's first pixel starts, how far each is from the next, and how much it covers.
    pub corner: f64,
    pub stride: f64,
    pub reach: f64,
    pub seam_opacity: f64,
}

/// The part of a grid that the shader draws, in small coordinates.
pub struct ViewRegion {
    pub source: Sampling,
    pub cells_per_pixel: f64,
    pub axes: [RegionAxis; 2],
    /// In places: how much further right each row of pixels starts than the one above.
    pub lean: f64,
    /// What each of the raster's places counts as, when it is full.
    count_per_place: f64,
    /// The coordinates of the region's first cell, modulo ten.
    pub tenths: [f64; 2],
}

impl ViewRegion {
    pub fn new(cells: &CellTextures, sight: &Sightline, viewport: Viewport) -> Self {
        // From here on, a raster's places stand for cells, and its origin for the grid's.
        let (centre, fractions) = in_places(sight, cells);
        let points_per_cell = sight.points_per_cell * f64::from(cells.scale).exp2();
        let points_per_cell = points_per_cell.clamp(1.0 / MAX_PLACES as f64, MAX_PLACES as f64);
        let (lattice, cells_per_pixel) =
            (sight.lattice, 1.0 / (points_per_cell * viewport.pixels_per_point));
        let shift = cells_per_pixel.log2() as u32;
        let shows_hexagons =
            lattice == Lattice::Hexagons && cells_per_pixel <= HEXAGON_CELLS_PER_PIXEL;
        let (grid, is_own) = (cells.grid, cells.detail.is_none());
        let detail = match cells.detail {
            Some(Detail::Cells) if shift < SMALLEST_BLOCK_SHIFT + MAX_EXTRA_SHIFT => Detail::Cells,
            Some(Detail::Blocks(own)) if shift <= own + MAX_EXTRA_SHIFT => Detail::Blocks(own),
            Some(_) => Detail::Population,
            None => Detail::for_shift(shift),
        };
        let is_in_order = match is_own {
            true => grid.is_bounded(),
            false => cells.window.is_some() && detail != Detail::Population,
        };
        let (source, block_shift) = match (is_in_order, detail) {
            (true, Detail::Cells) if shows_hexagons => (Sampling::Hexagons, TILE_SHIFT),
            (false, Detail::Cells) if shows_hexagons => (Sampling::HexagonsByPageTable, TILE_SHIFT),
            (true, Detail::Cells) => (Sampling::Cells, TILE_SHIFT),
            (true, Detail::Blocks(shift)) => (Sampling::Pyramid, shift),
            (true, Detail::Population) => {
                (Sampling::Pyramid, shift.min(SMALLEST_BLOCK_SHIFT + Pyramid::LEVELS - 1))
            }
            (false, Detail::Cells) => (Sampling::CellsByPageTable, TILE_SHIFT),
            (false, Detail::Blocks(shift)) => (Sampling::PyramidByPageTable, shift),
            (false, Detail::Population) => (Sampling::PageTable, shift.max(TILE_SHIFT)),
        };
        let in_cells =
            |pixels: [f64; 2]| lattice.position_of(pixels.map(|it| it * cells_per_pixel));
        let ends = [0, 1].map(|axis| f64::from(viewport.corner[axis] + viewport.size[axis]));
        let middle = in_cells(viewport.middle());
        let [lean, rows_per_pixel] = in_cells([0.0, 1.0]);
        // Cells of a whole number of pixels are crisp only if they also start on one.
        let pixels = points_per_cell * viewport.pixels_per_point;
        let is_crisp = lattice == Lattice::Squares && pixels.fract() == 0.0;
        let snapped = |cells: f64| if is_crisp { (cells * pixels).round() / pixels } else { cells };
        let axes = [0, 1].map(|axis| {
            let sight = AxisView {
                centre: centre[axis],
                to_corner: snapped(fractions[axis] - middle[axis]),
                cells_per_pixel: [cells_per_pixel, rows_per_pixel][axis],
                span: in_cells(ends)[axis],
                block_shift,
            };
            match grid.edges[axis] {
                Edge::Open => sight.along_open_axis(),
                _ => sight.along_bounded_axis(grid, axis),
            }
        });
        let scale = f64::from(cells.scale.min(HostRaster::MAX_EXACT_SCALE)).exp2();
        let tenth = |axis: usize| (&cells.origin.0[axis] + axes[axis].origin).mod_floor(&10.into());
        Self {
            source,
            cells_per_pixel: cells_per_pixel * scale,
            axes,
            lean: lean * axes[0].stride / cells_per_pixel,
            count_per_place: scale * scale,
            tenths: BigPoint([0, 1].map(tenth)).to_f64(),
        }
    }

    /// The number of cells that a pixel averages.
    pub fn area(&self) -> f64 {
        self.axes
            .iter()
            .map(|axis| axis.reach * f64::from(axis.place_shift).exp2())
            .product::<f64>()
            * self.count_per_place
    }
}

/// The middle of the view among a raster's places: a whole place, and how far into it.
fn in_places(
    Sightline { centre, fractions, .. }: &Sightline,
    cells: &CellTextures,
) -> ([i128; 2], [f64; 2]) {
    let away = centre - &cells.origin;
    let whole = away.0.each_ref().map(|at| at >> cells.scale);
    let rest = (&away - &BigPoint(whole.each_ref().map(|at| at << cells.scale))).to_f64();
    let clamped =
        |at: BigInt| i128::try_from(at.clamp((-MAX_PLACES).into(), MAX_PLACES.into())).unwrap_or(0);
    (
        whole.map(clamped),
        [0, 1].map(|axis| (rest[axis] + fractions[axis]) / f64::from(cells.scale).exp2()),
    )
}

/// What the target shows along one axis.
struct AxisView {
    centre: i128,
    /// In cells, from `centre` to the target's first pixel.
    to_corner: f64,
    cells_per_pixel: f64,
    /// In cells, from the first pixel to the furthest.
    span: f64,
    /// A block is 2 to this power cells long.
    block_shift: u32,
}

impl AxisView {
    fn along_open_axis(&self) -> RegionAxis {
        let place_shift = self.block_shift.saturating_sub(TILE_SHIFT);
        let (cells_per_place, shift) = (f64::from(place_shift).exp2(), TILE_SHIFT + place_shift);
        // A spare tile at each end keeps the region's edges out of sight.
        let origin = (((self.centre + self.to_corner as i128) >> shift) - 1) << shift;
        let corner = ((self.centre - origin) as f64 + self.to_corner) / cells_per_place;
        let stride = self.cells_per_pixel / cells_per_place;
        let tiles = ((corner + self.span / cells_per_place) / f64::from(TILE_SIDE)).ceil() + 1.0;
        RegionAxis {
            origin,
            place_shift,
            block_shift: self.block_shift - place_shift,
            size: tiles * f64::from(TILE_SIDE),
            wraps: false,
            corner,
            stride,
            reach: stride,
            seam_opacity: 0.0,
        }
    }

    fn along_bounded_axis(&self, grid: Grid, axis: usize) -> RegionAxis {
        let origin = grid.rect().top_left.coordinates()[axis].into();
        let size = grid.size.sides()[axis] as f64;
        let mut along = RegionAxis {
            origin,
            place_shift: 0,
            block_shift: self.block_shift.min(LARGEST_BLOCK_SHIFT),
            size,
            wraps: grid.edges[axis] == Edge::Torus,
            corner: (self.centre - origin) as f64 + self.to_corner,
            stride: self.cells_per_pixel,
            reach: self.cells_per_pixel,
            seam_opacity: SEAM_OPACITY,
        };
        if along.wraps {
            // Seams that crowd each other fade, or they would hide the cells.
            along.seam_opacity *= (size / along.stride / 32.0 - 0.25).clamp(0.0, 1.0);
        }
        // A pixel may cover a thin torus hundreds of times over. One lap stands for all.
        if along.wraps && along.stride >= size {
            (along.corner, along.stride, along.reach) = (0.0, 0.0, size);
        }
        along
    }
}
