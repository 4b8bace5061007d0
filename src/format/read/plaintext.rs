//! Plaintext (`.cells`): a picture in `.` and `O`, with comments after `!`.

use super::draft::Draft;
use super::lines::Lines;
use super::rle;
use crate::format::pattern::{after_rule_label, named_rule};
use crate::format::text::{after, is_prose};
use crate::format::{Cause, FormatError};
use crate::grid::{Point, Size};

const LIVE: [char; 5] = ['O', 'o', '*', 'X', 'x'];

pub fn is_row(line: &str) -> bool {
    line.chars().all(|symbol| symbol == '.' || LIVE.contains(&symbol))
}

pub fn read_row(row: &str, start: Point, draft: &mut Draft) -> Result<(), Cause> {
    for (x, symbol) in (0..).zip(row.chars()).filter(|&(_, symbol)| symbol != '.') {
        if !LIVE.contains(&symbol) {
            return Err(Cause::NotACell(symbol));
        }
        draft.add_cell(start + Point::new(x, 0))?;
    }
    Ok(())
}

pub fn read(lines: Lines<'_>, draft: &mut Draft) -> Result<(), FormatError> {
    // The indent is none until the first row. An empty line counts as a row only from there on.
    let (mut indent, mut y, mut has_ended, mut has_prose) = (None, 0, false, false);
    let mut has_second_pattern = false;
    lines.each(|line| {
        if indent.is_some() && is_name(line.text) {
            has_second_pattern = true;
        }
        if has_second_pattern {
            return Ok(());
        }
        let is_text = line.text.starts_with(['!', '#']) || is_prose(line.text);
        has_ended |= is_text && indent.is_some();
        if let Some(comment) = line.text.strip_prefix('!') {
            return read_comment(comment, draft);
        }
        match line.text.strip_prefix('#') {
            Some(remark) if is_row(&remark.replace('#', "")) && !remark.is_empty() => {
                return Err(Cause::NotACell('#'));
            }
            Some(remark) => read_remark(remark, draft)?,
            None if line.text.is_empty() => y += u64::from(indent.is_some()),
            None if named_rule(line.text).is_some() => draft.pattern.notes.add_comment(line.text),
            None if is_text => has_prose = true,
            None if has_ended => return Err(Cause::TextAmongRows),
            None if *indent.get_or_insert(line.indent) != line.indent => {
                return Err(Cause::UnevenIndent);
            }
            None => {
                read_row(line.text, Point::new(0, y as i64), draft)?;
                y += 1;
                draft.pattern.size =
                    Size::new(draft.pattern.size.width.max(line.text.len() as u64), y);
            }
        }
        Ok(())
    })?;
    match (has_prose, indent) {
        (false, _) => {}
        (_, None) => return Err(FormatError::NoPattern),
        _ => draft.leave_out("the text around the picture was skipped"),
    }
    if has_second_pattern {
        draft.leave_out_second_pattern();
    }
    if !draft.has_rule() {
        take_rule_from_comments(draft)?;
    }
    Ok(())
}

/// Whether a line is the `!Name:` that begins a pattern.
fn is_name(line: &str) -> bool {
    line.strip_prefix('!').and_then(|comment| after("Name:", comment.trim_start())).is_some()
}

/// The format has no rule, but `!Rule:` states one, as in the files that Zivot writes.
fn read_comment(comment: &str, draft: &mut Draft) -> Result<(), Cause> {
    match after("Rule:", comment) {
        Some(rule) => draft.set_rule(named_rule(comment).map_or(rule, |(text, _)| text))?,
        // A blank after the `!` keeps `Name:` and `Author:` from being labels.
        None if comment.starts_with(' ') => draft.pattern.notes.add_comment(comment),
        None => draft.pattern.notes.add_labelled(comment),
    }
    Ok(())
}

/// A line that began with `#`. `#R` states the rule, as in Life 1.05.
fn read_remark(remark: &str, draft: &mut Draft) -> Result<(), Cause> {
    match remark.split_once(char::is_whitespace) {
        Some(("R" | "r", rule)) if !rle::is_position(rule) => draft.set_rule(rule)?,
        _ => draft.pattern.notes.add_remark(remark),
    }
    Ok(())
}

/// With no `!Rule:` line, a comment such as `! Rule: B36/S23` serves. It stays a comment too.
fn take_rule_from_comments(draft: &mut Draft) -> Result<(), Cause> {
    let notes = &draft.pattern.notes;
    let named = notes.named_rules().next().map(|(text, _)| text.to_owned());
    let is_one_word = |text: &str| !text.contains(char::is_whitespace);
    let has_unknown = notes.comments.iter().filter_map(|it| after_rule_label(it)).any(is_one_word);
    match named {
        Some(text) => draft.set_rule(&text)?,
        None if has_unknown && draft.pattern.rule.is_none() => {
            draft.warn("a comment names a rule that is not known, so the rule is Life");
        }
        None => {}
    }
    Ok(())
}
