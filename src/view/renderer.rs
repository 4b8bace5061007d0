//! The render pass.

use bytemuck::{Pod, Zeroable};

use super::{Camera, Palette, Rgb};
use crate::engine::gpu::{PLANE_WGSL, Pyramid, source_layout};
use crate::engine::{Engine, GpuEngine};
use crate::gpu::{Gpu, Slot};
use crate::grid::{Edge, Grid};

const DRAW_WGSL: &str = include_str!("../../shaders/draw.wgsl");

/// Grid lines fade in between these sizes of a cell, in points.
const GRID_LINES_FROM: f64 = 5.0;
const GRID_LINES_FULL: f64 = 11.0;
const SEAM_OPACITY: u8 = 100;

/// The part of the target to draw in, in pixels. It must lie within the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub pixels_per_point: f64,
}

/// Twin: `shaders/draw.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct View {
    corner_cell: [f32; 2],
    corner_fraction: [f32; 2],
    cells_per_pixel: f32,
    grid_line_opacity: f32,
    wraps: u32,
    pyramid_level: u32,
    empty: [f32; 4],
    sparse: [f32; 4],
    alive: [f32; 4],
    grid_line: [f32; 4],
    seam: [f32; 4],
    outside: [f32; 4],
}

impl View {
    fn new(grid: Grid, camera: &Camera, viewport: Viewport, palette: &Palette) -> Self {
        let cells_per_pixel = 1.0 / (camera.points_per_cell() * viewport.pixels_per_point);
        let top_left = grid.rect().top_left;
        let corner = [(0, top_left.x), (1, top_left.y)].map(|(axis, grid_start)| {
            let middle = f64::from(viewport.corner[axis]) + f64::from(viewport.size[axis]) / 2.0;
            camera.centre()[axis] - grid_start as f64 - middle * cells_per_pixel
        });
        let line_share =
            (camera.points_per_cell() - GRID_LINES_FROM) / (GRID_LINES_FULL - GRID_LINES_FROM);
        let blocks_per_pixel = (cells_per_pixel as u32 / Pyramid::SMALLEST_BLOCK).max(1);
        let colour = |[r, g, b]: Rgb, alpha| [r, g, b, alpha].map(|part| f32::from(part) / 255.0);
        Self {
            corner_cell: corner.map(|cell| cell.floor() as f32),
            corner_fraction: corner.map(|cell| (cell - cell.floor()) as f32),
            cells_per_pixel: cells_per_pixel as f32,
            grid_line_opacity: line_share.clamp(0.0, 1.0) as f32,
            wraps: (grid.edge == Edge::Torus).into(),
            pyramid_level: blocks_per_pixel.ilog2().min(Pyramid::LEVELS - 1),
            empty: colour(palette.empty, u8::MAX),
            sparse: colour(palette.sparse, u8::MAX),
            alive: colour(palette.alive, u8::MAX),
            grid_line: colour(palette.grid_line, u8::MAX),
            seam: colour(palette.seam, SEAM_OPACITY),
            outside: colour(palette.outside, u8::MAX),
        }
    }
}

pub struct Renderer {
    gpu: Gpu,
    view_layout: wgpu::BindGroupLayout,
    view_uniform: wgpu::Buffer,
    from_cells: wgpu::RenderPipeline,
    from_pyramid: wgpu::RenderPipeline,
}

impl Renderer {
    /// The shader writes sRGB values itself, so `format` must not be an sRGB format.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let view_layout =
            gpu.bind_layout(wgpu::ShaderStages::FRAGMENT, &[Slot::Uniform, Slot::Mipmapped]);
        let layout = gpu.pipeline_layout(&[Some(&source_layout(gpu)), Some(&view_layout)]);
        let module = gpu.shader("draw", &[PLANE_WGSL, DRAW_WGSL].concat());
        let pipeline = |entry_point| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(entry_point),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some("cover"),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(entry_point),
                    compilation_options: Default::default(),
                    targets: &[Some(format.into())],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        Self {
            gpu: gpu.clone(),
            view_uniform: gpu.uniform(&View::zeroed()),
            from_cells: pipeline("from_cells"),
            from_pyramid: pipeline("from_pyramid"),
            view_layout,
        }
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
        let view = View::new(engine.grid(), camera, viewport, &Palette::NIGHT);
        self.gpu.write(&self.view_uniform, &view);
        let bindings = [
            self.view_uniform.as_entire_binding(),
            wgpu::BindingResource::TextureView(&pyramid.view),
        ];
        let is_far = view.cells_per_pixel >= Pyramid::SMALLEST_BLOCK as f32;
        let ([x, y], [width, height]) = (viewport.corner, viewport.size);
        pass.set_scissor_rect(x, y, width, height);
        pass.set_pipeline(if is_far { &self.from_pyramid } else { &self.from_cells });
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
            &[PLANE_WGSL, DRAW_WGSL].concat(),
            View {
                corner_cell,
                corner_fraction,
                cells_per_pixel,
                grid_line_opacity,
                wraps,
                pyramid_level,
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
