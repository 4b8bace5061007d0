//! Images in two colours, a pixel a cell.

use std::io::Cursor;

use super::Alive;
use super::draft::Draft;
use crate::format::limits::MAX_UNPACKED_BYTES;
use crate::format::{Cause, FormatError};
use crate::grid::{Point, Size};

pub const SIGNATURE: &[u8] = b"\x89PNG";
const CLEAR: [u8; 4] = [u8::MAX, u8::MAX, u8::MAX, 0];

/// A smaller picture may be a tight crop of a dense pattern, such as a phase of the pentadecathlon.
const MIN_SIDE_WITH_MARGIN: u32 = 4;
const MIN_PIXELS_WITHOUT_MARGIN: u64 = 64;

/// One of a picture's colours, and where it is used.
#[derive(Clone, Copy)]
struct Usage {
    colour: [u8; 4],
    pixels: u64,
    is_on_border: bool,
}

pub fn read(bytes: &[u8], alive: Option<Alive>, draft: &mut Draft) -> Result<(), FormatError> {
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

    let mut usages: Vec<Usage> = Vec::new();
    for (y, row) in (0..).zip(rows()) {
        draft.progress.report(y.into(), 2 * u64::from(frame.height))?;
        for (x, colour) in (0..).zip(pixels_in(row)) {
            let is_on_border =
                [0, frame.width - 1].contains(&x) || [0, frame.height - 1].contains(&y);
            match usages.iter().position(|usage| usage.colour == colour) {
                Some(index) => {
                    usages[index].pixels += 1;
                    usages[index].is_on_border |= is_on_border;
                }
                None if usages.len() < 2 => usages.push(Usage { colour, pixels: 1, is_on_border }),
                None => return Err(Cause::ManyColours(x, y).into()),
            }
        }
    }
    draft.pattern.size = Size::new(frame.width.into(), frame.height.into());
    let Some(alive) = live_colour(usages, alive, frame.width.min(frame.height))? else {
        return Ok(());
    };
    for (y, row) in (0..).zip(rows()) {
        draft.progress.report(u64::from(frame.height) + y as u64, 2 * u64::from(frame.height))?;
        for (x, _) in (0..).zip(pixels_in(row)).filter(|&(_, pixel)| pixel == alive) {
            draft.add_cell(Point::new(x, y))?;
        }
    }
    Ok(())
}

/// None if no cell is alive.
fn live_colour(
    mut usages: Vec<Usage>,
    alive: Option<Alive>,
    shorter_side: u32,
) -> Result<Option<[u8; 4]>, Cause> {
    if usages.iter().any(|usage| usage.colour == CLEAR) {
        return Ok(usages.iter().map(|usage| usage.colour).find(|&colour| colour != CLEAR));
    }
    if let Some(alive) = alive {
        usages.sort_by_key(|usage| (lightness(usage.colour), usage.colour));
        return Ok(match (alive, &usages[..]) {
            (Alive::Dark, [only]) => (lightness(only.colour) < 128).then_some(only.colour),
            (Alive::Light, [only]) => (lightness(only.colour) >= 128).then_some(only.colour),
            (Alive::Dark, both) => both.first().map(|usage| usage.colour),
            (Alive::Light, both) => both.last().map(|usage| usage.colour),
        });
    }
    usages.sort_by_key(|usage| usage.pixels);
    let [rare, common] = usages[..] else { return Err(Cause::UnclearBackground) };
    let has_margin =
        !rare.is_on_border && rare.pixels < common.pixels && shorter_side >= MIN_SIDE_WITH_MARGIN;
    // Gardens of Eden can have three quarters of their cells alive.
    let is_sparse = 5 * rare.pixels <= common.pixels
        && rare.pixels + common.pixels >= MIN_PIXELS_WITHOUT_MARGIN;
    if has_margin || is_sparse { Ok(Some(rare.colour)) } else { Err(Cause::UnclearBackground) }
}

/// Rec. 601 luma from 0 to 255, as the colour looks over white.
fn lightness(colour: [u8; 4]) -> u32 {
    let [red, green, blue, alpha] = colour.map(u32::from);
    let luma = (299 * red + 587 * green + 114 * blue) / 1000;
    (luma * alpha + 255 * (255 - alpha)) / 255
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
