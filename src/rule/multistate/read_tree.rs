//! The `@TREE` section of a rule file: a header, and then a node a line, each made of earlier ones.

use super::LineError;
use super::file::{refusal, statements, too_large};
use super::legend::Section;
use super::tree::place::*;
use super::tree::{RuleTree, TreeBuilder};
use crate::grid::States;

const FOUR_NEIGHBOURS: &[usize] = &[N, W, E, S, C];
const EIGHT_NEIGHBOURS: &[usize] = &[NW, NE, SW, SE, N, W, E, S, C];

/// `start` is the line of `@TREE`.
pub fn read(section: &Section<'_>, start: usize) -> Result<RuleTree, LineError> {
    let (header, lines): (Vec<_>, Vec<_>) =
        statements(section).partition(|(_, text)| text.contains('='));
    let value = |key: &str| {
        let found = header.iter().find_map(|&(line, text)| {
            let (_, value) = text.split_once('=').filter(|(name, _)| name.trim() == key)?;
            Some((line, value.trim().parse::<u32>().unwrap_or(0)))
        });
        found.ok_or_else(|| refusal(start, format!("the tree has no line that gives {key}=")))
    };
    let (line, count) = value("num_states")?;
    let states =
        States::new(count).ok_or_else(|| refusal(line, "num_states must be from 2 to 256"))?;
    let order = match value("num_neighbors")? {
        (_, 4) => FOUR_NEIGHBOURS,
        (_, 8) => EIGHT_NEIGHBOURS,
        (line, _) => return Err(refusal(line, "num_neighbors must be 4 or 8")),
    };
    let (line, stated) = value("num_nodes")?;
    if stated as usize != lines.len() {
        return Err(refusal(
            line,
            format!("num_nodes does not match the {} nodes that follow", lines.len()),
        ));
    }

    // Each with its depth, which counts up from the results.
    let (mut builder, mut nodes) = (TreeBuilder::new(states, order), Vec::<(u32, usize)>::new());
    for &(line, text) in &lines {
        let numbers: Option<Vec<usize>> =
            text.split_whitespace().map(|word| word.parse().ok()).collect();
        let numbers = numbers
            .filter(|it| it.len() == count as usize + 1 && (1..=order.len()).contains(&it[0]));
        let shape =
            || format!("a node is a depth from 1 to {}, and then {count} numbers", order.len());
        let numbers = numbers.ok_or_else(|| refusal(line, shape()))?;
        let depth = numbers[0];
        let entry = |&number: &usize| match nodes.get(number) {
            _ if depth == 1 && number < count as usize => Ok(number as u32),
            _ if depth == 1 => Err(refusal(line, format!("there is no state {number}"))),
            Some(&(node, below)) if below + 1 == depth => Ok(node),
            _ => Err(refusal(line, format!("{number} is not an earlier node of the depth below"))),
        };
        let entries = numbers[1..].iter().map(entry).collect::<Result<_, _>>()?;
        let node =
            builder.node(order.len() - depth, entries).map_err(|_| refusal(start, too_large()))?;
        nodes.push((node, depth));
    }
    match nodes.last() {
        Some(&(root, depth)) if depth == order.len() => Ok(builder.finish(root)),
        _ => {
            let last = lines.last().map_or(start, |&(line, _)| line);
            Err(refusal(last, format!("the last node must have the depth {}", order.len())))
        }
    }
}
