//! How many cells are alive, and where.

use crate::grid::{Edge, Grid, Point, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub population: u64,
    /// The smallest rectangle around the live cells. On a torus it may reach past the right or
    /// bottom edge, so that a glider on the seam is still 3×3.
    pub extent: Option<Rect>,
}

impl Census {
    /// From whether each column and each row of the grid has a live cell.
    pub(super) fn new(
        grid: Grid,
        population: u64,
        columns: impl Iterator<Item = bool>,
        rows: impl Iterator<Item = bool>,
    ) -> Self {
        let spans =
            span(columns, grid.size.width, grid.edge).zip(span(rows, grid.size.height, grid.edge));
        let extent = spans.map(|((left, right), (top, bottom))| {
            let origin = grid.rect().top_left;
            Rect::from_corners(origin + Point::new(left, top), origin + Point::new(right, bottom))
        });
        Self { population, extent }
    }
}

/// The first and last place of the shortest stretch that covers every occupied one.
fn span(occupied: impl Iterator<Item = bool>, length: u64, edge: Edge) -> Option<(i64, i64)> {
    let length = length as i64;
    let places: Vec<i64> =
        (0..length).zip(occupied).filter_map(|(place, used)| used.then_some(place)).collect();
    let direct = (*places.first()?, *places.last()?);
    let across_seam = places
        .windows(2)
        .map(|gap| (gap[1], gap[0] + length))
        .min_by_key(|(first, last)| last - first)
        // A thinned-out soup has small gaps anywhere; cutting it at one would only confuse.
        .filter(|(first, last)| edge == Edge::Torus && 2 * (last - first) < direct.1 - direct.0);
    Some(across_seam.unwrap_or(direct))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_torus_measures_across_its_seam() {
        let measure = |text: &str, edge| span(text.chars().map(|c| c == 'o'), 10, edge);
        assert_eq!(measure("oo.......o", Edge::Torus), Some((9, 11)));
        assert_eq!(measure("oo.......o", Edge::Dead), Some((0, 9)));
        assert_eq!(measure("oo.oooo.oo", Edge::Torus), Some((0, 9)));
        assert_eq!(measure("...o.o....", Edge::Torus), Some((3, 5)));
        assert_eq!(measure("..........", Edge::Torus), None);
    }
}
