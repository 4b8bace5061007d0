// A generation of a rule of long range takes three steps over a region of tiles. `gather` copies its
// live cells and those in range to a flat scratch buffer, which does away with pages and edges. `count` gives
// every cell its verdicts. `apply` writes the next states.

// Twin: `RegionPlan` in src/engine/gpu/ltl/region.rs.
struct RegionPlan {
    // Each is a birth's lowest count and how many more also do, and the same for survival. Counts
    // are sums over the stencil's runs.
    spans: array<vec4u, 512>,
    // The scratch buffer's first cell, as a page of the page table and an offset in it.
    first_page: vec2i,
    first_offset: vec2u,
    // From one page of the page table to the next: 0 on a torus, and else 1.
    page_step: vec2i,
    page_table_size: vec2u,
    // The region in words and rows, the same of the scratch buffer, and the scratch buffer's cells before the region's.
    size: vec2u,
    scratch_size: vec2u,
    margin: vec2i,
    span_count: u32,
    last_state: u32,
    strip_rows: u32,
    strips_across: u32,
    // Whether the verdicts lean left by a cell a row, as a diamond's do.
    leans: u32,
    tile_count: u32,
    run_count: u32,
    // 2 if the stencil is upside down for every other cell, and else 1.
    turns: u32,
    padding: vec2u,
}

// Twin: `RegionTile` in src/engine/gpu/ltl/region.rs.
struct RegionTile {
    // Its first word and row in the region, and its width and height in cells.
    corner: vec2u,
    size: vec2u,
    atlas_slot: u32,
    padding: u32,
}

@group(2) @binding(0) var<uniform> region: RegionPlan;
// The slots of the pages under the scratch buffer.
@group(2) @binding(1) var<storage, read> page_table: array<u32>;
@group(2) @binding(2) var<storage, read> region_tiles: array<RegionTile>;
// Each is a `WeightedRun` of src/rule/stencil.rs.
@group(2) @binding(3) var<storage, read> runs: array<vec4i>;
// For each word: its cells, the next word's, and the live cells before it in the row.
@group(3) @binding(0) var<storage, read_write> scratch: array<vec4u>;
// For each word, and a spare one each side: the cells that would be born, and would survive.
@group(3) @binding(1) var<storage, read_write> verdicts: array<vec2u>;
// For each cell of those words, the part of a diamond's count that comes first.
@group(3) @binding(2) var<storage, read_write> half_counts: array<u32>;

// The 32 cells that start `shift` cells into the first of two words.
fn funnel(first: u32, second: u32, shift: u32) -> u32 {
    return (first >> shift) | ((second << (31u - shift)) << 1u);
}
