//! Golly's macrocell files, with every repeated square written once.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::io::{self, Write};

use super::snapshot::{RowProgress, Snapshot};
use crate::grid::{Cells, States};

/// The squares of one level that have live cells, by row and column.
type Squares<T> = BTreeMap<[i64; 2], T>;

pub(super) fn write(
    out: &mut dyn Write,
    snapshot: &Snapshot<'_>,
    rows: &RowProgress,
) -> io::Result<()> {
    writeln!(out, "[M2] (zivot {})\n#R {}", env!("CARGO_PKG_VERSION"), snapshot.rule)?;
    if snapshot.generation > 0 {
        writeln!(out, "#G {}", snapshot.generation)?;
    }
    snapshot.write_notes(out, ["#N ", "#O ", "#C "])?;
    let mut last_node = 0;
    let mut write_leaf = |text: String| writeln!(out, "{text}");
    // Each of Golly's algorithms reads only its own kind of leaf.
    let (mut nodes, first_level) = if snapshot.rule.rule.states > States::TWO
        || snapshot.rule.rule.is_generations_to_golly()
    {
        let write = |[a, b, c, d]: [u8; 4]| write_leaf(format!("1 {a} {b} {c} {d}"));
        (number(state_leaves(snapshot.cells, rows)?, &mut last_node, write)?, 2)
    } else {
        (
            number(leaves(snapshot.cells, rows)?, &mut last_node, |cells| {
                write_leaf(picture(cells))
            })?,
            4,
        )
    };
    for level in first_level.. {
        // The root lies around the origin, a square to each side.
        let is_root = level >= 4 && nodes.keys().flatten().all(|at| (-1..=0).contains(at));
        let mut parents = Squares::<[u32; 4]>::new();
        for (place, node) in nodes {
            let [row, column] = place.map(|at| at + i64::from(is_root));
            parents.entry([row >> 1, column >> 1]).or_default()
                [(2 * (row & 1) + (column & 1)) as usize] = node;
        }
        nodes = number(parents, &mut last_node, |[a, b, c, d]| {
            writeln!(out, "{level} {a} {b} {c} {d}")
        })?;
        if is_root {
            break;
        }
    }
    Ok(())
}

/// Squares of 8×8, a byte a row. Golly's squares start a row lower than its columns do.
fn leaves(cells: &Cells, rows: &RowProgress) -> io::Result<Squares<u64>> {
    let mut leaves = Squares::new();
    for (start, word) in cells.words() {
        rows.reach(start.y)?;
        let y = start.y - 1;
        for (column, byte) in
            (start.x >> 3..).zip(word.to_le_bytes()).filter(|&(_, byte)| byte != 0)
        {
            *leaves.entry([y >> 3, column]).or_default() |= u64::from(byte) << (8 * (y & 7));
        }
    }
    Ok(leaves)
}

/// The same in squares of 2×2, with their states.
fn state_leaves(cells: &Cells, rows: &RowProgress) -> io::Result<Squares<[u8; 4]>> {
    let mut leaves = Squares::<[u8; 4]>::new();
    for (cell, state) in cells.with_states() {
        rows.reach(cell.y)?;
        let (x, y) = (cell.x, cell.y - 1);
        leaves.entry([y >> 1, x >> 1]).or_default()[(2 * (y & 1) + (x & 1)) as usize] = state;
    }
    Ok(leaves)
}

/// Writes each different square once, and gives every square its node's number.
fn number<T: Copy + Eq + Hash>(
    squares: Squares<T>,
    last_node: &mut u32,
    mut write: impl FnMut(T) -> io::Result<()>,
) -> io::Result<Squares<u32>> {
    let mut known = HashMap::new();
    let numbered = |(place, square)| match known.entry(square) {
        Entry::Occupied(node) => Ok((place, *node.get())),
        Entry::Vacant(node) => {
            *last_node += 1;
            write(square).map(|()| (place, *node.insert(*last_node)))
        }
    };
    squares.into_iter().map(numbered).collect()
}

fn picture(cells: u64) -> String {
    let mut text = String::new();
    for row in &cells.to_le_bytes()[..=cells.ilog2() as usize / 8] {
        text.extend(
            (0..u8::BITS - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }),
        );
        text.push('$');
    }
    text
}
