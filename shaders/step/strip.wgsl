// A thread's walk down a strip of a page, which reads and writes each cell once in DEPTH generations.
//
// This is temporal blocking with a halo (Meng and Skadron, "Performance modeling and automatic ghost
// zone optimization", 2009), on bit-sliced words (Biham, "A fast new DES implementation", 1997).
// Errors creep in from the sides by one cell a stage, so a row carries 16 halo cells each side.
// Every page is read as if it were a torus. The coverage file supplies `read_word`, which knows
// what page a read past an edge really lands on, and `write_word`.

// Twin: `Strips` in src/engine/gpu/step/strips.rs.
struct Strips {
    // Threads side by side, and the rows that each makes.
    across: u32,
    height: u32,
    first_row: u32,
    end_row: u32,
}

@group(2) @binding(0) var<uniform> strips: Strips;

const HALO = 16u;
// A dispatch's second axis counts this many workgroups at a time.
const WORKGROUPS_ACROSS = 32768u;

fn workgroup_number(group: vec3u) -> u32 {
    return group.y * WORKGROUPS_ACROSS + group.x;
}

// The cells of a word that are inside the page.
fn cells_inside(word: u32) -> u32 {
    return first_cells(i32(page.width) - i32(word * CELLS_PER_WORD));
}

// The right half of one word and the left half of the next.
fn straddle(left: u32, right: u32) -> u32 {
    return (left >> HALO) | (right << HALO);
}

// How a strip reads across the left and right edges. It is worked out once for all rows.
struct Reader {
    first_word: u32,
    // The column of the strip's leftmost halo cell.
    halo_column: u32,
    // Multiplying by this repeats a row narrower than a word until it fills one.
    repeater: u32,
}

fn reader_at(first_word: u32) -> Reader {
    var repeater = 0u;
    for (var column = 0u; column < CELLS_PER_WORD; column += page.width) {
        repeater |= 1u << column;
    }
    let halo_column = (first_word * CELLS_PER_WORD + HALO * (page.width - 1u)) % page.width;
    return Reader(first_word, halo_column, repeater);
}

// Past the right edge, this is the first word of the page there.
fn word_at(word: u32, row: u32, plane: u32) -> u32 {
    let exists = word < page.width_in_words;
    return read_word(i32(!exists), select(0u, word, exists), row, plane);
}

// Makes a word true to the row as it goes on past the right edge, for at least 16 cells there.
// `head` is the row's first word, which a ragged torus splices in wherever the row ends.
fn continued_word(word: u32, cells: u32, head: u32) -> u32 {
    if !DEAD_COLUMNS && !RAGGED_TORUS {
        return cells;
    }
    let seam = page.width % CELLS_PER_WORD;
    let head_start = select(0u, head << seam, word + 1u == page.width_in_words);
    let head_end = select(0u, head >> (CELLS_PER_WORD - seam), word == page.width_in_words);
    return select(0u, cells, word < page.width_in_words) | head_start | head_end;
}

// The 16 cells to the left of the strip, in the right half of a word. On a ragged torus they may
// run on into the word `rest`.
fn word_before(reader: Reader, row: u32, plane: u32, head: u32, rest: u32) -> u32 {
    let word = reader.halo_column / CELLS_PER_WORD;
    let cells = read_word(-i32(reader.first_word == 0u), word, row, plane);
    if !RAGGED_TORUS {
        return select(cells, 0u, DEAD_COLUMNS && reader.first_word == 0u);
    }
    let shift = reader.halo_column % CELLS_PER_WORD;
    let has_rest = word + 1u < page.width_in_words;
    let spare = (cells >> shift)
        | select(0u, (rest << (31u - shift)) << 1u, has_rest)
        | (head << min(page.width - reader.halo_column, HALO));
    return spare << HALO;
}

fn read_plane(reader: Reader, row: u32, plane: u32) -> Words {
    let word = reader.first_word;
    let first = word_at(word, row, plane);
    var head = 0u;
    var rest = 0u;
    if RAGGED_TORUS {
        // Only a row's first strip needs `rest`, and it has the head already, so one read serves for
        // either. With shuffles, the strip past the edge needs both.
        let shuffles = ROW_WORDS == STRIP_WORDS;
        let rest_word = min(reader.halo_column / CELLS_PER_WORD + 1u, page.width_in_words - 1u);
        rest = read_word(0, select(0u, rest_word, shuffles || word == 0u), row, plane);
        head = select(rest, first, word == 0u);
        if shuffles {
            head = read_word(0, 0u, row, plane);
        }
        head *= reader.repeater;
    }
    let a = continued_word(word, first, head);
    let b = continued_word(word + 1u, word_at(word + 1u, row, plane), head);
    let c = continued_word(word + 2u, word_at(word + 2u, row, plane), head);
    let d = continued_word(word + 3u, word_at(word + 3u, row, plane), head);
    let after = continued_word(word + 4u, word_at(word + 4u, row, plane), head);
    return Words(
        straddle(word_before(reader, row, plane, head, rest), a),
        straddle(a, b),
        straddle(b, c),
        straddle(c, d),
        straddle(d, after),
    );
}

fn read_row(reader: Reader, row: u32, kept: u32) -> Row {
    var states: Row;
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        let words = read_plane(reader, row, plane);
        for (var word = 0u; word < 5u; word++) { // Unrolled.
            states[word][plane] = words[word] & kept;
        }
    }
    return states;
}

// Every lane must call this, to shuffle, whether or not it writes.
fn write_row(first_word: u32, row: u32, states: Row, writes: bool) {
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        let words = continued(Words(states[0][plane], states[1][plane], states[2][plane], states[3][plane], states[4][plane]));
        for (var index = 0u; index < STRIP_WORDS; index++) { // Unrolled.
            if writes && first_word + index < page.width_in_words {
                let cells = straddle(words[index], words[index + 1u]) & cells_inside(first_word + index);
                write_word(first_word, index, row, plane, cells);
            }
        }
    }
}

fn columns_inside(first_word: u32) -> Words {
    let before = select(cells_inside(first_word - 1u), 0u, first_word == 0u);
    let a = cells_inside(first_word);
    let b = cells_inside(first_word + 1u);
    let c = cells_inside(first_word + 2u);
    let d = cells_inside(first_word + 3u);
    let after = cells_inside(first_word + 4u);
    return Words(straddle(before, a), straddle(a, b), straddle(b, c), straddle(c, d), straddle(d, after));
}

// Steps `height` rows from `top`, and writes those before `end`. A thread takes the same number of
// turns whatever it writes, so that lanes can shuffle.
fn walk(first_word: u32, top: u32, height: u32, end: u32) {
    load_rule();
    inside = columns_inside(first_word);
    let reader = reader_at(first_word);

    // A row depends on DEPTH rows above and below it, so the walk starts and ends that far out.
    var row = (top + DEPTH * (page.height - 1u)) % page.height;
    let last = i32(top + height + DEPTH);
    for (var y = i32(top) - i32(DEPTH); y < last; y++) {
        begin_row(y);
        let stepped = through_stages(read_row(reader, row, row_mask(y)), y);
        write_row(first_word, u32(y) - DEPTH, stepped, y >= i32(top + DEPTH) && y < i32(end + DEPTH));
        row = select(row + 1u, 0u, row + 1u == page.height);
    }
}
