// Counts the neighbours of 32 cells at a time. Twin: src/engine/cpu/ltl.rs.
//
// Each row of a neighbourhood is the difference of the running totals at its two edges. Along a straight
// side, a thread that walks down needs only to add the total that enters and take away the one that
// leaves, whatever the range.

@group(3) @binding(0) var scratch: texture_2d<u32>;

// The live cells before a place in its row, and the 32 cells from there on.
alias Edge = vec2u;
// The cells that would be born, and those that would survive.
alias Verdicts = vec2u;

// The first cell's count, and for each of a strip's words how much each cell's is less than the next one's.
// Cells n and n + 16 share a number, in its low and its high half.
var<private> first_count: u32;
var<private> steps: array<array<u32, 16>, STRIP_WORDS>;
// The same for each cell by itself, where 16 bits may not do.
var<private> counts: array<u32, 32>;
var<private> margin: vec2i;
var<private> range: i32;
var<private> span_count: u32;
var<private> first_span: vec4i;

// The first cell of a thread's strip, which goes `slope` cells right for each row down.
fn begin_thread(thread: vec3u, slope: i32) -> vec2i {
    region = regions[thread.y];
    margin = counting.margin;
    range = counting.range;
    span_count = counting.span_count;
    first_span = counting.spans[0];
    let strip = vec2(thread.x % region.strips_across, thread.x / region.strips_across);
    let start = vec2i(strip * vec2(STRIP_WORDS * CELLS_PER_WORD, region.strip_rows));
    return start - vec2(max(slope, 0) * i32(region.strip_rows), 0);
}

fn end_of_strip(start: vec2i) -> i32 {
    return min(start.y + i32(region.strip_rows), i32(region.size.y));
}

fn texel_at(place: vec2i) -> vec4u {
    let at = vec2u(place + margin);
    return textureLoad(scratch, texel_of(at.x / 64u, at.y), 0);
}

fn offset_in_texel(place: vec2i) -> u32 {
    return u32(place.x + margin.x) % 64u;
}

// The live cells before a place in its row, and the 64 from there on. It must lie in a texel's first word.
fn wide_edge(texel: vec4u, shift: u32) -> vec3u {
    let total = texel.w + countOneBits(texel.x & ((1u << shift) - 1u));
    return vec3(total, funnel(texel.x, texel.y, shift), funnel(texel.y, texel.z, shift));
}

fn edge_at(place: vec2i) -> Edge {
    let texel = texel_at(place);
    let offset = offset_in_texel(place);
    let from_second = vec4(texel.yz, 0u, texel.w + countOneBits(texel.x));
    return wide_edge(select(texel, from_second, offset >= CELLS_PER_WORD), offset % CELLS_PER_WORD).xy;
}

// Adds the running totals at two edges, and takes away those at two others.
fn include(added: Edge, taken: Edge, also_added: Edge, also_taken: Edge) {
    first_count += added.x - taken.x + also_added.x - also_taken.x;
    include_cells(0u, vec4(added.y, taken.y, also_added.y, also_taken.y));
}

fn include_cells(word: u32, cells: vec4u) {
    for (var first = 0u; first < 4u; first++) { // Unrolled.
        // Every fourth cell's step, with 2 added, in four bits each.
        let parts = (vec4(cells.x, ~cells.y, cells.z, ~cells.w) >> vec4(first)) & vec4(0x11111111u);
        let sums = parts.x + parts.y + parts.z + parts.w;
        for (var nibble = 0u; nibble < 4u; nibble++) { // Unrolled.
            steps[word][first + 4u * nibble] += ((sums >> (4u * nibble)) & 0x70007u) - 0x20002u;
        }
    }
}

fn low_half(pair: u32) -> u32 {
    return u32(i32(pair << 16u) >> 16u);
}

// A negative low half has borrowed from the high one.
fn high_half(pair: u32) -> u32 {
    return u32(i32(pair + 0x8000u) >> 16u);
}

// No count is 2^14 from that of the first cell of its half. So this, added to their differences, sets a
// half's top bit where the count has reached the bound.
fn offset_for(bound: i32, first_counts: vec2i) -> u32 {
    let halves = vec2u(clamp(first_counts - bound, vec2(-0x4000), vec2(0x4000)) + 0x8000);
    return halves.x + (halves.y << 16u);
}

fn verdicts_in_span(span: vec4i, word: u32, first_counts: vec2i) -> Verdicts {
    let firsts = vec2(offset_for(span.x, first_counts), offset_for(span.z, first_counts));
    let ends = vec2(offset_for(span.y, first_counts), offset_for(span.w, first_counts));
    var found = Verdicts();
    var pair = 0u;
    for (var cell = 0u; cell < 16u; cell++) { // Unrolled.
        found = (found >> vec2(1u)) | (((firsts + pair) ^ (ends + pair)) & vec2(0x80008000u));
        pair += steps[word][cell];
    }
    return found;
}

fn verdicts_by_steps() -> array<Verdicts, STRIP_WORDS> {
    var verdicts: array<Verdicts, STRIP_WORDS>;
    var count = first_count;
    for (var word = 0u; word < STRIP_WORDS; word++) { // Unrolled.
        var pair = 0u;
        for (var cell = 0u; cell < 16u; cell++) { // Unrolled.
            pair += steps[word][cell];
        }
        let first_counts = vec2i(vec2(count, count + low_half(pair)));
        count += low_half(pair) + high_half(pair);
        verdicts[word] = verdicts_in_span(first_span, word, first_counts);
        if !HAS_ONE_SPAN {
            for (var index = 1u; index < span_count; index++) {
                verdicts[word] |= verdicts_in_span(counting.spans[index], word, first_counts);
            }
        }
    }
    return verdicts;
}

fn verdicts_by_counts() -> Verdicts {
    var verdicts = Verdicts();
    var index = 0u;
    loop {
        let span = vec4u(counting.spans[index]);
        for (var cell = 0u; cell < 32u; cell++) { // Unrolled.
            verdicts |= select(vec2(0u), vec2(1u << cell), counts[cell] - span.xz < span.yw - span.xz);
        }
        index++;
        continuing {
            break if index >= span_count;
        }
    }
    return verdicts;
}
