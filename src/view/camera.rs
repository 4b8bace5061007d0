//! Which part of the grid is in view, and how large.

use num_integer::Integer;

use crate::engine::ViewArea;
use crate::format::viewer::Viewer;
use crate::grid::{BigPoint, BigRect, Edge, Grid, Lattice, Point, Rect};

const MAX_POINTS_PER_CELL: f64 = 96.0;
/// A framed rectangle takes this share of the view.
const FRAME_FILL: f64 = 0.92;
/// So that a block does not fill the screen.
const MIN_CELLS_FRAMED: u64 = 24;
/// The view can take in this many cells of an open axis, or more once a pattern has needed more, up to
/// the second, which floating point has room for.
const OPEN_SPANS: [f64; 2] = [2_097_152.0, 1e304];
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
#[derive(Clone)]
pub struct Sightline {
    pub centre: BigPoint,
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
    centre: (BigPoint, [f64; 2]),
    open_span: f64,
    points_per_cell: f64,
    /// Kept in frame as the view changes size, until the user moves.
    framed: Option<BigRect>,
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
            centre: Default::default(),
            open_span: OPEN_SPANS[0],
            points_per_cell: 1.0,
            framed: None,
            pan_to_come: Offset::ZERO,
            doublings_to_come: 0.0,
            halvings_to_come: 0.0,
        };
        camera.frame(grid.rect().into());
        camera
    }

    pub fn points_per_cell(&self) -> f64 {
        self.points_per_cell
    }

    /// The cell at a place in the view. It is not wrapped, so nearby places give nearby cells, and it is
    /// [clamped](BigPoint::clamped).
    pub fn cell_at(&self, place: Offset) -> Point {
        let (whole, fractions) = self.position_at(place);
        self.lattice.cell_at(whole.clamped(), fractions)
    }

    /// Where the top-left corner of a cell is, going no way round a torus.
    pub fn place_of(&self, cell: Point) -> Offset {
        self.place_of_far(&cell.into())
    }

    /// Where the place is that lies so many columns and rows past that corner.
    pub fn place_within(&self, cell: Point, past: [f64; 2]) -> Offset {
        let (corner, [x, y]) = (self.place_of(cell), self.lattice.distance_of(past));
        Offset::new(corner.x + x * self.points_per_cell, corner.y + y * self.points_per_cell)
    }

    pub fn place_of_far(&self, cell: &BigPoint) -> Offset {
        let away = (cell - &self.centre.0).to_f64();
        let [x, y] = self.lattice.distance_of([0, 1].map(|axis| away[axis] - self.centre.1[axis]));
        Offset::new(x * self.points_per_cell, y * self.points_per_cell)
    }

    pub fn sightline(&self) -> Sightline {
        let Self { centre: (centre, fractions), points_per_cell, lattice, .. } = self;
        Sightline {
            centre: centre.clone(),
            fractions: *fractions,
            points_per_cell: *points_per_cell,
            lattice: *lattice,
        }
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
    pub fn all_cells_in_view(&self) -> BigRect {
        let middle = BigRect { first: self.centre.0.clone(), last: self.centre.0.clone() };
        middle.widened(&BigPoint::from_f64(self.reach().map(|cells| cells + 2.0)))
    }

    /// The same, [clamped](BigPoint::clamped).
    pub fn cells_in_view(&self) -> Rect {
        self.all_cells_in_view().clamped()
    }

    /// What a raster must have for this view.
    pub fn area(&self, pixels_per_point: f64) -> ViewArea {
        let cells_per_pixel = (self.points_per_cell * pixels_per_point).recip();
        ViewArea { cells: self.all_cells_in_view(), shift: cells_per_pixel.log2() as u32 }
    }

    /// Goes back to an earlier [`Self::sightline`], which may have come from a file.
    pub fn look_at(&mut self, centre: BigPoint, fractions: [f64; 2], points_per_cell: f64) {
        self.allow_span([self.view_size.x, self.view_size.y].map(|side| side / points_per_cell));
        self.centre = (centre, fractions.map(|it| it.clamp(0.0, 1.0)));
        self.set_points_per_cell(points_per_cell);
    }

    /// Lets the view zoom out far enough to take in so many columns and rows.
    pub fn allow_span(&mut self, [columns, rows]: [f64; 2]) {
        self.open_span = self.open_span.max(columns).max(rows).min(OPEN_SPANS[1]);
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
        let centre = self.centre.0.clamped();
        centre + self.grid.wrapped(cell - centre)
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
        match self.framed.take() {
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
        self.framed.take_if(|_| refits).into_iter().for_each(|rect| self.frame(rect));
    }

    /// Frames these cells with at least `across` cells in view, or else the whole grid.
    pub fn frame_cells(&mut self, cells: Option<BigRect>, across: u64) {
        let padded = cells.map(|cells| {
            let margin = [0, 1].map(|axis| {
                let most = self.grid.sides()[axis].unwrap_or(u64::MAX);
                let wanted = across.max(MIN_CELLS_FRAMED).min(most);
                (wanted.saturating_sub(cells.sides()[axis].saturating_u64()) / 2).into()
            });
            cells.widened(&BigPoint(margin))
        });
        self.frame(padded.unwrap_or(self.grid.rect().into()));
    }

    /// Shows the cells in this box as LifeViewer's commands ask, and frames them where those are silent.
    pub fn stage(&mut self, viewer: &Viewer, origin: Point, cells: Option<BigRect>) {
        let cells = cells.unwrap_or(self.grid.rect().into());
        let (first, lengths) = ((&cells.first - &origin.into()).to_f64(), cells.lengths());
        let own = [0, 1].map(|axis| first[axis] + lengths[axis] / 2.0);
        let middle = [0, 1].map(|axis| viewer.centre[axis].unwrap_or(own[axis]));
        if let Some(zoom) = viewer.zoom {
            let cell = &BigPoint::from_f64(middle.map(f64::floor)) + &origin.into();
            self.look_at(cell, middle.map(|it| it - it.floor()), zoom);
        } else if middle != own {
            let by = BigPoint::from_f64([0, 1].map(|axis| (middle[axis] - own[axis]).round()));
            self.frame_cells(Some(cells.translated(&by)), 0);
        }
    }

    /// Leaves no margin on the side that fits more tightly.
    pub fn frame_exactly(&mut self, rect: BigRect) {
        let lengths = rect.lengths();
        self.frame(rect);
        (self.points_per_cell, self.framed) = (self.scale_that_fits(lengths), None);
    }

    /// Keeps moving cells in the middle, and zooms out when they outgrow the view.
    pub fn follow(&mut self, cells: &BigRect) {
        let lengths = cells.lengths();
        if self.scale_that_fits(lengths) < self.points_per_cell {
            return self.frame_cells(Some(cells.clone()), 0);
        }
        let near = cells.first.clamped();
        let first = &cells.first + &(self.nearest_copy(near) - near).into();
        let corner = self.place_of_far(&first);
        let [x, y] = self.lattice.distance_of(lengths.map(|side| side / 2.0));
        let (_, middle) = self.best_fit(lengths);
        let way = Offset::new(
            corner.x + x * self.points_per_cell - middle.x,
            corner.y + y * self.points_per_cell - middle.y,
        );
        // A glide would lose sight of something fast.
        let is_far = way.x.hypot(way.y) > self.view_size.x.min(self.view_size.y) / 8.0;
        self.pan_to_come = if is_far { Offset::ZERO } else { way };
        if is_far {
            // Starting from the cells keeps the way short enough for floating point.
            self.centre = (first, lengths.map(|side| side / 2.0));
        }
        self.pan(if is_far { Offset::new(-middle.x, -middle.y) } else { Offset::ZERO });
    }

    pub fn centre_on(&mut self, cell: BigPoint) {
        (self.centre, self.framed) = ((cell, [0.5; 2]), None);
        self.settle();
    }

    pub fn set_points_per_cell(&mut self, points: f64) {
        (self.points_per_cell, self.framed, self.doublings_to_come) = (points, None, 0.0);
        self.halvings_to_come = 0.0;
        self.settle();
    }

    fn frame(&mut self, rect: BigRect) {
        self.centre = rect.middle();
        self.open_span = OPEN_SPANS[0];
        self.allow_span(rect.lengths());
        let (scale, clear) = self.best_fit(rect.lengths());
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

    /// The same by whole columns and rows, and fractions of them.
    pub fn shift(&mut self, (whole, fractions): (BigPoint, [f64; 2])) {
        let (cell, [x, y]) = &self.centre;
        self.centre = (cell + &whole, [x + fractions[0], y + fractions[1]]);
        self.pan(Offset::ZERO);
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
    pub fn position_at(&self, place: Offset) -> (BigPoint, [f64; 2]) {
        let (cell, [x, y]) = &self.centre;
        let [right, down] =
            self.lattice.position_of([place.x, place.y].map(|it| it / self.points_per_cell));
        let past = [x + right, y + down];
        (cell + &BigPoint::from_f64(past.map(f64::floor)), past.map(|past| past - past.floor()))
    }

    /// For so many columns and rows.
    pub fn scale_that_fits(&self, lengths: [f64; 2]) -> f64 {
        self.best_fit(lengths).0
    }

    /// The largest scale at which so many cells are clear of what covers the view, and the place of
    /// their middle. They can go above each card, or beside it.
    fn best_fit(&self, lengths: [f64; 2]) -> (f64, Offset) {
        let [width, height] = self.lattice.extent(lengths.map(|side| side.min(OPEN_SPANS[1])));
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
        let whole = self.grid.sides().map(|side| side.map_or(self.open_span, |side| side as f64));
        scale.clamp((self.scale_that_fits(whole) / 2.0).min(4.0), MAX_POINTS_PER_CELL)
    }

    /// Brings the centre back onto the grid: round a torus, or up to any other edge.
    fn settle(&mut self) {
        self.points_per_cell = self.allowed_scale(self.points_per_cell);
        let (BigPoint(cell), fractions) = &mut self.centre;
        let BigRect { first: BigPoint(first), last: BigPoint(last) } = self.grid.bounds().into();
        for (axis, edge) in self.grid.edges.into_iter().enumerate() {
            let (start, end) = (&first[axis], &last[axis] + 1);
            if edge == Edge::Torus {
                cell[axis] = start + (&cell[axis] - start).mod_floor(&(end - start));
            } else if edge.is_border() && !(start..&end).contains(&&cell[axis]) {
                (cell[axis], fractions[axis]) = ((&cell[axis]).clamp(start, &end).clone(), 0.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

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
        camera.frame_cells(Some(Rect::from_corners(far, far).into()), 0);
        camera.pan(Offset::new(3.0 * camera.points_per_cell(), 0.0));
        assert_eq!(camera.cell_at(Offset::ZERO), far + Point::new(3, 0));
    }

    #[test]
    fn it_frames_and_follows_cells_of_any_size_and_place() {
        let far = |x: i64| BigPoint([(num_bigint::BigInt::ONE << 999) + x, (-5).into()]);
        let (mut camera, ship) = (camera(Edge::Open), BigRect { first: far(0), last: far(3) });
        camera.frame_cells(Some(BigRect { first: Point::new(0, -5).into(), last: far(3) }), 0);
        assert!((400.0..450.0).contains(&camera.place_of_far(&far(3)).x));

        camera.frame_cells(Some(Rect::centred(Size::new(4, 1)).into()), 0);
        camera.follow(&ship);
        assert_eq!(camera.position_at(Offset::ZERO), (far(2), [0.0, 0.5]));
    }

    #[test]
    fn what_is_framed_is_clear_of_the_toolbar_and_the_cards() {
        let corners = [Offset::new(480.0, 300.0), Offset::new(200.0, 150.0)];
        for (width, height) in [(36, 9), (30, 300), (500, 500), (1 << 40, 1 << 40)] {
            let (mut camera, cells) = (camera(Edge::Open), Rect::centred(Size::new(width, height)));
            camera.frame_cells(Some(cells.into()), 0);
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
