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

// One plane of a row as it comes from the board. Nothing is worked out from it until the row's turn,
// so that the thread need not wait for it.
struct Fetched {
    // The word with the strip's leftmost halo cell, and the strip's own words with one more.
    before: u32,
    words: Words,
    // For a ragged torus: the word after `before`, and the row's first word.
    rest: u32,
    head: u32,
}

alias FetchedRow = array<Fetched, PLANES>;

fn fetch_row(reader: Reader, row: u32) -> FetchedRow {
    let word = reader.first_word;
    let halo_word = reader.halo_column / CELLS_PER_WORD;
    var fetched: FetchedRow;
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        fetched[plane].before = read_word(-i32(word == 0u), halo_word, row, plane);
        for (var index = 0u; index < 5u; index++) { // Unrolled.
            fetched[plane].words[index] = word_at(word + index, row, plane);
        }
        if RAGGED_TORUS {
            // Only a row's first strip needs `rest`, and it has the head already, so one read serves
            // for either. With shuffles, the strip past the edge needs both.
            let rest_word = min(halo_word + 1u, page.width_in_words - 1u);
            fetched[plane].rest = read_word(0, select(0u, rest_word, SHUFFLES || word == 0u), row, plane);
            if SHUFFLES {
                fetched[plane].head = read_word(0, 0u, row, plane);
            }
        }
    }
    return fetched;
}

// The 16 cells to the left of the strip, in the right half of a word.
fn word_before(reader: Reader, fetched: Fetched, head: u32) -> u32 {
    if !RAGGED_TORUS {
        return select(fetched.before, 0u, DEAD_COLUMNS && reader.first_word == 0u);
    }
    let shift = reader.halo_column % CELLS_PER_WORD;
    let has_rest = reader.halo_column / CELLS_PER_WORD + 1u < page.width_in_words;
    let spare = (fetched.before >> shift)
        | select(0u, (fetched.rest << (31u - shift)) << 1u, has_rest)
        | (head << min(page.width - reader.halo_column, HALO));
    return spare << HALO;
}

fn with_halo(reader: Reader, row: FetchedRow, kept: u32) -> Row {
    var states: Row;
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        let fetched = row[plane];
        let lone_head = select(fetched.rest, fetched.words[0], reader.first_word == 0u);
        let head = select(0u, select(lone_head, fetched.head, SHUFFLES) * reader.repeater, RAGGED_TORUS);
        var left = word_before(reader, fetched, head);
        for (var index = 0u; index < 5u; index++) { // Unrolled.
            let right = continued_word(reader.first_word + index, fetched.words[index], head);
            states[index][plane] = straddle(left, right) & kept;
            left = right;
        }
    }
    return states;
}

// Every lane must call this, to shuffle, whether or not it writes. A board is padded to whole tiles, so
// a strip that starts inside the page can write all of its words.
fn write_row(first_word: u32, row: u32, states: Row, writes: bool) {
    var planes: array<Words, PLANES>;
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        planes[plane] = continued(Words(states[0][plane], states[1][plane], states[2][plane], states[3][plane], states[4][plane]));
    }
    if writes {
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            for (var index = 0u; index < STRIP_WORDS; index++) { // Unrolled.
                let cells = straddle(planes[plane][index], planes[plane][index + 1u]);
                write_word(first_word, index, row, plane, cells & cells_inside(first_word + index));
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
    let rows_written = select(0u, min(height, end - top), top < end && first_word < page.width_in_words);

    // A row depends on DEPTH rows above and below it, so the walk starts and ends that far out.
    var row = (top + DEPTH * (page.height - 1u)) % page.height;
    var fetched: FetchedRow;
    if PREFETCHES {
        begin_row(i32(top) - i32(DEPTH));
        fetched = fetch_row(reader, row);
        row = row_after(row);
    }
    for (var done = 0u; done < height + 2u * DEPTH; done += ROWS_PER_TURN) {
        // What a stage remembers moves up a row at a time. Over several rows that needs few copies.
        for (var turn = 0u; turn < ROWS_PER_TURN; turn++) { // Unrolled.
            let y = i32(top + done + turn) - i32(DEPTH);
            begin_row(y + i32(PREFETCHES));
            if !PREFETCHES {
                fetched = fetch_row(reader, row);
            }
            let cells = with_halo(reader, fetched, row_mask(y));
            if PREFETCHES {
                fetched = fetch_row(reader, row);
            }
            row = row_after(row);
            let stepped = through_stages(cells, y);
            write_row(first_word, u32(y) - DEPTH, stepped, done + turn - 2u * DEPTH < rows_written);
        }
    }
}

fn row_after(row: u32) -> u32 {
    return select(row + 1u, 0u, row + 1u == page.height);
}
