//! `zivot bench --frames`: the window's work on the cells, at 1080p and with no window.

use std::time::{Duration, Instant};

use super::table::{Line, Table};
use crate::cli::output;
use crate::engine::gpu::GpuOptions;
use crate::engine::{EngineError, GpuEngine};
use crate::gpu::Gpu;
use crate::grid::{Cells, Point, Rect, Size, Soup};
use crate::rule::NAMED_RULES;
use crate::view::{Camera, Look, Offscreen, Offset, Renderer, Stamp, Traces, Viewport};
use crate::world::{Change, LiveWorld, Overrides, Scene, Speed, Timeline, WorldError};

const PICTURE: [u32; 2] = [1920, 1080];
const SIDES: [u64; 2] = [2048, 65_536];
const CELLS_PER_PIXEL: [f64; 6] = [0.1, 1.0, 3.5, 7.5, 16.0, 100.0];
/// Long enough for the rule's own kernel to compile.
const WARM_UP_TIME: Duration = Duration::from_secs(2);
const RUNNING_TIME: Duration = Duration::from_secs(3);
const SAMPLES: usize = 7;

#[derive(serde::Serialize)]
struct Times {
    measure: String,
    side: u64,
    median_milliseconds: f64,
    worst_milliseconds: f64,
}

impl Line for Times {
    const HEADING: &str = "measure                         side  median ms  worst ms";

    fn text(&self) -> String {
        let Self { measure, side, median_milliseconds: median, worst_milliseconds: worst } = self;
        format!("{measure:30} {side:5} {median:10.1} {worst:9.1}")
    }
}

struct Stage<'a> {
    side: u64,
    live: LiveWorld,
    camera: Camera,
    renderer: Renderer,
    screen: &'a Offscreen,
}

pub fn measure(gpu: &Gpu, json: bool) -> anyhow::Result<()> {
    let (mut table, screen) = (Table::begin(Some(gpu), json)?, Offscreen::new(gpu, PICTURE));
    for side in SIDES {
        let overrides = Overrides { size: Some(Size::new(side, side)), ..Overrides::default() };
        let scene = Scene::of_soup(Soup::default(), overrides);
        let camera = Camera::new(scene.grid, Offset::new(PICTURE[0].into(), PICTURE[1].into()));
        let engine = GpuEngine::new(gpu, GpuOptions { drawable: true, ..GpuOptions::default() })?;
        let timeline = match Timeline::new(engine, scene) {
            Err(WorldError::Engine(error @ EngineError::TooLarge { .. })) => {
                output::tell("warning", &error.to_string());
                continue;
            }
            timeline => timeline?,
        };
        let (live, renderer) = (LiveWorld::new(timeline), Renderer::new(gpu));
        let mut stage = Stage { side, live, camera, renderer, screen: &screen };
        stage.live.census()?;
        stage.time_drawing(&mut table)?;
        table.add(stage.time_tracing()?)?;
        table.add(stage.time_editing()?)?;
        table.add(stage.time_running()?)?;
        table.add(stage.time_switching()?)?;
    }
    table.end()
}

impl Stage<'_> {
    fn time_drawing(&self, table: &mut Table<Times>) -> anyhow::Result<()> {
        for cells in CELLS_PER_PIXEL {
            let mut camera = self.camera.clone();
            camera.zoom(1.0 / (cells * camera.points_per_cell()), Offset::ZERO);
            // A small grid cannot be seen from that far.
            if cells * camera.points_per_cell() > 1.01 {
                continue;
            }
            let draw = |_| timed(|| self.draw(&camera));
            let mut times = (0..=SAMPLES).map(draw).collect::<anyhow::Result<Vec<_>>>()?;
            // Some drivers compile at the first draw.
            times.remove(0);
            table.add(self.summarise(format!("draw, {cells} cells a pixel"), times))?;
        }
        Ok(())
    }

    fn time_tracing(&self) -> anyhow::Result<Times> {
        let (mut camera, mut traces) = (self.camera.clone(), Traces::default());
        camera.set_points_per_cell(1.0);
        let (engine, look) =
            (self.live.world().engine(), Look { ages: true, trails: true, ..Look::default() });
        let mut draw = |generation| {
            traces.update(
                &self.renderer,
                engine,
                &camera,
                Stamp { generation, ..Stamp::default() },
            )?;
            let drawing =
                self.renderer.drawing(engine, &camera, Viewport::whole(PICTURE), look, &traces);
            Ok(self.screen.draw(&[drawing], [0; 3])?)
        };
        draw(0)?;
        let times = (1..=SAMPLES as u64).map(|it| timed(|| draw(it))).collect::<Result<_, _>>()?;
        Ok(self.summarise("draw with ages and trails".to_owned(), times))
    }

    fn time_editing(&mut self) -> anyhow::Result<Times> {
        let all = Cells::filling(Rect { top_left: Point::ORIGIN, size: Size::new(100, 100) });
        let mut edit = || {
            let before = self.live.timeline().bookmark();
            self.live.edit(|it| {
                it.rewrite(Rect::centred(Size::new(100, 100)), |old| all.without(old))
            })?;
            self.live.seek(&before)?;
            Ok(self.live.census().map(drop)?)
        };
        edit()?;
        let times = (0..SAMPLES).map(|_| timed(&mut edit)).collect::<Result<_, _>>()?;
        Ok(self.summarise("invert 100², undo and count".to_owned(), times))
    }

    /// Every frame is drawn, as while panning.
    fn time_running(&mut self) -> anyhow::Result<Times> {
        self.live.set_speed(Speed::FlatOut);
        self.live.set_running(true);
        let (started, mut times) = (Instant::now(), Vec::new());
        while times.is_empty() || started.elapsed() < WARM_UP_TIME + RUNNING_TIME {
            let is_warm = started.elapsed() >= WARM_UP_TIME;
            times.extend(Some(timed(|| self.frame())?).filter(|_| is_warm));
        }
        Ok(self.summarise("step and draw, flat out".to_owned(), times))
    }

    /// Up to the end of the first frame that shows a generation of the new rule.
    fn time_switching(&mut self) -> anyhow::Result<Times> {
        let mut times = Vec::new();
        for named in &NAMED_RULES[1..=3] {
            let switch = Change::Rule { from: self.live.world().rule(), to: named.rule };
            self.live.edit(|timeline| timeline.change(switch))?;
            let from = self.live.generation();
            times.push(timed(|| {
                while self.live.generation() == from {
                    self.live.work(Instant::now(), LiveWorld::FRAME_BUDGET)?;
                }
                self.draw(&self.camera)
            })?);
        }
        Ok(self.summarise("rule switch to new generation".to_owned(), times))
    }

    fn frame(&mut self) -> anyhow::Result<()> {
        self.live.work(Instant::now(), LiveWorld::FRAME_BUDGET)?;
        self.draw(&self.camera)
    }

    fn draw(&self, camera: &Camera) -> anyhow::Result<()> {
        let (engine, viewport) = (self.live.world().engine(), Viewport::whole(PICTURE));
        let drawing =
            self.renderer.drawing(engine, camera, viewport, Look::default(), &Traces::default());
        Ok(self.screen.draw(&[drawing], [0; 3])?)
    }

    fn summarise(&self, measure: String, mut times: Vec<Duration>) -> Times {
        times.sort_unstable();
        let [median_milliseconds, worst_milliseconds] =
            [times.len() / 2, times.len() - 1].map(|index| times[index].as_secs_f64() * 1e3);
        Times { measure, side: self.side, median_milliseconds, worst_milliseconds }
    }
}

fn timed(work: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<Duration> {
    let started = Instant::now();
    work().map(|()| started.elapsed())
}
