// Writes the next states of a strip. The method's file supplies `begin_strip`, and `verdicts_at` for each row in
// turn. With TELLS_FATES it has looked at each cell's own state, and its two verdicts are the same.

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let start = begin_thread(thread, 0);
    let end = end_of_strip(start);
    if start.y >= end || u32(start.x) >= region.size.x * CELLS_PER_WORD {
        return;
    }
    begin_strip(start);
    let last_state = counting.last_state;
    var y = start.y;
    loop {
        // A tile of the region that is not awake is empty and stays so, and may have no page.
        let offset = region.own_offset + vec2u(vec2(start.x, y));
        let pages = counting.is_open * offset / TILE_SIDE;
        let slot = slot_at(region.own_page + pages);
        let on_page = offset - pages * TILE_SIDE;
        let cells_inside = i32(page.width - on_page.x);
        var at = page_corner(select(slot, 0u, slot == NO_PAGE)) + vec2(on_page.x / CELLS_PER_WORD, on_page.y);
        loop {
            let verdicts = verdicts_at(vec2(start.x, y), y == start.y);
            for (var word = 0u; word < STRIP_WORDS; word++) { // Unrolled.
                var states: States;
                if !TELLS_FATES || PLANES > 1u {
                    states = load_states(at + vec2(word, 0u));
                }
                let lives = (verdicts[word].x & ~states[0]) | (verdicts[word].y & states[0]);
                let stepped = aged(states, lives & first_cells(cells_inside - i32(word * CELLS_PER_WORD)), last_state);
                if slot != NO_PAGE {
                    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
                        store_word(at + vec2(word, 0u), plane, stepped[plane]);
                    }
                }
            }
            at.y++;
            y++;
            continuing {
                break if y == end || u32(y) % TILE_SIDE == 0u;
            }
        }
        continuing {
            break if y == end;
        }
    }
}
