// A stage for a transition in which every state can act in its own way.
//
// The rule's file supplies `RowWires`, what it keeps of 32 cells of a row; `row_wires`, which works those
// out; and `next_states`, which takes those of three rows.

// For each stage and word, those of the last two rows.
var<private> wires_above: array<array<RowWires, 5>, DEPTH>;
var<private> wires_middle: array<array<RowWires, 5>, DEPTH>;

// Runs one stage. The strip's newest row is `y`, so this stage gives row y − stage − 1.
fn advance(stage: u32, row: Row, y: i32) -> Row {
    var lefts: Row;
    var rights: Row;
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        let words = continued(Words(row[0][plane], row[1][plane], row[2][plane], row[3][plane], row[4][plane]));
        let before = Words(from_left_lane(words[ROW_WORDS - 1u]), words[0], words[1], words[2], words[3]);
        let after = Words(words[1], words[2], words[3], words[4], 0u);
        for (var word = 0u; word < 5u; word++) { // Unrolled.
            lefts[word][plane] = (words[word] << 1u) | (before[word] >> 31u);
            rights[word][plane] = (words[word] >> 1u) | (after[word] << 31u);
        }
    }
    var next: Row;
    for (var word = 0u; word < 5u; word++) { // Unrolled.
        if word < ROW_WORDS {
            let kept = row_mask(y - i32(stage) - 1) & select(ALL_CELLS, inside[word], DEAD_COLUMNS);
            let below = row_wires(lefts[word], row[word], rights[word]);
            next[word] = next_states(wires_above[stage][word], wires_middle[stage][word], below, kept);
            wires_above[stage][word] = wires_middle[stage][word];
            wires_middle[stage][word] = below;
        }
    }
    return next;
}
