// Steps many small tori by one generation, each under a Life-like law of its own. A thread takes one
// word. `SIDE`, `CELLS_PER_WORD` and `WORKGROUP_SIZE` come from src/engine/gpu/wall.rs.

const WORDS_PER_ROW = SIDE / CELLS_PER_WORD;
const WORDS_PER_PANE = WORDS_PER_ROW * SIDE;
const ALL_CELLS = (1u << CELLS_PER_WORD) - 1u;

@group(0) @binding(0) var<storage, read> source: array<u32>;
@group(0) @binding(1) var<storage, read_write> destination: array<u32>;
// For each pane, birth and survival. Bit n stands for n neighbours.
@group(0) @binding(2) var<storage, read> laws: array<vec2u>;

// A number from 0 to 15 for each cell of a word, with its ones in x and its eights in w.
var<private> count: vec4u;

fn add(cells: u32) {
    let twos = count.x & cells;
    let fours = count.y & twos;
    count ^= vec4(cells, twos, fours, count.z & fours);
}

// Adds the cells to the left and to the right, and returns the word's own.
fn add_sides(row_start: u32, word: u32) -> u32 {
    let left = source[row_start + (word + WORDS_PER_ROW - 1u) % WORDS_PER_ROW];
    let cells = source[row_start + word];
    let right = source[row_start + (word + 1u) % WORDS_PER_ROW];
    add((cells << 1u) | (left >> (CELLS_PER_WORD - 1u)));
    add((cells >> 1u) | (right << (CELLS_PER_WORD - 1u)));
    return cells;
}

fn cells_with(neighbours: u32) -> u32 {
    let wanted = vec4(0u) - ((vec4(neighbours) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u));
    let differs = count ^ wanted;
    return ~(differs.x | differs.y | differs.z | differs.w);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= arrayLength(&source) {
        return;
    }
    let pane = thread.x / WORDS_PER_PANE;
    let row = thread.x % WORDS_PER_PANE / WORDS_PER_ROW;
    let word = thread.x % WORDS_PER_ROW;
    let row_starts = pane * WORDS_PER_PANE + (row + vec3(SIDE - 1u, 0u, 1u)) % SIDE * WORDS_PER_ROW;
    add(add_sides(row_starts.x, word));
    add(add_sides(row_starts.z, word));
    let alive = add_sides(row_starts.y, word);

    var next = 0u;
    for (var neighbours = 0u; neighbours < 9u; neighbours++) { // Unrolled.
        let lives = vec2(0u) - ((laws[pane] >> vec2(neighbours)) & vec2(1u));
        next |= cells_with(neighbours) & ((lives.x & ~alive) | (lives.y & alive));
    }
    destination[thread.x] = next & ALL_CELLS;
}
