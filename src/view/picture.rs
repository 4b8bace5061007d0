//! Pictures on the host, and writing them as PNG or as the frames of a GIF.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use super::Rgb;

/// Browsers show a shorter frame as a tenth of a second.
const SHORTEST_FRAME_CENTISECONDS: f64 = 2.0;

/// An image on the host.
pub struct Picture {
    pub size: [u32; 2],
    /// In reading order.
    pub pixels: Vec<Rgb>,
}

impl Picture {
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }

    /// By the least whole factor that makes it fit, with each pixel the mean of those that it stands for.
    pub fn shrunk_to(self, most: [u32; 2]) -> Self {
        let factor = self.size[0].div_ceil(most[0]).max(self.size[1].div_ceil(most[1]));
        let size @ [width, height] = self.size.map(|side| side.div_ceil(factor));
        let mut sums = vec![[0u32; 4]; width as usize * height as usize];
        for (y, row) in (0..).zip(self.pixels.chunks(self.size[0] as usize)) {
            for (x, &[red, green, blue]) in (0..).zip(row) {
                let sum = &mut sums[(y / factor * width + x / factor) as usize];
                sum.iter_mut()
                    .zip([red, green, blue, 1])
                    .for_each(|(sum, part)| *sum += u32::from(part));
            }
        }
        Self {
            size,
            pixels: sums
                .iter()
                .map(|sum| [0, 1, 2].map(|part| (sum[part] / sum[3]) as u8))
                .collect(),
        }
    }

    /// At most 256 colours, and each pixel's index among them.
    ///
    /// Colours that differ only in their low bits give way to the commonest among them. A quantiser
    /// that went by numbers alone would lose a lone glider, whose colour only a few pixels have.
    fn indexed(&self) -> (Vec<Rgb>, Vec<u8>) {
        let runs = || self.pixels.chunk_by(|one, next| one == next);
        let mut counts = HashMap::<Rgb, usize>::new();
        runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len());
        let group_of = |colour: Rgb, shift: u32| colour.map(|part| part >> shift);
        let (mut leaders, mut shift) = (BTreeMap::new(), 0);
        loop {
            for (&colour, &count) in &counts {
                let leader = leaders.entry(group_of(colour, shift)).or_insert((count, colour));
                *leader = (count, colour).max(*leader);
            }
            if leaders.len() <= 256 {
                break;
            }
            (leaders, shift) = (BTreeMap::new(), shift + 1);
        }
        let indices: HashMap<Rgb, u8> = leaders.keys().copied().zip(0..=u8::MAX).collect();
        let pixels = runs()
            .flat_map(|run| std::iter::repeat_n(indices[&group_of(run[0], shift)], run.len()));
        (leaders.values().map(|&(_, colour)| colour).collect(), pixels.collect())
    }
}

/// An animation that loops. All its pictures have one size.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    centiseconds: u16,
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W, size: [u32; 2], frames_per_second: f64) -> io::Result<Self> {
        let [width, height] = size.map(u16::try_from);
        let (width, height) = (width.map_err(io::Error::other)?, height.map_err(io::Error::other)?);
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let centiseconds = (100.0 / frames_per_second).max(SHORTEST_FRAME_CENTISECONDS).round();
        Ok(Self { encoder, centiseconds: centiseconds as u16 })
    }

    pub fn add(&mut self, picture: &Picture) -> io::Result<()> {
        let ((colours, indices), [width, height]) =
            (picture.indexed(), picture.size.map(|it| it as u16));
        let frame =
            gif::Frame::from_palette_pixels(width, height, indices, colours.as_flattened(), None);
        let frame = gif::Frame { delay: self.centiseconds, ..frame };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_colour_outlasts_hundreds_of_common_ones() {
        let ramps = (0..=255).flat_map(|level| [[0, level, level], [0, 0, level]]);
        let pixels: Vec<Rgb> = ramps.cycle().take(9999).chain([[250, 10, 10]]).collect();
        let (colours, indices) = Picture { size: [100; 2], pixels: pixels.clone() }.indexed();
        assert_eq!(colours[usize::from(indices[9999])], [250, 10, 10]);
        for (pixel, index) in pixels.into_iter().zip(indices) {
            assert!((0..3).all(|part| pixel[part].abs_diff(colours[usize::from(index)][part]) < 4));
        }
    }
}
