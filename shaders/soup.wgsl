// Fills the grid with a random soup, a word a thread. Twin: src/grid/soup.rs.

// Twin: `SoupKeys` in src/engine/gpu/editor.rs.
struct SoupKeys {
    column_key: u32,
    row_key: u32,
    threshold: u32,
}

@group(2) @binding(0) var<uniform> soup: SoupKeys;

fn stir(input: u32) -> u32 {
    var bits = (input ^ (input >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16u);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let word = thread.x;
    let row = band.first_row + thread.y;
    if word >= grid.width_in_words || row >= band.end_row {
        return;
    }
    let keys = soup;
    // The hash takes Golly's coordinates, as two's complement.
    let x = word * CELLS_PER_WORD - grid.width / 2u;
    let y = row - grid.height / 2u;
    let row_hash = stir(stir(y ^ keys.row_key) + keys.column_key);
    var cells = 0u;
    // Clearing is a soup of density 0, which needs no hashing.
    let bits = select(CELLS_PER_WORD, 0u, keys.threshold == 0u);
    for (var bit = 0u; bit < bits; bit++) {
        let hash = stir(stir((x + bit) ^ keys.column_key) + row_hash);
        cells |= u32((hash >> 1u) < keys.threshold) << bit;
    }
    store_word(word, row, cells & cells_inside(word));
}
