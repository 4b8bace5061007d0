//! Drawing the tabs, for the window and for files.

use std::collections::HashMap;

use super::{Tab, Tabs};
use crate::app::worker::TabId;
use crate::engine::EngineError;
use crate::engine::gpu::CellTextures;
use crate::gpu::{AdapterSummary, Gpu, GpuError};
use crate::grid::Lattice;
use crate::view::{
    Camera, Drawing, Look, Mark, MarkLayer, MarkRenderer, Offscreen, Renderer, Stamp, Traces,
    Viewport, label_marks, why_marks,
};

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
    pub shows_why: bool,
    pub shows_labels: bool,
}

/// What the window's thread keeps on the graphics device.
pub struct RenderState {
    pub adapter: AdapterSummary,
    /// Of the window.
    pub pixels_per_point: f64,
    /// None while the device is being replaced, as is the next.
    renderer: Option<Renderer>,
    marks: Option<MarkRenderer>,
    traces: HashMap<TabId, Traces>,
}

impl RenderState {
    pub(super) fn new(gpu: &Gpu, pixels_per_point: f64) -> Result<Self, GpuError> {
        Ok(Self {
            adapter: gpu.summary.clone(),
            pixels_per_point,
            renderer: Some(Renderer::new(gpu)?),
            marks: Some(MarkRenderer::new(gpu)),
            traces: HashMap::new(),
        })
    }

    pub fn gpu(&self) -> Result<&Gpu, EngineError> {
        self.renderer.as_ref().map(Renderer::gpu).ok_or(EngineError::NoDevice)
    }

    pub(super) fn leave_device(&mut self) {
        (self.renderer, self.marks, self.traces) = Default::default();
    }

    /// A frame may be of a device that has since been left.
    pub(super) fn can_draw(&self, cells: &CellTextures) -> bool {
        self.gpu().is_ok_and(|gpu| cells.gpu.is(gpu))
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
            let (Some(renderer), Some(cells)) = (&self.renderer, &tab.frame.textures[0]) else {
                continue;
            };
            let (start, generation) = (tab.status().start_id, tab.status().generation.clone());
            let stamp = Stamp { start, generation, revision: tab.frame_number };
            self.traces.entry(tab.id).or_default().update(renderer, cells, &camera, stamp)?;
        }
        Ok(())
    }

    /// None until the worker has sent the view's cells, or if there is no memory to draw them.
    pub(super) fn drawing(
        &self,
        tabs: &Tabs,
        view: ViewId,
        viewport: Viewport,
        style: Style,
    ) -> Option<Drawing> {
        let (renderer, camera) = (self.renderer.as_ref()?, view.camera(tabs)?);
        let none = Traces::default();
        let ViewId::Tab(id) = view else {
            let look =
                Look { theme: style.look.theme, grid_lines: false, seam: false, ..Look::default() };
            let cells = (tabs.active().frame.textures[1].as_deref()?, &tabs.active().status().rule);
            return renderer.drawing(cells, &camera, viewport, look, &none, None).ok();
        };
        let other = tabs.shown().find(|tab| tab.id != id && style.marks_differences);
        let compared = other.and_then(|other| self.traces.get(&other.id));
        let (tab, traces) = (tabs.get(id)?, self.traces.get(&id).unwrap_or(&none));
        let cells = (tab.frame.textures[0].as_deref()?, &tab.status().rule);
        renderer.drawing(cells, &camera, viewport, style.look, traces, compared).ok()
    }

    /// In pixels, for a picture of what is on show.
    pub(super) fn picture_size(&self, tabs: &Tabs, pixels_per_point: f64) -> [u32; 2] {
        let (view, most) = (tabs.active().camera.view_size(), self.adapter.max_texture_side);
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
    ) -> Result<Offscreen, EngineError> {
        self.update_traces(tabs, style)?;
        let count = tabs.shown().count() as u32;
        let each = (width - (count - 1) * GAP_PIXELS) / count;
        let (mut drawings, mut layers) = (Vec::new(), Vec::new());
        for (index, tab) in (0..).zip(tabs.shown()) {
            let viewport = Viewport {
                corner: [index * (width - each), 0],
                size: [each, height],
                pixels_per_point,
            };
            drawings.extend(self.drawing(tabs, ViewId::Tab(tab.id), viewport, style));
            layers.push(MarkLayer { viewport, marks: marks_of(tab, &tabs.camera_of(tab), style) });
        }
        let screen = Offscreen::new(self.gpu()?, size)?;
        screen.draw(&drawings, style.look.theme.palette().seam)?;
        self.marks.iter_mut().try_for_each(|marks| marks.draw(&screen, &layers))?;
        Ok(screen)
    }
}

fn marks_of(tab: &Tab, camera: &Camera, style: Style) -> Vec<Mark> {
    let (status, palette) = (tab.status(), style.look.theme.palette());
    let fates = if style.shows_why { &status.answers.fates[..] } else { &[] };
    let (mut marks, viewer) =
        (why_marks(fates, &status.rule, camera, palette), &status.state.viewer);
    for label in viewer.labels.iter().filter(|_| style.shows_labels) {
        marks.extend(label_marks(
            label,
            label.cell_after(status.age(), viewer.track),
            status.age(),
            camera,
            palette,
        ));
    }
    marks
}
