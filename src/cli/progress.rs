//! Long stepping at a terminal: a progress bar, and Ctrl+C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::engine::Engine;
use crate::world::World;

/// A run that ends sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// How often the bar and Ctrl+C get a look in.
const PIECE_TIME: Duration = Duration::from_millis(100);
const TEMPLATE: &str = "{wide_bar} {human_pos}/{human_len} generations, {rate}/s, {eta} left";

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// From its start on, Ctrl+C stops the stepping and not the program.
pub struct Progress {
    bar: ProgressBar,
    /// None once the bar is on show, or if it never will be.
    shows_at: Option<Instant>,
}

impl Progress {
    pub fn start(generations: u64, may_show: bool) -> Self {
        // Without a handler Ctrl+C ends the program, which is no reason not to run.
        ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed)).ok();
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            match state.per_sec() {
                rate if rate < 10.0 => write!(out, "{rate:.1}"),
                rate => write!(out, "{}", HumanCount(rate as u64)),
            }
            .ok();
        };
        let style =
            ProgressStyle::with_template(TEMPLATE).expect("every run parses it, the tests' too");
        let bar = ProgressBar::with_draw_target(Some(generations), ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style.with_key("rate", rate).progress_chars("━╸ ")),
            shows_at: may_show.then(|| Instant::now() + QUIET_TIME),
        }
    }

    /// After an error, the world is whole at some generation on the way.
    pub fn advance(
        &mut self,
        world: &mut World<impl Engine>,
        generations: u64,
    ) -> anyhow::Result<()> {
        let mut left = generations;
        while left > 0 {
            if IS_INTERRUPTED.load(Ordering::Relaxed) {
                return Err(Interrupted.into());
            }
            let now = Instant::now();
            if self.shows_at.take_if(|at| now >= *at).is_some() {
                // This draws only to a terminal.
                self.bar.set_draw_target(ProgressDrawTarget::stderr_with_hz(5));
            }
            let done = world.advance_a_piece(left, Some(now + PIECE_TIME))?;
            self.bar.inc(done);
            left -= done;
        }
        Ok(())
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
