//! The lines that name a format.

use crate::format::Format;
use crate::format::text::after;

/// The format whose first line this is, for all that have such a line but RLE.
pub fn format_headed_by(line: &str) -> Option<Format> {
    let marks = [("[M2]", Format::Macrocell), ("#MCell", Format::MCell)];
    let marked = marks.into_iter().find(|(mark, _)| after(mark, line).is_some());
    marked.map(|(_, format)| format).or_else(|| life_format(line))
}

fn life_format(line: &str) -> Option<Format> {
    match after("life", line.strip_prefix('#')?.trim_start())?.trim_start().get(..4)? {
        "1.05" => Some(Format::Life105),
        "1.06" => Some(Format::Life106),
        _ => None,
    }
}
