//! Catagolue's name for an object: the shortest code of any phase and orientation, and of those the first.

use crate::grid::{Point, Rect, Run};
use crate::rule::{Rule, Table};

const LONGEST_SIDE: u64 = 1024;
const STRIP_ROWS: i64 = 5;

/// The ways to turn or mirror a pattern, for [`turned`], in which the rule is the same.
pub fn symmetries(rule: &Rule) -> impl Iterator<Item = u8> {
    let is_totalistic =
        rule.table().is_none_or(|it| it == Table::LIFE || it.moore_counts().is_some());
    (0..8).filter(move |&way| is_totalistic || is_symmetry(rule, way))
}

/// What follows the underscore of an apgcode. Each phase is its runs, in any order.
pub fn canonical_strips(phases: &[Vec<Run>], rule: &Rule) -> Option<String> {
    let (mut best, mut cells) = (None::<String>, Vec::new());
    for (way, phase) in symmetries(rule).flat_map(|way| phases.iter().map(move |it| (way, it))) {
        cells.clear();
        for run in phase {
            cells.extend((0..run.length as i64).map(|x| turned(run.start + Point::new(x, 0), way)));
        }
        let code = strips(&cells)?;
        best = Some(best.filter(|it| (it.len(), it) <= (code.len(), &code)).unwrap_or(code));
    }
    best
}

pub fn apgcode(phases: &[Vec<Run>], period: u64, moves: bool, rule: &Rule) -> Option<String> {
    let code = canonical_strips(phases, rule)?;
    Some(match (moves, period) {
        (true, _) => format!("xq{period}_{code}"),
        (false, 1) => format!("xs{}_{code}", phases[0].iter().map(|run| run.length).sum::<u64>()),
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

fn strips(cells: &[Point]) -> Option<String> {
    let bounds = cells.iter().map(|&cell| Rect::from_corners(cell, cell)).reduce(Rect::union);
    let bounds = bounds.filter(|it| it.size.width.max(it.size.height) <= LONGEST_SIDE)?;
    let width = bounds.size.width as usize;
    let mut columns = vec![0; width * bounds.size.height.div_ceil(STRIP_ROWS as u64) as usize];
    for Point { x, y } in cells.iter().map(|&cell| cell - bounds.top_left) {
        columns[(y / STRIP_ROWS) as usize * width + x as usize] |= 1 << (y % STRIP_ROWS);
    }
    let mut text = String::with_capacity(columns.len() + 8);
    for strip in columns.chunks(width) {
        spell(strip, &mut text);
        text.push('z');
    }
    text.pop();
    Some(text)
}

fn spell(columns: &[u32], text: &mut String) {
    let mut blanks = 0;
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
}
