//! A still as SVG.

use std::collections::BTreeMap;

use anyhow::ensure;

use crate::grid::{Cells, Lattice, Point, Rect, Size};
use crate::view::{Camera, Look, Mark, MarkLayer, Rgb, Shape, Typesetter};
use crate::words::grouped;
use crate::world::World;

/// With more, the programs that open it would crawl.
const MAX_SHAPES: usize = 1_000_000;
const MAX_CELLS_IN_VIEW: u64 = 1 << 26;
const FONTS: &str = "Ubuntu, Helvetica, Arial, sans-serif";
/// From the middle of a line of text down to its baseline, as a share of its size.
const BASELINE: f32 = 0.35;

/// An SVG file that is being put together.
pub struct Svg {
    text: String,
    look: Look,
    shapes: usize,
    frames: usize,
}

impl Svg {
    pub fn new([width, height]: [u32; 2], look: Look) -> Self {
        let text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"{FONTS}\" text-anchor=\"middle\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            hex(look.theme.palette().empty)
        );
        Self { text, look, shapes: 0, frames: 0 }
    }

    pub fn add_frame(
        &mut self,
        world: &World,
        camera: &Camera,
        layer: &MarkLayer,
        fonts: &Typesetter,
    ) -> anyhow::Result<()> {
        let view = camera.cells_in_view();
        let too_much = || {
            format!(
                "SVG may have up to {} runs of cells, in a view of up to 8192×8192; write a .png",
                grouped(MAX_SHAPES as u64)
            )
        };
        ensure!(
            view.size.area() <= MAX_CELLS_IN_VIEW && camera.all_cells_in_view().is_near(),
            too_much()
        );
        let (palette, mut paths) = (self.look.theme.palette(), BTreeMap::<u8, String>::new());
        for run in cells_in(world, view)?.runs() {
            self.shapes += 1;
            ensure!(self.shapes <= MAX_SHAPES, too_much());
            paths.entry(run.state).or_default().push_str(&outline(run.rect(), camera));
        }
        let ([width, height], id) = (layer.viewport.size.map(f64::from), self.frames);
        let [x, y] = layer.viewport.middle();
        self.frames += 1;
        let frame = format!(
            "x=\"{}\" y=\"{}\" width=\"{width}\" height=\"{height}\"",
            -width / 2.0,
            -height / 2.0
        );
        self.text += &format!(
            "<g transform=\"translate({x} {y})\">\n<clipPath id=\"frame{id}\"><rect {frame}/></clipPath>\n<g clip-path=\"url(#frame{id})\">\n"
        );
        let grid = world.grid();
        let is_endless = |axis: usize| grid.laps()[axis] > 0 || grid.sides()[axis].is_none();
        let shown = if is_endless(0) && is_endless(1) {
            Some(view)
        } else {
            view.intersection(grid.bounds())
        };
        if shown != Some(view) {
            let inside = shown.map(|it| parallelogram(it, camera)).unwrap_or_default();
            self.text += &format!("<rect {frame} fill=\"{}\"/>\n", hex(palette.outside));
            self.text += &format!("<path fill=\"{}\" d=\"{inside}\"/>\n", hex(palette.empty));
        }
        for (state, path) in paths {
            self.text += &format!(
                "<path fill=\"{}\" d=\"{path}\"/>\n",
                hex(palette.of_state(state, world.rule()))
            );
        }
        let strength = self.look.grid_line_opacity(camera.points_per_cell());
        if let Some(shown) = shown.filter(|_| strength > 0.0) {
            let (colour, path) = (hex(palette.grid_line), grid_lines(shown, camera));
            self.text += &format!(
                "<path fill=\"none\" stroke=\"{colour}\" stroke-opacity=\"{strength:.2}\" d=\"{path}\"/>\n"
            );
        }
        self.text.extend(layer.marks.iter().map(|mark| element(mark, fonts)));
        self.text += "</g>\n</g>\n";
        Ok(())
    }

    pub fn finish(self, layer: &MarkLayer, fonts: &Typesetter) -> String {
        let ([x, y], texts) = (
            layer.viewport.middle(),
            String::from_iter(layer.marks.iter().map(|it| element(it, fonts))),
        );
        format!("{}<g transform=\"translate({x} {y})\">\n{texts}</g>\n</svg>\n", self.text)
    }
}

/// The view may go round a torus any number of times.
fn cells_in(world: &World, view: Rect) -> anyhow::Result<Cells> {
    let (lap, mut cells) = (world.grid().once_round(view), Cells::default());
    let (once, laps) = (world.copy(lap)?.cells, world.grid().laps());
    let count = |axis: usize| {
        if laps[axis] > 0 { view.size.sides()[axis] / laps[axis] as u64 + 3 } else { 1 }
    };
    for Point { x, y } in Rect::centred(Size::new(count(0) * 2 - 1, count(1) * 2 - 1)).cells() {
        let place = lap.translated(Point::new(x * laps[0], y * laps[1]));
        if place.intersection(view).is_some() {
            once.translated(place.top_left).inside(view).runs().for_each(|run| cells.set_run(run));
        }
    }
    Ok(cells)
}

fn point(camera: &Camera, cell: Point, past: [f64; 2]) -> String {
    let place = camera.place_within(cell, past);
    format!("{} {}", short(place.x), short(place.y))
}

fn parallelogram(area: Rect, camera: &Camera) -> String {
    let [width, height] = area.size.sides().map(|side| side as f64);
    let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
    format!("M{}z", corners.map(|it| point(camera, area.top_left, it)).join("L"))
}

/// In sixths of a column and a row.
const HEXAGON: [[f64; 2]; 6] =
    [[1.0, -1.0], [5.0, 1.0], [7.0, 5.0], [5.0, 7.0], [1.0, 5.0], [-1.0, 1.0]];

fn outline(area: Rect, camera: &Camera) -> String {
    let hexagon = |cell| {
        format!(
            "M{}z",
            HEXAGON.map(|it| point(camera, cell, it.map(|sixths| sixths / 6.0))).join("L")
        )
    };
    match camera.lattice() {
        Lattice::Squares => parallelogram(area, camera),
        Lattice::Hexagons => area.cells().map(hexagon).collect(),
    }
}

fn grid_lines(area: Rect, camera: &Camera) -> String {
    if camera.lattice() == Lattice::Hexagons {
        return outline(area, camera);
    }
    let [width, height] = area.size.sides();
    let columns = (0..=width).map(|x| [[x, 0], [x, height]]);
    let line = |ends: [[u64; 2]; 2]| {
        format!(
            "M{}",
            ends.map(|end| point(camera, area.top_left, end.map(|it| it as f64))).join("L")
        )
    };
    columns.chain((0..=height).map(|y| [[0, y], [width, y]])).map(line).collect()
}

fn element(mark: &Mark, fonts: &Typesetter) -> String {
    let (x, y, colour) = (short(mark.middle.x), short(mark.middle.y), hex(mark.colour));
    let circle = |radius: f32| format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\"", short(radius));
    match &mark.shape {
        Shape::Disc { radius } => format!("{} fill=\"{colour}\"/>\n", circle(*radius)),
        Shape::Ring { radius, width } => {
            format!(
                "{} fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\"/>\n",
                circle(radius + width / 2.0),
                short(*width)
            )
        }
        Shape::Text { text, size, plate } => {
            let ([width, height], lines) =
                (fonts.wrap(text, *size, f32::INFINITY).1, text.split('\n'));
            let (pitch, [side, top]) =
                (height / lines.clone().count() as f32, Mark::plate_margin(*size));
            let plate = plate.map(|plate| {
                let [left, top, width, height] = [
                    x as f32 - width / 2.0 - side,
                    y as f32 - pitch / 2.0 - top,
                    width + 2.0 * side,
                    height + 2.0 * top,
                ].map(short);
                format!(
                    "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"{}\" fill=\"{}\" opacity=\"{}\"/>\n",
                    short(side), hex(plate), short(mark.plate_opacity())
                )
            });
            let line = |(row, line): (usize, &str)| {
                let y = short(y as f32 + row as f32 * pitch + BASELINE * size);
                let opacity = short(mark.opacity);
                format!(
                    "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\" opacity=\"{opacity}\">{}</text>\n",
                    escaped(line)
                )
            };
            plate.into_iter().chain(lines.enumerate().map(line)).collect()
        }
    }
}

/// XML has no way to write most control characters, or the last two of the first plane.
fn escaped(text: &str) -> String {
    let text =
        text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// To two decimal places, which print with no more digits than they need.
fn short(number: impl Into<f64>) -> f64 {
    (number.into() * 100.0).round() / 100.0 + 0.0
}
