// Builds the density pyramid, which lets a zoomed-out frame cost by its pixels.
// A texel of level n is the number of live cells in a square of 8 × 2ⁿ cells a side.

const BLOCK_SIDE = 8u;

@group(2) @binding(0) var level: texture_storage_2d<r32uint, write>;
@group(2) @binding(1) var finer: texture_storage_2d<r32uint, read>;

// The number of live cells in each byte of a word, left in that byte.
fn count_bytes(cells: u32) -> u32 {
    let pairs = cells - ((cells >> 1u) & 0x55555555u);
    let nibbles = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
    return (nibbles + (nibbles >> 4u)) & 0x0f0f0f0fu;
}

// Makes level 0 from the cells, four blocks a thread.
@compute @workgroup_size(8, 8)
fn count_blocks(@builtin(global_invocation_id) thread: vec3u) {
    let word = thread.x;
    let top = band.first_row + thread.y * BLOCK_SIDE;
    let bottom = min(top + BLOCK_SIDE, band.end_row);
    if word >= grid.width_in_words || top >= bottom {
        return;
    }
    var counts = 0u;
    for (var row = top; row < bottom; row++) {
        counts += count_bytes(load_word(word, row));
    }
    let first = vec2(word * 4u, top / BLOCK_SIDE);
    textureStore(level, first, vec4(counts & 0xffu));
    textureStore(level, first + vec2(1u, 0u), vec4((counts >> 8u) & 0xffu));
    textureStore(level, first + vec2(2u, 0u), vec4((counts >> 16u) & 0xffu));
    textureStore(level, first + vec2(3u, 0u), vec4(counts >> 24u));
}

// Twin: `LevelScale` in src/engine/gpu/pyramid.rs.
struct LevelScale {
    block_side: u32,
}

@group(2) @binding(2) var<uniform> scale: LevelScale;

// Makes any other level from the one below it.
@compute @workgroup_size(8, 8)
fn merge_blocks(@builtin(global_invocation_id) thread: vec3u) {
    let block = vec2(thread.x, band.first_row / scale.block_side + thread.y);
    if any(block * scale.block_side >= vec2(grid.width, band.end_row)) {
        return;
    }
    let count = textureLoad(finer, 2u * block).x
        + textureLoad(finer, 2u * block + vec2(1u, 0u)).x
        + textureLoad(finer, 2u * block + vec2(0u, 1u)).x
        + textureLoad(finer, 2u * block + vec2(1u, 1u)).x;
    textureStore(level, block, vec4(count));
}
