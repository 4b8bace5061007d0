//! Everything that can be done to the workbench. Widgets send these and change nothing themselves.

use super::Action;
use crate::grid::{Grid, Soup};
use crate::library::Entry;
use crate::rule::RuleAndGrid;
use crate::view::Offset;
use crate::world::Speed;

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Pan,
    Draw,
    Erase,
}

#[derive(Clone, Copy, Debug)]
pub enum Command {
    Do(Action),
    SetSpeed(Speed),
    SetStepSize(u64),
    SetRule(RuleAndGrid),
    SetGrid(Grid),
    Sow(Soup),
    Load(&'static Entry),
    /// Uses the tool along a line between two places in the view.
    Stroke(Offset, Offset),
    Pan(Offset),
    Zoom {
        factor: f64,
        anchor: Offset,
    },
    SetViewSize(Offset),
    DismissNotice,
}
