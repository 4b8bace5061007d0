//! How a grid is cut into pages, and a page into tiles.

use std::ops::Range;

use crate::grid::{CELLS_PER_WORD, Edge, Grid, Point, Rect};

pub const TILE_SIDE: u32 = 128;
pub const TILE_WORDS: u32 = TILE_SIDE / CELLS_PER_WORD;

/// A page's position among pages, along x and y.
pub type PagePlace = [i64; 2];

/// One direction of a page. An *offset* counts cells from the page's start.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// In cells: the whole grid's if it is bounded this way, and else one tile's.
    pub length: u32,
    /// Never joined.
    pub edge: Edge,
    /// The coordinate at which page 0 starts.
    pub origin: i64,
}

/// Cells that lie together along one axis of one tile.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// How many whole page lengths lie between the page's start and these cells.
    pub lap: i32,
    pub tile: u32,
    pub first: usize,
    pub length: usize,
    /// Counted from the start of the range that was asked for.
    pub at: usize,
}

impl Axis {
    fn of(grid: Grid, axis: usize) -> Self {
        let (length, origin) = match grid.sides()[axis] {
            Some(side) => (side as u32, grid.rect().top_left.coordinates()[axis]),
            None => (TILE_SIDE, 0),
        };
        let edge = if grid.edges[axis].is_border() { Edge::Dead } else { grid.edges[axis] };
        Self { length, edge, origin }
    }

    pub fn wraps(self) -> bool {
        self.edge == Edge::Torus
    }

    pub fn tiles(self) -> u32 {
        self.length.div_ceil(TILE_SIDE)
    }

    /// A bounded axis may end inside its last tile.
    pub fn cells_in(self, tile: u32) -> u32 {
        (self.length - tile * TILE_SIDE).min(TILE_SIDE)
    }

    /// The page that holds a coordinate, and the offset there.
    pub fn locate(self, coordinate: i64) -> (i64, u32) {
        match self.edge {
            Edge::Open => {
                let side = i64::from(TILE_SIDE);
                (coordinate.div_euclid(side), coordinate.rem_euclid(side) as u32)
            }
            _ => (0, (coordinate - self.origin) as u32),
        }
    }

    pub fn coordinate(self, page: i64, offset: u32) -> i64 {
        self.origin + page * i64::from(self.length) + i64::from(offset)
    }

    /// The page so many before or after this one; none past a dead edge.
    pub fn page_beside(self, page: i64, side: i32) -> Option<i64> {
        match self.edge {
            Edge::Open => Some(page + i64::from(side)),
            Edge::Torus => Some(page),
            Edge::Dead | Edge::Joined(_) => (side == 0).then_some(page),
        }
    }

    /// Whether an offset is before (−1), in (0) or after (1) the page.
    pub fn side_of(self, offset: i32) -> i32 {
        i32::from(offset >= self.length as i32) - i32::from(offset < 0)
    }

    /// Where the cells at these offsets are kept. They may wrap round a small torus many times.
    pub fn stretches(self, offsets: Range<i32>) -> impl Iterator<Item = Stretch> + Clone {
        let mut next = offsets.start;
        std::iter::from_fn(move || {
            let left = usize::try_from(offsets.end - next).ok().filter(|&left| left > 0)?;
            let offset = next.rem_euclid(self.length as i32) as u32;
            let (tile, first) = (offset / TILE_SIDE, offset % TILE_SIDE);
            let stretch = Stretch {
                lap: next.div_euclid(self.length as i32),
                tile,
                first: first as usize,
                length: left.min((self.cells_in(tile) - first) as usize),
                at: (next - offsets.start) as usize,
            };
            next += stretch.length as i32;
            Some(stretch)
        })
    }

    /// The side and the tile there of each tile from one offset to another.
    /// Twin: `tile_at` in `shaders/step/awake_tiles.wgsl`.
    pub fn tiles_over(self, first: i32, last: i32) -> impl Iterator<Item = (i32, u32)> + Clone {
        let (length, tiles) = (self.length as i32, self.tiles() as i32);
        let tile_at = |offset| {
            let side = self.side_of(offset);
            (offset - side * length).clamp(0, length - 1) / TILE_SIDE as i32 + side * tiles
        };
        (tile_at(first)..=tile_at(last)).map(move |tile| {
            let side = i32::from(tile >= tiles) - i32::from(tile < 0);
            (side, (tile - side * tiles) as u32)
        })
    }

    /// The page and tile of each tile from one coordinate to another.
    fn tiles_between(self, first: i64, last: i64) -> impl Iterator<Item = (i64, u32)> + Clone {
        let tiles = i64::from(self.tiles());
        let [first, last] = [first, last].map(|coordinate| {
            let (page, offset) = self.locate(coordinate);
            page * tiles + i64::from(offset / TILE_SIDE)
        });
        (first..=last).map(move |tile| (tile.div_euclid(tiles), tile.rem_euclid(tiles) as u32))
    }
}

/// A tile, by its page's slot and its column and row among the page's tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileAt {
    pub slot: u32,
    pub index: [u32; 2],
}

/// The division of a grid into pages and tiles.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    pub axes: [Axis; 2],
}

impl Tiling {
    /// The grid must be within an engine's size limit.
    pub fn of(grid: Grid) -> Self {
        Self { axes: [0, 1].map(|axis| Axis::of(grid, axis)) }
    }

    pub fn tiles_per_page(self) -> usize {
        self.axes[0].tiles() as usize * self.axes[1].tiles() as usize
    }

    /// Tiles are numbered slot by slot, and in reading order within a page.
    pub fn number(self, TileAt { slot, index: [column, row] }: TileAt) -> usize {
        slot as usize * self.tiles_per_page() + (row * self.axes[0].tiles() + column) as usize
    }

    pub fn tile_at(self, tile: usize) -> TileAt {
        let (per_page, across) = (self.tiles_per_page() as u32, self.axes[0].tiles());
        let within = tile as u32 % per_page;
        TileAt { slot: tile as u32 / per_page, index: [within % across, within / across] }
    }

    /// The page that holds a cell, and the cell's offsets there.
    pub fn locate(self, cell: Point) -> (PagePlace, [u32; 2]) {
        let [(page_x, x), (page_y, y)] =
            [0, 1].map(|axis| self.axes[axis].locate(cell.coordinates()[axis]));
        ([page_x, page_y], [x, y])
    }

    pub fn rect_of(self, page: PagePlace, index: [u32; 2]) -> Rect {
        let start = |axis: usize| self.axes[axis].coordinate(page[axis], index[axis] * TILE_SIDE);
        let side = |axis: usize| u64::from(self.axes[axis].cells_in(index[axis]));
        Rect { top_left: [0, 1].map(start).into(), size: [0, 1].map(side).into() }
    }

    /// The page and index of every tile that a rectangle inside the grid touches.
    pub fn tiles_in(self, rect: Rect) -> impl Iterator<Item = (PagePlace, [u32; 2])> {
        let (first, last) = (rect.top_left, rect.bottom_right());
        let columns = self.axes[0].tiles_between(first.x, last.x);
        self.axes[1].tiles_between(first.y, last.y).flat_map(move |(page_y, row)| {
            columns.clone().map(move |(page_x, column)| ([page_x, page_y], [column, row]))
        })
    }
}
