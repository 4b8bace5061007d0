//! Where a picture's frames, their generations and its caption go.

use super::Options;
use crate::format::printable;
use crate::grid::Size;
use crate::number::BigCount;
use crate::view::{Mark, MarkLayer, Offset, Rgb, Shape, Typesetter, Viewport};

/// A longer strip goes on in further rows.
const MAX_COLUMNS: u64 = 8;
/// In pixels.
const TEXT_SIZES: [f32; 2] = [14.0, 48.0];
/// A caption may make a page this wide before it is wrapped.
const CAPTION_WIDTH: f32 = 480.0;

/// For a page of so many frames. Its rows are about equally full.
pub fn columns(frames: u64) -> u64 {
    frames.div_ceil(frames.div_ceil(MAX_COLUMNS))
}

/// The layout of a picture, in pixels.
pub struct Page {
    pub size: [u32; 2],
    /// One, but for a strip.
    pub frames: Vec<Viewport>,
    text_size: f32,
    ink: Rgb,
    is_strip: bool,
    shows_generation: bool,
    caption: Option<Mark>,
}

impl Page {
    pub fn new(
        frame: [u32; 2],
        count: u64,
        last: &BigCount,
        options: &Options,
        fonts: &Typesetter,
    ) -> anyhow::Result<Self> {
        let count = if options.is_strip { count } else { 1 };
        let (columns, rows) = (columns(count) as u32, count.div_ceil(columns(count)) as u32);
        let text_size = ((frame[0] * columns).max(frame[1]) as f32 / 36.0)
            .clamp(TEXT_SIZES[0], TEXT_SIZES[1])
            .round();
        let text_size = if count > 1 {
            text_size.min(frame[0] as f32 / 8.0).round().max(TEXT_SIZES[0])
        } else {
            text_size
        };
        let (line, gap) = ((1.8 * text_size) as u32, if count > 1 { text_size as u32 } else { 0 });
        let mut page = Self {
            size: [0; 2],
            frames: Vec::new(),
            text_size,
            ink: options.look.theme.palette().alive,
            is_strip: options.is_strip,
            shows_generation: options.shows_generation,
            caption: None,
        };
        let [numbers_width, numbers_height] = match options.shows_generation {
            true => [
                (fonts.wrap(&page.name_of(last), text_size, f32::INFINITY).1[0] + text_size) as u32,
                line,
            ],
            false => [0; 2],
        };
        let pitch = [frame[0].max(numbers_width) + gap, frame[1] + numbers_height.max(gap)];
        let block = [columns * pitch[0] + gap, rows * pitch[1] + gap];
        page.size = block;

        let caption = Vec::from_iter(options.caption.trim().lines().map(printable)).join("\n");
        if !caption.is_empty() {
            let size = (1.15 * text_size).round();
            let (text, [width, height]) =
                fonts.wrap(&caption, size, CAPTION_WIDTH.max(block[0] as f32) - 2.0 * size);
            let top = block[1] as f32 + if pitch[1] > frame[1] { 0.0 } else { 0.5 * size };
            page.size =
                [block[0].max((width + 2.0 * size) as u32), (top + height + 0.6 * size) as u32];
            let middle =
                Offset::new(f64::from(page.size[0] / 2), (top + 0.6 * size).round().into());
            page.caption = Some(page.text(text, size, middle));
        }
        Options::check_size(Size::from(page.size.map(u64::from)))?;
        let left = (page.size[0] - block[0] + pitch[0] - frame[0] + gap) / 2;
        let corner =
            |index: u32| [left + index % columns * pitch[0], gap + index / columns * pitch[1]];
        page.frames = (0..count as u32)
            .map(|it| Viewport { corner: corner(it), ..Viewport::whole(frame) })
            .collect();
        Ok(page)
    }

    fn name_of(&self, generation: &BigCount) -> String {
        if self.is_strip {
            generation.in_brief()
        } else {
            format!("Generation {}", generation.in_brief())
        }
    }

    fn text(&self, text: String, size: f32, middle: Offset) -> Mark {
        Mark {
            middle,
            shape: Shape::Text { text, size, plate: None },
            colour: self.ink,
            opacity: 1.0,
        }
    }

    /// The caption, and under each frame its generation.
    pub fn texts(&self, generations: &[BigCount]) -> MarkLayer {
        let number = |(frame, generation): (&Viewport, &BigCount)| {
            let [x, y] = [frame.corner[0] + frame.size[0] / 2, frame.corner[1] + frame.size[1]]
                .map(f64::from);
            let middle = Offset::new(x, y + (0.9 * f64::from(self.text_size)).round());
            Mark { opacity: 0.75, ..self.text(self.name_of(generation), self.text_size, middle) }
        };
        let numbers =
            self.frames.iter().zip(generations).filter(|_| self.shows_generation).map(number);
        let [x, y] = self.size.map(|side| f64::from(side) / 2.0);
        let centred =
            |mark: Mark| Mark { middle: Offset::new(mark.middle.x - x, mark.middle.y - y), ..mark };
        MarkLayer {
            viewport: Viewport::whole(self.size),
            marks: numbers.chain(self.caption.clone()).map(centred).collect(),
        }
    }
}
