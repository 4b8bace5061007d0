//! Golly's macrocell files, with every repeated square written once.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::snapshot::{RowProgress, Snapshot};
use crate::format::pattern::CARRIED_RULE_PREFIX;
use crate::grid::States;
use crate::grid::quadtree::{EMPTY, Id, LEAF_LEVEL, LeafRows, Node, NodeStore};
use crate::rule::RuleTable;

/// What a line of the file says.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NodeLine {
    /// 8×8 cells, a byte a row.
    Picture(u64),
    /// A level, and its four earlier lines or, at level 1, states.
    Node(u32, [u32; 4]),
}

struct NodeWriter<'a> {
    out: &'a mut dyn Write,
    store: &'a NodeStore,
    rows: &'a RowProgress,
    /// Each of Golly's algorithms reads only its own kind of smallest node.
    has_pictures: bool,
    /// The numbers of the lines so far: those of the tree's nodes, and those of the squares within leaves.
    of_nodes: FxHashMap<Id, u32>,
    of_squares: FxHashMap<NodeLine, u32>,
    lines: u32,
}

pub(super) fn write(
    out: &mut dyn Write,
    snapshot: &Snapshot<'_>,
    rows: &RowProgress,
) -> io::Result<()> {
    writeln!(out, "[M2] (zivot {})\n#R {}", env!("CARGO_PKG_VERSION"), snapshot.rule)?;
    if !snapshot.generation.is_zero() {
        writeln!(out, "#G {}", snapshot.generation)?;
    }
    snapshot.write_notes(out, ["#N ", "#O ", "#C "])?;
    let table = snapshot.rule.rule.rule_table().and_then(RuleTable::file_to_carry);
    for line in table.unwrap_or_default().lines() {
        writeln!(out, "{CARRIED_RULE_PREFIX}{line}")?;
    }
    let (rule, (store, root)) =
        (&snapshot.rule.rule, snapshot.cells.to_store(snapshot.cells.planes()));
    let has_pictures = rule.states == States::TWO && rule.rule_table().is_none();
    let (of_nodes, of_squares) = Default::default();
    NodeWriter { out, store: &store, rows, has_pictures, of_nodes, of_squares, lines: 0 }
        .node(root)
        .map(drop)
}

impl NodeWriter<'_> {
    /// Returns the number of its line, which is 0 if it is empty.
    fn node(&mut self, Node { id, level }: Node) -> io::Result<u32> {
        if id == EMPTY {
            return Ok(0);
        } else if let Some(&known) = self.of_nodes.get(&id) {
            return Ok(known);
        }
        self.rows.reach_node(self.of_nodes.len(), self.store.size())?;
        let number = if level == LEAF_LEVEL {
            let planes =
                Vec::from_iter((0..self.store.planes()).map(|plane| self.store.rows(id, plane)));
            self.square(&planes, LEAF_LEVEL, [0, 0])?
        } else {
            let [a, b, c, d] =
                self.store.quarters(id).map(|id| self.node(Node { id, level: level - 1 }));
            self.write(NodeLine::Node(level, [a?, b?, c?, d?]))?
        };
        self.of_nodes.insert(id, number);
        Ok(number)
    }

    /// The same for a square of a leaf. For a single cell, it is the state.
    fn square(&mut self, planes: &[LeafRows], level: u32, [x, y]: [usize; 2]) -> io::Result<u32> {
        let line = match level {
            0 => return Ok(planes.iter().rfold(0, |state, rows| state << 1 | rows[y] >> x & 1)),
            3 if self.has_pictures => {
                NodeLine::Picture(u64::from_le_bytes(std::array::from_fn(|row| {
                    (planes[0][y + row] >> x) as u8
                })))
            }
            _ => {
                let corner = |at: usize| {
                    [x + (at % 2) * (1 << (level - 1)), y + (at / 2) * (1 << (level - 1))]
                };
                let [a, b, c, d] =
                    std::array::from_fn(|at| self.square(planes, level - 1, corner(at)));
                NodeLine::Node(level, [a?, b?, c?, d?])
            }
        };
        match (line, self.of_squares.get(&line)) {
            (NodeLine::Picture(0) | NodeLine::Node(_, [0, 0, 0, 0]), _) => Ok(0),
            (_, Some(&known)) => Ok(known),
            _ => self.write(line).inspect(|&number| _ = self.of_squares.insert(line, number)),
        }
    }

    fn write(&mut self, line: NodeLine) -> io::Result<u32> {
        match line {
            NodeLine::Picture(cells) => writeln!(self.out, "{}", picture(cells))?,
            NodeLine::Node(level, [a, b, c, d]) => writeln!(self.out, "{level} {a} {b} {c} {d}")?,
        }
        self.lines += 1;
        Ok(self.lines)
    }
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
