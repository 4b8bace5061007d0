// `next_cells` for a Life-like transition that is read from a uniform, so that switching needs no compiling.
// A rule's own kernel has a circuit in place of this file.

// Twin: `RuleMasks` in src/engine/gpu/step/kernel_source.rs. Bit n stands for n neighbours. Element 0
// serves a dispatch's first generation and every second one after it; element 1 serves the rest.
struct RuleMasks {
    birth: vec2u,
    survival: vec2u,
}

@group(2) @binding(1) var<uniform> rule_masks: RuleMasks;

var<private> rule: RuleMasks;

// Read once, because lavapipe would otherwise load the uniform again for every word.
fn load_rule() {
    rule = rule_masks;
}

// For each cell, its bit of `if_set` where `condition` has a one and of `if_clear` elsewhere.
fn choose(if_clear: u32, if_set: u32, condition: u32) -> u32 {
    return if_clear ^ (condition & (if_clear ^ if_set));
}

// What the cells would become if each had `count` neighbours.
fn outcome(live: u32, count: u32, phase: u32) -> u32 {
    let born = 0u - ((rule.birth[phase] >> count) & 1u);
    let survives = 0u - ((rule.survival[phase] >> count) & 1u);
    return choose(born, survives, live);
}

// The same for `count` neighbours, or one more where the count is odd.
fn pair_outcome(n: Inputs, count: u32, phase: u32) -> u32 {
    return choose(outcome(n.alive, count, phase), outcome(n.alive, count + 1u, phase), n.ones);
}

fn next_cells(n: Inputs, phase: u32) -> u32 {
    let pairs = add_two(n.carry, n.twos);
    let four = pairs.high ^ n.fours;
    let eight = pairs.high & n.fours;
    let below_four = choose(pair_outcome(n, 0u, phase), pair_outcome(n, 2u, phase), pairs.low);
    let from_four = choose(pair_outcome(n, 4u, phase), pair_outcome(n, 6u, phase), pairs.low);
    return choose(choose(below_four, from_four, four), outcome(n.alive, 8u, phase), eight);
}
