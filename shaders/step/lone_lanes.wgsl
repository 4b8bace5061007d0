// Threads that share nothing. A row has one more word than the strip, for its halo cells.

const SHUFFLES = false;
const ROW_WORDS = STRIP_WORDS + 1u;

fn from_left_lane(word: u32) -> u32 {
    return 0u;
}

fn from_right_lane(word: u32) -> u32 {
    return 0u;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let strip = workgroup_number(group) * WORKGROUP_SIZE + thread;
    if has_strip(strip) {
        step_strip(strip, true);
    }
}
