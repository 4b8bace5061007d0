// Passes rows through DEPTH stages held in registers. A stage takes a row of one generation and
// gives the row above it, a generation later.
//
// src/engine/gpu/step/kernel_source.rs supplies:
//   DEPTH, STRIP_WORDS, WORKGROUP_SIZE, LEAN_STAGES  the kernel's shape
//   DEAD_COLUMNS, DEAD_ROWS, RAGGED_TORUS            the page's edges
//   LAST_STATE, load_rule, next_cells                the rule
// The inputs file supplies `inputs_for`, which remembers what it needs of the rows above.
// The lanes file supplies ROW_WORDS, `from_left_lane` and `from_right_lane`.

// A strip's words, shifted to start 16 halo cells early. Only the first ROW_WORDS count, and
// compilers drop the work on the rest.
alias Words = array<u32, 5>;
alias Row = array<States, 5>;

// For each stage, the row that it took last and gives next.
var<private> middles: array<Row, DEPTH>;
// The cells of a row that lie between the page's left and right edges.
var<private> inside: Words;

// The words with whatever follows them in place of the first unused one.
fn continued(words: Words) -> Words {
    var longer = words;
    if ROW_WORDS < 5u {
        longer[ROW_WORDS % 5u] = from_right_lane(words[0]);
    }
    return longer;
}

fn advance_word(stage: u32, word: u32, below: States, before: u32, after: u32, kept: u32) -> States {
    let middle = middles[stage][word];
    let s = alive(below);
    let inputs = inputs_for(stage, word, alive(middle), (s << 1u) | (before >> 31u), s, (s >> 1u) | (after << 31u));
    middles[stage][word] = below;
    let lives = next_cells(inputs, stage % 2u) & select(ALL_CELLS, inside[word], DEAD_COLUMNS);
    return aged(middle, lives & kept, LAST_STATE);
}

// Runs one stage. The strip's newest row is `y`, so this stage gives row y − stage − 1.
fn advance(stage: u32, row: Row, y: i32) -> Row {
    let kept = row_mask(y - i32(stage) - 1);
    let live = continued(Words(alive(row[0]), alive(row[1]), alive(row[2]), alive(row[3]), alive(row[4])));
    let before = from_left_lane(live[ROW_WORDS - 1u]);
    return Row(
        advance_word(stage, 0u, row[0], before, live[1], kept),
        advance_word(stage, 1u, row[1], live[0], live[2], kept),
        advance_word(stage, 2u, row[2], live[1], live[3], kept),
        advance_word(stage, 3u, row[3], live[2], live[4], kept),
        advance_word(stage, 4u, row[4], live[3], 0u, kept),
    );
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
