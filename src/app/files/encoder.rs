//! Writing an animation in the background, as its pictures come.

use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Sender};

use super::writes::Saved;
use crate::export::{AnimationWriter, Format};
use crate::format::PendingFile;
use crate::task::Task;
use crate::view::Offscreen;

/// Beyond this many pictures in the queue, recording waits for the encoder.
const MAX_WAITING: u64 = 4;

/// A task that fetches pictures from the device and adds them to an animation.
pub struct Encoder {
    pictures: Sender<Offscreen>,
    pub frames: u64,
    task: Task<Saved>,
}

impl Encoder {
    pub fn begin(path: &Path, size: [u32; 2], frames_per_second: f64) -> io::Result<Self> {
        let format = Format::of_path(path).map_err(io::Error::other)?;
        let mut writer =
            AnimationWriter::new(PendingFile::create(path)?, format, size, frames_per_second)?;
        let (pictures, queue) = mpsc::channel::<Offscreen>();
        let task = Task::spawn("encode", move |progress| {
            // The frames so far are kept if the device is lost.
            for (done, picture) in (1..).zip(queue.iter().map_while(|it| it.picture().ok())) {
                writer.add(&picture)?;
                progress.report(done, 0).map_err(io::Error::other)?;
            }
            writer.finish()?.commit().map(|()| None)
        });
        Ok(Self { pictures, frames: 0, task })
    }

    pub fn has_room(&self) -> bool {
        self.frames < self.task.progress().counts()[0] + MAX_WAITING
    }

    /// Whether it has stopped early, for a reason that [`Self::end`] gives.
    pub fn has_failed(&self) -> bool {
        self.task.is_finished()
    }

    pub fn add(&mut self, picture: Offscreen) {
        self.frames += u64::from(self.pictures.send(picture).is_ok());
    }

    /// Returns the task, which has yet to write what is in the queue.
    pub fn end(self) -> Task<Saved> {
        self.task
    }
}
