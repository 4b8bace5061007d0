//! From rows of cells to the inputs of a circuit. A row comes as three values: each cell's left
//! neighbour, itself, and its right neighbour.

use crate::rule::Bits;

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
struct Sum<V> {
    low: V,
    high: V,
}

#[inline(always)]
fn add_two<V: Bits>(a: V, b: V) -> Sum<V> {
    Sum { low: a ^ b, high: a & b }
}

/// The sum must have come from [`add_two`], so that the result is at most 3.
#[inline(always)]
fn add_third<V: Bits>(sum: Sum<V>, c: V) -> Sum<V> {
    Sum { low: sum.low ^ c, high: sum.high | (sum.low & c) }
}

#[derive(Clone, Copy)]
struct Summed<V> {
    cells: V,
    /// Each cell's left and right neighbours.
    beside: Sum<V>,
    /// The same with the cell itself.
    across: Sum<V>,
}

/// A walk down one column, which keeps what a circuit's N inputs need of the last two rows.
pub trait Walk<V, const N: usize> {
    fn new(above: [V; 3], middle: [V; 3]) -> Self;

    /// The inputs for the row above this one.
    fn inputs(&mut self, below: [V; 3]) -> [V; N];
}

/// A walk that gives [`crate::rule::Inputs::Sums`].
pub struct SumWalk<V> {
    above: Sum<V>,
    middle: Summed<V>,
}

#[inline(always)]
fn summed<V: Bits>([left, cells, right]: [V; 3]) -> Summed<V> {
    let beside = add_two(left, right);
    Summed { cells, beside, across: add_third(beside, cells) }
}

impl<V: Bits> Walk<V, 5> for SumWalk<V> {
    #[inline(always)]
    fn new(above: [V; 3], middle: [V; 3]) -> Self {
        Self { above: summed(above).across, middle: summed(middle) }
    }

    #[inline(always)]
    fn inputs(&mut self, below: [V; 3]) -> [V; 5] {
        let (above, middle, below) = (self.above, self.middle, summed(below));
        (self.above, self.middle) = (middle.across, below);
        let lows = add_third(add_two(above.low, middle.beside.low), below.across.low);
        let highs = add_third(add_two(above.high, middle.beside.high), below.across.high);
        [middle.cells, lows.low, lows.high, highs.low, highs.high]
    }
}

/// A walk that gives [`crate::rule::Inputs::Cells`].
pub struct CellWalk<V>([[V; 3]; 2]);

impl<V: Bits> Walk<V, 9> for CellWalk<V> {
    #[inline(always)]
    fn new(above: [V; 3], middle: [V; 3]) -> Self {
        Self([above, middle])
    }

    #[inline(always)]
    fn inputs(&mut self, [sw, s, se]: [V; 3]) -> [V; 9] {
        let [[nw, n, ne], [w, alive, e]] = self.0;
        self.0 = [[w, alive, e], [sw, s, se]];
        [nw, n, ne, w, alive, e, sw, s, se]
    }
}
