//! What is drawn over the cells, as shapes that the window, a picture and an SVG file can all take.

use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Painter, Pos2, Vec2, vec2};

use super::{Camera, Offset, Palette, Rgb};
use crate::format::viewer::Label;
use crate::grid::{Point, Rect};
use crate::rule::Rule;
use crate::world::Fate;

/// Smaller text cannot be read, and larger would fill the fonts' atlas.
const LABEL_SIZES: [f64; 2] = [3.0, 160.0];
/// A label's plate lets this share of the cells show through.
const PLATE_CLARITY: f32 = 0.2;

/// A shape over the cells. Its lengths are in points.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub middle: Offset,
    pub shape: Shape,
    pub colour: Rgb,
    pub opacity: f32,
}

/// What a [`Mark`] looks like.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Disc {
        radius: f32,
    },
    Ring {
        radius: f32,
        width: f32,
    },
    /// Each line is centred, and the mark's middle is that of the first.
    Text {
        text: String,
        size: f32,
        plate: Option<Rgb>,
    },
}

impl Mark {
    /// A smaller cell has no room for a number.
    pub const MIN_CELL_FOR_WHY: f64 = 14.0;

    fn solid(middle: Offset, shape: Shape, colour: Rgb) -> Self {
        Self { middle, shape, colour, opacity: 1.0 }
    }

    /// With its place measured from `origin`. Returns the place that it takes.
    pub fn paint(&self, painter: &Painter, origin: Pos2) -> egui::Rect {
        let middle = origin + vec2(self.middle.x as f32, self.middle.y as f32);
        let faded = |[red, green, blue]: Rgb, opacity| {
            Color32::from_rgb(red, green, blue).gamma_multiply(opacity)
        };
        let colour = faded(self.colour, self.opacity);
        let shape = match self.shape {
            Shape::Disc { radius } => egui::Shape::circle_filled(middle, radius, colour),
            Shape::Ring { radius, width } => {
                egui::Shape::circle_stroke(middle, radius, (width, colour))
            }
            Shape::Text { ref text, size, plate } => {
                let galley = painter.layout_job(centred_text(text, size, colour));
                let top = middle - vec2(0.0, galley.rows[0].height() / 2.0);
                let margin = Vec2::from(Self::plate_margin(size));
                let place = galley.rect.translate(top.to_vec2()).expand2(margin);
                if let Some(plate) = plate {
                    painter.rect_filled(place, margin.x, faded(plate, self.plate_opacity()));
                }
                painter.galley(top, galley, colour);
                return place;
            }
        };
        let place = shape.visual_bounding_rect();
        painter.add(shape);
        place
    }

    pub fn plate_opacity(&self) -> f32 {
        self.opacity * (1.0 - PLATE_CLARITY)
    }

    /// How far a plate reaches past text of this size, sideways and up and down. The first is also the
    /// radius of its corners.
    pub fn plate_margin(size: f32) -> [f32; 2] {
        [0.3 * size, 0.08 * size]
    }
}

/// Black or white.
fn readable_on(colour: Rgb) -> Rgb {
    if super::palette::brightness(colour) > 140.0 { [0; 3] } else { [255; 3] }
}

/// A cell about to be born gets a ring, and one about to die a disc, so the two differ in more than
/// colour.
pub fn emblem(middle: Offset, side: f32, states: [u8; 2], palette: &Palette) -> Option<Mark> {
    let ring = Shape::Ring { radius: 0.36 * side, width: (0.06 * side).max(1.5) };
    match states {
        [0, 1] => Some(Mark::solid(middle, ring, palette.birth)),
        [0, _] | [_, 1] => None,
        _ => Some(Mark::solid(middle, Shape::Disc { radius: 0.4 * side }, palette.death)),
    }
}

/// "Show why": each cell's live neighbours and its fate, or under a rule table its next state.
pub fn why_marks(fates: &[Fate], rule: &Rule, camera: &Camera, palette: &Palette) -> Vec<Mark> {
    let (side, mut marks) = (camera.points_per_cell() as f32, Vec::new());
    for &Fate { cell, neighbours, state, next_state, .. } in fates {
        let middle = camera.place_within(cell, [0.5; 2]);
        match rule.rule_table() {
            Some(table) if next_state != state => {
                let (colour, radius) = (table.legend.colour(next_state), 0.2 * side);
                marks.push(Mark::solid(middle, Shape::Disc { radius }, colour));
                let outline = Shape::Ring { radius, width: 1.0 };
                marks.push(Mark::solid(middle, outline, readable_on(colour)));
            }
            // A cell that is already dying pays its neighbours no heed.
            None if state <= 1 => {
                let (colour, opacity) = match [state, next_state] {
                    [0, 1] => (palette.birth, 1.0),
                    [0, _] => (readable_on(palette.empty), 0.45),
                    [_, 1] => (readable_on(palette.alive), 1.0),
                    _ => (readable_on(palette.death), 1.0),
                };
                let text = neighbours.to_string();
                // Few sizes keep the font's atlas small through a zoom.
                let size =
                    (side * (1.2 / text.len() as f32).min(0.56) / 2.0).round().max(2.0) * 2.0;
                marks.extend(emblem(middle, side, [state, next_state], palette));
                let shape = Shape::Text { text, size, plate: None };
                marks.push(Mark { middle, shape, colour, opacity });
            }
            _ => {}
        }
    }
    marks
}

/// A label that is at this cell so many generations after the start: once for each lap of a torus that
/// is in view.
pub fn label_marks(
    label: &Label,
    cell: [f64; 2],
    generations: f64,
    camera: &Camera,
    palette: &Palette,
) -> Vec<Mark> {
    let zoom = camera.points_per_cell();
    let (size, opacity) = (label.size_at(zoom).min(LABEL_SIZES[1]), label.opacity_at(zoom) as f32);
    let is_near = cell.iter().all(|it| it.abs() <= crate::grid::MAX_COORDINATE as f64);
    if !label.shows_after(generations) || size < LABEL_SIZES[0] || opacity == 0.0 || !is_near {
        return Vec::new();
    }
    let whole = Point::from(cell.map(|it| it.floor() as i64));
    let reach = (size * label.text.chars().count() as f64 / zoom).min(1e15) as i64;
    let mark = |lap| {
        let middle = camera.place_within(whole + lap, cell.map(|it| it - it.floor() + 0.5));
        let (text, size) = (label.text.clone(), size.round() as f32);
        let shape = Shape::Text { text, size, plate: Some(palette.empty) };
        Mark { middle, shape, colour: palette.label, opacity }
    };
    let laps = camera.laps_in_view(Rect::from_corners(whole, whole).grown(reach));
    laps.into_iter().map(mark).collect()
}

/// The layout of a [`Shape::Text`], about its middle from left to right.
pub(super) fn centred_text(text: &str, size: f32, colour: Color32) -> LayoutJob {
    let job = LayoutJob::simple(text.to_owned(), FontId::proportional(size), colour, f32::INFINITY);
    LayoutJob { halign: Align::Center, ..job }
}
