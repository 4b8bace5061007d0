// Threads that get the cells beside their strips from each other, by subgroup shuffles.
//
// A subgroup is one long row with halo cells only at its ends. Its last lane is there for those,
// and the next subgroup's first lane does that strip again in earnest. Each row of strips also ends
// with a strip past the edge. What it passes on to the next row's first lands in halo cells.

const SHUFFLES = true;
const ROW_WORDS = STRIP_WORDS;

var<private> left_lane: u32;
var<private> right_lane: u32;

fn from_left_lane(word: u32) -> u32 {
    return subgroupShuffle(word, left_lane);
}

fn from_right_lane(word: u32) -> u32 {
    return subgroupShuffle(word, right_lane);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
    @builtin(workgroup_id) group: vec3u,
    @builtin(subgroup_id) subgroup: u32,
    @builtin(num_subgroups) subgroups: u32,
    @builtin(subgroup_size) lanes: u32,
    @builtin(subgroup_invocation_id) lane: u32,
) {
    left_lane = (lane - 1u) & (lanes - 1u);
    right_lane = (lane + 1u) & (lanes - 1u);
    let first_strip = (workgroup_number(group) * subgroups + subgroup) * (lanes - 1u);
    if has_strip(first_strip) {
        step_strip(first_strip + lane, lane + 1u < lanes);
    }
}
