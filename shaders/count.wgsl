// Gives each tile's tally, a tile a thread.

@group(2) @binding(0) var<storage, read> atlas_slots: array<u32>;
@group(2) @binding(1) var<storage, read_write> tallies: array<Tally>;

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x < arrayLength(&atlas_slots) {
        tallies[thread.x] = tally_of(atlas_slots[thread.x]);
    }
}
