// A texel of the pyramid. With two states it is the number of live cells. With more, that is a float in the
// low half, and above it are the cells' mean age and then their commonest state.

const COUNT_BITS = 16u;
// The float keeps 11 bits of an f32's mantissa, and exponents from that of a half.
const LOST_BITS = 12u;
const HALF = 0x3f000000u;
const AGE_BITS = 16u - PLANES;
const STEPS_PER_AGE = f32(1u << (AGE_BITS - PLANES));

// Occupied cells, and the sum of their ages. A cell's age is one less than its state.
alias Crowd = vec2f;

fn pack_block(crowd: Crowd, commonest: u32) -> u32 {
    if PLANES == 1u {
        return u32(crowd.x);
    }
    let count = (bitcast<u32>(max(crowd.x, 0.5)) - HALF) >> LOST_BITS;
    let mean_age = u32(STEPS_PER_AGE * crowd.y / max(crowd.x, 1.0) + 0.5);
    return count | (mean_age << COUNT_BITS) | (commonest << (32u - PLANES));
}

fn unpack_block(block: u32) -> Crowd {
    if PLANES == 1u {
        return Crowd(f32(block), 0.0);
    }
    let count = floor(bitcast<f32>((extractBits(block, 0u, COUNT_BITS) << LOST_BITS) + HALF));
    return Crowd(count, count * f32(extractBits(block, COUNT_BITS, AGE_BITS)) / STEPS_PER_AGE);
}

fn commonest_in(block: u32) -> u32 {
    return select(block >> (32u - PLANES), 1u, PLANES == 1u);
}
