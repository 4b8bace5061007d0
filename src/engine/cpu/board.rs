//! One generation on the host, and reading it.

use std::hash::BuildHasher;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::tile::{EMPTY, Store};
use super::windows::Squares;
use crate::engine::raster::pack_block;
use crate::engine::tiles::{Patch, TILE_SIDE, TileMap};
use crate::engine::{Detail, EngineError, HostRaster, Measure, ViewArea};
use crate::grid::{BigPoint, Cells, Edge, Rect};

/// Fewer tiles are done before another core would have woken.
const TILES_PER_CORE: usize = 256;

/// The tiles of one generation, with their bookkeeping.
#[derive(Clone)]
pub struct HostBoard {
    pub tiles: TileMap,
    pub store: Store,
    /// For each tile that the last pass woke, the squares that it woke. Any other awake tile is all awake.
    pub awake_squares: Vec<Squares>,
}

impl HostBoard {
    pub fn new(tiles: TileMap) -> Self {
        Self { tiles, store: Store::default(), awake_squares: Vec::new() }
    }

    /// Brings the tallies up to date.
    pub fn count(&mut self, vectors: Level) {
        let uncounted: Vec<usize> = self.tiles.uncounted().ones().collect();
        let tally = |&tile: &usize| dispatch!(vectors, _ => self.store.tally(tile));
        let tallies: Vec<_> =
            uncounted.par_iter().with_min_len(TILES_PER_CORE).map(tally).collect();
        for (tile, tally) in uncounted.into_iter().zip(tallies) {
            self.tiles.note_tally(tile, tally);
            if tally.population == 0 {
                self.store.free(tile);
            }
        }
    }

    /// See [`TileMap::keep_margins`]. The pages that it adds are awake, but most have nothing near them.
    pub fn keep_margins(&mut self) -> Result<(), EngineError> {
        let mut added = self.tiles.awake().clone();
        self.tiles.keep_margins(&mut self.store)?;
        if self.tiles.grid().edge() == Edge::Open {
            added.symmetric_difference_with(self.tiles.awake());
            added.ones().for_each(|tile| self.tiles.let_sleep_if_alone(tile));
        }
        Ok(())
    }

    /// Adds the cells of some tiles to a set.
    pub fn read(&self, tiles: impl IntoIterator<Item = usize>, cells: &mut Cells) {
        for tile in tiles {
            for plane in 0..self.tiles.states().planes() {
                if let Some(rows) = self.store.get(tile, plane) {
                    self.tiles.add_cells_of(tile, plane, rows.iter().copied(), cells);
                }
            }
        }
    }

    pub fn population_in(&self, rect: Rect) -> u64 {
        let (known, rest) = self.tiles.known_population_in(rect);
        let in_part = |(tile, Patch { first, last })| {
            let columns = u128::MAX >> (TILE_SIDE - 1 - last[0]) & u128::MAX << first[0];
            let rows = &self.store.occupied(tile)[first[1] as usize..=last[1] as usize];
            u64::from(rows.iter().map(|row| (row & columns).count_ones()).sum::<u32>())
        };
        known + rest.into_iter().map(in_part).sum::<u64>()
    }

    pub fn measure(&self) -> Measure {
        let mut measure = Measure::default();
        for tile in self.tiles.perhaps_occupied() {
            let planes = &self.store.planes_of(tile)[..self.tiles.states().planes()];
            let population: u32 = self.store.occupied(tile).iter().map(|it| it.count_ones()).sum();
            let place = self.tiles.rect_of(tile).top_left;
            measure.add(population.into(), (place, FxBuildHasher.hash_one(planes)));
        }
        measure
    }

    pub fn raster(&self, area: &ViewArea) -> HostRaster {
        let (grid, states) = (self.tiles.grid(), self.tiles.states());
        let parts = area.pieces(grid).flat_map(|piece| self.tiles.occupied_parts_of(piece));
        let mut tiles = Vec::from_iter(parts.map(|(tile, _)| tile));
        tiles.sort_unstable();
        tiles.dedup();
        let detail = Detail::for_shift(area.shift);
        let length = detail.words_per_tile(states);
        let mut words = vec![0; tiles.len() * length];
        let each = words.par_chunks_mut(length.max(1)).zip(&tiles).with_min_len(TILES_PER_CORE);
        each.for_each(|(words, &tile)| match detail {
            Detail::Blocks(shift) => self.count_blocks(tile, shift, words),
            Detail::Cells | Detail::Population => {
                let planes = words.chunks_mut(length / states.planes());
                for (words, rows) in planes.zip(self.store.planes_of(tile)) {
                    words.copy_from_slice(bytemuck::cast_slice(rows));
                }
            }
        });
        let summary = |tile| (self.tiles.rect_of(tile).top_left, self.tiles.population_of(tile));
        let tiles = tiles.into_iter().map(summary).collect();
        HostRaster { grid, states, detail, origin: BigPoint::default(), scale: 0, tiles, words }
    }

    fn count_blocks(&self, tile: usize, shift: u32, blocks: &mut [u32]) {
        let planes = self.tiles.states().planes();
        add_block_counts(&self.store.occupied(tile), shift, 1, blocks);
        if planes > 1 {
            let mut sums = vec![0; blocks.len()];
            for plane in 0..planes {
                let rows = self.store.get(tile, plane).unwrap_or(&EMPTY);
                add_block_counts(rows, shift, 1 << plane, &mut sums);
            }
            let commonest = self.commonest_states(tile, shift, blocks.to_vec());
            for ((count, sum), state) in blocks.iter_mut().zip(sums).zip(commonest) {
                *count = pack_block(*count, (sum - *count) as f32 / *count as f32, state, planes);
            }
        }
    }

    /// [`commonest_state`](crate::grid::commonest_state) for all the blocks at once. `left` has their counts.
    fn commonest_states(&self, tile: usize, shift: u32, mut left: Vec<u32>) -> Vec<u8> {
        let (mut cells, mut states) = (self.store.occupied(tile), vec![0; left.len()]);
        let (side, across) = (1 << shift, (TILE_SIDE >> shift) as usize);
        for plane in (0..self.tiles.states().planes()).rev() {
            let (rows, mut ones) =
                (self.store.get(tile, plane).unwrap_or(&EMPTY), vec![0; left.len()]);
            let marked: [u128; TILE_SIDE as usize] = std::array::from_fn(|y| cells[y] & rows[y]);
            add_block_counts(&marked, shift, 1, &mut ones);
            let mut chosen = vec![0; across];
            for (at, ones) in ones.into_iter().enumerate() {
                if 2 * ones > left[at] {
                    states[at] |= 1 << plane;
                    chosen[at / across] |= u128::MAX >> (128 - side) << (at % across * side);
                }
                left[at] = ones.max(left[at] - ones);
            }
            (0..cells.len()).for_each(|y| cells[y] &= !(rows[y] ^ chosen[y >> shift]));
        }
        states
    }
}

/// Adds `weight` to a block for each cell in it. All the bytes of a row are counted at once, by the
/// sideways addition of Warren's *Hacker's Delight*, section 5-1.
fn add_block_counts(rows: &[u128], shift: u32, weight: u32, blocks: &mut [u32]) {
    let in_bytes = |&row: &u128| {
        let pairs = row - (row >> 1 & (u128::MAX / 3));
        let nibbles = (pairs & (u128::MAX / 5)) + (pairs >> 2 & (u128::MAX / 5));
        (nibbles + (nibbles >> 4)) & (u128::MAX / 17)
    };
    let (across, coarser) = ((TILE_SIDE >> shift) as usize, shift - Detail::MIN_BLOCK_SHIFT);
    for (y, band) in rows.chunks(8).enumerate() {
        let counts = band.iter().map(in_bytes).sum::<u128>().to_le_bytes();
        for (x, count) in counts.into_iter().enumerate() {
            blocks[(y >> coarser) * across + (x >> coarser)] += weight * u32::from(count);
        }
    }
}
