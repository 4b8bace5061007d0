//! The ages and trails of the cells in view. They count frames and not generations, so they cost by
//! the screen, whatever the grid and the speed.

use super::camera::Sightline;
use super::renderer::{Role, TraceMap};
use super::{Camera, Drawing, Look, Offscreen, Renderer, Viewport};
use crate::engine::gpu::CellTextures;
use crate::gpu::GpuError;
use crate::grid::{BigPoint, Grid, Lattice};
use crate::number::BigCount;
use crate::rule::Rule;

/// How much of a trail is left after a frame.
const TRAIL_KEPT: f32 = 0.92;
/// Spare texels on each side of the view.
const MARGIN: u32 = 2;

/// Which cells a world has on show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    /// Traces are not carried from one start to another.
    pub start: u64,
    pub generation: BigCount,
    pub revision: u64,
}

/// The cells that the texels stand for.
#[derive(PartialEq)]
struct Cover {
    /// A texel is 2 to this power cells long, which is at least a point.
    shift: u32,
    /// The cell at the top-left corner of the middle texel.
    middle: BigPoint,
    size: [u32; 2],
}

impl Cover {
    fn of(camera: &Camera) -> Self {
        let shift = (-camera.points_per_cell().log2()).ceil().max(0.0) as u32;
        let (centre, reach) = (camera.sightline().centre, camera.reach());
        let half = reach.map(|cells| (cells / f64::from(shift).exp2()) as u32 + MARGIN);
        Self {
            shift,
            middle: BigPoint(centre.0.map(|at| at >> shift << shift)),
            size: half.map(|half| 2 * half),
        }
    }

    /// What a renderer must look at to make a pixel of each texel.
    fn sightline(&self) -> Sightline {
        Sightline {
            centre: self.middle.clone(),
            fractions: [0.0; 2],
            points_per_cell: f64::from(self.shift).exp2().recip(),
            lattice: Lattice::Squares,
        }
    }

    /// Where the pixels of a viewport lie among the texels.
    fn map(&self, sight: &Sightline, viewport: Viewport, grid: Grid) -> TraceMap {
        let texels_per_cell = f64::from(self.shift).exp2().recip();
        let scale = texels_per_cell / (sight.points_per_cell * viewport.pixels_per_point);
        let in_texels = |pixels: [f64; 2]| sight.lattice.position_of(pixels.map(|it| it * scale));
        let to_middle = in_texels(viewport.middle());
        let corner = [0, 1].map(|axis| {
            let mut away = (&sight.centre - &self.middle).to_f64()[axis];
            // The camera's coordinates jump as it crosses a seam.
            if let lap @ 1.. = grid.laps()[axis] {
                away = (away + (lap / 2) as f64).rem_euclid(lap as f64) - (lap / 2) as f64;
            }
            (away + sight.fractions[axis]) * texels_per_cell + f64::from(self.size[axis] / 2)
                - to_middle[axis]
        });
        let [lean, rows] = in_texels([0.0, 1.0]);
        TraceMap {
            corner: corner.map(|it| it as f32),
            stride: [scale as f32, rows as f32],
            size: self.size.map(|side| side as f32),
            lean: lean as f32,
        }
    }
}

struct TraceTexture {
    texture: Offscreen,
    cover: Cover,
    stamp: Stamp,
}

/// The ages and trails of one view. Two views' traces also tell where their cells differ.
#[derive(Default)]
pub struct Traces {
    kept: Option<TraceTexture>,
    spare: Option<Offscreen>,
}

impl Traces {
    /// Call for each frame, before it is drawn.
    pub fn update(
        &mut self,
        renderer: &Renderer,
        cells: &CellTextures,
        camera: &Camera,
        stamp: Stamp,
    ) -> Result<(), GpuError> {
        let cover = Cover::of(camera);
        self.kept
            .take_if(|it| it.stamp.start != stamp.start || it.stamp.generation > stamp.generation);
        if self.kept.as_ref().is_some_and(|kept| (&kept.cover, &kept.stamp) == (&cover, &stamp)) {
            return Ok(());
        }
        let (sight, viewport) = (&cover.sightline(), Viewport::whole(cover.size));
        let (ageing, trail_kept) = match &self.kept {
            Some(kept) if kept.cover.shift != cover.shift => (0.0, 0.0),
            Some(kept) if kept.stamp.generation < stamp.generation => (1.0, TRAIL_KEPT),
            _ => (0.0, 1.0),
        };
        let (role, old) =
            (Role::Keeping { ageing, trail_kept }, self.source(self, sight, viewport, cells.grid));
        let drawing = renderer.prepare(cells, sight, viewport, Look::default(), role, old)?;
        // Sizes are rounded up, so that a zoom seldom needs a new texture.
        let limit = cells.gpu.summary.max_texture_side;
        let size = cover.size.map(|side| side.next_multiple_of(256).min(limit));
        let spare = self.spare.take().filter(|spare| spare.size() == size);
        let texture = spare.map_or_else(|| Offscreen::new(&cells.gpu, size), Ok)?;
        texture.draw(&[drawing.within(size)], [0; 3])?;
        self.spare =
            self.kept.replace(TraceTexture { texture, cover, stamp }).map(|old| old.texture);
        Ok(())
    }

    /// This texture and the other's, if they stand for the same cells, and else this one twice.
    fn source(
        &self,
        other: &Self,
        sight: &Sightline,
        viewport: Viewport,
        grid: Grid,
    ) -> Option<([wgpu::TextureView; 2], TraceMap)> {
        let own = self.kept.as_ref()?;
        let other = other.kept.as_ref().filter(|it| it.cover == own.cover).unwrap_or(own);
        Some(([own, other].map(|it| it.texture.view()), own.cover.map(sight, viewport, grid)))
    }
}

impl Renderer {
    /// With `compared`, the cells that differ from those of that view are marked.
    pub fn drawing(
        &self,
        (cells, rule): (&CellTextures, &Rule),
        camera: &Camera,
        viewport: Viewport,
        look: Look,
        traces: &Traces,
        compared: Option<&Traces>,
    ) -> Result<Drawing, GpuError> {
        let source =
            traces.source(compared.unwrap_or(traces), &camera.sightline(), viewport, cells.grid);
        let source = source.filter(|_| look.needs_traces() || compared.is_some());
        self.prepare(cells, &camera.sightline(), viewport, look, Role::Picture(rule), source)
    }
}
