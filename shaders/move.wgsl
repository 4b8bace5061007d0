// Adds pieces of one board's tiles to another's, a row a thread. No two pieces of a dispatch land
// in the same tile.

// Twin: `MovedPatch` in src/engine/gpu/editor.rs.
struct MovedPatch {
    // Where the piece lands in its new tile, and where it starts in its old one.
    area: Patch,
    old_first: vec2u,
    old_atlas_slot: u32,
    atlas_slot: u32,
}

@group(2) @binding(0) var<storage, read> pieces: array<MovedPatch>;

// What lies outside the old tile is masked off in the end, so any word will do for it.
fn old_word(piece: MovedPatch, word: i32, row: u32, plane: u32) -> u32 {
    return load_word(atlas_slot_corner(piece.old_atlas_slot) + vec2(u32(word) % TILE_WORDS, row % TILE_SIDE), plane);
}

@compute @workgroup_size(TILE_SIDE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) row: u32) {
    let piece = pieces[group.x];
    let back = vec2i(piece.old_first) - vec2i(piece.area.first);
    let old_row = u32(i32(row) + back.y);
    let shift = u32(back.x & 31);
    for (var word = 0u; word < TILE_WORDS; word++) {
        let first = i32(word) + (back.x >> 5u);
        let at = atlas_slot_corner(piece.atlas_slot) + vec2(word, row);
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            let cells = (old_word(piece, first, old_row, plane) >> shift)
                | ((old_word(piece, first + 1, old_row, plane) << (31u - shift)) << 1u);
            store_word(at, plane, stored_word(at, plane) | (cells & cells_in_patch(piece.area, word, row)));
        }
    }
}
