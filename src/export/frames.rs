//! Which generations a picture's frames are, and where the view is in each.

use anyhow::{Context, ensure};

use super::period::{self, Period};
use super::stepping::{advance, path_of};
use super::{Crop, Format, Frames, Job, Options, framing, page};
use crate::format::viewer::Label;
use crate::grid::{BigPoint, BigRect, Velocity};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::view::{Camera, Mark, Offset, label_marks};
use crate::words::grouped;
use crate::world::World;

/// Ages and trails come from this many frames before the first.
const LEAD_IN_FRAMES: u64 = 64;
/// A longer loop is more likely a mistake than a wish.
const MAX_FRAMES_IN_PERIOD: u64 = 10_000;
/// In cells: around a pattern, and around one that sends something out.
const MARGINS: [f64; 2] = [1.0, 8.0];

/// The frames of a picture.
pub struct FramePlan {
    pub count: u64,
    /// The frames before the first, which only build up its ages and trails.
    pub lead_in: u64,
    pub period: Option<Period>,
    /// What the first frame is called.
    pub first_generation: BigCount,
    camera: Camera,
    /// The generation at which the view is that camera's.
    camera_generation: BigCount,
    /// Of the view.
    pub velocity: Velocity,
    labels: Vec<Label>,
    /// Of the first frame, in the labels' time.
    age: f64,
}

impl FramePlan {
    /// Takes a world at the job's start, and leaves it at the first frame of the lead-in.
    pub fn new(
        job: &Job,
        format: Format,
        world: &mut World,
        progress: &Progress,
    ) -> anyhow::Result<Self> {
        let (options, every) = (&job.options, &job.options.every);
        let wanted_lead_in = if options.look.needs_traces() { LEAD_IN_FRAMES } else { 0 };
        let (count, period, mut lead_in) = match options.frames_for(format) {
            Frames::Count(count) => {
                world.generation_after(&(&options.generations + &(every * (count - 1))))?;
                let lead_in = wanted_lead_in.min((&options.generations / every).saturating_u64());
                advance(world, &(&options.generations - &(every * lead_in)), progress)?;
                (count, None, lead_in)
            }
            Frames::Period => {
                advance(world, &options.generations, progress)?;
                let period = period::find(world, options.crop, progress)?;
                (frames_in(period, every)?, Some(period), 0)
            }
        };
        let most = Options::MAX_STRIP_FRAMES;
        ensure!(
            !options.is_strip || count <= most,
            "a strip may have up to {most} frames, and this has {}",
            grouped(count)
        );
        let followed = period.filter(|_| !options.is_strip).map(|it| it.motion);
        let velocity = followed.map(|it| Velocity::new(it.shift, it.period)).unwrap_or_default();
        let (age, viewer) = (job.age + options.generations.to_f64(), &job.viewer);
        let labels = if options.shows_labels { viewer.labels.clone() } else { Vec::new() };

        let (grid, lattice) = (world.grid(), world.rule().lattice());
        let first_generation = world.generation_after(&(every * lead_in))?;
        let needs_path = options.crop.map_or(!grid.is_bounded(), |crop| crop == Crop::Pattern);
        let looks_ahead = period.is_some() || (needs_path && count + lead_in > 1);
        let start = looks_ahead.then(|| world.scene()).transpose()?;
        let mut path = None;
        if needs_path {
            advance(world, &(every * lead_in), progress)?;
            path = path_of(world, (count, every), velocity, progress)?;
            let margin = if options.is_cropped() {
                MARGINS[usize::from(period.is_some_and(|it| it.emits))]
            } else {
                0.0
            };
            let boxes =
                labels.iter().map(|it| framing::box_of(it, it.cell_after(age, viewer.track)));
            let padded = path.map(|path| path.widened(&BigPoint::from_f64([margin; 2])));
            path = padded.into_iter().chain(boxes).reduce(BigRect::union);
        }
        let camera = match options.is_cropped() {
            true => {
                let area = match options.crop {
                    Some(Crop::Area(area)) => area.into(),
                    _ if !needs_path => grid.rect().into(),
                    _ => path.context("there are no live cells to crop to")?,
                };
                let is_all = grid.is_bounded() && !grid.size.holds(area.clamped().size);
                let area = if is_all {
                    area.intersection(grid.rect().into()).context("the crop is outside the grid")?
                } else {
                    area
                };
                framing::cropped(
                    grid,
                    lattice,
                    &area,
                    page::columns(if options.is_strip { count } else { 1 }),
                    options,
                )?
            }
            false => framing::uncropped(grid, lattice, path, options),
        };
        start.iter().try_for_each(|start| world.load(start))?;

        let (camera_generation, mut first_generation) =
            (first_generation.clone(), first_generation);
        if let Some((motion, start)) = followed.zip(start) {
            lead_in = wanted_lead_in.next_multiple_of(count);
            let view = (camera.cells_in_view(), motion);
            let periods = period::periods_until_loop(world, view, lead_in / count + 1, progress)?;
            world.load(&start)?;
            advance(world, &(periods * motion.period).into(), progress)?;
            first_generation = world.generation().clone();
        }
        Ok(Self {
            count,
            lead_in,
            period,
            first_generation,
            camera,
            camera_generation,
            velocity,
            labels,
            age,
        })
    }

    pub fn frame_size(&self) -> [u32; 2] {
        [self.camera.view_size().x as u32, self.camera.view_size().y as u32]
    }

    /// It moves by whole pixels, so that every frame is as sharp as the first.
    pub fn camera_at(&self, generation: &BigCount) -> Camera {
        let mut camera = self.camera.clone();
        if self.velocity != Velocity::default() {
            let (whole, fractions) =
                self.velocity.distance_in(&(generation.signed() - self.camera_generation.signed()));
            let scale = camera.points_per_cell();
            let [x, y] = camera.lattice().distance_of(fractions).map(|it| (it * scale).round());
            camera.shift((whole, [0.0; 2]));
            camera.pan(Offset::new(x, y));
        }
        camera
    }

    /// In a loop they stand still in the view, or they would jump.
    pub fn label_marks(&self, job: &Job, frame: u64) -> Vec<Mark> {
        let (zoom, palette) = (self.camera.points_per_cell(), job.options.look.theme.palette());
        let age = self.age + self.period.map_or((&job.options.every * frame).to_f64(), |_| 0.0);
        let marks = |label: &Label| {
            // The picture's zoom is not the one that its author looked from.
            let label =
                Label { zooms: label.zooms.or(Some([zoom / 4.0, zoom * 4.0])), ..label.clone() };
            label_marks(&label, label.cell_after(age, job.viewer.track), age, &self.camera, palette)
        };
        self.labels.iter().flat_map(marks).collect()
    }
}

fn frames_in(Period { motion, .. }: Period, every: &BigCount) -> anyhow::Result<u64> {
    let (period, every) = (motion.period, every.saturating_u64());
    ensure!(
        period.is_multiple_of(every),
        "the period is {period}, and the generations a frame must divide that"
    );
    ensure!(
        period / every <= MAX_FRAMES_IN_PERIOD,
        "the period is {period}, and a loop may have up to {} frames; take more generations a frame",
        grouped(MAX_FRAMES_IN_PERIOD)
    );
    Ok(period / every)
}
