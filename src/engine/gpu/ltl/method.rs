//! The ways to count a stencil, and their kernels.

use crate::engine::gpu::{Tuning, board_wgsl};
use crate::grid::CELLS_PER_WORD;
use crate::rule::{Outline, Stencil};

macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!("../../../../shaders/ltl/", $name, ".wgsl"))
    };
}

/// A smaller diamond is quicker by its runs.
const LEAST_RANGE_TO_WALK: u32 = 24;
/// With more, the counts of 16 cells in a row could differ by 2^14.
const MOST_PLAIN_RUNS: usize = 1092;
/// Lavapipe ends a thread's loops after 65,535 turns.
const MOST_TURNS: u32 = 1 << 15;
const TALLEST_STRIP: u32 = 2048;

/// A way to count. Each has a file of that name in `shaders/ltl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Square,
    Diamond,
    Runs,
    Weighted,
}

impl Method {
    pub const ALL: [Self; 4] = [Self::Square, Self::Diamond, Self::Runs, Self::Weighted];

    pub fn of(stencil: &Stencil) -> Self {
        let is_plain = || {
            let mut runs = stencil.runs(false);
            runs.clone().count() <= MOST_PLAIN_RUNS && runs.all(|run| run.weight == 1)
        };
        match stencil.outline {
            Outline::Square => Self::Square,
            Outline::Diamond if stencil.range >= LEAST_RANGE_TO_WALK => Self::Diamond,
            _ if !stencil.is_triangular() && is_plain() => Self::Runs,
            _ => Self::Weighted,
        }
    }

    /// A small stencil that it can count.
    pub fn example(self) -> Stencil {
        let outlines = [Outline::Square, Outline::Diamond, Outline::Circle, Outline::Gaussian];
        Stencil::new(2, outlines[self as usize])
    }

    pub fn source(self, tuning: &Tuning) -> String {
        let own = [wgsl!("square"), wgsl!("diamond"), wgsl!("runs"), wgsl!("weighted")];
        [&head(tuning), wgsl!("edges"), wgsl!("strips"), own[self as usize]].concat()
    }

    /// In the order in which they run.
    pub fn entry_points(self) -> &'static [&'static str] {
        if self == Self::Diamond { &["walk_right", "walk_left", "main"] } else { &["main"] }
    }

    /// How many runs it looks at for each word.
    pub fn cost(self, stencil: &Stencil) -> u32 {
        match self {
            Self::Square | Self::Diamond => 1,
            Self::Runs | Self::Weighted => stencil.runs(false).count().max(1) as u32,
        }
    }

    /// A walk spends two ranges of rows on getting started, so it is worth making it at least one high.
    pub fn strip_rows(self, stencil: &Stencil, spans: u32, rows_per_thread: u32) -> u32 {
        let wanted = match self {
            Self::Square => {
                rows_per_thread.max(stencil.range).next_power_of_two().clamp(8, TALLEST_STRIP)
            }
            // A tall one would mostly be outside the region.
            Self::Diamond => {
                (rows_per_thread / 8).max(stencil.range).next_multiple_of(CELLS_PER_WORD).min(512)
            }
            Self::Runs | Self::Weighted => rows_per_thread.clamp(1, 16),
        };
        let turns_per_row = spans + 2 * self.cost(stencil);
        wanted.min(1 << (MOST_TURNS / turns_per_row).max(1).ilog2())
    }
}

/// A software adapter has too few lanes to gain by sharing a row.
pub fn threads_per_row(tuning: &Tuning) -> u32 {
    if tuning.sparse.workgroup_size >= 32 { 16 } else { 1 }
}

fn head(tuning: &Tuning) -> String {
    let (size, threads) = (tuning.sparse.workgroup_size, threads_per_row(tuning));
    format!(
        "const WORKGROUP_SIZE = {size}u;\nconst THREADS_PER_ROW = {threads}u;\n{}",
        wgsl!("region")
    )
}

pub fn gather_source(tuning: &Tuning) -> String {
    head(tuning) + wgsl!("gather")
}

/// Every kernel for Larger than Life: its name, its entry point and its source.
pub fn ltl_kernels(tuning: &Tuning, planes: usize) -> Vec<(String, &'static str, String)> {
    let counts = Method::ALL.into_iter().flat_map(|method| {
        let kernel =
            move |&entry| (format!("{method:?}").to_lowercase(), entry, method.source(tuning));
        method.entry_points().iter().map(kernel)
    });
    let all = [("gather".to_owned(), "main", gather_source(tuning))].into_iter().chain(counts);
    all.map(|(name, entry, source)| (name, entry, board_wgsl(planes) + &source)).collect()
}
