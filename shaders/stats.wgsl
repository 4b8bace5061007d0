// Adds the tallies of many tiles up, a tile a thread, so that the host has little to read.

// Twin: `Entry` in src/engine/gpu/totals.rs.
struct Entry {
    atlas_slot: u32,
    // Where its columns and its rows go among the projections.
    columns: u32,
    rows: u32,
}

struct Totals {
    // The low word and the high one.
    population: array<atomic<u32>, 2>,
    // Four words for each column of tiles, and for each row.
    projections: array<atomic<u32>>,
}

@group(2) @binding(0) var<storage, read> entries: array<Entry>;
@group(2) @binding(1) var<storage, read_write> totals: Totals;

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= arrayLength(&entries) {
        return;
    }
    let entry = entries[thread.x];
    let tally = tally_of(entry.atlas_slot);
    if atomicAdd(&totals.population[0], tally.population) > ~tally.population {
        atomicAdd(&totals.population[1], 1u);
    }
    for (var word = 0u; word < TILE_WORDS; word++) { // Unrolled.
        atomicOr(&totals.projections[entry.columns * TILE_WORDS + word], tally.columns[word]);
        atomicOr(&totals.projections[entry.rows * TILE_WORDS + word], tally.rows[word]);
    }
}
