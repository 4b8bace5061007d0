// Takes each tile of a small grid through many generations in one dispatch.
//
// A grid with too few strips to fill a card spends its time on the barriers between dispatches. Here a
// workgroup holds a tile and a wide halo, and its threads trade cells through workgroup memory. Each has a
// word of several rows, which it passes through one stage for each generation.
//
// src/engine/gpu/step/kernel_source.rs supplies GENERATIONS, which is also the halo's width.

const BLOCK_WORDS = 8u;
const THREAD_ROWS = 8u;
const HALO_WORDS = GENERATIONS / CELLS_PER_WORD;
// A row for a stage is a thread's word between its neighbours'.
const ROW_WORDS = 3u;

// For each plane, every thread's first row, then every thread's second, and so on.
var<workgroup> block: array<array<u32, WORKGROUP_SIZE * THREAD_ROWS>, PLANES>;
var<private> own: array<States, THREAD_ROWS>;

fn from_left_lane(word: u32) -> u32 {
    return 0u;
}

fn from_right_lane(word: u32) -> u32 {
    return 0u;
}

// 32 cells of a row, which may wrap round any number of times.
fn cells_from(first_column: u32, row: u32) -> States {
    var cells: States;
    var column = first_column;
    for (var filled = 0u; filled < CELLS_PER_WORD;) {
        let shift = column % CELLS_PER_WORD;
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            cells[plane] |= (load_word(vec2(column / CELLS_PER_WORD, row), plane) >> shift) << filled;
        }
        let taken = min(CELLS_PER_WORD - max(shift, filled), page.width - column);
        filled += taken;
        column = select(column + taken, 0u, column + taken == page.width);
    }
    return cells;
}

// Past the block's edges this gives wrong cells, which creep in as they do in any halo.
fn shared_word(thread: u32, row: u32) -> States {
    var cells: States;
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        cells[plane] = block[plane][row * WORKGROUP_SIZE + thread % WORKGROUP_SIZE];
    }
    return cells;
}

fn row_around(thread: u32, row: u32, middle: States) -> Row {
    return Row(shared_word(thread - 1u, row), middle, shared_word(thread + 1u, row), States(), States());
}

// `top` is the thread's first row.
fn step_generation(stage: u32, thread: u32, top: i32) {
    workgroupBarrier();
    for (var row = 0u; row < THREAD_ROWS; row++) { // Unrolled.
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            block[plane][row * WORKGROUP_SIZE + thread] = own[row][plane];
        }
    }
    workgroupBarrier();
    let y = top + i32(stage);
    let above = thread - BLOCK_WORDS;
    advance(stage, row_around(above, THREAD_ROWS - 1u, shared_word(above, THREAD_ROWS - 1u)), y - 1);
    advance(stage, row_around(thread, 0u, own[0]), y);
    for (var row = 1u; row < THREAD_ROWS; row++) { // Unrolled.
        own[row - 1u] = advance(stage, row_around(thread, row, own[row]), y + i32(row))[1];
    }
    let below = thread + BLOCK_WORDS;
    own[THREAD_ROWS - 1u] = advance(stage, row_around(below, 0u, shared_word(below, 0u)), y + i32(THREAD_ROWS))[1];
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    load_rule();
    // Both count from the corner of the halo.
    let in_block = vec2(thread % BLOCK_WORDS, thread / BLOCK_WORDS * THREAD_ROWS);
    let on_page = tile.xy * vec2(TILE_WORDS, TILE_SIDE) + in_block;
    let word = on_page.x - HALO_WORDS;
    let top = i32(on_page.y) - i32(GENERATIONS);
    inside[1] = select(0u, cells_inside(word), on_page.x >= HALO_WORDS);

    let column = (on_page.x * CELLS_PER_WORD + GENERATIONS * (page.width - 1u)) % page.width;
    for (var row = 0u; row < THREAD_ROWS; row++) { // Unrolled.
        let cells = cells_from(column, (on_page.y + row + GENERATIONS * (page.height - 1u)) % page.height);
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            own[row][plane] = cells[plane] & row_mask(top + i32(row)) & select(ALL_CELLS, inside[1], DEAD_COLUMNS);
        }
    }
    // A rule with B0 has a stage for even generations and one for odd.
    for (var generation = 0u; generation < GENERATIONS; generation += 2u) {
        step_generation(0u, thread, top);
        step_generation(1u, thread, top);
    }
    let is_in_tile = all(in_block - vec2(HALO_WORDS, GENERATIONS) < vec2(TILE_WORDS, TILE_SIDE));
    for (var row = 0u; row < THREAD_ROWS; row++) { // Unrolled.
        if is_in_tile && u32(top) + row < page.height {
            for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
                store_word(vec2(word, u32(top) + row), plane, own[row][plane] & inside[1]);
            }
        }
    }
}
