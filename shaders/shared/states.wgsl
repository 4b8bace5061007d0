// The states of 32 cells, in binary: a word for each plane. Twin: src/engine/bitslice/ageing.rs.

alias States = array<u32, PLANES>;

fn load_states(at: vec2u) -> States {
    var states: States;
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        states[plane] = load_word(at, plane);
    }
    return states;
}

// The cells in state 2 or more.
fn dying(states: States) -> u32 {
    var cells = 0u;
    for (var plane = 1u; plane < PLANES; plane++) { // Unrolled.
        cells |= states[plane];
    }
    return cells;
}

fn alive(states: States) -> u32 {
    return states[0] & ~dying(states);
}

fn occupied(states: States) -> u32 {
    return states[0] | dying(states);
}

// The next states. `lives` is what the transition says of each cell.
fn aged(states: States, lives: u32, last_state: u32) -> States {
    var next = states;
    if PLANES == 1u {
        next[0] = lives;
        return next;
    }
    // Of three states, only the live one is odd and only the dying one has the high bit.
    if PLANES == 2u && last_state == 2u {
        next[0] = lives & ~states[PLANES - 1u];
        next[PLANES - 1u] = states[0] & ~lives;
        return next;
    }
    // No state is higher than the last, so having its bits is being it.
    var ends = ALL_CELLS;
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        ends &= select(ALL_CELLS, states[plane], ((last_state >> plane) & 1u) == 1u);
    }
    // Where the last state is all ones, the addition wraps by itself.
    let kept = select(~ends, ALL_CELLS, last_state + 1u == 1u << PLANES);
    var carry = dying(states) | (states[0] ^ lives);
    for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
        next[plane] = (states[plane] ^ carry) & kept;
        carry &= states[plane];
    }
    return next;
}
