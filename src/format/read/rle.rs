//! RLE with Golly's extensions, as people really save and paste it.

use super::draft::{Draft, parse_coordinate};
use super::lines::Lines;
use super::runs::{Dialect, Runs};
use crate::format::text::after;
use crate::format::viewer::opens_block;
use crate::format::{Cause, FormatError};
use crate::grid::{Point, Size};
use crate::rule::RuleAndGrid;

pub fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

/// Where the header starts in a line that has all of a file, cells included.
pub fn header_within(line: &str) -> Option<usize> {
    let is_whole = |text| {
        leading_number("x", text).is_some_and(|(_, rest)| leading_number("y", rest).is_some())
    };
    let start = line.match_indices(['x', 'X']).map(|(at, _)| at).find(|&at| is_whole(&line[at..]));
    start.filter(|&at| line[at..].contains(['$', '!']))
}

/// What follows `key =` at the start of the text, in any letter case and spacing.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    Some(after(key, text)?.trim_start().strip_prefix('=')?.trim_start())
}

/// `header_line` is 0 if there is none.
pub fn read(lines: Lines<'_>, header_line: usize, draft: &mut Draft) -> Result<(), FormatError> {
    let mut runs = Runs::new(if header_line > 0 { Dialect::Rle } else { Dialect::HeaderlessRle });
    let (mut last_line, mut has_second_pattern) = (0, false);
    let mut commands = LooseCommands::default();
    lines.each(|line| match line.text.strip_prefix('#') {
        // Whatever follows the cells may be about something else, and sets nothing.
        _ if runs.has_ended => {
            has_second_pattern |= is_header(line.text);
            if let Some(comment) = after("#C ", line.text).filter(|_| !has_second_pattern) {
                commands.keep(comment, draft);
            } else if !has_second_pattern {
                commands.keep_if_any(line.text, draft);
            }
            Ok(())
        }
        _ if line.number == header_line => {
            let (remarks, rest) = line
                .text
                .split_at(header_within(line.text).filter(|_| !is_header(line.text)).unwrap_or(0));
            for remark in format!(" {remarks}").split(" #").skip(1) {
                read_remark(remark.trim_end(), draft)?;
            }
            let (header, cells) = split_off_cells(rest)?;
            read_header(header, draft)?;
            last_line = line.number;
            cells.map_or(Ok(()), |cells| runs.read_line(cells, draft))
        }
        Some(remark) => read_remark(remark, draft),
        // A title or a forum post may stand above the pattern.
        None if line.number < header_line || line.text.is_empty() => {
            commands.keep_if_any(line.text, draft);
            Ok(())
        }
        None => {
            last_line = line.number;
            runs.read_line(line.text, draft)?;
            if runs.has_ended {
                commands.keep_if_any(line.text.split_once('!').unwrap_or_default().1, draft);
            }
            Ok(())
        }
    })?;
    runs.finish(draft).map_err(|cause| FormatError::AtLine { line: last_line, cause })?;
    if !runs.has_begun && header_line == 0 {
        return Err(FormatError::NoPattern);
    }
    let (rows_read, rows) = (runs.cursor.y as u64 + 1, draft.pattern.size.height);
    if !runs.has_begun {
        draft.warn("the file may be cut short: it has a header and no cells");
    } else if !runs.has_ended {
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

/// LifeViewer's commands in the text around a pattern, where posts often have them with no `#C`.
#[derive(Default)]
struct LooseCommands {
    is_in_block: bool,
}

impl LooseCommands {
    fn keep(&mut self, comment: &str, draft: &mut Draft) {
        self.is_in_block = opens_block(comment).unwrap_or(self.is_in_block);
        draft.pattern.notes.add_comment(comment);
    }

    fn keep_if_any(&mut self, line: &str, draft: &mut Draft) {
        let line = line.trim_start();
        let text = after("#C", line).or(line.strip_prefix('#')).unwrap_or(line);
        if text.split_whitespace().next().is_some_and(|first| self.is_in_block || first == "[[") {
            self.keep(text, draft);
        }
    }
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

/// The header, and any cells that follow it where a line break was lost. Both may have blanks.
fn split_off_cells(line: &str) -> Result<(&str, Option<&str>), Cause> {
    let Some(end) = line.find(['$', '!']) else { return Ok((line, None)) };
    let is_of_runs = |word: &&str| {
        word.chars()
            .all(|it| matches!(it, '0'..='9' | 'b' | 'o' | '.' | 'A'..='X' | 'p'..='y' | '$' | '!'))
    };
    let mut words = Vec::from_iter(line[..=end].split_whitespace().rev().take_while(is_of_runs));
    // The word after `=` is the header's, and so is a number by itself.
    let start = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    words.pop_if(|word| line[..start(word)].trim_end().ends_with('='));
    while words.pop_if(|word| word.bytes().all(|it| it.is_ascii_digit())).is_some() {}
    let (header, cells) = line.split_at(start(words.last().ok_or(Cause::HeaderRunsOn)?));
    Ok((header.trim_end(), Some(cells)))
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
