// Counts live cells and marks the rows and columns that have any, 32×32 cells a thread.

// Twin: `Tally` in src/engine/gpu/counter.rs. Element i serves two things.
struct Tally {
    // Rows 32i to 32i + 31: their live cells, which cannot overflow, and a bit for each in use.
    population: atomic<u32>,
    rows: atomic<u32>,
    // Columns 32i to 32i + 31: a bit for each in use.
    columns: atomic<u32>,
}

@group(2) @binding(0) var<storage, read_write> tallies: array<Tally>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let word = thread.x;
    let top = band.first_row + thread.y * 32u;
    let bottom = min(top + 32u, band.end_row);
    if word >= grid.width_in_words {
        return;
    }
    var population = 0u;
    var rows = 0u;
    var columns = 0u;
    for (var row = top; row < bottom; row++) {
        let cells = load_word(word, row);
        population += countOneBits(cells);
        rows |= u32(cells != 0u) << (row - top);
        columns |= cells;
    }
    if population != 0u {
        atomicAdd(&tallies[top / 32u].population, population);
        atomicOr(&tallies[top / 32u].rows, rows);
        atomicOr(&tallies[word].columns, columns);
    }
}
