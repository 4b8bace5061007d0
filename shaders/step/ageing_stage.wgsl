// A stage for a transition that says whether a cell is to be alive. Any further states age.
//
// src/engine/gpu/step/kernel_source.rs supplies LAST_STATE and `next_cells`.
// The inputs file supplies `inputs_for`, which remembers what it needs of the rows above.

// For each stage, the row that it took last and gives next.
var<private> middles: array<Row, DEPTH>;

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
