// Runs a soup in each workgroup, on 256×256 cells, until it settles or runs out of room or time.
//
// A thread has a word of eight rows. Every so often the workgroup *scans* its cells. Whatever is about to
// leave, and has a wide gap behind it, is cut out and written down. The host checks that it was a ship.
//
// src/engine/gpu/soups.rs supplies the constants of a record, and the rule's `inputs_for` and `next_cells`.

const SIDE = 256u;
const ACROSS = 8u;
const ROWS = 8u;
const THREADS = 256u;
// Nothing gets from this far inside to the edge between two scans.
const MARGIN = GENERATIONS_PER_SCAN + 2u;
const GAP = GENERATIONS_PER_SCAN + 4u;
// What reaches further in than this is no ship.
const DEEPEST_CUT = 48u;

const RUNNING = 0u;
const STOPPED = 1u;
const SETTLED = 2u;

// Twin: `read_record` in src/engine/gpu/soups.rs.
struct Record {
    last_scan: u32,
    is_settled: u32,
    word_count: u32,
    // For each scan, a byte each for the first and last column and row that it left cells in.
    bounds: array<u32, SCANS>,
    // The scan and the place of a word that was cut out or is left at the end, and then its cells.
    words: array<u32, RECORDED_WORDS * 2u>,
}

struct Verdict {
    state: u32,
    // The first column and row to keep, and the last.
    kept: vec4u,
}

@group(0) @binding(0) var<storage, read> soups: array<array<u32, 32>>;
@group(0) @binding(1) var<storage, read_write> records: array<Record>;

var<workgroup> block: array<u32, THREADS * ROWS>;
// A bit for each column with cells, and then for each row.
var<workgroup> lines: array<atomic<u32>, 16>;
var<workgroup> changes: atomic<u32>;
var<workgroup> word_count: atomic<u32>;
var<workgroup> verdict: Verdict;
var<private> own: array<u32, ROWS>;
var<private> scanned: array<u32, ROWS>;

// The edges are empty, so it does no harm that they wrap.
fn shared_word(thread: u32, row: u32) -> u32 {
    return block[row * THREADS + thread % THREADS];
}

// Takes in a row, and gives the next generation of the one above it.
fn next_above(phase: u32, middle: u32, below: u32, thread: u32, row: u32) -> u32 {
    let left = (below << 1u) | (shared_word(thread - 1u, row) >> 31u);
    let right = (below >> 1u) | (shared_word(thread + 1u, row) << 31u);
    return next_cells(inputs_for(0u, 0u, middle, left, below, right), phase);
}

fn step_generation(phase: u32, thread: u32) {
    workgroupBarrier();
    for (var row = 0u; row < ROWS; row++) { // Unrolled.
        block[row * THREADS + thread] = own[row];
    }
    workgroupBarrier();
    let above = shared_word(thread - ACROSS, ROWS - 1u);
    next_above(phase, 0u, above, thread - ACROSS, ROWS - 1u);
    next_above(phase, above, own[0], thread, 0u);
    for (var row = 1u; row < ROWS; row++) { // Unrolled.
        own[row - 1u] = next_above(phase, own[row - 1u], own[row], thread, row);
    }
    own[ROWS - 1u] = next_above(phase, own[ROWS - 1u], shared_word(thread + ACROSS, 0u), thread + ACROSS, 0u);
}

fn note_lines(thread: u32) {
    var columns = 0u;
    var rows = 0u;
    var changed = 0u;
    for (var row = 0u; row < ROWS; row++) { // Unrolled.
        columns |= own[row];
        rows |= u32(own[row] != 0u) << row;
        changed |= own[row] ^ scanned[row];
    }
    let top = thread / ACROSS * ROWS;
    if columns != 0u {
        atomicOr(&lines[thread % ACROSS], columns);
        atomicOr(&lines[ACROSS + top / 32u], rows << (top % 32u));
    }
    if changed != 0u {
        atomicStore(&changes, 1u);
    }
}

// Sides go left, top, right, bottom. This has a bit for each of 32 lines, from the side inwards.
fn lines_from(side: u32, word: u32) -> u32 {
    let bits = atomicLoad(&lines[side % 2u * ACROSS + select(word, ACROSS - 1u - word, side >= 2u)]);
    return select(bits, reverseBits(bits), side >= 2u);
}

// The first line with cells, from this depth on.
fn first_line(side: u32, depth: u32) -> u32 {
    var first = SIDE - 1u;
    for (var word = 0u; word < ACROSS; word++) { // Unrolled.
        let skipped = clamp(depth, 32u * word, 32u * word + 32u) - 32u * word;
        let bits = select(lines_from(side, word) & (ALL_CELLS << (skipped % 32u)), 0u, skipped == 32u);
        first = min(first, select(32u * word + countTrailingZeros(bits), SIDE, bits == 0u));
    }
    return first;
}

fn judge(scan: u32) -> Verdict {
    var depths: vec4u;
    var state = select(RUNNING, STOPPED, scan + 1u == SCANS);
    for (var side = 0u; side < 4u; side++) { // Unrolled.
        var depth = first_line(side, 0u);
        var is_cutting = depth < MARGIN;
        while is_cutting && depth < DEEPEST_CUT {
            let next = first_line(side, depth + 1u);
            is_cutting = next - depth <= GAP;
            depth = next;
        }
        state = select(state, STOPPED, is_cutting);
        depths[side] = depth;
    }
    state = select(state, SETTLED, atomicLoad(&changes) == 0u);
    return Verdict(state, vec4(depths.xy, SIDE - 1u - depths.zw));
}

// Bits for those of 32 columns that come before this one.
fn columns_before(column: u32, left: u32) -> u32 {
    let count = clamp(column, left, left + 32u) - left;
    return select(~(ALL_CELLS << (count % 32u)), ALL_CELLS, count == 32u);
}

// At the last scan, everything is cut out.
fn cut(soup: u32, scan: u32, thread: u32, found: Verdict) {
    let left = thread % ACROSS * 32u;
    let columns = columns_before(found.kept.z + 1u, left) & ~columns_before(found.kept.x, left);
    for (var row = 0u; row < ROWS; row++) { // Unrolled.
        let y = thread / ACROSS * ROWS + row;
        let kept = own[row] & select(0u, columns, found.state == RUNNING && y >= found.kept.y && y <= found.kept.w);
        if kept != own[row] {
            let at = min(atomicAdd(&word_count, 1u), RECORDED_WORDS - 1u);
            records[soup].words[2u * at] = (scan << 16u) | (y << 8u) | left;
            records[soup].words[2u * at + 1u] = own[row] ^ kept;
        }
        own[row] = kept;
        scanned[row] = kept;
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let soup = group.x;
    for (var row = 0u; row < ROWS; row++) { // Unrolled.
        let y = thread / ACROSS * ROWS + row - SOUP_TOP;
        let cells = select(0u, soups[soup][y % 32u], y < 32u);
        own[row] = select(0u, cells << SOUP_SHIFT, thread % ACROSS == 3u) | select(0u, cells >> (32u - SOUP_SHIFT), thread % ACROSS == 4u);
    }
    for (var scan = 0u; scan < SCANS; scan++) {
        note_lines(thread);
        workgroupBarrier();
        if thread == 0u {
            let found = judge(scan);
            verdict = found;
            records[soup].bounds[scan] = dot(found.kept, vec4(1u, 1u << 8u, 1u << 16u, 1u << 24u));
            records[soup].last_scan = scan;
            records[soup].is_settled = u32(found.state == SETTLED);
        }
        let found = workgroupUniformLoad(&verdict);
        if thread < 16u {
            atomicStore(&lines[thread], 0u);
            atomicStore(&changes, 0u);
        }
        cut(soup, scan, thread, found);
        if found.state != RUNNING {
            break;
        }
        // A rule with B0 has a circuit for even generations and one for odd.
        for (var generation = 0u; generation < GENERATIONS_PER_SCAN; generation += 2u) {
            step_generation(0u, thread);
            step_generation(1u, thread);
        }
    }
    workgroupBarrier();
    if thread == 0u {
        records[soup].word_count = atomicLoad(&word_count);
    }
}
