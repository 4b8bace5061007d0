//! Golly's way to name a grid after a rule: `:T100,80` or `:P100,80`. A 0 opens that axis.

use std::fmt;

use super::{Problem, RuleError};
use crate::grid::{Edge, Grid};

/// Splits text into the rule's part, unparsed, and the grid that follows it.
pub fn split_suffix(text: &str) -> Result<(&str, Option<Grid>), RuleError> {
    let Some((rule, suffix)) = text.split_once(':') else {
        return Ok((text, None));
    };
    let place = Some(rule.chars().count() + 1);
    parse_grid(suffix)
        .map(|grid| (rule, Some(grid)))
        .map_err(|problem| RuleError { place, problem })
}

fn parse_grid(suffix: &str) -> Result<Grid, Problem> {
    let mut letters = suffix.trim_start().chars();
    let edge = match letters.next().map(|letter| letter.to_ascii_uppercase()) {
        Some('T') => Edge::Torus,
        Some('P') => Edge::Dead,
        Some('K') => return Err(Problem::OtherTopology("Klein bottles")),
        Some('C') => return Err(Problem::OtherTopology("cross-surfaces")),
        Some('S') => return Err(Problem::OtherTopology("spheres")),
        _ => return Err(Problem::BadSuffix),
    };
    let sides = letters.as_str();
    if sides.contains(['+', '-', '*']) {
        return Err(Problem::OtherTopology("shifted and twisted edges"));
    }
    let side = |text: &str| text.trim().parse().map_err(|_| Problem::BadSuffix);
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    Ok(Grid::with_open_zeros(side(width)?, side(height)?, edge))
}

pub fn write_suffix(f: &mut fmt::Formatter<'_>, grid: Grid) -> fmt::Result {
    let letter = match grid.edge() {
        Edge::Torus => 'T',
        Edge::Dead => 'P',
        Edge::Open => return Ok(()),
    };
    let [width, height] = grid.sides().map(Option::unwrap_or_default);
    write!(f, ":{letter}{width},{height}")
}
