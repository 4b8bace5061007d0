// A texel of the pyramid: its occupied cells in the low bits, and their mean age above those.

const COUNT_BITS = 19u;
const STEPS_PER_AGE = 32.0;

// Occupied cells, and the sum of their ages. A cell's age is one less than its state.
alias Crowd = vec2f;

fn pack_block(crowd: Crowd) -> u32 {
    let mean_age = u32(STEPS_PER_AGE * crowd.y / max(crowd.x, 1.0) + 0.5);
    return u32(crowd.x) | select(0u, mean_age << COUNT_BITS, PLANES > 1u);
}

fn unpack_block(block: u32) -> Crowd {
    let count = f32(block & ((1u << COUNT_BITS) - 1u));
    return Crowd(count, count * f32(block >> COUNT_BITS) / STEPS_PER_AGE);
}
