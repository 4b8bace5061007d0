// A pixel is the exact average of the cells under it, so nothing shimmers as the camera moves: from
// the cells themselves up close, and from counts of blocks far away.

// A walk along one side of a footprint, in pieces that each lie in one word, row or block.
struct Walk {
    cell: i32,
    // How much of `cell` is before the footprint, and how much of the footprint is left.
    skipped: f32,
    left: f32,
    // The region's width or height.
    end: i32,
    wraps: bool,
}

fn walk_from(at: Footprint, axis: u32) -> Walk {
    let cell = at.cell[axis];
    let end = view.size[axis];
    // Past a dead edge there is nothing to count.
    let before_region = max(0.0, -(cell + at.fraction[axis]));
    let left = select(view.reach[axis] - before_region, 0.0, cell >= end);
    let skipped = select(at.fraction[axis], 0.0, cell < 0.0);
    return Walk(i32(clamp(cell, 0.0, end)), skipped, left, i32(end), view.wraps[axis] == 1u);
}

// The length of the footprint from here up to cell `limit`.
fn piece_until(walk: Walk, limit: i32) -> f32 {
    return min(f32(limit - walk.cell) - walk.skipped, walk.left);
}

fn walk_on(walk: Walk, limit: i32) -> Walk {
    let at_end = limit == walk.end;
    let left = select(walk.left - piece_until(walk, limit), 0.0, at_end && !walk.wraps);
    return Walk(select(limit, 0, at_end), 0.0, left, walk.end, walk.wraps);
}

// The cells under the footprint, the partly covered ones in proportion.
fn count_cells(at: Footprint, by_page_table: bool) -> Blend {
    let rows = walk_from(at, 1u);
    var across = walk_from(at, 0u);
    var crowd = Blend(0.0);
    while across.left > 0.0 {
        let limit = min((across.cell | 31) + 1, across.end);
        let reach = across.skipped + piece_until(across, limit);
        let touched = max(i32(ceil(reach)), 1);
        let first = 1u << (u32(across.cell) & 31u);
        let last = first << u32(touched - 1);
        var down = rows;
        while down.left > 0.0 {
            let states = states_at(vec2(across.cell, down.cell), by_page_table);
            let uncovered = cell_in(states, first) * across.skipped + cell_in(states, last) * (f32(touched) - reach);
            crowd += (crowd_in(states, 2u * last - first) - uncovered) * piece_until(down, down.cell + 1);
            down = walk_on(down, down.cell + 1);
        }
        across = walk_on(across, limit);
    }
    return crowd;
}

// The same from blocks, taking each one's cells to be spread evenly over it.
fn count_blocks(at: Footprint, counts: u32) -> Blend {
    let shift = view.block_shift;
    let rows = walk_from(at, 1u);
    var across = walk_from(at, 0u);
    var crowd = Blend(0.0);
    while across.left > 0.0 {
        let x = across.cell >> shift.x;
        let right = min((x + 1) << shift.x, across.end);
        let share_across = piece_until(across, right) / f32(right - (x << shift.x));
        var down = rows;
        while down.left > 0.0 {
            let y = down.cell >> shift.y;
            let bottom = min((y + 1) << shift.y, down.end);
            let share_down = piece_until(down, bottom) / f32(bottom - (y << shift.y));
            crowd += crowd_in_block(vec2(x, y), counts) * share_across * share_down;
            down = walk_on(down, bottom);
        }
        across = walk_on(across, right);
    }
    return crowd;
}
