//! How many cells are alive, and where.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::grid::{BigRect, Cells, Edge, Grid, Point, Rect};
use crate::number::BigCount;

/// A generation's population and fingerprint.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Measure {
    pub population: BigCount,
    /// A hash of the cells' places and states. Each engine has its own.
    pub fingerprint: u64,
}

impl Measure {
    /// Takes in one part of the grid. The order of the parts does not matter, nor do empty ones.
    pub(super) fn add(&mut self, population: u64, place_and_cells: impl Hash) {
        if population > 0 {
            let mut hasher = DefaultHasher::new();
            (population, place_and_cells).hash(&mut hasher);
            self.population += &population.into();
            self.fingerprint = self.fingerprint.wrapping_add(hasher.finish());
        }
    }
}

/// A generation's population and bounding box.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub population: BigCount,
    /// The smallest rectangle around the live cells. On a torus it may reach past the right or
    /// bottom edge, so that a glider on the seam is still 3×3.
    pub extent: Option<BigRect>,
}

impl Stats {
    /// Of cells that lie in the grid. It visits each, so it is for small patterns.
    pub fn of(cells: &Cells, grid: Grid) -> Self {
        let [mut columns, mut rows] = Projection::along_axes(grid);
        for cell in cells.iter() {
            columns.add(cell.x, 1);
            rows.add(cell.y, 1);
        }
        Self::new(cells.population(), [columns, rows])
    }

    /// The extent, [clamped](BigRect::clamped).
    pub fn near_extent(&self) -> Option<Rect> {
        self.extent.as_ref().map(BigRect::clamped)
    }

    pub(super) fn new(population: u64, [columns, rows]: [Projection; 2]) -> Self {
        let extent = columns.span().zip(rows.span()).map(|((left, right), (top, bottom))| {
            Rect::from_corners(Point::new(left, top), Point::new(right, bottom)).into()
        });
        Self { population: population.into(), extent }
    }
}

/// The places along one axis at which there are live cells.
pub(super) struct Projection {
    ends: Option<(i64, i64)>,
    /// Only a torus needs the places between the ends: a bit for each, from `start` on.
    places: Vec<u128>,
    start: i64,
    length: i64,
}

impl Projection {
    pub fn along_axes(grid: Grid) -> [Self; 2] {
        [0, 1].map(|axis| {
            let length = if grid.edges[axis] == Edge::Torus { grid.size.sides()[axis] } else { 0 };
            Self {
                ends: None,
                places: vec![0; length.div_ceil(128) as usize],
                start: grid.rect().top_left.coordinates()[axis],
                length: length as i64,
            }
        })
    }

    /// Bit n of `places` stands for `first` + n. They must lie in the grid, and not be none.
    pub fn add(&mut self, first: i64, places: u128) {
        let low = first + i64::from(places.trailing_zeros());
        let high = first + i64::from(places.ilog2());
        let (lowest, highest) = self.ends.unwrap_or((low, high));
        self.ends = Some((lowest.min(low), highest.max(high)));
        if !self.places.is_empty() {
            let offset = (first - self.start) as usize;
            self.places[offset / 128] |= places << (offset % 128);
            if let spilled @ 1.. = places.unbounded_shr(128 - offset as u32 % 128) {
                self.places[offset / 128 + 1] |= spilled;
            }
        }
    }

    /// The first and last place of the shortest stretch that covers every occupied one.
    pub fn span(&self) -> Option<(i64, i64)> {
        let direct = self.ends?;
        let is_occupied =
            |&place: &i64| self.places[place as usize / 128] >> (place % 128) & 1 == 1;
        let places: Vec<i64> =
            (0..self.length).filter(is_occupied).map(|place| self.start + place).collect();
        let across_seam = places
            .windows(2)
            .map(|gap| (gap[1], gap[0] + self.length))
            .min_by_key(|(first, last)| last - first)
            // A thinned-out soup has small gaps anywhere; cutting it at one would only confuse.
            .filter(|(first, last)| 2 * (last - first) < direct.1 - direct.0);
        Some(across_seam.unwrap_or(direct))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_torus_measures_across_its_seam() {
        let measure = |text: &str, edge| {
            let [mut projection, _] = Projection::along_axes(Grid::new(10, 1, edge));
            text.match_indices('o').for_each(|(place, _)| projection.add(place as i64 - 5, 1));
            projection.span()
        };
        assert_eq!(measure("oo.......o", Edge::Torus), Some((4, 6)));
        assert_eq!(measure("oo.......o", Edge::Dead), Some((-5, 4)));
        assert_eq!(measure("oo.oooo.oo", Edge::Torus), Some((-5, 4)));
        assert_eq!(measure("...o.o....", Edge::Torus), Some((-2, 0)));
        assert_eq!(measure("..........", Edge::Torus), None);
    }
}
