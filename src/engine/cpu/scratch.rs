//! A run of tiles side by side, copied out with the cells around it so that it can be stepped alone.

use std::ops::Range;

use super::tile::{Store, TileRows};
use crate::engine::bitslice::PlaneRows;
use crate::engine::tiles::{Axis, Stretch, TILE_SIDE, TILE_WORDS, TileAt, TileMap};
use crate::grid::{CELLS_PER_WORD, Edge};

/// Words in the widest vector. A scratch buffer starts on a multiple of this, with as many spare each end.
pub const PADDING: usize = 16;
const WORDS_PER_TILE: usize = TILE_WORDS as usize;

/// Two generations of rows, each with the words of one plane after another. A plane has one word before
/// the run's cells and one after, and there are `depth` rows above and below. Errors creep in from there
/// by one cell a generation.
#[derive(Default)]
pub struct ScratchBuffer {
    words: Vec<u32>,
    /// Where each generation starts in `words`, padding included. The current one is first.
    starts: [usize; 2],
    depth: usize,
    height: usize,
    /// Words in one plane of a row: a whole number of vectors.
    pub width: usize,
    /// Words from one row to the next.
    pub stride: usize,
    /// The only rows in which a cell can come alive.
    busy_rows: Range<usize>,
    /// The words at dead edges, with the cells of each that are inside.
    edge_words: Vec<(usize, u32)>,
}

impl ScratchBuffer {
    #[inline(always)]
    pub fn load(
        &mut self,
        tiles: &TileMap,
        store: &Store,
        run: &[usize],
        depth: u32,
        lanes: usize,
    ) {
        let (tiling, reach, planes) = (tiles.tiling(), depth as i32, tiles.states().planes());
        let [across, down] = tiling.axes;
        let [first, last] = [run[0], run[run.len() - 1]].map(|tile| tiling.tile_at(tile));
        let (left, top) = (first.index[0] * TILE_SIDE, (first.index[1] * TILE_SIDE) as i32);
        let last_width = across.cells_in(last.index[0]);
        let right = (last.index[0] * TILE_SIDE + last_width) as i32;
        let bottom = top + down.cells_in(first.index[1]) as i32;
        self.lay_out(
            depth as usize,
            (bottom - top) as usize,
            (run.len() * WORDS_PER_TILE + 2).next_multiple_of(lanes),
            planes,
        );

        let after_run = (CELLS_PER_WORD + (run.len() as u32 - 1) * TILE_SIDE + last_width) as usize;
        let margins = [
            (first, left as i32 - reach, (CELLS_PER_WORD - depth) as usize),
            (last, right, after_run),
        ];
        let stretches = down.stretches(top - reach..bottom + reach);
        for (rows, plane) in stretches.flat_map(|rows| (0..planes).map(move |plane| (rows, plane)))
        {
            let first_word = plane * self.width;
            let source = |from: TileAt, lap: i32, column| {
                let slot = tiles.pages().beside(from.slot, [lap.signum(), rows.lap.signum()])?;
                let tile =
                    store.get(tiling.number(TileAt { slot, index: [column, rows.tile] }), plane)?;
                Some(&tile[rows.first..][..rows.length])
            };
            for (place, &tile) in run.iter().enumerate() {
                let at = tiling.tile_at(tile);
                let word = first_word + 1 + place * WORDS_PER_TILE;
                self.copy_whole(source(at, 0, at.index[0]).unwrap_or(&[]), rows.at, word);
            }
            for (from, start, column) in margins {
                for part in across.stretches(start..start + reach) {
                    let cells = source(from, part.lap, part.tile).unwrap_or(&[]);
                    self.copy_part(cells, rows.at, part, 32 * first_word + column + part.at);
                }
            }
        }
        self.find_edges(across, left);
        self.find_busy_rows(down, top);
    }

    #[inline(always)]
    fn lay_out(&mut self, depth: usize, height: usize, width: usize, planes: usize) {
        (self.depth, self.height, self.width, self.stride) = (depth, height, width, width * planes);
        let length = self.length().next_multiple_of(PADDING);
        self.words.resize(self.words.len().max(2 * length + PADDING), 0);
        let aligned = self.words.as_ptr().align_offset(PADDING * size_of::<u32>()).min(PADDING);
        self.starts = [aligned, aligned + length];
        self.words[aligned..][..length].fill(0);
    }

    pub fn rows(&self) -> usize {
        self.height + 2 * self.depth
    }

    fn length(&self) -> usize {
        self.rows() * self.stride + 2 * PADDING
    }

    #[inline(always)]
    fn rows_from(&mut self, row: usize) -> impl Iterator<Item = &mut [u32]> {
        self.words[self.starts[0] + PADDING + row * self.stride..].chunks_exact_mut(self.stride)
    }

    #[inline(always)]
    fn copy_whole(&mut self, source: &[u128], row: usize, word: usize) {
        for (words, &cells) in self.rows_from(row).zip(source) {
            let cells: [u32; WORDS_PER_TILE] = bytemuck::cast(cells);
            words[word..][..WORDS_PER_TILE].copy_from_slice(&cells);
        }
    }

    #[inline(always)]
    fn copy_part(&mut self, source: &[u128], row: usize, part: Stretch, column: usize) {
        let (word, shift) = (column / 32, column % 32);
        let mask = (1 << part.length) - 1;
        for (words, &cells) in self.rows_from(row).zip(source) {
            let cells = ((cells >> part.first) as u64 & mask) << shift;
            words[word] |= cells as u32;
            if shift + part.length > 32 {
                words[word + 1] |= (cells >> 32) as u32;
            }
        }
    }

    fn find_edges(&mut self, across: Axis, left: u32) {
        self.edge_words.clear();
        if across.edge == Edge::Dead {
            let end = (across.length - left + CELLS_PER_WORD) as usize;
            self.edge_words.extend((left == 0).then_some((0, 0)));
            self.edge_words
                .extend((end / 32 < self.width).then(|| (end / 32, (1 << (end % 32)) - 1)));
        }
    }

    #[inline(always)]
    fn find_busy_rows(&mut self, down: Axis, top: i32) {
        let (depth, all) = (self.depth, self.rows());
        let cells = &self.words[self.starts[0] + PADDING..][..all * self.stride];
        let is_occupied = |row: &[u32]| row.iter().fold(0, |any, word| any | word) != 0;
        let first = cells.chunks_exact(self.stride).position(is_occupied);
        let last = cells.chunks_exact(self.stride).rposition(is_occupied);
        let (mut start, mut end) = first
            .zip(last)
            .map_or((0, 0), |(first, last)| (first.saturating_sub(depth), last + 1 + depth));
        if down.edge == Edge::Dead {
            start = start.max(depth.saturating_sub(top as usize));
            end = end.min(depth + down.length as usize - top as usize);
        }
        self.busy_rows = start..end;
        // Rows that are never written must read as empty in both generations.
        if start > 0 || end < all {
            let length = self.length();
            self.words[self.starts[1]..][..length].fill(0);
        }
    }

    /// The rows that the `generation`th step, counted from 1, has to make.
    pub fn rows_to_step(&self, generation: usize) -> Range<usize> {
        self.busy_rows.start.max(generation)..self.busy_rows.end.min(self.rows() - generation)
    }

    /// The current generation and the next, each with its padding.
    pub fn generations(&mut self) -> (&[u32], &mut [u32]) {
        let ranges = self.starts.map(|start| start..start + self.length());
        let [current, next] = self.words.get_disjoint_mut(ranges).expect("laid out apart");
        (current, next)
    }

    /// The current generation, for stepping in place. `columns` is room for which cells are inside the grid.
    pub fn plane_rows<'a>(&'a mut self, columns: &'a mut Vec<u32>) -> PlaneRows<'a> {
        columns.clear();
        columns.resize(self.width, u32::MAX);
        self.edge_words.iter().for_each(|&(word, inside)| columns[word] &= inside);
        let length = self.rows() * self.stride;
        let words = &mut self.words[self.starts[0] + PADDING..][..length];
        PlaneRows { words, columns, rows: self.busy_rows.clone() }
    }

    /// Makes the next generation the current one.
    #[inline(always)]
    pub fn turn(&mut self) {
        self.starts.swap(0, 1);
        for index in 0..self.edge_words.len() {
            let ((word, inside), rows) = (self.edge_words[index], self.rows());
            let cells = &mut self.words[self.starts[0] + PADDING..][..rows * self.stride];
            cells.chunks_exact_mut(self.width).for_each(|plane| plane[word] &= inside);
        }
    }

    /// Copies out one plane of one tile of the run, which is `width` cells wide.
    #[inline(always)]
    pub fn unload(&mut self, place: usize, plane: usize, width: u32, tile: &mut TileRows) {
        let word = plane * self.width + 1 + place * WORDS_PER_TILE;
        let inside = u128::MAX >> (TILE_SIDE - width);
        let (rows, below) = tile.split_at_mut(self.height);
        for (cells, words) in rows.iter_mut().zip(self.rows_from(self.depth)) {
            let words = &words[word..][..WORDS_PER_TILE];
            *cells = bytemuck::pod_read_unaligned::<u128>(bytemuck::cast_slice(words)) & inside;
        }
        below.fill(0);
    }
}
