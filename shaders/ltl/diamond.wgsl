// A large diamond takes two slanting walks, each along two of its sides, before its verdicts are written.

// For each word of a region, and a spare one each side. They lean left by a cell a row.
@group(3) @binding(1) var<storage, read_write> leaning_verdicts: array<Verdicts>;
// For each cell of those words, the part of its count that the first walk finds.
@group(3) @binding(2) var<storage, read_write> half_counts: array<u32>;

// A straight part of the outline, in running totals from the middle of the neighbourhood.
struct Side {
    top: vec2i,
    rows: i32,
}

// A walk strays off the region's part of the scratch texture, but whatever it adds there it takes away again
// before it matters.
fn stray_edge_at(place: vec2i) -> Edge {
    let size = vec2i(region.scratch_size * vec2(2u * CELLS_PER_WORD, 1u));
    return edge_at(clamp(place, -margin, size - margin - 1));
}

// Where a cell of the region is among those of `leaning_verdicts`.
fn cell_number(place: vec2i) -> u32 {
    return (region.verdicts_start + u32(place.y) * (region.size.x + 2u)) * CELLS_PER_WORD + u32(place.x + 32);
}

fn work_out_counts() {
    var pair = 0u;
    for (var cell = 0u; cell < 16u; cell++) { // Unrolled.
        counts[cell] = first_count + low_half(pair);
        counts[cell + 16u] = high_half(pair);
        pair += steps[0][cell];
    }
    let middle_count = first_count + low_half(pair);
    for (var cell = 16u; cell < 32u; cell++) { // Unrolled.
        counts[cell] += middle_count;
    }
}

fn finish_row(place: vec2i, slope: i32) {
    if place.x <= -32 || place.x >= i32(region.size.x * CELLS_PER_WORD) {
        return;
    }
    work_out_counts();
    let first = cell_number(place);
    if slope > 0 {
        for (var cell = 0u; cell < 32u; cell++) { // Unrolled.
            half_counts[first + cell] = counts[cell];
        }
        return;
    }
    for (var cell = 0u; cell < 32u; cell++) { // Unrolled.
        counts[cell] += half_counts[first + cell];
    }
    leaning_verdicts[first / CELLS_PER_WORD] = verdicts_by_counts();
}

// A side's edge so many rows from its top, or nothing if the side has ended by then.
fn edge_of(side: Side, place: vec2i, slope: i32, down: i32) -> Edge {
    return select(Edge(), stray_edge_at(place + side.top + vec2(slope, 1) * down), down < side.rows);
}

// `right` is the side whose totals are added, and `left` the one whose totals are taken away.
fn walk(start: vec2i, slope: i32, right: Side, left: Side) {
    let end = end_of_strip(start);
    if start.y >= end {
        return;
    }
    for (var down = 0; down <= range; down++) {
        include(edge_of(right, start, slope, down), edge_of(left, start, slope, down), Edge(), Edge());
    }
    for (var place = start; place.y < end;) {
        finish_row(place, slope);
        let old = place;
        place += vec2(slope, 1);
        include(
            edge_of(right, place, slope, right.rows - 1),
            edge_of(left, place, slope, left.rows - 1),
            edge_of(left, old, slope, 0),
            edge_of(right, old, slope, 0),
        );
    }
}

// The upper right and lower left sides.
@compute @workgroup_size(WORKGROUP_SIZE)
fn walk_right(@builtin(global_invocation_id) thread: vec3u) {
    let start = begin_thread(thread, 1);
    walk(start, 1, Side(vec2(1, -range), range + 1), Side(vec2(1 - range, 1), range));
}

// The lower right and upper left sides.
@compute @workgroup_size(WORKGROUP_SIZE)
fn walk_left(@builtin(global_invocation_id) thread: vec3u) {
    let start = begin_thread(thread, -1);
    walk(start, -1, Side(vec2(range, 1), range), Side(vec2(0, -range), range + 1));
}

fn begin_strip(start: vec2i) {}

fn verdicts_at(place: vec2i, is_first: bool) -> array<Verdicts, STRIP_WORDS> {
    // Strips are a whole number of words high, so the lean repeats.
    let shift = u32(place.y) % CELLS_PER_WORD;
    let first = cell_number(place - vec2(i32(shift), 0)) / CELLS_PER_WORD;
    let one = leaning_verdicts[first];
    let next = leaning_verdicts[first + 1u];
    return array(Verdicts(funnel(one.x, next.x, shift), funnel(one.y, next.y, shift)));
}
