// Empties the cells whose states a new rule lacks, a row of a tile a thread.

// Twin: `Trimming` in src/engine/gpu/editor.rs.
struct Trimming {
    atlas_slot: u32,
    last_state: u32,
}

@group(2) @binding(0) var<storage, read> trimmings: array<Trimming>;

@compute @workgroup_size(TILE_SIDE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) row: u32) {
    let trimming = trimmings[group.x];
    for (var word = 0u; word < TILE_WORDS; word++) {
        let at = atlas_slot_corner(trimming.atlas_slot) + vec2(word, row);
        // Twin: `States::lacking`.
        var lacking = 0u;
        for (var plane = 0u; plane < PLANES; plane++) {
            let bits = stored_word(at, plane);
            lacking = select(lacking | bits, lacking & bits, ((trimming.last_state >> plane) & 1u) == 1u);
        }
        for (var plane = 0u; plane < PLANES; plane++) {
            store_word(at, plane, stored_word(at, plane) & ~lacking);
        }
    }
}
