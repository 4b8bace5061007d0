//! What a picture is to show, and in which format.

use std::path::Path;

use anyhow::{Context, ensure};

use crate::format::has_extension;
use crate::grid::{Rect, Size};
use crate::number::BigCount;
use crate::view::{Look, Mark};

/// The format of a picture's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Svg,
    Gif,
    Mp4,
    WebM,
}

impl Format {
    pub const STILLS: [Self; 2] = [Self::Png, Self::Svg];
    pub const ANIMATIONS: [Self; 3] = [Self::Gif, Self::Mp4, Self::WebM];

    pub fn extension(self) -> &'static str {
        ["png", "svg", "gif", "mp4", "webm"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["PNG", "SVG", "GIF", "MP4", "WebM"][self as usize]
    }

    pub fn of_path(path: &Path) -> anyhow::Result<Self> {
        let mut all = Self::STILLS.into_iter().chain(Self::ANIMATIONS);
        all.find(|it| has_extension(path, &[it.extension()])).with_context(|| {
            format!(
                "{}: the extension picks the format, .png, .svg, .gif, .mp4 or .webm",
                path.display()
            )
        })
    }

    pub fn is_animated(self) -> bool {
        Self::ANIMATIONS.contains(&self)
    }
}

/// Which cells a picture is cut to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crop {
    /// The box around the live cells of every frame, with a margin.
    Pattern,
    Area(Rect),
}

/// How many frames there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frames {
    Count(u64),
    Period,
}

/// What a picture is to show. Whatever is none is chosen to suit the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// To step before the first frame.
    pub generations: BigCount,
    pub frames: Option<Frames>,
    /// Generations from one frame to the next.
    pub every: BigCount,
    pub frame_rate: Option<u8>,
    /// Whether a still has its frames side by side.
    pub is_strip: bool,
    pub crop: Option<Crop>,
    /// In pixels, as is the next.
    pub cell_size: Option<u32>,
    /// Of one frame's cells, without any caption.
    pub image_size: Option<Size>,
    pub look: Look,
    pub shows_why: bool,
    pub shows_labels: bool,
    pub shows_generation: bool,
    pub caption: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            generations: BigCount::ZERO,
            frames: None,
            every: 1.into(),
            frame_rate: None,
            is_strip: false,
            crop: None,
            cell_size: None,
            image_size: None,
            look: Look::default(),
            shows_why: false,
            shows_labels: false,
            shows_generation: false,
            caption: String::new(),
        }
    }
}

impl Options {
    /// Every adapter can draw a picture this large.
    pub const LONGEST_SIDE: u64 = 8192;
    pub const MAX_CELL_SIZE: u32 = 96;
    pub const USUAL_FRAME_RATE: u8 = 20;
    pub const MAX_FRAME_RATE: u8 = 50;
    pub const MAX_STRIP_FRAMES: u64 = 64;
    pub const MAX_CAPTION_CHARACTERS: usize = 500;

    pub fn frames_for(&self, format: Format) -> Frames {
        let usual = if format.is_animated() {
            60
        } else if self.is_strip {
            5
        } else {
            1
        };
        self.frames.unwrap_or(Frames::Count(usual))
    }

    /// Whether the picture is cut to whole cells, and not a view of a set size.
    pub(super) fn is_cropped(&self) -> bool {
        self.crop.is_some()
            || self.cell_size.is_some()
            || self.is_strip
            || self.shows_why
            || self.frames == Some(Frames::Period)
    }

    /// Refuses all that can be refused without the cells.
    pub fn check(&self, format: Format) -> anyhow::Result<()> {
        let (frames, name) = (self.frames_for(format), format.name());
        ensure!(
            frames != Frames::Count(0) && !self.every.is_zero(),
            "frames and generations count from 1"
        );
        match format.is_animated() {
            true => ensure!(!self.is_strip, "a strip is a still; write a .png or an .svg"),
            false => ensure!(
                self.is_strip || frames == Frames::Count(1),
                "{name} has one frame; write a .gif for more, or ask for a strip"
            ),
        }
        ensure!(
            format != Format::Svg || !self.look.needs_traces(),
            "SVG has no ages or trails; write a .png"
        );
        ensure!(
            self.frame_rate.is_none_or(|rate| (1..=Self::MAX_FRAME_RATE).contains(&rate)),
            "a frame rate is from 1 to {}",
            Self::MAX_FRAME_RATE
        );
        let least = if self.shows_why { Mark::MIN_CELL_FOR_WHY as u32 } else { 1 };
        ensure!(
            self.cell_size.is_none_or(|size| (least..=Self::MAX_CELL_SIZE).contains(&size)),
            "a cell takes from {least} to {} pixels{}",
            Self::MAX_CELL_SIZE,
            if self.shows_why { ", with room for its number" } else { "" }
        );
        ensure!(
            self.caption.chars().count() <= Self::MAX_CAPTION_CHARACTERS,
            "a caption may have up to {} characters",
            Self::MAX_CAPTION_CHARACTERS
        );
        self.image_size.map_or(Ok(()), Self::check_size)?;
        if matches!(format, Format::Mp4 | Format::WebM) {
            super::video::check_ffmpeg()?
        }
        Ok(())
    }

    pub(super) fn check_size(size: Size) -> anyhow::Result<()> {
        ensure!(
            size.width.max(size.height) <= Self::LONGEST_SIDE,
            "a picture of {size} is too large; a side may be up to {} pixels",
            Self::LONGEST_SIDE
        );
        Ok(())
    }
}
