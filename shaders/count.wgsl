// Counts occupied cells and marks the rows and columns that have any, a tile a thread.

// Twin: `Tally` in src/engine/tiles/tally.rs.
struct Tally {
    population: u32,
    columns: array<u32, 4>,
    rows: array<u32, 4>,
}

@group(2) @binding(0) var<storage, read> atlas_slots: array<u32>;
@group(2) @binding(1) var<storage, read_write> tallies: array<Tally>;

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= arrayLength(&atlas_slots) {
        return;
    }
    var at = atlas_slot_corner(atlas_slots[thread.x]);
    var populations = vec4(0u);
    var columns = vec4(0u);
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
        tallies[thread.x].rows[quarter] = rows;
    }
    tallies[thread.x].population = dot(populations, vec4(1u));
    tallies[thread.x].columns = array(columns.x, columns.y, columns.z, columns.w);
}
