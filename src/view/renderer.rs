//! The render pass.

use std::cell::RefCell;
use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};

use super::chart::Chart;
use super::sheet::{Sheet, SheetAxis, Source};
use super::{Camera, Palette, Rgb};
use crate::engine::gpu::{board_wgsl, source_layout};
use crate::engine::{Engine, GpuEngine};
use crate::gpu::{Gpu, Slot};
use crate::grid::States;

const DRAW_WGSL: &str = concat!(
    include_str!("../../shaders/draw/view.wgsl"),
    include_str!("../../shaders/draw/average.wgsl"),
    include_str!("../../shaders/draw/colour.wgsl"),
    include_str!("../../shaders/draw/hexagons.wgsl"),
    include_str!("../../shaders/draw/entries.wgsl"),
);

/// Grid lines fade in between these sizes of a cell, in points.
const GRID_LINES_FROM: f64 = 5.0;
const GRID_LINES_FULL: f64 = 11.0;

/// The part of the target to draw in, in pixels. It must lie within the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub pixels_per_point: f64,
}

/// Twin: `shaders/draw/view.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct View {
    corner_cell: [f32; 2],
    corner_fraction: [f32; 2],
    stride: [f32; 2],
    reach: [f32; 2],
    size: [f32; 2],
    wraps: [u32; 2],
    tenths: [f32; 2],
    seam_opacity: [f32; 2],
    block_shift: [u32; 2],
    chart_first: [u32; 2],
    chart_size: [u32; 2],
    cells_per_pixel: f32,
    area: f32,
    lean: f32,
    last_state: f32,
    padding: [f32; 2],
    fading: [[f32; 4]; 4],
    empty: [f32; 4],
    sparse: [f32; 4],
    alive: [f32; 4],
    grid_line: [f32; 4],
    seam: [f32; 4],
    outside: [f32; 4],
}

impl View {
    fn new(
        sheet: &Sheet,
        chart: &Chart,
        points_per_cell: f64,
        states: States,
        palette: &Palette,
    ) -> Self {
        let pair = |part: fn(SheetAxis) -> f64| sheet.axes.map(|axis| part(axis) as f32);
        let line_share = (points_per_cell - GRID_LINES_FROM) / (GRID_LINES_FULL - GRID_LINES_FROM);
        let colour = |rgb: Rgb, alpha| {
            let [r, g, b] = rgb.map(|part| f32::from(part) / 255.0);
            [r, g, b, alpha]
        };
        Self {
            corner_cell: pair(|axis| axis.corner.floor()),
            corner_fraction: pair(|axis| axis.corner - axis.corner.floor()),
            stride: pair(|axis| axis.stride),
            reach: pair(|axis| axis.reach),
            size: pair(|axis| axis.size),
            wraps: sheet.axes.map(|axis| axis.wraps.into()),
            tenths: pair(|axis| axis.origin.rem_euclid(10) as f64),
            seam_opacity: pair(|axis| axis.seam_opacity),
            block_shift: sheet.axes.map(|axis| axis.block_shift),
            chart_first: chart.first,
            chart_size: chart.size,
            cells_per_pixel: sheet.cells_per_pixel as f32,
            area: sheet.area() as f32,
            lean: sheet.lean as f32,
            last_state: states.last().into(),
            padding: [0.0; 2],
            fading: palette.fading.map(|stop| colour(stop, 1.0)),
            empty: colour(palette.empty, 1.0),
            sparse: colour(palette.sparse, 1.0),
            alive: colour(palette.alive, 1.0),
            grid_line: colour(palette.grid_line, line_share.clamp(0.0, 1.0) as f32),
            seam: colour(palette.seam, 1.0),
            outside: colour(palette.outside, 1.0),
        }
    }
}

pub struct Renderer {
    gpu: Gpu,
    view_layout: wgpu::BindGroupLayout,
    view_uniform: wgpu::Buffer,
    layout: wgpu::PipelineLayout,
    format: wgpu::TextureFormat,
    /// For each source and number of planes that has been drawn.
    pipelines: RefCell<HashMap<(Source, usize), wgpu::RenderPipeline>>,
}

impl Renderer {
    /// The shader writes sRGB values itself, so `format` must not be an sRGB format.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let slots = [Slot::Uniform, Slot::Mipmapped, Slot::Buffer { read_only: true }];
        let view_layout = gpu.bind_layout(wgpu::ShaderStages::FRAGMENT, &slots);
        let layout = gpu.pipeline_layout(&[Some(&source_layout(gpu)), Some(&view_layout)]);
        let (view_uniform, pipelines) = (gpu.uniform(&View::zeroed()), RefCell::default());
        Self { gpu: gpu.clone(), view_layout, view_uniform, layout, format, pipelines }
    }

    fn compile(&self, source: Source, planes: usize) -> wgpu::RenderPipeline {
        let module = self.gpu.shader("draw", &(board_wgsl(planes) + DRAW_WGSL));
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(source.entry_point()),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some("cover"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(source.entry_point()),
                compilation_options: Default::default(),
                targets: &[Some(self.format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Draws the cells that a drawable engine has on show. One draw for each submission.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        engine: &GpuEngine,
        camera: &Camera,
        viewport: Viewport,
    ) {
        let pyramid = engine.pyramid().expect("only a drawable engine is drawn");
        let sheet = Sheet::new(engine.grid(), camera, viewport);
        let chart = Chart::new(&sheet, engine);
        let view =
            View::new(&sheet, &chart, camera.points_per_cell(), engine.states(), &Palette::NIGHT);
        self.gpu.write(&self.view_uniform, &view);
        let chart = self.gpu.storage_buffer(&chart.entries);
        let bindings = [
            self.view_uniform.as_entire_binding(),
            wgpu::BindingResource::TextureView(&pyramid.view),
            chart.as_entire_binding(),
        ];
        let ([x, y], [width, height]) = (viewport.corner, viewport.size);
        pass.set_scissor_rect(x, y, width, height);
        let (source, planes, mut pipelines) =
            (sheet.source, engine.states().planes(), self.pipelines.borrow_mut());
        pass.set_pipeline(
            pipelines.entry((source, planes)).or_insert_with(|| self.compile(source, planes)),
        );
        pass.set_bind_group(0, engine.shown_cells(), &[]);
        pass.set_bind_group(1, &self.gpu.bind(&self.view_layout, bindings), &[]);
        pass.draw(0..3, 0..1);
    }

    /// A pass that starts by filling `target` with `backdrop`.
    pub fn begin_pass(
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        backdrop: Rgb,
    ) -> wgpu::RenderPass<'static> {
        let [r, g, b] = backdrop.map(|part| f64::from(part) / 255.0);
        let attachment = wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                store: wgpu::StoreOp::Store,
            },
        };
        let descriptor = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        };
        encoder.begin_render_pass(&descriptor).forget_lifetime()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::checks::assert_twin;

    #[test]
    fn the_view_matches_its_twin() {
        assert_twin!(
            &(board_wgsl(3) + DRAW_WGSL),
            View {
                corner_cell,
                corner_fraction,
                stride,
                reach,
                size,
                wraps,
                tenths,
                seam_opacity,
                block_shift,
                chart_first,
                chart_size,
                cells_per_pixel,
                area,
                lean,
                last_state,
                padding,
                fading,
                empty,
                sparse,
                alive,
                grid_line,
                seam,
                outside
            }
        );
    }
}
