//! The render pass.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use wgpu::BindingResource::TextureView;

use super::camera::Sightline;
use super::chart::Chart;
use super::sheet::{Sheet, Source};
use super::uniform::View;
use super::{Camera, Look, Offscreen, Rgb, Traces};
use crate::engine::gpu::{board_wgsl, source_layout};
use crate::engine::{Engine, GpuEngine};
use crate::gpu::{Gpu, Slot};

/// `traces` names one of the constants at the top of `traces.wgsl`.
pub(super) fn draw_wgsl(planes: usize, traces: &str) -> String {
    let files = concat!(
        include_str!("../../shaders/draw/view.wgsl"),
        include_str!("../../shaders/draw/average.wgsl"),
        include_str!("../../shaders/draw/traces.wgsl"),
        include_str!("../../shaders/draw/colour.wgsl"),
        include_str!("../../shaders/draw/hexagons.wgsl"),
        include_str!("../../shaders/draw/entries.wgsl"),
    );
    format!("{}const TRACES = {traces};\n{files}", board_wgsl(planes))
}

/// The part of the target to draw in, in pixels. It must lie within the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub pixels_per_point: f64,
}

impl Viewport {
    /// All of a target, at a pixel a point.
    pub fn whole(size: [u32; 2]) -> Self {
        Self { corner: [0; 2], size, pixels_per_point: 1.0 }
    }

    pub(super) fn middle(self) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(self.corner[axis]) + f64::from(self.size[axis]) / 2.0)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Role {
    Picture,
    /// Makes the next texture of traces. Twin: the same fields in `shaders/draw/view.wgsl`.
    Keeping {
        ageing: f32,
        trail_kept: f32,
    },
}

/// From pixels to the texels of traces.
pub(super) struct TraceMap {
    pub corner: [f32; 2],
    pub stride: [f32; 2],
    pub size: [f32; 2],
    pub lean: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    source: Source,
    planes: usize,
    traces: &'static str,
}

/// Each is compiled when it is first drawn with.
struct Pipelines {
    gpu: Gpu,
    layout: wgpu::PipelineLayout,
    compiled: Mutex<HashMap<(Variant, wgpu::TextureFormat), wgpu::RenderPipeline>>,
}

impl Pipelines {
    fn compile(&self, variant: Variant, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let Variant { source, planes, traces } = variant;
        let module = self.gpu.shader("draw", &draw_wgsl(planes, traces));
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
                targets: &[Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// One view of the cells, ready for a render pass.
pub struct Drawing {
    pipelines: Arc<Pipelines>,
    variant: Variant,
    groups: [wgpu::BindGroup; 2],
    viewport: Viewport,
}

impl Drawing {
    /// The shader writes sRGB values itself, so the target's format must not be an sRGB format.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, format: wgpu::TextureFormat) {
        let ([x, y], [width, height]) = (self.viewport.corner, self.viewport.size);
        pass.set_scissor_rect(x, y, width, height);
        let mut compiled = self.pipelines.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = compiled.entry((self.variant, format));
        pass.set_pipeline(entry.or_insert_with(|| self.pipelines.compile(self.variant, format)));
        pass.set_bind_group(0, &self.groups[0], &[]);
        pass.set_bind_group(1, &self.groups[1], &[]);
        pass.draw(0..3, 0..1);
    }

    /// Cut down to a target of this size.
    pub(super) fn within(mut self, size: [u32; 2]) -> Self {
        self.viewport.size = [0, 1].map(|axis| self.viewport.size[axis].min(size[axis]));
        self
    }
}

pub struct Renderer {
    pipelines: Arc<Pipelines>,
    view_layout: wgpu::BindGroupLayout,
    no_traces: Offscreen,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        let slots =
            [Slot::Uniform, Slot::Mipmapped, Slot::Buffer { read_only: true }, Slot::Colours];
        let view_layout = gpu.bind_layout(wgpu::ShaderStages::FRAGMENT, &slots);
        let layout = gpu.pipeline_layout(&[Some(&source_layout(gpu)), Some(&view_layout)]);
        let pipelines = Pipelines { gpu: gpu.clone(), layout, compiled: Mutex::default() };
        Self { pipelines: Arc::new(pipelines), view_layout, no_traces: Offscreen::new(gpu, [1; 2]) }
    }

    /// Of the cells that a drawable engine has on show.
    pub fn drawing(
        &self,
        engine: &GpuEngine,
        camera: &Camera,
        viewport: Viewport,
        look: Look,
        traces: &Traces,
    ) -> Drawing {
        let traces = traces.source(camera.sightline(), viewport, engine);
        let traces = traces.filter(|_| look.needs_traces());
        self.prepare(engine, camera.sightline(), viewport, look, Role::Picture, traces)
    }

    pub(super) fn prepare(
        &self,
        engine: &GpuEngine,
        sight: Sightline,
        viewport: Viewport,
        look: Look,
        role: Role,
        traces: Option<(&Offscreen, TraceMap)>,
    ) -> Drawing {
        let pyramid = engine.pyramid().expect("only a drawable engine is drawn");
        let sheet = Sheet::new(engine.grid(), sight, viewport);
        let chart = Chart::new(&sheet, engine);
        let mut view = View::new(&sheet, &chart, sight.points_per_cell, engine.states(), look);
        let mut variant =
            Variant { source: sheet.source, planes: engine.states().planes(), traces: "UNUSED" };
        if let Some((_, TraceMap { corner, stride, size, lean })) = traces {
            (view.trace_corner, view.trace_stride, view.trace_size) = (corner, stride, size);
            (view.trace_lean, variant.traces) = (lean, "SHOWN");
        }
        if let Role::Keeping { ageing, trail_kept } = role {
            (view.ageing, view.trail_kept, variant.traces) = (ageing, trail_kept, "KEPT");
        }
        let gpu = engine.gpu();
        let (view, chart) = (gpu.uniform(&view), gpu.storage_buffer(&chart.entries));
        let traces = traces.map_or(&self.no_traces, |(texture, _)| texture).view();
        let bindings = [
            view.as_entire_binding(),
            TextureView(&pyramid.view),
            chart.as_entire_binding(),
            TextureView(&traces),
        ];
        let groups = [engine.shown_cells().clone(), gpu.bind(&self.view_layout, bindings)];
        Drawing { pipelines: Arc::clone(&self.pipelines), variant, groups, viewport }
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
