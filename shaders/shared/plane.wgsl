// Where a cell lives. No other shader knows.
//
// A plane is an array texture with one word of 32 cells in each texel, the leftmost cell in the
// lowest bit. Rows fill one layer and go on in the next. Bits past the grid's width are zero.

// Twin: `PlaneLayout` in src/engine/gpu/layout.rs.
struct PlaneLayout {
    width: u32,
    height: u32,
    width_in_words: u32,
    // A layer has 2 to this power rows.
    layer_shift: u32,
}

// The rows that one dispatch covers. Twin: `Band` in src/engine/gpu/layout.rs.
struct Band {
    first_row: u32,
    end_row: u32,
}

@group(0) @binding(0) var<uniform> grid: PlaneLayout;
@group(0) @binding(1) var<uniform> band: Band;
@group(0) @binding(2) var source: texture_storage_2d_array<r32uint, read>;
@group(1) @binding(0) var destination: texture_storage_2d_array<r32uint, read_write>;

const CELLS_PER_WORD = 32u;
const ALL_CELLS = 0xffffffffu;

fn texel_of(word: u32, row: u32) -> vec2u {
    return vec2(word, row & ((1u << grid.layer_shift) - 1u));
}

fn layer_of(row: u32) -> u32 {
    return row >> grid.layer_shift;
}

fn load_word(word: u32, row: u32) -> u32 {
    return textureLoad(source, texel_of(word, row), layer_of(row)).x;
}

fn store_word(word: u32, row: u32, cells: u32) {
    textureStore(destination, texel_of(word, row), layer_of(row), vec4(cells));
}

// What `store_word` would replace.
fn stored_word(word: u32, row: u32) -> u32 {
    return textureLoad(destination, texel_of(word, row), layer_of(row)).x;
}

// The first `count` cells of a word, for any count.
fn first_cells(count: i32) -> u32 {
    return select((1u << u32(max(count, 0))) - 1u, ALL_CELLS, count >= 32);
}

// The cells of a word that are inside the grid.
fn cells_inside(word: u32) -> u32 {
    return first_cells(i32(grid.width) - i32(word * CELLS_PER_WORD));
}
