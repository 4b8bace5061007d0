//! The ways to count a stencil, and their kernels.

use crate::engine::gpu::{Tuning, board_wgsl};
use crate::grid::CELLS_PER_WORD;
use crate::rule::{Larger, Outline, Spans, Stencil};

macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!("../../../../shaders/ltl/", $name, ".wgsl"))
    };
}

/// A smaller diamond is quicker by its runs.
const LEAST_RANGE_TO_WALK: u32 = 10;
/// With more, the counts of 16 cells in a row could differ by 2^14.
const MOST_PLAIN_RUNS: usize = 1092;
/// Lavapipe ends a thread's loops after 65,535 turns.
const MOST_TURNS: u32 = 1 << 15;
const TALLEST_STRIP: u32 = 2048;
/// A texel has so many cells on each side of a small square's strip.
const SMALL_MARGIN: u32 = 16;

/// A way to count. Each has a file of that name in `shaders/ltl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    SmallSquare {
        range: u32,
    },
    /// A kernel is quicker if births and survivals each have one span.
    Square {
        has_one_span: bool,
    },
    Diamond,
    Runs {
        has_one_span: bool,
    },
    Weighted,
}

impl Method {
    /// One of each kind, with its name.
    pub const KINDS: [(&str, Self); 5] = [
        ("small square", Self::SmallSquare { range: 5 }),
        ("square", Self::Square { has_one_span: false }),
        ("diamond", Self::Diamond),
        ("runs", Self::Runs { has_one_span: true }),
        ("weighted", Self::Weighted),
    ];

    pub fn of(larger: &Larger) -> Self {
        let (stencil, range) = (&larger.stencil, larger.stencil.range);
        let has_one_span = larger.birth.ends().len().max(larger.survival.ends().len()) <= 1;
        let is_plain = || {
            let mut runs = stencil.runs(false);
            runs.clone().count() <= MOST_PLAIN_RUNS && runs.all(|run| run.weight == 1)
        };
        match stencil.outline {
            Outline::Square if has_one_span && range < SMALL_MARGIN => Self::SmallSquare { range },
            Outline::Square => Self::Square { has_one_span },
            Outline::Diamond if range >= LEAST_RANGE_TO_WALK => Self::Diamond,
            _ if !stencil.is_triangular() && is_plain() => Self::Runs { has_one_span },
            _ => Self::Weighted,
        }
    }

    /// A rule that it can count, of as small a range as may be, under which a soup stays lively.
    pub fn example(self) -> Larger {
        let stencil = match self {
            Self::SmallSquare { range } => Stencil::new(range, Outline::Square),
            Self::Square { .. } => Stencil::new(2, Outline::Square),
            Self::Diamond => Stencil::new(2, Outline::Diamond),
            Self::Runs { .. } => Stencil::new(2, Outline::Circle),
            Self::Weighted => Stencil::new(2, Outline::Gaussian),
        };
        let spans = |percentages: [[i32; 2]; 2]| {
            let count = |percent: i32| stencil.size() as i32 * percent / 100;
            let spans = percentages.into_iter().take(if self.has_one_span() { 1 } else { 2 });
            Spans::new(spans.map(|[first, last]| count(first)..=count(last)).collect())
        };
        let (birth, survival) = (spans([[25, 44], [60, 70]]), spans([[42, 55], [70, 90]]));
        Larger { stencil: stencil.into(), birth, survival, count_in_background: None }
    }

    fn has_one_span(self) -> bool {
        matches!(
            self,
            Self::SmallSquare { .. }
                | Self::Square { has_one_span: true }
                | Self::Runs { has_one_span: true }
        )
    }

    pub fn strip_words(self) -> u32 {
        if matches!(self, Self::SmallSquare { .. } | Self::Square { .. }) { 2 } else { 1 }
    }

    /// The cells that are gathered to the left of a region.
    pub fn margin(self, reach: u32) -> u32 {
        match self {
            Self::SmallSquare { .. } => SMALL_MARGIN,
            // One edge starts a texel, and the other is in the first word of one.
            Self::Square { .. } => match (2 * reach + 1) % 64 {
                ..32 => reach,
                past => reach + 64 - past,
            },
            // A slanting strip takes in a word that has only its last cell in the region.
            Self::Diamond => reach + CELLS_PER_WORD,
            Self::Runs { .. } | Self::Weighted => reach,
        }
    }

    pub fn source(self, tuning: &Tuning) -> String {
        let own = match self {
            Self::SmallSquare { range } => {
                let [row_bits, bits] = [1, 2].map(|power| (2 * range + 1).pow(power).ilog2() + 1);
                &format!(
                    "const RANGE = {range}u;\nconst SMALL_MARGIN = {SMALL_MARGIN}u;\n\
                     const ROW_BITS = {row_bits}u;\nconst SQUARE_BITS = {bits}u;\n{}",
                    wgsl!("small_square")
                )
            }
            Self::Square { .. } => wgsl!("square"),
            Self::Diamond => wgsl!("diamond"),
            Self::Runs { .. } => wgsl!("runs"),
            Self::Weighted => wgsl!("weighted"),
        };
        let constants = format!(
            "const STRIP_WORDS = {}u;\nconst HAS_ONE_SPAN = {};\nconst TELLS_FATES = {};\n",
            self.strip_words(),
            self.has_one_span(),
            matches!(self, Self::SmallSquare { .. })
        );
        [&head(tuning), &constants, wgsl!("edges"), wgsl!("strips"), own].concat()
    }

    /// In the order in which they run.
    pub fn entry_points(self) -> &'static [&'static str] {
        if self == Self::Diamond { &["walk_right", "walk_left", "main"] } else { &["main"] }
    }

    /// How many runs it looks at for each word.
    pub fn cost(self, stencil: &Stencil) -> u32 {
        match self {
            Self::SmallSquare { .. } | Self::Square { .. } | Self::Diamond => 1,
            Self::Runs { .. } | Self::Weighted => stencil.runs(false).count().max(1) as u32,
        }
    }

    /// A walk spends two ranges of rows on getting started, so it is worth making it at least one high.
    pub fn strip_rows(self, stencil: &Stencil, spans: u32, rows_per_thread: u32) -> u32 {
        let wanted = match self {
            Self::SmallSquare { .. } | Self::Square { .. } => {
                rows_per_thread.max(stencil.range).next_power_of_two().clamp(8, TALLEST_STRIP)
            }
            // A tall one would mostly be outside the region.
            Self::Diamond => {
                (rows_per_thread / 8).max(stencil.range).next_multiple_of(CELLS_PER_WORD).min(512)
            }
            Self::Runs { .. } | Self::Weighted => rows_per_thread.clamp(1, 16),
        };
        let turns_per_row = self.strip_words() * spans + 2 * self.cost(stencil);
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
pub fn ltl_kernels(tuning: &Tuning, planes: usize) -> Vec<(&'static str, &'static str, String)> {
    let counts = Method::KINDS.into_iter().flat_map(|(name, method)| {
        let kernel = move |&entry| (name, entry, method.source(tuning));
        method.entry_points().iter().map(kernel)
    });
    let all = [("gather", "main", gather_source(tuning))].into_iter().chain(counts);
    all.map(|(name, entry, source)| (name, entry, board_wgsl(planes) + &source)).collect()
}
