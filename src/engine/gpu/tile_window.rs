//! Laying the tiles of a dense raster out in order, which spares the shader its page table.

use crate::engine::HostRaster;
use crate::engine::tiles::{TILE_SIDE, Tiling};
use crate::grid::Point;

/// Emptier windows would cost more to upload than they save.
const MAX_TILES_PER_OCCUPIED: usize = 4;

/// A rectangle of a bounded grid's tiles. It may go on past the last column or row, at the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileWindow {
    pub first: [u32; 2],
    pub size: [u32; 2],
    /// The tiles along each side of the grid.
    pub lap: [u32; 2],
    corner: Point,
}

impl TileWindow {
    /// The smallest around a raster's tiles; none unless they fill much of it.
    pub fn around(raster: &HostRaster) -> Option<Self> {
        let grid = Some(raster.grid).filter(|grid| grid.is_bounded())?;
        let lap = Tiling::of(grid).axes.map(|axis| axis.tiles());
        let whole = Self { first: [0; 2], size: lap, lap, corner: grid.rect().top_left };
        let mut is_used = lap.map(|tiles| vec![false; tiles as usize]);
        for &(top_left, _) in &raster.tiles {
            let [x, y] = whole.place_of(top_left);
            (is_used[0][x as usize], is_used[1][y as usize]) = (true, true);
        }
        let [(left, width), (top, height)] =
            [shortest_arc(&is_used[0])?, shortest_arc(&is_used[1])?];
        let is_dense =
            width as usize * height as usize <= MAX_TILES_PER_OCCUPIED * raster.tiles.len();
        is_dense.then_some(Self { first: [left, top], size: [width, height], ..whole })
    }

    /// The column and row in it of the tile that starts at this cell.
    pub fn place_of(self, top_left: Point) -> [u32; 2] {
        let index = (top_left - self.corner).coordinates().map(|cells| cells as u32 / TILE_SIDE);
        [0, 1].map(|axis| (index[axis] + self.lap[axis] - self.first[axis]) % self.lap[axis])
    }
}

/// The start and the length of the shortest stretch of a ring that has all its used places.
fn shortest_arc(is_used: &[bool]) -> Option<(u32, u32)> {
    let lap = is_used.len() as u32;
    let used = Vec::from_iter((0..lap).filter(|&place| is_used[place as usize]));
    let direct = (*used.first()?, used.last()? - used[0] + 1);
    let round = used.windows(2).map(|gap| (gap[1], gap[0] + lap - gap[1] + 1));
    [direct].into_iter().chain(round).min_by_key(|&(_, length)| length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arc_goes_round_only_if_that_is_shorter() {
        let arc = |ring: &str| shortest_arc(&Vec::from_iter(ring.chars().map(|it| it == '#')));
        assert_eq!(
            ["....", ".##.", "####", "#..#.##"].map(arc),
            [None, Some((1, 2)), Some((0, 4)), Some((3, 5))]
        );
    }
}
