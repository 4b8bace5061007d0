//! Measures what Life-like rules make of a patch of soup. `docs/analysis.md` gives the method.

use std::time::Instant;

use crate::engine::gpu::{Pane, Wall, WallKernel};
use crate::gpu::GpuError;
use crate::grid::Soup;
use crate::rule::Table;

const SOUPS_PER_RULE: u64 = 15;
/// The first two are a multiple of the common periods apart, so that ash looks the same in both.
const LOOKS: [u64; 3] = [120, 240, 720];
/// It divides each look, and takes a software adapter about a frame.
const GENERATIONS_AT_A_GO: u64 = 20;
/// A few ships or rare oscillators change no more cells than this.
const MOST_CHANGES_WHEN_SETTLED: u32 = 60;
const BLOCK_SIDE: usize = 4;

/// From the calmest to the wildest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Temper {
    Dies,
    Settles,
    Chaotic,
    Explodes,
}

impl Temper {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Chaotic => "chaotic",
            Self::Explodes => "explodes",
        }
    }

    fn of([early, later, last]: [&Pane; 3]) -> Self {
        let changes: u32 =
            early.0.iter().zip(later.0).map(|(old, new)| (old ^ new).count_ones()).sum();
        if is_overrun(later) || is_overrun(last) {
            Self::Explodes
        } else if last.0.iter().all(|&row| row == 0) {
            Self::Dies
        } else if changes <= MOST_CHANGES_WHEN_SETTLED {
            Self::Settles
        } else {
            Self::Chaotic
        }
    }
}

/// Whether three quarters of its blocks have a live cell.
fn is_overrun(pane: &Pane) -> bool {
    let blocks_across = Pane::SIDE / BLOCK_SIDE;
    let bands = pane.0.chunks(BLOCK_SIDE).map(|rows| rows.iter().fold(0, |all, row| all | row));
    let occupied = |band: u128| {
        (0..blocks_across)
            .filter(|at| (band >> (at * BLOCK_SIDE)) & ((1 << BLOCK_SIDE) - 1) != 0)
            .count()
    };
    4 * bands.map(occupied).sum::<usize>() >= 3 * blocks_across.pow(2)
}

/// Runs the same soups under each of some rules, a little at a time.
pub struct TemperTrial {
    wall: Wall,
    looks: Vec<Vec<Pane>>,
}

impl TemperTrial {
    pub fn new(kernel: &WallKernel, tables: &[Table]) -> Self {
        let soups = (0..SOUPS_PER_RULE).map(|seed| Pane::with_patch(Soup { density: 0.5, seed }));
        let soups: Vec<_> = soups.collect();
        let worlds =
            tables.iter().flat_map(|&table| soups.iter().map(move |it| (table, it.clone())));
        Self { wall: Wall::new(kernel, &worlds.collect::<Vec<_>>()), looks: Vec::new() }
    }

    /// Once it is done, returns each rule's temper: the middle one among its soups'.
    pub fn work(&mut self, deadline: Instant) -> Result<Option<Vec<Temper>>, GpuError> {
        while self.looks.len() < LOOKS.len() && Instant::now() < deadline {
            let panes = self.wall.advance(GENERATIONS_AT_A_GO)?;
            if LOOKS.contains(&self.wall.generation()) {
                self.looks.push(panes);
            }
        }
        let [early, later, last] = &self.looks[..] else { return Ok(None) };
        let of_soup = |at: usize| Temper::of([early, later, last].map(|look| &look[at]));
        let mut tempers: Vec<_> = (0..last.len()).map(of_soup).collect();
        let middle = |own: &mut [Temper]| *own.select_nth_unstable(own.len() / 2).1;
        Ok(Some(tempers.chunks_mut(SOUPS_PER_RULE as usize).map(middle).collect()))
    }
}
