// The tiles that are awake in this pass, and those woken for the next.

// Twin: `Schedule` in src/engine/gpu/step/awake_list.rs.
struct Schedule {
    // Counted from 1, since the host last gave the whole list.
    pass_number: u32,
    awake: u32,
    woken: atomic<u32>,
    threads_per_tile: u32,
    workgroup_size: u32,
    // Even passes read their tiles from the first half, and odd ones from the second.
    lists: array<u32>,
}

@group(3) @binding(0) var<storage, read_write> schedule: Schedule;
// For each tile, the last pass that woke it, or 0.
@group(3) @binding(1) var<storage, read_write> marks: array<atomic<u32>>;
// For each tile, and for even and odd passes, the rows that are near a change. Each end is kept as
// the pass's number times TILE_SIDE, plus its distance from the tile's other end. So the widest span
// of the newest pass is the maximum.
@group(3) @binding(2) var<storage, read_write> spans: array<atomic<u32>>;

fn list_start(pass_number: u32) -> u32 {
    return pass_number % 2u * (arrayLength(&schedule.lists) / 2u);
}

fn span_index(tile: u32, pass_number: u32) -> u32 {
    return 4u * tile + 2u * (pass_number % 2u);
}

// Has the next pass step a tile, from the first of these rows to the second.
fn wake_rows(tile: u32, span: vec2u) {
    let now = schedule.pass_number;
    if atomicExchange(&marks[tile], now) != now {
        schedule.lists[list_start(now + 1u) + atomicAdd(&schedule.woken, 1u)] = tile;
    }
    atomicMax(&spans[span_index(tile, now + 1u)], now * TILE_SIDE + TILE_SIDE - 1u - span.x);
    atomicMax(&spans[span_index(tile, now + 1u) + 1u], now * TILE_SIDE + span.y);
}
