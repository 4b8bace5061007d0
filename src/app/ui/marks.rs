//! What is painted on the cells: joined edges, the selection, an answer's marks, the ghost of a paste,
//! and the brush.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Shape, Stroke, Ui, Vec2, vec2};

use super::canvas::CellView;
use super::theme;
use crate::app::{Action, AnalysisJob, Answer, App, Tab};
use crate::grid::{BigPoint, BigRect, Cells, Grid, Join, Lattice, Point, Rect};
use crate::view::{Camera, Mark};

/// A ghost with more runs of cells in view shows only as its box.
const MAX_RUNS: usize = 100_000;
/// Past this, even cutting out the part in view would slow every frame.
const MAX_CELLS_IN_VIEW: u64 = 1 << 24;
/// Smaller cells are not worth their six sides.
const MIN_POINTS_FOR_HEXAGONS: f64 = 6.0;

/// With so many marked objects in view, rings would hide them.
const MAX_RINGS: usize = 3000;

/// Half the width of an arrowhead on a joined edge, in points.
const ARROWHEAD: f32 = 6.0;

/// A painter of marks on the cells of one view.
pub struct CellPainter {
    pub shapes: Painter,
    pub camera: Camera,
    view: CellView,
    empty: Color32,
}

impl CellPainter {
    pub fn new(ui: &Ui, view: &CellView, camera: Camera, app: &App) -> Self {
        Self {
            shapes: ui.painter_at(view.rect),
            camera,
            view: *view,
            empty: theme::rgb(app.palette().empty),
        }
    }

    pub fn side(&self) -> f32 {
        self.camera.points_per_cell() as f32
    }

    fn corner_of(&self, cell: Point) -> Pos2 {
        self.view.pos_of(self.camera.place_of(cell))
    }

    pub fn middle_of(&self, cell: Point) -> Pos2 {
        self.corner_of(cell).lerp(self.corner_of(cell + Point::new(1, 1)), 0.5)
    }

    /// Returns the place that it takes.
    pub fn mark(&self, mark: &Mark) -> egui::Rect {
        mark.paint(&self.shapes, self.view.rect.center())
    }

    /// The corners of the part that is near the view, clockwise, at least a point apart.
    fn outline(&self, area: impl Into<BigRect>) -> Option<[Pos2; 4]> {
        let seen = area.into().intersection(self.camera.all_cells_in_view())?;
        let [width, height] =
            seen.lengths().map(|side| side.max(self.camera.points_per_cell().recip().floor()));
        let place = |corner| self.camera.place_of_far(&(&seen.first + &BigPoint::from_f64(corner)));
        Some(
            [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
                .map(|it| self.view.pos_of(place(it))),
        )
    }

    /// The line has a halo in the colour of empty space, so that it shows on a busy soup too.
    pub fn frame(&self, area: impl Into<BigRect>, fill: Color32, stroke: Stroke) {
        let area = area.into();
        for lap in self.camera.laps_in_view(area.clamped()).into_iter().map(BigPoint::from) {
            let Some(corners) = self.outline(area.translated(&lap)) else { continue };
            let halo = Stroke::new(stroke.width + 2.5, self.empty);
            self.shapes.add(Shape::convex_polygon(corners.into(), fill, halo));
            self.shapes.add(Shape::closed_line(corners.into(), stroke));
        }
    }

    /// As topologists draw them: edges that are joined have the same colour and the same number of
    /// arrowheads, which fall on each other when they are.
    fn joined_edges(&self, grid: Grid, join: Join, colours: [Color32; 2]) {
        let (rect, strokes) = (grid.rect(), colours.map(|colour| Stroke::new(2.0, colour)));
        let Some(corners) = self.outline(rect) else { return };
        // Clockwise from the top, the way out through each edge.
        let outwards = [[0, -1], [1, 0], [0, 1], [-1, 0]].map(Point::from);
        let partners = if join == Join::Sphere { [3, 2] } else { [2, 3] };
        for (pair, (partner, stroke)) in partners.into_iter().zip(strokes).enumerate() {
            for edge in [pair, partner] {
                self.shapes.line_segment([corners[edge], corners[(edge + 1) % 4]], stroke);
            }
            let length = rect.size.sides()[pair] as i64;
            let parts = if length as f32 * self.side() < 32.0 * ARROWHEAD { 2 } else { 4 };
            for along in (1..parts).map(|part| part * length / parts) {
                let places = [Point::new(along, 0), Point::new(rect.size.width as i64 - 1, along)];
                let cell = rect.top_left + places[pair];
                let ends = [
                    (pair, cell, false),
                    (partner, grid.seen_at(cell + outwards[pair]), join.twists(pair)),
                ];
                for (edge, cell, is_reversed) in ends {
                    let middle =
                        self.middle_of(cell).lerp(self.middle_of(cell + outwards[edge]), 0.5);
                    let step = [[1.0, 0.0], [0.0, 1.0]][edge % 2];
                    let way =
                        Vec2::from(self.camera.lattice().distance_of(step).map(|it| it as f32));
                    self.arrowheads(middle, if is_reversed { -way } else { way }, pair + 1, stroke);
                }
            }
        }
    }

    /// `way` has a length of 1.
    fn arrowheads(&self, middle: Pos2, way: Vec2, count: usize, stroke: Stroke) {
        for head in 0..count {
            let tip = middle + way * ARROWHEAD * (head as f32 + 1.0 - count as f32 / 2.0);
            let [left, right] = [way.rot90(), -way.rot90()].map(|it| tip + (it - way) * ARROWHEAD);
            self.shapes.line(vec![left, tip, right], Stroke::new(stroke.width + 2.5, self.empty));
            self.shapes.line(vec![left, tip, right], stroke);
        }
    }

    /// A cell's shape, shrunk about its middle.
    pub fn cell_shape(&self, cell: Point, share: f32) -> Vec<Pos2> {
        let (corners, radius) = match self.camera.lattice() {
            Lattice::Squares => (4, 0.5f32.sqrt()),
            Lattice::Hexagons => (6, 3f32.sqrt().recip()),
        };
        let angle =
            |corner: u8| (f32::from(corner) + 0.5) * std::f32::consts::TAU / f32::from(corners);
        (0..corners)
            .map(|it| self.middle_of(cell) + Vec2::angled(angle(it)) * radius * share * self.side())
            .collect()
    }

    /// The envelope of a pinned answer, or the marked objects of a census.
    fn answer(&self, job: &AnalysisJob, colour: Color32) {
        if let (Some(Answer::Identity(_, envelope)), true) = (&job.answer, job.is_pinned) {
            let Some(bounds) = envelope.bounds() else { return };
            for lap in self.camera.laps_in_view(bounds) {
                self.cells(envelope, bounds, lap, |_| colour.gamma_multiply(0.16));
            }
        }
        let Some((places, current)) = job.marked_places() else { return };
        let ring = |place: Rect, width: f32| {
            let middle =
                self.middle_of(place.top_left).lerp(self.middle_of(place.bottom_right()), 0.5);
            let across = (place.size.width as f32).hypot(place.size.height as f32) + 1.0;
            let radius = (across * self.side() / 2.0).max(2.0 + 2.0 * width);
            self.shapes.circle_stroke(middle, radius, Stroke::new(width + 2.0, self.empty));
            self.shapes.circle_stroke(middle, radius, Stroke::new(width, colour));
        };
        let (all, view) = (places.iter().copied().reduce(Rect::union), self.camera.cells_in_view());
        let laps = all.map(|all| self.camera.laps_in_view(all)).unwrap_or_default();
        let copies = laps.iter().flat_map(|&lap| places.iter().map(move |it| it.translated(lap)));
        let seen =
            Vec::from_iter(copies.filter(|it| it.intersection(view).is_some()).take(MAX_RINGS));
        seen.iter().filter(|_| seen.len() < MAX_RINGS).for_each(|&place| ring(place, 1.0));
        laps.iter().for_each(|&lap| ring(places[current].translated(lap), 2.5));
    }

    /// Cells that lie within a box, moved by `top_left`.
    fn cells(&self, all: &Cells, bounds: Rect, top_left: Point, colour_of: impl Fn(u8) -> Color32) {
        let in_view = self.camera.cells_in_view().translated(Point::ORIGIN - top_left);
        let is_vast =
            in_view.size.area() > MAX_CELLS_IN_VIEW && all.bytes_as_tiles() > MAX_CELLS_IN_VIEW / 8;
        let cells = if is_vast { Cells::default() } else { all.inside(in_view) };
        let mut mesh = Mesh::default();
        let mut add = |corners: &[Pos2], colour: Color32| {
            let first = mesh.vertices.len() as u32;
            corners.iter().for_each(|&corner| mesh.colored_vertex(corner, colour));
            (first + 2..first + corners.len() as u32)
                .for_each(|it| mesh.add_triangle(first, it - 1, it));
        };
        if is_vast || cells.runs().nth(MAX_RUNS).is_some() {
            self.outline(bounds.translated(top_left))
                .into_iter()
                .for_each(|it| add(&it, colour_of(1)));
        } else if self.camera.points_per_cell() >= MIN_POINTS_FOR_HEXAGONS {
            for (cell, state) in cells.with_states() {
                add(&self.cell_shape(cell + top_left, 0.92), colour_of(state));
            }
        } else {
            for run in cells.runs() {
                let outline = self.outline(run.rect().translated(top_left));
                outline.into_iter().for_each(|it| add(&it, colour_of(run.state)));
            }
        }
        self.shapes.add(mesh);
    }
}

pub fn paint(painter: &CellPainter, tab: &Tab, app: &App) {
    let palette = app.palette();
    let [selection, ghost] = [palette.selection, palette.ghost].map(theme::rgb);
    let grid = tab.status().grid;
    if let Some(join) = grid.edge().join() {
        painter.joined_edges(grid, join, [palette.ages[1], palette.fading[1]].map(theme::rgb));
    }
    if let Some(area) = tab.status().state.selection {
        painter.frame(area, selection.gamma_multiply(0.2), Stroke::new(1.5, selection));
    }
    if tab.id != app.tabs.active().id {
        return;
    }
    for (cells, colour) in app.showing.stacked.iter() {
        let colour = theme::rgb(*colour).gamma_multiply(0.45);
        cells
            .bounds()
            .into_iter()
            .for_each(|bounds| painter.cells(cells, bounds, Point::ORIGIN, |_| colour));
    }
    if let Some(job) = app.showing.analysis.as_ref().filter(|job| job.record == tab.status().record)
    {
        painter.answer(job, ghost);
    }
    if let Some((clip, area)) = app.tools.ghost(tab, app.settings.paste_anchor) {
        painter.frame(area, ghost.gamma_multiply(0.08), Stroke::new(1.0, ghost));
        let rule = &tab.status().rule;
        let conversion = app.tools.paste_conversion(rule);
        let colour = |state| match conversion.map_or(state, |it| it.state(state)) {
            0 => Color32::TRANSPARENT,
            state if rule.rule_table().is_some() => theme::rgb(palette.of_state(state, rule)),
            _ => ghost,
        };
        let colours = Vec::from_iter((0..=u8::MAX).map(|state| colour(state).gamma_multiply(0.8)));
        for lap in painter.camera.laps_in_view(area) {
            painter.cells(
                &clip.cells,
                Rect { top_left: Point::ORIGIN, size: clip.size },
                area.top_left + lap,
                |state| colours[usize::from(state)],
            );
        }
        if app.tools.paste.is_some() {
            let mode = Action::SetPasteMode(app.settings.paste_mode).binding().label;
            let text = painter.shapes.layout_no_wrap(
                mode.to_owned(),
                FontId::proportional(12.0),
                theme::rgb(palette.empty),
            );
            let tag = Align2::LEFT_BOTTOM.anchor_size(
                painter.corner_of(area.top_left) - vec2(0.0, 3.0),
                text.size() + vec2(8.0, 2.0),
            );
            painter.shapes.rect_filled(tag, 3, ghost);
            painter.shapes.galley(tag.min + vec2(4.0, 1.0), text, ghost);
        }
    } else if let Some((width, cell)) =
        app.tools.brush_width().filter(|&it| it > 1).zip(app.tools.pointed_cell(&tab.camera))
    {
        let radius = width as f32 * painter.side() / 2.0;
        painter.shapes.circle_stroke(painter.middle_of(cell), radius, Stroke::new(1.0, ghost));
    }
}
