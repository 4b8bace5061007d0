// Covers a band of a bounded grid without looking for changes, which is fastest when all is busy.

fn begin_row(y: i32) {}

fn read_word(side: i32, word: u32, row: u32, plane: u32) -> u32 {
    return load_word(vec2(word, row), plane);
}

fn write_word(first_word: u32, index: u32, row: u32, plane: u32, cells: u32) {
    store_word(vec2(first_word + index, row), plane, cells);
}

fn top_of(strip: u32) -> u32 {
    return strips.first_row + strip / strips.across * strips.height;
}

fn has_strip(strip: u32) -> bool {
    return top_of(strip) < strips.end_row;
}

fn step_strip(strip: u32, writes: bool) {
    let end = select(0u, strips.end_row, writes);
    walk(strip % strips.across * STRIP_WORDS, top_of(strip), strips.height, end);
}
