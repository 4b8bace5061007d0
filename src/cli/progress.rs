//! Long stepping at a terminal: a progress bar, and stopping early.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output::{Stdout, tell};
use crate::engine::Stats;
use crate::meter::Meter;
use crate::progress::Progress;
use crate::session::{Distance, Event, Reply, Request, Session};
use crate::signals::{self, Interrupted};
use crate::world::WorldError;

/// A run that ends sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// How often Ctrl+C gets a look in, and the bar moves.
const TICK: Duration = Duration::from_millis(100);
const TEMPLATE: &str = "{wide_bar} {human_pos}/{human_len} generations{msg}";

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The stepping of a session, in sight of the user. From its start on, Ctrl+C, SIGTERM and SIGHUP stop the
/// stepping and not the program.
pub struct Stepping {
    bar: ProgressBar,
    /// The bar's own estimate lags far behind a run that speeds up as tiles fall asleep.
    meter: Meter,
    /// Generations since the last tick.
    unreported: u64,
    next_tick: Instant,
    /// Whether stepping ends once standard output has lost its reader.
    pub needs_reader: bool,
}

impl Stepping {
    /// The bar shows only on a terminal.
    pub fn start(generations: u64, may_show: bool) -> Self {
        signals::on_termination(|| IS_INTERRUPTED.store(true, Ordering::Relaxed));
        let style =
            ProgressStyle::with_template(TEMPLATE).expect("every run parses it, the tests' too");
        let target =
            if may_show { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        Self {
            bar: ProgressBar::with_draw_target(Some(generations), target)
                .with_style(style.progress_chars("━╸ ")),
            meter: Meter::default(),
            unreported: 0,
            next_tick: Instant::now() + QUIET_TIME,
            needs_reader: false,
        }
    }

    /// After an error, the world is whole at some generation on the way.
    pub fn advance(&mut self, session: &mut Session, generations: u64) -> anyhow::Result<()> {
        ask(session, Request::Step(Distance::Generations(generations)))?;
        let outcome = self.finish_steps(session);
        ask(session, Request::Stop)?;
        outcome
    }

    fn finish_steps(&mut self, session: &mut Session) -> anyhow::Result<()> {
        while session.wait().is_some() {
            if IS_INTERRUPTED.load(Ordering::Relaxed) {
                return Err(Interrupted::BySignal.into());
            }
            let now = Instant::now();
            if now >= self.next_tick {
                self.tick(now);
                if self.needs_reader && Stdout::is_closed() {
                    return Err(Interrupted::ByClosedPipe.into());
                }
            }
            let from = session.world().generation();
            session.poll(now, TICK, &Progress::default())?;
            self.unreported += session.world().generation() - from;
        }
        Ok(())
    }

    fn tick(&mut self, now: Instant) {
        self.next_tick = now + TICK;
        self.meter.record(now, self.unreported);
        self.bar.inc(std::mem::take(&mut self.unreported));
        if let Some(rate) = self.meter.rate() {
            let left = self.bar.length().unwrap_or_default().saturating_sub(self.bar.position())
                as f64
                / rate;
            let left = HumanDuration(Duration::from_secs(left.min(1e15) as u64));
            let rate = if rate < 10.0 {
                format!("{rate:.1}")
            } else {
                HumanCount(rate as u64).to_string()
            };
            self.bar.set_message(format!(", {rate} a second, {left} left"));
        }
    }
}

/// Gives a session a request, and passes on what it has had to say.
pub fn ask(session: &mut Session, request: Request) -> Result<Reply, WorldError> {
    let reply = session.request(request, &Progress::default());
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

impl Drop for Stepping {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
