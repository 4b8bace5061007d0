//! Everything that can be done to the workbench. Widgets send these and change nothing themselves.

use std::path::PathBuf;

use super::Action;
use super::files::{Export, Purpose, Recoverable};
use super::settings::WindowShape;
use super::worker::TabId;
use crate::export::{Format, Options};
use crate::format::Notes;
use crate::format::viewer::LabelEdit;
use crate::grid::{BigPoint, Grid, Soup, SoupSymmetry};
use crate::history::HistoryLimit;
use crate::library::Entry;
use crate::number::BigCount;
use crate::rule::{NamedRule, Rule, RuleAndGrid};
use crate::script::Program;
use crate::session::Speed;
use crate::view::{Covered, Offset};
use crate::world::Origin;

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
    Press {
        place: Offset,
        shift: bool,
    },
    Drag(Offset),
    /// Pans under a drag that has reached the edge.
    Scroll(Offset),
    Release,
}

/// One thing that the user has done.
#[derive(Clone, Debug)]
pub enum Command {
    Do(Action),
    SetSpeed(Speed),
    SetStepSize(BigCount),
    GoTo(BigCount),
    /// The same while dragging, which is undone as one.
    Scrub(BigCount),
    /// These two ask before they cut off cells.
    SetRule(RuleAndGrid),
    SetGrid(Grid),
    /// This one does not.
    Crop(RuleAndGrid),
    /// Switches to the rule, and starts afresh in the way that shows it best.
    ShowOff(&'static NamedRule),
    Randomise(Grid, Soup),
    Load(&'static Entry),
    /// Picks up a library pattern, or one in text, for stamping.
    Place(&'static Entry),
    PasteText(String),
    SetNotes(Notes),
    /// What stands in their dialog so far. It is kept if the window ends before the dialog does.
    DraftNotes(Notes),
    /// Opens the dialog for the label with this number.
    OpenLabel(usize),
    EditLabel(LabelEdit),
    SetSlide(Box<Options>, Format),
    Explore(Shelf),
    /// Takes a rule from the explorer, and closes that.
    Adopt(Rule),
    /// Replaces the world with the ancestor that was found.
    OpenAncestor,
    CloseAnalysis,
    /// Whether the answer is to follow each edit.
    PinAnalysis(bool),
    /// Marks the census's objects with this apgcode, and goes from one to the next.
    NextObject(String),
    /// Lists the collisions of the ship with this apgcode.
    Fire(&'static str),
    /// Opens this one of those in a tab.
    OpenReaction(usize),
    Search(SearchCommand),
    Script(ScriptCommand),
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
    CentreOn(BigPoint),
    /// Of one view: half the canvas while two tabs are side by side.
    SetViewSize {
        size: Offset,
        pixels_per_point: f64,
    },
    /// With whether to frame again what was framed, if the user has not moved since.
    SetCovered(Covered, bool),
    SetWindow(WindowShape),
    SetHistoryLimit(HistoryLimit),
    ShowTab(TabId),
    CloseTab(TabId),
    /// Puts this tab beside the active one.
    ShowBeside(TabId),
    /// Gives up the slow work whose progress is on show.
    CancelWork,
    File(FileCommand),
    /// Closes the confirmation, or with none the dialog.
    CloseDialog,
    /// Quits although some work could not be kept.
    QuitAnyway,
    DismissNotice,
}

/// What the user has done in one frame.
pub type Commands = Vec<Command>;

impl Command {
    /// Whether, given while a file loads, it is meant for that file.
    pub(super) fn waits_for_load(&self) -> bool {
        matches!(
            self,
            Self::GoTo(_) | Self::Do(Action::RunOrPause | Action::StepOne | Action::Step)
        )
    }
}

/// A command about the soup search.
#[derive(Clone, Debug)]
pub enum SearchCommand {
    RunOrPause,
    /// Brings its tab to the front.
    Show,
    SetSymmetry(SoupSymmetry),
    OpenObject(String),
    /// By its seed, with the code of an object to mark.
    OpenSoup(String, Option<String>),
    Close,
}

/// A command about scripts.
#[derive(Clone, Debug)]
pub enum ScriptCommand {
    Run(Program),
    /// To the running script's question. None cancels.
    Answer(Option<String>),
    /// A key or a click, in Golly's words.
    Event(String),
    Stop,
    ClearConsole,
}

impl From<ScriptCommand> for Command {
    fn from(command: ScriptCommand) -> Self {
        Self::Script(command)
    }
}

/// A command about files.
#[derive(Clone, Debug)]
pub enum FileCommand {
    Open(PathBuf),
    /// Opens a file with choices that beat what it says.
    OpenWith(Box<Origin>),
    OpenText(String),
    /// To the library, and from it.
    AddFolder(PathBuf),
    RemoveFolder(PathBuf),
    /// Asks first if the format would lose cells or their future.
    SaveAs(PathBuf),
    /// This one does not.
    SaveLossy(PathBuf),
    Export(Export, PathBuf),
    RunScript(PathBuf),
    /// Answers the running script.
    ForScript(PathBuf),
    /// Asks for a path, and suggests this one.
    Ask(Purpose, PathBuf),
    ClosePrompt,
    Restore(Recoverable),
    Discard(Recoverable),
}

impl FileCommand {
    /// What to do with a path that the user has given.
    pub fn for_path(purpose: Purpose, path: PathBuf) -> Self {
        match purpose {
            Purpose::Open => Self::Open(path),
            Purpose::AddFolder => Self::AddFolder(path),
            Purpose::RunScript => Self::RunScript(path),
            Purpose::ForScript(_) => Self::ForScript(path),
            Purpose::Save => Self::SaveAs(path),
            Purpose::Export(export) => Self::Export(export, path),
        }
    }
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Self {
        Self::File(command)
    }
}
