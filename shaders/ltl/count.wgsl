// Counts the neighbours of 32 cells at a time. Twin: src/engine/cpu/ltl.rs.
//
// Each row of a neighbourhood is the difference of two running totals of that row. A square's or a
// diamond's lie along straight sides, so a thread that walks along a side needs only to add the
// total that enters and take away the one that leaves, whatever the range.

const ADD = 1u;
const TAKE = 0xffffffffu;

// The first cell's count, and how much each cell's is less than the next one's. Cells n and n + 16
// share a number, in its low and its high half.
var<private> first_count: u32;
var<private> steps: array<u32, 16>;
var<private> counts: array<u32, 32>;
// Read once, because lavapipe would otherwise load the uniform again for every use.
var<private> margin: vec2i;
var<private> scratch_words: u32;

// A straight part of the outline, in running totals from the middle of the neighbourhood.
struct Side {
    top: vec2i,
    rows: i32,
    sign: u32,
}

fn load_region() {
    margin = region.margin;
    scratch_words = region.scratch_size.x;
}

// The live cells before a place of the region in its row, and the 32 cells from there on.
fn total_and_cells(place: vec2i) -> vec2u {
    let at = vec2u(max(place + margin, vec2(0)));
    let entry = scratch[at.y * scratch_words + min(at.x / CELLS_PER_WORD, scratch_words - 1u)];
    let shift = at.x % CELLS_PER_WORD;
    return vec2(entry.z + countOneBits(entry.x & ((1u << shift) - 1u)), funnel(entry.x, entry.y, shift));
}

// Adds the running totals of 32 cells from a place in the region on, or takes them away. A slanting
// walk strays off the scratch buffer, but whatever it adds there it takes away again before it matters.
fn include(place: vec2i, sign: u32) {
    let found = total_and_cells(place);
    first_count += sign * found.x;
    let cells = found.y;
    for (var cell = 0u; cell < 16u; cell++) { // Unrolled.
        steps[cell] += sign * ((cells >> cell) & 0x10001u);
    }
}

fn low_half(pair: u32) -> u32 {
    return u32(i32(pair << 16u) >> 16u);
}

// A negative low half has borrowed from the high one.
fn high_half(pair: u32) -> u32 {
    return u32(i32(pair + 0x8000u) >> 16u);
}

fn work_out_counts() {
    var pair = 0u;
    for (var cell = 0u; cell < 16u; cell++) { // Unrolled.
        counts[cell] = first_count + low_half(pair);
        counts[cell + 16u] = high_half(pair);
        pair += steps[cell];
    }
    let middle_count = first_count + low_half(pair);
    for (var cell = 16u; cell < 32u; cell++) { // Unrolled.
        counts[cell] += middle_count;
    }
}

// Where a cell of the region is among those of `verdicts`.
fn cell_number(place: vec2i) -> u32 {
    return u32(place.y) * (region.size.x + 2u) * CELLS_PER_WORD + u32(place.x + 32);
}

fn give_verdicts(place: vec2i) {
    var verdict = vec2(0u);
    for (var index = 0u; index < region.span_count; index++) {
        let span = region.spans[index];
        for (var cell = 0u; cell < 32u; cell++) { // Unrolled.
            verdict |= select(vec2(0u), vec2(1u << cell), counts[cell] - span.xz <= span.yw);
        }
    }
    verdicts[cell_number(place) / CELLS_PER_WORD] = verdict;
}

// The first cell of a thread's strip, which goes `slope` cells right for each row down.
fn strip_start(thread: u32, slope: i32) -> vec2i {
    let strip = vec2(thread % region.strips_across, thread / region.strips_across);
    let start = vec2i(strip * vec2(CELLS_PER_WORD, region.strip_rows));
    return start - vec2(max(slope, 0) * i32(region.strip_rows), 0);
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
    if slope < 0 {
        for (var cell = 0u; cell < 32u; cell++) { // Unrolled.
            counts[cell] += half_counts[first + cell];
        }
    }
    give_verdicts(place);
}

// The second side is as long as the first, or one row shorter.
fn walk(thread: u32, slope: i32, one: Side, other: Side) {
    var place = strip_start(thread, slope);
    let end = min(place.y + i32(region.strip_rows), i32(region.size.y));
    if place.y >= end {
        return;
    }
    load_region();
    let step = vec2(slope, 1);
    if one.rows > other.rows {
        include(place + one.top + step * (one.rows - 2), one.sign);
    }
    for (var row = 0; row + 1 < other.rows; row++) {
        include(place + one.top + step * row, one.sign);
        include(place + other.top + step * row, other.sign);
    }
    for (; place.y < end; place += step) {
        include(place + one.top + step * (one.rows - 1), one.sign);
        include(place + other.top + step * (other.rows - 1), other.sign);
        finish_row(place, slope);
        include(place + one.top, select(ADD, TAKE, one.sign == ADD));
        include(place + other.top, select(ADD, TAKE, other.sign == ADD));
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn count_square(@builtin(global_invocation_id) thread: vec3u) {
    let range = region.margin.y;
    let rows = 2 * range + 1;
    walk(thread.x, 0, Side(vec2(range + 1, -range), rows, ADD), Side(vec2(-range), rows, TAKE));
}

// The upper right and lower left sides.
@compute @workgroup_size(WORKGROUP_SIZE)
fn begin_diamond(@builtin(global_invocation_id) thread: vec3u) {
    let range = region.margin.y;
    walk(thread.x, 1, Side(vec2(1, -range), range + 1, ADD), Side(vec2(1 - range, 1), range, TAKE));
}

// The upper left and lower right sides.
@compute @workgroup_size(WORKGROUP_SIZE)
fn finish_diamond(@builtin(global_invocation_id) thread: vec3u) {
    let range = region.margin.y;
    walk(thread.x, -1, Side(vec2(0, -range), range + 1, TAKE), Side(vec2(range, 1), range, ADD));
}

// A circle has no straight sides to walk along, so its strips are one row high.
@compute @workgroup_size(WORKGROUP_SIZE)
fn count_circle(@builtin(global_invocation_id) thread: vec3u) {
    let place = strip_start(thread.x, 0);
    if place.y >= i32(region.size.y) {
        return;
    }
    load_region();
    let range = margin.y;
    for (var dy = -range; dy <= range; dy++) {
        // The half keeps the root of a square number from coming out a hair too small.
        let half_width = i32(sqrt(f32(range * range + range - dy * dy) + 0.5));
        include(place + vec2(half_width + 1, dy), ADD);
        include(place + vec2(-half_width, dy), TAKE);
    }
    finish_row(place, 0);
}

// A run at a time. Weighted counts may need all 32 bits, so no two share a number.
@compute @workgroup_size(WORKGROUP_SIZE)
fn count_any_stencil(@builtin(global_invocation_id) thread: vec3u) {
    let place = strip_start(thread.x, 0);
    if place.y >= i32(region.size.y) {
        return;
    }
    load_region();
    for (var turn = 0u; turn < region.turns; turn++) {
        var count = 0u;
        var differences = array<u32, 32>();
        for (var index = 0u; index < region.run_count; index++) {
            let run = runs[index];
            let y = select(run.x, -run.x, turn == 1u);
            let left = total_and_cells(place + vec2(run.y, y));
            let end = total_and_cells(place + vec2(run.z, y));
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
    give_verdicts(place);
}
