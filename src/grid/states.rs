//! How many states a cell can be in.

use std::fmt;

/// A rule's number of states, from 2 to 256, counting the empty state 0. A state is kept in binary,
/// a bit on each *plane*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct States {
    last: u8,
}

impl States {
    pub const TWO: Self = Self { last: 1 };
    pub const MAX_PLANES: usize = 8;

    pub fn new(count: u32) -> Option<Self> {
        let last = u8::try_from(count.checked_sub(1)?).ok()?;
        (last >= 1).then_some(Self { last })
    }

    pub fn count(self) -> u32 {
        u32::from(self.last) + 1
    }

    pub fn last(self) -> u8 {
        self.last
    }

    pub fn planes(self) -> usize {
        self.last.ilog2() as usize + 1
    }

    /// Of 128 cells given plane by plane from the lowest, those in a state past the last.
    pub fn lacking(self, planes: impl Iterator<Item = u128>) -> u128 {
        (0..Self::MAX_PLANES).zip(planes.chain(std::iter::repeat(0))).fold(
            0,
            |greater, (plane, bits)| match self.last >> plane & 1 {
                1 => greater & bits,
                _ => greater | bits,
            },
        )
    }
}

/// Up to 64 cells given plane by plane from the lowest, with each state but 0 replaced as `new` says.
pub fn replace_states(
    planes: impl Iterator<Item = u64> + Clone,
    new: impl Fn(u8) -> u8,
) -> [u64; States::MAX_PLANES] {
    let (mut left, mut replaced) = (planes.clone().fold(0, |any, bits| any | bits), [0; _]);
    while left != 0 {
        let (mut state, mut alike) = (0, left);
        for (plane, bits) in planes.clone().enumerate() {
            let is_set = bits >> left.trailing_zeros() & 1 == 1;
            state |= u8::from(is_set) << plane;
            alike &= if is_set { bits } else { !bits };
        }
        let state = new(state);
        (0..)
            .zip(&mut replaced)
            .for_each(|(plane, bits)| *bits |= alike * u64::from(state >> plane & 1));
        left &= !alike;
    }
    replaced
}

/// The state that most of the marked cells are in, if there is one, and else a common one. It keeps the
/// larger part of them on each plane in turn. `word` gives a plane's bits for one word of `cells`.
pub fn commonest_state(cells: &mut [u64], planes: usize, word: impl Fn(usize, usize) -> u64) -> u8 {
    let mut left: u32 = cells.iter().map(|cells| cells.count_ones()).sum();
    (0..planes).rfold(0, |state, plane| {
        let ones: u32 = (0..cells.len()).map(|at| (cells[at] & word(plane, at)).count_ones()).sum();
        let (is_one, flip) = if 2 * ones > left { (1, 0) } else { (0, u64::MAX) };
        (0..cells.len()).for_each(|at| cells[at] &= word(plane, at) ^ flip);
        left = ones.max(left - ones);
        state << 1 | is_one
    })
}

impl fmt::Display for States {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count().fmt(f)
    }
}
