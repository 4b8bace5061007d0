//! Making one picture, from its first generation to its file.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;

use super::frames::FramePlan;
use super::page::Page;
use super::stepping::advance;
use super::svg::Svg;
use super::{AnimationWriter, Format, Options};
use crate::engine::gpu::CellTextures;
use crate::engine::{EngineChoice, EngineFactory};
use crate::format::PendingFile;
use crate::format::viewer::Viewer;
use crate::grid::{Lattice, Velocity};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::view::{
    Camera, Look, MarkLayer, MarkRenderer, Offscreen, Picture, Renderer, Stamp, Traces, Typesetter,
    why_marks,
};
use crate::world::{Scene, World};

/// A picture to be made.
#[derive(Clone)]
pub struct Job {
    pub scene: Scene,
    /// For its labels.
    pub viewer: Arc<Viewer>,
    /// How many generations the scene is past the start that those count from.
    pub age: f64,
    pub options: Options,
    /// Only SVG can do without a device.
    pub engines: EngineFactory,
    pub engine: EngineChoice,
}

/// What a picture has turned out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub size: [u32; 2],
    pub cell_size: f64,
    pub frames: u64,
    pub frame_rate: f64,
    pub period: Option<u64>,
}

/// A job with its world at the first frame of the lead-in.
struct Work<'a> {
    job: &'a Job,
    world: World,
    plan: FramePlan,
    page: Page,
    look: Look,
    fonts: Typesetter,
    progress: &'a Progress,
}

impl Job {
    /// The file appears whole or not at all.
    pub fn write(&self, path: &Path, progress: &Progress) -> anyhow::Result<Summary> {
        let format = Format::of_path(path)?;
        self.options.check(format)?;
        let complaint = || format!("{} cannot be written", path.display());
        let mut out = PendingFile::create(path).with_context(complaint)?;
        let mut work = Work::new(self, format, progress)?;
        let summary = work.summary();
        match format {
            Format::Svg => out.write_all(work.svg()?.as_bytes()).with_context(complaint)?,
            Format::Png => {
                work.draw(|picture| picture.write_png(&mut out).with_context(complaint))?
            }
            _ => {
                let mut writer =
                    AnimationWriter::new(out, format, summary.size, summary.frame_rate)
                        .with_context(complaint)?;
                work.draw(|picture| writer.add(&picture).with_context(complaint))?;
                out = writer.finish().with_context(complaint)?;
            }
        }
        out.commit().with_context(complaint).map(|()| summary)
    }

    /// Hands over the pictures that a file of this format would have, until `take` fails.
    pub fn preview(
        &self,
        format: Format,
        progress: &Progress,
        mut take: impl FnMut(Summary, Picture) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.options.check(format)?;
        let mut work = Work::new(self, format, progress)?;
        let summary = work.summary();
        work.draw(|picture| take(summary, picture))
    }
}

impl<'a> Work<'a> {
    fn new(job: &'a Job, format: Format, progress: &'a Progress) -> anyhow::Result<Self> {
        let (options, mut world) =
            (&job.options, World::new(job.engines.make(job.engine)?, &job.scene)?);
        world.set_progress(progress.clone());
        let (plan, fonts) =
            (FramePlan::new(job, format, &mut world, progress)?, Typesetter::default());
        let last = &plan.first_generation + &(&options.every * (plan.count - 1));
        let page = Page::new(plan.frame_size(), plan.count, &last, options, &fonts)?;

        let (grid, [width, height]) = (world.grid(), plan.frame_size().map(u64::from));
        let spare = (width * grid.size.height).abs_diff(height * grid.size.width);
        let has_border = world.rule().lattice() != Lattice::Squares
            || spare > grid.size.width.max(grid.size.height);
        // What is fixed to the grid would jump when the loop of a moving view starts again.
        let stands_still = plan.velocity == Velocity::default();
        let look = Look {
            seam: stands_still && options.crop.is_none() && (has_border || !grid.is_bounded()),
            bold_lines: !options.is_cropped(),
            icons: options.look.icons && format != Format::Svg,
            ..options.look
        };
        Ok(Self { job, world, plan, page, look, fonts, progress })
    }

    fn summary(&self) -> Summary {
        let (frames, period) = (self.plan.count, self.plan.period.map(|it| it.motion.period));
        // A blinker would only flicker at the usual rate.
        let usual = period.map_or(u64::MAX, |_| 2 * frames).min(Options::USUAL_FRAME_RATE.into());
        let frame_rate = self.job.options.frame_rate.map_or(usual as f64, f64::from);
        let cell_size = self.plan.camera_at(self.world.generation()).points_per_cell();
        Summary { size: self.page.size, cell_size, frames, frame_rate, period }
    }

    fn step(&mut self) -> anyhow::Result<()> {
        advance(&mut self.world, &self.job.options.every, self.progress)
    }

    /// Steps to a frame from the one before. Returns its camera, its marks and its generation.
    fn go_to(&mut self, frame: u64) -> anyhow::Result<(Camera, MarkLayer, BigCount)> {
        self.progress.report(frame, self.plan.count)?;
        if frame > 0 {
            self.step()?;
        }
        let (world, options) = (&self.world, &self.job.options);
        let (camera, mut marks) = (self.plan.camera_at(world.generation()), Vec::new());
        if options.shows_why {
            let fates = world.forecast(camera.cells_in_view(), world.generation().parity())?;
            marks = why_marks(&fates, world.rule(), &camera, self.look.theme.palette());
        }
        marks.extend(self.plan.label_marks(self.job, frame));
        let viewport = self.page.frames[frame as usize % self.page.frames.len()];
        Ok((
            camera,
            MarkLayer { viewport, marks },
            &self.plan.first_generation + &(&options.every * frame),
        ))
    }

    fn svg(&mut self) -> anyhow::Result<String> {
        let (mut svg, mut generations) = (Svg::new(self.page.size, self.look), Vec::new());
        for frame in 0..self.plan.count {
            let (camera, marks, generation) = self.go_to(frame)?;
            svg.add_frame(&self.world, &camera, &marks, &self.fonts)?;
            generations.push(generation);
        }
        Ok(svg.finish(&self.page.texts(&generations), &self.fonts))
    }

    fn draw(&mut self, mut take: impl FnMut(Picture) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let gpu = self.job.engines.device()?;
        let (renderer, screen) = (Renderer::new(gpu)?, Offscreen::new(gpu, self.page.size)?);
        let (mut mark_renderer, mut traces) = (MarkRenderer::new(gpu), Traces::default());
        for _ in 0..self.plan.lead_in {
            self.cells(&self.plan.camera_at(self.world.generation()), &renderer, &mut traces)?;
            self.step()?;
        }
        let (mut layers, mut generations) = (Vec::new(), Vec::new());
        for frame in 0..self.plan.count {
            let (camera, marks, generation) = self.go_to(frame)?;
            let cells = self.cells(&camera, &renderer, &mut traces)?;
            let (cells, viewport) = ((&*cells, self.world.rule()), marks.viewport);
            let drawing = renderer.drawing(cells, &camera, viewport, self.look, &traces, None)?;
            screen
                .draw(&[drawing], layers.is_empty().then_some(self.look.theme.palette().empty))?;
            layers.push(marks);
            generations.push(generation);
            if layers.len() == self.page.frames.len() {
                layers.push(self.page.texts(&std::mem::take(&mut generations)));
                mark_renderer.draw(&screen, &std::mem::take(&mut layers))?;
                take(screen.picture()?)?;
            }
        }
        Ok(())
    }

    /// Also brings the traces up to them.
    fn cells(
        &mut self,
        camera: &Camera,
        renderer: &Renderer,
        traces: &mut Traces,
    ) -> anyhow::Result<Arc<CellTextures>> {
        // Counting makes the pyramid that a far view is drawn from.
        self.world.stats()?;
        let raster = self.world.engine().raster(&camera.area(1.0).with_margin())?;
        let cells = CellTextures::of(raster, renderer.gpu())?;
        if self.look.needs_traces() {
            let stamp = Stamp { generation: self.world.generation().clone(), ..Stamp::default() };
            traces.update(renderer, &cells, camera, stamp)?;
        }
        Ok(cells)
    }
}
