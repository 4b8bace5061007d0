//! A rule tree as a circuit, with a multiplexer for each node and plane.

use rustc_hash::FxHashMap;

use super::StateCircuit;
use super::builder::{Builder, Signal};
use crate::rule::multistate::tree::RuleTree;

struct Synthesis<'a> {
    tree: &'a RuleTree,
    builder: &'a Builder,
    cells: [Vec<Signal<'a>>; 9],
    /// For a node and a plane.
    known: FxHashMap<(u32, usize), Signal<'a>>,
    most_gates: usize,
}

/// None if it would have more than so many gates.
pub fn circuit(tree: &RuleTree, most_gates: usize) -> Option<StateCircuit> {
    let builder = &Builder::new(tree.states.planes());
    let mut synthesis = Synthesis {
        tree,
        builder,
        cells: builder.nearest(),
        known: Default::default(),
        most_gates,
    };
    let planes = (0..tree.states.planes()).map(|plane| synthesis.result(tree.root, 0, plane));
    Some(builder.finish(&planes.collect::<Option<Vec<_>>>()?))
}

impl<'a> Synthesis<'a> {
    /// One plane of the state that a node of this turn leads to.
    fn result(&mut self, node: u32, turn: usize, plane: usize) -> Option<Signal<'a>> {
        let Some(&place) = self.tree.order.get(turn) else {
            return Some(self.builder.constant(node >> plane & 1 == 1));
        };
        if let Some(&known) = self.known.get(&(node, plane)) {
            return Some(known);
        }
        let children = (0..=self.tree.states.last())
            .map(|it| self.result(self.tree.child(node, it), turn + 1, plane));
        let children = children.collect::<Option<Vec<_>>>()?;
        let result = self.chosen(&children, &self.cells[place]);
        self.known.insert((node, plane), result);
        (self.builder.gates() <= self.most_gates).then_some(result)
    }

    /// The one of some signals that a cell's state picks.
    fn chosen(&self, signals: &[Signal<'a>], cell: &[Signal<'a>]) -> Signal<'a> {
        let mut distinct = Vec::new();
        for &signal in signals {
            if !distinct.contains(&signal) {
                distinct.push(signal);
            }
        }
        let picks = |signal| {
            let is_picked = signals.iter().map(|&it| self.builder.constant(it == signal));
            self.by_planes(&Vec::from_iter(is_picked), cell)
        };
        match distinct[..] {
            [only] => only,
            // State 0 is usually one of many that do nothing, so the other's states are the easier to tell.
            [usual, other] => self.either(picks(other), other, usual),
            _ => {
                let nothing = self.builder.constant(false);
                let terms = distinct.into_iter().filter(|&it| it != nothing);
                terms.fold(nothing, |all, signal| all | (picks(signal) & signal))
            }
        }
    }

    /// The same by halves. States past the last do not occur, so they may pick anything.
    fn by_planes(&self, signals: &[Signal<'a>], cell: &[Signal<'a>]) -> Signal<'a> {
        let Some((&high, low)) = cell.split_last() else { return signals[0] };
        let (clear, set) = signals.split_at(signals.len().min(1 << low.len()));
        if clear.starts_with(set) {
            return self.by_planes(clear, low);
        }
        self.either(high, self.by_planes(set, low), self.by_planes(clear, low))
    }

    fn either(
        &self,
        condition: Signal<'a>,
        if_set: Signal<'a>,
        if_clear: Signal<'a>,
    ) -> Signal<'a> {
        let [nothing, all] = [false, true].map(|level| self.builder.constant(level));
        match () {
            _ if if_set == all => condition | if_clear,
            _ if if_set == nothing => if_clear & !condition,
            _ if if_clear == all => !(condition & !if_set),
            _ if if_clear == nothing => condition & if_set,
            // Each gate feeds only the next, so three-input logic makes them one.
            _ => if_clear ^ (condition & (if_clear ^ if_set)),
        }
    }
}
