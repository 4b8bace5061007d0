// Steps the grid DEPTH generations, reading and writing each cell once.
//
// A thread walks down a strip four words wide. It feeds each row through DEPTH stages held in
// registers; a stage takes a row of one generation and gives the row above it, a generation later.
// Errors creep in from the sides by one cell a stage, so a row carries 16 spare cells each side.
//
// src/engine/gpu/kernel_source.rs supplies:
//   DEPTH, WORKGROUP_SIZE, DEAD_EDGES, RAGGED_TORUS   constants
//   load_rule, next_cells                             the rule
//   through_stages                                    DEPTH calls of `advance`

// Twin: `Strips` in src/engine/gpu/stepper.rs.
struct Strips {
    across: u32,
    height: u32,
}

@group(2) @binding(0) var<uniform> strips: Strips;

const STRIP_WORDS = 4u;
const SPARE_CELLS = 16u;

// 160 cells: the strip's four words, shifted by the spare cells.
alias Row = array<u32, 5>;

// What a stage remembers of one word: the cells and their sums, so that a row is summed once.
struct Summed {
    cells: u32,
    // Each cell's left and right neighbours.
    beside: Sum,
    // The same with the cell itself.
    across: Sum,
}

struct Stage {
    above: array<Summed, 5>,
    middle: array<Summed, 5>,
}

var<private> stages: array<Stage, DEPTH>;
// The cells of a `Row` that lie between the grid's left and right edges.
var<private> inside: Row;

fn sum_word(before: u32, cells: u32, after: u32) -> Summed {
    let beside = add_two((cells << 1u) | (before >> 31u), (cells >> 1u) | (after << 31u));
    return Summed(cells, beside, add_third(beside, cells));
}

fn advance_word(stage: u32, word: u32, below: Summed, keep_row: u32) -> u32 {
    let above = stages[stage].above[word];
    let middle = stages[stage].middle[word];
    stages[stage].above[word] = middle;
    stages[stage].middle[word] = below;
    let around = neighbourhood(middle.cells, above.across, middle.beside, below.across);
    let next = next_cells(around, stage % 2u);
    return select(next, next & inside[word] & keep_row, DEAD_EDGES);
}

// Runs one stage. The strip's newest row is `y`, so this stage gives row y − stage − 1.
fn advance(stage: u32, row: Row, y: i32) -> Row {
    let keep_row = row_mask(y - i32(stage) - 1);
    return Row(
        advance_word(stage, 0u, sum_word(0u, row[0], row[1]), keep_row),
        advance_word(stage, 1u, sum_word(row[0], row[1], row[2]), keep_row),
        advance_word(stage, 2u, sum_word(row[1], row[2], row[3]), keep_row),
        advance_word(stage, 3u, sum_word(row[2], row[3], row[4]), keep_row),
        advance_word(stage, 4u, sum_word(row[3], row[4], 0u), keep_row),
    );
}

// Everything for a row between the top and bottom edges, nothing for one outside.
fn row_mask(y: i32) -> u32 {
    return select(0u, ALL_CELLS, u32(y) < grid.height);
}

// The right half of one word and the left half of the next.
fn straddle(left: u32, right: u32) -> u32 {
    return (left >> SPARE_CELLS) | (right << SPARE_CELLS);
}

// How a strip reads across the left and right edges. It is worked out once for all rows.
struct Reader {
    first_word: u32,
    // On a torus, the column of the strip's leftmost spare cell.
    spare_column: u32,
    // Multiplying by this repeats a row narrower than a word until it fills one.
    repeater: u32,
}

fn reader_at(first_word: u32) -> Reader {
    var repeater = 0u;
    for (var column = 0u; column < CELLS_PER_WORD; column += grid.width) {
        repeater |= 1u << column;
    }
    let spare_column = (first_word * CELLS_PER_WORD + SPARE_CELLS * (grid.width - 1u)) % grid.width;
    return Reader(first_word, spare_column, repeater);
}

// A word of the row as it goes on past the right edge, true for at least 16 cells there.
// `head` is the row's first word, which a ragged torus splices in wherever the row ends.
fn continued_word(word: u32, row: u32, head: u32) -> u32 {
    let exists = word < grid.width_in_words;
    let cells = load_word(select(0u, word, exists), row);
    if !DEAD_EDGES && !RAGGED_TORUS {
        return cells;
    }
    let seam = grid.width % CELLS_PER_WORD;
    let head_start = select(0u, head << seam, word + 1u == grid.width_in_words);
    let head_end = select(0u, head >> (CELLS_PER_WORD - seam), word == grid.width_in_words);
    return select(0u, cells, exists) | head_start | head_end;
}

// The 16 cells to the left of the strip, in the right half of a word.
fn word_before(reader: Reader, row: u32) -> u32 {
    let word = reader.spare_column / CELLS_PER_WORD;
    let cells = load_word(word, row);
    if !RAGGED_TORUS {
        return select(cells, 0u, DEAD_EDGES && reader.first_word == 0u);
    }
    let shift = reader.spare_column % CELLS_PER_WORD;
    let rest = load_word(min(word + 1u, grid.width_in_words - 1u), row);
    let spare = ((cells * reader.repeater) >> shift) | ((rest << (31u - shift)) << 1u);
    return spare << SPARE_CELLS;
}

fn read_row(reader: Reader, row: u32, keep_row: u32) -> Row {
    var head = 0u;
    if RAGGED_TORUS {
        head = load_word(0u, row) * reader.repeater;
    }
    let a = continued_word(reader.first_word, row, head);
    let b = continued_word(reader.first_word + 1u, row, head);
    let c = continued_word(reader.first_word + 2u, row, head);
    let d = continued_word(reader.first_word + 3u, row, head);
    let after = continued_word(reader.first_word + 4u, row, head);
    return Row(
        straddle(word_before(reader, row), a) & keep_row,
        straddle(a, b) & keep_row,
        straddle(b, c) & keep_row,
        straddle(c, d) & keep_row,
        straddle(d, after) & keep_row,
    );
}

fn write_word(word: u32, row: u32, cells: u32) {
    if word < grid.width_in_words {
        store_word(word, row, cells & cells_inside(word));
    }
}

fn write_row(first_word: u32, row: u32, cells: Row) {
    write_word(first_word, row, straddle(cells[0], cells[1]));
    write_word(first_word + 1u, row, straddle(cells[1], cells[2]));
    write_word(first_word + 2u, row, straddle(cells[2], cells[3]));
    write_word(first_word + 3u, row, straddle(cells[3], cells[4]));
}

fn columns_inside(first_word: u32) -> Row {
    let before = select(ALL_CELLS, 0u, first_word == 0u);
    let a = cells_inside(first_word);
    let b = cells_inside(first_word + 1u);
    let c = cells_inside(first_word + 2u);
    let d = cells_inside(first_word + 3u);
    let after = cells_inside(first_word + 4u);
    return Row(straddle(before, a), straddle(a, b), straddle(b, c), straddle(c, d), straddle(d, after));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let first_word = thread.x % strips.across * STRIP_WORDS;
    let top = band.first_row + thread.x / strips.across * strips.height;
    let bottom = min(top + strips.height, band.end_row);
    if top >= bottom {
        return;
    }
    load_rule();
    inside = columns_inside(first_word);
    let reader = reader_at(first_word);

    // A row depends on DEPTH rows above and below it, so the walk starts and ends that far out.
    var row = (top + DEPTH * (grid.height - 1u)) % grid.height;
    for (var y = i32(top) - i32(DEPTH); y < i32(bottom + DEPTH); y++) {
        let cells = read_row(reader, row, select(ALL_CELLS, row_mask(y), DEAD_EDGES));
        let stepped = through_stages(cells, y);
        if y >= i32(top + DEPTH) {
            write_row(first_word, u32(y) - DEPTH, stepped);
        }
        row = select(row + 1u, 0u, row + 1u == grid.height);
    }
}
