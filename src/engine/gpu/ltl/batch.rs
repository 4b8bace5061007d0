//! What the shaders are told about the regions of one dispatch. Twin: `shaders/ltl/region.wgsl`.

use bytemuck::{Pod, Zeroable};

use super::method::Method;
use crate::engine::tiles::{NO_PAGE, Region, TileMap};
use crate::grid::{CELLS_PER_WORD, Edge};
use crate::rule::{Larger, Spans};

const CELLS_PER_PAIR: u32 = 2 * CELLS_PER_WORD;
const ROOM_FOR_SPANS: usize = (Spans::MOST + 1).next_power_of_two();
/// Pairs of words, and rows. A row of the scratch texture is one block.
pub const BLOCK_SIZE: [u32; 2] = [8, 64];
/// Every adapter has textures of so many rows, and two of the largest regions fit.
const MOST_BLOCKS: u32 = 2048;
/// A diamond takes 128 bytes for each, and must fit WebGPU's least limit on a buffer.
const MOST_VERDICT_WORDS: u32 = 600_000;

/// A rule, and the grid's edges.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Counting {
    spans: [[i32; 4]; ROOM_FOR_SPANS],
    page_step: [i32; 2],
    is_open: [u32; 2],
    margin: [u32; 2],
    range: u32,
    span_count: u32,
    last_state: u32,
    run_count: u32,
    turns: u32,
    padding: u32,
}

/// A region's shape, and where its cells are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct RegionPlan {
    first_page: [i32; 2],
    first_offset: [u32; 2],
    own_page: [u32; 2],
    own_offset: [u32; 2],
    page_table_size: [u32; 2],
    size: [u32; 2],
    scratch_size: [u32; 2],
    first_block: u32,
    blocks_across: u32,
    page_table_start: u32,
    verdicts_start: u32,
    strip_rows: u32,
    strips_across: u32,
}

/// Regions that share the scratch texture, and so their dispatches.
#[derive(Default)]
pub struct Batch {
    pub regions: Vec<RegionPlan>,
    pub page_table: Vec<u32>,
    pub blocks: u32,
    pub verdict_words: u32,
    /// The most that any of them has.
    pub scratch_rows: u32,
    pub strips: u32,
}

impl Counting {
    pub fn new(larger: &Larger, method: Method, tiles: &TileMap) -> Self {
        let (stencil, axes) = (&larger.stencil, tiles.tiling().axes);
        let span = |spans: &Spans, index: usize, itself: i32| {
            spans
                .ends()
                .get(index)
                .map_or([0; 2], |&[first, last]| [first + itself, last + itself + 1])
        };
        let spans = |index| {
            [span(&larger.birth, index, 0), span(&larger.survival, index, stencil.surplus())]
        };
        Self {
            spans: std::array::from_fn(|index| bytemuck::cast(spans(index))),
            page_step: axes.map(|axis| (!axis.wraps()).into()),
            is_open: axes.map(|axis| (axis.edge == Edge::Open).into()),
            margin: [method.margin(stencil.reach()), stencil.reach()],
            range: stencil.reach(),
            span_count: larger.birth.ends().len().max(larger.survival.ends().len()) as u32,
            last_state: tiles.states().last().into(),
            run_count: stencil.runs(false).count() as u32,
            turns: stencil.turns().count() as u32,
            padding: 0,
        }
    }

    pub fn span_count(&self) -> u32 {
        self.span_count
    }
}

impl RegionPlan {
    /// With its page table, and no place in a batch yet.
    fn new(
        region: &Region,
        counting: &Counting,
        tiles: &TileMap,
        strip_rows: u32,
    ) -> (Self, Vec<u32>) {
        let (margin @ [_, range], axes) = (counting.margin, tiles.tiling().axes);
        let [width, height] = region.rect.size.sides().map(|side| side as u32);
        let words = width.div_ceil(CELLS_PER_WORD);
        let scratch_size = [(width + margin[0] + range) / CELLS_PER_PAIR + 2, height + 2 * range];

        let (page, own_offset) = tiles.tiling().locate(region.rect.top_left);
        let start = [0, 1].map(|axis| own_offset[axis] as i32 - margin[axis] as i32);
        let lap = |axis: usize, offset: i32| offset.div_euclid(axes[axis].length as i32);
        let laps = [0, 1].map(|axis| {
            let cells = [(scratch_size[0] + 1) * CELLS_PER_PAIR, scratch_size[1]][axis];
            let all = lap(axis, start[axis])..=lap(axis, start[axis] + cells as i32);
            if tiles.grid().sides()[axis].is_some() { 0..=0 } else { all }
        });
        let places = laps[1].clone().flat_map(|y| laps[0].clone().map(move |x| [x, y]));
        let slot = |[x, y]: [i32; 2]| {
            tiles.pages().slot_of([page[0] + i64::from(x), page[1] + i64::from(y)])
        };
        let plan = Self {
            first_page: [0, 1].map(|axis| match axes[axis].wraps() {
                true => 0,
                false => lap(axis, start[axis]) - laps[axis].start(),
            }),
            first_offset: [0, 1]
                .map(|axis| start[axis].rem_euclid(axes[axis].length as i32) as u32),
            own_page: laps.each_ref().map(|laps| laps.start().unsigned_abs()),
            own_offset,
            page_table_size: laps.clone().map(|laps| laps.count() as u32),
            size: [words, height],
            scratch_size,
            blocks_across: scratch_size[0].div_ceil(BLOCK_SIZE[0]),
            strip_rows,
            ..Zeroable::zeroed()
        };
        (plan, places.map(|place| slot(place).unwrap_or(NO_PAGE)).collect())
    }

    fn strips(&self) -> u32 {
        self.strips_across * self.size[1].div_ceil(self.strip_rows)
    }
}

impl Batch {
    /// The regions come largest first. Every one in a batch gets as many threads as its first, so one that is
    /// far smaller starts another.
    pub fn all(
        regions: &[Region],
        (counting, method): (&Counting, Method),
        tiles: &TileMap,
        strip_rows: u32,
    ) -> Vec<Self> {
        let mut batches = Vec::<Self>::new();
        for region in regions {
            let (mut plan, page_table) = RegionPlan::new(region, counting, tiles, strip_rows);
            // The leaning verdicts of a row take a spare word each side.
            let mut verdict_words = 0;
            plan.strips_across = plan.size[0].div_ceil(method.strip_words());
            if method == Method::Diamond {
                plan.strips_across += strip_rows / CELLS_PER_WORD;
                verdict_words = (plan.size[0] + 2) * plan.size[1];
            }
            let blocks = plan.blocks_across * plan.scratch_size[1].div_ceil(BLOCK_SIZE[1]);
            let fits = batches.last().is_some_and(|last| {
                4 * plan.strips() >= last.strips
                    && last.blocks + blocks <= MOST_BLOCKS
                    && last.verdict_words + verdict_words <= MOST_VERDICT_WORDS
            });
            batches.extend((!fits).then(Self::default));
            let batch = batches.last_mut().expect("there is one by now");
            (plan.first_block, plan.verdicts_start) = (batch.blocks, batch.verdict_words);
            plan.page_table_start = batch.page_table.len() as u32;
            batch.blocks += blocks;
            batch.scratch_rows = batch.scratch_rows.max(plan.scratch_size[1]);
            batch.strips = batch.strips.max(plan.strips());
            batch.verdict_words += verdict_words;
            batch.page_table.extend(page_table);
            batch.regions.push(plan);
        }
        batches
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::gpu::{Tuning, ltl_kernels};
    use crate::gpu::checks::assert_twin;

    #[test]
    fn structs_match_their_twins_in_every_kernel() {
        for (_, _, source) in &ltl_kernels(&Tuning::HARDWARE, 3) {
            assert_twin!(
                source,
                Counting {
                    spans,
                    page_step,
                    is_open,
                    margin,
                    range,
                    span_count,
                    last_state,
                    run_count,
                    turns,
                    padding
                }
            );
            assert_twin!(
                source,
                RegionPlan {
                    first_page,
                    first_offset,
                    own_page,
                    own_offset,
                    page_table_size,
                    size,
                    scratch_size,
                    first_block,
                    blocks_across,
                    page_table_start,
                    verdicts_start,
                    strip_rows,
                    strips_across
                }
            );
        }
    }
}
