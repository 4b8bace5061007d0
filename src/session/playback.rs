//! The clock: how many generations are due, given the speed, the step size and what was asked for.

use std::time::{Duration, Instant};

use super::Speed;

/// A machine that falls behind drops the rest, so that it does not race to catch up later.
const MAX_BACKLOG_SECONDS: f64 = 0.25;
const SLOW_FRAME_SECONDS: f64 = 0.05;
/// A frame's generations when flat out, if all is asleep. Every depth of pass divides it.
const PLENTY: u64 = 3 << 20;

/// The playback clock.
#[derive(Clone, Debug)]
pub struct Playback {
    pub speed: Speed,
    /// Only every this-many generations are shown. At least 1.
    step_size: u64,
    running: bool,
    /// Generations asked for by hand and not yet done.
    requested: u64,
    /// Those that have been done since there were last none.
    served: u64,
    /// Generations that the clock has granted and that are not yet done.
    owed: f64,
    last_tick: Option<Instant>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            speed: Speed::default(),
            step_size: 1,
            running: false,
            requested: 0,
            served: 0,
            owed: 0.0,
            last_tick: None,
        }
    }
}

impl Playback {
    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn step_size(&self) -> u64 {
        self.step_size
    }

    pub fn set_step_size(&mut self, generations: u64) {
        self.step_size = generations.max(1);
    }

    /// Also forgets any steps that were asked for.
    pub fn set_running(&mut self, running: bool) {
        *self = Self { running, speed: self.speed, step_size: self.step_size, ..Self::default() };
    }

    /// Pauses, then asks for this many generations more.
    pub fn request(&mut self, generations: u64) {
        if self.running {
            self.set_running(false);
        }
        self.served = if self.requested == 0 { 0 } else { self.served };
        self.requested = self.requested.saturating_add(generations);
    }

    /// How many of the generations that were asked for are done, and how many are left.
    pub(super) fn requests(&self) -> (u64, u64) {
        (self.served, self.requested)
    }

    pub(super) fn cancel_requests(&mut self) {
        self.requested = 0;
    }

    pub(super) fn tick(&mut self, now: Instant) {
        let elapsed =
            self.last_tick.map_or(Duration::ZERO, |last| now.saturating_duration_since(last));
        self.last_tick = Some(now);
        if let (true, Speed::Limited(rate)) = (self.running, self.speed) {
            let most = self.step_size as f64 + rate * MAX_BACKLOG_SECONDS;
            self.owed = most.min(self.owed + rate * elapsed.as_secs_f64());
        }
    }

    /// The generations to do now. While running, a whole number of steps.
    pub(super) fn due(&self) -> u64 {
        let granted = match self.speed {
            _ if !self.running => return self.requested,
            Speed::Limited(_) => self.owed as u64,
            Speed::FlatOut => PLENTY.max(self.step_size),
        };
        granted - granted % self.step_size
    }

    /// The generations that a set speed has granted beyond the next step and a frame's worth.
    pub(super) fn backlog(&self) -> u64 {
        match self.speed {
            Speed::Limited(rate) => {
                ((self.owed - rate * SLOW_FRAME_SECONDS) as u64).saturating_sub(self.step_size)
            }
            Speed::FlatOut => 0,
        }
    }

    pub(super) fn mark_done(&mut self, generations: u64) {
        self.served += generations.min(self.requested);
        self.requested = self.requested.saturating_sub(generations);
        self.owed = (self.owed - generations as f64).max(0.0);
    }

    /// How long after the last tick something is due; none if nothing will be.
    pub(super) fn wait(&self) -> Option<Duration> {
        match self.speed {
            _ if self.due() > 0 => Some(Duration::ZERO),
            _ if !self.running => None,
            Speed::Limited(rate) if self.last_tick.is_some() => {
                let seconds = (self.step_size as f64 - self.owed) / rate;
                Some(Duration::from_secs_f64(seconds.clamp(0.0, 60.0)))
            }
            _ => Some(Duration::ZERO),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What each tick of 10 ms finds due, with every batch done at once.
    fn batches(playback: &mut Playback, ticks: u64) -> Vec<u64> {
        let start = Instant::now();
        let batch = |tick| {
            playback.tick(start + Duration::from_millis(10 * tick));
            let due = playback.due();
            playback.mark_done(due);
            due
        };
        (0..ticks).map(batch).filter(|&due| due > 0).collect()
    }

    #[test]
    fn the_speed_is_in_generations_whatever_the_step_size() {
        let mut playback = Playback::default();
        playback.set_running(true);
        assert_eq!(batches(&mut playback, 102), [1; 30]);
        playback.set_step_size(15);
        playback.set_running(true);
        assert_eq!(batches(&mut playback, 102), [15; 2]);
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let mut playback = Playback::default();
        playback.set_running(true);
        let start = Instant::now();
        playback.tick(start);
        playback.tick(start + Duration::from_secs(3600));
        assert_eq!(playback.due(), 8);
    }

    #[test]
    fn a_step_by_hand_pauses_and_then_leaves_nothing_to_wake_for() {
        let mut playback = Playback::default();
        playback.set_running(true);
        playback.request(7);
        assert_eq!(batches(&mut playback, 50), [7]);
        assert_eq!(playback.wait(), None);
    }
}
