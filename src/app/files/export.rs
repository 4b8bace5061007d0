//! The files that the window writes other than patterns.

use std::io;
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use crate::format::PendingFile;
use crate::view::{GifWriter, Picture};

/// Beyond this many pictures in the queue, recording waits for the encoder.
const MOST_WAITING: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Picture,
    Animation,
    Graph,
}

impl Export {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Picture => "png",
            Self::Animation => "gif",
            Self::Graph => "csv",
        }
    }

    pub fn suits(self, path: &Path) -> bool {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(self.extension()))
    }
}

/// Writes a GIF on another thread, as its pictures come.
pub struct Film {
    pictures: SyncSender<Picture>,
    thread: JoinHandle<io::Result<Option<String>>>,
}

impl Film {
    pub fn begin(path: &Path, size: [u32; 2], frames_per_second: f64) -> io::Result<Self> {
        let mut writer = GifWriter::new(PendingFile::create(path)?, size, frames_per_second)?;
        let (pictures, queue) = mpsc::sync_channel(MOST_WAITING);
        let write = move || {
            queue.into_iter().try_for_each(|picture| writer.add(&picture))?;
            writer.finish()?.commit().map(|()| None)
        };
        Ok(Self { pictures, thread: thread::spawn(write) })
    }

    /// False if writing has failed, for a reason that [`Self::end`] gives.
    pub fn add(&self, picture: Picture) -> bool {
        self.pictures.send(picture).is_ok()
    }

    /// Returns the thread, which has yet to write what is in the queue.
    pub fn end(self) -> JoinHandle<io::Result<Option<String>>> {
        self.thread
    }
}
