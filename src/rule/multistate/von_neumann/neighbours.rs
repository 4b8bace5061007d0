//! What a cell's four neighbours are to it.

use super::Variant;
use super::cell::{Cell, Heading, Wire};

/// One neighbour, as far as it matters.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Side {
    #[default]
    Other,
    /// A wire that points at the cell.
    Input { is_special: bool, is_excited: bool },
    /// A wire that does not.
    Output,
    /// A confluent cell that sends a signal this way.
    Confluent,
}

impl Side {
    pub const ORDINARY_SIGNAL: Self = Self::Input { is_special: false, is_excited: true };
    pub const SPECIAL_SIGNAL: Self = Self::Input { is_special: true, is_excited: true };

    pub fn is_ordinary_input(self) -> bool {
        matches!(self, Self::Input { is_special: false, .. })
    }
}

/// All four.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Neighbours {
    /// By the heading of a signal that would come from there.
    pub sides: [Side; 4],
    /// In Hutton's rule, what a wire points at, unless that is an ordinary or excited wire or a confluent cell.
    pub ahead: Option<Cell>,
}

impl Neighbours {
    /// It leaves out what cannot matter to `cell`, which keeps the cases few.
    pub fn with(mut self, neighbour: Cell, heading: Heading, cell: Cell, variant: Variant) -> Self {
        let is_confluent = matches!(cell, Cell::Confluent { .. } | Cell::Crossing { .. });
        let wire = if let Cell::Wire(wire) = cell { Some(wire) } else { None };
        let sees_quiet_inputs = is_confluent
            || variant == Variant::Hutton32
                && wire.is_some_and(|it| it.is_special && it.is_excited);
        let sends = match neighbour {
            Cell::Confluent { is_excited, .. } => is_excited,
            Cell::Crossing { horizontal, vertical } => {
                [horizontal, vertical][usize::from(heading % 2)]
            }
            _ => false,
        };
        self.sides[usize::from(heading)] = match neighbour {
            Cell::Wire(other) if other.heading != heading && is_confluent => Side::Output,
            Cell::Wire(Wire { is_special, is_excited, heading: its })
                if its == heading && (is_excited || sees_quiet_inputs) =>
            {
                Side::Input { is_special, is_excited }
            }
            _ if sends && wire.is_some() => Side::Confluent,
            _ => Side::Other,
        };
        if variant == Variant::Hutton32 && wire.is_some_and(|wire| wire.heading == heading ^ 2) {
            self.ahead = match neighbour {
                Cell::Ground | Cell::Sensitized(_) => Some(neighbour),
                Cell::Wire(Wire { is_special: true, is_excited: false, .. }) => {
                    Some(Cell::special(0))
                }
                _ => None,
            };
        }
        self
    }

    pub fn has(&self, side: Side) -> bool {
        self.sides.contains(&side)
    }

    pub fn count(&self, is_counted: impl Fn(Side) -> bool) -> usize {
        self.sides.into_iter().filter(|&side| is_counted(side)).count()
    }

    /// Whether a wire gets a signal from its own kind or from a confluent cell. None comes from ahead.
    pub fn feed(&self, wire: Wire) -> bool {
        let signals =
            [Side::Input { is_special: wire.is_special, is_excited: true }, Side::Confluent];
        (0..).zip(self.sides).any(|(way, side)| way != wire.heading ^ 2 && signals.contains(&side))
    }

    /// Whether a wire gets a signal from the other kind.
    pub fn destroy(&self, wire: Wire) -> bool {
        self.has(Side::Input { is_special: !wire.is_special, is_excited: true })
    }

    /// The cell as a crossing, with the ordinary signals that come in.
    pub fn crossing(&self) -> Cell {
        let [east, north, west, south] = self.sides.map(|side| side == Side::ORDINARY_SIGNAL);
        Cell::Crossing { horizontal: east || west, vertical: north || south }
    }
}
