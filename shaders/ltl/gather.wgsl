// Fills the scratch buffer, a row a thread.

@compute @workgroup_size(WORKGROUP_SIZE)
fn gather(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= region.scratch_size.y {
        return;
    }
    let down = region.first_offset.y + thread.x;
    let row = down % page.height;
    let page_table_row = u32(region.first_page.y + region.page_step.y * i32(down / page.height));
    let page_table_size = region.page_table_size;
    let width = page.width;
    let page_step = region.page_step.x;
    var page_table_column = region.first_page.x;
    var offset = region.first_offset.x;

    let start = thread.x * region.scratch_size.x;
    let words = region.scratch_size.x;
    var last = 0u;
    var before = 0u;
    for (var word = 0u; word <= words; word++) {
        var cells = 0u;
        // A word takes several pieces only where a page ends inside it.
        for (var filled = 0u; filled < CELLS_PER_WORD;) {
            let is_listed = u32(page_table_column) < page_table_size.x && page_table_row < page_table_size.y;
            let slot = page_table[select(0u, page_table_row * page_table_size.x + u32(page_table_column), is_listed)];
            let is_present = is_listed && slot != NO_PAGE;
            let at = page_corner(select(0u, slot, is_present)) + vec2(offset / CELLS_PER_WORD, row);
            let shift = offset % CELLS_PER_WORD;
            cells |= select(0u, (alive(load_states(at)) >> shift) << filled, is_present);

            let taken = min(CELLS_PER_WORD - max(shift, filled), width - offset);
            filled += taken;
            offset += taken;
            page_table_column += select(0, page_step, offset == width);
            offset = select(offset, 0u, offset == width);
        }
        if word > 0u {
            scratch[start + word - 1u] = vec4(last, cells, before, 0u);
        }
        before += countOneBits(last);
        last = cells;
    }
}
