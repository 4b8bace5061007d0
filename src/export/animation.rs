//! Writing an animation in any of its formats.

use std::io;

use super::Format;
use super::video::VideoWriter;
use crate::format::PendingFile;
use crate::view::{GifWriter, Picture};

/// An animation that is being written. All its pictures have one size.
pub enum AnimationWriter {
    Gif(GifWriter<PendingFile>),
    Video(VideoWriter, PendingFile),
}

impl AnimationWriter {
    pub fn new(
        out: PendingFile,
        format: Format,
        size: [u32; 2],
        frame_rate: f64,
    ) -> io::Result<Self> {
        Ok(match format {
            Format::Mp4 | Format::WebM => {
                Self::Video(VideoWriter::new(format, size, frame_rate)?, out)
            }
            _ => Self::Gif(GifWriter::new(out, size, frame_rate)?),
        })
    }

    pub fn add(&mut self, picture: &Picture) -> io::Result<()> {
        match self {
            Self::Gif(gif) => gif.add(picture),
            Self::Video(video, _) => video.add(picture),
        }
    }

    /// The file has yet to be committed.
    pub fn finish(self) -> io::Result<PendingFile> {
        match self {
            Self::Gif(gif) => gif.finish(),
            Self::Video(video, mut out) => video.finish(&mut out).map(|()| out),
        }
    }
}
