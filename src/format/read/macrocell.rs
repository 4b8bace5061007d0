//! Golly's macrocell files: a quadtree with a node a line, each made of earlier ones.

use super::draft::Draft;
use super::lines::Lines;
use super::macrocell_nodes::MacrocellNodes;
use crate::format::limits::MAX_MACROCELL_LEVEL;
use crate::format::{Cause, FormatError};
use crate::grid::Point;

pub fn read(lines: Lines<'_>, draft: &mut Draft) -> Result<(), FormatError> {
    let mut tree = MacrocellNodes::default();
    lines.each(|line| match line.text.chars().next() {
        None => Ok(()),
        Some('#') => read_remark(&line.text[1..], draft),
        Some('.' | '*' | '$') => read_picture(line.text).map(|cells| tree.add_picture(cells)),
        Some(_) => read_node(line.text, &mut tree, draft),
    })?;
    if tree.has_loose_nodes() {
        draft.leave_out("the file may be cut short: its last node leaves out some of the others");
    }
    (draft.pattern.cells, draft.pattern.position) = (tree.into_cells(), Some(Point::ORIGIN));
    Ok(())
}

fn read_remark(remark: &str, draft: &mut Draft) -> Result<(), Cause> {
    match remark.split_once(char::is_whitespace) {
        Some(("R", rule)) => draft.set_rule(rule)?,
        Some(("G", number)) if number.trim().bytes().all(|byte| byte.is_ascii_digit()) => {
            draft.pattern.generation = number.trim().parse().unwrap_or_else(|_| {
                draft.warn("the generation is past 2^1000, so the count starts again");
                // Rules with B0 need to know whether it is odd.
                u64::from(number.ends_with(['1', '3', '5', '7', '9'])).into()
            });
        }
        Some(("G", _)) => return Err(Cause::BadLine("#G 1000")),
        _ => draft.pattern.notes.add_remark(remark),
    }
    Ok(())
}

/// A byte a row. Dead cells at the end of a row, and empty rows at the end, are left off.
fn read_picture(line: &str) -> Result<u64, Cause> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for symbol in line.chars() {
        match symbol {
            '$' if y < 8 => (x, y) = (0, y + 1),
            '.' | '*' if x < 8 && y < 8 => {
                cells |= u64::from(symbol == '*') << (8 * y + x);
                x += 1;
            }
            _ => return Err(Cause::BadLine(".*$..*$***$")),
        }
    }
    Ok(cells)
}

fn read_node(line: &str, tree: &mut MacrocellNodes, draft: &mut Draft) -> Result<(), Cause> {
    let mut numbers = line.split_whitespace().map(|word| word.parse::<u32>().ok());
    let [Some(Some(level)), Some(Some(a)), Some(Some(b)), Some(Some(c)), Some(Some(d)), None] =
        std::array::from_fn(|_| numbers.next())
    else {
        return Err(Cause::BadLine("4 1 0 2 3"));
    };
    match level {
        // Here the numbers are states.
        1 => {
            let [a, b, c, d] = [a, b, c, d].map(|state| draft.state_for(state));
            tree.add_states([a?, b?, c?, d?]);
            Ok(())
        }
        2..=MAX_MACROCELL_LEVEL => tree.add_branch(level, [a, b, c, d]),
        _ => Err(Cause::BadLevel),
    }
}
