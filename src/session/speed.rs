//! How fast a world runs, and the stops that controls move between.

const RATES: [u16; 19] =
    [1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 45, 60, 120, 250, 500, 1000, 2500, 5000, 10_000];

/// The pace of a run.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Speed {
    /// Generations a second.
    Limited(f64),
    FlatOut,
    /// Flat out, with a step that keeps doubling.
    Hyperspeed,
}

impl Default for Speed {
    fn default() -> Self {
        Self::Limited(30.0)
    }
}

impl Speed {
    /// Flat out. Stop 0 is one generation a second.
    pub const LAST_STOP: usize = RATES.len();

    pub fn at_stop(stop: usize) -> Self {
        RATES.get(stop).map_or(Self::FlatOut, |&rate| Self::Limited(rate.into()))
    }

    /// The first stop that is at least this fast.
    pub fn stop(self) -> usize {
        RATES.partition_point(|&rate| Self::Limited(rate.into()) < self)
    }

    pub fn faster(self) -> Self {
        Self::at_stop(self.stop() + usize::from(Self::at_stop(self.stop()) == self))
    }

    pub fn slower(self) -> Self {
        self.stop().checked_sub(1).map_or(self, Self::at_stop)
    }
}

#[cfg(test)]
mod tests {
    use super::Speed::{FlatOut, Limited};

    #[test]
    fn keys_move_to_the_next_stop_and_halt_at_the_ends() {
        for (speed, slower, faster) in [
            (Limited(30.0), Limited(20.0), Limited(45.0)),
            (Limited(33.0), Limited(30.0), Limited(45.0)),
            (Limited(0.5), Limited(0.5), Limited(1.0)),
            (Limited(1e6), Limited(10_000.0), FlatOut),
            (FlatOut, Limited(10_000.0), FlatOut),
        ] {
            assert_eq!((speed.slower(), speed.faster()), (slower, faster));
        }
    }
}
