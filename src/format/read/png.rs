//! Images in two colours, a pixel a cell. The rarer colour is alive.

use std::io::Cursor;

use super::draft::Draft;
use crate::format::limits::MAX_UNPACKED_BYTES;
use crate::format::{Cause, FormatError};
use crate::grid::{Point, Size};

pub const SIGNATURE: &[u8] = b"\x89PNG";
const CLEAR: [u8; 4] = [u8::MAX, u8::MAX, u8::MAX, 0];

pub fn read(bytes: &[u8], draft: &mut Draft) -> Result<(), FormatError> {
    let broken = |error: png::DecodingError| Cause::BrokenPng(error.to_string());
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(broken)?;
    // The decoder would panic on such a palette.
    if reader
        .info()
        .palette
        .as_ref()
        .is_some_and(|palette| palette.len() % 3 != 0 || palette.len() > 3 * 256)
    {
        return Err(Cause::BrokenPng("its palette has a wrong length".to_owned()).into());
    }
    let size = reader.output_buffer_size().filter(|&size| size as u64 <= MAX_UNPACKED_BYTES);
    let mut samples = vec![0; size.ok_or(FormatError::UnpacksTooLarge)?];
    let frame = reader.next_frame(&mut samples).map_err(broken)?;
    let rows = || samples.chunks(frame.line_size).take(frame.height as usize);
    let pixels_in = |row| <[u8]>::chunks(row, frame.color_type.samples()).map(colour);

    let mut counts: Vec<([u8; 4], u64)> = Vec::new();
    for (y, row) in (0..).zip(rows()) {
        draft.watch.report(y.into(), 2 * u64::from(frame.height))?;
        for (x, pixel) in (0..).zip(pixels_in(row)) {
            match counts.iter().position(|&(known, _)| known == pixel) {
                Some(index) => counts[index].1 += 1,
                None if counts.len() < 2 => counts.push((pixel, 1)),
                None => return Err(Cause::ManyColours(x, y).into()),
            }
        }
    }
    draft.pattern.size = Size::new(frame.width.into(), frame.height.into());
    counts.sort_by_key(|&([red, green, blue, alpha], count)| {
        (count, [red, green, blue, !alpha].map(u32::from).iter().sum::<u32>())
    });
    let [(alive, fewer), (_, more)] = counts[..] else { return Ok(()) };
    if fewer == more {
        draft.warn("both colours are equally common, so the darker is alive");
    }
    for (y, row) in (0..).zip(rows()) {
        draft.watch.report(u64::from(frame.height) + y as u64, 2 * u64::from(frame.height))?;
        for (x, _) in (0..).zip(pixels_in(row)).filter(|&(_, pixel)| pixel == alive) {
            draft.add_cell(Point::new(x, y))?;
        }
    }
    Ok(())
}

fn colour(samples: &[u8]) -> [u8; 4] {
    match *samples {
        [grey] => [grey, grey, grey, u8::MAX],
        [red, green, blue] => [red, green, blue, u8::MAX],
        [grey, alpha @ 1..=255] => [grey, grey, grey, alpha],
        [red, green, blue, alpha @ 1..=255] => [red, green, blue, alpha],
        _ => CLEAR,
    }
}
