//! The cells of a leaf.

/// A leaf is 2 to this power cells wide.
pub const LEAF_LEVEL: u32 = 5;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
/// For each plane.
pub const LEAF_WORDS: usize = LEAF_SIDE / 2;

/// One plane of a leaf, from the top. A row has its leftmost cell in the lowest bit.
pub type LeafRows = [u32; LEAF_SIDE];

/// The word that holds a row, and its shift there. The rows are kept in the order in which HashLife
/// steps them: in bands of eight, with the first row of every band first.
fn place_of(row: usize) -> (usize, usize) {
    (row % 8 * 2 + row / 16, row / 8 % 2 * LEAF_SIDE)
}

pub fn pack(rows: &LeafRows) -> [u64; LEAF_WORDS] {
    let mut words = [0; _];
    for (row, &cells) in rows.iter().enumerate() {
        let (word, shift) = place_of(row);
        words[word] |= u64::from(cells) << shift;
    }
    words
}

pub fn unpack(words: [u64; LEAF_WORDS]) -> LeafRows {
    std::array::from_fn(|row| {
        let (word, shift) = place_of(row);
        (words[word] >> shift) as u32
    })
}
