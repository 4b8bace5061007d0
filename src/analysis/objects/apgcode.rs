//! Catagolue's name for an object: the shortest code of any phase and orientation, and of those the first.

use crate::grid::{Cells, Point};
use crate::rule::Rule;

const LONGEST_SIDE: u64 = 1024;
const STRIP_ROWS: i64 = 5;

/// The ways to turn or mirror a pattern, for [`turned`], in which the rule is the same.
pub fn symmetries(rule: &Rule) -> impl Iterator<Item = u8> {
    let is_totalistic = rule.table().is_none_or(|table| table.moore_counts().is_some());
    (0..8).filter(move |&way| is_totalistic || is_symmetry(rule, way))
}

/// What follows the underscore of an apgcode.
pub fn canonical_strips(phases: &[Cells], rule: &Rule) -> Option<String> {
    let turned =
        |way| phases.iter().map(move |it| it.iter().map(|cell| turned(cell, way)).collect());
    let codes: Option<Vec<String>> =
        symmetries(rule).flat_map(turned).map(|cells| strips(&cells)).collect();
    codes?.into_iter().min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))
}

pub fn apgcode(phases: &[Cells], period: u64, moves: bool, rule: &Rule) -> Option<String> {
    let code = canonical_strips(phases, rule)?;
    Some(match (moves, period) {
        (true, _) => format!("xq{period}_{code}"),
        (false, 1) => format!("xs{}_{code}", phases[0].population()),
        (false, _) => format!("xp{period}_{code}"),
    })
}

pub fn turned(Point { x, y }: Point, way: u8) -> Point {
    let (x, y) = (if way & 1 == 0 { x } else { -x }, if way & 2 == 0 { y } else { -y });
    if way & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }
}

fn is_symmetry(rule: &Rule, way: u8) -> bool {
    let moved = |index: usize| -> usize {
        let cells = (0..9)
            .filter(|bit| index >> bit & 1 == 1)
            .map(|bit| Point::new(bit % 3 - 1, bit / 3 - 1));
        cells.map(|cell| turned(cell, way)).map(|cell| 1 << (3 * cell.y + cell.x + 4)).sum()
    };
    rule.table()
        .is_none_or(|table| (0..512).all(|index| table.lives(index) == table.lives(moved(index))))
}

fn strips(cells: &Cells) -> Option<String> {
    let bounds = cells.bounds().filter(|it| it.size.width.max(it.size.height) <= LONGEST_SIDE)?;
    let mut columns = vec![
        vec![0; bounds.size.width as usize];
        bounds.size.height.div_ceil(STRIP_ROWS as u64) as usize
    ];
    for Point { x, y } in cells.iter().map(|cell| cell - bounds.top_left) {
        columns[(y / STRIP_ROWS) as usize][x as usize] |= 1 << (y % STRIP_ROWS);
    }
    Some(columns.iter().map(|strip| spell(strip)).collect::<Vec<_>>().join("z"))
}

fn spell(columns: &[u32]) -> String {
    let (mut text, mut blanks) = (String::new(), 0);
    for &column in columns {
        while column != 0 && blanks > 0 {
            let taken: u32 = blanks.min(39);
            match taken {
                1..4 => text.push(['0', 'w', 'x'][taken as usize - 1]),
                _ => text.extend(['y'].into_iter().chain(char::from_digit(taken - 4, 36))),
            }
            blanks -= taken;
        }
        blanks += u32::from(column == 0);
        text.extend(char::from_digit(column, 36).filter(|_| column != 0));
    }
    text
}
