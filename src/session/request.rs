//! Everything that can be asked of a session. None of it knows of pixels, keys or dialogs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Speed;
use crate::format::Notes;
use crate::format::viewer::LabelEdit;
use crate::grid::{Cells, Clip, Grid, Point, Rect, Soup, Symmetry, Turn};
use crate::history::Bookmark;
use crate::library::Entry;
use crate::number::BigCount;
use crate::rule::{NamedRule, Rule};
use crate::world::{Document, Origin, Scene};

/// What undo calls all that a script did.
pub const SCRIPT: &str = "Script";

/// One of the four ways along the grid's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub fn step(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
            Self::Up => Point::new(0, -1),
            Self::Down => Point::new(0, 1),
        }
    }
}

/// What can be done to the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnSelection {
    Cut,
    Copy,
    Deselect,
    Shrink,
    ClearInside,
    ClearOutside,
    Invert,
    Fill(Symmetry),
    AdvanceInside,
    AdvanceOutside,
    Nudge(Direction),
}

/// How a paste meets the cells under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PasteMode {
    #[default]
    Or,
    Copy,
    Xor,
    And,
}

impl PasteMode {
    pub const ALL: [Self; 4] = [Self::Or, Self::Copy, Self::Xor, Self::And];
}

/// What a stroke puts on the cells.
#[derive(Clone, Copy, Debug)]
pub enum Paint {
    State(u8),
    /// The same, unless the stroke starts on a cell in that state. Then it erases.
    Toggle(u8),
    Soup,
}

/// How far to step.
#[derive(Clone, Debug)]
pub enum Distance {
    Generations(BigCount),
    StepSize,
}

/// Which cells a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// With none, the whole.
    Selection,
    Area(Rect),
    Whole,
}

/// A document's history as it was read back, with what goes with it.
#[derive(Clone)]
pub struct Stored {
    pub bookmark: Bookmark,
    pub notes: Notes,
    pub origin: Option<Origin>,
    pub is_modified: bool,
}

/// What a new session starts from.
#[derive(Clone)]
pub enum Opening {
    /// With the library's pattern, if the document is one.
    Document(Box<Document>, Option<&'static Entry>),
    Stored(Box<Stored>),
}

/// A change to a session, or a question about it.
#[derive(Clone)]
pub enum Request {
    /// Gives up a replay, if one is under way.
    RunOrPause,
    Run,
    Stop,
    Step(Distance),
    StepBack(Distance),
    GoTo(BigCount),
    /// The same while dragging, which is undone as one.
    Scrub(BigCount),
    Reset,
    SetSpeed(Speed),
    Faster,
    Slower,
    ToggleHyperspeed,
    SetStepSize(BigCount),
    /// Takes the pace from the document's LifeViewer commands, and runs if they say so.
    ObeyViewer,
    /// Whether a run obeys their `LOOP`.
    SetLooping(bool),
    /// A run goes no further than this generation.
    HoldAt(Option<BigCount>),
    /// Readies the engine to take this many generations at full speed from the first.
    Prepare(BigCount),
    Undo,
    Redo,

    /// Unless `may_crop`, a grid that would cut off cells is only answered with that.
    Switch {
        rule: Option<Box<Rule>>,
        grid: Option<Grid>,
        may_crop: bool,
    },
    Clear,
    NewSoup,
    Soup(Grid, Soup),
    LoadEntry(&'static Entry),
    /// Switches to the rule, and starts afresh in the way that shows it best.
    Showcase(&'static NamedRule),
    /// An untitled document, at a speed that lasts only as long as its cells.
    Demonstrate(Arc<Scene>, Speed),
    /// An untitled document that counts as unsaved work.
    Adopt(Arc<Scene>),
    Open(Arc<Document>),
    /// Lets the library's next pattern go on the open plane.
    ForgetGridChoice,
    SetNotes(Notes),
    EditLabel(LabelEdit),

    SelectAll,
    /// With no selection, these two start one at `middle`.
    MoveFrame {
        step: Point,
        middle: Point,
    },
    StretchFrame {
        step: Point,
        middle: Point,
    },
    Selection(OnSelection),
    Turn(Turn),
    MoveSelection(Point),
    Paste {
        clip: Arc<Clip>,
        top_left: Point,
        mode: PasteMode,
    },
    /// Puts these cells over those that are there. Any past a dead edge are left out.
    Draw(Cells),
    /// An area that has the state already is emptied. A selection around the cell is a fence.
    Flood {
        cell: Point,
        state: u8,
    },

    /// A gesture is undone as one, under the name that it begins with.
    BeginGesture(&'static str),
    /// Sets the paint of the gesture's strokes, of which the first starts at this cell.
    Dip(Paint, Point),
    Stroke {
        from: Point,
        to: Point,
        width: u32,
    },
    Select(Option<Rect>),
    EndGesture,

    /// Several requests that are undone as one, under a name. The reply is the last one's.
    Batch(&'static str, Vec<Request>),

    /// All that comes between these two is undone as one. It pauses any run.
    BeginScript,
    EndScript,
    /// Steps for one slice of time, and at most so many generations.
    Advance(BigCount),
    /// Gives the places of `mask` the states that they have in `cells`.
    SetCells {
        mask: Cells,
        cells: Cells,
    },
    /// Other cells, another rule, grid or generation, in the same document.
    Replace(Arc<Scene>),
    ReturnTo(Bookmark),

    /// The history's first generation, as it was last edited.
    Start,
    Stats,
    StateAt(Point),
    Cells(Rect),
    SelectedCells,
    /// See [`World::phase_of`](crate::world::World::phase_of).
    Phase {
        clip: Clip,
        generation: i64,
    },
    /// The generation on show, for saving.
    Snapshot,
    /// The cells to analyse. With `may_isolate`, a small pattern is taken off its grid and put on the open
    /// plane.
    Subject {
        scope: Scope,
        may_isolate: bool,
    },
    GraphCsv,
}

impl Request {
    /// What undo calls it. None if it changes nothing that undo brings back, or keeps its own account.
    pub fn transaction(&self) -> Option<&'static str> {
        Some(match self {
            Self::RunOrPause | Self::Step(_) => "Run",
            Self::Reset => "Reset",
            Self::Switch { rule: Some(_), may_crop: false, .. }
            | Self::Switch { grid: None, .. } => "Rule",
            Self::Switch { .. } => "Grid",
            Self::Clear => "New empty grid",
            Self::NewSoup => "New soup",
            Self::Soup(..) => "Soup",
            Self::LoadEntry(_) | Self::Showcase(_) | Self::Demonstrate(..) | Self::Adopt(_) => {
                "Load"
            }
            Self::Open(_) => "Open",
            Self::SetNotes(_) => "Name and comments",
            Self::EditLabel(LabelEdit::Add { .. }) => "Add label",
            Self::EditLabel(LabelEdit::Move(..)) => "Move label",
            Self::EditLabel(LabelEdit::SetText(..)) => "Edit label",
            Self::EditLabel(LabelEdit::Remove(_)) => "Remove label",
            Self::SelectAll => "Select all",
            Self::MoveFrame { .. } | Self::StretchFrame { .. } => "Select",
            Self::Selection(what) => return what.transaction(),
            Self::Turn(Turn::Clockwise) => "Rotate clockwise",
            Self::Turn(Turn::Anticlockwise) => "Rotate anticlockwise",
            Self::Turn(Turn::FlipX) => "Flip left and right",
            Self::Turn(Turn::FlipY) => "Flip top and bottom",
            Self::MoveSelection(_) => "Move",
            Self::Paste { .. } => "Paste",
            Self::Draw(_) => "Draw",
            Self::Flood { .. } => "Flood fill",
            Self::Batch(name, _) => name,
            Self::SetCells { .. } | Self::Replace(_) | Self::ReturnTo(_) => SCRIPT,
            _ => return None,
        })
    }

    /// Whether it is about the generation on show, and so comes after any steps asked for before it.
    pub(super) fn needs_steps_done(&self) -> bool {
        use Request::*;
        match self {
            Step(_) => false,
            Undo | Redo | StepBack(_) | GoTo(_) | Selection(_) | BeginGesture(_) => true,
            BeginScript => true,
            Stats | StateAt(_) | Snapshot | Subject { .. } | GraphCsv => true,
            _ => self.transaction().is_some(),
        }
    }
}

impl OnSelection {
    fn transaction(self) -> Option<&'static str> {
        Some(match self {
            Self::Copy => return None,
            Self::Cut => "Cut",
            Self::Deselect => "Deselect",
            Self::Shrink => "Shrink",
            Self::ClearInside => "Clear inside",
            Self::ClearOutside => "Clear outside",
            Self::Invert => "Invert",
            Self::Fill(_) => "Random fill",
            Self::AdvanceInside => "Advance inside",
            Self::AdvanceOutside => "Advance outside",
            Self::Nudge(_) => "Nudge",
        })
    }
}
