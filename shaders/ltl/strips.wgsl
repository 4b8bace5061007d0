// Writes the next states of a strip, one word wide. The method's file supplies `begin_strip`, and
// `verdicts_at` for each row in turn.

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
        let inside = first_cells(i32(page.width - on_page.x));
        var at = page_corner(select(slot, 0u, slot == NO_PAGE)) + vec2(on_page.x / CELLS_PER_WORD, on_page.y);
        loop {
            let verdicts = verdicts_at(vec2(start.x, y), y == start.y);
            let states = load_states(at);
            let lives = (verdicts.x & ~states[0]) | (verdicts.y & states[0]);
            let stepped = aged(states, lives & inside, last_state);
            if slot != NO_PAGE {
                for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
                    store_word(at, plane, stepped[plane]);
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
