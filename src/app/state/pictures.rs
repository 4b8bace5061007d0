//! Drawing the tabs, for the window and for files.

use std::collections::HashMap;

use super::{Tab, Tabs};
use crate::app::worker::TabId;
use crate::engine::gpu::CellTextures;
use crate::gpu::{Gpu, GpuError};
use crate::grid::Lattice;
use crate::view::{Camera, Drawing, Look, Offscreen, Renderer, Stamp, Traces, Viewport};

/// Between two tabs in a picture.
const GAP_PIXELS: u32 = 2;

/// A place in the window where cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewId {
    Tab(TabId),
    /// Of the active tab.
    Minimap,
}

impl ViewId {
    pub fn camera(self, tabs: &Tabs) -> Option<Camera> {
        match self {
            Self::Tab(id) => Some(tabs.camera_of(tabs.get(id)?)),
            Self::Minimap => tabs.active().minimap(),
        }
    }
}

/// How the tabs on show are drawn just now.
#[derive(Clone, Copy)]
pub struct Style {
    pub look: Look,
    pub marks_differences: bool,
}

/// What the window's thread keeps on the graphics device.
pub struct RenderState {
    pub gpu: Gpu,
    /// Of the window.
    pub pixels_per_point: f64,
    renderer: Renderer,
    traces: HashMap<TabId, Traces>,
}

impl RenderState {
    pub(super) fn new(gpu: &Gpu, pixels_per_point: f64) -> Self {
        Self {
            gpu: gpu.clone(),
            pixels_per_point,
            renderer: Renderer::new(gpu),
            traces: HashMap::new(),
        }
    }

    /// A frame may be of a device that has since been replaced.
    fn cells<'a>(&self, tab: &'a Tab, view: usize) -> Option<&'a CellTextures> {
        tab.frame.textures[view].as_deref().filter(|cells| cells.gpu.is(&self.gpu))
    }

    /// Call for each frame, before it is drawn.
    pub(super) fn update_traces(&mut self, tabs: &Tabs, style: Style) -> Result<(), GpuError> {
        let are_needed = style.look.needs_traces() || style.marks_differences;
        self.traces.retain(|&id, _| are_needed && tabs.is_shown(id));
        // Two sides are compared texel by texel, so both take in as much as hexagons need.
        let mut lattices = tabs.shown().map(|tab| tab.status().rule.lattice());
        let lattice = lattices.find(|&it| it == Lattice::Hexagons).unwrap_or_default();
        let camera = tabs.active().camera.with_lattice(lattice);
        for tab in tabs.shown().filter(|_| are_needed) {
            let Some(cells) = self.cells(tab, 0) else { continue };
            let (start, generation) = (tab.status().start_id, tab.status().generation.clone());
            let stamp = Stamp { start, generation, revision: tab.frame_number };
            self.traces.entry(tab.id).or_default().update(&self.renderer, cells, &camera, stamp)?;
        }
        Ok(())
    }

    /// None until the worker has sent the view's cells.
    pub(super) fn drawing(
        &self,
        tabs: &Tabs,
        view: ViewId,
        viewport: Viewport,
        style: Style,
    ) -> Option<Drawing> {
        let (camera, none) = (view.camera(tabs)?, Traces::default());
        let ViewId::Tab(id) = view else {
            let look =
                Look { theme: style.look.theme, grid_lines: false, seam: false, ..Look::default() };
            let cells = (self.cells(tabs.active(), 1)?, &tabs.active().status().rule);
            return Some(self.renderer.drawing(cells, &camera, viewport, look, &none, None));
        };
        let other = tabs.shown().find(|tab| tab.id != id && style.marks_differences);
        let compared = other.and_then(|other| self.traces.get(&other.id));
        let (tab, traces) = (tabs.get(id)?, self.traces.get(&id).unwrap_or(&none));
        let cells = (self.cells(tab, 0)?, &tab.status().rule);
        Some(self.renderer.drawing(cells, &camera, viewport, style.look, traces, compared))
    }

    /// In pixels, for a picture of what is on show.
    pub(super) fn picture_size(&self, tabs: &Tabs, pixels_per_point: f64) -> [u32; 2] {
        let (view, most) = (tabs.active().camera.view_size(), self.gpu.summary.max_texture_side);
        let sides = [view.x * tabs.shown().count() as f64, view.y];
        sides.map(|side| ((side * pixels_per_point).round() as u32).clamp(8, most))
    }

    /// Starts drawing what is on show. Fetching it, which waits, is left to another thread.
    pub(super) fn picture(
        &mut self,
        tabs: &Tabs,
        style: Style,
        size @ [width, height]: [u32; 2],
        pixels_per_point: f64,
    ) -> Result<Offscreen, GpuError> {
        self.update_traces(tabs, style)?;
        let count = tabs.shown().count() as u32;
        let each = (width - (count - 1) * GAP_PIXELS) / count;
        let drawing = |(index, tab): (u32, &Tab)| {
            let viewport = Viewport {
                corner: [index * (width - each), 0],
                size: [each, height],
                pixels_per_point,
            };
            self.drawing(tabs, ViewId::Tab(tab.id), viewport, style)
        };
        let drawings: Vec<_> = (0..).zip(tabs.shown()).filter_map(drawing).collect();
        let screen = Offscreen::new(&self.gpu, size);
        screen.draw(&drawings, style.look.theme.palette().seam).map(|()| screen)
    }
}
