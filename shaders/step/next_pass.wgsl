// Makes the woken tiles the awake ones, and sizes the dispatch that steps them.

@group(3) @binding(1) var<storage, read_write> workgroups: array<u32, 3>;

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
