//! The window's surface, and painting one frame on it.

use std::sync::Arc;

use anyhow::Context;
use egui::epaint::{ImageDelta, Primitive, TextureAtlas};
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::app::{App, Interface, ViewId};
use crate::gpu::{self, AdapterSummary, Gpu, GpuError, open_best_adapter};
use crate::view::{Drawing, Renderer, Viewport};

/// What egui made of one frame.
pub struct UiFrame {
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    pub pixels_per_point: f32,
}

/// Draws cells in their turn among egui's own shapes.
struct CellsCallback(Option<Drawing>, TextureFormat);

impl egui_wgpu::CallbackTrait for CellsCallback {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        self.0.iter().for_each(|drawing| drawing.draw(pass, self.1));
    }
}

/// What outlasts a painter: the window, and the way to its adapters.
#[derive(Clone)]
pub struct RenderTarget {
    instance: wgpu::Instance,
    window: Arc<Window>,
    /// The part of an adapter's name that the user asked for.
    wanted_adapter: Option<String>,
}

impl RenderTarget {
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: Arc<Window>,
        wanted_adapter: Option<String>,
    ) -> Self {
        let display = Box::new(event_loop.owned_display_handle());
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(display);
        Self { instance: gpu::instance(descriptor), window, wanted_adapter }
    }
}

/// The window's surface and device, and egui's renderer on them.
pub struct Painter {
    pub gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// Until the user has been told.
    pub has_lost_surface: bool,
    panels: egui_wgpu::Renderer,
    /// egui sends only the changes to its font atlas, so a painter that comes later lacks the rest.
    has_fonts: bool,
    target: RenderTarget,
}

impl Painter {
    pub fn close(self) -> RenderTarget {
        self.target
    }

    /// On the best adapter, or on none but the one given.
    pub fn open(target: RenderTarget, only: Option<&AdapterSummary>) -> anyhow::Result<Self> {
        let RenderTarget { instance, window, wanted_adapter } = &target;
        // With no driver at all this fails too, and the missing adapter is the one to report.
        let surface = instance.create_surface(Arc::clone(window)).ok();
        let mut config = None;
        let gpu = open_best_adapter(instance, wanted_adapter.as_deref(), |adapter| {
            let AdapterSummary { name, backend, .. } = AdapterSummary::of(&adapter);
            if only.is_some_and(|it| (&it.name, it.backend) != (&name, backend)) {
                return Err(GpuError::NoAdapter);
            }
            config = Some(configuration(surface.as_ref(), &adapter)?);
            Gpu::on_best(adapter)
        })?;
        let (surface, config) = surface.zip(config).expect("the adapter was chosen by them");
        Ok(Self {
            panels: egui_wgpu::Renderer::new(
                &gpu.device,
                config.format,
                egui_wgpu::RendererOptions { dithering: false, ..Default::default() },
            ),
            gpu,
            surface,
            config,
            is_configured: false,
            has_lost_surface: false,
            has_fonts: false,
            target,
        })
    }

    pub fn paint(
        &mut self,
        ctx: &egui::Context,
        app: &App,
        mut picture: UiFrame,
    ) -> anyhow::Result<()> {
        let mut changed: Vec<_> = picture.textures.set.drain().collect();
        let freed: Vec<_> = picture.textures.free.drain().collect();
        if !std::mem::replace(&mut self.has_fonts, true) {
            let (fonts, image) = (egui::TextureId::default(), ctx.fonts(|fonts| fonts.image()));
            let whole = ImageDelta::full(image, TextureAtlas::texture_options());
            changed.retain(|(id, _)| *id != fonts);
            changed.push((fonts, [whole].into_iter().collect()));
        }
        self.gpu.clone().guarded(|| {
            // egui sends each texture once, so even a skipped frame must take them.
            for (id, delta) in
                changed.iter().flat_map(|(id, all)| all.iter().map(move |it| (id, it)))
            {
                self.panels.update_texture(&self.gpu.device, &self.gpu.queue, *id, delta);
            }
            if let Some(frame) = self.acquire()? {
                self.draw(app, &mut picture, &frame.texture);
                self.target.window.pre_present_notify();
                self.gpu.queue.present(frame);
            }
            freed.iter().for_each(|id| self.panels.free_texture(id));
            Ok(())
        })?
    }

    pub fn renew_surface(&mut self) -> anyhow::Result<()> {
        let surface = self.target.instance.create_surface(Arc::clone(&self.target.window));
        self.surface = surface.context("the window's surface was lost, and there is no other")?;
        (self.is_configured, self.has_lost_surface) = (false, true);
        Ok(())
    }

    /// None if this frame has to be skipped.
    fn acquire(&mut self) -> anyhow::Result<Option<wgpu::SurfaceTexture>> {
        let size = self.target.window.inner_size();
        let [width, height] =
            [size.width, size.height].map(|side| side.min(self.gpu.summary.max_texture_side));
        if width == 0 || height == 0 {
            return Ok(None);
        }
        if !self.is_configured || (width, height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (width, height);
            let lock = self.gpu.lock_queue();
            self.surface.configure(&self.gpu.device, &self.config);
            drop(lock);
            // A loss that made it fail may not have been reported yet.
            self.gpu.wait()?;
            self.is_configured = true;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => return Ok(Some(frame)),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.is_configured = false;
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Occluded => return Ok(None),
            CurrentSurfaceTexture::Timeout => {}
            CurrentSurfaceTexture::Outdated => self.is_configured = false,
            CurrentSurfaceTexture::Lost => self.renew_surface()?,
            CurrentSurfaceTexture::Validation => self.gpu.check()?,
        }
        self.target.window.request_redraw();
        Ok(None)
    }

    fn draw(&mut self, app: &App, picture: &mut UiFrame, target: &wgpu::Texture) {
        let UiFrame { primitives, pixels_per_point, .. } = picture;
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point: *pixels_per_point,
        };
        let in_pixels = |pos: egui::Pos2| {
            let pos = (pos * *pixels_per_point).round();
            [(pos.x as u32).min(target.width()), (pos.y as u32).min(target.height())]
        };
        for primitive in primitives.iter_mut() {
            let Primitive::Callback(callback) = &mut primitive.primitive else { continue };
            let Some(&view) = callback.callback.downcast_ref::<ViewId>() else { continue };
            let (corner, end) = (in_pixels(callback.rect.min), in_pixels(callback.rect.max));
            let viewport = Viewport {
                corner,
                size: [0, 1].map(|axis| end[axis].saturating_sub(corner[axis])),
                pixels_per_point: (*pixels_per_point).into(),
            };
            let cells = CellsCallback(app.drawing(view, viewport), self.config.format);
            *callback = egui_wgpu::Callback::new_paint_callback(callback.rect, cells);
        }

        let _lock = self.gpu.lock_queue();
        let mut encoder = self.gpu.encoder();
        let uploads = self.panels.update_buffers(
            &self.gpu.device,
            &self.gpu.queue,
            &mut encoder,
            primitives,
            &screen,
        );
        let mut pass = Renderer::begin_pass(
            &mut encoder,
            &target.create_view(&Default::default()),
            Interface::backdrop(app.settings.look.theme),
        );
        self.panels.render(&mut pass, primitives, &screen);
        drop(pass);
        self.gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}

/// How the adapter is to draw to the surface, if it can.
fn configuration(
    surface: Option<&wgpu::Surface<'_>>,
    adapter: &wgpu::Adapter,
) -> Result<wgpu::SurfaceConfiguration, GpuError> {
    let name = || adapter.get_info().name;
    let surface = surface.filter(|surface| adapter.is_surface_supported(surface));
    let surface = surface.ok_or_else(|| GpuError::CannotPresent { adapter: name() })?;
    let mut formats = surface.get_capabilities(adapter).formats.into_iter();
    let format =
        formats.find(|it| matches!(it, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm));
    let (config, format) = (surface.get_default_config(adapter, 1, 1).zip(format))
        .ok_or_else(|| GpuError::NoColourFormat { adapter: name() })?;
    Ok(wgpu::SurfaceConfiguration { format, present_mode: wgpu::PresentMode::AutoVsync, ..config })
}
