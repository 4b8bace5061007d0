//! Random fills that are the same on every engine, machine and release.
//!
//! Twin: `shaders/soup.wgsl`. Changing either changes every seed's cells.

use super::{Cells, Point, States};

/// A random fill, given by its density and its seed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    pub seed: u64,
}

impl Default for Soup {
    fn default() -> Self {
        Self { density: 0.5, seed: 1 }
    }
}

impl Soup {
    pub fn is_alive(self, point: Point) -> bool {
        self.is_alive_at(self.column_hash(point.x), self.row_hash(point.y))
    }

    /// For a rule whose soups have every state, that of a cell if it is not empty.
    pub fn state_at(self, point: Point, states: States) -> u8 {
        let hash = mix(self.column_hash(point.x).wrapping_add(self.row_hash(point.y)));
        1 + (mix(hash) % u32::from(states.last())) as u8
    }

    /// [`Self::under`] for a soup of so many states.
    pub fn in_states(self, mask: &Cells, states: States) -> Cells {
        let cells = self.under(mask);
        if states == States::TWO { cells } else { cells.in_states(|at| self.state_at(at, states)) }
    }

    /// Those of its live cells in whose places `mask` has one.
    pub fn under(self, mask: &Cells) -> Cells {
        let mut cells = Cells::default();
        for (start, word) in mask.words() {
            let states = (0..32).map(|x| self.is_alive(start + Point::new(x, 0)));
            let bits = states.rfold(0, |bits, is_alive| bits << 1 | u32::from(is_alive));
            cells.set_bits(start, (bits & word).into(), 1);
        }
        cells
    }

    /// Rows of 128 cells from `top_left` down, each with its leftmost cell in the lowest bit.
    pub fn rows(self, top_left: Point) -> impl Iterator<Item = u128> {
        let columns: [u32; 128] = std::array::from_fn(|x| self.column_hash(top_left.x + x as i64));
        (top_left.y..).map(move |y| {
            let row_hash = self.row_hash(y);
            let states = columns.map(|column_hash| self.is_alive_at(column_hash, row_hash));
            states.into_iter().rfold(0, |row, alive| row << 1 | u128::from(alive))
        })
    }

    fn column_hash(self, x: i64) -> u32 {
        mix(x as u32 ^ self.keys()[0])
    }

    fn row_hash(self, y: i64) -> u32 {
        let [column_key, row_key] = self.keys();
        mix(mix(y as u32 ^ row_key).wrapping_add(column_key))
    }

    fn is_alive_at(self, column_hash: u32, row_hash: u32) -> bool {
        mix(column_hash.wrapping_add(row_hash)) >> 1 < self.threshold()
    }

    /// The seed, stirred so that neighbouring seeds share nothing.
    pub fn keys(self) -> [u32; 2] {
        let first = mix(self.seed as u32 ^ 0x9e37_79b9);
        let second = mix((self.seed >> 32) as u32 ^ first);
        [mix(first.wrapping_add(second)), second]
    }

    /// A cell lives if its hash's top 31 bits are below this. With 32, density 1 would not fit.
    pub fn threshold(self) -> u32 {
        (self.density * f64::from(1u32 << 31)).round() as u32
    }
}

/// A bijection in which every bit of the input moves about half of the output's.
fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    bits ^ (bits >> 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(test: impl Fn(Point) -> bool) -> f64 {
        let points = (-200..200).flat_map(|y| (-200..200).map(move |x| Point::new(x, y)));
        points.filter(|&point| test(point)).count() as f64 / 160_000.0
    }

    #[test]
    fn density_is_the_share_of_live_cells() {
        let measured = |density| share(|point| Soup { density, seed: 7 }.is_alive(point));
        assert_eq!(measured(0.0), 0.0);
        assert_eq!(measured(1.0), 1.0);
        assert!((measured(0.25) - 0.25).abs() < 0.005);
    }

    #[test]
    fn neighbours_mirror_images_and_other_seeds_are_unrelated() {
        let soup = |seed| Soup { density: 0.5, seed };
        let twins: [&dyn Fn(Point) -> bool; 5] = [
            &|point| soup(0).is_alive(point + Point::new(1, 0)),
            &|point| soup(0).is_alive(point + Point::new(0, 1)),
            &|point| soup(0).is_alive(Point::new(point.y, point.x)),
            &|point| soup(1).is_alive(point),
            &|point| soup(1 << 32).is_alive(point),
        ];
        for twin in twins {
            let agreement = share(|point| soup(0).is_alive(point) == twin(point));
            assert!((agreement - 0.5).abs() < 0.01, "{agreement}");
        }
    }

    /// Users keep seeds. These rows come from the formula in `docs/worlds.md`, worked separately.
    #[test]
    fn a_seed_keeps_its_cells_for_ever() {
        let row = |density, seed, y| -> String {
            let soup = Soup { density, seed };
            let symbol = |x| if soup.is_alive(Point::new(x, y)) { 'o' } else { '.' };
            (-16..16).map(symbol).collect()
        };
        assert_eq!(row(0.5, 1, -3), "o..o.o......oooooo..o..ooo.o.o..");
        assert_eq!(row(0.3, u64::MAX, 40_000), "o...o.....o.ooo..oo......o......");
    }
}
