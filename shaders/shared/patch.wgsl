// A rectangle within a tile. Twin: `Patch` in src/engine/tiles/tally.rs.
struct Patch {
    first: vec2u,
    last: vec2u,
}

// The cells of a tile's word that are in the rectangle.
fn cells_in_patch(area: Patch, word: u32, row: u32) -> u32 {
    let start = i32(word * CELLS_PER_WORD);
    let columns = first_cells(i32(area.last.x) + 1 - start) & ~first_cells(i32(area.first.x) - start);
    return select(0u, columns, row >= area.first.y && row <= area.last.y);
}
