// Fills the scratch texture. THREADS_PER_ROW threads share a row: each counts the live cells of its part,
// learns how many lie before that, and then writes it.
//
// The loops here test at their ends, because lavapipe would otherwise go through each once more.

@group(3) @binding(0) var scratch: texture_storage_2d<rgba32uint, write>;

var<workgroup> live_in_part: array<u32, WORKGROUP_SIZE>;

// Goes through some pairs of a scratch row, and returns `live_before` with their live cells added.
fn sweep(y: u32, first: u32, end: u32, live_before: u32, writes: bool) -> u32 {
    let size = vec2(page.width, page.height);
    let start = region.first_offset + vec2(2u * first * CELLS_PER_WORD, y);
    var place = region.first_page + counting.page_step * vec2i(start / size);
    var offset = start % size;
    var live = live_before;
    // The last four words that are whole, and the number of the next.
    var last = vec4(0u);
    var word = 2u * first;
    // The start of that next word, and how many cells that is.
    var cells = 0u;
    var filled = 0u;
    loop {
        let slot = slot_at(vec2u(place));
        let present = select(ALL_CELLS, 0u, slot == NO_PAGE);
        let corner = page_corner(slot & present);
        loop {
            let texels_done = (word + 1u) / 2u;
            for (var half = 0u; half < 2u; half++) { // Unrolled.
                let shift = offset.x % CELLS_PER_WORD;
                let length = min(CELLS_PER_WORD - shift, size.x - offset.x);
                let at = corner + vec2(min(offset.x, size.x - 1u) / CELLS_PER_WORD, offset.y);
                let piece = (alive(load_states(at)) & select(present, 0u, length == 0u)) >> shift;
                let is_whole = filled + length >= CELLS_PER_WORD;
                cells |= piece << filled;
                last = select(last, vec4(last.yzw, cells), is_whole);
                cells = select(cells, (piece >> (31u - filled)) >> 1u, is_whole);
                word += u32(is_whole);
                filled = (filled + length) % CELLS_PER_WORD;
                offset.x += length;
            }
            let pair = (word + 1u) / 2u - 2u;
            if (word + 1u) / 2u > max(texels_done, first + 1u) {
                let words = select(last.xyz, last.yzw, word % 2u == 1u);
                if writes {
                    textureStore(scratch, texel_of(pair, y), vec4(words, live));
                }
                live += countOneBits(words.x) + countOneBits(words.y);
            }
            continuing {
                break if offset.x == size.x || word > 2u * end;
            }
        }
        offset.x = 0u;
        place.x += counting.page_step.x;
        continuing {
            break if word > 2u * end;
        }
    }
    return live;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    region = regions[group.y];
    let y = (group.x * WORKGROUP_SIZE + thread) / THREADS_PER_ROW;
    let part = thread % THREADS_PER_ROW;
    let pairs = select(0u, region.scratch_size.x, y < region.scratch_size.y);
    let first = pairs * part / THREADS_PER_ROW;
    let end = pairs * (part + 1u) / THREADS_PER_ROW;
    var live = 0u;
    if THREADS_PER_ROW > 1u {
        live_in_part[thread] = sweep(y, first, end, 0u, false);
        workgroupBarrier();
        for (var other = thread - part; other < thread; other++) {
            live += live_in_part[other];
        }
    }
    sweep(y, first, end, live, true);
}
