//! A piece of the open plane for one small pattern after another, as a soup search needs it.
//!
//! The engines spend microseconds on a pass, and here one takes tens of nanoseconds. Cells lie in
//! *columns* of 28, each a word with two spare bits at either end, and four rows of a column are a
//! *group*. A pass takes two generations, so blinkers sleep. It covers the groups near a change with
//! windows of seven, which start wherever those do.

mod groups;
#[cfg(test)]
mod tests;
mod window;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use super::bitslice::Program;
use crate::grid::{Point, Rect, Size};
use crate::rule::Table;
use groups::{GroupSet, SEGMENTS, ones};
use window::{AnyRule, Life, Rows, WindowRule};

const COLUMNS: usize = 64;
const GROUPS: usize = 448;
const COLUMN_WIDTH: i64 = 28;
const OWN_CELLS: u32 = ((1 << COLUMN_WIDTH) - 1) << 2;
/// The cells that the columns before and after can feel within a pass.
const EDGE_CELLS: [u32; 2] = [0b11 << 2, 0b11 << COLUMN_WIDTH];
/// The first cell of the first group. It leaves 16×16 cells at the origin inside one window.
const CORNER: Point = Point::new(-32 * COLUMN_WIDTH - 6, 8 - 2 * GROUPS as i64);

/// The first row of every group, then the second, and so on, with room for a window on the last.
type Plane = [[u32; GROUPS + 8]; 4];
/// Two planes take turns as the present. These two serve [`Universe::trace`].
const START: usize = 2;
const ENVELOPE: usize = 3;

/// One word's cells at the start of a trace, and all that were alive during it.
#[derive(Clone, Copy)]
pub struct TracedWord {
    pub start: Point,
    pub cells: u32,
    pub envelope: u32,
}

/// A bounded piece of the open plane, under a rule of two states on the nearest cells.
pub struct Universe {
    level: Level,
    programs: [Program; 2],
    columns: Box<[[Plane; 4]; COLUMNS]>,
    present: usize,
    /// For each of the two planes, the groups to step when it is the present. Only there can they differ.
    awake: [GroupSet; 2],
    /// It has at least the groups with cells.
    occupied: GroupSet,
    /// The windows stepped since it was loaded.
    pub work: u64,
}

impl Universe {
    /// Where cells may be. Stepping panics if they get much further.
    pub const ROOM: Rect = Rect {
        top_left: Point::new(CORNER.x + 2 * COLUMN_WIDTH, CORNER.y + 8),
        size: Size::new((COLUMNS as u64 - 4) * COLUMN_WIDTH as u64, 4 * (GROUPS as u64 - 14)),
    };

    /// For cells of a generation like this one, which matters under B0.
    pub fn new(table: Table, generation: u64) -> Self {
        Self::with_vectors(Level::new(), table, generation)
    }

    fn with_vectors(level: Level, table: Table, generation: u64) -> Self {
        let columns = vec![[[[0; GROUPS + 8]; 4]; 4]; COLUMNS].try_into();
        Self {
            level,
            programs: Program::for_parities(table, generation),
            columns: columns.unwrap_or_else(|_| unreachable!("it has that length")),
            present: 0,
            awake: [GroupSet::EMPTY; 2],
            occupied: GroupSet::EMPTY,
            work: 0,
        }
    }

    /// Replaces the cells.
    pub fn load(&mut self, words: impl IntoIterator<Item = (Point, u32)>) {
        for set in [&mut self.occupied, &mut self.awake[self.present]] {
            set.refill(|column, first| {
                let rows = self.columns[column][..2].as_flattened_mut();
                rows.iter_mut().for_each(|row| row[first..first + 8].fill(0));
                0
            });
        }
        self.work = 0;
        self.flip(words);
    }

    /// Kills those of these cells that are alive, and brings the rest to life.
    pub fn flip(&mut self, words: impl IntoIterator<Item = (Point, u32)>) {
        for (start, bits) in words {
            let Point { x, y } = start - CORNER;
            let (mut column, group, row) = (x / COLUMN_WIDTH, y as usize / 4, y as usize % 4);
            let mut bits = u64::from(bits) << (x % COLUMN_WIDTH);
            while bits != 0 {
                let own = (bits << 2) as u32 & OWN_CELLS;
                if own != 0 {
                    self.columns[column as usize][self.present][row][group] ^= own;
                    let changes = changes_in(own);
                    self.awake[self.present].add_around(column as usize, group, changes);
                    self.occupied.columns[group / 64] |= 1 << column;
                    self.occupied.groups[group / 64][column as usize] |= 1 << (group % 64);
                }
                (bits, column) = (bits >> COLUMN_WIDTH, column + 1);
            }
        }
    }

    /// Whether the last two generations brought every cell back.
    pub fn is_asleep(&self) -> bool {
        self.awake[self.present].is_empty()
    }

    /// A box around the cells, with up to three spare rows above and below.
    pub fn bounds(&mut self) -> Option<Rect> {
        let (mut in_columns, present) = ([0; COLUMNS], self.present);
        self.occupied.refill(|column, first| {
            let [a, b, c, d] =
                self.columns[column][present].each_ref().map(|it| &it[first..first + 8]);
            let any: [u32; 8] = std::array::from_fn(|at| a[at] | b[at] | c[at] | d[at]);
            in_columns[column] |= any.iter().fold(0, |all, it| all | it);
            (0..8).fold(0, |groups, at| groups | u8::from(any[at] != 0) << at)
        });
        let GroupSet { columns, groups } = &self.occupied;
        let all = columns.iter().fold(0, |all, it| all | it);
        let (left, right) = (all.trailing_zeros() as usize, all.checked_ilog2()? as usize);
        let (top, bottom) =
            (columns.iter().position(|&it| it != 0)?, columns.iter().rposition(|&it| it != 0)?);
        let rows =
            |segment: usize| ones(columns[segment]).fold(0, |all, it| all | groups[segment][it]);
        let first = start_of(left, 64 * top + rows(top).trailing_zeros() as usize, 0);
        let last = start_of(right, 64 * bottom + rows(bottom).ilog2() as usize, 3);
        Some(Rect::from_corners(
            first + Point::new((in_columns[left] >> 2).trailing_zeros().into(), 0),
            last + Point::new((in_columns[right] >> 2).ilog2().into(), 0),
        ))
    }

    /// Those with cells, in an order that depends only on the cells.
    pub fn words(&self) -> Vec<(Point, u32)> {
        let mut words = Vec::with_capacity(256);
        self.occupied.for_each(|column, group| {
            for (row, rows) in self.columns[column][self.present].iter().enumerate() {
                // A branch here could not be predicted.
                words.push((start_of(column, group, row), rows[group] >> 2));
                words.truncate(words.len() - usize::from(rows[group] == 0));
            }
        });
        words
    }

    /// Takes an even number of generations.
    pub fn step(&mut self, generations: u64) {
        self.take_passes::<false>(generations / 2);
    }

    /// The same, and returns the envelope of those generations in reading order.
    pub fn trace(&mut self, generations: u64) -> Vec<TracedWord> {
        self.occupied.for_each(|column, group| {
            let planes = &mut self.columns[column];
            let cells = planes[self.present].each_ref().map(|rows| rows[group]);
            planes[START].iter_mut().zip(cells).for_each(|(rows, cells)| rows[group] = cells);
            let any = cells.iter().fold(0, |all, it| all | it);
            self.awake[self.present].add_around(column, group, changes_in(any));
        });
        self.take_passes::<true>(generations / 2);
        let mut words = Vec::with_capacity(256);
        self.occupied.for_each(|column, group| {
            for row in 0..4 {
                let [cells, envelope] = [START, ENVELOPE]
                    .map(|plane| std::mem::take(&mut self.columns[column][plane][row][group]) >> 2);
                words.push(TracedWord { start: start_of(column, group, row), cells, envelope });
                words.truncate(words.len() - usize::from(envelope == 0));
            }
        });
        words.sort_unstable_by_key(|word| (word.start.y << 16) + word.start.x);
        words
    }

    fn take_passes<const TRACES: bool>(&mut self, passes: u64) {
        if let [Program::Life, Program::Life] = self.programs {
            return dispatch!(self.level, simd => self.passes::<_, TRACES>(simd, &mut Life, passes));
        }
        let programs = std::mem::replace(&mut self.programs, [Program::Life, Program::Life]);
        dispatch!(self.level, simd => {
            self.passes::<_, TRACES>(simd, &mut AnyRule(&programs, Vec::new()), passes)
        });
        self.programs = programs;
    }

    #[inline(always)]
    fn passes<S: Simd, const TRACES: bool>(
        &mut self,
        simd: S,
        rule: &mut impl WindowRule<S>,
        passes: u64,
    ) {
        for _ in 0..passes {
            let (present, work) = (self.present & 1, self.work);
            for segment in 0..SEGMENTS {
                let mut columns = self.awake[present].columns[segment];
                if columns == 0 {
                    continue;
                }
                self.awake[present].columns[segment] = 0;
                self.occupied.columns[segment] |= columns;
                while columns != 0 {
                    let column = columns.trailing_zeros() as usize % COLUMNS;
                    columns &= columns - 1;
                    let mut groups =
                        std::mem::take(&mut self.awake[present].groups[segment][column]);
                    self.occupied.groups[segment][column] |= groups;
                    while groups != 0 {
                        let first = groups.trailing_zeros() as usize;
                        groups &= !(0x7f << first);
                        self.step_window::<S, TRACES>(simd, rule, column, 64 * segment + first);
                    }
                }
            }
            if self.work == work {
                return;
            }
            self.present = present ^ 1;
        }
    }

    /// The eighth group gets its old cells. If it is awake, a later window steps it.
    #[inline(always)]
    fn step_window<S: Simd, const TRACES: bool>(
        &mut self,
        simd: S,
        rule: &mut impl WindowRule<S>,
        column: usize,
        first: usize,
    ) {
        assert!((1..COLUMNS - 1).contains(&column) && (1..GROUPS).contains(&first));
        let (present, columns) = (self.present & 1, &mut *self.columns);
        let start = Rows([
            with_halo(simd, columns, [column, present, 2, first - 1]),
            with_halo(simd, columns, [column, present, 3, first - 1]),
            with_halo(simd, columns, [column, present, 0, first]),
            with_halo(simd, columns, [column, present, 1, first]),
        ]);
        let between = rule.step(start, 0);
        let Rows(end) = rule.step(between, 1);

        let mut right = [OWN_CELLS; 8];
        right[7] = 0;
        let (right, none) = (u32x8::from_slice(simd, &right), u32x8::splat(simd, 0));
        let (planes, mut any) = (&mut columns[column], none);
        for (row, new) in end.into_iter().enumerate() {
            let old = u32x8::from_slice(simd, &planes[present][row][first..first + 8]);
            let changes = (old ^ new) & right;
            (old ^ changes).store_slice(&mut planes[present ^ 1][row][first..first + 8]);
            any |= changes;
            if TRACES {
                let odd = between.0[(row + 1) % 4];
                let odd = if row == 3 { odd.rotate_elements_left::<1>() } else { odd };
                let envelope = &mut planes[ENVELOPE][row][first..first + 8];
                (u32x8::from_slice(simd, envelope) | (old | odd | new) & right)
                    .store_slice(envelope);
            }
        }
        let changes = [
            (any & EDGE_CELLS[0]).simd_eq(none).to_bitmask() ^ 0xff,
            any.simd_eq(none).to_bitmask() ^ 0xff,
            (any & EDGE_CELLS[1]).simd_eq(none).to_bitmask() ^ 0xff,
        ];
        self.awake[present ^ 1].add_around(column, first, changes);
        self.work += 1;
    }
}

/// One row of eight groups, with the nearest cells of the columns beside it in its spare bits.
#[inline(always)]
fn with_halo<S: Simd>(
    simd: S,
    columns: &[[Plane; 4]; COLUMNS],
    [column, plane, row, first]: [usize; 4],
) -> u32x8<S> {
    let before = u32x8::from_slice(simd, &columns[column - 1][plane][row][first..first + 8]);
    let own = u32x8::from_slice(simd, &columns[column][plane][row][first..first + 8]);
    let after = u32x8::from_slice(simd, &columns[column + 1][plane][row][first..first + 8]);
    before >> COLUMN_WIDTH as u32 | own | after << COLUMN_WIDTH as u32
}

/// Whether a change in these cells reaches the column before, their own, and the one after.
fn changes_in(cells: u32) -> [u64; 3] {
    [EDGE_CELLS[0], OWN_CELLS, EDGE_CELLS[1]].map(|near| u64::from(cells & near != 0))
}

fn start_of(column: usize, group: usize, row: usize) -> Point {
    CORNER + Point::new(column as i64 * COLUMN_WIDTH, (4 * group + row) as i64)
}
