// Sets or clears cells in place, a word a thread. No two edits of a dispatch name the same word.

// Twin: `WordEdit` in src/engine/gpu/editor.rs.
struct WordEdit {
    at: vec2u,
    // The cells to change, and their new states.
    mask: u32,
    cells: u32,
}

@group(2) @binding(0) var<storage, read> edits: array<WordEdit>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x < arrayLength(&edits) {
        let edit = edits[thread.x];
        store_word(edit.at, (stored_word(edit.at) & ~edit.mask) | edit.cells);
    }
}
