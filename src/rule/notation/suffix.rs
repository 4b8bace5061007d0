//! Golly's way to name a grid after a rule: `:T100,80`, `:P100,80`, `:T100+5,80`, `:K100*,80`, `:C100,80`
//! or `:S100`. A 0 opens that axis.

use super::{Problem, RuleError};
use crate::grid::{Edge, Grid, Join};

/// It follows a grid that Golly would enlarge, so that Golly refuses the file and Zivot keeps the grid.
pub const EXACT: &str = ",exact";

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

/// A width or a height, with what is said of the edges of that length.
#[derive(Clone, Copy)]
struct GridSide {
    length: u64,
    is_twisted: bool,
    /// Less any whole laps.
    shift: i32,
}

impl GridSide {
    fn parse(text: &str) -> Option<Self> {
        let (text, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = text.trim().strip_suffix('*').unwrap_or(text);
        let length: u64 = digits.trim().parse().ok()?;
        let shift: i128 =
            if shift.is_empty() { 0 } else { shift.replacen("+ ", "+", 1).trim().parse().ok()? };
        let shift = shift.checked_rem(length.into()).unwrap_or(shift).try_into().ok()?;
        Some(Self { length, is_twisted: text.contains('*'), shift })
    }
}

fn parse_grid(suffix: &str) -> Result<Grid, Problem> {
    let mut symbols = suffix.trim().trim_end_matches(EXACT).chars();
    let letter = symbols.next().map(|letter| letter.to_ascii_uppercase());
    let side = |text| GridSide::parse(text).ok_or(Problem::BadSuffix);
    let sides = match symbols.as_str().split_once(',') {
        Some((width, height)) => [side(width)?, side(height)?],
        None => {
            side(symbols.as_str()).map(|it| [it, GridSide { is_twisted: false, shift: 0, ..it }])?
        }
    };
    let ([width, height], shifts) = (sides.map(|it| it.length), sides.map(|it| it.shift));
    let refuse = |why| Err(Problem::BadGrid(why));
    let edge = match (letter, sides.map(|side| side.is_twisted), shifts) {
        (Some('K'), [true, true], _) => {
            return refuse("a Klein bottle has one twisted pair of edges; :C twists both");
        }
        (Some('K'), [true, _], [shift, 0]) | (Some('K'), [false, _], [0, shift]) => {
            let axis = u8::from(!sides[0].is_twisted);
            let is_shifted = shift != 0 && sides[usize::from(axis)].length % 2 == 0;
            Edge::Joined(Join::KleinBottle { axis, is_shifted })
        }
        (Some('K'), ..) => return refuse("a Klein bottle's shift must be on its twisted edges"),
        (Some('T' | 'P' | 'C' | 'S'), [true, _] | [_, true], _) => {
            return refuse("only a Klein bottle takes a twist, as in :K100*,80");
        }
        (Some('T'), _, [0, 0]) => Edge::Torus,
        (Some('T'), _, [shift, 0]) => Edge::Joined(Join::ShiftedTorus { axis: 0, shift }),
        (Some('T'), _, [0, shift]) => Edge::Joined(Join::ShiftedTorus { axis: 1, shift }),
        (Some('T'), ..) => return refuse("a torus can have a shift on only one pair of edges"),
        (Some('P'), _, [0, 0]) => Edge::Dead,
        (Some('C'), _, [0, 0]) => Edge::Joined(Join::CrossSurface),
        (Some('S'), _, [0, 0]) if width == height => Edge::Joined(Join::Sphere),
        (Some('S'), _, [0, 0]) => return refuse("a sphere is square, and is written as in :S100"),
        (Some('P' | 'C' | 'S'), ..) => {
            return refuse("only a torus or a Klein bottle takes a shift");
        }
        _ => return Err(Problem::BadSuffix),
    };
    if edge.join().is_some() && (width == 0 || height == 0) {
        return refuse("only a plain torus or dead edges can have an open side, of 0");
    }
    Ok(Grid::with_open_zeros(width, height, edge))
}

/// With its colon. The open plane has none.
pub fn suffix_of(grid: Grid) -> String {
    let mut sides = grid.sides().map(|side| side.unwrap_or(0).to_string());
    let shift = match grid.edge().join().map_or(0, |join| join.shift_on(grid.size)) {
        0 => String::new(),
        shift => format!("{shift:+}"),
    };
    let letter = match grid.edge() {
        Edge::Open => return String::new(),
        Edge::Torus => 'T',
        Edge::Dead => 'P',
        Edge::Joined(Join::ShiftedTorus { axis, .. }) => {
            sides[usize::from(axis)] += &shift;
            'T'
        }
        Edge::Joined(Join::KleinBottle { axis, .. }) => {
            sides[usize::from(axis)] += &format!("*{shift}");
            'K'
        }
        Edge::Joined(Join::CrossSurface) => 'C',
        Edge::Joined(Join::Sphere) => return format!(":S{}", sides[0]),
    };
    format!(":{letter}{}", sides.join(","))
}
