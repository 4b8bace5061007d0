// Counts and hashes the cells in part of a tile, a tile a thread.

// Twin: `Part` in src/engine/gpu/measurer.rs.
struct Part {
    area: Patch,
    atlas_slot: u32,
    padding: u32,
}

@group(2) @binding(0) var<storage, read> parts: array<Part>;
// For each part: its population, and two words of hash.
@group(2) @binding(1) var<storage, read_write> results: array<array<u32, 3>>;

// No two hashes, and no two words, give the same result.
fn absorb(hash: vec2u, word: u32) -> vec2u {
    let product = (hash ^ vec2(word)) * vec2(0x85ebca6bu, 0xc2b2ae35u);
    return product ^ (product >> vec2(15u, 13u));
}

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= arrayLength(&parts) {
        return;
    }
    let part = parts[thread.x];
    var population = 0u;
    var hash = vec2(1u);
    for (var row = part.area.first.y; row <= part.area.last.y; row++) {
        for (var word = 0u; word < TILE_WORDS; word++) {
            let inside = cells_in_patch(part.area, word, row);
            let states = load_states(atlas_slot_corner(part.atlas_slot) + vec2(word, row));
            population += countOneBits(occupied(states) & inside);
            for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
                hash = absorb(hash, states[plane] & inside);
            }
        }
    }
    results[thread.x] = array(population, hash.x, hash.y);
}
