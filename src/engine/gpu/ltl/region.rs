//! What the shaders are told about one region. Twin: `shaders/ltl/region.wgsl`.

use bytemuck::{Pod, Zeroable};

use crate::engine::gpu::layout::{Atlas, AtlasSlot};
use crate::engine::tiles::{NO_PAGE, Region, TileMap};
use crate::grid::CELLS_PER_WORD;
use crate::rule::{Larger, Outline, Spans, Stencil};

/// Lavapipe ends a thread's loops after 65,535 turns, and a row may take one for every span.
const MOST_TURNS: u32 = 1 << 15;
const TALLEST_STRIP: u32 = 2048;
const ROOM_FOR_SPANS: usize = (Spans::MOST + 1).next_power_of_two();

/// A region's shape and rule, as the shaders are told them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct RegionPlan {
    spans: [[u32; 4]; ROOM_FOR_SPANS],
    first_page: [i32; 2],
    first_offset: [u32; 2],
    page_step: [i32; 2],
    page_table_size: [u32; 2],
    size: [u32; 2],
    pub scratch_size: [u32; 2],
    margin: [u32; 2],
    span_count: u32,
    last_state: u32,
    strip_rows: u32,
    strips_across: u32,
    leans: u32,
    pub tile_count: u32,
    run_count: u32,
    turns: u32,
    padding: [u32; 2],
}

/// One tile of a region, as the shaders are told it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct RegionTile {
    corner: [u32; 2],
    size: [u32; 2],
    atlas_slot: AtlasSlot,
    padding: u32,
}

/// All that the shaders need to step one region.
pub struct RegionJob {
    pub plan: RegionPlan,
    pub page_table: Vec<u32>,
    pub tiles: Vec<RegionTile>,
}

impl RegionPlan {
    pub fn strips(&self) -> u32 {
        self.strips_across * self.size[1].div_ceil(self.strip_rows)
    }

    /// The bytes needed for the scratch, the verdicts and the half counts.
    pub fn scratch_bytes(&self) -> [usize; 3] {
        // A ragged tile reads a few verdicts past its last.
        let words = (self.size[0] + 2) * self.size[1] + 4;
        [16 * self.scratch_size[0] * self.scratch_size[1], 8 * words, self.leans * 128 * words]
            .map(|bytes| bytes as usize)
    }
}

impl RegionJob {
    /// It gives the shaders nothing to do.
    pub fn idle() -> Self {
        let plan = RegionPlan { strip_rows: 1, strips_across: 1, ..Zeroable::zeroed() };
        Self { plan, page_table: vec![NO_PAGE], tiles: vec![Zeroable::zeroed()] }
    }

    pub fn new(
        region: &Region,
        larger: &Larger,
        tiles: &TileMap,
        atlas: Atlas,
        threads_wanted: u32,
    ) -> Self {
        let (range, axes) = (larger.stencil.reach(), tiles.tiling().axes);
        let [width, height] = region.rect.size.sides().map(|side| side as u32);
        let words = width.div_ceil(CELLS_PER_WORD);
        // A slanting strip takes in a word that has only its last cell in the region.
        let margin = [range.next_multiple_of(CELLS_PER_WORD) + CELLS_PER_WORD, range];
        let scratch_size = [words + (margin[0] + range) / CELLS_PER_WORD + 1, height + 2 * range];

        let (page, offsets) = tiles.tiling().locate(region.rect.top_left);
        let start = [0, 1].map(|axis| offsets[axis] as i32 - margin[axis] as i32);
        let lap = |axis: usize, offset: i32| offset.div_euclid(axes[axis].length as i32);
        let laps = [0, 1].map(|axis| {
            let cells = [(scratch_size[0] + 1) * CELLS_PER_WORD, scratch_size[1]][axis];
            let all = lap(axis, start[axis])..=lap(axis, start[axis] + cells as i32);
            if tiles.grid().sides()[axis].is_some() { 0..=0 } else { all }
        });
        let places = laps[1].clone().flat_map(|y| laps[0].clone().map(move |x| [x, y]));
        let slot = |[x, y]: [i32; 2]| {
            tiles.pages().slot_of([page[0] + i64::from(x), page[1] + i64::from(y)])
        };

        let span_count = larger.birth.ends().len().max(larger.survival.ends().len()) as u32;
        let tallest = 1 << (MOST_TURNS / span_count.max(1)).ilog2();
        let strip_rows = strip_rows(&larger.stencil, words * height / threads_wanted).min(tallest);
        let leans = u32::from(larger.stencil.outline == Outline::Diamond);
        let plan = RegionPlan {
            spans: spans(larger),
            first_page: [0, 1].map(|axis| match axes[axis].wraps() {
                true => 0,
                false => lap(axis, start[axis]) - laps[axis].start(),
            }),
            first_offset: [0, 1]
                .map(|axis| start[axis].rem_euclid(axes[axis].length as i32) as u32),
            page_step: axes.map(|axis| (!axis.wraps()).into()),
            page_table_size: laps.clone().map(|laps| laps.count() as u32),
            size: [words, height],
            scratch_size,
            margin,
            span_count,
            last_state: tiles.states().last().into(),
            strip_rows,
            strips_across: words + leans * strip_rows / CELLS_PER_WORD,
            leans,
            tile_count: region.tiles.len() as u32,
            run_count: larger.stencil.runs(false).count() as u32,
            turns: larger.stencil.turns().count() as u32,
            padding: [0; 2],
        };
        let describe = |&tile| {
            let rect = tiles.rect_of(tile);
            let [x, y] = (rect.top_left - region.rect.top_left).coordinates().map(|at| at as u32);
            let size = rect.size.sides().map(|side| side as u32);
            RegionTile {
                corner: [x / CELLS_PER_WORD, y],
                size,
                atlas_slot: atlas.atlas_slot_of(tile),
                padding: 0,
            }
        };
        Self {
            plan,
            page_table: places.map(|place| slot(place).unwrap_or(NO_PAGE)).collect(),
            tiles: region.tiles.iter().map(describe).collect(),
        }
    }
}

/// A strip spends two ranges of rows on getting started, so it is worth making it at least one high.
fn strip_rows(stencil: &Stencil, rows_per_thread: u32) -> u32 {
    match stencil.outline {
        Outline::Square => {
            rows_per_thread.max(stencil.range).next_power_of_two().clamp(8, TALLEST_STRIP)
        }
        // A tall one would mostly be outside the region.
        Outline::Diamond => {
            (rows_per_thread / 8).max(stencil.range).next_multiple_of(CELLS_PER_WORD).min(512)
        }
        _ => 1,
    }
}

fn spans(larger: &Larger) -> [[u32; 4]; ROOM_FOR_SPANS] {
    let span = |spans: &Spans, index: usize, itself: i32| {
        spans
            .ends()
            .get(index)
            .map_or([i32::MAX, 0], |&[first, last]| [first + itself, last - first])
    };
    std::array::from_fn(|index| {
        bytemuck::cast([
            span(&larger.birth, index, 0),
            span(&larger.survival, index, larger.stencil.surplus()),
        ])
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::gpu::board_wgsl;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn structs_match_their_twins() {
        let source = board_wgsl(3) + &super::super::source(64);
        assert_twin!(&source, RegionTile { corner, size, atlas_slot, padding });
        assert_twin!(
            &source,
            RegionPlan {
                spans,
                first_page,
                first_offset,
                page_step,
                page_table_size,
                size,
                scratch_size,
                margin,
                span_count,
                last_state,
                strip_rows,
                strips_across,
                leans,
                tile_count,
                run_count,
                turns,
                padding
            }
        );
    }
}
