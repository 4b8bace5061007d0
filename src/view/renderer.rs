//! The render pass.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use wgpu::BindingResource::TextureView;

use super::camera::Sightline;
use super::page_table::PageTable;
use super::region::{Sampling, ViewRegion};
use super::swatches::swatches;
use super::uniform::ViewUniform;
use super::{Look, Rgb, Theme, Viewport};
use crate::engine::Detail;
use crate::engine::gpu::{CellTextures, FrontBoard, board_wgsl, source_layout};
use crate::engine::tiles::TILE_SIDE;
use crate::gpu::{Gpu, GpuError, Slot};
use crate::rule::Rule;

/// `traces` names one of the constants at the top of `traces.wgsl`.
pub(super) fn draw_wgsl(planes: usize, traces: &str, has_legend: bool) -> String {
    let files = concat!(
        include_str!("../../shaders/draw/view.wgsl"),
        include_str!("../../shaders/draw/average.wgsl"),
        include_str!("../../shaders/draw/legend.wgsl"),
        include_str!("../../shaders/draw/traces.wgsl"),
        include_str!("../../shaders/draw/colour.wgsl"),
        include_str!("../../shaders/draw/hexagons.wgsl"),
        include_str!("../../shaders/draw/entries.wgsl"),
    );
    let board = board_wgsl(planes);
    format!("{board}const TRACES = {traces};\nconst HAS_LEGEND = {has_legend};\n{files}")
}

/// What a drawing is for.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// Of cells under this rule.
    Picture(&'a Rule),
    /// Makes the next texture of traces. Twin: the same fields in `shaders/draw/view.wgsl`.
    Keeping { ageing: f32, trail_kept: f32 },
}

/// The mapping from pixels to the texels of traces.
pub(super) struct TraceMap {
    pub corner: [f32; 2],
    pub stride: [f32; 2],
    pub size: [f32; 2],
    pub lean: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Variant {
    source: Sampling,
    planes: usize,
    traces: &'static str,
    has_legend: bool,
}

/// Each is compiled when it is first drawn with.
struct Pipelines {
    gpu: Gpu,
    layout: wgpu::PipelineLayout,
    compiled: Mutex<HashMap<(Variant, wgpu::TextureFormat), wgpu::RenderPipeline>>,
}

impl Pipelines {
    fn compile(&self, variant: Variant, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let Variant { source, planes, traces, has_legend } = variant;
        let module = self.gpu.shader("draw", &draw_wgsl(planes, traces, has_legend));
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
    board: FrontBoard,
    view: wgpu::BindGroup,
    viewport: Viewport,
}

impl Drawing {
    /// The shader writes sRGB values itself, so the target's format must not be an sRGB format.
    /// The queue must be locked from here until the pass is submitted.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, format: wgpu::TextureFormat) {
        let ([x, y], [width, height]) = (self.viewport.corner, self.viewport.size);
        pass.set_scissor_rect(x, y, width, height);
        let mut compiled = self.pipelines.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = compiled.entry((self.variant, format));
        pass.set_pipeline(entry.or_insert_with(|| self.pipelines.compile(self.variant, format)));
        pass.set_bind_group(0, &self.board.get(), &[]);
        pass.set_bind_group(1, &self.view, &[]);
        pass.draw(0..3, 0..1);
    }

    /// Cut down to a target of this size.
    pub(super) fn within(mut self, size: [u32; 2]) -> Self {
        self.viewport.size = [0, 1].map(|axis| self.viewport.size[axis].min(size[axis]));
        self
    }
}

/// The maker of [`Drawing`]s on one device.
pub struct Renderer {
    pipelines: Arc<Pipelines>,
    view_layout: wgpu::BindGroupLayout,
    no_traces: wgpu::TextureView,
    no_swatches: wgpu::Buffer,
    /// Those last used, for two tabs side by side.
    swatches: Mutex<Vec<(Rule, Theme, wgpu::Buffer)>>,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let slots = [
            Slot::Uniform,
            Slot::Sampled,
            Slot::Buffer { read_only: true },
            Slot::Colours,
            Slot::Colours,
            Slot::Buffer { read_only: true },
        ];
        let view_layout = gpu.bind_layout(wgpu::ShaderStages::FRAGMENT, &slots);
        let layout = gpu.pipeline_layout(&[Some(&source_layout(gpu)), Some(&view_layout)]);
        let pipelines = Pipelines { gpu: gpu.clone(), layout, compiled: Mutex::default() };
        Ok(Self {
            pipelines: Arc::new(pipelines),
            view_layout,
            no_traces: gpu.colour_target([1; 2])?.create_view(&Default::default()),
            no_swatches: gpu.blank_buffer(4)?,
            swatches: Mutex::default(),
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.pipelines.gpu
    }

    /// None for a rule that has no legend.
    fn swatches(&self, rule: &Rule, theme: Theme) -> Option<Result<wgpu::Buffer, GpuError>> {
        let legend = &rule.rule_table()?.legend;
        let mut kept = self.swatches.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same =
            |other: &Rule| other.rule_table().is_some_and(|it| std::ptr::eq(&it.legend, legend));
        if let Some((.., buffer)) = kept.iter().find(|it| is_same(&it.0) && it.1 == theme) {
            return Some(Ok(buffer.clone()));
        }
        let buffer = self.gpu().storage_buffer(&swatches(legend, rule.states, theme.palette()));
        kept.truncate(1);
        Some(buffer.inspect(|buffer| kept.insert(0, (rule.clone(), theme, buffer.clone()))))
    }

    pub(super) fn prepare(
        &self,
        cells: &CellTextures,
        sight: &Sightline,
        viewport: Viewport,
        look: Look,
        role: Role<'_>,
        traces: Option<([wgpu::TextureView; 2], TraceMap)>,
    ) -> Result<Drawing, GpuError> {
        let region = ViewRegion::new(cells, sight, viewport);
        let page_table = PageTable::new(&region, cells);
        // Traces go by the states' numbers alone.
        let rule = if let Role::Picture(rule) = role { Some(rule) } else { None };
        let swatches = rule.and_then(|rule| self.swatches(rule, look.theme)).transpose()?;
        let mut view =
            ViewUniform::new(&region, &page_table, sight.points_per_cell, cells.states, look);
        if rule.and_then(Rule::rule_table).is_none_or(|table| table.legend.icon(1).is_none()) {
            view.icon_opacity = 0.0;
        }
        if cells.detail.is_none() {
            view.pyramid_level = region.axes[0].block_shift as i32 - Detail::MIN_BLOCK_SHIFT as i32;
        }
        if let Some(window) = cells.window {
            let shift =
                if region.source == Sampling::Pyramid { region.axes[0].block_shift } else { 0 };
            let in_units = |tiles: [u32; 2]| tiles.map(|tiles| tiles * (TILE_SIDE >> shift));
            [view.window_first, view.window_size, view.window_lap] =
                [window.first, window.size, window.lap].map(in_units);
        }
        let mut variant = Variant {
            source: region.source,
            planes: cells.states.planes(),
            traces: "UNUSED",
            has_legend: swatches.is_some(),
        };
        if let Some((_, TraceMap { corner, stride, size, lean })) = traces {
            (view.trace_corner, view.trace_stride, view.trace_size) = (corner, stride, size);
            (view.trace_lean, variant.traces) = (lean, "SHOWN");
        }
        if let Role::Keeping { ageing, trail_kept } = role {
            (view.ageing, view.trail_kept, variant.traces) = (ageing, trail_kept, "KEPT");
        }
        let gpu = &cells.gpu;
        let (view, page_table) = (gpu.uniform(&view)?, gpu.storage_buffer(&page_table.entries)?);
        let [own, other] =
            traces.as_ref().map_or([&self.no_traces; 2], |(both, _)| both.each_ref());
        let bindings = [
            view.as_entire_binding(),
            TextureView(&cells.blocks),
            page_table.as_entire_binding(),
            TextureView(own),
            TextureView(other),
            swatches.as_ref().unwrap_or(&self.no_swatches).as_entire_binding(),
        ];
        let (board, view) = (cells.board.clone(), gpu.bind(&self.view_layout, bindings));
        Ok(Drawing { pipelines: Arc::clone(&self.pipelines), variant, board, view, viewport })
    }

    /// A pass that starts by filling `target` with `backdrop`, if there is one.
    pub fn begin_pass(
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        backdrop: impl Into<Option<Rgb>>,
    ) -> wgpu::RenderPass<'static> {
        let clear = |backdrop: Rgb| {
            let [r, g, b] = backdrop.map(|part| f64::from(part) / 255.0);
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 })
        };
        let attachment = wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: backdrop.into().map_or(wgpu::LoadOp::Load, clear),
                store: wgpu::StoreOp::Store,
            },
        };
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some("draw"),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        };
        encoder.begin_render_pass(&descriptor).forget_lifetime()
    }
}
