// Sets or clears cells in place, a word a thread. No two edits of a dispatch name the same word.

// Twin: `WordEdit` in src/engine/gpu/editor.rs.
struct WordEdit {
    word: u32,
    row: u32,
    plane: u32,
    // The cells to change, and their new bits.
    cells: u32,
    bits: u32,
}

@group(2) @binding(0) var<storage, read> edits: array<WordEdit>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x < arrayLength(&edits) {
        let edit = edits[thread.x];
        let at = vec2(edit.word, edit.row);
        store_word(at, edit.plane, (stored_word(at, edit.plane) & ~edit.cells) | edit.bits);
    }
}
