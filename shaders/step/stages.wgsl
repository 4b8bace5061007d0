// Passes rows through DEPTH stages held in registers. A stage takes a row of one generation and
// gives the row above it, a generation later.
//
// src/engine/gpu/step/kernel_source.rs supplies:
//   DEPTH, STRIP_WORDS, WORKGROUP_SIZE, LEAN_STAGES  the kernel's shape
//   DEAD_COLUMNS, DEAD_ROWS, RAGGED_TORUS            the page's edges
//   load_rule, next_cells                            the rule
//   through_stages                                   DEPTH calls of `advance`
// The lanes file supplies ROW_WORDS, `from_left_lane` and `from_right_lane`.

// A strip's words, shifted to start 16 spare cells early. Only the first ROW_WORDS count, and
// compilers drop the work on the rest.
alias Row = array<u32, 5>;

// What a stage remembers of one word, so that it sums no row's cells again.
struct Memory {
    // The row above: each cell with its left and right neighbours.
    above: Sum,
    // The middle row: the cells, their left and right neighbours, and all three.
    cells: u32,
    beside: Sum,
    across: Sum,
}

var<private> stages: array<array<Memory, 5>, DEPTH>;
// The cells of a `Row` that lie between the page's left and right edges.
var<private> inside: Row;

// Each value is replaced only after its last use, which spares lavapipe a copy of it.
fn advance_word(stage: u32, word: u32, before: u32, below: u32, after: u32) -> u32 {
    let old = stages[stage][word];
    let lows = add_two(old.above.low, old.beside.low);
    let highs = add_two(old.above.high, old.beside.high);
    var above = old.across;
    if LEAN_STAGES {
        above = add_third(old.beside, old.cells);
    }
    let beside = add_two((below << 1u) | (before >> 31u), (below >> 1u) | (after << 31u));
    let across = add_third(beside, below);
    stages[stage][word] = Memory(above, below, beside, across);
    let around = neighbourhood(old.cells, add_third(lows, across.low), add_third(highs, across.high));
    return next_cells(around, stage % 2u) & select(ALL_CELLS, inside[word], DEAD_COLUMNS);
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
        advance_word(stage, 0u, before, row[0], row[1]) & keep_row,
        advance_word(stage, 1u, row[0], row[1], row[2]) & keep_row,
        advance_word(stage, 2u, row[1], row[2], row[3]) & keep_row,
        advance_word(stage, 3u, row[2], row[3], row[4]) & keep_row,
        advance_word(stage, 4u, row[3], row[4], 0u) & keep_row,
    );
}

// Nothing for a row past a dead edge, and everything for any other.
fn row_mask(y: i32) -> u32 {
    return select(ALL_CELLS, 0u, DEAD_ROWS && u32(y) >= page.height);
}
