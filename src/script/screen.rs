//! What a script and the user both see and change: the layers with their views, and the options.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::grid::{Cells, Point};
use crate::session::TabId;
use crate::view::{Camera, Palette, Rgb};

/// Golly's options, each with its usual value.
const OPTIONS: [(&str, i64); 34] = [
    ("autofit", 0),
    ("boldspacing", 10),
    ("drawingstate", 1),
    ("fullscreen", 0),
    ("hyperspeed", 0),
    ("maxdelay", 2000),
    ("mindelay", 250),
    ("opacity", 80),
    ("restoreview", 1),
    ("savexrle", 1),
    ("showallstates", 0),
    ("showboldlines", 1),
    ("showbuttons", 1),
    ("showeditbar", 1),
    ("showexact", 0),
    ("showfiles", 1),
    ("showgrid", 1),
    ("showhashinfo", 0),
    ("showicons", 0),
    ("showlayerbar", 0),
    ("showoverlay", 0),
    ("showpopulation", 1),
    ("showprogress", 1),
    ("showscrollbars", 1),
    ("showstatusbar", 1),
    ("showtimeline", 0),
    ("showtoolbar", 1),
    ("smartscale", 0),
    ("stacklayers", 0),
    ("swapcolors", 0),
    ("switchlayers", 1),
    ("synccursors", 1),
    ("syncviews", 0),
    ("tilelayers", 0),
];

/// Golly's cursor modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Draw,
    Pick,
    Select,
    Move,
    ZoomIn,
    ZoomOut,
}

impl Cursor {
    pub(super) const ALL: [Self; 6] =
        [Self::Draw, Self::Pick, Self::Select, Self::Move, Self::ZoomIn, Self::ZoomOut];

    pub(super) fn name(self) -> &'static str {
        ["Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"][self as usize]
    }
}

/// A view of a tab. Clones have the same tab.
#[derive(Clone)]
pub struct Layer {
    pub tab: TabId,
    pub name: String,
    pub camera: Camera,
}

/// The window as a script knows it. With no window, nothing else changes it.
pub struct Screen {
    pub layers: Vec<Layer>,
    /// The index of the layer on show. It follows the script's own only at an update.
    pub shown: usize,
    /// The cells of the other layers with their colours, while layers are stacked.
    pub stacked: Arc<Vec<(Cells, Rgb)>>,
    pub options: BTreeMap<&'static str, i64>,
    pub cursor: Cursor,
    pub palette: &'static Palette,
    pub title: Option<String>,
    /// What the script last showed.
    pub message: String,
    /// Text that has yet to reach the desktop's clipboard.
    pub copied: Option<String>,
    /// Whether the window has ended the script, which may then change no more cells.
    pub is_closed: bool,
    pub pointed_cell: Option<Point>,
    /// Whether keys and clicks go to the script.
    pub takes_events: bool,
    /// In Golly's words, such as `click 3 4 left none`. The oldest is first.
    pub events: VecDeque<String>,
}

impl Screen {
    pub fn new(layers: Vec<Layer>, shown: usize, palette: &'static Palette) -> Self {
        Self {
            layers,
            shown,
            stacked: Arc::default(),
            options: OPTIONS.into(),
            cursor: Cursor::Draw,
            palette,
            title: None,
            message: String::new(),
            copied: None,
            is_closed: false,
            pointed_cell: None,
            takes_events: false,
            events: VecDeque::new(),
        }
    }

    pub fn shown_layer(&mut self) -> &mut Layer {
        &mut self.layers[self.shown]
    }
}

/// A [`Screen`] that two threads hold.
#[derive(Clone)]
pub struct SharedScreen(Arc<Mutex<Screen>>);

impl SharedScreen {
    pub fn new(screen: Screen) -> Self {
        Self(Arc::new(Mutex::new(screen)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Screen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
