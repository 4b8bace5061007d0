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
@group(3) @binding(1) var blocks: texture_storage_2d<r32uint, write>;
@group(3) @binding(2) var finer: texture_storage_2d<r32uint, read>;
@group(2) @binding(0) var<storage, read> atlas_slots: array<u32>;

// The number of live cells in each byte of a word, left in that byte.
fn count_bytes(cells: u32) -> u32 {
    let pairs = cells - ((cells >> 1u) & 0x55555555u);
    let nibbles = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
    return (nibbles + (nibbles >> 4u)) & 0x0f0f0f0fu;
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
    for (var block = 0u; block < 4u; block++) { // Unrolled.
        let count = extractBits(counts, 8u * block, 8u);
        var states = 0u;
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            states += extractBits(by_plane[plane], 8u * block, 8u) << plane;
        }
        let place = vec2(at.x * 4u + block, at.y / BLOCK_SIDE);
        textureStore(blocks, place, vec4(pack_block(Crowd(vec2(count, states - count)))));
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
    let crowd = unpack_block(textureLoad(finer, 2u * block).x)
        + unpack_block(textureLoad(finer, 2u * block + vec2(1u, 0u)).x)
        + unpack_block(textureLoad(finer, 2u * block + vec2(0u, 1u)).x)
        + unpack_block(textureLoad(finer, 2u * block + vec2(1u, 1u)).x);
    textureStore(blocks, block, vec4(pack_block(crowd)));
}
