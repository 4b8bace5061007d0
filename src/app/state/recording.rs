//! An animation that is being recorded, and which generations are its frames.

use std::io;

use crate::app::files::{Encoder, Written};
use crate::number::BigCount;
use crate::session::{Playback, Speed, Status};
use crate::view::Offscreen;

/// A faster run gets several steps to a frame.
const MAX_FRAMES_PER_SECOND: f64 = 30.0;

/// A recording under way.
pub struct Recording {
    pub encoder: Encoder,
    pub file: Written,
    pub size: [u32; 2],
    generations_per_frame: BigCount,
    last_generation: Option<BigCount>,
}

impl Recording {
    /// The animation plays at the speed that is set now, however slowly it is recorded.
    pub fn begin(file: Written, size: [u32; 2], playback: &Playback) -> io::Result<Self> {
        let steps_per_second = match playback.speed {
            Speed::Limited(rate) => rate / playback.step_size().to_f64(),
            Speed::FlatOut | Speed::Hyperspeed => MAX_FRAMES_PER_SECOND,
        };
        let steps = (steps_per_second / MAX_FRAMES_PER_SECOND).ceil();
        let encoder = Encoder::begin(&file.path, size, steps_per_second / steps)?;
        let generations_per_frame = playback.step_size() * steps as u64;
        Ok(Self { encoder, file, size, generations_per_frame, last_generation: None })
    }

    pub fn is_due(&self, status: &Status) -> bool {
        let is_new = |last: &BigCount| {
            let is_between =
                (last.clone()..last + &self.generations_per_frame).contains(&status.generation);
            status.generation != *last && !(status.playback.is_running() && is_between)
        };
        self.encoder.has_room() && self.last_generation.as_ref().is_none_or(is_new)
    }

    /// Returns the generation of the next frame.
    pub fn add(&mut self, picture: Offscreen, status: &Status) -> BigCount {
        self.encoder.add(picture);
        self.last_generation = Some(status.generation.clone());
        // A run is held at a whole step, and the step may have grown.
        &status.generation + (&self.generations_per_frame).max(status.playback.step_size())
    }
}
