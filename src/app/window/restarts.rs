//! When to open the graphics device again, and when to give up.

use std::time::{Duration, Instant};

use super::painter::Painter;
use crate::gpu::GpuError;

/// A device that fails more often than this would only fail again.
const MAX_RESTARTS: usize = 5;
const WITHIN: Duration = Duration::from_secs(60);
/// A driver that is being reset offers no adapter for a moment.
const TRIES: u32 = 10;
const BETWEEN_TRIES: Duration = Duration::from_millis(500);

/// The times at which the device was last replaced.
#[derive(Default)]
pub struct Restarts(Vec<Instant>);

impl Restarts {
    pub fn replace(&mut self, painter: &mut Painter, fault: GpuError) -> anyhow::Result<()> {
        self.0.retain(|at| at.elapsed() < WITHIN);
        if self.0.len() == MAX_RESTARTS {
            return Err(anyhow::Error::new(fault).context("restarting the device did not help"));
        }
        self.0.push(Instant::now());
        log::warn!("replacing the device: {fault}");
        eprintln!("warning: {fault}; restarting it");
        let mut successor = painter.successor();
        for _ in 1..TRIES {
            if successor.is_err() {
                std::thread::sleep(BETWEEN_TRIES);
                successor = painter.successor();
            }
        }
        *painter = successor.map_err(|error| error.context(fault))?;
        Ok(())
    }
}
