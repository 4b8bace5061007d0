//! One generation of a rule of long range, a region a core. Twin: `shaders/ltl`.

use std::array;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::sides::StencilSide;
use super::tile::{EMPTY, Store, TileRows};
use super::totals::{Count, RowCounts, Totals};
use crate::engine::bitslice::{age, alive};
use crate::engine::tiles::{Region, TILE_SIDE, TileAt, TileMap};
use crate::grid::States;
use crate::rule::{Larger, Stencil};

/// A row of a tile, by plane.
type RowStates = [u128; States::MAX_PLANES];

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
        counted: impl Fn(&[u128]) -> u128,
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
            let (planes, mut states) = (&planes[..tiles.states().planes()], RowStates::default());
            let (inside, shift) = (u128::MAX >> (128 - across.length), across.at % 32);
            for row in 0..down.length {
                read_row(planes, down.first + row, &mut states);
                let cells = counted(&states[..planes.len()]) >> across.first & inside;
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

/// The cells whose states weigh so much more than empty space, with their totals.
struct Layer<N> {
    weight: i32,
    cells: LiveBits,
    /// For the slopes -1, 0 and 1, if a side has them.
    totals: [Option<Totals<N>>; 3],
}

impl<N: Count> Layer<N> {
    #[inline(always)]
    fn all(
        tiles: &TileMap,
        store: &Store,
        stencil: &Stencil,
        slopes: [bool; 3],
        region: &Region,
    ) -> Vec<Self> {
        let layer = |weight, cells: LiveBits| {
            let totals =
                |at: usize| Totals::new(32 * cells.words_per_row, cells.margin, at as i32 - 1);
            Self { weight, totals: array::from_fn(|at| slopes[at].then(|| totals(at))), cells }
        };
        if stencil.state_weights.is_empty() {
            return vec![layer(1, LiveBits::of(tiles, store, region, stencil.reach(), alive))];
        }
        let weigh = |state: &u8| stencil.weight_of_state(*state) - stencil.weight_of_state(0);
        let mut states = Vec::from_iter((1..=tiles.states().last()).filter(|it| weigh(it) != 0));
        states.sort_by_key(weigh);
        let of_states = |states: &[u8]| {
            let counted = |row: &[u128]| states.iter().fold(0, |any, &it| any | in_state(row, it));
            layer(weigh(&states[0]), LiveBits::of(tiles, store, region, stencil.reach(), counted))
        };
        states.chunk_by(|one, next| weigh(one) == weigh(next)).map(of_states).collect()
    }

    /// Lists what the counts of a row of the region add up.
    #[inline(always)]
    fn add_terms<'a>(&'a self, y: i32, sides: &[StencilSide], terms: &mut Vec<Term<'a, N>>) {
        for &StencilSide { slope, top: [dx, dy], rows, weight } in sides {
            let totals = self.totals[(slope + 1) as usize].as_ref().expect("each slope has totals");
            let [last, before] =
                [rows - 1, -1].map(|down| totals.from([dx + slope * down, y + dy + down]));
            terms.push(match self.weight * weight {
                -1 => Term { added: before, taken: last, weight: 1 },
                weight => Term { added: last, taken: before, weight },
            });
        }
    }
}

/// One side's part of the counts of a row of the region: a multiple of the difference of two totals.
struct Term<'a, N> {
    added: &'a [N],
    taken: &'a [N],
    weight: i32,
}

fn in_state(row: &[u128], state: u8) -> u128 {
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
    let regions = tiles.regions((4 * range).div_ceil(TILE_SIDE).max(8), range);
    // Twice as many counts fit a vector if 16 bits tell them all apart.
    let step = |region| match larger.stencil.largest_count() < i16::MAX.into() {
        true => {
            dispatch!(level, simd => step_region::<u16, _>(simd, tiles, shared, larger, sides, region))
        }
        false => {
            dispatch!(level, simd => step_region::<u32, _>(simd, tiles, shared, larger, sides, region))
        }
    };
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
fn read_row(planes: &[&TileRows], row: usize, states: &mut RowStates) {
    for (cells, plane) in states.iter_mut().zip(planes) {
        *cells = plane[row];
    }
}

/// It goes along each row across all its tiles, so that the totals are read as soon as they are made.
#[inline(always)]
fn step_region<N: Count, S: Simd>(
    simd: S,
    tiles: &TileMap,
    store: &Store,
    larger: &Larger,
    sides: &[Vec<StencilSide>],
    region: &Region,
) -> Vec<(usize, Vec<TileRows>)> {
    let slopes = [-1, 0, 1].map(|slope| sides.iter().flatten().any(|side| side.slope == slope));
    let mut layers = Layer::<N>::all(tiles, store, &larger.stencil, slopes, region);
    let (amid_nothing, states) = (N::of(larger.stencil.count_amid(0)), tiles.states());
    let births = N::spans(larger.birth.ends(), 0);
    let survivals = N::spans(larger.survival.ends(), larger.stencil.surplus());
    let place = |&tile: &usize| {
        let rect = tiles.rect_of(tile);
        let [left, top] =
            (rect.top_left - region.rect.top_left).coordinates().map(|at| at as usize);
        (top, left, rect.size, store.planes_of(tile), (tile, vec![EMPTY; states.planes()]))
    };
    let mut placed = Vec::from_iter(region.tiles.iter().map(place));
    placed.sort_unstable_by_key(|&(top, left, ..)| (top, left));
    let mut lives = vec![0; placed.len()];
    for shelf in placed.chunk_by_mut(|one, next| one.0 == next.0) {
        for (row, y) in (0..shelf[0].2.height as usize).zip(shelf[0].0 as i32..) {
            for Layer { cells, totals, .. } in &mut layers {
                for totals in totals.iter_mut().flatten() {
                    totals.extend_to(y, &cells.words);
                }
            }
            for (turn, own) in sides.iter().enumerate() {
                let mut terms = Vec::with_capacity(own.len() * layers.len());
                layers.iter().for_each(|layer| layer.add_terms(y, own, &mut terms));
                for ((_, left, size, old, (_, new)), lives) in shelf.iter_mut().zip(&mut lives) {
                    let counts = counts_from(*left, &terms, amid_nothing);
                    let mut cells = RowStates::default();
                    read_row(&old[..new.len()], row, &mut cells);
                    let cells = &mut cells[..new.len()];
                    let verdicts = (alive(cells) & N::among(simd, &counts, &survivals))
                        | (!alive(cells) & N::among(simd, &counts, &births));
                    // A tile's first cell is even, and the second turn is for the odd ones.
                    let odd = (u128::MAX / 3) << ((row + 1) % 2);
                    *lives = if turn == 0 { verdicts } else { *lives & !odd | verdicts & odd };
                    age(cells, *lives & u128::MAX >> (u64::from(TILE_SIDE) - size.width), states);
                    new.iter_mut().zip(cells).for_each(|(plane, cells)| plane[row] = *cells);
                }
            }
        }
    }
    placed.into_iter().map(|(.., stepped)| stepped).collect()
}

/// Those of a tile's row.
#[inline(always)]
fn counts_from<N: Count>(left: usize, terms: &[Term<'_, N>], amid_nothing: N) -> RowCounts<N> {
    let mut counts = [amid_nothing; TILE_SIDE as usize];
    for Term { added, taken, weight } in terms {
        let [added, taken]: [&RowCounts<N>; 2] =
            [added, taken].map(|it| it[left..].first_chunk().expect("the totals are padded"));
        // Multiplying is slower.
        if *weight == 1 {
            for cell in 0..counts.len() {
                counts[cell] = counts[cell].wrapping_add(&added[cell].wrapping_sub(&taken[cell]));
            }
        } else {
            for cell in 0..counts.len() {
                let part = added[cell].wrapping_sub(&taken[cell]).wrapping_mul(&N::of(*weight));
                counts[cell] = counts[cell].wrapping_add(&part);
            }
        }
    }
    counts
}
