//! What each tool does with the pointer. A gesture, from press to release, is undone as one.

use super::{App, Outcome};
use crate::app::{Action, Pointer, Tool};
use crate::grid::{Clip, Point, Rect, Soup};
use crate::view::Offset;
use crate::world::check_sparse;

/// Further out on the open plane, one stroke would be millions of cells long.
const MOST_CELLS_PER_POINT_TO_DRAW: f64 = 512.0;
/// From further away nobody can see whether a stroke starts on a live cell.
const LEAST_POINTS_TO_TOGGLE: f64 = 3.0;

#[derive(Clone, Copy)]
enum Paint {
    State(u8),
    Soup(Soup),
}

enum Gesture {
    Painting {
        paint: Paint,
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
        by: Point,
        clip: Option<Clip>,
    },
}

pub struct Hand {
    pub tool: Tool,
    /// The state that drawing gives, if the rule has it.
    pub ink: u8,
    pub place: Option<Offset>,
    eraser_width: u32,
    soup_width: u32,
    gesture: Option<Gesture>,
}

impl Default for Hand {
    fn default() -> Self {
        let tool = Tool::default();
        Self { tool, ink: 1, place: None, eraser_width: 1, soup_width: 16, gesture: None }
    }
}

impl Hand {
    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn set_brush(&mut self, width: u32) {
        let brush =
            if self.tool == Tool::Soup { &mut self.soup_width } else { &mut self.eraser_width };
        *brush = width.clamp(1, App::WIDEST_BRUSH);
    }
}

impl App {
    pub const WIDEST_BRUSH: u32 = 1024;

    pub fn tool(&self) -> Tool {
        self.hand.tool
    }

    pub fn ink(&self) -> u8 {
        if self.hand.ink <= self.world().rule().states.last() { self.hand.ink } else { 1 }
    }

    /// In cells. None for a tool that has no choice.
    pub fn brush_width(&self) -> Option<u32> {
        match self.hand.tool {
            Tool::Erase => Some(self.hand.eraser_width),
            Tool::Soup => Some(self.hand.soup_width),
            _ => None,
        }
    }

    /// Not wrapped.
    pub fn pointed_cell(&self) -> Option<Point> {
        self.hand.place.map(|place| self.camera.cell_at(place))
    }

    pub fn is_selected(&self, cell: Point) -> bool {
        let grid = self.world().grid();
        let mut pieces = self.desk.selection.into_iter().flat_map(|area| grid.pieces_of(area));
        pieces.any(|(piece, _)| piece.contains(grid.wrapped(cell)))
    }

    pub(super) fn dragged_selection(&self) -> Option<(&Clip, Rect)> {
        let Some(Gesture::Moving { by, clip: Some(clip), .. }) = &self.hand.gesture else {
            return None;
        };
        Some((clip, self.desk.selection?.translated(*by)))
    }

    pub(super) fn follow_pointer(&mut self, pointer: Pointer) -> Outcome {
        match pointer {
            Pointer::Hover(place) => self.hand.place = place,
            Pointer::Press { place, shift } => {
                self.hand.place = Some(place);
                self.press(self.camera.cell_at(place), shift)?;
            }
            Pointer::Drag(place) => {
                self.hand.place = Some(place);
                self.drag(self.camera.cell_at(place))?;
            }
            Pointer::Release => self.end_gesture()?,
        }
        Ok(())
    }

    fn press(&mut self, cell: Point, shift: bool) -> Outcome {
        if self.ghost.is_some() {
            return self.as_deed("Paste", |app| app.stamp(shift));
        }
        let scale = self.camera.points_per_cell();
        let is_too_far =
            !self.world().grid().is_bounded() && scale * MOST_CELLS_PER_POINT_TO_DRAW < 1.0;
        let painting = |paint| Gesture::Painting { paint, last: cell };
        let gesture = match (self.hand.tool, self.desk.selection) {
            (Tool::Pan, _) => return Ok(()),
            (Tool::Pick, _) => {
                (self.hand.ink, self.hand.tool) = (self.world().state_at(cell)?.max(1), Tool::Draw);
                return Ok(());
            }
            (Tool::Select, Some(area)) if shift => {
                Gesture::Selecting { anchor: self.far_corner(area, cell), has_left: true }
            }
            (Tool::Select, _) if self.is_selected(cell) => {
                Gesture::Moving { from: cell, by: Point::ORIGIN, clip: None }
            }
            (Tool::Select, _) => Gesture::Selecting { anchor: cell, has_left: false },
            _ if is_too_far => {
                self.mention("zoom in to draw or erase");
                return Ok(());
            }
            (Tool::Draw, _) => {
                let erases =
                    scale >= LEAST_POINTS_TO_TOGGLE && self.world().state_at(cell)? == self.ink();
                painting(Paint::State(if erases { 0 } else { self.ink() }))
            }
            (Tool::Erase, _) => painting(Paint::State(0)),
            (Tool::Soup, _) => painting(Paint::Soup(self.fresh_soup())),
        };
        self.end_lent_following();
        self.begin_deed()?;
        self.hand.gesture = Some(gesture);
        self.drag(cell)
    }

    /// Of the copy of the area that is nearest to the cell.
    fn far_corner(&self, area: Rect, cell: Point) -> Point {
        let middle = area.resized([1; 2].into()).top_left;
        let area = area.translated(cell + self.world().grid().wrapped(middle - cell) - middle);
        let [first, last, cell] =
            [area.top_left, area.bottom_right(), cell].map(Point::coordinates);
        let is_first_further =
            |axis: usize| first[axis].abs_diff(cell[axis]) > last[axis].abs_diff(cell[axis]);
        [0, 1].map(|axis| if is_first_further(axis) { first[axis] } else { last[axis] }).into()
    }

    fn drag(&mut self, cell: Point) -> Outcome {
        let grid = self.world().grid();
        // The view may have crossed a seam since, and its coordinates with it.
        let near = |earlier: Point, reach: Rect| match reach.contains(earlier) {
            true => earlier,
            false => cell + grid.wrapped(earlier - cell),
        };
        match &mut self.hand.gesture {
            None => {}
            Some(Gesture::Painting { paint, last }) => {
                let from = near(std::mem::replace(last, cell), self.camera.cells_in_view());
                let paint = *paint;
                self.stroke(from, cell, paint)?;
            }
            Some(Gesture::Selecting { anchor, has_left }) => {
                *has_left |= cell != *anchor;
                let (anchor, has_left) = (*anchor, *has_left);
                let span = [0, 1].map(|axis| {
                    match (grid.laps()[axis], (cell - anchor).coordinates()[axis]) {
                        (0, span) => span,
                        (lap, span) => span.clamp(1 - lap, lap - 1),
                    }
                });
                let area = Rect::spanning(anchor, anchor + span.into());
                self.desk.selection = self.within_grid(area).filter(|_| has_left);
            }
            Some(Gesture::Moving { from, by, clip }) => {
                *by = cell - *from;
                if let Some(area) = self.desk.selection.filter(|_| clip.is_none() && cell != *from)
                {
                    *clip = Some(self.live.world().copy(area)?);
                }
            }
        }
        Ok(())
    }

    pub(super) fn end_gesture(&mut self) -> Outcome {
        let (name, outcome) = match self.hand.gesture.take() {
            None => return Ok(()),
            Some(Gesture::Moving { by, clip: Some(_), .. }) => ("Move", self.move_selection(by)),
            Some(Gesture::Moving { by: Point::ORIGIN, .. }) => {
                self.desk.selection = None;
                ("Select", Ok(()))
            }
            Some(_) => (Action::Use(self.hand.tool).binding().label, Ok(())),
        };
        self.end_deed(name);
        outcome
    }

    fn stroke(&mut self, from: Point, to: Point, paint: Paint) -> Outcome {
        // A jump of the view in the middle of a stroke is no line that anybody drew.
        let view = self.camera.cells_in_view();
        let from = if view.contains(from) { from } else { to };
        let (grid, lattice) = (self.world().grid(), self.camera.lattice());
        let mask = grid.gather(lattice.stroke(from, to, self.brush_width().unwrap_or(1)));
        check_sparse(&mask)?;
        let painted = match paint {
            Paint::State(state) => mask.in_state(state),
            Paint::Soup(soup) => soup.under(&mask),
        };
        Ok(self.live.edit(|timeline| timeline.retouch(&mask, |_| painted))?)
    }
}
