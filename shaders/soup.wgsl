// Overwrites tiles with soup, four rows of a word a thread. Twin: src/grid/soup.rs.

// Twin: `SoupTile` in src/engine/gpu/editor.rs.
struct SoupTile {
    // The rest of the tile is cleared.
    area: Patch,
    // Golly's coordinates of the tile's first cell, as two's complement.
    corner: vec2u,
    keys: vec2u,
    threshold: u32,
    atlas_slot: u32,
}

@group(2) @binding(0) var<storage, read> soup_tiles: array<SoupTile>;

fn stir(input: vec4u) -> vec4u {
    var bits = (input ^ (input >> vec4(16u))) * 0x85ebca6bu;
    bits = (bits ^ (bits >> vec4(13u))) * 0xc2b2ae35u;
    return bits ^ (bits >> vec4(16u));
}

@compute @workgroup_size(4, 32)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let soup_tile = soup_tiles[group.x];
    let word = thread.x;
    let rows = 4u * thread.y + vec4(0u, 1u, 2u, 3u);
    let x = soup_tile.corner.x + word * CELLS_PER_WORD;
    let row_hashes = stir(stir((soup_tile.corner.y + rows) ^ vec4(soup_tile.keys.y)) + soup_tile.keys.x);
    var cells = vec4(0u);
    // Clearing is a soup of density 0, which needs no hashing.
    let bits = select(CELLS_PER_WORD, 0u, soup_tile.threshold == 0u);
    for (var bit = 0u; bit < bits; bit++) {
        let hashes = stir(stir(vec4((x + bit) ^ soup_tile.keys.x)) + row_hashes);
        cells |= vec4u((hashes >> vec4(1u)) < vec4(soup_tile.threshold)) << vec4(bit);
    }
    for (var index = 0; index < 4; index++) {
        let inside = cells_in_patch(soup_tile.area, word, rows[index]);
        let at = atlas_slot_corner(soup_tile.atlas_slot) + vec2(word, rows[index]);
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            store_word(at, plane, select(0u, cells[index] & inside, plane == 0u));
        }
    }
}
