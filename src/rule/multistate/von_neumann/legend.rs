//! The names, colours and icons of von Neumann's states. Quiet wires are dark, and signals are bright.

use super::cell::{Cell, Signals, Wire};
use crate::grid::States;
use crate::rule::multistate::icon::Icon;
use crate::rule::multistate::legend::Legend;

pub fn of(states: States) -> Legend {
    let cells = (0..=states.last()).map(Cell::of);
    Legend::of(cells.clone().map(|cell| (name(cell), colour(cell))))
        .with_icons(cells.skip(1).map(icon).collect())
}

fn name(cell: Cell) -> String {
    match cell {
        Cell::Ground => "ground".to_owned(),
        Cell::Sensitized(signals) => format!("sensitized {signals:?}"),
        Cell::Wire(Wire { is_special, is_excited, heading }) => format!(
            "{} wire {}{}",
            if is_special { "special" } else { "ordinary" },
            ["right", "up", "left", "down"][usize::from(heading)],
            if is_excited { ", excited" } else { "" },
        ),
        Cell::CONFLUENT => "confluent".to_owned(),
        Cell::Confluent { is_excited: false, .. } => "confluent, excited next".to_owned(),
        Cell::Confluent { is_next: false, .. } => "confluent, excited".to_owned(),
        Cell::Confluent { .. } => "confluent, excited now and next".to_owned(),
        Cell::Crossing { vertical: false, .. } => "crossing, horizontal signal".to_owned(),
        Cell::Crossing { horizontal: false, .. } => "crossing, vertical signal".to_owned(),
        Cell::Crossing { .. } => "crossing, both signals".to_owned(),
    }
}

fn colour(cell: Cell) -> u32 {
    match cell {
        Cell::Ground => 0x000000,
        Cell::Sensitized(signals) => 0xf0e6ff - 0x0a1400 * signals as u32,
        Cell::Wire(Wire { is_special, is_excited, heading }) => {
            let colour = [[0x4668d8, 0x3cf078], [0xc83c46, 0xff78dc]];
            // Each heading has its own shade, so that a machine keeps its grain without icons.
            colour[usize::from(is_special)][usize::from(is_excited)]
                + 0x000100 * [6, 0, 15, 10][usize::from(heading)]
        }
        Cell::CONFLUENT => 0xc88c28,
        Cell::Confluent { .. } => 0xffdc3c,
        Cell::Crossing { .. } => 0xfff0a0,
    }
}

fn icon(cell: Cell) -> Icon {
    let diamond = |x: f32, y: f32, reach: f32| (x.abs() + y.abs() - reach) * 0.5f32.sqrt();
    let bar = |along: f32, across: f32| (along.abs() - 0.9).max(across.abs() - 0.2);
    Icon::of_shape(|x, y| match cell {
        Cell::Ground => 1.0,
        // A dot that grows as the cell is built.
        Cell::Sensitized(signals) => {
            x.hypot(y)
                - match signals {
                    Signals::S => 0.4,
                    Signals::S0 | Signals::S1 => 0.55,
                    Signals::S000 => 0.85,
                    _ => 0.7,
                }
        }
        Cell::Wire(Wire { heading, .. }) => {
            let (along, across) = [(x, y), (-y, x), (-x, y), (y, x)][usize::from(heading)];
            let head = ((along - 0.95 + 1.2 * across.abs()) * 0.64).max(-along - 0.02);
            head.min(bar(along, across).max(along - 0.2))
        }
        // Its rim is solid while it is excited, and it has a dot while a signal is on its way.
        Cell::Confluent { is_excited, is_next } => {
            let (whole, dot) = (diamond(x, y, 0.98), diamond(x, y, 0.32));
            match (is_excited, is_next) {
                (false, false) => whole.max(-diamond(x, y, 0.56)),
                (false, true) => whole.max(-diamond(x, y, 0.66)).min(dot),
                (true, false) => whole.max(-dot),
                (true, true) => whole,
            }
        }
        Cell::Crossing { horizontal, vertical } => {
            let bars = [(horizontal, bar(x, y)), (vertical, bar(y, x))].into_iter();
            let rim = diamond(x, y, 0.98).max(-diamond(x, y, 0.72));
            bars.filter(|(is_on, _)| *is_on).map(|(_, bar)| bar).fold(rim, f32::min)
        }
    })
}
