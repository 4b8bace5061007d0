// Overwrites tiles with soup, four rows of a word a thread. Twin: src/grid/soup.rs.

// Twin: `Sowing` in src/engine/gpu/editor.rs.
struct Sowing {
    // The rest of the tile is cleared.
    area: Patch,
    // Golly's coordinates of the tile's first cell, as two's complement.
    corner: vec2u,
    keys: vec2u,
    threshold: u32,
    spot: u32,
}

@group(2) @binding(0) var<storage, read> sowings: array<Sowing>;

fn stir(input: vec4u) -> vec4u {
    var bits = (input ^ (input >> vec4(16u))) * 0x85ebca6bu;
    bits = (bits ^ (bits >> vec4(13u))) * 0xc2b2ae35u;
    return bits ^ (bits >> vec4(16u));
}

@compute @workgroup_size(4, 32)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let sowing = sowings[group.x];
    let word = thread.x;
    let rows = 4u * thread.y + vec4(0u, 1u, 2u, 3u);
    let x = sowing.corner.x + word * CELLS_PER_WORD;
    let row_hashes = stir(stir((sowing.corner.y + rows) ^ vec4(sowing.keys.y)) + sowing.keys.x);
    var cells = vec4(0u);
    // Clearing is a soup of density 0, which needs no hashing.
    let bits = select(CELLS_PER_WORD, 0u, sowing.threshold == 0u);
    for (var bit = 0u; bit < bits; bit++) {
        let hashes = stir(stir(vec4((x + bit) ^ sowing.keys.x)) + row_hashes);
        cells |= vec4u((hashes >> vec4(1u)) < vec4(sowing.threshold)) << vec4(bit);
    }
    for (var index = 0; index < 4; index++) {
        let inside = cells_in_patch(sowing.area, word, rows[index]);
        let at = spot_corner(sowing.spot) + vec2(word, rows[index]);
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            store_word(at, plane, select(0u, cells[index] & inside, plane == 0u));
        }
    }
}
