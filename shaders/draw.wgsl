// Draws the grid. A pixel is the exact average of the cells under it, so nothing shimmers as the
// camera moves: from the cells themselves up close, and from the pyramid far away.

// Twin: `View` in src/view/renderer.rs. Colours are sRGB.
struct View {
    // The column and row at the target's top-left, split so that far cells are as sharp as near.
    corner_cell: vec2f,
    corner_fraction: vec2f,
    cells_per_pixel: f32,
    grid_line_opacity: f32,
    wraps: u32,
    pyramid_level: u32,
    empty: vec4f,
    sparse: vec4f,
    alive: vec4f,
    grid_line: vec4f,
    seam: vec4f,
    outside: vec4f,
}

@group(1) @binding(0) var<uniform> view: View;
@group(1) @binding(1) var pyramid: texture_2d<u32>;

const SMALLEST_BLOCK_SHIFT = 3u;

// The square of the world under one pixel: it starts `fraction` of the way into `cell`.
struct Footprint {
    cell: vec2i,
    fraction: vec2f,
}

// One triangle that covers the viewport.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4(f32(corner / 2u) * 4.0 - 1.0, f32(corner % 2u) * 4.0 - 1.0, 0.0, 1.0);
}

fn grid_size() -> vec2i {
    return vec2i(i32(grid.width), i32(grid.height));
}

// `cell` modulo `period`, for whole numbers. Integer division is very slow on lavapipe.
fn modulo(cell: vec2f, period: vec2f) -> vec2f {
    return cell - period * floor((cell + 0.5) / period);
}

fn footprint_of(pixel: vec2f) -> Footprint {
    let offset = view.corner_fraction + floor(pixel) * view.cells_per_pixel;
    let cell = view.corner_cell + floor(offset);
    let wrapped = select(cell, modulo(cell, vec2f(grid_size())), view.wraps == 1u);
    return Footprint(vec2i(wrapped), fract(offset));
}

// A walk along one side of a footprint, in pieces that each lie in one word, row or block.
struct Walk {
    cell: i32,
    // How much of `cell` is before the footprint, and how much of the footprint is left.
    skipped: f32,
    left: f32,
    // The grid's width or height.
    end: i32,
}

// A pixel may cover a thin torus hundreds of times over. It walks one lap, which stands for all.
fn reach_within(side: f32) -> f32 {
    return select(view.cells_per_pixel, min(view.cells_per_pixel, side), view.wraps == 1u);
}

fn walk_from(cell: i32, fraction: f32, end: i32) -> Walk {
    // Past a dead edge there is nothing to count.
    let before_grid = max(0.0, -(f32(cell) + fraction));
    let left = select(reach_within(f32(end)) - before_grid, 0.0, cell >= end);
    return Walk(max(cell, 0), select(fraction, 0.0, cell < 0), left, end);
}

// The length of the footprint from here up to cell `limit`.
fn piece_until(walk: Walk, limit: i32) -> f32 {
    return min(f32(limit - walk.cell) - walk.skipped, walk.left);
}

fn walk_on(walk: Walk, limit: i32, wraps: bool) -> Walk {
    let at_end = limit == walk.end;
    let left = select(walk.left - piece_until(walk, limit), 0.0, at_end && !wraps);
    return Walk(select(limit, 0, at_end), 0.0, left, walk.end);
}

// Live cells under the footprint, the partly covered ones in proportion.
fn count_cells(at: Footprint) -> f32 {
    let wraps = view.wraps == 1u;
    let rows = walk_from(at.cell.y, at.fraction.y, grid_size().y);
    var across = walk_from(at.cell.x, at.fraction.x, grid_size().x);
    var count = 0.0;
    while across.left > 0.0 {
        let limit = min((across.cell | 31) + 1, across.end);
        let reach = across.skipped + piece_until(across, limit);
        let touched = max(i32(ceil(reach)), 1);
        let mask = first_cells(touched);
        var down = rows;
        while down.left > 0.0 {
            let word = load_word(u32(across.cell) >> 5u, u32(down.cell));
            let cells = (word >> (u32(across.cell) & 31u)) & mask;
            let uncovered = f32(cells & 1u) * across.skipped
                + f32(cells >> u32(touched - 1)) * (f32(touched) - reach);
            count += (f32(countOneBits(cells)) - uncovered) * piece_until(down, down.cell + 1);
            down = walk_on(down, down.cell + 1, wraps);
        }
        across = walk_on(across, limit, wraps);
    }
    return count;
}

// The same from the pyramid, taking each block's cells to be spread evenly over it.
fn count_blocks(at: Footprint) -> f32 {
    let wraps = view.wraps == 1u;
    let level = view.pyramid_level;
    let shift = SMALLEST_BLOCK_SHIFT + level;
    let rows = walk_from(at.cell.y, at.fraction.y, grid_size().y);
    var across = walk_from(at.cell.x, at.fraction.x, grid_size().x);
    var count = 0.0;
    while across.left > 0.0 {
        let x = across.cell >> shift;
        let right = min((x + 1) << shift, across.end);
        let share_across = piece_until(across, right) / f32(right - (x << shift));
        var down = rows;
        while down.left > 0.0 {
            let y = down.cell >> shift;
            let bottom = min((y + 1) << shift, down.end);
            let share_down = piece_until(down, bottom) / f32(bottom - (y << shift));
            count += f32(textureLoad(pyramid, vec2(x, y), i32(level)).x) * share_across * share_down;
            down = walk_on(down, bottom, wraps);
        }
        across = walk_on(across, right, wraps);
    }
    return count;
}

// Mixes as light does, taking sRGB's curve to be a square.
fn mix_light(a: vec3f, b: vec3f, share: f32) -> vec3f {
    return sqrt(mix(a * a, b * b, share));
}

fn cell_colour(count: f32) -> vec3f {
    let scale = view.cells_per_pixel;
    let density = saturate(count / (reach_within(f32(grid.width)) * reach_within(f32(grid.height))));
    let near = mix_light(view.empty.rgb, view.alive.rgb, density);

    // Having any cells at all lifts a pixel well off black, so a lone glider shows at any distance.
    let presence = max(count, 0.0) / (max(count, 0.0) + 0.8);
    let tone = mix(presence, 1.0, density) * mix(0.34, 1.0, mix(sqrt(density), density, 0.4));
    let dim = mix(view.empty.rgb, view.sparse.rgb, min(2.0 * tone, 1.0));
    let far = mix(dim, view.alive.rgb, max(2.0 * tone - 1.0, 0.0));
    return mix(near, far, saturate(scale - 1.0));
}

fn with_lines(colour: vec3f, at: Footprint) -> vec3f {
    let size = vec2f(grid_size());
    let cell = vec2f(at.cell);
    // A line is the pixel that a boundary falls in. Boundaries often fall exactly between two, where
    // rounding would double some lines and drop others, so each pixel looks from a hair earlier.
    let start = at.fraction - 0.013 * view.cells_per_pixel;
    let boundary = cell + ceil(start);
    let on_line = ceil(start) - start < vec2(view.cells_per_pixel);
    // Every tenth line from the origin is bolder, for counting.
    let is_tenth = modulo(boundary - floor(size / 2.0), vec2(10.0)) == vec2(0.0);
    let weights = select(vec2(0.0), select(vec2(0.55), vec2(1.0), is_tenth), on_line);
    let lined = mix(colour, view.grid_line.rgb, max(weights.x, weights.y) * view.grid_line_opacity);

    let edge = select(size, vec2(0.0), boundary <= vec2(0.0));
    let to_edge = edge - cell - start;
    let on_edge = (to_edge >= vec2(0.0)) & (to_edge < vec2(view.cells_per_pixel));
    let is_outside = (to_edge < vec2(0.0)) | ((cell < vec2(0.0)) & !on_edge);
    // Seams that crowd each other fade, or they would hide the cells.
    let room = select(vec2(1.0), saturate(size / view.cells_per_pixel / 32.0 - 0.25), view.wraps == 1u);
    let seams = select(vec2(0.0), room, on_edge);
    let seamed = mix(lined, view.seam.rgb, max(seams.x, seams.y) * view.seam.a);
    return select(seamed, view.outside.rgb, any(is_outside));
}

@fragment
fn from_cells(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return vec4(with_lines(cell_colour(count_cells(at)), at), 1.0);
}

@fragment
fn from_pyramid(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = footprint_of(pixel.xy);
    return vec4(with_lines(cell_colour(count_blocks(at)), at), 1.0);
}
