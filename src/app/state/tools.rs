//! What each tool does with the pointer. A gesture, from press to release, is undone as one.

use std::sync::Arc;

use super::Tab;
use crate::app::settings::Anchor;
use crate::app::{Action, Tool};
use crate::grid::{Clip, Figure, Grid, Point, Rect, States};
use crate::rule::{Conversion, Rule};
use crate::session::{Paint, Request};
use crate::view::{Camera, Offset};

/// Further out on the open plane, one stroke would be millions of cells long.
const MAX_CELLS_PER_POINT_TO_DRAW: f64 = 512.0;
/// From further away nobody can see whether a stroke starts on a live cell.
const MIN_POINTS_TO_TOGGLE: f64 = 3.0;
/// In cells. A shape is made anew at each move of the pointer.
const LONGEST_SHAPE: i64 = 1 << 17;

enum Gesture {
    Painting {
        last: Point,
    },
    /// Until the pointer leaves the first cell, it is a click that selects nothing.
    Selecting {
        anchor: Point,
        has_left: bool,
    },
    /// The clip is fetched once the pointer has moved.
    Moving {
        from: Point,
        by: Option<Point>,
        clip: Option<Arc<Clip>>,
    },
    /// A line or a rectangle, which is only a ghost until the release.
    Shaping {
        anchor: Point,
        is_regular: bool,
        ghost: Option<(Arc<Clip>, Rect)>,
    },
}

/// How far the paste has been stepped.
pub struct Phase {
    /// As it was picked up, or last turned.
    pub(super) first: Arc<Clip>,
    pub shown: u64,
    pub(super) wanted: i64,
    /// From the top-left of the first to that of the one on show.
    pub(super) offset: Point,
}

impl Phase {
    pub(super) fn first(clip: &Arc<Clip>) -> Self {
        Self { first: Arc::clone(clip), shown: 0, wanted: 0, offset: Point::ORIGIN }
    }
}

/// The tool in use, its settings, and what it is doing. All tabs share them.
pub struct ToolState {
    pub tool: Tool,
    /// Where the pointer is in the active view.
    pub place: Option<Offset>,
    /// The pattern that follows the pointer, waiting to be stamped.
    pub paste: Option<Arc<Clip>>,
    /// The rule that it came with.
    pub paste_rule: Option<Rule>,
    /// None until it is stepped.
    pub phase: Option<Phase>,
    ink: u8,
    eraser_width: u32,
    soup_width: u32,
    gesture: Option<Gesture>,
}

impl Default for ToolState {
    fn default() -> Self {
        let (tool, place, paste, paste_rule, phase, gesture) = Default::default();
        Self {
            tool,
            place,
            paste,
            paste_rule,
            phase,
            ink: 1,
            eraser_width: 1,
            soup_width: 16,
            gesture,
        }
    }
}

impl ToolState {
    pub const WIDEST_BRUSH: u32 = 1024;

    /// The state that drawing gives under a rule.
    pub fn ink(&self, states: States) -> u8 {
        if self.ink <= states.last() { self.ink } else { 1 }
    }

    pub(super) fn set_ink(&mut self, state: u8) {
        self.ink = state.max(1);
        if !Tool::DRAWING.contains(&self.tool) {
            self.tool = Tool::Draw;
        }
    }

    /// Makes this the paste.
    pub(super) fn hold(&mut self, clip: Clip) {
        (self.paste, self.phase) = (Some(clip.into()), None);
    }

    /// Goes round from the last state to 1, and back.
    pub(super) fn change_ink(&mut self, by: i32, states: States) {
        let next = (i32::from(self.ink(states)) - 1 + by).rem_euclid(states.last().into());
        self.set_ink(next as u8 + 1);
    }

    /// What becomes of the paste's marks under a rule.
    pub fn paste_conversion(&self, rule: &Rule) -> Option<Conversion> {
        // A step has converted them already.
        let is_as_picked_up =
            |paste: &&Arc<Clip>| self.phase.as_ref().is_none_or(|it| Arc::ptr_eq(&it.first, paste));
        self.paste
            .as_ref()
            .filter(is_as_picked_up)
            .and(self.paste_rule.as_ref())?
            .conversion_to(rule)
    }

    /// In cells. None for a tool that has no choice.
    pub fn brush_width(&self) -> Option<u32> {
        match self.tool {
            Tool::Erase => Some(self.eraser_width),
            Tool::Soup => Some(self.soup_width),
            _ => None,
        }
    }

    pub(super) fn set_brush(&mut self, width: u32) {
        let brush =
            if self.tool == Tool::Soup { &mut self.soup_width } else { &mut self.eraser_width };
        *brush = width.clamp(1, Self::WIDEST_BRUSH);
    }

    pub(super) fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Not wrapped.
    pub fn pointed_cell(&self, camera: &Camera) -> Option<Point> {
        self.place.map(|place| camera.cell_at(place))
    }

    pub fn is_on_selection(&self, tab: &Tab) -> bool {
        let (grid, selection) = (tab.status().grid, tab.status().state.selection);
        let mut pieces = selection.into_iter().flat_map(|area| grid.pieces_of(area));
        self.pointed_cell(&tab.camera)
            .is_some_and(|cell| pieces.any(|it| it.0.contains(grid.wrapped(cell))))
    }

    /// The paste, or the selection or a shape while it is dragged, with where it would land.
    pub fn ghost(&self, tab: &Tab, anchor: Anchor) -> Option<(&Arc<Clip>, Rect)> {
        let Some(clip) = &self.paste else {
            return match self.gesture.as_ref()? {
                Gesture::Moving { by, clip, .. } => {
                    Some((clip.as_ref()?, tab.status().state.selection?.translated((*by)?)))
                }
                Gesture::Shaping { ghost, .. } => ghost.as_ref().map(|(clip, area)| (clip, *area)),
                _ => None,
            };
        };
        // Every phase is held where the first is, so that what stands still in it stays put.
        let (first, offset) =
            self.phase.as_ref().map_or((clip, Point::ORIGIN), |it| (&it.first, it.offset));
        let [right, bottom] = first.size.sides().map(|side| side as i64 - 1);
        let held = match anchor {
            Anchor::TopLeft => Point::ORIGIN,
            Anchor::TopRight => Point::new(right, 0),
            Anchor::BottomRight => Point::new(right, bottom),
            Anchor::BottomLeft => Point::new(0, bottom),
            Anchor::Middle => Point::new(right / 2, bottom / 2),
        };
        let pointed = tab.camera.cell_at(self.place.unwrap_or_default());
        Some((clip, Rect { top_left: pointed - held + offset, size: clip.size }))
    }

    /// Takes the cells of a selection that is being dragged.
    pub(super) fn carry(&mut self, cells: Clip) {
        if let Some(Gesture::Moving { clip, .. }) = &mut self.gesture {
            *clip = Some(cells.into());
        }
    }

    /// Returns what to ask of the tab's session. None if the view is too far away to draw in.
    pub(super) fn press(&mut self, tab: &Tab, cell: Point, shift: bool) -> Option<Vec<Request>> {
        let (status, scale) = (tab.status(), tab.camera.points_per_cell());
        let is_too_far = !status.grid.is_bounded() && scale * MAX_CELLS_PER_POINT_TO_DRAW < 1.0;
        let (painting, ink) = (Gesture::Painting { last: cell }, self.ink(status.rule.states));
        let (gesture, paint) = match (self.tool, status.state.selection) {
            (Tool::Pan, _) => return Some(Vec::new()),
            (Tool::Pick, _) => return Some(vec![Request::StateAt(cell)]),
            (Tool::Select, Some(area)) if shift => (
                Gesture::Selecting { anchor: far_corner(status.grid, area, cell), has_left: true },
                None,
            ),
            (Tool::Select, _) if self.is_on_selection(tab) => {
                (Gesture::Moving { from: cell, by: None, clip: None }, None)
            }
            (Tool::Select, _) => (Gesture::Selecting { anchor: cell, has_left: false }, None),
            _ if is_too_far => return None,
            (Tool::Flood, _) => return Some(vec![Request::Flood { cell, state: ink }]),
            (Tool::Line | Tool::Rectangle, _) => {
                self.gesture =
                    Some(Gesture::Shaping { anchor: cell, is_regular: shift, ghost: None });
                return Some(Vec::from_iter(self.drag(tab, cell)));
            }
            (Tool::Draw, _) if scale >= MIN_POINTS_TO_TOGGLE => {
                (painting, Some(Paint::Toggle(ink)))
            }
            (Tool::Draw, _) => (painting, Some(Paint::State(ink))),
            (Tool::Erase, _) => (painting, Some(Paint::State(0))),
            (Tool::Soup, _) => (painting, Some(Paint::Soup)),
        };
        self.gesture = Some(gesture);
        let begin = Request::BeginGesture(Action::Use(self.tool).binding().label);
        let dip = paint.map(|paint| Request::Dip(paint, cell));
        Some([Some(begin), dip, self.drag(tab, cell)].into_iter().flatten().collect())
    }

    pub(super) fn drag(&mut self, tab: &Tab, cell: Point) -> Option<Request> {
        let (grid, width) = (tab.status().grid, self.brush_width().unwrap_or(1));
        let (ink, lattice) = (self.ink(tab.status().rule.states), tab.status().rule.lattice());
        match self.gesture.as_mut()? {
            Gesture::Shaping { anchor, is_regular, ghost } => {
                let shape = if self.tool == Tool::Line { Figure::Line } else { Figure::Rectangle };
                let span = if *is_regular { shape.regular(cell - *anchor) } else { cell - *anchor };
                let span = span.coordinates().map(|it| it.clamp(-LONGEST_SHAPE, LONGEST_SHAPE));
                let end = within_a_lap(grid, *anchor, *anchor + span.into());
                let (area, cells) =
                    (Rect::spanning(*anchor, end), shape.cells(*anchor, end, lattice));
                *ghost = Some((Clip::of(&cells.in_state(ink), area).into(), area));
                None
            }
            Gesture::Painting { last } => {
                let (last, view) = (std::mem::replace(last, cell), tab.camera.cells_in_view());
                // The view may have crossed a seam since, and its coordinates with it. Any other jump
                // of the view is no line that anybody drew.
                let starts = [last, cell + grid.wrapped(last - cell)];
                let from = starts.into_iter().find(|&it| view.contains(it)).unwrap_or(cell);
                Some(Request::Stroke { from, to: cell, width })
            }
            Gesture::Selecting { anchor, has_left } => {
                *has_left |= cell != *anchor;
                let area = Rect::spanning(*anchor, within_a_lap(grid, *anchor, cell));
                Some(Request::Select(has_left.then_some(area)))
            }
            Gesture::Moving { from, by, .. } => {
                let sets_out = by.is_none() && cell != *from;
                *by = (by.is_some() || sets_out).then_some(cell - *from);
                sets_out.then_some(Request::SelectedCells)
            }
        }
    }

    /// Pans under the gesture. The camera's coordinates jump at a seam, and the gesture's go with them.
    pub(super) fn scroll(&mut self, tab: &mut Tab, by: Offset) {
        let Some(gesture) = &mut self.gesture else { return };
        let meant = tab.camera.cell_at(by);
        tab.camera_by_hand().pan(by);
        let (laps, reached) = (tab.status().grid.laps(), tab.camera.cell_at(Offset::ZERO));
        let whole_laps = |axis: usize| {
            let (lap, gap) = (laps[axis], (reached - meant).coordinates()[axis]);
            (gap + lap / 2).checked_div_euclid(lap).unwrap_or(0) * lap
        };
        let (Gesture::Painting { last: cell }
        | Gesture::Selecting { anchor: cell, .. }
        | Gesture::Moving { from: cell, .. }
        | Gesture::Shaping { anchor: cell, .. }) = gesture;
        *cell = *cell + [0, 1].map(whole_laps).into();
    }

    /// Ends any gesture.
    pub(super) fn release(&mut self) -> Vec<Request> {
        match self.gesture.take() {
            None => Vec::new(),
            Some(Gesture::Moving { by: Some(by), .. }) => vec![Request::MoveSelection(by)],
            Some(Gesture::Moving { by: None, .. }) => {
                vec![Request::Select(None), Request::EndGesture]
            }
            Some(Gesture::Shaping { ghost, .. }) => {
                let name = Action::Use(self.tool).binding().label;
                let draw = |(clip, area): (Arc<Clip>, Rect)| {
                    Request::Batch(name, vec![Request::Draw(clip.cells.translated(area.top_left))])
                };
                Vec::from_iter(ghost.map(draw))
            }
            Some(_) => vec![Request::EndGesture],
        }
    }
}

/// Of the copy of the area that is nearest to the cell.
fn far_corner(grid: Grid, area: Rect, cell: Point) -> Point {
    let middle = area.resized([1; 2].into()).top_left;
    let area = area.translated(cell + grid.wrapped(middle - cell) - middle);
    let [first, last, cell] = [area.top_left, area.bottom_right(), cell].map(Point::coordinates);
    let is_first_further =
        |axis: usize| first[axis].abs_diff(cell[axis]) > last[axis].abs_diff(cell[axis]);
    [0, 1].map(|axis| if is_first_further(axis) { first[axis] } else { last[axis] }).into()
}

/// The cell, or the nearest that leaves a rectangle from the anchor no longer than a torus.
fn within_a_lap(grid: Grid, anchor: Point, cell: Point) -> Point {
    let span = [0, 1].map(|axis| match (grid.laps()[axis], (cell - anchor).coordinates()[axis]) {
        (0, span) => span,
        (lap, span) => span.clamp(1 - lap, lap - 1),
    });
    anchor + span.into()
}
