use super::*;
use crate::grid::{Point, Soup};
use crate::rule::{NAMED_RULES, Neighbourhood, Rule, life_like_tables};

/// The output for 32 combinations of inputs at once.
fn output(circuit: &Circuit, inputs: &[u32]) -> u32 {
    let value = |wire, outputs: &[u32]| match wire {
        Wire::Constant(level) => u32::MAX * u32::from(level),
        Wire::Input(index) => inputs[index],
        Wire::Gate(index) => outputs[index],
    };
    let mut outputs = Vec::new();
    for &(gate, left, right) in &circuit.gates {
        outputs.push(gate.apply(value(left, &outputs), value(right, &outputs)));
    }
    value(circuit.output, &outputs)
}

fn check_life_like(table: Table, logic: Logic) {
    let table = table.stored(0)[0];
    let (circuit, counts) = (Circuit::new(&table, logic), table.counts().unwrap());
    assert!(circuit.gates.len() <= 18, "{counts:?}");
    let rows = output(&circuit, &[0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000]);
    for row in 0..32 {
        let count = (row >> 1 & 1) + 2 * (row >> 2 & 1) + 2 * (row >> 3 & 1) + 4 * (row >> 4);
        if count <= 8 {
            assert_eq!(rows >> row & 1 == 1, counts.lives(row & 1 == 1, count), "{counts:?}");
        }
    }
}

#[test]
fn life_like_rules_get_small_and_exact_circuits() {
    let logics = [Logic::TwoInput, Logic::ThreeInput];
    // All 2^18 take half a minute.
    for (table, logic) in life_like_tables().step_by(23).zip(logics.into_iter().cycle()) {
        check_life_like(table, logic);
    }
    let named = NAMED_RULES.iter().filter_map(|named| named.rule.table());
    for table in named.filter(|table| table.moore_counts().is_some()) {
        logics.into_iter().for_each(|logic| check_life_like(table, logic));
    }
}

#[test]
fn life_needs_four_gates_or_two_fused_ones() {
    for (logic, instructions) in [(Logic::TwoInput, 4), (Logic::ThreeInput, 2)] {
        assert_eq!(Circuit::new(&Table::LIFE, logic).instructions(logic), instructions);
    }
}

#[test]
fn other_tables_get_small_and_exact_circuits() {
    let known = [
        ("B2/S34H", 24),
        ("B13/S012V", 16),
        ("B/SV", 0),
        ("B2-a/S12", 50),
        ("B3/S2-i34q", 60),
        ("B2aei3r4kn5jnr6k/S2ai3k4iknqr5r6ai", 160),
    ];
    let known = known.map(|(text, most)| (text.parse::<Rule>().unwrap().table().unwrap(), most));
    let random = (0..18).map(|seed| {
        let coin = Soup { density: [0.5, 0.1][seed as usize % 2], seed };
        let lives = |index| coin.is_alive(Point::new(index as i64, 0));
        (Table::from_fn(Neighbourhood::ALL[seed as usize % 3], lives), 200)
    });
    for (table, most) in known.into_iter().chain(random) {
        let circuit = from_cells::synthesise(&table);
        let rule = Rule::of_table(table);

        assert!(circuit.gates.len() <= most, "{rule}: {}", circuit.gates.len());
        for index in 0..512 {
            let inputs: Vec<u32> = (0..9).rev().map(|bit| index as u32 >> bit).collect();
            assert_eq!(output(&circuit, &inputs) & 1 == 1, table.lives(index), "{rule}");
        }
    }
}
