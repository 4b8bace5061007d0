// A generation of a rule of long range takes two steps over each region of tiles. The first gathers its
// live cells, and those in range, on a flat scratch texture, which does away with pages and edges. The
// second counts each cell's neighbours there and writes its next state. A dispatch has many regions, one
// for each place along its second axis.

// Twin: `Counting` in src/engine/gpu/ltl/batch.rs.
struct Counting {
    // Each is a birth's lowest count and the first above it that is none, and the same for survival.
    // Counts are sums over the stencil's runs.
    spans: array<vec4i, 512>,
    // From one page of the page table to the next: 0 on a torus, and else 1.
    page_step: vec2i,
    // 1 along an axis whose pages are a tile long.
    is_open: vec2u,
    // The scratch texture's cells before a region's.
    margin: vec2i,
    range: i32,
    span_count: u32,
    last_state: u32,
    run_count: u32,
    // 2 if the stencil is upside down for every other cell, and else 1.
    turns: u32,
    padding: u32,
}

// Twin: `RegionPlan` in src/engine/gpu/ltl/batch.rs.
struct RegionPlan {
    // The first cell to gather and the region's own first, each as a page of its table and an offset in it.
    first_page: vec2i,
    first_offset: vec2u,
    own_page: vec2u,
    own_offset: vec2u,
    page_table_size: vec2u,
    // In words and rows, and in pairs of words and rows.
    size: vec2u,
    scratch_size: vec2u,
    // Its first block on the scratch texture, and how many lie side by side.
    first_block: u32,
    blocks_across: u32,
    page_table_start: u32,
    // In words, for a diamond.
    verdicts_start: u32,
    strip_rows: u32,
    strips_across: u32,
}

@group(2) @binding(0) var<uniform> counting: Counting;
@group(2) @binding(1) var<storage, read> regions: array<RegionPlan>;
// The slots of the pages under each region's part of the scratch texture.
@group(2) @binding(2) var<storage, read> page_table: array<u32>;
// Each is a `WeightedRun` of src/rule/stencil.rs. An empty one follows the last.
@group(2) @binding(3) var<storage, read> runs: array<vec4i>;

// Read once, because lavapipe would otherwise load it again for every use.
var<private> region: RegionPlan;

fn slot_at(place: vec2u) -> u32 {
    let is_listed = all(place < region.page_table_size);
    let index = region.page_table_start + place.y * region.page_table_size.x + place.x;
    return select(NO_PAGE, page_table[select(0u, index, is_listed)], is_listed);
}

// A texel has a pair of words, the word after them, and the live cells before them in their row. Each row
// of the texture is a block of 8 pairs by 64 rows, so that a walk down a strip goes through memory in order.
fn texel_of(pair: u32, y: u32) -> vec2u {
    return vec2(y % 64u * 8u + pair % 8u, region.first_block + y / 64u * region.blocks_across + pair / 8u);
}

// The 32 cells that start `shift` cells into the first of two words.
fn funnel(first: u32, second: u32, shift: u32) -> u32 {
    return (first >> shift) | ((second << (31u - shift)) << 1u);
}
