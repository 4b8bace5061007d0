// Passes rows through DEPTH stages held in registers. A stage takes a row of one generation and
// gives the row above it, a generation later.
//
// src/engine/gpu/step/kernel_source.rs supplies:
//   DEPTH, STRIP_WORDS, WORKGROUP_SIZE, LEAN_STAGES  the kernel's shape
//   ROWS_PER_TURN, PREFETCHES                        how its loop is laid out
//   DEAD_COLUMNS, DEAD_ROWS, RAGGED_TORUS            the page's edges
//   load_rule                                        what the rule needs done once
// The stage file supplies `advance`, which runs one stage.
// The lanes file supplies SHUFFLES, ROW_WORDS, `from_left_lane` and `from_right_lane`.

// A strip's words, shifted to start 16 halo cells early. Only the first ROW_WORDS count, and
// compilers drop the work on the rest.
alias Words = array<u32, 5>;
alias Row = array<States, 5>;

// The cells of a row that lie between the page's left and right edges.
var<private> inside: Words;

// The cells of a word that are inside the page.
fn cells_inside(word: u32) -> u32 {
    return first_cells(i32(page.width) - i32(word * CELLS_PER_WORD));
}

// The words with whatever follows them in place of the first unused one.
fn continued(words: Words) -> Words {
    var longer = words;
    if ROW_WORDS < 5u {
        longer[ROW_WORDS % 5u] = from_right_lane(words[0]);
    }
    return longer;
}

fn through_stages(first: Row, y: i32) -> Row {
    var row = first;
    for (var stage = 0u; stage < DEPTH; stage++) { // Unrolled.
        row = advance(stage, row, y);
    }
    return row;
}

// Nothing for a row past a dead edge, and everything for any other.
fn row_mask(y: i32) -> u32 {
    return select(ALL_CELLS, 0u, DEAD_ROWS && u32(y) >= page.height);
}
