//! A stencil as a few straight lines of running totals.
//!
//! Each run of a stencil is the difference of two running totals of its row. In most stencils those lie
//! along straight sides, so adding the totals up along a side's slope leaves two terms a side.

use crate::rule::Stencil;

/// Keeping totals along one more slope costs about as much as so many sides.
const SIDES_PER_SLOPE: usize = 4;

/// Running totals of one weight in a straight line, from the middle of the stencil.
pub struct StencilSide {
    /// Columns to the right for each row down.
    pub slope: i32,
    pub top: [i32; 2],
    pub rows: i32,
    pub weight: i32,
}

/// The sides of a stencil, and then those of its upside-down form if it has one.
pub fn sides(stencil: &Stencil) -> Vec<Vec<StencilSide>> {
    let cheapest = |is_odd| {
        let choices = [&[0][..], &[1, -1], &[0, 1, -1]].map(|slopes| {
            let sides = along(slopes, stencil, is_odd);
            (sides.len() + SIDES_PER_SLOPE * slopes.len(), sides)
        });
        choices.into_iter().min_by_key(|(cost, _)| *cost).expect("there are three").1
    };
    stencil.turns().map(cheapest).collect()
}

/// From each total that is left, in reading order, it takes the longest side.
fn along(slopes: &[i32], stencil: &Stencil, is_odd: bool) -> Vec<StencilSide> {
    // An empty frame ends every side.
    let margin = stencil.reach() as i32 + 2;
    let stride = 2 * margin + 1;
    let index = |x: i32, y: i32| ((y + margin) * stride + x + margin) as usize;
    let (mut weights, mut places) = (vec![0; (stride * stride) as usize], Vec::new());
    for run in stencil.runs(is_odd) {
        for (x, weight) in [(run.left, -run.weight), (run.end, run.weight)] {
            weights[index(x, run.y)] += weight;
            places.push([run.y, x]);
        }
    }
    places.sort_unstable();
    let mut sides = Vec::new();
    for [y, x] in places {
        let weight = weights[index(x, y)];
        if weight == 0 {
            continue;
        }
        let side = |&slope: &i32| {
            let rows =
                (0..).take_while(|down| weights[index(x + slope * down, y + down)] == weight);
            StencilSide { slope, top: [x, y], rows: rows.count() as i32, weight }
        };
        let longest =
            slopes.iter().map(side).max_by_key(|side| side.rows).expect("there is a slope");
        (0..longest.rows).for_each(|down| weights[index(x + longest.slope * down, y + down)] = 0);
        sides.push(longest);
    }
    sides
}
