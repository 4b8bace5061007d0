// What the drawing shaders know of the view, and where they find cells.
//
// Places are on a region, which is a bounded stand-in for the grid. See src/view/region.rs.

// Twin: `ViewUniform` in src/view/uniform.rs. Pairs are along x and y. Colours are sRGB.
struct ViewUniform {
    // The place at the target's top-left, split so that far cells are as sharp as near.
    corner_cell: vec2f,
    corner_fraction: vec2f,
    // From one pixel to the next, and how much of the region each pixel averages.
    stride: vec2f,
    reach: vec2f,
    size: vec2f,
    wraps: vec2u,
    // Added to a place, it gives a multiple of ten where the cell's coordinate is one.
    tenths: vec2f,
    seam_opacity: vec2f,
    // A block is 2 to this power places long.
    block_shift: vec2u,
    page_table_first: vec2i,
    page_table_size: vec2u,
    // The cells or blocks that a texture in order has. See src/engine/gpu/tile_window.rs.
    window_first: vec2i,
    window_size: vec2u,
    window_lap: vec2i,
    // How far icons have faded in, and the side of those to use.
    icon_opacity: f32,
    icon_side: u32,
    // From a pixel to a texel of `traces`, and how many of those are in use.
    trace_corner: vec2f,
    trace_stride: vec2f,
    trace_size: vec2f,
    trace_lean: f32,
    // 1 if generations have passed since those traces, and how much of a trail is left.
    ageing: f32,
    trail_kept: f32,
    cells_per_pixel: f32,
    // The number of cells that a pixel averages.
    area: f32,
    // How much further right on the region each row of pixels starts than the one above.
    lean: f32,
    last_state: f32,
    // The mip level of `pyramid` that has the blocks.
    pyramid_level: i32,
    fading: array<vec4f, 4>,
    // These two have an alpha of 0 when switched off.
    ages: array<vec4f, 3>,
    trail: vec4f,
    empty: vec4f,
    sparse: vec4f,
    alive: vec4f,
    grid_line: vec4f,
    seam: vec4f,
    outside: vec4f,
    difference: vec4f,
}

@group(1) @binding(0) var<uniform> view: ViewUniform;
@group(1) @binding(1) var pyramid: texture_2d<u32>;
// See src/view/page_table.rs.
@group(1) @binding(2) var<storage, read> page_table: array<u32>;
@group(1) @binding(3) var traces: texture_2d<f32>;
// Those of the world that this one is compared with, or else the same again.
@group(1) @binding(4) var other_traces: texture_2d<f32>;
// See src/view/swatches.rs.
@group(1) @binding(5) var<storage, read> swatches: array<u32>;

// The occupied cells of some area. With HAS_LEGEND, the rest is the sum of their light, and without it, the
// sum of their ages as in a Crowd.
alias Blend = vec4f;

const TILE_SHIFT = 7u;

// Where counts come from.
const PYRAMID = 0u;
const PYRAMID_BY_PAGE_TABLE = 1u;
const PAGE_TABLE = 2u;

// The part of the region under one pixel: it starts `fraction` of the way into `cell`.
struct Footprint {
    pixel: vec2f,
    cell: vec2f,
    fraction: vec2f,
}

// One triangle that covers the viewport.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4(f32(corner / 2u) * 4.0 - 1.0, f32(corner % 2u) * 4.0 - 1.0, 0.0, 1.0);
}

// `cell` modulo `period`, for whole numbers. Integer division is very slow on lavapipe.
fn modulo(cell: vec2f, period: vec2f) -> vec2f {
    return cell - period * floor((cell + 0.5) / period);
}

fn footprint_of(pixel: vec2f) -> Footprint {
    let offset = view.corner_fraction + floor(pixel) * view.stride + vec2(floor(pixel.y) * view.lean, 0.0);
    let cell = view.corner_cell + floor(offset);
    let wrapped = clamp(modulo(cell, view.size), vec2(0.0), view.size - 1.0);
    return Footprint(pixel, select(cell, wrapped, view.wraps == vec2(1u)), fract(offset));
}

fn page_table_entry(place: vec2i) -> u32 {
    let at = vec2u(place - view.page_table_first);
    let is_listed = all(at < view.page_table_size);
    return select(0u, page_table[select(0u, at.y * view.page_table_size.x + at.x, is_listed)], is_listed);
}

fn in_window(place: vec2i) -> vec2u {
    let at = place - view.window_first;
    return vec2u(select(at, at + view.window_lap, at < vec2(0)));
}

fn states_at(cell: vec2i, by_page_table: bool) -> States {
    var at: vec2u;
    var is_held: bool;
    if by_page_table {
        let entry = page_table_entry(cell >> vec2(TILE_SHIFT));
        let within = vec2(u32(cell.x) / CELLS_PER_WORD, u32(cell.y)) % vec2(TILE_WORDS, TILE_SIDE);
        at = atlas_slot_corner(max(entry, 1u) - 1u) + within;
        is_held = entry != 0u;
    } else {
        let place = in_window(cell);
        is_held = all(place < view.window_size);
        at = select(vec2(0u), place, is_held) / vec2(CELLS_PER_WORD, 1u);
    }
    var states = load_states(at);
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        states[plane] = select(0u, states[plane], is_held);
    }
    return states;
}

// Among the marked cells of a word.
fn crowd_in(states: States, cells: u32) -> Blend {
    if HAS_LEGEND {
        return light_in(states, cells);
    }
    let count = countOneBits(occupied(states) & cells);
    var sum = 0u;
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        sum += countOneBits(states[plane] & cells) << plane;
    }
    return Blend(vec4(count, sum - count, 0u, 0u));
}

// The same for one cell, without the counting.
fn cell_in(states: States, cell: u32) -> Blend {
    if HAS_LEGEND {
        return light_of(state_in(states, cell));
    }
    let state = f32(state_in(states, cell));
    return Blend(min(state, 1.0), max(state - 1.0, 0.0), 0.0, 0.0);
}

fn crowd_of_texel(block: u32) -> Blend {
    if HAS_LEGEND {
        return unpack_block(block).x * light_of(commonest_in(block));
    }
    return Blend(unpack_block(block), 0.0, 0.0);
}

fn crowd_in_block(block: vec2i, counts: u32) -> Blend {
    let level = view.pyramid_level;
    if counts == PYRAMID {
        let at = in_window(block);
        let is_held = all(at < view.window_size);
        return crowd_of_texel(select(0u, textureLoad(pyramid, select(vec2(0u), at, is_held), level).x, is_held));
    }
    if counts == PAGE_TABLE {
        // The page table has no states. Ages are taken to be spread evenly, and a legend gives way to the theme.
        let aged = Blend(1.0, 0.5 * (view.last_state - 1.0), 0.0, 0.0);
        return f32(page_table_entry(block)) * select(aged, Blend(1.0, view.alive.rgb * view.alive.rgb), HAS_LEGEND);
    }
    let shift = TILE_SHIFT - view.block_shift;
    let entry = page_table_entry(block >> shift);
    let within = vec2u(block) & ((vec2(1u) << shift) - 1u);
    let texel = textureLoad(pyramid, (atlas_slot_tile(max(entry, 1u) - 1u) << shift) + within, level).x;
    return crowd_of_texel(select(texel, 0u, entry == 0u));
}
