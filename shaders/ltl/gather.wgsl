// Fills the scratch texture. THREADS_PER_ROW threads share a row: each counts the live cells of its part,
// learns how many lie before that, and then writes it.
//
// The loops here test at their ends, because lavapipe would otherwise go through each once more.

// For each word: its cells, the next word's, and the live cells before it in the row.
@group(3) @binding(0) var scratch: texture_storage_2d<rgba32uint, write>;

var<workgroup> live_in_part: array<u32, WORKGROUP_SIZE>;

// Goes through some words of a scratch row, and returns `live_before` with their live cells added.
fn sweep(y: u32, first: u32, end: u32, live_before: u32, writes: bool) -> u32 {
    let size = vec2(page.width, page.height);
    let start = region.first_offset + vec2(first * CELLS_PER_WORD, y);
    var place = region.first_page + counting.page_step * vec2i(start / size);
    var offset = start % size;
    var word = first;
    var live = live_before;
    var last = 0u;
    // The start of the next word, and how many cells that is.
    var cells = 0u;
    var filled = 0u;
    loop {
        let slot = slot_at(vec2u(place));
        let present = select(ALL_CELLS, 0u, slot == NO_PAGE);
        let corner = page_corner(slot & present);
        loop {
            let shift = offset.x % CELLS_PER_WORD;
            let piece = (alive(load_states(corner + vec2(offset.x / CELLS_PER_WORD, offset.y))) & present) >> shift;
            let length = min(CELLS_PER_WORD - shift, size.x - offset.x);
            let is_whole = filled + length >= CELLS_PER_WORD;
            cells |= piece << filled;
            if writes && is_whole && word > first {
                textureStore(scratch, region.scratch_corner + vec2(word - 1u, y), vec4(last, cells, live, 0u));
            }
            live += select(0u, countOneBits(last), is_whole);
            last = select(last, cells, is_whole);
            cells = select(cells, (piece >> (31u - filled)) >> 1u, is_whole);
            word += u32(is_whole);
            filled = (filled + length) % CELLS_PER_WORD;
            offset.x += length;
            continuing {
                break if offset.x == size.x || word > end;
            }
        }
        offset.x = 0u;
        place.x += counting.page_step.x;
        continuing {
            break if word > end;
        }
    }
    return live;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    region = regions[group.y];
    let y = (group.x * WORKGROUP_SIZE + thread) / THREADS_PER_ROW;
    let part = thread % THREADS_PER_ROW;
    let words = select(0u, region.scratch_size.x, y < region.scratch_size.y);
    let first = words * part / THREADS_PER_ROW;
    let end = words * (part + 1u) / THREADS_PER_ROW;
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
