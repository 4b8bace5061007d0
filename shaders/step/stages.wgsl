// Passes rows through DEPTH stages held in registers. A stage takes a row of one generation and
// gives the row above it, a generation later.
//
// src/engine/gpu/step/kernel_source.rs supplies:
//   DEPTH, STRIP_WORDS, WORKGROUP_SIZE               the kernel's shape
//   DEAD_COLUMNS, DEAD_ROWS, RAGGED_TORUS            the page's edges
//   load_rule, next_cells                            the rule
//   through_stages                                   DEPTH calls of `advance`
// The lanes file supplies ROW_WORDS, `from_left_lane` and `from_right_lane`.

// A strip's words, shifted to start 16 spare cells early. Only the first ROW_WORDS count, and
// compilers drop the work on the rest.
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
// The cells of a `Row` that lie between the page's left and right edges.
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
    return next_cells(around, stage % 2u) & select(ALL_CELLS, inside[word], DEAD_COLUMNS) & keep_row;
}

// The row with whatever follows it in place of its first unused word.
fn continued(row: Row) -> Row {
    var longer = row;
    if ROW_WORDS < 5u {
        longer[ROW_WORDS % 5u] = from_right_lane(row[0]);
    }
    return longer;
}

// Runs one stage. The strip's newest row is `y`, so this stage gives row y − stage − 1.
fn advance(stage: u32, own: Row, y: i32) -> Row {
    let keep_row = row_mask(y - i32(stage) - 1);
    let row = continued(own);
    let before = from_left_lane(row[ROW_WORDS - 1u]);
    return Row(
        advance_word(stage, 0u, sum_word(before, row[0], row[1]), keep_row),
        advance_word(stage, 1u, sum_word(row[0], row[1], row[2]), keep_row),
        advance_word(stage, 2u, sum_word(row[1], row[2], row[3]), keep_row),
        advance_word(stage, 3u, sum_word(row[2], row[3], row[4]), keep_row),
        advance_word(stage, 4u, sum_word(row[3], row[4], 0u), keep_row),
    );
}

// Nothing for a row past a dead edge, and everything for any other.
fn row_mask(y: i32) -> u32 {
    return select(ALL_CELLS, 0u, DEAD_ROWS && u32(y) >= page.height);
}
