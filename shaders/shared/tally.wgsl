// Counting a tile.

// Twin: `Tally` in src/engine/tiles/tally.rs.
struct Tally {
    population: u32,
    columns: array<u32, 4>,
    rows: array<u32, 4>,
}

// Counts the occupied cells, and marks the rows and columns that have any.
fn tally_of(atlas_slot: u32) -> Tally {
    var at = atlas_slot_corner(atlas_slot);
    var populations = vec4(0u);
    var columns = vec4(0u);
    var quarters = vec4(0u);
    for (var quarter = 0u; quarter < 4u; quarter++) {
        var rows = 0u;
        for (var bit = 0u; bit < 32u; bit++) {
            let cells = vec4(
                occupied(load_states(at)),
                occupied(load_states(at + vec2(1u, 0u))),
                occupied(load_states(at + vec2(2u, 0u))),
                occupied(load_states(at + vec2(3u, 0u))),
            );
            populations += countOneBits(cells);
            columns |= cells;
            rows |= u32(any(cells != vec4(0u))) << bit;
            at.y++;
        }
        quarters = vec4(quarters.yzw, rows);
    }
    return Tally(
        dot(populations, vec4(1u)),
        array(columns.x, columns.y, columns.z, columns.w),
        array(quarters.x, quarters.y, quarters.z, quarters.w),
    );
}
