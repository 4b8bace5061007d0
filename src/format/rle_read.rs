//! Reads RLE with Golly's extensions, as people really save and paste it.

use super::rle_body::Body;
use super::{Cause, FormatError, Pattern, limits, text};
use crate::grid::{Point, Size};
use crate::rule::{Rule, split_suffix};

pub fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

/// What follows `key =` at the start of the text, in any letter case and spacing.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(key.len())?;
    let rest = start.eq_ignore_ascii_case(key).then_some(rest)?;
    Some(rest.trim_start().strip_prefix('=')?.trim_start())
}

pub fn read_rle(text: &str, forced_rule: Option<Rule>) -> Result<Pattern, FormatError> {
    let header_line = text::lines(text).find(|(_, line)| is_header(line)).map(|(number, _)| number);
    let mut reader = Reader { forced_rule, ..Reader::default() };
    let mut last_line = 0;
    for (number, line) in text::lines(text).filter(|(_, line)| !line.is_empty()) {
        let read = match line.strip_prefix('#') {
            Some(remark) => reader.remark(remark),
            None if Some(number) == header_line => reader.header(line),
            // A title or a forum post, around the pattern.
            None if Some(number) < header_line || reader.body.has_ended => Ok(()),
            None => reader.body.read_line(line, header_line.is_some()),
        };
        read.map_err(|cause| FormatError::AtLine { line: number, cause })?;
        last_line = number;
    }
    let complete = reader.body.check_complete();
    complete.map_err(|cause| FormatError::AtLine { line: last_line, cause })?;
    reader.finish()
}

#[derive(Default)]
struct Reader {
    forced_rule: Option<Rule>,
    pattern: Pattern,
    body: Body,
}

impl Reader {
    /// A line that began with `#`.
    fn remark(&mut self, remark: &str) -> Result<(), Cause> {
        let mut letters = remark.chars();
        let (kind, rest) = (letters.next(), letters.as_str());
        let content = text::printable(rest.trim());
        let notes = &mut self.pattern.notes;
        match kind {
            // Whatever follows the cells may be about something else, and sets nothing.
            Some('C' | 'c') if self.body.has_ended && rest.starts_with(' ') => {
                notes.comments.push(content)
            }
            _ if self.body.has_ended => {}
            Some('C') if rest.starts_with("XRLE") => return self.placement(&rest[4..]),
            Some('N') if notes.name.is_none() => notes.name = Some(content),
            Some('O') if notes.author.is_none() => notes.author = Some(content),
            Some('r') if rest.starts_with([' ', '\t']) => return self.rule(&content),
            Some('R') if content.contains('/') && content.parse::<Rule>().is_ok() => {
                return self.rule(&content);
            }
            // Old-style positions, which Golly ignores too.
            Some('P' | 'R')
                if content.split_whitespace().all(|word| word.parse::<i64>().is_ok()) => {}
            Some('C' | 'c' | 'D' | 'N' | 'O') => notes.comments.push(content),
            _ => notes.comments.push(text::printable(remark.trim())),
        }
        Ok(())
    }

    /// The fields of `#CXRLE Pos=x,y Gen=n`.
    fn placement(&mut self, fields: &str) -> Result<(), Cause> {
        let coordinate = |text: &str| {
            let range = -limits::MAX_COORDINATE..=limits::MAX_COORDINATE;
            text.trim().parse().ok().filter(|value| range.contains(value))
        };
        let value = |key| {
            let rest = fields.char_indices().find_map(|(at, _)| value_of(key, &fields[at..]))?;
            let end = rest.to_ascii_lowercase().match_indices(['p', 'g']).next().map(|(at, _)| at);
            Some(rest[..end.unwrap_or(rest.len())].trim())
        };
        if let Some(position) = value("pos") {
            let (x, y) = position.split_once(',').ok_or(Cause::BadPlacement)?;
            let (x, y) = coordinate(x).zip(coordinate(y)).ok_or(Cause::BadPlacement)?;
            self.pattern.position = Some(Point::new(x, y));
        }
        if let Some(generation) = value("gen") {
            self.pattern.generation = generation.parse().map_err(|_| Cause::BadPlacement)?;
        }
        Ok(())
    }

    fn header(&mut self, line: &str) -> Result<(), Cause> {
        let (width, rest) = leading_number("x", line).ok_or(Cause::BadHeader)?;
        let (height, rest) = leading_number("y", rest).ok_or(Cause::BadHeader)?;
        self.pattern.size = Size::new(width, height);
        if rest.is_empty() {
            return Ok(());
        }
        self.rule(value_of("rule", rest).ok_or(Cause::BadHeader)?)
    }

    fn rule(&mut self, text: &str) -> Result<(), Cause> {
        let refusal = |error| Cause::BadRule { text: text.chars().take(100).collect(), error };
        let (rule, grid) = split_suffix(text).map_err(refusal)?;
        self.pattern.grid = grid;
        if self.forced_rule.is_none() {
            self.pattern.rule = Some(rule.parse().map_err(refusal)?);
        }
        Ok(())
    }

    fn finish(self) -> Result<Pattern, FormatError> {
        let Self { forced_rule, mut pattern, body } = self;
        if !body.has_begun {
            return Err(FormatError::NoPattern);
        }
        let rows_read = body.cursor.y as u64 + 1;
        if !body.has_ended && rows_read < pattern.size.height {
            pattern.warnings.push(format!(
                "the file may be cut short: it has no final ! and only {rows_read} of its {} rows",
                pattern.size.height
            ));
        }
        let needed = body.cells.bounds().map_or(Size::default(), |bounds| {
            let last = bounds.bottom_right();
            Size::new(last.x as u64 + 1, last.y as u64 + 1)
        });
        let most = limits::MAX_COORDINATE as u64;
        if !(pattern.size.holds(needed) && Size::new(most, most).holds(pattern.size)) {
            pattern.size = needed;
        }
        pattern.rule = forced_rule.or(pattern.rule);
        pattern.cells = body.cells;
        Ok(pattern)
    }
}

/// The number in `key = number`, and the text after its comma.
fn leading_number<'a>(key: &str, text: &'a str) -> Option<(u64, &'a str)> {
    let value = value_of(key, text)?;
    let rest = value.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = value[..value.len() - rest.len()].parse().ok()?;
    Some((number, rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace())))
}
