//! The numbers of generations that HashLife can take in one leap.

use crate::engine::bitslice::BLOCK_HALO;
use crate::number::BigCount;

const HALO_EXPONENT: u32 = BLOCK_HALO.ilog2();

/// Up to 16 generations, or a power of two. It is that number, or else counts on from 16 by doublings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stride(u32);

impl Stride {
    pub const NONE: Self = Self(0);
    pub const ONE: Self = Self(1);

    pub const fn power_of_two(exponent: u32) -> Self {
        Self(if exponent < HALO_EXPONENT {
            1 << exponent
        } else {
            BLOCK_HALO + exponent - HALO_EXPONENT
        })
    }

    /// The longest that is no more than this.
    pub fn at_most(generations: u64) -> Self {
        match generations {
            few @ ..16 => Self(few as u32),
            many => Self::power_of_two(many.ilog2()),
        }
    }

    /// The first on the way through so many generations. Short leaps go first, while a growing pattern
    /// is small, and they leave a number that longer ones divide.
    pub fn first_of(generations: &BigCount) -> Self {
        match (generations % u64::from(BLOCK_HALO)).saturating_u64() {
            0 => Self::power_of_two(generations.0.trailing_zeros().unwrap_or(0) as u32),
            few => Self(few as u32),
        }
    }

    /// The longest power of two that divides it.
    pub fn power_within(self) -> Self {
        if self.0 < BLOCK_HALO { Self(self.0 & self.0.wrapping_neg()) } else { self }
    }

    /// The longest that a node can take, which leaves only its middle known.
    pub fn full_at(level: u32) -> Self {
        Self::power_of_two(level - 2)
    }

    /// That of the least power of two that is no shorter.
    pub fn exponent(self) -> u32 {
        match self.0.checked_sub(BLOCK_HALO) {
            Some(doublings) => HALO_EXPONENT + doublings,
            None => self.0.next_power_of_two().ilog2(),
        }
    }

    pub fn doubled(self) -> Self {
        Self::power_of_two(self.exponent() + 1)
    }

    /// None for a single generation.
    pub fn halved(self) -> Option<Self> {
        self.exponent().checked_sub(1).map(Self::power_of_two)
    }

    pub fn generations(self) -> BigCount {
        match self.0 < BLOCK_HALO {
            true => u64::from(self.0).into(),
            false => BigCount::power_of_two(self.exponent().into()),
        }
    }

    /// What the smallest branch takes of it.
    pub fn in_a_block(self) -> u32 {
        self.0.min(BLOCK_HALO)
    }

    /// What a memo of this leap is marked with, from a generation of this parity. It is never 0.
    pub fn tag(self, parity: usize) -> u32 {
        2 * (self.0 + 1) + parity as u32
    }
}
