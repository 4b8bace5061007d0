//! Long stepping at a terminal: a progress bar, and stopping early.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::output::{Stdout, tell};
use crate::analysis::AnalysisError;
use crate::engine::Stats;
use crate::meter::Meter;
use crate::number::BigCount;
use crate::progress::Progress;
use crate::session::{Distance, Event, Reply, Request, Session};
use crate::signals::{self, Interrupted};
use crate::task::Task;
use crate::words::{grouped, rounded};
use crate::world::WorldError;

/// A run that ends sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// How often Ctrl+C gets a look in, and the bar moves.
const TICK: Duration = Duration::from_millis(100);
const TEMPLATE: &str = "{wide_bar} {msg}";
const BAR_LENGTH: u64 = 10_000;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether the user has asked to stop, since a bar was started.
pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// From now on, a signal to stop only sets [`is_interrupted`].
pub fn catch_interrupts() {
    signals::on_termination(|| IS_INTERRUPTED.store(true, Ordering::Relaxed));
}

fn start_bar(template: &str, may_show: bool) -> ProgressBar {
    catch_interrupts();
    let style =
        ProgressStyle::with_template(template).expect("every run parses it, the tests' too");
    let target = if may_show { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
    let bar = ProgressBar::with_draw_target(Some(BAR_LENGTH), target);
    bar.with_style(style.progress_chars("━╸ ")).with_finish(ProgressFinish::AndClear)
}

/// For work that follows a bar, when signals no longer end the program.
pub fn until_interrupted<T: Send + 'static>(
    work: impl FnOnce(&Progress) -> Result<T, AnalysisError> + Send + 'static,
) -> anyhow::Result<T> {
    let task = Task::spawn("analyse", work);
    while !task.is_finished() {
        anyhow::ensure!(!is_interrupted(), Interrupted::BySignal);
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(task.outcome()?)
}

/// For work that leaves nothing behind if it is cancelled, and is waited for.
pub fn with_bar(
    work: impl FnOnce(&Progress) -> anyhow::Result<()> + Send + 'static,
) -> anyhow::Result<()> {
    let (bar, started) = (start_bar("{wide_bar} {percent}%", true), Instant::now());
    let task = Task::spawn("render", work);
    while !task.is_finished() {
        if is_interrupted() {
            task.progress().cancel();
        }
        if let ([done, total @ 1..=u64::MAX], true) =
            (task.progress().counts(), started.elapsed() >= QUIET_TIME)
        {
            bar.set_position((done as f64 / total as f64 * BAR_LENGTH as f64) as u64);
        }
        std::thread::sleep((started.elapsed() / 20).min(TICK));
    }
    task.outcome()
        .map_err(|error| if is_interrupted() { Interrupted::BySignal.into() } else { error })
}

/// The soups of a search, in sight of the user.
pub struct SoupCounter {
    bar: ProgressBar,
    total: Option<u64>,
    started: Instant,
}

impl SoupCounter {
    pub fn start(total: Option<u64>, may_show: bool) -> Self {
        let template = if total.is_some() { TEMPLATE } else { "{msg}; Ctrl+C gives the census" };
        Self { bar: start_bar(template, may_show), total, started: Instant::now() }
    }

    pub fn show(&self, done: u64) {
        if self.started.elapsed() >= QUIET_TIME {
            let rate = rounded(done as f64 / self.started.elapsed().as_secs_f64());
            self.bar.set_message(format!("{} soups, {rate} a second", grouped(done)));
            let share = self.total.map_or(0.0, |total| done as f64 / total as f64);
            self.bar.set_position((share * BAR_LENGTH as f64) as u64);
        }
    }
}

/// The stepping of a session, in sight of the user. From its start on, Ctrl+C, SIGTERM and SIGHUP stop the
/// stepping and not the program.
pub struct Stepping {
    bar: ProgressBar,
    /// The bar's own estimate lags far behind a run that speeds up as tiles fall asleep.
    meter: Meter,
    /// The generations in all, those that are done, and those that were at the last tick.
    total: BigCount,
    done: BigCount,
    reported: BigCount,
    next_tick: Instant,
    /// Whether stepping ends once standard output has lost its reader.
    pub needs_reader: bool,
}

impl Stepping {
    /// The bar shows only on a terminal.
    pub fn start(total: BigCount, may_show: bool) -> Self {
        Self {
            bar: start_bar(TEMPLATE, may_show),
            meter: Meter::default(),
            total,
            done: BigCount::ZERO,
            reported: BigCount::ZERO,
            next_tick: Instant::now() + QUIET_TIME,
            needs_reader: false,
        }
    }

    /// After an error, the world is whole at some generation on the way.
    pub fn advance(&mut self, session: &mut Session, generations: &BigCount) -> anyhow::Result<()> {
        ask(session, Request::Step(Distance::Generations(generations.clone())))?;
        let outcome = self.finish_steps(session);
        ask(session, Request::Stop)?;
        outcome
    }

    fn finish_steps(&mut self, session: &mut Session) -> anyhow::Result<()> {
        while session.wait().is_some() {
            if is_interrupted() {
                return Err(Interrupted::BySignal.into());
            }
            let now = Instant::now();
            if now >= self.next_tick {
                self.tick(now, session.world().engine().holds_trees());
                if self.needs_reader && Stdout::is_closed() {
                    return Err(Interrupted::ByClosedPipe.into());
                }
            }
            let from = session.world().generation().clone();
            session.poll(now, TICK, &Progress::default())?;
            self.done += &(session.world().generation() - &from);
        }
        Ok(())
    }

    /// Leaps keep doubling, so with those the bar is logarithmic, and the rate says nothing of the time left.
    fn tick(&mut self, now: Instant, is_leaping: bool) {
        self.next_tick = now + TICK;
        self.meter.record(now, (&self.done - &self.reported).to_f64());
        self.reported = self.done.clone();
        let counts @ [done, total] = [&self.done, &self.total].map(BigCount::to_f64);
        let [place, length] = counts.map(|it| if is_leaping { it.ln_1p() } else { it });
        let pace = self.meter.rate().filter(|_| !is_leaping).map(|rate| {
            let left = HumanDuration(Duration::from_secs(((total - done) / rate).min(1e15) as u64));
            format!(", {} a second, {left} left", rounded(rate))
        });
        let [done, total] = [&self.done, &self.total].map(BigCount::in_brief);
        self.bar.set_message(format!("{done}/{total} generations{}", pace.unwrap_or_default()));
        self.bar.set_position((place / length * BAR_LENGTH as f64) as u64);
    }
}

/// Gives a session a request, and passes on what it has had to say.
pub fn ask(session: &mut Session, asked: Request) -> Result<Reply, WorldError> {
    request(session, asked, &Progress::default())
}

/// The same for one that may be cancelled.
pub fn request(
    session: &mut Session,
    request: Request,
    progress: &Progress,
) -> Result<Reply, WorldError> {
    let reply = session.request(request, progress);
    for event in session.take_events() {
        if let Event::Message(_, text) = event {
            tell("warning", &text);
        }
    }
    reply
}

pub fn stats(session: &mut Session) -> Result<Stats, WorldError> {
    let Reply::Stats(stats) = ask(session, Request::Stats)? else {
        unreachable!("it was asked for")
    };
    Ok(stats)
}
