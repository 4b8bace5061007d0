// Covers the awake tiles, and wakes those near any change for the next pass.
// Twin: src/engine/tiles/sleep.rs.

// For each slot, the slots of the 3×3 pages around it.
@group(3) @binding(3) var<storage, read> links: array<u32>;

var<private> own_slot: u32;
var<private> own_corner: vec2u;
// The pages to the left, at and to the right of the row being read.
var<private> row_slots: vec3u;
var<private> slots_above: vec3u;
var<private> slots_level: vec3u;
var<private> slots_below: vec3u;

// The cells of each word that changed in any row, and the first and last such row.
var<private> changed_columns: vec4u;
var<private> first_changed_row: u32 = 0xffffffffu;
var<private> last_changed_row: u32;

fn link(side: vec2i) -> u32 {
    return links[9u * own_slot + u32(3 * side.y + side.x + 4)];
}

fn links_on_side(y: i32) -> vec3u {
    return vec3(link(vec2(-1, y)), link(vec2(0, y)), link(vec2(1, y)));
}

fn begin_row(y: i32) {
    row_slots = select(select(slots_level, slots_below, y >= i32(page.height)), slots_above, y < 0);
}

fn read_word(side: i32, word: u32, row: u32, plane: u32) -> u32 {
    let slot = select(select(row_slots.y, row_slots.z, side > 0), row_slots.x, side < 0);
    let is_absent = slot == NO_PAGE;
    return select(load_word(page_corner(select(slot, 0u, is_absent)) + vec2(word, row), plane), 0u, is_absent);
}

fn write_word(first_word: u32, index: u32, row: u32, plane: u32, cells: u32) {
    let at = own_corner + vec2(first_word + index, row);
    let change = cells ^ load_word(at, plane);
    store_word(at, plane, cells);
    changed_columns[index] |= change;
    first_changed_row = select(first_changed_row, min(first_changed_row, row), change != 0u);
    last_changed_row = select(last_changed_row, row, change != 0u);
}

fn side_of(at: vec2i, size: vec2i) -> vec2i {
    return vec2i(at >= size) - vec2i(at < vec2(0));
}

// The tile that holds a cell, counted on past the page's edges.
fn tile_at(cell: vec2i) -> vec2i {
    let size = vec2i(vec2(page.width, page.height));
    let side = side_of(cell, size);
    return vec2i(vec2u(clamp(cell - side * size, vec2(0), size - 1)) / TILE_SIDE) + side * vec2i(page.tiles);
}

// The first and the last row to step. The host's list for a first pass has whole tiles.
fn span_of(tile: u32) -> vec2u {
    let index = span_index(tile, schedule.pass_number);
    let ends = vec2(atomicLoad(&spans[index]), atomicLoad(&spans[index + 1u])) % TILE_SIDE;
    let reach = select(ends, vec2(TILE_SIDE - 1u), schedule.pass_number == 1u);
    return vec2(TILE_SIDE - 1u - reach.x, reach.y);
}

// `rows` are a first and a last one, counted on past the page's edges as the tile is.
fn wake(counted_on: vec2i, rows: vec2i) {
    let side = side_of(counted_on, vec2i(page.tiles));
    let slot = link(side);
    if slot == NO_PAGE {
        return;
    }
    let index = vec2u(counted_on - side * vec2i(page.tiles));
    let tile = (slot * page.tiles.y + index.y) * page.tiles.x + index.x;
    let top = side.y * i32(page.height) + i32(index.y * TILE_SIDE);
    wake_rows(tile, vec2u(clamp(rows - top, vec2(0), vec2(i32(TILE_SIDE) - 1))));
}

fn wake_near_changes(first_word: u32) {
    let starts = (first_word + vec4(0u, 1u, 2u, 3u)) * CELLS_PER_WORD;
    let unchanged = changed_columns == vec4(0u);
    let lefts = select(starts + firstTrailingBit(changed_columns), vec4(page.width), unchanged);
    let rights = select(starts + firstLeadingBit(changed_columns), vec4(0u), unchanged);
    let left = min(min(lefts.x, lefts.y), min(lefts.z, lefts.w));
    let right = max(max(rights.x, rights.y), max(rights.z, rights.w));
    let top_left = vec2i(vec2(left, first_changed_row)) - i32(DEPTH);
    let bottom_right = vec2i(vec2(right, last_changed_row)) + i32(DEPTH);
    let first = tile_at(top_left);
    let last = tile_at(bottom_right);
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            wake(vec2(x, y), vec2(top_left.y, bottom_right.y));
        }
    }
}

fn has_strip(strip: u32) -> bool {
    return strip < schedule.awake * schedule.threads_per_tile;
}

fn step_strip(strip: u32, writes: bool) {
    let tile = schedule.lists[list_start(schedule.pass_number) + strip / schedule.threads_per_tile];
    let part = strip % schedule.threads_per_tile;
    let tile_row = tile / page.tiles.x;
    own_slot = tile_row / page.tiles.y;
    own_corner = page_corner(own_slot);
    slots_above = links_on_side(-1);
    slots_level = links_on_side(0);
    slots_below = links_on_side(1);

    let first_word = tile % page.tiles.x * TILE_WORDS + part % strips.across * STRIP_WORDS;
    let span = span_of(tile) + tile_row % page.tiles.y * TILE_SIDE;
    let end = min(span.y + 1u, page.height);
    let parts_down = schedule.threads_per_tile / strips.across;
    let height = (end - span.x + parts_down - 1u) / parts_down;
    walk(first_word, span.x + part / strips.across * height, height, end);
    if any(changed_columns != vec4(0u)) {
        wake_near_changes(first_word);
    }
}
