// Refreshes the density pyramid over some tiles. It lets a zoomed-out frame cost by its pixels.
// A texel of level n sums up a square of 8 × 2ⁿ cells a side on the board.

const BLOCK_SIDE = 8u;
// A tile is 2 to this power blocks a side at level 0.
const TILE_SHIFT = 4u;

// Twin: `Level` in src/engine/gpu/pyramid.rs.
struct Level {
    number: u32,
}

@group(3) @binding(0) var<uniform> level: Level;
@group(3) @binding(1) var blocks: texture_storage_2d<r32uint, read_write>;
@group(3) @binding(2) var finer: texture_storage_2d<r32uint, read>;
@group(2) @binding(0) var<storage, read> atlas_slots: array<u32>;

// The number of live cells in each byte of a word, left in that byte.
fn count_bytes(cells: u32) -> u32 {
    let pairs = cells - ((cells >> 1u) & 0x55555555u);
    let nibbles = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
    return (nibbles + (nibbles >> 4u)) & 0x0f0f0f0fu;
}

// The commonest state of each of four blocks, in that block's byte. Twin: `commonest_state` in
// src/grid/states.rs.
fn commonest_states(at: vec2u, counts: u32) -> u32 {
    var cells: array<u32, BLOCK_SIDE>;
    for (var row = 0u; row < 8u; row++) { // Unrolled.
        cells[row] = occupied(load_states(at + vec2(0u, row)));
    }
    var left = counts;
    var states = 0u;
    for (var done = 0u; done < PLANES; done++) {
        var words: array<u32, BLOCK_SIDE>;
        var ones = 0u;
        for (var row = 0u; row < 8u; row++) { // Unrolled.
            words[row] = load_word(at + vec2(0u, row), PLANES - 1u - done);
            ones += count_bytes(cells[row] & words[row]);
        }
        let zeros = left - ones;
        let more_ones = ((ones + 0x7f7f7f7fu - zeros) >> 7u) & 0x01010101u;
        let chosen = more_ones * 0xffu;
        for (var row = 0u; row < 8u; row++) { // Unrolled.
            cells[row] &= ~(words[row] ^ chosen);
        }
        left = (ones & chosen) | (zeros & ~chosen);
        states = 2u * states + more_ones;
    }
    return states;
}

// Makes level 0 from the cells, four blocks a thread and a tile a workgroup.
@compute @workgroup_size(4, 16)
fn count_blocks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let at = atlas_slot_corner(atlas_slots[group.x]) + vec2(thread.x, thread.y * BLOCK_SIDE);
    var counts = 0u;
    var by_plane: States;
    for (var row = 0u; row < BLOCK_SIDE; row++) {
        let states = load_states(at + vec2(0u, row));
        counts += count_bytes(occupied(states));
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            by_plane[plane] += count_bytes(states[plane]);
        }
    }
    var commonest = 0u;
    if PLANES > 1u {
        commonest = commonest_states(at, counts);
    }
    for (var block = 0u; block < 4u; block++) { // Unrolled.
        let count = extractBits(counts, 8u * block, 8u);
        var states = 0u;
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            states += extractBits(by_plane[plane], 8u * block, 8u) << plane;
        }
        let place = vec2(at.x * 4u + block, at.y / BLOCK_SIDE);
        let crowd = Crowd(vec2(count, states - count));
        textureStore(blocks, place, vec4(pack_block(crowd, extractBits(commonest, 8u * block, 8u))));
    }
}

// Makes any other level from the one below it, a block a thread. The tiles that share a large
// block all write the same count to it.
@compute @workgroup_size(64)
fn merge_blocks(@builtin(global_invocation_id) thread: vec3u) {
    let shift = TILE_SHIFT - min(level.number, TILE_SHIFT);
    let entry = thread.x >> (2u * shift);
    if entry >= arrayLength(&atlas_slots) {
        return;
    }
    let first = (atlas_slot_tile(atlas_slots[entry]) << vec2(TILE_SHIFT)) >> vec2(level.number);
    let block = first + (vec2(thread.x, thread.x >> shift) & vec2((1u << shift) - 1u));
    var crowd = Crowd(0.0);
    // The fullest quarter's commonest state stands for the whole.
    var fullest = 0u;
    for (var quarter = 0u; quarter < 4u; quarter++) { // Unrolled.
        let part = textureLoad(finer, 2u * block + vec2(quarter % 2u, quarter / 2u)).x;
        crowd += unpack_block(part);
        fullest = select(fullest, part, unpack_block(part).x > unpack_block(fullest).x);
    }
    textureStore(blocks, block, vec4(pack_block(crowd, commonest_in(fullest))));
}
