//! Sets of groups, a bit for each.

use super::{COLUMNS, GROUPS};

/// Each has 64 groups of every column.
pub const SEGMENTS: usize = GROUPS / 64;

/// A set of groups.
pub struct GroupSet {
    /// For each segment, the columns that may have members.
    pub columns: [u64; SEGMENTS],
    pub groups: [[u64; COLUMNS]; SEGMENTS],
}

/// The places of a word's ones, from the lowest.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

impl GroupSet {
    pub const EMPTY: Self = Self { columns: [0; _], groups: [[0; _]; _] };

    pub fn is_empty(&self) -> bool {
        self.columns == [0; SEGMENTS]
    }

    /// Adds the groups above, at and below some that have changed, in the columns before, at and after
    /// theirs. Each of the three has a bit for up to eight groups from `first` down.
    #[inline(always)]
    pub fn add_around(&mut self, column: usize, first: usize, changes: [u64; 3]) {
        let (segment, shift) = ((first - 1) / 64, (first - 1) % 64);
        let widened = changes.map(|it| it | it << 1 | it << 2);
        self.add(segment, column, widened.map(|it| it << shift));
        if shift > 64 - 10 {
            self.add(segment + 1, column, widened.map(|it| it >> (64 - shift)));
        }
    }

    #[inline(always)]
    fn add(&mut self, segment: usize, column: usize, [before, own, after]: [u64; 3]) {
        let groups = &mut self.groups[segment][column - 1..column + 2];
        groups[0] |= before;
        groups[1] |= own;
        groups[2] |= after;
        let columns =
            u64::from(before != 0) | u64::from(own != 0) << 1 | u64::from(after != 0) << 2;
        self.columns[segment] |= columns << (column - 1);
    }

    /// Gives each member's column and number.
    #[inline(always)]
    pub fn for_each(&self, mut take: impl FnMut(usize, usize)) {
        for (segment, groups) in self.groups.iter().enumerate() {
            for column in ones(self.columns[segment]) {
                ones(groups[column]).for_each(|group| take(column, 64 * segment + group));
            }
        }
    }

    /// Empties it, and gives its members eight at a time: their column and the first one's number. It
    /// then has those that `keep` returns a bit for.
    #[inline(always)]
    pub fn refill(&mut self, mut keep: impl FnMut(usize, usize) -> u8) {
        for (segment, groups) in self.groups.iter_mut().enumerate() {
            for column in ones(std::mem::take(&mut self.columns[segment])) {
                let (mut left, mut kept) = (groups[column], 0);
                while left != 0 {
                    let first = left.trailing_zeros() as usize & !7;
                    left &= !(0xff << first);
                    kept |= u64::from(keep(column, 64 * segment + first)) << first;
                }
                groups[column] = kept;
                self.columns[segment] |= u64::from(kept != 0) << column;
            }
        }
    }
}
