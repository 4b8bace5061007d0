//! Drawing marks with no window, in the window's fonts.

use egui::{Color32, Context, LayerId, RawInput, Rect, pos2, vec2};

use super::{Mark, Offscreen, Viewport, centred_text};
use crate::gpu::{Gpu, GpuError};

/// Marks that are measured from the middle of a viewport, and cut off at its edges.
pub struct MarkLayer {
    pub viewport: Viewport,
    pub marks: Vec<Mark>,
}

/// Measures text.
pub struct Typesetter(Context);

impl Default for Typesetter {
    fn default() -> Self {
        let context = Context::default();
        // The fonts are loaded by the first pass.
        context.run_ui(RawInput::default(), |_| {}).textures_delta.clear();
        Self(context)
    }
}

impl Typesetter {
    /// Returns the text with the line ends that keep it within a width, and its size.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> (String, [f32; 2]) {
        let mut job = centred_text(text, size, Color32::WHITE);
        job.wrap.max_width = width;
        let galley = self.0.fonts_mut(|fonts| fonts.layout_job(job));
        let rows = Vec::from_iter(galley.rows.iter().map(|row| row.text().trim().to_owned()));
        (rows.join("\n"), galley.size().into())
    }
}

/// egui, painting on pictures.
pub struct MarkRenderer {
    gpu: Gpu,
    context: Context,
    /// Made when there first is a mark.
    renderer: Option<egui_wgpu::Renderer>,
}

impl MarkRenderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), context: Context::default(), renderer: None }
    }

    /// Over what is there. The layers have one scale.
    pub fn draw(&mut self, screen: &Offscreen, layers: &[MarkLayer]) -> Result<(), GpuError> {
        if layers.iter().all(|layer| layer.marks.is_empty()) {
            return Ok(());
        }
        let scale = layers[0].viewport.pixels_per_point as f32;
        let in_points = |[x, y]: [u32; 2]| vec2(x as f32, y as f32) / scale;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), in_points(screen.size()))),
            max_texture_side: Some(self.gpu.summary.max_texture_side as usize),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let mut output = self.context.run_ui(input, |ui| {
            for MarkLayer { viewport, marks } in layers {
                let place = Rect::from_min_size(
                    in_points(viewport.corner).to_pos2(),
                    in_points(viewport.size),
                );
                let painter = ui.ctx().layer_painter(LayerId::background()).with_clip_rect(place);
                marks.iter().for_each(|mark| _ = mark.paint(&painter, place.center()));
            }
        });
        let primitives = self.context.tessellate(output.shapes, scale);
        let Gpu { device, queue, .. } = &self.gpu;
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let renderer = self
            .renderer
            .get_or_insert_with(|| egui_wgpu::Renderer::new(device, screen.format(), options));
        let textures = Vec::from_iter(output.textures_delta.set.drain());
        let descriptor =
            egui_wgpu::ScreenDescriptor { size_in_pixels: screen.size(), pixels_per_point: scale };
        let _lock = self.gpu.lock_queue();
        for (id, deltas) in &textures {
            deltas.iter().for_each(|delta| renderer.update_texture(device, queue, *id, delta));
        }
        let mut encoder = self.gpu.encoder();
        let uploads =
            renderer.update_buffers(device, queue, &mut encoder, &primitives, &descriptor);
        renderer.render(
            &mut super::Renderer::begin_pass(&mut encoder, &screen.view(), None),
            &primitives,
            &descriptor,
        );
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.gpu.check()
    }
}
