//! One generation of a rule of long range, a region a core. Twin: `shaders/ltl`.

use std::array;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::sides::StencilSide;
use super::tile::{EMPTY, Store, TileRows};
use crate::engine::bitslice::{age, alive};
use crate::engine::tiles::{Region, TILE_SIDE, TileAt, TileMap};
use crate::grid::States;
use crate::rule::{Larger, Stencil};

/// A row of a tile, by plane.
type RowStates = [u128; States::MAX_PLANES];
type RowCounts = [u32; TILE_SIDE as usize];

/// A bit for each cell in and around a region that is counted.
struct LiveBits {
    words: Vec<u32>,
    words_per_row: usize,
    /// Cells on each side of the region.
    margin: i32,
}

impl LiveBits {
    #[inline(always)]
    fn of(
        tiles: &TileMap,
        store: &Store,
        region: &Region,
        range: u32,
        counted: impl Fn(&RowStates) -> u128,
    ) -> Self {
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
                let cells = counted(&states) >> across.first & inside;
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

    /// Adds a multiple of the numbers from a place in the region on.
    #[inline(always)]
    fn add_to(&self, counts: &mut [u32], [x, y]: [i32; 2], weight: i32) {
        let start = ((y + self.margin) as usize & self.ring_mask) * self.newest_row.len();
        let pairs = counts.iter_mut().zip(&self.numbers[start + (x + self.margin) as usize..]);
        // Multiplying is slower.
        if weight.abs() == 1 {
            let flip = if weight > 0 { 0 } else { u32::MAX };
            for (count, number) in pairs {
                *count = count.wrapping_add((number ^ flip).wrapping_sub(flip));
            }
        } else {
            for (count, number) in pairs {
                *count = count.wrapping_add(number.wrapping_mul(weight as u32));
            }
        }
    }
}

/// The cells whose states weigh so much more than empty space, with their totals.
struct Layer {
    weight: i32,
    cells: LiveBits,
    /// For the slopes -1, 0 and 1, if a side has them.
    totals: [Option<Totals>; 3],
}

impl Layer {
    #[inline(always)]
    fn all(
        tiles: &TileMap,
        store: &Store,
        stencil: &Stencil,
        slopes: [bool; 3],
        region: &Region,
    ) -> Vec<Self> {
        let layer = |weight, cells| {
            let totals =
                array::from_fn(|at| slopes[at].then(|| Totals::new(&cells, at as i32 - 1)));
            Self { weight, cells, totals }
        };
        if stencil.state_weights.is_empty() {
            return vec![layer(
                1,
                LiveBits::of(tiles, store, region, stencil.reach(), |row| alive(row)),
            )];
        }
        let weigh = |state: &u8| stencil.weight_of_state(*state) - stencil.weight_of_state(0);
        let mut states = Vec::from_iter((1..=tiles.states().last()).filter(|it| weigh(it) != 0));
        states.sort_by_key(weigh);
        let of_states = |states: &[u8]| {
            let counted =
                |row: &RowStates| states.iter().fold(0, |any, &it| any | in_state(row, it));
            layer(weigh(&states[0]), LiveBits::of(tiles, store, region, stencil.reach(), counted))
        };
        states.chunk_by(|one, next| weigh(one) == weigh(next)).map(of_states).collect()
    }

    #[inline(always)]
    fn add_to(&self, counts: &mut [u32], [x, y]: [i32; 2], sides: &[StencilSide]) {
        for &StencilSide { slope, top: [dx, dy], rows, weight } in sides {
            let totals = self.totals[(slope + 1) as usize].as_ref().expect("each slope has totals");
            for (down, weight) in [(rows - 1, weight), (-1, -weight)] {
                totals.add_to(counts, [x + dx + slope * down, y + dy + down], self.weight * weight);
            }
        }
    }
}

fn in_state(row: &RowStates, state: u8) -> u128 {
    let matching =
        |(plane, &bits): (usize, &u128)| if state >> plane & 1 == 1 { bits } else { !bits };
    row.iter().enumerate().map(matching).fold(u128::MAX, |all, bits| all & bits)
}

/// False, with the cells as they were, if it gave up.
pub fn pass(
    level: Level,
    tiles: &TileMap,
    store: &mut Store,
    larger: &Larger,
    sides: &[Vec<StencilSide>],
    gives_up: impl Fn() -> bool + Sync,
) -> bool {
    let (range, shared) = (larger.stencil.reach(), &*store);
    // Small enough for a core's cache, unless most of the work would then be margin.
    let regions = tiles.regions((4 * range).div_ceil(TILE_SIDE).max(4), range);
    let step = |region| dispatch!(level, _ => step_region(tiles, shared, larger, sides, region));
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
    sides: &[Vec<StencilSide>],
    region: &Region,
) -> Vec<(usize, Vec<TileRows>)> {
    let slopes = [-1, 0, 1].map(|slope| sides.iter().flatten().any(|side| side.slope == slope));
    let mut layers = Layer::all(tiles, store, &larger.stencil, slopes, region);
    let (amid_nothing, surplus) = (larger.stencil.count_amid(0), larger.stencil.surplus());
    let (states, mut stepped) = (tiles.states(), Vec::new());
    let mut downwards = region.tiles.clone();
    downwards.sort_by_key(|&tile| tiles.rect_of(tile).top_left.y);
    for tile in downwards {
        let (rect, old) = (tiles.rect_of(tile), store.planes_of(tile));
        let [left, top] = (rect.top_left - region.rect.top_left).coordinates().map(|at| at as i32);
        for Layer { cells, totals, .. } in &mut layers {
            for totals in totals.iter_mut().flatten() {
                totals.extend(cells, top + rect.size.height as i32);
            }
        }
        let mut new = vec![EMPTY; states.planes()];
        for (row, y) in (0..rect.size.height as usize).zip(top..) {
            let mut cells: RowStates = old.map(|plane| plane[row]);
            let (alive, mut lives) = (alive(&cells), 0);
            for (turn, own) in sides.iter().enumerate() {
                let mut counts = [amid_nothing as u32; TILE_SIDE as usize];
                for layer in &layers {
                    layer.add_to(&mut counts[..rect.size.width as usize], [left, y], own);
                }
                let verdicts = (alive & among(&counts, larger.survival.ends(), surplus))
                    | (!alive & among(&counts, larger.birth.ends(), 0));
                // A tile's first cell is even.
                let alternate = (u128::MAX / 3) << ((row + turn) % 2);
                lives |= if sides.len() == 1 { verdicts } else { verdicts & alternate };
            }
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
fn among(counts: &RowCounts, spans: &[[i32; 2]], itself: i32) -> u128 {
    let mut words = [0u32; 4];
    for &[first, last] in spans {
        for (word, counts) in words.iter_mut().zip(counts.as_chunks::<32>().0) {
            let is_in = |bit: usize| {
                counts[bit].wrapping_sub((first + itself) as u32) <= (last - first) as u32
            };
            let bits: [u32; 32] = array::from_fn(|bit| u32::from(is_in(bit)) << bit);
            *word |= bits.iter().fold(0, |word, bit| word | bit);
        }
    }
    bytemuck::cast(words)
}
