//! Drawing the workbench's worlds, for the window and for files.

use super::{App, Outcome};
use crate::engine::GpuEngine;
use crate::gpu::Gpu;
use crate::grid::Size;
use crate::view::{Camera, Drawing, Look, Offset, Palette, Renderer, Stamp, Traces, Viewport};
use crate::world::{Rival, World};

/// In points.
const MINIMAP_SIDES: [f64; 2] = [36.0, 150.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Main,
    Rival,
    Minimap,
}

pub struct Studio {
    renderer: Renderer,
    /// For the main world and the rival.
    traces: [Traces; 2],
    /// Of the window.
    pub pixels_per_point: f64,
}

impl Studio {
    pub fn new(gpu: &Gpu) -> Self {
        Self { renderer: Renderer::new(gpu), traces: Default::default(), pixels_per_point: 1.0 }
    }
}

impl App {
    pub fn palette(&self) -> &'static Palette {
        self.settings.look.theme.palette()
    }

    /// From left to right.
    pub fn sights(&self) -> &'static [Sight] {
        if self.rival.is_some() { &[Sight::Main, Sight::Rival] } else { &[Sight::Main] }
    }

    fn world_in(&self, sight: Sight) -> &World<GpuEngine> {
        self.rival.as_ref().filter(|_| sight == Sight::Rival).map_or(self.world(), Rival::world)
    }

    pub fn camera_for(&self, sight: Sight) -> Camera {
        let minimap = self.minimap().filter(|_| sight == Sight::Minimap);
        minimap.unwrap_or_else(|| self.camera.with_lattice(self.world_in(sight).rule().lattice()))
    }

    /// A camera on the whole grid, or on all the cells of an open one. None while the view has all that.
    pub fn minimap(&self) -> Option<Camera> {
        let (grid, view) = (self.world().grid(), self.camera.cells_in_view());
        let whole =
            if grid.is_bounded() { grid.rect() } else { self.live.count()?.census.extent? };
        let is_in_view =
            self.camera.laps_in_view(whole).iter().any(|&it| view.encloses(whole.translated(it)));
        let is_all_round = !grid.laps().contains(&0) && view.size.holds(whole.size);
        if !self.settings.minimap || is_in_view || is_all_round {
            return None;
        }
        let side = whole.size.width.max(whole.size.height).max(view.size.width);
        let whole = if grid.is_bounded() {
            whole
        } else {
            whole.resized(Size::new(side + side / 8, side + side / 8))
        };
        let extent = self.camera.lattice().extent(whole.size.sides().map(|side| side as f64));
        let [least, most] = MINIMAP_SIDES;
        let [width, height] =
            extent.map(|side| (most * side / extent[0].max(extent[1])).max(least).round());
        let mut camera =
            Camera::new(grid, Offset::new(width, height)).with_lattice(self.camera.lattice());
        camera.frame_exactly(whole);
        Some(camera)
    }

    pub fn drawing(&self, sight: Sight, viewport: Viewport) -> Drawing {
        let look = match sight {
            Sight::Minimap => Look {
                theme: self.settings.look.theme,
                grid_lines: false,
                seam: false,
                ..Look::default()
            },
            // The marks need plain cells to stand out against.
            _ if self.showing.why && self.can_show_why() => {
                Look { ages: false, trails: false, ..self.settings.look }
            }
            _ => self.settings.look,
        };
        let (engine, traces) = (
            self.world_in(sight).engine(),
            &self.studio.traces[usize::from(sight == Sight::Rival)],
        );
        self.studio.renderer.drawing(engine, &self.camera_for(sight), viewport, look, traces)
    }

    pub(super) fn update_traces(&mut self) -> Outcome {
        if !self.settings.look.needs_traces() {
            self.studio.traces = Default::default();
            return Ok(());
        }
        let start = self.live.timeline().start_id();
        let main = (self.live.world(), self.live.generation(), self.live.revision());
        let rival =
            self.rival.as_ref().map(|it| (it.world(), it.world().generation(), it.revision()));
        // A late census changes the view from far away, and nothing else.
        let counted = self.live.count().map_or(0, |count| count.revision);
        for (traces, (world, generation, revision)) in
            self.studio.traces.iter_mut().zip([main].into_iter().chain(rival))
        {
            let camera = self.camera.with_lattice(world.rule().lattice());
            let stamp = Stamp { start, generation, revision: revision + counted };
            traces.update(&self.studio.renderer, world.engine(), &camera, stamp)?;
        }
        Ok(())
    }
}
