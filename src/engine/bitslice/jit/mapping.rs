//! Covering two-input gates with as few three-input ones as it can: technology mapping by cut
//! enumeration and *area flow* (Manohararajah, Brown and Vranesic, "Heuristics for area minimization
//! in LUT-based FPGA technology mapping", 2006).

use super::op::{INPUT_TABLES, Op, OpKind, users};

/// Each goes by how the last one shared its values.
const ROUNDS: usize = 3;

/// Up to three operations whose values settle another's, in order, and then [`NONE`].
type Cut = [usize; 3];
const NONE: usize = usize::MAX;

/// The same operations with every gate ternary. Those that others have absorbed are left unused.
pub fn to_ternary(ops: &[Op]) -> Vec<Op> {
    let cuts = all_cuts(ops);
    let mut shares = Vec::from_iter(users(ops).iter().map(|users| users.len().max(1) as f32));
    let round = |_| {
        let mapped = mapped(ops, &cuts, &shares);
        let users = users(&mapped);
        for (share, users) in shares.iter_mut().zip(&users) {
            *share = (*share + 2.0 * users.len().max(1) as f32) / 3.0;
        }
        (users.iter().filter(|users| !users.is_empty()).count(), mapped)
    };
    (0..ROUNDS).map(round).min_by_key(|&(size, _)| size).expect("there are rounds").1
}

/// Only gates have any.
fn all_cuts(ops: &[Op]) -> Vec<Vec<Cut>> {
    let mut all: Vec<Vec<Cut>> = Vec::with_capacity(ops.len());
    for op in ops {
        let of_input =
            |at: usize| all[op.inputs[at]].iter().copied().chain([[op.inputs[at], NONE, NONE]]);
        let mut cuts = match op.kind {
            OpKind::Ones => vec![[NONE; 3]],
            OpKind::Gate(_) => of_input(0)
                .flat_map(|left| of_input(1).filter_map(move |right| union(left, right)))
                .collect(),
            _ => Vec::new(),
        };
        cuts.sort_unstable();
        cuts.dedup();
        all.push(cuts);
    }
    all
}

fn union(mut cut: Cut, other: Cut) -> Option<Cut> {
    for leaf in leaves(other) {
        let place = cut.iter().position(|&it| it == leaf || it == NONE)?;
        cut[place] = leaf;
    }
    cut.sort_unstable();
    Some(cut)
}

fn leaves(cut: Cut) -> impl Iterator<Item = usize> {
    cut.into_iter().filter(|&leaf| leaf != NONE)
}

/// `shares` is how many others each value is expected to serve.
fn mapped(ops: &[Op], cuts: &[Vec<Cut>], shares: &[f32]) -> Vec<Op> {
    let mut flows = vec![0.0; ops.len()];
    let map = |(number, op): (usize, &Op)| {
        let with_flow = |&cut: &Cut| (cut, 1.0 + leaves(cut).map(|it| flows[it]).sum::<f32>());
        let best =
            cuts[number].iter().map(with_flow).min_by(|one, other| one.1.total_cmp(&other.1));
        let Some((cut, flow)) = best else { return op.clone() };
        flows[number] = flow / shares[number];
        Op { kind: OpKind::Ternary(truth_table(ops, number, cut)), inputs: leaves(cut).collect() }
    };
    ops.iter().enumerate().map(map).collect()
}

fn truth_table(ops: &[Op], number: usize, cut: Cut) -> u8 {
    match (cut.iter().position(|&leaf| leaf == number), &ops[number]) {
        (Some(place), _) => INPUT_TABLES[place],
        (None, Op { kind: OpKind::Gate(gate), inputs }) => {
            gate.apply(truth_table(ops, inputs[0], cut), truth_table(ops, inputs[1], cut))
        }
        (None, _) => u8::MAX,
    }
}
