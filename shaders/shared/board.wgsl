// Where a cell lives. No other shader knows.
//
// A board is an array texture with one word of 32 cells in each texel, the leftmost cell in the
// lowest bit. Each of the PLANES bits of a state has a layer. Rows fill one such set of layers and go
// on in the next. Pages lie on the board in rows, each padded with empty cells to whole tiles; a
// bounded grid is a single page. See src/engine/tiles/mod.rs.

// Twin: `BoardLayout` in src/engine/gpu/layout.rs.
struct BoardLayout {
    // One page, in cells, words and tiles.
    width: u32,
    height: u32,
    width_in_words: u32,
    // A row of pages has 2 to this power of them.
    pages_across_shift: u32,
    tiles: vec2u,
}

@group(0) @binding(0) var<uniform> page: BoardLayout;
@group(0) @binding(1) var source: texture_storage_2d_array<r32uint, read>;
@group(1) @binding(0) var destination: texture_storage_2d_array<r32uint, read_write>;

const CELLS_PER_WORD = 32u;
const ALL_CELLS = 0xffffffffu;
const TILE_SIDE = 128u;
const TILE_WORDS = 4u;
const ROWS_PER_LAYER = 1024u;
// In place of a slot, where there is only empty space.
const NO_PAGE = 0xffffffffu;

fn layer_of(row: u32, plane: u32) -> u32 {
    return row / ROWS_PER_LAYER * PLANES + plane;
}

// A texel is named by its word and row on the board, and its plane.
fn load_word(at: vec2u, plane: u32) -> u32 {
    return textureLoad(source, vec2(at.x, at.y % ROWS_PER_LAYER), layer_of(at.y, plane)).x;
}

fn store_word(at: vec2u, plane: u32, cells: u32) {
    textureStore(destination, vec2(at.x, at.y % ROWS_PER_LAYER), layer_of(at.y, plane), vec4(cells));
}

// What `store_word` would replace.
fn stored_word(at: vec2u, plane: u32) -> u32 {
    return textureLoad(destination, vec2(at.x, at.y % ROWS_PER_LAYER), layer_of(at.y, plane)).x;
}

// The first texel of the page in a slot.
fn page_corner(slot: u32) -> vec2u {
    let shift = page.pages_across_shift;
    return vec2(slot & ((1u << shift) - 1u), slot >> shift) * page.tiles * vec2(TILE_WORDS, TILE_SIDE);
}

// A atlas slot is a tile's column on the board, with its row in the upper 16 bits.
fn atlas_slot_tile(atlas_slot: u32) -> vec2u {
    return vec2(atlas_slot & 0xffffu, atlas_slot >> 16u);
}

fn atlas_slot_corner(atlas_slot: u32) -> vec2u {
    return atlas_slot_tile(atlas_slot) * vec2(TILE_WORDS, TILE_SIDE);
}

// The first `count` cells of a word, for any count.
fn first_cells(count: i32) -> u32 {
    return select((1u << u32(max(count, 0))) - 1u, ALL_CELLS, count >= 32);
}
