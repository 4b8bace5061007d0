//! The actions, and the choices that they carry.

use crate::app::files::{Export, Purpose};
use crate::engine::EngineChoice;
use crate::grid::Turn;
use crate::rule::Extension;
use crate::session::{Direction, OnSelection, PasteMode};
use crate::view::Theme;

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Pan,
    Draw,
    Line,
    Rectangle,
    Flood,
    Erase,
    Soup,
    Select,
    Pick,
}

impl Tool {
    pub const ON_TOOLBAR: [Self; 5] =
        [Self::Pan, Self::Draw, Self::Erase, Self::Soup, Self::Select];
    /// They share a place on the toolbar.
    pub const DRAWING: [Self; 4] = [Self::Draw, Self::Line, Self::Rectangle, Self::Flood];
}

/// Something that is either on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Why,
    Ages,
    Trails,
    GridLines,
    Icons,
    Graph,
    Logarithmic,
    LogarithmicTime,
    Minimap,
    Notes,
    Console,
    Panel,
    FullScreen,
    Follow,
    Track,
    Loop,
    Labels,
    PauseWhenSettled,
    SpaceSteps,
    Differences,
}

/// A modal dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Help,
    Palette,
    GoTo,
    Notes,
    Label,
    Slide,
    Explorer,
    Restore,
    /// The patterns in a zip file.
    Bundle,
}

/// What can be asked about the selection, or the whole pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Identity,
    Parent,
    Grandparent,
    Census,
    Collisions,
}

/// A command that a key or a menu can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Clear,
    NewSoup,
    Open,
    OpenClipboard,
    Reload,
    AddFolder,
    Save,
    SaveAs,
    /// Asks for a path without the system's dialog.
    Prompt(Purpose),
    Export(Export),
    RunScript,
    RunClipboard,
    NewTab,
    CloseTab,
    NextTab,
    PreviousTab,
    ReopenTabs,
    SideBySide,
    Quit,

    Undo,
    Redo,
    CopyForForum,
    CopyApgcode,
    Paste,
    SetPasteMode(PasteMode),
    NextPasteMode,
    NextAnchor,
    /// Of the pattern that is being pasted.
    NextPhase,
    PreviousPhase,
    Use(Tool),
    NextTool,
    NextState,
    PreviousState,
    SelectAll,
    Selection(OnSelection),
    /// Of the pattern that is being pasted, or else of the selection.
    Turn(Turn),
    MoveFrame(Direction),
    Stretch(Direction),

    RunOrPause,
    Pause,
    StepOne,
    Step,
    BackOne,
    Back,
    Reset,
    Faster,
    Slower,
    Hyperspeed,
    UsualSpeed,
    SetEngine(EngineChoice),
    TypeRule,
    /// To the same two-state rule with this extension, or with none.
    Convert(Option<Extension>),
    Compare,
    Ask(Query),
    Search,
    Tour,

    Fit,
    FitSelection,
    ZoomIn,
    ZoomOut,
    /// In points a cell.
    Scale(u8),
    Pan(Direction),
    SetTheme(Theme),
    Toggle(Switch),
    Show(Dialog),
    FocusMenus,
}
