//! The clock: how many generations are due, given the speed, the step size and what was asked for.

use std::time::{Duration, Instant};

use super::Speed;
use crate::number::BigCount;

/// A machine that falls behind drops the rest, so that it does not race to catch up later.
const MAX_BACKLOG_SECONDS: f64 = 0.25;
const SLOW_FRAME_SECONDS: f64 = 0.05;
/// A frame's generations when flat out, if all is asleep. Every depth of pass divides it.
const PLENTY: u64 = 3 << 20;

/// Past flat out, the step goes up and down by powers of 2 to this power.
const DOUBLINGS_PER_PRESS: u64 = 3;
/// At hyperspeed, a step that has been on show for this long doubles.
const TIME_PER_DOUBLING: Duration = Duration::from_millis(200);

/// The playback clock.
#[derive(Clone, Debug)]
pub struct Playback {
    pub speed: Speed,
    /// Only every this-many generations are shown. At least 1.
    step_size: BigCount,
    running: bool,
    /// Generations asked for by hand and not yet done.
    requested: BigCount,
    /// Those that have been done since there were last none.
    served: BigCount,
    /// Generations that the clock has granted and that are not yet done.
    owed: f64,
    last_tick: Option<Instant>,
    last_doubling: Option<Instant>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            speed: Speed::default(),
            step_size: 1.into(),
            running: false,
            requested: BigCount::ZERO,
            served: BigCount::ZERO,
            owed: 0.0,
            last_tick: None,
            last_doubling: None,
        }
    }
}

impl Playback {
    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn step_size(&self) -> &BigCount {
        &self.step_size
    }

    pub fn set_step_size(&mut self, generations: BigCount) {
        self.step_size = generations.clamp(1.into(), BigCount::last_generation());
    }

    pub(super) fn is_past_flat_out(&self) -> bool {
        self.speed == Speed::Hyperspeed || (self.speed == Speed::FlatOut && self.step_size > PLENTY)
    }

    /// The step that is faster than flat out at this one, when a frame gets through so many generations.
    pub(super) fn longer_step(&self, per_frame: &BigCount) -> BigCount {
        BigCount::power_of_two(
            self.step_size.0.bits().max(per_frame.0.bits()).next_multiple_of(DOUBLINGS_PER_PRESS),
        )
    }

    /// The way back. None if the step is not one of those, and so is the user's own.
    pub(super) fn shorter_step(&self, per_frame: &BigCount) -> Option<BigCount> {
        let exponent =
            self.step_size.0.trailing_zeros().filter(|_| self.step_size.0.count_ones() == 1)?;
        let shorter = BigCount::power_of_two(
            exponent.checked_sub(1)? / DOUBLINGS_PER_PRESS * DOUBLINGS_PER_PRESS,
        );
        // While a frame has several steps, shorter ones would be no slower.
        Some(if *per_frame > self.step_size { 1.into() } else { shorter })
    }

    /// Also forgets any steps that were asked for.
    pub fn set_running(&mut self, running: bool) {
        let step_size = std::mem::take(&mut self.step_size);
        *self = Self { running, speed: self.speed, step_size, ..Self::default() };
    }

    /// Pauses, then asks for this many generations more.
    pub fn request(&mut self, generations: &BigCount) {
        if self.running {
            self.set_running(false);
        }
        if self.requested.is_zero() {
            self.served = BigCount::ZERO;
        }
        self.requested += generations;
    }

    /// How many of the generations that were asked for are done, and how many are left.
    pub(super) fn requests(&self) -> (&BigCount, &BigCount) {
        (&self.served, &self.requested)
    }

    pub(super) fn cancel_requests(&mut self) {
        self.requested = BigCount::ZERO;
    }

    pub(super) fn tick(&mut self, now: Instant) {
        let elapsed =
            self.last_tick.map_or(Duration::ZERO, |last| now.saturating_duration_since(last));
        self.last_tick = Some(now);
        if let (true, Speed::Limited(rate)) = (self.running, self.speed) {
            let most = self.step_size.to_f64() + rate * MAX_BACKLOG_SECONDS;
            self.owed = most.min(self.owed + rate * elapsed.as_secs_f64());
        }
    }

    /// The generations to do now. While running, a whole number of steps.
    pub(super) fn due(&self) -> BigCount {
        let granted = match self.speed {
            _ if !self.running => return self.requested.clone(),
            Speed::Limited(_) => BigCount::from_f64(self.owed),
            Speed::FlatOut if self.step_size < PLENTY => PLENTY.into(),
            Speed::FlatOut | Speed::Hyperspeed => return self.step_size.clone(),
        };
        &granted - &(&granted % &self.step_size)
    }

    /// The generations that a set speed has granted beyond the next step and a frame's worth.
    pub(super) fn backlog(&self) -> u64 {
        match self.speed {
            Speed::Limited(rate) => {
                (self.owed - rate * SLOW_FRAME_SECONDS - self.step_size.to_f64()) as u64
            }
            Speed::FlatOut | Speed::Hyperspeed => 0,
        }
    }

    pub(super) fn mark_done(&mut self, generations: &BigCount) {
        let served = generations.min(&self.requested).clone();
        self.served += &served;
        self.requested -= &served;
        self.owed = (self.owed - generations.to_f64()).max(0.0);
        if let (true, Speed::Hyperspeed, Some(now)) = (self.running, self.speed, self.last_tick)
            && !generations.is_zero()
            && now >= *self.last_doubling.get_or_insert(now) + TIME_PER_DOUBLING
        {
            self.last_doubling = Some(now);
            self.set_step_size(&self.step_size * 2);
        }
    }

    /// How long after the last tick something is due; none if nothing will be.
    pub(super) fn wait(&self) -> Option<Duration> {
        match self.speed {
            _ if !self.due().is_zero() => Some(Duration::ZERO),
            _ if !self.running => None,
            Speed::Limited(rate) if self.last_tick.is_some() => {
                let seconds = (self.step_size.to_f64() - self.owed) / rate;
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
            playback.mark_done(&due);
            due.saturating_u64()
        };
        (0..ticks).map(batch).filter(|&due| due > 0).collect()
    }

    #[test]
    fn the_speed_is_in_generations_whatever_the_step_size() {
        let mut playback = Playback::default();
        playback.set_running(true);
        assert_eq!(batches(&mut playback, 102), [1; 30]);
        playback.set_step_size(15.into());
        playback.set_running(true);
        assert_eq!(batches(&mut playback, 102), [15; 2]);
    }

    #[test]
    fn hyperspeed_doubles_the_step_five_times_a_second() {
        let mut playback = Playback { speed: Speed::Hyperspeed, ..Playback::default() };
        playback.set_running(true);
        let mut steps = batches(&mut playback, 102);
        steps.dedup();
        assert_eq!(steps, [1, 2, 4, 8, 16, 32]);
    }

    #[test]
    fn steps_go_by_powers_of_eight_and_pass_over_those_that_would_change_nothing() {
        let beside = |step: u64, per_frame: u64| {
            let playback = Playback { step_size: step.into(), ..Playback::default() };
            let shorter = playback.shorter_step(&per_frame.into());
            (
                shorter.map(|it| it.saturating_u64()),
                playback.longer_step(&per_frame.into()).saturating_u64(),
            )
        };
        assert_eq!(
            [beside(1, 0), beside(8, 8), beside(30, 0)],
            [(None, 8), (Some(1), 64), (None, 64)]
        );
        assert_eq!([beside(1024, 0), beside(512, 5120)], [(Some(512), 4096), (Some(1), 32_768)]);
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
        playback.request(&7.into());
        assert_eq!(batches(&mut playback, 50), [7]);
        assert_eq!(playback.wait(), None);
    }
}
