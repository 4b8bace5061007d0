//! The published figures that the library gives for a pattern.

use crate::words::grouped;

/// A pattern's published figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Its category says it all.
    Plain,
    Period(u64),
    /// With the period and the speed.
    Travels(u64, &'static str),
    Lifespan(u64),
    /// The population, and two generations at which it is so low.
    FallsTo(u64, [u64; 2]),
}

impl Claim {
    pub fn in_words(self) -> Option<String> {
        Some(match self {
            Self::Plain | Self::Period(1) => return None,
            Self::Period(period) => format!("Period {period}"),
            Self::Travels(period, speed) => format!("Period {period}, {speed}"),
            Self::Lifespan(generations) => format!("Lasts {} generations", grouped(generations)),
            Self::FallsTo(population, at) => {
                let [population, first, second] = [population, at[0], at[1]].map(grouped);
                format!("{population} cells at generations {first} and {second}")
            }
        })
    }
}
