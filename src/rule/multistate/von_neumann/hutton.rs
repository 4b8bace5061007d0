//! Hutton's transitions. New cells are turned by the wire that builds them, and that wire can retract.
//!
//! While an ordinary wire builds, an excited special wire in its place stands for its quiet state, so that the
//! sensitized cell still knows which way it is being built. What no working machine meets is as in Golly.

use super::cell::{Cell, Signals, Signals::*, Wire};
use super::neighbours::{Neighbours, Side};
use super::transitions::von_neumann;

pub fn next(cell: Cell, neighbours: &Neighbours) -> Cell {
    let usual = von_neumann(cell, neighbours);
    let inputs = neighbours.count(|side| matches!(side, Side::Input { .. }));
    let is_crossroads = inputs == 2 && neighbours.count(|side| side == Side::Output) == 2;
    match cell {
        Cell::Ground => built(None, neighbours),
        Cell::Sensitized(signals) => built(Some(signals), neighbours),
        Cell::Wire(wire @ Wire { is_special: true, is_excited: true, .. }) => {
            stand_in(wire, neighbours).unwrap_or(usual)
        }
        _ if usual == Cell::Ground => usual,
        Cell::Wire(wire @ Wire { is_special: false, .. }) => tip(wire, neighbours).unwrap_or(usual),
        Cell::CONFLUENT if is_crossroads => neighbours.crossing(),
        Cell::Crossing { .. } => neighbours.crossing(),
        _ => usual,
    }
}

/// The next state of a sensitized cell, or with no signals yet of the ground. An ordinary signal is a 1,
/// and a special one a 0.
fn built(signals: Option<Signals>, neighbours: &Neighbours) -> Cell {
    let is_one = neighbours.has(Side::ORDINARY_SIGNAL);
    let first_signal = (0..).zip(neighbours.sides).find(|(_, side)| *side != Side::Other);
    let (forward, side) = first_signal.unwrap_or_default();
    let [left, back, right] = [1, 2, 3].map(|turns| forward + turns);
    let by_signal = |zero, one| if is_one { one } else { zero };
    match signals {
        Some(S) => by_signal(Cell::Sensitized(S0), Cell::Sensitized(S1)),
        Some(S0) => by_signal(Cell::Sensitized(S00), Cell::Sensitized(S01)),
        Some(S1) => by_signal(Cell::Sensitized(S10), Cell::Sensitized(S11)),
        Some(S00) => by_signal(Cell::Sensitized(S000), Cell::ordinary(back)),
        // With its wire gone, the cell has no heading.
        None if first_signal.is_none() => Cell::Ground,
        Some(signals) if first_signal.is_none() => Cell::of(match signals {
            S01 => 7,
            S10 => 17,
            S11 => 15,
            _ => 8,
        }),
        Some(S01) if is_one && side == Side::SPECIAL_SIGNAL => Cell::of(25 + forward),
        None => by_signal(Cell::ordinary(forward), Cell::Sensitized(S)),
        Some(S000) => by_signal(Cell::ordinary(forward), Cell::ordinary(left)),
        Some(S01) => by_signal(Cell::ordinary(right), Cell::special(forward)),
        Some(S10) => by_signal(Cell::special(left), Cell::special(back)),
        Some(S11) => by_signal(Cell::special(right), Cell::CONFLUENT),
    }
}

/// The next state of an ordinary wire, if what it points at makes a difference.
fn tip(wire: Wire, neighbours: &Neighbours) -> Option<Cell> {
    let signals = match neighbours.ahead? {
        Cell::Sensitized(signals) => Some(signals),
        Cell::Ground => None,
        _ => return neighbours.feed(wire).then_some(Cell::Ground),
    };
    match (wire.is_excited, signals, neighbours.feed(wire)) {
        // A further signal after a finished cell retracts the wire.
        (true, Some(S00 | S000), true) | (false, Some(S01 | S000), true) => Some(Cell::Ground),
        (true, Some(S11), false) => Some(Cell::Ground),
        (true, Some(S11), true) => Some(Cell::Sensitized(S)),
        (true, None | Some(S | S0 | S1), false) => {
            Some(Cell::Wire(Wire { is_special: true, ..wire }))
        }
        _ => None,
    }
}

/// The same for an excited special wire, which may be standing in for an ordinary one.
fn stand_in(wire: Wire, neighbours: &Neighbours) -> Option<Cell> {
    let has_signal = neighbours.has(Side::ORDINARY_SIGNAL);
    let is_standing_in = neighbours.count(Side::is_ordinary_input) > 0;
    match neighbours.ahead? {
        Cell::Ground => {
            Some(Cell::Wire(Wire { is_excited: neighbours.has(Side::SPECIAL_SIGNAL), ..wire }))
        }
        Cell::Sensitized(S | S0 | S1 | S00) if is_standing_in => {
            Some(Cell::Wire(Wire { is_special: !has_signal, ..wire }))
        }
        Cell::Sensitized(_) if is_standing_in && !has_signal => Some(Cell::ordinary(wire.heading)),
        _ => None,
    }
}
