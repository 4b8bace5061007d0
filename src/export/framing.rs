//! The camera of a picture, whose view is one frame at a pixel a point.

use anyhow::ensure;

use super::Options;
use crate::format::viewer::Label;
use crate::grid::{BigPoint, BigRect, Grid, Lattice, Size};
use crate::view::{Camera, Mark, Offset};

const USUAL_SIZE: [f64; 2] = [800.0, 600.0];
/// A strip's frames share about this width.
const STRIP_WIDTH: f64 = 1600.0;

/// A view of all of a bounded grid, or else one with room around these cells.
pub fn uncropped(
    grid: Grid,
    lattice: Lattice,
    cells: Option<BigRect>,
    options: &Options,
) -> Camera {
    let [width, height] = match options.image_size {
        Some(size) => size.sides().map(|side| side as f64),
        None if grid.is_bounded() => {
            let extent = lattice.extent(grid.size.sides().map(|side| side as f64));
            extent.map(|side| (side * whole_scale(extent, USUAL_SIZE)).round().max(1.0))
        }
        None => USUAL_SIZE,
    };
    let mut camera = Camera::new(grid, Offset::new(width, height)).with_lattice(lattice);
    match grid.is_bounded() {
        true => camera.frame_exactly(grid.rect().into()),
        false => camera.frame_cells(cells, 0),
    }
    camera
}

/// A view of just this area, for a page with so many frames in a row.
pub fn cropped(
    grid: Grid,
    lattice: Lattice,
    area: &BigRect,
    columns: u64,
    options: &Options,
) -> anyhow::Result<Camera> {
    let mut extent = lattice.extent(area.lengths());
    // The tips of hexagons reach into the next rows.
    extent[1] += if lattice == Lattice::Hexagons { lattice.row_height() / 3.0 } else { 0.0 };
    let asked = options.image_size.map(|it| it.sides().map(|side| side as f64));
    let room = asked.unwrap_or([USUAL_SIZE[0].min(STRIP_WIDTH / columns as f64), USUAL_SIZE[1]]);
    let least = if options.shows_why { Mark::MIN_CELL_FOR_WHY } else { 0.0 };
    let most = Options::MAX_CELL_SIZE.into();
    // A cell keeps a pixel of its own for as long as the picture can grow.
    let largest = asked.unwrap_or([Options::LONGEST_SIDE as f64 / 2.0 / columns as f64; 2]);
    let usual =
        whole_scale(extent, room).max(whole_scale(extent, largest).min(1.0)).clamp(least, most);
    let scale = options.cell_size.map_or(usual, f64::from);
    let needed = extent.map(|side| (side * scale).round().max(1.0));
    let [width, height] = asked.unwrap_or(needed);
    let needed = Size::from(needed.map(|side| side as u64));
    Options::check_size(needed)?;
    ensure!(
        options.image_size.is_none_or(|size| size.holds(needed)),
        "at {scale} pixels a cell, the picture needs a size of {needed}"
    );

    let mut camera = Camera::new(grid, Offset::new(width, height)).with_lattice(lattice);
    let (cell, fraction) = area.middle();
    camera.look_at(cell, fraction, scale);
    // The cells' edges must fall between pixels.
    let corner = camera.place_of_far(&camera.sightline().centre);
    let [x, y] = [corner.x + width / 2.0, corner.y + height / 2.0].map(|it| it - it.round());
    camera.pan(Offset::new(x, y));
    Ok(camera)
}

/// The largest that fits, in whole pixels a cell if it is one or more.
fn whole_scale(extent: [f64; 2], room: [f64; 2]) -> f64 {
    let scale = (room[0] / extent[0]).min(room[1] / extent[1]);
    if scale >= 1.0 { scale.floor() } else { scale }
}

/// About the cells that a label covers, with its first line's middle at this one.
pub fn box_of(label: &Label, [x, y]: [f64; 2]) -> BigRect {
    let height = label.size / label.zoom;
    let longest = label.text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let (half, lines) = (0.3 * height * (longest + 1) as f64, label.text.lines().count() as f64);
    let [first, last] =
        [[x - half, y - 0.7 * height], [x + half, y + (1.2 * lines - 0.5) * height]];
    BigRect {
        first: BigPoint::from_f64(first.map(f64::floor)),
        last: BigPoint::from_f64(last.map(f64::ceil)),
    }
}
