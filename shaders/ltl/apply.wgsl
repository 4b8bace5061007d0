// Writes the next states of the region's tiles, a row of a tile a thread.

@compute @workgroup_size(TILE_SIDE)
fn apply(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) row: u32) {
    let tile = region_tiles[group.x];
    if group.x >= region.tile_count || row >= tile.size.y {
        return;
    }
    let y = tile.corner.y + row;
    // Strips are a whole number of words high, so the lean repeats.
    let shift = region.leans * y % CELLS_PER_WORD;
    let first = y * (region.size.x + 2u) + tile.corner.x + u32(shift == 0u);
    var verdict = verdicts[first];
    for (var word = 0u; word < TILE_WORDS; word++) { // Unrolled.
        let next = verdicts[first + word + 1u];
        let at = atlas_slot_corner(tile.atlas_slot) + vec2(word, row);
        let states = load_states(at);
        let lives = (funnel(verdict.x, next.x, shift) & ~states[0])
            | (funnel(verdict.y, next.y, shift) & states[0]);
        let inside = first_cells(i32(tile.size.x) - i32(word * CELLS_PER_WORD));
        let stepped = aged(states, lives & inside, region.last_state);
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            store_word(at, plane, stepped[plane]);
        }
        verdict = next;
    }
}
