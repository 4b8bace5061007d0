//! Recognises files that are not RLE, so that they are refused by name and never misread.

use super::{FormatError, rle_read, text};

pub fn refuse_binary(bytes: &[u8]) -> Result<(), FormatError> {
    Err(FormatError::OtherFormat(match bytes {
        [0x1f, 0x8b, ..] => "a gzip file (unpack it with gunzip)",
        [b'P', b'K', 3, 4, ..] => "a zip archive",
        [0x89, b'P', b'N', b'G', ..] => "a PNG image",
        _ => return Ok(()),
    }))
}

pub fn refuse_other_text(text: &str) -> Result<(), FormatError> {
    let lines = || text::lines(text).map(|(_, line)| line).filter(|line| !line.is_empty());
    let first = lines().next().unwrap_or_default();
    let rows = || lines().filter(|line| !line.starts_with('#'));
    let is_picture = |line: &str| line.chars().all(|c| ".Oo*".contains(c));
    let format = match first {
        _ if first.starts_with("[M2]") => "a macrocell file",
        _ if first.starts_with("#MCell") => "an MCell file",
        _ if lines().any(rle_read::is_header) => return Ok(()),
        _ if first.starts_with("#Life 1.0") => "a Life 1.05 or 1.06 file",
        _ if first.starts_with('<') => "a web page",
        // Read as RLE, a picture's `!` comment would end it, and its rows would run together.
        _ if rows().next().is_some_and(|row| row.starts_with('!') || rows().all(is_picture)) => {
            "a plaintext (.cells) file"
        }
        _ => return Ok(()),
    };
    Err(FormatError::OtherFormat(format))
}
