//! Everything that can be done to the workbench. Widgets send these and change nothing themselves.

use std::path::PathBuf;

use super::Action;
use super::files::Purpose;
use crate::grid::{Grid, Soup};
use crate::library::Entry;
use crate::rule::{NamedRule, RuleAndGrid};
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

#[derive(Clone, Debug)]
pub enum Command {
    Do(Action),
    SetSpeed(Speed),
    SetStepSize(u64),
    SetRule(RuleAndGrid),
    /// Switches to the rule, and starts afresh in the way that shows it best.
    ShowOff(&'static NamedRule),
    SetGrid(Grid),
    /// The state that drawing gives.
    SetInk(u8),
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
    File(FileCommand),
    DismissNotice,
}

#[derive(Clone, Debug)]
pub enum FileCommand {
    Open(PathBuf),
    OpenText(String),
    SaveAs(PathBuf),
    /// Asks for a path without the system's dialog.
    Prompt(Purpose),
    ClosePrompt,
    CancelLoading,
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Self {
        Self::File(command)
    }
}
