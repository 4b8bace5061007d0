//! Plaintext (`.cells`): a picture in `.` and `O`, with comments after `!`.

use super::draft::Draft;
use super::lines::Lines;
use crate::format::text::{after, is_prose};
use crate::format::{Cause, FormatError};
use crate::grid::{Point, Size};
use crate::rule::{Problem, RuleError};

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
    lines.each(|line| {
        if let Some(comment) = line.text.strip_prefix('!') {
            return read_comment(comment, draft);
        }
        match line.text.strip_prefix('#') {
            Some(remark) if is_row(&remark.replace('#', "")) && !remark.is_empty() => {
                return Err(Cause::NotACell('#'));
            }
            Some(remark) => draft.pattern.notes.add_remark(remark),
            None if line.text.is_empty() => y += u64::from(indent.is_some()),
            None if is_prose(line.text) => (has_ended, has_prose) = (indent.is_some(), true),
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
        _ => draft.warn("the text around the picture was skipped"),
    }
    Ok(())
}

/// The format has no rule, but a comment often names one, as ours do.
fn read_comment(comment: &str, draft: &mut Draft) -> Result<(), Cause> {
    // A blank after the `!` makes it a plain comment, whatever it says.
    if comment.starts_with(' ') {
        draft.pattern.notes.add_comment(comment);
        return Ok(());
    }
    match after("Rule:", comment).map(|rule| draft.set_rule(rule)) {
        Some(Ok(())) => {}
        Some(Err(
            cause @ Cause::BadRule {
                error:
                    RuleError { problem: Problem::OtherFamily(_) | Problem::OtherTopology(_), .. },
                ..
            },
        )) => {
            return Err(cause);
        }
        Some(Err(_)) => {
            draft.warn("a comment names a rule that is not known, so the rule is Life");
            draft.pattern.notes.add_comment(comment);
        }
        None => draft.pattern.notes.add_labelled(comment),
    }
    Ok(())
}
