//! The cells that a Larger than Life rule counts, and what each weighs.

use crate::grid::Point;

/// The shape of a Larger than Life neighbourhood, by Golly's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    /// Moore's neighbourhood.
    Square,
    /// Von Neumann's.
    Diamond,
    Circle,
    /// A slightly smaller circle, which Golly also calls L2.
    Euclidean,
    Checkerboard,
    AlignedCheckerboard,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagon,
    Asterisk,
    Tripod,
    /// It is twice as wide as its range.
    Triangle,
    Gaussian,
    /// The rule lists the cells.
    Custom,
    /// The rule lists a weight for each cell.
    Weighted,
}

impl Outline {
    /// Whether a cell's own state is part of its count.
    fn weighs_the_middle(self) -> bool {
        matches!(self, Self::Gaussian | Self::Weighted)
    }

    /// `listed` has the weights of a square in reading order.
    fn weight_at(self, range: i32, listed: &[i8], [x, y]: [i32; 2]) -> i32 {
        let (across, down) = (x.abs(), y.abs());
        i32::from(match self {
            Self::Gaussian => return (range + 1 - across) * (range + 1 - down),
            Self::Custom | Self::Weighted => {
                return listed[((y + range) * (2 * range + 1) + x + range) as usize].into();
            }
            Self::Square => true,
            Self::Diamond => across + down <= range,
            Self::Circle => x * x + y * y <= range * range + range,
            Self::Euclidean => x * x + y * y <= range * range,
            Self::Checkerboard => (across + down) % 2 == 1,
            Self::AlignedCheckerboard => (across + down) % 2 == 0,
            Self::Cross => x == 0 || y == 0,
            Self::Saltire => across == down,
            Self::Star => x == 0 || y == 0 || across == down,
            Self::Hash => across == 1 || down == 1,
            Self::Hexagon => (x - y).abs() <= range,
            Self::Asterisk => x == 0 || y == 0 || x == y,
            Self::Tripod => (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
            Self::Triangle => across + down <= 2 * range + i32::from(y < 0),
        })
    }
}

/// What the cells of a grid stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellShape {
    #[default]
    Square,
    Hexagon,
    /// The stencil is upside down for every [odd](crate::grid::Grid::is_odd) cell.
    Triangle,
}

/// Cells of one weight along a row of a stencil, counted from its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeightedRun {
    pub y: i32,
    pub left: i32,
    /// One past the last cell.
    pub end: i32,
    pub weight: i32,
}

/// A neighbourhood with a weight for each cell in it.
#[derive(Debug, PartialEq, Eq)]
pub struct Stencil {
    pub range: u32,
    pub outline: Outline,
    pub cell_shape: CellShape,
    /// For a custom or a weighted outline, a square in reading order.
    pub listed: Vec<i8>,
    /// If there are none, state 1 weighs 1 and the rest nothing.
    pub state_weights: Vec<u8>,
    runs: Vec<WeightedRun>,
    /// Kept because steppers ask for it in every pass, and there may be half a million runs.
    size: i64,
}

impl Stencil {
    pub fn new(range: u32, outline: Outline) -> Self {
        let cell_shape = match outline {
            Outline::Hexagon | Outline::Asterisk | Outline::Tripod => CellShape::Hexagon,
            Outline::Triangle => CellShape::Triangle,
            _ => CellShape::Square,
        };
        Self::listing(range, outline, cell_shape, Vec::new(), Vec::new())
    }

    pub fn listing(
        range: u32,
        outline: Outline,
        cell_shape: CellShape,
        listed: Vec<i8>,
        state_weights: Vec<u8>,
    ) -> Self {
        let mut new =
            Self { range, outline, cell_shape, listed, state_weights, runs: Vec::new(), size: 0 };
        let (range, reach) = (range as i32, new.reach() as i32);
        for (y, x) in (-range..=range).flat_map(|y| (-reach..=reach).map(move |x| (y, x))) {
            let weight = match [x, y] {
                [0, 0] if !outline.weighs_the_middle() => 1,
                place => outline.weight_at(range, &new.listed, place),
            };
            match new.runs.last_mut() {
                Some(run) if (run.y, run.end, run.weight) == (y, x, weight) => run.end += 1,
                _ if weight == 0 => {}
                _ => new.runs.push(WeightedRun { y, left: x, end: x + 1, weight }),
            }
        }
        new.size = new.sum(|weight| weight);
        new
    }

    /// How far its furthest cell may be.
    pub fn reach(&self) -> u32 {
        self.range * if self.outline == Outline::Triangle { 2 } else { 1 }
    }

    /// Its cells in reading order, for a cell that is odd or not. A hole in the middle would only make more
    /// runs, so they cover it, and [`Self::surplus`] must be taken off.
    pub fn runs(&self, is_odd: bool) -> impl Iterator<Item = WeightedRun> + Clone {
        let turn = if is_odd && self.is_triangular() { -1 } else { 1 };
        self.runs.iter().map(move |&run| WeightedRun { y: turn * run.y, ..run })
    }

    /// The same a cell at a time, with its weight.
    pub fn cells(&self, is_odd: bool) -> impl Iterator<Item = (Point, i32)> {
        self.runs(is_odd).flat_map(|WeightedRun { y, left, end, weight }| {
            (left..end).map(move |x| (Point::new(x.into(), y.into()), weight))
        })
    }

    /// What a live cell adds to its own sum over the runs, and is no part of its count.
    pub fn surplus(&self) -> i32 {
        (!self.outline.weighs_the_middle()).into()
    }

    pub fn is_triangular(&self) -> bool {
        self.cell_shape == CellShape::Triangle
    }

    /// Each way up that it can be, as the `is_odd` of [`Self::runs`].
    pub fn turns(&self) -> impl Iterator<Item = bool> {
        [false].into_iter().chain(self.is_triangular().then_some(true))
    }

    pub fn weight_of_state(&self, state: u8) -> i32 {
        self.state_weights.get(usize::from(state)).map_or((state == 1).into(), |&it| it.into())
    }

    fn sum(&self, of: impl Fn(i64) -> i64) -> i64 {
        let of_run = |run: &WeightedRun| i64::from(run.end - run.left) * of(run.weight.into());
        self.runs.iter().map(of_run).sum::<i64>() - i64::from(self.surplus())
    }

    /// The sum of its weights, which for most outlines is the number of neighbours.
    pub fn size(&self) -> i64 {
        self.size
    }

    /// The count of a cell when it and all around it are in this state.
    pub fn count_amid(&self, state: u8) -> i32 {
        self.size() as i32 * self.weight_of_state(state)
    }

    /// No count is further from 0.
    pub fn largest_count(&self) -> i64 {
        self.sum(i64::abs) * self.state_weights.iter().max().map_or(1, |&it| i64::from(it))
    }

    /// Whether the compute shader can count it. It reads only live cells, and takes a turn for each run.
    pub fn suits_a_shader(&self) -> bool {
        self.state_weights.is_empty() && self.runs.len() <= 12_000
    }
}
