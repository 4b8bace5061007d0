//! RLE with Golly's extensions, as people really save and paste it.

use super::draft::{Draft, parse_coordinate};
use super::lines::Lines;
use super::runs::{Dialect, Runs};
use crate::format::text::after;
use crate::format::{Cause, FormatError};
use crate::grid::{Point, Size};
use crate::rule::RuleAndGrid;

pub fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

/// What follows `key =` at the start of the text, in any letter case and spacing.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    Some(after(key, text)?.trim_start().strip_prefix('=')?.trim_start())
}

/// `header_line` is 0 if there is none.
pub fn read(lines: Lines<'_>, header_line: usize, draft: &mut Draft) -> Result<(), FormatError> {
    let mut runs = Runs::new(if header_line > 0 { Dialect::Rle } else { Dialect::HeaderlessRle });
    let (mut last_line, mut has_second_pattern) = (0, false);
    lines.each(|line| match line.text.strip_prefix('#') {
        // Whatever follows the cells may be about something else, and sets nothing.
        _ if runs.has_ended => {
            has_second_pattern |= is_header(line.text);
            if let Some(comment) = after("#C ", line.text).filter(|_| !has_second_pattern) {
                draft.pattern.notes.add_comment(comment);
            }
            Ok(())
        }
        Some(remark) => read_remark(remark, draft),
        None if line.number == header_line => read_header(line.text, draft),
        // A title or a forum post may stand above the pattern.
        None if line.number < header_line || line.text.is_empty() => Ok(()),
        None => {
            last_line = line.number;
            runs.read_line(line.text, draft)
        }
    })?;
    runs.finish(draft).map_err(|cause| FormatError::AtLine { line: last_line, cause })?;
    if !runs.has_begun {
        return Err(FormatError::NoPattern);
    }
    let (rows_read, rows) = (runs.cursor.y as u64 + 1, draft.pattern.size.height);
    if !runs.has_ended {
        let missing = format!(" and only {rows_read} of its {rows} rows");
        let missing = if rows_read < rows { &missing } else { "" };
        draft.warn(format!("the file may be cut short: it has no final !{missing}"));
    }
    if !runs.has_ended && runs.has_lone_prefixes {
        draft.warn(
            "there is no final !, so letters from p to y that may be text were read as live cells",
        );
    }
    if has_second_pattern {
        draft.leave_out_second_pattern();
    }
    Ok(())
}

/// A line that began with `#`.
fn read_remark(remark: &str, draft: &mut Draft) -> Result<(), Cause> {
    if let Some(fields) = after("CXRLE", remark) {
        return read_placement(fields, draft);
    }
    let (tag, content) = remark.split_once([' ', '\t']).unwrap_or((remark, ""));
    let looks_like_rule = content.contains('/')
        && content.contains(|c: char| c.is_ascii_digit())
        && !content.trim().contains(' ');
    let is_rule = looks_like_rule || content.parse::<RuleAndGrid>().is_ok();
    match tag {
        // Old-style positions, which Golly ignores too.
        "P" | "R" if is_position(content) => {}
        "r" => draft.set_rule(content)?,
        "R" if is_rule => draft.set_rule(content)?,
        _ => draft.pattern.notes.add_remark(remark),
    }
    Ok(())
}

/// Whether the text after `#P` or `#R` is coordinates.
pub fn is_position(text: &str) -> bool {
    text.split_whitespace().all(|word| word.parse::<i64>().is_ok())
}

/// The fields of `#CXRLE Pos=x,y Gen=n`.
fn read_placement(fields: &str, draft: &mut Draft) -> Result<(), Cause> {
    let value = |key| {
        let rest = fields.char_indices().find_map(|(at, _)| value_of(key, &fields[at..]))?;
        rest.split(['p', 'g', 'P', 'G']).next().map(str::trim)
    };
    if let Some(position) = value("pos") {
        let (x, y) = position.split_once(',').ok_or(Cause::BadPlacement)?;
        let (x, y) = parse_coordinate(x).zip(parse_coordinate(y)).ok_or(Cause::BadPlacement)?;
        draft.pattern.position = Some(Point::new(x, y));
    }
    if let Some(generation) = value("gen") {
        draft.pattern.generation = generation.parse().map_err(|_| Cause::BadPlacement)?;
    }
    Ok(())
}

fn read_header(line: &str, draft: &mut Draft) -> Result<(), Cause> {
    let (width, rest) = leading_number("x", line).ok_or(Cause::BadHeader)?;
    let (height, rest) = leading_number("y", rest).ok_or(Cause::BadHeader)?;
    draft.pattern.size = Size::new(width, height);
    if rest.is_empty() {
        return Ok(());
    }
    draft.set_rule(value_of("rule", rest).ok_or(Cause::BadHeader)?)
}

/// The number in `key = number`, and the text after its comma.
fn leading_number<'a>(key: &str, text: &'a str) -> Option<(u64, &'a str)> {
    let value = value_of(key, text)?;
    let rest = value.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = value[..value.len() - rest.len()].parse().ok()?;
    Some((number, rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace())))
}
