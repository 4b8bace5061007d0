//! The states of von Neumann's automaton, with Golly's numbers.

/// A way that a wire points, in quarter turns anticlockwise from the east.
pub type Heading = u8;

/// One state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Ground,
    /// A cell under construction, with the signals that it has had since the one that began it.
    Sensitized(Signals),
    Wire(Wire),
    /// It passes on what all its inputs agree on, two generations later.
    Confluent {
        is_excited: bool,
        is_next: bool,
    },
    /// A confluent cell that carries signals straight across. Only the rules of 32 states have it.
    Crossing {
        horizontal: bool,
        vertical: bool,
    },
}

/// What a sensitized cell has had, from the first: 1 for a signal and 0 for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signals {
    S,
    S0,
    S1,
    S00,
    S01,
    S10,
    S11,
    S000,
}

/// A transmission state. Ordinary and special wires destroy each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wire {
    pub is_special: bool,
    pub is_excited: bool,
    pub heading: Heading,
}

impl Cell {
    pub const CONFLUENT: Self = Self::Confluent { is_excited: false, is_next: false };

    pub fn ordinary(heading: Heading) -> Self {
        Self::Wire(Wire { is_special: false, is_excited: false, heading: heading % 4 })
    }

    pub fn special(heading: Heading) -> Self {
        Self::Wire(Wire { is_special: true, is_excited: false, heading: heading % 4 })
    }

    pub fn of(state: u8) -> Self {
        use Signals::*;
        let has = |first: u8, bit: u8| (state - first) & bit != 0;
        match state {
            0 => Self::Ground,
            1..9 => Self::Sensitized([S, S0, S1, S00, S01, S10, S11, S000][usize::from(state) - 1]),
            9..25 => Self::Wire(Wire {
                is_special: has(9, 8),
                is_excited: has(9, 4),
                heading: (state - 9) % 4,
            }),
            25..29 => Self::Confluent { is_excited: has(25, 2), is_next: has(25, 1) },
            29.. => Self::Crossing { horizontal: has(28, 1), vertical: has(28, 2) },
        }
    }

    pub fn state(self) -> u8 {
        let bits = |high: bool, low: bool| 2 * u8::from(high) + u8::from(low);
        match self {
            Self::Ground => 0,
            Self::Sensitized(signals) => 1 + signals as u8,
            Self::Wire(wire) => 9 + 4 * bits(wire.is_special, wire.is_excited) + wire.heading,
            Self::Confluent { is_excited, is_next } => 25 + bits(is_excited, is_next),
            Self::Crossing { horizontal: false, vertical: false } => Self::CONFLUENT.state(),
            Self::Crossing { horizontal, vertical } => 28 + bits(vertical, horizontal),
        }
    }
}
