//! Golly's way to name a grid after a rule: `:T100,80` or `:P100,80`. A 0 opens that axis.

use std::fmt;

use super::RuleError;
use crate::grid::{Edge, Grid};

/// Splits text into the rule's part, unparsed, and the grid that follows it.
pub fn split_suffix(text: &str) -> Result<(&str, Option<Grid>), RuleError> {
    let Some((rule, suffix)) = text.split_once(':') else {
        return Ok((text, None));
    };
    let mut letters = suffix.trim_start().chars();
    let edge = match letters.next().map(|letter| letter.to_ascii_uppercase()) {
        Some('T') => Edge::Torus,
        Some('P') => Edge::Dead,
        Some('K') => return Err(RuleError::OtherTopology("Klein bottles")),
        Some('C') => return Err(RuleError::OtherTopology("cross-surfaces")),
        Some('S') => return Err(RuleError::OtherTopology("spheres")),
        _ => return Err(RuleError::BadSuffix),
    };
    let sides = letters.as_str();
    if sides.contains(['+', '-', '*']) {
        return Err(RuleError::OtherTopology("shifted and twisted edges"));
    }
    let side = |text: &str| text.trim().parse().map_err(|_| RuleError::BadSuffix);
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    Ok((rule, Some(Grid::with_open_zeros(side(width)?, side(height)?, edge))))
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
