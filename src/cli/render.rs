//! `zivot render`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use super::engine_choice::{open_gpu, with_adapter};
use super::output::{conflict, replaces_input};
use super::progress::{Stepping, stats};
use super::world_args::{WorldArgs, parse_steps};
use crate::engine::gpu::CellTextures;
use crate::engine::{EngineChoice, EngineFactory};
use crate::format::PendingFile;
use crate::gpu::Gpu;
use crate::grid::{BigRect, Lattice, Size};
use crate::number::BigCount;
use crate::session::Session;
use crate::view::{
    Camera, GifWriter, Look, Offscreen, Offset, Picture, Renderer, Stamp, Theme, Traces, Viewport,
};
use crate::world::Document;

const USUAL_SIZE: [u32; 2] = [800, 600];
/// Every adapter can draw a picture this large.
const LONGEST_SIDE: u64 = 8192;
const USUAL_FRAMES: u64 = 60;
/// A still's ages and trails come from this many frames before it.
const LEAD_IN_FRAMES: u64 = 64;

/// The arguments of `zivot render`.
#[derive(clap::Args)]
pub struct RenderArgs {
    /// The picture to write: a .png, or an animated .gif
    #[arg(long, value_name = "F")]
    output: PathBuf,
    /// Step this many generations first
    #[arg(long, value_name = "N", default_value = "0")]
    generations: BigCount,
    /// How many frames a GIF has [default: 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,
    /// Generations from one frame to the next
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_steps)]
    every: BigCount,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u8).range(1..=50))]
    frame_rate: u8,
    /// In pixels [default: 800x600, or less to suit a bounded grid]
    #[arg(long, value_name = "WxH")]
    image_size: Option<Size>,
    /// Which engine steps
    #[arg(long, value_enum, default_value_t)]
    engine: EngineChoice,
    /// The colours
    #[arg(long, value_enum, default_value_t)]
    theme: Theme,
    /// Colour each cell by how long it has lived
    #[arg(long)]
    ages: bool,
    /// Let cells leave a trail that fades
    #[arg(long)]
    trails: bool,
    #[command(flatten)]
    world: WorldArgs,
}

/// A session, and what draws its frames.
struct Animator {
    session: Session,
    gpu: Gpu,
    renderer: Renderer,
    traces: Traces,
    screen: Offscreen,
    camera: Camera,
    look: Look,
}

pub fn render(args: &RenderArgs) -> anyhow::Result<()> {
    let (path, frames) = (&args.output, frames_of(args)?);
    if args.world.pattern.as_ref().is_some_and(|pattern| replaces_input(path, pattern)) {
        return conflict("--output would replace the pattern that is read; give it another file");
    }
    let size = args.image_size.unwrap_or_default();
    ensure!(
        size.width.max(size.height) <= LONGEST_SIDE,
        "a picture of {size} is too large; a side may be up to {LONGEST_SIDE} pixels"
    );
    let document = args.world.open()?;
    let complaint = || format!("{} cannot be written", path.display());
    let mut out = PendingFile::create(path).with_context(complaint)?;
    let gpu =
        open_gpu(args.world.machine.adapter.as_deref()).context("the renderer cannot start")?;
    let engines =
        EngineFactory { gpu: Some(gpu.clone()), limit: args.world.machine.memory_limit() };
    let choice = with_adapter(args.engine, args.world.machine.adapter.as_deref());
    let open = |document| anyhow::Ok(Session::headless(engines.make(choice)?, document)?);
    let is_bounded = document.scene.grid.is_bounded();
    let session = open(document)?;

    let later_frames = frames.unwrap_or(1) - 1;
    let animated = &args.every * later_frames;
    session.world().generation_after(&(&args.generations + &animated))?;
    let looks_ahead =
        if is_bounded { BigCount::ZERO } else { &args.every * args.lead_in() + &animated };
    let total = looks_ahead + &animated + &args.generations;
    let mut progress = Stepping::start(total, true);
    let mut animator = Animator::new(session, open, gpu, args, later_frames, &mut progress)?;
    if frames.is_none() {
        animator.picture()?.write_png(&mut out).with_context(complaint)?;
        return out.commit().with_context(complaint);
    }
    let mut gif = GifWriter::new(out, animator.screen.size(), args.frame_rate.into())
        .with_context(complaint)?;
    for frame in 0..=later_frames {
        progress.advance(&mut animator.session, &(&args.every * frame.min(1)))?;
        gif.add(&animator.picture()?).with_context(complaint)?;
    }
    gif.finish().and_then(PendingFile::commit).with_context(complaint)
}

impl RenderArgs {
    fn look(&self) -> Look {
        Look { theme: self.theme, ages: self.ages, trails: self.trails, ..Look::default() }
    }

    /// The frames before the first, which only build up its ages and trails.
    fn lead_in(&self) -> u64 {
        if self.look().needs_traces() {
            LEAD_IN_FRAMES.min((&self.generations / &self.every).saturating_u64())
        } else {
            0
        }
    }
}

/// None for a still.
fn frames_of(args: &RenderArgs) -> anyhow::Result<Option<u64>> {
    let extension = args.output.extension().unwrap_or_default().to_ascii_lowercase();
    match (extension.to_str(), args.frames) {
        (Some("gif"), frames) => Ok(Some(frames.unwrap_or(USUAL_FRAMES))),
        (Some("png"), None | Some(1)) => Ok(None),
        (Some("png"), Some(_)) => bail!("a PNG has one frame; write a .gif for more"),
        _ => bail!("{}: the extension picks the format, .png or .gif", args.output.display()),
    }
}

impl Animator {
    /// Steps to the first frame.
    fn new(
        mut session: Session,
        open: impl Fn(Document) -> anyhow::Result<Session>,
        gpu: Gpu,
        args: &RenderArgs,
        later_frames: u64,
        progress: &mut Stepping,
    ) -> anyhow::Result<Self> {
        let (mut look, lead_in) = (args.look(), args.lead_in());
        progress.advance(&mut session, &(&args.generations - &(&args.every * lead_in)))?;

        let (grid, lattice) = (session.world().grid(), session.world().rule().lattice());
        let size = match args.image_size {
            Some(size) => size.sides().map(|side| side as u32),
            None if grid.is_bounded() => size_for(grid.size, lattice),
            None => USUAL_SIZE,
        };
        let mut camera =
            Camera::new(grid, Offset::new(size[0].into(), size[1].into())).with_lattice(lattice);
        if grid.is_bounded() {
            camera.frame_exactly(grid.rect().into());
            let [width, height] = size.map(u64::from);
            let spare = (width * grid.size.height).abs_diff(height * grid.size.width);
            look.seam =
                lattice != Lattice::Squares || spare > grid.size.width.max(grid.size.height);
        } else {
            camera.frame_cells(
                path_of(
                    &mut session,
                    open,
                    lead_in..=lead_in + later_frames,
                    &args.every,
                    progress,
                )?,
                0,
            );
        }
        let (renderer, screen) = (Renderer::new(&gpu)?, Offscreen::new(&gpu, size)?);
        let mut animator =
            Self { session, gpu, renderer, traces: Traces::default(), screen, camera, look };
        for _ in 0..lead_in {
            animator.ready_frame()?;
            progress.advance(&mut animator.session, &args.every)?;
        }
        Ok(animator)
    }

    fn ready_frame(&mut self) -> anyhow::Result<Arc<CellTextures>> {
        stats(&mut self.session)?;
        let world = self.session.world();
        let raster = world.engine().raster(&self.camera.area(1.0).with_margin())?;
        let cells = CellTextures::of(raster, &self.gpu)?;
        if self.look.needs_traces() {
            let stamp = Stamp { generation: world.generation().clone(), ..Stamp::default() };
            self.traces.update(&self.renderer, &cells, &self.camera, stamp)?;
        }
        Ok(cells)
    }

    fn picture(&mut self) -> anyhow::Result<Picture> {
        let (cells, viewport) = (self.ready_frame()?, Viewport::whole(self.screen.size()));
        let cells = (&*cells, self.session.world().rule());
        let drawing =
            self.renderer.drawing(cells, &self.camera, viewport, self.look, &self.traces, None)?;
        self.screen.draw(&[drawing], [0; 3])?;
        Ok(self.screen.picture()?)
    }
}

/// The grid's own shape, with whole pixels for a cell where it is small enough.
fn size_for(grid: Size, lattice: Lattice) -> [u32; 2] {
    let extent = lattice.extent(grid.sides().map(|side| side as f64));
    let scale = (f64::from(USUAL_SIZE[0]) / extent[0]).min(f64::from(USUAL_SIZE[1]) / extent[1]);
    let scale = if scale >= 1.0 { scale.floor() } else { scale };
    extent.map(|side| ((side * scale).round() as u32).max(1))
}

/// Around the cells of all these frames, so that the camera can stand still. A copy of the session
/// goes ahead to find that.
fn path_of(
    session: &mut Session,
    open: impl Fn(Document) -> anyhow::Result<Session>,
    frames: std::ops::RangeInclusive<u64>,
    every: &BigCount,
    progress: &mut Stepping,
) -> anyhow::Result<Option<BigRect>> {
    if *frames.end() == 0 {
        return Ok(stats(session)?.extent);
    }
    let (mut scout, mut path) = (open(Document::untitled(session.world().scene()?))?, None);
    for frame in frames.clone() {
        progress
            .advance(&mut scout, &(every * if frame == *frames.start() { frame } else { 1 }))?;
        path = stats(&mut scout)?.extent.into_iter().chain(path).reduce(BigRect::union);
    }
    Ok(path)
}
