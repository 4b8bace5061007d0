// Counting 32 cells' neighbours at once: bit i of every word here belongs to cell i.

// A number from 0 to 3 for each cell.
struct Sum {
    low: u32,
    high: u32,
}

// count = ones + 2 × (carry + twos) + 4 × fours. Twin: `Inputs::Sums` in src/rule/circuit/mod.rs.
struct Inputs {
    alive: u32,
    ones: u32,
    carry: u32,
    twos: u32,
    fours: u32,
}

fn add_two(a: u32, b: u32) -> Sum {
    return Sum(a ^ b, a & b);
}

// The sum must have come from `add_two`, so that the result is at most 3.
fn add_third(sum: Sum, c: u32) -> Sum {
    return Sum(sum.low ^ c, sum.high | (sum.low & c));
}

// What a stage remembers of one word, so that it sums no row's cells again.
struct Memory {
    // The row above: each cell with its left and right neighbours.
    above: Sum,
    // The middle row: each cell's left and right neighbours, and all three.
    beside: Sum,
    across: Sum,
}

var<private> memories: array<array<Memory, 5>, DEPTH>;

// Each value is replaced only after its last use, which spares lavapipe a copy of it.
fn inputs_for(stage: u32, word: u32, middle: u32, sw: u32, s: u32, se: u32) -> Inputs {
    let old = memories[stage][word];
    let outer_lows = add_two(old.above.low, old.beside.low);
    let outer_highs = add_two(old.above.high, old.beside.high);
    var above = old.across;
    if LEAN_STAGES {
        above = add_third(old.beside, middle);
    }
    let beside = add_two(sw, se);
    let across = add_third(beside, s);
    memories[stage][word] = Memory(above, beside, across);
    let lows = add_third(outer_lows, across.low);
    let highs = add_third(outer_highs, across.high);
    return Inputs(middle, lows.low, lows.high, highs.low, highs.high);
}
