// Counts and hashes the cells in parts of tiles, a tile a thread, and adds the results up.

// Twin: `Part` in src/engine/gpu/measurer.rs.
struct Part {
    area: Patch,
    atlas_slot: u32,
    // A hash of where the tile is.
    place: u32,
}

@group(2) @binding(0) var<storage, read> parts: array<Part>;
// The low and the high word of the population, and two words of hash.
@group(2) @binding(1) var<storage, read_write> totals: array<atomic<u32>, 4>;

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
    var hash = vec2(part.place, ~part.place);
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
    if population > 0u {
        if atomicAdd(&totals[0], population) > ~population {
            atomicAdd(&totals[1], 1u);
        }
        // Or a change in the last word would move the sum alike in every tile.
        hash = absorb(absorb(hash, population), part.place);
        atomicAdd(&totals[2], hash.x);
        atomicAdd(&totals[3], hash.y);
    }
}
