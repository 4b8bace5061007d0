//! Everything that can be done to the workbench. Widgets send these and change nothing themselves.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::files::{Export, Purpose, Recoverable};
use super::settings::WindowShape;
use super::{Action, OnSelection};
use crate::format::Notes;
use crate::grid::{Grid, Point, Soup};
use crate::library::Entry;
use crate::rule::{NamedRule, Rule, RuleAndGrid};
use crate::view::{Covered, Offset};
use crate::world::{HistoryLimit, Origin, Speed};

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Pan,
    Draw,
    Erase,
    Soup,
    Select,
    Pick,
}

impl Tool {
    pub const ON_TOOLBAR: [Self; 5] =
        [Self::Pan, Self::Draw, Self::Erase, Self::Soup, Self::Select];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PasteMode {
    #[default]
    Or,
    Copy,
    Xor,
}

impl PasteMode {
    pub const ALL: [Self; 3] = [Self::Or, Self::Copy, Self::Xor];
}

/// Something that is either on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Why,
    Ages,
    Trails,
    GridLines,
    Graph,
    Logarithmic,
    Minimap,
    Notes,
    Panel,
    FullScreen,
    Follow,
    PauseWhenSettled,
    SpaceSteps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Help,
    Palette,
    GoTo,
    Notes,
    Explorer,
    Restore,
}

/// What can be asked about the selection, or the whole pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Identity,
    Parent,
    Grandparent,
}

/// Which rules the explorer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Named,
    /// One toggle away from the present rule.
    Neighbours,
    Random,
}

/// The left button and the pointer, at places measured from the middle of the view.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Hover(Option<Offset>),
    Press { place: Offset, shift: bool },
    Drag(Offset),
    Release,
}

#[derive(Clone, Debug)]
pub enum Command {
    Do(Action),
    SetSpeed(Speed),
    SetStepSize(u64),
    GoTo(u64),
    /// The same while dragging, which is undone as one.
    Scrub(u64),
    /// These two ask before they cut off cells.
    SetRule(RuleAndGrid),
    SetGrid(Grid),
    /// This one does not.
    Crop(RuleAndGrid),
    /// Switches to the rule, and starts afresh in the way that shows it best.
    ShowOff(&'static NamedRule),
    SetRivalRule(Rule),
    Sow(Grid, Soup),
    Load(&'static Entry),
    /// Picks up a library pattern, or one in text, for stamping.
    Place(&'static Entry),
    PasteText(String),
    SetNotes(Notes),
    /// What stands in their dialog so far. It is kept if the window ends before the dialog does.
    DraftNotes(Notes),
    Explore(Shelf),
    /// Takes a rule from the explorer, and closes that.
    Adopt(Rule),
    /// Replaces the world with the ancestor that was found.
    OpenAncestor,
    CloseInquiry,
    /// Goes to this stop of the tour.
    Visit(usize),
    EndTour,
    /// The state that drawing gives.
    SetInk(u8),
    /// The width of the tool's brush, in cells.
    SetBrush(u32),
    Pointer(Pointer),
    Pan(Offset),
    Zoom {
        factor: f64,
        anchor: Offset,
    },
    CentreOn(Point),
    /// Of one view: half the canvas while two rules are compared.
    SetViewSize {
        size: Offset,
        pixels_per_point: f64,
    },
    /// With whether to frame again what was framed, if the user has not moved since.
    SetCovered(Covered, bool),
    SetWindow(WindowShape),
    SetHistoryLimit(HistoryLimit),
    File(FileCommand),
    /// Closes the confirmation, or with none the dialog.
    CloseDialog,
    /// Quits although some work could not be kept.
    QuitAnyway,
    DismissNotice,
}

impl Command {
    /// What undo calls it. None if it only changes the view or a setting, or keeps its own account.
    pub(super) fn deed(&self) -> Option<&'static str> {
        use Action::*;
        Some(match self {
            Self::Do(Selection(OnSelection::Copy | OnSelection::Fit)) => return None,
            Self::Do(RunOrPause | StepOne | Step) => "Run",
            Self::Do(action @ (Clear | NewSoup | Reset | SelectAll)) => action.binding().label,
            Self::Do(action @ (Selection(_) | Turn(_))) => action.binding().label,
            Self::Do(MoveFrame(_) | Stretch(_)) => "Select",
            Self::SetRule(_) | Self::Adopt(_) => "Rule",
            Self::Do(Tour) | Self::Visit(_) => "Tour",
            Self::SetGrid(_) | Self::Crop(_) => "Grid",
            Self::Sow(..) => "Soup",
            Self::ShowOff(_) | Self::Load(_) | Self::OpenAncestor => "Load",
            Self::SetNotes(_) => "Name and comments",
            Self::File(FileCommand::Restore(_)) => "Restore",
            _ => return None,
        })
    }

    /// Whether it is about the generation on show, and so comes after any steps asked for before it.
    pub(super) fn needs_steps_done(&self) -> bool {
        use Action::*;
        match self {
            Self::Do(StepOne | Step) => false,
            Self::Do(Undo | Redo | BackOne | Back | Ask(_) | Save | Quit | Selection(_)) => true,
            Self::GoTo(_) | Self::File(_) | Self::Pointer(Pointer::Press { .. }) => true,
            _ => self.deed().is_some(),
        }
    }

    /// Whether, given while a file loads, it is meant for that file.
    pub(super) fn waits_for_load(&self) -> bool {
        matches!(
            self,
            Self::GoTo(_) | Self::Do(Action::RunOrPause | Action::StepOne | Action::Step)
        )
    }
}

#[derive(Clone, Debug)]
pub enum FileCommand {
    Open(PathBuf),
    /// Opens a file with choices that beat what it says.
    OpenWith(Box<Origin>),
    OpenText(String),
    /// Asks first if the format would lose cells or their future.
    SaveAs(PathBuf),
    /// This one does not.
    SaveLossy(PathBuf),
    Export(Export, PathBuf),
    /// Asks for a path, and suggests this one.
    Ask(Purpose, PathBuf),
    ClosePrompt,
    CancelLoading,
    Restore(Recoverable),
    Discard(Recoverable),
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Self {
        Self::File(command)
    }
}
