//! Opening the graphics device again, and when to give up.

use std::time::{Duration, Instant};

use super::painter::Painter;
use crate::app::App;
use crate::gpu::{AdapterSummary, GpuError};

/// A device that fails more often than this would only fail again.
const MAX_RESTARTS: usize = 5;
const WITHIN: Duration = Duration::from_secs(60);
/// For the worker to end the job that it is on.
const TIME_TO_LET_GO: Duration = Duration::from_secs(30);
/// A driver that is being reset does not offer its card for some seconds.
const TIME_TO_COME_BACK: Duration = Duration::from_secs(15);
const BETWEEN_TRIES: Duration = Duration::from_millis(500);

/// The times at which the device was last replaced.
#[derive(Default)]
pub struct Restarts(Vec<Instant>);

impl Restarts {
    /// Direct3D 12 has one device for each card, and hands the failed one out again for as long as
    /// anything holds it. So the old one goes first.
    pub fn replace(
        &mut self,
        painter: Painter,
        app: &mut App,
        fault: GpuError,
    ) -> anyhow::Result<Painter> {
        self.0.retain(|at| at.elapsed() < WITHIN);
        if self.0.len() == MAX_RESTARTS {
            return Err(anyhow::Error::new(fault).context("restarting the device did not help"));
        }
        self.0.push(Instant::now());
        log::warn!("replacing the device: {fault}");
        eprintln!("warning: {fault}; restarting it");

        let (old, card) = (painter.gpu.downgrade(), painter.gpu.summary.clone());
        let (target, started) = (painter.close(), Instant::now());
        app.leave_device();
        while old.is_held() && started.elapsed() < TIME_TO_LET_GO {
            app.receive(Duration::from_millis(5));
            app.follow_writes(false);
        }
        if old.is_held() {
            eprintln!("warning: the old device is still in use");
        }
        let open = |only: Option<&AdapterSummary>| Painter::open(target.clone(), only);
        let painter =
            wait_for_card(&card, TIME_TO_COME_BACK, open).map(|(mut painter, is_same)| {
                let name = &painter.gpu.summary.name;
                painter.gpu.fallback =
                    (!is_same).then(|| format!("on {name}, because {} is gone", card.name));
                painter
            });
        let painter = painter.map_err(|error| error.context(fault))?;
        app.move_to(&painter.gpu)?;
        Ok(painter)
    }
}

/// Opens the same card once it is back, or after a while any. Also returns whether it is the same.
fn wait_for_card<T>(
    card: &AdapterSummary,
    patience: Duration,
    mut open: impl FnMut(Option<&AdapterSummary>) -> anyhow::Result<T>,
) -> anyhow::Result<(T, bool)> {
    let started = Instant::now();
    loop {
        match open(Some(card)) {
            Ok(opened) => return Ok((opened, true)),
            Err(_) if started.elapsed() >= patience => return Ok((open(None)?, false)),
            Err(_) => std::thread::sleep(BETWEEN_TRIES),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_card_is_waited_for_although_another_is_there() {
        let back_at_third_try = |patience| {
            let mut tries = 0;
            let open = |only: Option<&AdapterSummary>| {
                tries += 1;
                anyhow::ensure!(only.is_none() || tries == 3);
                Ok(tries)
            };
            wait_for_card(&AdapterSummary::of_a_card(0, None), patience, open).unwrap()
        };
        assert_eq!([Duration::MAX, Duration::ZERO].map(back_at_third_try), [(3, true), (2, false)]);
    }
}
