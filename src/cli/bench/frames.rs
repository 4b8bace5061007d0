//! `zivot bench --frames`: how long the window's frames take, idle and during slow work.

use std::time::{Duration, Instant};

use super::stage::Stage;
use super::table::{Measurement, Results};
use crate::app::{Action, App, Command, FileCommand, Pointer, Switch, Tool};
use crate::cli::output;
use crate::engine::{EngineChoice, EngineError, EngineFactory, MemoryLimit};
use crate::gpu::Gpu;
use crate::grid::{Edge, Grid, Soup};
use crate::rule::{NAMED_RULES, RuleAndGrid};
use crate::session::{Direction, OnSelection, Speed};
use crate::view::Offset;
use crate::world::{Overrides, Scene, World, WorldError};

const SIDES: [u64; 2] = [2048, 65_536];
/// Of the soup that is saved, loaded and pasted. Its file takes about 50 MB.
const FILE_SIDE: u64 = 8192;
const CELLS_PER_PIXEL: [f64; 6] = [0.1, 1.0, 3.5, 7.5, 16.0, 100.0];
/// Long enough for the rule's own kernel to compile.
const WARM_UP_TIME: Duration = Duration::from_secs(2);
const RUNNING_TIME: Duration = Duration::from_secs(3);
/// From one key to the next.
const KEY_INTERVAL: Duration = Duration::from_millis(30);
const FRAME_TIME: Duration = Duration::from_micros(16_667);
const SAMPLES: usize = 7;

#[derive(serde::Serialize)]
struct Times {
    measure: String,
    side: u64,
    median_milliseconds: f64,
    worst_milliseconds: f64,
}

impl Measurement for Times {
    const HEADING: &str = "measure                         side  median ms  worst ms";

    fn text(&self) -> String {
        let Self { measure, side, median_milliseconds: median, worst_milliseconds: worst } = self;
        format!("{measure:30} {side:5} {median:10.1} {worst:9.1}")
    }
}

struct FrameBench<'a> {
    stage: Stage,
    side: u64,
    results: &'a mut Results<Times>,
}

pub fn measure(gpu: &Gpu, engine: EngineChoice, json: bool) -> anyhow::Result<()> {
    crate::task::make_pool_yield_to_window();
    let mut results = Results::begin(Some(gpu), json)?;
    for side in SIDES {
        let stage = match Stage::new(gpu, engine, side) {
            Err(error)
                if matches!(
                    error.downcast_ref(),
                    Some(WorldError::Engine(EngineError::TooLarge { .. }))
                ) =>
            {
                output::tell("warning", &format!("{error:#}"));
                continue;
            }
            stage => stage?,
        };
        let mut bench = FrameBench { stage, side, results: &mut results };
        bench.time_throughput(gpu, engine)?;
        bench.time_drawing()?;
        bench.time_editing()?;
        bench.time_running()?;
        bench.time_switching()?;
        bench.time_keys_while_stepping()?;
    }
    let stage = Stage::new(gpu, engine, FILE_SIDE)?;
    FrameBench { stage, side: FILE_SIDE, results: &mut results }.time_keys_with_files()?;
    results.end()
}

impl FrameBench<'_> {
    fn act(&mut self, action: Action) {
        self.stage.app.apply(Command::Do(action));
    }

    fn zoom_to(&mut self, cells_per_pixel: f64) -> anyhow::Result<()> {
        let factor = 1.0 / (cells_per_pixel * self.stage.app.camera().points_per_cell());
        self.stage.app.apply(Command::Zoom { factor, anchor: Offset::ZERO });
        self.stage.settle()
    }

    /// The first run is not counted, since some drivers compile at the first draw.
    fn sample(
        &mut self,
        measure: &str,
        mut work: impl FnMut(&mut Stage) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        work(&mut self.stage)?;
        let times =
            (0..SAMPLES).map(|_| timed(|| work(&mut self.stage))).collect::<Result<_, _>>()?;
        self.report(measure, times)
    }

    fn time_drawing(&mut self) -> anyhow::Result<()> {
        for cells in CELLS_PER_PIXEL {
            self.zoom_to(cells)?;
            // A small grid cannot be seen from that far.
            if cells * self.stage.app.camera().points_per_cell() <= 1.01 {
                self.sample(&format!("draw, {cells} cells a pixel"), Stage::frame)?;
            }
        }
        self.zoom_to(1.0)?;
        let switches = [Switch::Ages, Switch::Trails].map(Action::Toggle);
        switches.into_iter().for_each(|it| self.act(it));
        // The traces are made afresh whenever the view has moved.
        self.sample("draw with ages and trails", |stage| {
            stage.app.apply(Command::Pan(Offset::new(1.0, 0.0)));
            stage.frame()
        })?;
        switches.into_iter().for_each(|it| self.act(it));
        Ok(())
    }

    fn time_editing(&mut self) -> anyhow::Result<()> {
        self.act(Action::Use(Tool::Select));
        let press = Pointer::Press { place: Offset::ZERO, shift: false };
        for pointer in [press, Pointer::Drag(Offset::new(99.0, 99.0)), Pointer::Release] {
            self.stage.app.apply(Command::Pointer(pointer));
        }
        self.sample("invert 100², undo and count", |stage| {
            stage.app.apply(Command::Do(Action::Selection(OnSelection::Invert)));
            stage.app.apply(Command::Do(Action::Undo));
            stage.settle()
        })?;
        self.act(Action::Selection(OnSelection::Deselect));
        self.act(Action::Fit);
        self.stage.settle()
    }

    /// The window's stepping against that of `zivot run`, under a rule whose soup stays as busy as it starts.
    fn time_throughput(&mut self, gpu: &Gpu, engine: EngineChoice) -> anyhow::Result<()> {
        let rule: RuleAndGrid = "B34/S34".parse()?;
        let overrides = Overrides {
            rule: Some(rule.rule.clone()),
            size: Some([self.side; 2].into()),
            ..Overrides::default()
        };
        let engines = EngineFactory { gpu: Some(gpu.clone()), limit: MemoryLimit::default() };
        let mut world =
            World::new(engines.make(engine)?, &Scene::of_soup(Soup::default(), &overrides))?;
        let time = time_per_generation(|| {
            world.advance(1 << 20, Some(Instant::now() + Duration::from_millis(100)))?;
            Ok(world.generation().to_f64())
        })?;
        drop(world);
        self.report("1000 generations, no window", vec![1000 * time])?;

        self.stage.app.apply(Command::SetRule(rule));
        self.stage.app.apply(Command::SetSpeed(Speed::FlatOut));
        self.act(Action::RunOrPause);
        // A software adapter would take the cores that step to draw.
        let draws = !gpu.summary.is_software();
        for measure in ["1000 generations, flat out", "1000 generations, with graph"] {
            let stage = &mut self.stage;
            let time = time_per_generation(|| {
                let next_frame = Instant::now() + FRAME_TIME;
                if draws {
                    stage.frame()?;
                }
                stage.wait_while(|_| Instant::now() < next_frame)?;
                Ok(stage.app.status().generation.to_f64())
            })?;
            self.report(measure, vec![1000 * time])?;
            self.act(Action::Toggle(Switch::Graph));
            self.stage.app.prepare_frame(0.0);
        }
        self.act(Action::RunOrPause);
        self.act(Action::Reset);
        self.stage.app.apply(Command::SetRule("Life".parse()?));
        self.stage.settle()
    }

    /// Every frame is drawn, as while panning.
    fn time_running(&mut self) -> anyhow::Result<()> {
        self.stage.app.apply(Command::SetSpeed(Speed::FlatOut));
        self.act(Action::RunOrPause);
        let (started, mut times) = (Instant::now(), Vec::new());
        while times.is_empty() || started.elapsed() < WARM_UP_TIME + RUNNING_TIME {
            let is_warm = started.elapsed() >= WARM_UP_TIME;
            times.extend(Some(timed(|| self.stage.frame())?).filter(|_| is_warm));
        }
        self.report("step and draw, flat out", times)
    }

    /// Up to the end of the first frame that shows a generation of the new rule.
    fn time_switching(&mut self) -> anyhow::Result<()> {
        let mut times = Vec::new();
        for named in &NAMED_RULES[1..=3] {
            let stage = &mut self.stage;
            times.push(timed(|| {
                stage
                    .app
                    .apply(Command::SetRule(RuleAndGrid { rule: named.rule.clone(), grid: None }));
                stage.wait_while(App::has_jobs)?;
                let from = stage.app.status().generation.clone();
                stage.wait_while(|app| app.status().generation == from)?;
                stage.frame()
            })?);
        }
        self.stage.app.apply(Command::SetRule("Life".parse()?));
        self.act(Action::RunOrPause);
        self.stage.settle()?;
        self.report("rule switch to new generation", times)
    }

    /// Presses an arrow key again and again, and times each up to the end of its frame. It goes on
    /// while `is_under_way`, and begins the work again until there are enough samples.
    fn time_keys(
        &mut self,
        during: &str,
        begin: impl Fn(&mut App),
        is_under_way: impl Fn(&App) -> bool,
    ) -> anyhow::Result<()> {
        let (started, mut times) = (Instant::now(), Vec::new());
        while times.len() < SAMPLES {
            begin(&mut self.stage.app);
            loop {
                let way = [Direction::Left, Direction::Right][times.len() % 2];
                times.push(timed(|| {
                    self.act(Action::Pan(way));
                    self.stage.frame()
                })?);
                self.stage.check()?;
                std::thread::sleep(KEY_INTERVAL);
                let has_enough = times.len() >= SAMPLES && started.elapsed() > RUNNING_TIME;
                if has_enough || !is_under_way(&self.stage.app) {
                    break;
                }
            }
        }
        self.report(&format!("key, {during}"), times)
    }

    fn time_keys_while_stepping(&mut self) -> anyhow::Result<()> {
        let is_working = |app: &App| app.is_busy() || !app.status().is_at_rest();
        self.time_keys("idle", |_| (), |_| true)?;
        self.time_keys(
            "making a soup",
            |app| app.apply(Command::Do(Action::NewSoup)),
            App::is_busy,
        )?;
        self.stage.settle()?;
        self.time_keys("stepping", |app| app.apply(Command::Do(Action::RunOrPause)), |_| true)?;
        // No kernel is at hand for this rule, so the GPU engine compiles two.
        let isotropic: RuleAndGrid = "B2-a/S12".parse()?;
        self.time_keys(
            "compiling",
            |app| app.apply(Command::SetRule(isotropic.clone())),
            |_| true,
        )?;
        self.act(Action::RunOrPause);
        self.stage.settle()?;
        self.time_keys("seeking", |app| app.apply(Command::GoTo((1 << 40).into())), is_working)?;
        self.stage.app.apply(Command::CancelWork);
        self.stage.wait_while(App::has_jobs)
    }

    fn time_keys_with_files(&mut self) -> anyhow::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("soup.rle");
        self.time_keys("idle", |_| (), |_| true)?;
        self.time_keys(
            "saving",
            |app| app.apply(FileCommand::SaveAs(path.clone()).into()),
            App::is_busy,
        )?;
        self.stage.settle()?;
        self.time_keys("loading", |app| app.apply(Command::Do(Action::Reload)), App::is_busy)?;
        self.stage.settle()?;
        self.stage.app.apply(Command::Randomise(
            Grid::new(FILE_SIDE, FILE_SIDE, Edge::Torus),
            Soup { seed: 2, ..Soup::default() },
        ));
        self.stage.app.apply(Command::PasteText(std::fs::read_to_string(&path)?));
        self.stage.settle()?;
        let stamp = Command::Pointer(Pointer::Press { place: Offset::ZERO, shift: true });
        self.time_keys("pasting", |app| app.apply(stamp.clone()), App::is_busy)
    }

    fn report(&mut self, measure: &str, mut times: Vec<Duration>) -> anyhow::Result<()> {
        times.sort_unstable();
        let [median_milliseconds, worst_milliseconds] =
            [times.len() / 2, times.len() - 1].map(|index| times[index].as_secs_f64() * 1e3);
        let (measure, side) = (measure.to_owned(), self.side);
        self.results.add(Times { measure, side, median_milliseconds, worst_milliseconds })
    }
}

fn timed(work: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<Duration> {
    let started = Instant::now();
    work().map(|()| started.elapsed())
}

/// `work` does some, and returns the generation that has been reached.
fn time_per_generation(mut work: impl FnMut() -> anyhow::Result<f64>) -> anyhow::Result<Duration> {
    // A large grid's generation moves seldom, so both ends are moments at which it has just done so.
    let mut next_after = |time: Duration| {
        let started = Instant::now();
        let mut last = work()?;
        loop {
            let (is_time, now) = (started.elapsed() >= time, work()?);
            if std::mem::replace(&mut last, now) < now && is_time {
                return anyhow::Ok((Instant::now(), now));
            }
        }
    };
    let ((started, first), (ended, last)) = (next_after(WARM_UP_TIME)?, next_after(RUNNING_TIME)?);
    Ok((ended - started).div_f64(last - first))
}
