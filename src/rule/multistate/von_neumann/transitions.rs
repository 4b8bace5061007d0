//! Von Neumann's transitions, and Nobili's additions.

use super::cell::{Cell, Signals::*, Wire};
use super::neighbours::{Neighbours, Side};

pub fn von_neumann(cell: Cell, neighbours: &Neighbours) -> Cell {
    let has_signal = neighbours.has(Side::ORDINARY_SIGNAL) || neighbours.has(Side::SPECIAL_SIGNAL);
    let by_signal = |without, with| if has_signal { with } else { without };
    let confluent =
        |is_excited| Cell::Confluent { is_excited, is_next: all_inputs_fire(neighbours) };
    match cell {
        Cell::Ground => by_signal(Cell::Ground, Cell::Sensitized(S)),
        Cell::Sensitized(S) => by_signal(Cell::Sensitized(S0), Cell::Sensitized(S1)),
        Cell::Sensitized(S0) => by_signal(Cell::Sensitized(S00), Cell::Sensitized(S01)),
        Cell::Sensitized(S1) => by_signal(Cell::Sensitized(S10), Cell::Sensitized(S11)),
        Cell::Sensitized(S000) => by_signal(Cell::ordinary(0), Cell::ordinary(1)),
        Cell::Sensitized(S00) => by_signal(Cell::Sensitized(S000), Cell::ordinary(2)),
        Cell::Sensitized(S01) => by_signal(Cell::ordinary(3), Cell::special(0)),
        Cell::Sensitized(S10) => by_signal(Cell::special(1), Cell::special(2)),
        Cell::Sensitized(S11) => by_signal(Cell::special(3), Cell::CONFLUENT),
        Cell::Wire(wire) if neighbours.destroy(wire) => Cell::Ground,
        Cell::Wire(wire) => Cell::Wire(Wire { is_excited: neighbours.feed(wire), ..wire }),
        _ if neighbours.has(Side::SPECIAL_SIGNAL) => Cell::Ground,
        Cell::Confluent { is_next, .. } => confluent(is_next),
        Cell::Crossing { .. } => confluent(false),
    }
}

/// Of the ordinary wires that point at the cell, which must have one.
fn all_inputs_fire(neighbours: &Neighbours) -> bool {
    neighbours.has(Side::ORDINARY_SIGNAL)
        && !neighbours.has(Side::Input { is_special: false, is_excited: false })
}

/// A confluent cell is a crossing where two inputs at right angles each face an output. With no output,
/// it keeps its signal.
pub fn nobili(cell: Cell, neighbours: &Neighbours) -> Cell {
    let is_through = |axis: usize| {
        let ends = [neighbours.sides[axis], neighbours.sides[axis + 2]];
        ends.contains(&Side::Output) && ends.into_iter().any(Side::is_ordinary_input)
    };
    match (cell, von_neumann(cell, neighbours)) {
        (Cell::Confluent { .. } | Cell::Crossing { .. }, _) if is_through(0) && is_through(1) => {
            neighbours.crossing()
        }
        (Cell::Confluent { .. }, Cell::Confluent { is_next: false, .. })
            if !neighbours.has(Side::Output) =>
        {
            cell
        }
        (_, next) => next,
    }
}
