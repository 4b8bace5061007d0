//! One generation of a rule of long range, a region a core. Twin: `shaders/ltl`.
//!
//! Each row of a neighbourhood is the difference of two running totals of that row. Those lie along
//! the sides of the outline, so adding the totals up along a side's slope leaves two terms a side.

use std::array;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::tile::{EMPTY, Store, TileRows};
use crate::engine::bitslice::{age, alive};
use crate::engine::tiles::{Region, TILE_SIDE, TileAt, TileMap};
use crate::grid::States;
use crate::rule::{Larger, Outline};

/// A straight part of the outline, in running totals from the middle of the neighbourhood.
struct Side {
    /// Columns to the right for each row down.
    slope: i32,
    top: [i32; 2],
    rows: i32,
    is_added: bool,
}

fn sides(larger: &Larger) -> Vec<Side> {
    let side = |slope, top, rows, is_added| Side { slope, top, rows, is_added };
    let range = larger.range as i32;
    if larger.outline == Outline::Diamond {
        return vec![
            side(1, [1, -range], range + 1, true),
            side(1, [1 - range, 1], range, false),
            side(-1, [0, -range], range + 1, false),
            side(-1, [range, 1], range, true),
        ];
    }
    let rows = Vec::from_iter(larger.rows());
    let walls = |band: &[(i32, u32)]| {
        let (top, half_width, rows) = (band[0].0, band[0].1 as i32, band.len() as i32);
        [side(0, [half_width + 1, top], rows, true), side(0, [-half_width, top], rows, false)]
    };
    rows.chunk_by(|one, next| one.1 == next.1).flat_map(walls).collect()
}

/// A bit for each live cell in and around a region.
struct LiveBits {
    words: Vec<u32>,
    words_per_row: usize,
    /// Cells on each side of the region.
    margin: i32,
}

impl LiveBits {
    #[inline(always)]
    fn of(tiles: &TileMap, store: &Store, region: &Region, range: u32) -> Self {
        let (tiling, margin) = (tiles.tiling(), range as i32 + 2);
        let (page, offsets) = tiling.locate(region.rect.top_left);
        let sides = region.rect.size.sides().map(|side| side as i32 + 2 * margin);
        let [columns, rows] = [0, 1].map(|axis| {
            let (along, start) = (tiling.axes[axis], offsets[axis] as i32 - margin);
            let stretches = along.stretches(start..start + sides[axis]);
            Vec::from_iter(
                stretches.filter_map(|it| Some((along.page_beside(page[axis], it.lap)?, it))),
            )
        });
        let words_per_row = (sides[0] as usize).div_ceil(32);
        let mut words = vec![0; words_per_row * sides[1] as usize];
        for ((page_y, down), (page_x, across)) in
            rows.iter().flat_map(|row| columns.iter().map(move |it| (row, it)))
        {
            let Some(slot) = tiles.pages().slot_of([*page_x, *page_y]) else { continue };
            let planes =
                store.planes_of(tiling.number(TileAt { slot, index: [across.tile, down.tile] }));
            let (inside, shift) = (u128::MAX >> (128 - across.length), across.at % 32);
            for row in 0..down.length {
                let states = planes.map(|plane| plane[down.first + row]);
                let cells = alive(&states) >> across.first & inside;
                let [a, b, c, d]: [u32; 4] = bytemuck::cast(cells << shift);
                let carried = (cells >> 96 << shift >> 32) as u32;
                let row = &mut words[(down.at + row) * words_per_row..][..words_per_row];
                for (word, part) in row[across.at / 32..].iter_mut().zip([a, b, c, d, carried]) {
                    *word |= part;
                }
            }
        }
        Self { words, words_per_row, margin }
    }
}

/// The live cells before each one in its row, added to all those above it on a slope. Only differences
/// along the slope have a meaning.
struct Totals {
    slope: i32,
    margin: i32,
    newest_row: Vec<u32>,
    rows_done: usize,
    /// A ring buffer of the rows that one row of tiles needs, rounded up to a power of two.
    numbers: Vec<u32>,
    ring_mask: usize,
}

impl Totals {
    fn new(cells: &LiveBits, slope: i32) -> Self {
        let (margin, stride) = (cells.margin, 32 * cells.words_per_row);
        let rows = (2 * margin as usize + TILE_SIDE as usize).next_power_of_two();
        let (newest_row, numbers) = (vec![0; stride], vec![0; stride * rows]);
        Self { slope, margin, newest_row, rows_done: 0, numbers, ring_mask: rows - 1 }
    }

    /// Goes on down, as far as the region's rows above `bottom` need.
    #[inline(always)]
    fn extend(&mut self, cells: &LiveBits, bottom: i32) {
        let (row, end) = (&mut self.newest_row, (bottom + 2 * self.margin) as usize);
        for words in cells.words.chunks_exact(cells.words_per_row).take(end).skip(self.rows_done) {
            match self.slope {
                0 => {}
                1.. => row.rotate_right(1),
                _ => row.rotate_left(1),
            }
            let mut before = 0;
            for (totals, word) in row.as_chunks_mut::<32>().0.iter_mut().zip(words) {
                let below = |bit: usize| before + (word & ((1 << bit) - 1)).count_ones();
                *totals = array::from_fn(|bit| u32::wrapping_add(totals[bit], below(bit)));
                before += word.count_ones();
            }
            let start = (self.rows_done & self.ring_mask) * row.len();
            self.numbers[start..][..row.len()].copy_from_slice(row);
            self.rows_done += 1;
        }
    }

    /// Adds or takes away the numbers from a place in the region on.
    #[inline(always)]
    fn add_to(&self, counts: &mut [u32], [x, y]: [i32; 2], is_added: bool) {
        let start = ((y + self.margin) as usize & self.ring_mask) * self.newest_row.len();
        let numbers = &self.numbers[start + (x + self.margin) as usize..];
        let flip = if is_added { 0 } else { u32::MAX };
        for (count, number) in counts.iter_mut().zip(numbers) {
            *count = count.wrapping_add((number ^ flip).wrapping_sub(flip));
        }
    }
}

/// False, with the cells as they were, if it gave up.
pub fn pass(
    level: Level,
    tiles: &TileMap,
    store: &mut Store,
    larger: &Larger,
    gives_up: impl Fn() -> bool + Sync,
) -> bool {
    let (sides, shared) = (sides(larger), &*store);
    // Small enough for a core's cache, unless most of the work would then be margin.
    let regions = tiles.regions((4 * larger.range).div_ceil(TILE_SIDE).max(4), larger.range);
    let step = |region| dispatch!(level, _ => step_region(tiles, shared, larger, &sides, region));
    let stepped = regions.par_iter().map(|region| (!gives_up()).then(|| step(region)));
    let Some(stepped) = stepped.collect::<Option<Vec<_>>>() else { return false };
    for (tile, planes) in stepped.into_iter().flatten() {
        for (plane, cells) in planes.into_iter().enumerate() {
            store.replace(tile, plane, (cells != EMPTY).then(|| Box::new(cells)));
        }
    }
    true
}

#[inline(always)]
fn step_region(
    tiles: &TileMap,
    store: &Store,
    larger: &Larger,
    sides: &[Side],
    region: &Region,
) -> Vec<(usize, Vec<TileRows>)> {
    let cells = LiveBits::of(tiles, store, region, larger.range);
    let mut by_slope = match larger.outline {
        Outline::Diamond => vec![Totals::new(&cells, 1), Totals::new(&cells, -1)],
        Outline::Square | Outline::Circle => vec![Totals::new(&cells, 0)],
    };
    let (states, mut stepped) = (tiles.states(), Vec::new());
    let mut downwards = region.tiles.clone();
    downwards.sort_by_key(|&tile| tiles.rect_of(tile).top_left.y);
    for tile in downwards {
        let (rect, old) = (tiles.rect_of(tile), store.planes_of(tile));
        let [left, top] = (rect.top_left - region.rect.top_left).coordinates().map(|at| at as i32);
        for totals in &mut by_slope {
            totals.extend(&cells, top + rect.size.height as i32);
        }
        let mut new = vec![EMPTY; states.planes()];
        for (row, y) in (0..rect.size.height as usize).zip(top..) {
            let mut counts = [0; TILE_SIDE as usize];
            for &Side { slope, top: [dx, dy], rows, is_added } in sides {
                for (down, is_added) in [(rows - 1, is_added), (-1, !is_added)] {
                    let (totals, place) = (
                        &by_slope[usize::from(slope < 0)],
                        [left + dx + slope * down, y + dy + down],
                    );
                    totals.add_to(&mut counts[..rect.size.width as usize], place, is_added);
                }
            }
            let mut cells: [u128; States::MAX_PLANES] = old.map(|plane| plane[row]);
            let alive = alive(&cells);
            let lives = (alive & among(&counts, larger.survival.ends(), 1))
                | (!alive & among(&counts, larger.birth.ends(), 0));
            let inside = u128::MAX >> (u64::from(TILE_SIDE) - rect.size.width);
            age(&mut cells[..new.len()], lives & inside, states);
            new.iter_mut().zip(cells).for_each(|(plane, cells)| plane[row] = cells);
        }
        stepped.push((tile, new));
    }
    stepped
}

/// A bit for each count that, less `itself`, is in one of the spans.
#[inline(always)]
fn among(counts: &[u32; TILE_SIDE as usize], spans: &[[u32; 2]], itself: u32) -> u128 {
    let mut words = [0u32; 4];
    for &[first, last] in spans {
        for (word, counts) in words.iter_mut().zip(counts.as_chunks::<32>().0) {
            let is_in = |bit: usize| counts[bit].wrapping_sub(first + itself) <= last - first;
            let bits: [u32; 32] = array::from_fn(|bit| u32::from(is_in(bit)) << bit);
            *word |= bits.iter().fold(0, |word, bit| word | bit);
        }
    }
    bytemuck::cast(words)
}
