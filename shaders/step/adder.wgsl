// Counting 32 cells' neighbours at once: bit i of every word here belongs to cell i.

// A number from 0 to 3 for each cell.
struct Sum {
    low: u32,
    high: u32,
}

// count = ones + 2 × (carry + twos) + 4 × fours. Twin: `Circuit::INPUT_NAMES`.
struct Neighbourhood {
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

// From the sums of three rows' low bits, and of their high bits.
fn neighbourhood(alive: u32, lows: Sum, highs: Sum) -> Neighbourhood {
    return Neighbourhood(alive, lows.low, lows.high, highs.low, highs.high);
}
