// Makes the woken tiles the awake ones, and sizes the dispatch that steps them.

@group(2) @binding(0) var<storage, read_write> workgroups: array<u32, 3>;
// Those that the host has woken since the last pass.
@group(2) @binding(1) var<storage, read> woken_tiles: array<u32>;

// One axis takes no more than 65,535. Twin: strip.wgsl.
const WORKGROUPS_ACROSS = 32768u;

@compute @workgroup_size(1)
fn main() {
    schedule.pass_number++;
    schedule.awake = atomicExchange(&schedule.woken, 0u);
    let threads = schedule.awake * schedule.threads_per_tile;
    let count = (threads + schedule.workgroup_size - 1u) / schedule.workgroup_size;
    workgroups = array(min(count, WORKGROUPS_ACROSS), (count + WORKGROUPS_ACROSS - 1u) / WORKGROUPS_ACROSS, 1u);
}

@compute @workgroup_size(64)
fn wake_tiles(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x < arrayLength(&woken_tiles) {
        wake_rows(woken_tiles[thread.x], vec2(0u, TILE_SIDE - 1u));
    }
}
