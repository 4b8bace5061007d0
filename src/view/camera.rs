//! Which part of the grid is in view, and how large.

use crate::engine::ViewArea;
use crate::grid::{Edge, Grid, Lattice, Point, Rect, Size};

const MAX_POINTS_PER_CELL: f64 = 96.0;
/// A framed rectangle takes this share of the view.
const FRAME_FILL: f64 = 0.92;
/// So that a block does not fill the screen.
const MIN_CELLS_FRAMED: u64 = 24;
/// The view can take in this many cells of an open axis, or more once more have been framed.
const OPEN_SPAN: u64 = 1 << 21;
/// A glide covers two thirds of what is left of it in this time.
const GLIDE_SECONDS: f64 = 0.05;
/// Pulling back halves the scale in this time.
const PULL_BACK_SECONDS: f64 = 1.8;

/// A distance on screen in points, or a place measured from the middle of the view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Offset {
    pub x: f64,
    pub y: f64,
}

impl Offset {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// What floats over the bottom of a view, in points. Framing keeps clear of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Covered {
    /// The height of a strip across the whole view.
    pub bottom: f64,
    /// How far a card reaches in and up from the left corner, and from the right.
    pub corners: [Offset; 2],
}

/// What is at the middle of a picture, and how large.
#[derive(Clone, Copy)]
pub struct Sightline {
    pub centre: Point,
    /// How far into that cell the middle is.
    pub fractions: [f64; 2],
    pub points_per_cell: f64,
    pub lattice: Lattice,
}

/// A view of a grid: its middle, its scale, and any glide under way.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    grid: Grid,
    lattice: Lattice,
    view_size: Offset,
    covered: Covered,
    /// The cell at the middle of the view, and how far into it the middle is.
    centre: (Point, [f64; 2]),
    open_span: u64,
    points_per_cell: f64,
    /// Kept in frame as the view changes size, until the user moves.
    framed: Option<Rect>,
    pan_to_come: Offset,
    doublings_to_come: f64,
    /// What is left of a slow zoom out, which any other zoom or framing ends.
    halvings_to_come: f64,
}

impl Camera {
    /// Shows the whole grid.
    pub fn new(grid: Grid, view_size: Offset) -> Self {
        let mut camera = Self {
            grid,
            lattice: Lattice::default(),
            view_size,
            covered: Covered::default(),
            centre: (Point::ORIGIN, [0.0; 2]),
            open_span: OPEN_SPAN,
            points_per_cell: 1.0,
            framed: None,
            pan_to_come: Offset::ZERO,
            doublings_to_come: 0.0,
            halvings_to_come: 0.0,
        };
        camera.frame(grid.rect());
        camera
    }

    pub fn points_per_cell(&self) -> f64 {
        self.points_per_cell
    }

    /// The cell at a place in the view. It is not wrapped, so nearby places give nearby cells.
    pub fn cell_at(&self, place: Offset) -> Point {
        let (whole, fractions) = self.position_at(place);
        self.lattice.cell_at(whole, fractions)
    }

    /// Where the top-left corner of a cell is, going no way round a torus.
    pub fn place_of(&self, cell: Point) -> Offset {
        let (centre, fractions) = (self.centre.0.coordinates(), self.centre.1);
        let away = |axis: usize| {
            (i128::from(cell.coordinates()[axis]) - i128::from(centre[axis])) as f64
                - fractions[axis]
        };
        let [x, y] = self.lattice.distance_of([0, 1].map(away));
        Offset::new(x * self.points_per_cell, y * self.points_per_cell)
    }

    pub fn sightline(&self) -> Sightline {
        let Self { centre: (centre, fractions), points_per_cell, lattice, .. } = *self;
        Sightline { centre, fractions, points_per_cell, lattice }
    }

    pub fn view_size(&self) -> Offset {
        self.view_size
    }

    /// How many columns and rows the view takes in on each side of its middle.
    pub(super) fn reach(&self) -> [f64; 2] {
        let Offset { x, y } = self.view_size;
        self.lattice.position_of([x, y].map(|points| points / 2.0 / self.points_per_cell))
    }

    /// Around every cell in view, not wrapped.
    pub fn cells_in_view(&self) -> Rect {
        let reach = Point::from(self.reach().map(|cells| (cells as i64).min(1 << 61) + 2));
        Rect::from_corners(self.centre.0 - reach, self.centre.0 + reach)
    }

    /// What a raster must have for this view.
    pub fn area(&self, pixels_per_point: f64) -> ViewArea {
        let cells_per_pixel = (self.points_per_cell * pixels_per_point).recip();
        ViewArea { cells: self.cells_in_view(), shift: (cells_per_pixel as u64).max(1).ilog2() }
    }

    /// Goes back to an earlier [`Self::sightline`], which may have come from a file.
    pub fn look_at(&mut self, centre: Point, fractions: [f64; 2], points_per_cell: f64) {
        let span = self.view_size.x.max(self.view_size.y) / points_per_cell;
        self.open_span = OPEN_SPAN.max((span as u64).min(1 << 62));
        self.centre = (centre, fractions.map(|it| it.clamp(0.0, 1.0)));
        self.set_points_per_cell(points_per_cell);
    }

    /// The shifts that bring a rectangle into view: round a torus there may be several.
    pub fn laps_in_view(&self, rect: Rect) -> Vec<Point> {
        /// Each way from the nearest. More copies would only clutter a view of a small torus.
        const MAX_LAPS: i64 = 2;
        let [across, down] = self.grid.laps().map(|lap| {
            let most = MAX_LAPS * lap.signum();
            (-most..=most).map(move |count| count * lap)
        });
        let nearest = self.nearest_copy(rect.top_left) - rect.top_left;
        let shifts = down.flat_map(|y| across.clone().map(move |x| nearest + Point::new(x, y)));
        shifts
            .filter(|&it| rect.translated(it).intersection(self.cells_in_view()).is_some())
            .collect()
    }

    fn nearest_copy(&self, cell: Point) -> Point {
        self.centre.0 + self.grid.wrapped(cell - self.centre.0)
    }

    /// The same view of a world under another rule.
    pub fn with_lattice(&self, lattice: Lattice) -> Self {
        Self { lattice, ..self.clone() }
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub fn set_lattice(&mut self, lattice: Lattice) {
        if std::mem::replace(&mut self.lattice, lattice) != lattice {
            self.set_view_size(self.view_size);
        }
    }

    pub fn set_grid(&mut self, grid: Grid) {
        self.grid = grid;
        self.settle();
    }

    pub fn set_view_size(&mut self, size: Offset) {
        self.view_size = Offset::new(size.x.max(1.0), size.y.max(1.0));
        match self.framed {
            Some(rect) => self.frame(rect),
            None => self.settle(),
        }
    }

    pub fn covered(&self) -> Covered {
        self.covered
    }

    /// With `refits`, what is in frame moves clear of it now, and else at the next framing.
    pub fn set_covered(&mut self, covered: Covered, refits: bool) {
        self.covered = covered;
        self.framed.filter(|_| refits).into_iter().for_each(|rect| self.frame(rect));
    }

    /// Frames these cells with at least `across` cells in view, or else the whole grid.
    pub fn frame_cells(&mut self, cells: Option<Rect>, across: u64) {
        let padded = cells.map(|Rect { top_left, size }| {
            let across = across.max(MIN_CELLS_FRAMED);
            let [x, y] = [0, 1].map(|axis| {
                let most = self.grid.sides()[axis].unwrap_or(u64::MAX);
                across.min(most).saturating_sub(size.sides()[axis]) / 2
            });
            Rect {
                top_left: top_left - Point::new(x as i64, y as i64),
                size: Size::new(size.width + 2 * x, size.height + 2 * y),
            }
        });
        self.frame(padded.unwrap_or(self.grid.rect()));
    }

    /// Leaves no margin on the side that fits more tightly.
    pub fn frame_exactly(&mut self, rect: Rect) {
        self.frame(rect);
        (self.points_per_cell, self.framed) = (self.scale_that_fits(rect.size), None);
    }

    /// Keeps moving cells in the middle, and zooms out when they outgrow the view.
    pub fn follow(&mut self, cells: Rect) {
        if self.scale_that_fits(cells.size) < self.points_per_cell {
            return self.frame_cells(Some(cells), 0);
        }
        let corner = self.place_of(self.nearest_copy(cells.top_left));
        let [x, y] = self.lattice.distance_of(cells.size.sides().map(|side| side as f64 / 2.0));
        let (_, middle) = self.best_fit(cells.size);
        let way = Offset::new(
            corner.x + x * self.points_per_cell - middle.x,
            corner.y + y * self.points_per_cell - middle.y,
        );
        // A glide would lose sight of something fast.
        let is_far = way.x.hypot(way.y) > self.view_size.x.min(self.view_size.y) / 8.0;
        self.pan_to_come = if is_far { Offset::ZERO } else { way };
        self.pan(if is_far { way } else { Offset::ZERO });
    }

    pub fn centre_on(&mut self, cell: Point) {
        (self.centre, self.framed) = ((cell, [0.5; 2]), None);
        self.settle();
    }

    pub fn set_points_per_cell(&mut self, points: f64) {
        (self.points_per_cell, self.framed, self.doublings_to_come) = (points, None, 0.0);
        self.halvings_to_come = 0.0;
        self.settle();
    }

    fn frame(&mut self, rect: Rect) {
        let sides = rect.size.sides();
        let middle = rect.top_left + sides.map(|side| (side / 2) as i64).into();
        self.centre = (middle, sides.map(|side| (side % 2) as f64 / 2.0));
        self.open_span = OPEN_SPAN.max(sides[0]).max(sides[1]);
        let (scale, clear) = self.best_fit(rect.size);
        let scale = scale * FRAME_FILL;
        // Whole points make every cell the same size.
        self.points_per_cell = self.allowed_scale(if scale > 8.0 { scale.floor() } else { scale });
        self.centre = self.position_at(Offset::new(-clear.x.round(), -clear.y.round()));
        (self.framed, self.pan_to_come, self.doublings_to_come) = (Some(rect), Offset::ZERO, 0.0);
        self.halvings_to_come = 0.0;
        self.settle();
    }

    /// Moves the view over the grid.
    pub fn pan(&mut self, by: Offset) {
        (self.centre, self.framed) = (self.position_at(by), None);
        self.settle();
    }

    /// Magnifies, keeping the cell at `anchor` where it is.
    pub fn zoom(&mut self, factor: f64, anchor: Offset) {
        (self.centre, self.halvings_to_come) = (self.position_at(anchor), 0.0);
        self.points_per_cell = self.allowed_scale(self.points_per_cell * factor);
        self.pan(Offset::new(-anchor.x, -anchor.y));
    }

    /// Pans over the next few frames.
    pub fn glide_by(&mut self, by: Offset) {
        self.pan_to_come = Offset::new(self.pan_to_come.x + by.x, self.pan_to_come.y + by.y);
    }

    /// Zooms at the middle over the next few frames.
    pub fn glide_in(&mut self, doublings: f64) {
        self.doublings_to_come += doublings;
    }

    /// Zooms out slowly and steadily.
    pub fn pull_back(&mut self, halvings: f64) {
        (self.halvings_to_come, self.framed) = (halvings, None);
    }

    pub fn is_gliding(&self) -> bool {
        self.pan_to_come != Offset::ZERO
            || self.doublings_to_come != 0.0
            || self.halvings_to_come > 0.0
    }

    pub fn animate(&mut self, seconds: f64) {
        if self.pan_to_come != Offset::ZERO || self.doublings_to_come != 0.0 {
            self.glide(seconds);
        } else if self.halvings_to_come > 0.0 {
            let left = (self.halvings_to_come - seconds / PULL_BACK_SECONDS).max(0.0);
            self.zoom((left - self.halvings_to_come).exp2(), Offset::ZERO);
            self.halvings_to_come = left;
        }
    }

    fn glide(&mut self, seconds: f64) {
        let Offset { x, y } = self.pan_to_come;
        let is_nearly_there = x.hypot(y) < 1.0 && self.doublings_to_come.abs() < 0.005;
        let share = if is_nearly_there { 1.0 } else { 1.0 - (-seconds / GLIDE_SECONDS).exp() };
        self.pan(Offset::new(x * share, y * share));
        self.zoom((self.doublings_to_come * share).exp2(), Offset::ZERO);
        self.pan_to_come = Offset::new(x * (1.0 - share), y * (1.0 - share));
        self.doublings_to_come *= 1.0 - share;
    }

    /// The position at a place in the view, as whole columns and rows and what is left over.
    fn position_at(&self, place: Offset) -> (Point, [f64; 2]) {
        let (cell, [x, y]) = self.centre;
        let [right, down] =
            self.lattice.position_of([place.x, place.y].map(|it| it / self.points_per_cell));
        let past = [x + right, y + down];
        let cell =
            [0, 1].map(|axis| cell.coordinates()[axis].saturating_add(past[axis].floor() as i64));
        (cell.into(), past.map(|past| past - past.floor()))
    }

    pub fn scale_that_fits(&self, size: Size) -> f64 {
        self.best_fit(size).0
    }

    /// The largest scale at which so many cells are clear of what covers the view, and the place of
    /// their middle. They can go above each card, or beside it.
    fn best_fit(&self, size: Size) -> (f64, Offset) {
        let [width, height] = self.lattice.extent(size.sides().map(|side| side as f64));
        let (view, Covered { bottom, corners }) = (self.view_size, self.covered);
        let fit = |is_beside: [bool; 2]| {
            let [left, right] = [0, 1].map(|it| if is_beside[it] { corners[it].x } else { 0.0 });
            let lifts = [0, 1].map(|it| if is_beside[it] { 0.0 } else { corners[it].y });
            let lift = bottom.max(lifts[0]).max(lifts[1]);
            let scale = ((view.x - left - right) / width).min((view.y - lift) / height);
            (scale, Offset::new((left - right) / 2.0, -lift / 2.0))
        };
        let fits = [[true, true], [true, false], [false, true], [false, false]].map(fit);
        let best = fits.into_iter().max_by(|one, other| one.0.total_cmp(&other.0));
        // In a tiny window, covered cells are better than specks.
        let whole = (view.x / width).min(view.y / height);
        best.filter(|best| best.0 >= whole / 4.0).unwrap_or((whole, Offset::ZERO))
    }

    /// Out to where the whole grid takes half the view, or a small torus shows as a tiling.
    fn allowed_scale(&self, scale: f64) -> f64 {
        let whole = self.grid.sides().map(|side| side.unwrap_or(self.open_span));
        scale.clamp((self.scale_that_fits(whole.into()) / 2.0).min(4.0), MAX_POINTS_PER_CELL)
    }

    /// Brings the centre back onto the grid: round a torus, or up to any other edge.
    fn settle(&mut self) {
        self.points_per_cell = self.allowed_scale(self.points_per_cell);
        let (mut cell, mut fractions) = (self.centre.0.coordinates(), self.centre.1);
        let Rect { top_left, size } = self.grid.bounds();
        for axis in 0..2 {
            let (start, length) = (top_left.coordinates()[axis], size.sides()[axis]);
            let end = start.saturating_add_unsigned(length);
            if self.grid.edges[axis] == Edge::Torus {
                cell[axis] = start + cell[axis].saturating_sub(start).rem_euclid(length as i64);
            } else if !(start..end).contains(&cell[axis]) {
                (cell[axis], fractions[axis]) = (cell[axis].clamp(start, end), 0.0);
            }
        }
        self.centre = (cell.into(), fractions);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera(edge: Edge) -> Camera {
        Camera::new(Grid::new(2048, 2048, edge), Offset::new(900.0, 700.0))
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_even_at_the_limit() {
        let (mut camera, pointer) = (camera(Edge::Torus), Offset::new(211.0, -97.0));
        let cell = camera.cell_at(pointer);
        for _ in 0..40 {
            camera.zoom(1.3, pointer);
            assert_eq!(camera.cell_at(pointer), cell);
        }
        assert_eq!(camera.points_per_cell(), MAX_POINTS_PER_CELL);
    }

    #[test]
    fn a_torus_pans_for_ever_and_a_dead_edge_stops_the_view() {
        for (edge, end) in [(Edge::Torus, 5), (Edge::Dead, 1024), (Edge::Open, 2_048_005)] {
            let mut camera = camera(edge);
            camera.pan(Offset::new(2_048_005.5 * camera.points_per_cell(), 0.0));
            assert_eq!(camera.cell_at(Offset::ZERO), Point::new(end, 0));
        }
    }

    #[test]
    fn the_open_plane_is_as_fine_far_out_as_at_the_origin() {
        let (mut camera, far) = (camera(Edge::Open), Point::new(1 << 60, -(1 << 60) + 1));
        camera.frame_cells(Some(Rect::from_corners(far, far)), 0);
        camera.pan(Offset::new(3.0 * camera.points_per_cell(), 0.0));
        assert_eq!(camera.cell_at(Offset::ZERO), far + Point::new(3, 0));
    }

    #[test]
    fn what_is_framed_is_clear_of_the_toolbar_and_the_cards() {
        let corners = [Offset::new(480.0, 300.0), Offset::new(200.0, 150.0)];
        for (width, height) in [(36, 9), (30, 300), (500, 500), (1 << 40, 1 << 40)] {
            let (mut camera, cells) = (camera(Edge::Open), Rect::centred(Size::new(width, height)));
            camera.frame_cells(Some(cells), 0);
            camera.set_covered(Covered { bottom: 56.0, corners }, true);
            let [first, end] = [cells.top_left, cells.bottom_right() + Point::new(1, 1)]
                .map(|corner| camera.place_of(corner));
            assert!(first.x >= -450.0 && first.y >= -350.0 && end.x <= 450.0 && end.y <= 294.0);
            assert!(first.x >= 30.0 || end.y <= 50.0, "{width}×{height}");
            assert!(end.x <= 250.0 || end.y <= 200.0, "{width}×{height}");
        }
    }

    #[test]
    fn a_glide_arrives_exactly_and_then_stops() {
        let mut camera = camera(Edge::Torus);
        let scale = camera.points_per_cell();
        camera.glide_in(1.0);
        (0..60).for_each(|_| camera.animate(1.0 / 60.0));
        assert!(!camera.is_gliding());
        assert!((camera.points_per_cell() / scale - 2.0).abs() < 1e-9);
    }
}
