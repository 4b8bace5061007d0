// Any stencil, a run at a time. Its counts may need all 32 bits, so no two share a number.

fn begin_strip(start: vec2i) {}

fn verdicts_at(place: vec2i, is_first: bool) -> array<Verdicts, STRIP_WORDS> {
    for (var turn = 0u; turn < counting.turns; turn++) {
        var count = 0u;
        var differences = array<u32, 32>();
        for (var index = 0u; index < counting.run_count; index++) {
            let run = runs[index];
            let y = select(run.x, -run.x, turn == 1u);
            let left = edge_at(place + vec2(run.y, y));
            let end = edge_at(place + vec2(run.z, y));
            count += u32(run.w) * (end.x - left.x);
            for (var cell = 0u; cell < 32u; cell++) { // Unrolled.
                differences[cell] += u32(run.w) * (((end.y >> cell) & 1u) - ((left.y >> cell) & 1u));
            }
        }
        for (var cell = 0u; cell < 32u; cell++) { // Unrolled.
            // A region's first cell is even.
            counts[cell] = select(counts[cell], count, turn <= (cell + u32(place.y)) % 2u);
            count += differences[cell];
        }
    }
    return array(verdicts_by_counts());
}
