// Draws the grid. A pixel is the exact average of the cells under it, so nothing shimmers as the
// camera moves: from the cells themselves up close, and from counts of blocks far away.
//
// Places are on a sheet, which is a bounded stand-in for the grid. See src/view/sheet.rs.

// Twin: `View` in src/view/renderer.rs. Pairs are along x and y. Colours are sRGB.
struct View {
    // The place at the target's top-left, split so that far cells are as sharp as near.
    corner_cell: vec2f,
    corner_fraction: vec2f,
    // From one pixel to the next, and how much of the sheet each pixel averages.
    stride: vec2f,
    reach: vec2f,
    size: vec2f,
    wraps: vec2u,
    // Added to a place, it gives a multiple of ten where the cell's coordinate is one.
    tenths: vec2f,
    seam_opacity: vec2f,
    // A block is 2 to this power places long.
    block_shift: vec2u,
    chart_first: vec2i,
    chart_size: vec2u,
    cells_per_pixel: f32,
    // The number of cells that a pixel averages.
    area: f32,
    empty: vec4f,
    sparse: vec4f,
    alive: vec4f,
    grid_line: vec4f,
    seam: vec4f,
    outside: vec4f,
}

@group(1) @binding(0) var<uniform> view: View;
@group(1) @binding(1) var pyramid: texture_2d<u32>;
// See src/view/chart.rs.
@group(1) @binding(2) var<storage, read> chart: array<u32>;

const SMALLEST_BLOCK_SHIFT = 3u;
const TILE_SHIFT = 7u;

// Where counts come from.
const PYRAMID = 0u;
const PYRAMID_BY_CHART = 1u;
const CHART = 2u;

// The part of the sheet under one pixel: it starts `fraction` of the way into `cell`.
struct Footprint {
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
    let offset = view.corner_fraction + floor(pixel) * view.stride;
    let cell = view.corner_cell + floor(offset);
    let wrapped = clamp(modulo(cell, view.size), vec2(0.0), view.size - 1.0);
    return Footprint(select(cell, wrapped, view.wraps == vec2(1u)), fract(offset));
}

fn chart_entry(place: vec2i) -> u32 {
    let at = vec2u(place - view.chart_first);
    let is_charted = all(at < view.chart_size);
    return select(0u, chart[select(0u, at.y * view.chart_size.x + at.x, is_charted)], is_charted);
}

fn word_at(cell: vec2i, by_chart: bool) -> u32 {
    let at = vec2(u32(cell.x) / CELLS_PER_WORD, u32(cell.y));
    if !by_chart {
        return load_word(at);
    }
    let entry = chart_entry(cell >> vec2(TILE_SHIFT));
    let corner = spot_corner(max(entry, 1u) - 1u);
    return select(load_word(corner + at % vec2(TILE_WORDS, TILE_SIDE)), 0u, entry == 0u);
}

fn count_in(block: vec2i, counts: u32) -> u32 {
    let level = i32(view.block_shift.x - SMALLEST_BLOCK_SHIFT);
    if counts == PYRAMID {
        return textureLoad(pyramid, block, level).x;
    }
    if counts == CHART {
        return chart_entry(block);
    }
    let shift = TILE_SHIFT - view.block_shift;
    let entry = chart_entry(block >> shift);
    let within = vec2u(block) & ((vec2(1u) << shift) - 1u);
    let count = textureLoad(pyramid, (spot_tile(max(entry, 1u) - 1u) << shift) + within, level).x;
    return select(count, 0u, entry == 0u);
}

// A walk along one side of a footprint, in pieces that each lie in one word, row or block.
struct Walk {
    cell: i32,
    // How much of `cell` is before the footprint, and how much of the footprint is left.
    skipped: f32,
    left: f32,
    // The sheet's width or height.
    end: i32,
    wraps: bool,
}

fn walk_from(at: Footprint, axis: u32) -> Walk {
    let cell = at.cell[axis];
    let end = view.size[axis];
    // Past a dead edge there is nothing to count.
    let before_sheet = max(0.0, -(cell + at.fraction[axis]));
    let left = select(view.reach[axis] - before_sheet, 0.0, cell >= end);
    let skipped = select(at.fraction[axis], 0.0, cell < 0.0);
    return Walk(i32(clamp(cell, 0.0, end)), skipped, left, i32(end), view.wraps[axis] == 1u);
}

// The length of the footprint from here up to cell `limit`.
fn piece_until(walk: Walk, limit: i32) -> f32 {
    return min(f32(limit - walk.cell) - walk.skipped, walk.left);
}

fn walk_on(walk: Walk, limit: i32) -> Walk {
    let at_end = limit == walk.end;
    let left = select(walk.left - piece_until(walk, limit), 0.0, at_end && !walk.wraps);
    return Walk(select(limit, 0, at_end), 0.0, left, walk.end, walk.wraps);
}

// Live cells under the footprint, the partly covered ones in proportion.
fn count_cells(at: Footprint, by_chart: bool) -> f32 {
    let rows = walk_from(at, 1u);
    var across = walk_from(at, 0u);
    var count = 0.0;
    while across.left > 0.0 {
        let limit = min((across.cell | 31) + 1, across.end);
        let reach = across.skipped + piece_until(across, limit);
        let touched = max(i32(ceil(reach)), 1);
        let mask = first_cells(touched);
        var down = rows;
        while down.left > 0.0 {
            let word = word_at(vec2(across.cell, down.cell), by_chart);
            let cells = (word >> (u32(across.cell) & 31u)) & mask;
            let uncovered = f32(cells & 1u) * across.skipped
                + f32(cells >> u32(touched - 1)) * (f32(touched) - reach);
            count += (f32(countOneBits(cells)) - uncovered) * piece_until(down, down.cell + 1);
            down = walk_on(down, down.cell + 1);
        }
        across = walk_on(across, limit);
    }
    return count;
}

// The same from blocks, taking each one's cells to be spread evenly over it.
fn count_blocks(at: Footprint, counts: u32) -> f32 {
    let shift = view.block_shift;
    let rows = walk_from(at, 1u);
    var across = walk_from(at, 0u);
    var count = 0.0;
    while across.left > 0.0 {
        let x = across.cell >> shift.x;
        let right = min((x + 1) << shift.x, across.end);
        let share_across = piece_until(across, right) / f32(right - (x << shift.x));
        var down = rows;
        while down.left > 0.0 {
            let y = down.cell >> shift.y;
            let bottom = min((y + 1) << shift.y, down.end);
            let share_down = piece_until(down, bottom) / f32(bottom - (y << shift.y));
            count += f32(count_in(vec2(x, y), counts)) * share_across * share_down;
            down = walk_on(down, bottom);
        }
        across = walk_on(across, right);
    }
    return count;
}

// Mixes as light does, taking sRGB's curve to be a square.
fn mix_light(a: vec3f, b: vec3f, share: f32) -> vec3f {
    return sqrt(mix(a * a, b * b, share));
}

fn cell_colour(count: f32) -> vec3f {
    let scale = view.cells_per_pixel;
    let density = saturate(count / view.area);
    let near = mix_light(view.empty.rgb, view.alive.rgb, density);

    // Having any cells at all lifts a pixel well off black, so a lone glider shows at any distance.
    let presence = max(count, 0.0) / (max(count, 0.0) + 0.8);
    // From far away it is a single pixel, and needs more.
    let lift = mix(0.34, 0.5, saturate(scale / 32.0 - 0.25));
    let tone = mix(presence, 1.0, density) * mix(lift, 1.0, mix(sqrt(density), density, 0.4));
    let dim = mix(view.empty.rgb, view.sparse.rgb, min(2.0 * tone, 1.0));
    let far = mix(dim, view.alive.rgb, max(2.0 * tone - 1.0, 0.0));
    return mix(near, far, saturate(scale - 1.0));
}

fn with_lines(colour: vec3f, at: Footprint) -> vec3f {
    // A line is the pixel that a boundary falls in. Boundaries often fall exactly between two, where
    // rounding would double some lines and drop others, so each pixel looks from a hair earlier.
    let start = at.fraction - 0.013 * view.stride;
    let boundary = at.cell + ceil(start);
    let on_line = ceil(start) - start < view.stride;
    // Every tenth line from the origin is bolder, for counting.
    let is_tenth = modulo(boundary + view.tenths, vec2(10.0)) == vec2(0.0);
    let weights = select(vec2(0.0), select(vec2(0.55), vec2(1.0), is_tenth), on_line);
    let lined = mix(colour, view.grid_line.rgb, max(weights.x, weights.y) * view.grid_line.a);

    let edge = select(view.size, vec2(0.0), boundary <= vec2(0.0));
    let to_edge = edge - at.cell - start;
    let on_edge = (to_edge >= vec2(0.0)) & (to_edge < view.stride);
    let is_outside = (to_edge < vec2(0.0)) | ((at.cell < vec2(0.0)) & !on_edge);
    let seams = select(vec2(0.0), view.seam_opacity, on_edge);
    let seamed = mix(lined, view.seam.rgb, max(seams.x, seams.y));
    return select(seamed, view.outside.rgb, any(is_outside));
}

fn shade(at: Footprint, count: f32) -> vec4f {
    return vec4(with_lines(cell_colour(count), at), 1.0);
}

// One entry point for each `Source` in src/view/sheet.rs, so that none pays for another's branches.

@fragment
fn from_cells(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return shade(at, count_cells(at, false));
}

@fragment
fn from_pyramid(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return shade(at, count_blocks(at, PYRAMID));
}

@fragment
fn from_cells_by_chart(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return shade(at, count_cells(at, true));
}

@fragment
fn from_pyramid_by_chart(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return shade(at, count_blocks(at, PYRAMID_BY_CHART));
}

@fragment
fn from_chart(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return shade(at, count_blocks(at, CHART));
}
