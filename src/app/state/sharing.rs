//! Saving the view as a picture or an animation, and the graph as a table.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

use super::{App, Outcome};
use crate::app::files::{Export, Film, Written};
use crate::view::{Offscreen, Picture, Viewport};
use crate::world::Speed;

/// A faster run gets several steps to a frame.
const MOST_FRAMES_PER_SECOND: f64 = 30.0;
/// Between two worlds that are compared.
const GAP_PIXELS: u32 = 2;

pub struct Recording {
    film: Film,
    file: Written,
    screen: Offscreen,
    generations_per_frame: u64,
    last_generation: Option<u64>,
    frames: u64,
}

impl App {
    /// How many frames have been recorded, while that goes on.
    pub fn frames_recorded(&self) -> Option<u64> {
        self.recording.as_ref().map(|recording| recording.frames)
    }

    pub(super) fn export(&mut self, export: Export, path: &Path) -> Outcome {
        let file = Written::export(path);
        match export {
            Export::Picture => {
                let pixels_per_point = self.studio.pixels_per_point;
                let picture = self.picture(&self.screen(pixels_per_point), pixels_per_point)?;
                self.files.write(file, move |out| picture.write_png(out).map(|()| None));
            }
            Export::Graph => {
                let text = self.live.graph().csv();
                self.files.write(file, move |out| out.write_all(text.as_bytes()).map(|()| None));
            }
            Export::Animation => self.begin_recording(file)?,
        }
        Ok(())
    }

    fn screen(&self, pixels_per_point: f64) -> Offscreen {
        let (view, gpu) = (self.camera.view_size(), self.world().engine().gpu());
        let sides = [view.x * self.sights().len() as f64, view.y];
        let most = gpu.summary.max_texture_side;
        Offscreen::new(
            gpu,
            sides.map(|side| ((side * pixels_per_point).round() as u32).clamp(8, most)),
        )
    }

    fn picture(&mut self, screen: &Offscreen, pixels_per_point: f64) -> anyhow::Result<Picture> {
        self.update_traces()?;
        let ([width, height], count) = (screen.size(), self.sights().len() as u32);
        let each = (width - (count - 1) * GAP_PIXELS) / count;
        let drawing = |(index, &sight): (u32, _)| {
            let corner = [index * (width - each), 0];
            self.drawing(sight, Viewport { corner, size: [each, height], pixels_per_point })
        };
        let drawings: Vec<_> = (0..).zip(self.sights()).map(drawing).collect();
        screen.draw(&drawings, self.palette().seam)?;
        Ok(screen.picture()?)
    }

    /// The animation plays at the speed that is set now, however slowly it is recorded.
    fn begin_recording(&mut self, file: Written) -> Outcome {
        self.finish_recording();
        let (playback, screen) = (self.live.playback(), self.screen(1.0));
        let steps_per_second = match playback.speed {
            Speed::Limited(rate) => rate / playback.step_size() as f64,
            Speed::FlatOut => MOST_FRAMES_PER_SECOND,
        };
        let steps = (steps_per_second / MOST_FRAMES_PER_SECOND).ceil();
        let film = Film::begin(&file.path, screen.size(), steps_per_second / steps)
            .with_context(|| format!("could not save {}", file.name()))?;
        let generations_per_frame = playback.step_size().saturating_mul(steps as u64);
        self.recording = Some(Recording {
            film,
            file,
            screen,
            generations_per_frame,
            last_generation: None,
            frames: 0,
        });
        self.live.set_running(true);
        self.record_frame()
    }

    /// A run is held at each frame's generation until that is recorded, so none is skipped.
    pub(super) fn record_frame(&mut self) -> Outcome {
        let (generation, is_running) = (self.live.generation(), self.live.playback().is_running());
        let is_ready = !self.is_rival_behind() && self.live.timeline().seeking().is_none();
        let Some(mut recording) = self.recording.take_if(|_| is_ready) else { return Ok(()) };
        let is_due = recording.last_generation.is_none_or(|last| {
            let is_between =
                (last..last.saturating_add(recording.generations_per_frame)).contains(&generation);
            generation != last && !(is_running && is_between)
        });
        let picture = is_due.then(|| {
            self.live
                .census()
                .map_err(Into::into)
                .and_then(|_| self.picture(&recording.screen, 1.0))
        });
        let is_going_well =
            picture.transpose().map(|it| it.is_none_or(|it| recording.film.add(it)));
        if is_due {
            (recording.last_generation, recording.frames) =
                (Some(generation), recording.frames + 1);
            self.live.hold_at = Some(generation.saturating_add(recording.generations_per_frame));
        }
        self.recording = Some(recording);
        if !matches!(is_going_well, Ok(true)) {
            self.finish_recording();
        }
        is_going_well.map(drop)
    }

    pub(super) fn finish_recording(&mut self) {
        self.live.hold_at = None;
        if let Some(Recording { film, file, .. }) = self.recording.take() {
            self.files.see_through(file, film.end());
        }
    }
}
