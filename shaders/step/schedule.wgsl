// The tiles that are awake in this pass, and those woken for the next.

// Twin: `Schedule` in src/engine/gpu/step/awake_list.rs.
struct Schedule {
    // Counted from 1 in each submission.
    pass_number: u32,
    awake: u32,
    woken: atomic<u32>,
    threads_per_tile: u32,
    workgroup_size: u32,
    // Even passes read their tiles from the first half, and odd ones from the second.
    lists: array<u32>,
}

@group(3) @binding(0) var<storage, read_write> schedule: Schedule;

fn list_start(pass_number: u32) -> u32 {
    return pass_number % 2u * (arrayLength(&schedule.lists) / 2u);
}
