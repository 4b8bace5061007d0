//! `zivot render`.

use std::path::PathBuf;

use anyhow::Context;

use super::engine_choice::{open_gpu, with_adapter};
use super::output::{conflict, replaces_input};
use super::progress::with_bar;
use super::world_args::{WorldArgs, parse_crop, parse_steps};
use crate::engine::{EngineChoice, EngineFactory};
use crate::export::{Crop, Format, Frames, Job, Options};
use crate::format::viewer::Viewer;
use crate::grid::Size;
use crate::number::BigCount;
use crate::view::{Look, Theme};

/// The arguments of `zivot render`.
#[derive(clap::Args)]
pub struct RenderArgs {
    /// The picture to write: a .png or .svg, or an animated .gif, .mp4 or .webm
    #[arg(long, value_name = "F")]
    output: PathBuf,
    /// Step this many generations first
    #[arg(long, value_name = "N", default_value = "0")]
    generations: BigCount,
    /// How many frames an animation or a strip has [default: 60, or 5 in a strip]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,
    /// Take exactly one period, and follow a ship, so that the loop does not jump
    #[arg(long, conflicts_with = "frames")]
    period: bool,
    /// Put the frames side by side in a still
    #[arg(long)]
    strip: bool,
    /// Generations from one frame to the next
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_steps)]
    every: BigCount,
    /// Frames a second [default: 20, or fewer for a short period]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=Options::MAX_FRAME_RATE.into()))]
    frame_rate: Option<u8>,
    /// Cut the picture to a rectangle of cells, or with `all` to the live ones
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_crop, allow_hyphen_values = true)]
    crop: Option<Crop>,
    /// Pixels a cell, which also cuts the picture to the cells [default: what fits]
    #[arg(long, value_name = "N")]
    cell_size: Option<u32>,
    /// In pixels, without any caption [default: 800x600, or less to suit the cells]
    #[arg(long, value_name = "WxH")]
    image_size: Option<Size>,
    /// Show each cell's live neighbours, and what will become of it
    #[arg(long, conflicts_with_all = ["ages", "trails"])]
    why: bool,
    /// Show the pattern's labels
    #[arg(long)]
    labels: bool,
    /// Write the generation under each frame
    #[arg(long)]
    show_generation: bool,
    /// Write this under the picture
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    caption: String,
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

pub fn render(args: &RenderArgs) -> anyhow::Result<()> {
    let (path, options) = (args.output.clone(), args.options());
    let format = Format::of_path(&path)?;
    options.check(format)?;
    if args.world.pattern.as_ref().is_some_and(|pattern| replaces_input(&path, pattern)) {
        return conflict("--output would replace the pattern that is read; give it another file");
    }
    let (document, adapter) = (args.world.open()?, args.world.machine.adapter.as_deref());
    let engine = with_adapter(args.engine, adapter);
    let gpu = (format != Format::Svg || engine == EngineChoice::Gpu).then(|| open_gpu(adapter));
    let gpu = gpu.transpose().context("the renderer cannot start")?;
    let engines = EngineFactory { gpu, limit: args.world.machine.memory_limit() };
    let viewer = Viewer::of(&document.notes.comments).into();
    let job = Job { scene: document.scene, viewer, age: 0.0, options, engines, engine };
    with_bar(move |progress| job.write(&path, progress).map(drop))
}

impl RenderArgs {
    fn options(&self) -> Options {
        Options {
            generations: self.generations.clone(),
            frames: self.frames.map(Frames::Count).or(self.period.then_some(Frames::Period)),
            every: self.every.clone(),
            frame_rate: self.frame_rate,
            is_strip: self.strip,
            crop: self.crop,
            cell_size: self.cell_size,
            image_size: self.image_size,
            look: Look {
                theme: self.theme,
                ages: self.ages,
                trails: self.trails,
                ..Look::default()
            },
            shows_why: self.why,
            shows_labels: self.labels,
            shows_generation: self.show_generation,
            caption: self.caption.clone(),
        }
    }
}
