use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::grid::{Size, Soup};
use crate::rule::Neighbourhood;
use crate::rule::Rule;

fn stepped(grid: Grid, rule: Rule, cells: Cells, generations: u64) -> Cells {
    let scene = Scene { grid, rule, start: Start::of_cells(cells, 0) };
    let mut world =
        World::new(Box::new(ReferenceEngine::new(MemoryLimit::default())), &scene).unwrap();
    world.advance(generations, None).unwrap();
    world.cells().unwrap()
}

fn pattern(area: Rect, bits: u64) -> Cells {
    (0..).zip(area.cells()).filter(|it| bits >> it.0 & 1 == 1).map(|it| it.1).collect()
}

/// The ancestor is at generation 0.
fn ask(grid: Grid, rule: Rule, target: &Cells, depth: u64) -> Ancestry {
    let scene = Scene { grid, rule, start: Start::of_cells(target.clone(), depth) };
    let question = Question::new(scene, depth).unwrap();
    find_ancestor(&question, None, &Progress::default()).unwrap()
}

fn random_rule(seed: u64) -> Rule {
    let coin = Soup { density: 0.5, seed };
    Rule::of_table(Table::from_fn(Neighbourhood::Moore, |it| {
        coin.is_alive(Point::new(it as i64, 9))
    }))
}

/// Among these is the pair of cells at (1, 0) and (0, 1), which has no parent on the torus.
#[test]
fn life_on_a_grid_of_4_by_4_agrees_with_stepping_all_65_536_states() {
    for edge in [Edge::Torus, Edge::Dead] {
        let grid = Grid::new(4, 4, edge);
        let mut least_parent = HashMap::new();
        for bits in 0..1 << 16 {
            let child = stepped(grid, Rule::LIFE, pattern(grid.rect(), bits), 1);
            let least = least_parent.entry(child.iter().collect::<Vec<_>>()).or_insert(16);
            *least = u64::from(bits.count_ones()).min(*least);
        }
        let few_cells = (1..1u64 << 16).filter(|bits| bits.count_ones() <= 2);
        let mut verdicts = [0, 0];
        for bits in few_cells.chain((1..1 << 16).step_by(523)) {
            let target = pattern(grid.rect(), bits);
            let least = least_parent.get(&target.iter().collect::<Vec<_>>());
            verdicts[usize::from(least.is_some())] += 1;
            match ask(grid, Rule::LIFE, &target, 1) {
                Ancestry::Found(parent) => {
                    assert!(least.is_some_and(|&least| parent.population() >= least));
                    assert_eq!(stepped(grid, Rule::LIFE, parent, 1), target, "{edge:?} {bits}");
                }
                other => assert_eq!((other, least), (Ancestry::None, None), "{edge:?} {bits}"),
            }
        }
        assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
    }
}

/// No fewer than three cells can give a birth.
#[test]
fn a_block_gets_a_parent_of_three_cells() {
    let block = Cells::filling(Rect::centred(Size::new(2, 2)));
    let Ancestry::Found(parent) = ask(Grid::OPEN, Rule::LIFE, &block, 1) else { panic!() };
    assert_eq!((parent.population(), stepped(Grid::OPEN, Rule::LIFE, parent, 1)), (3, block));
}

#[test]
fn a_block_across_both_seams_of_a_large_torus_is_as_easy_as_any() {
    let grid = Grid::new(1000, 1000, Edge::Torus);
    let corner = Rect { top_left: Point::new(499, 499), size: Size::new(2, 2) };
    let block: Cells = corner.cells().map(|cell| grid.wrapped(cell)).collect();
    let Ancestry::Found(parent) = ask(grid, Rule::LIFE, &block, 1) else { panic!() };
    assert_eq!((parent.population(), stepped(grid, Rule::LIFE, parent, 1)), (3, block));
}

/// Under the Replicator rule, a lone cell has only infinite parents.
#[test]
fn a_rule_that_always_grows_rules_out_finite_parents() {
    let (rule, cell) = ("B1357/S1357".parse::<Rule>().unwrap(), Cells::from_iter([Point::ORIGIN]));
    assert_eq!(ask(Grid::OPEN, rule.clone(), &cell, 1), Ancestry::NoneFinite);
    let child = stepped(Grid::OPEN, rule.clone(), cell.clone(), 1);
    assert_eq!(ask(Grid::OPEN, rule, &child, 1), Ancestry::Found(cell));
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 40, ..crate::seeded_cases() })]

    #[test]
    fn any_rule_agrees_with_trying_every_pattern_on_a_tiny_grid(
        seed: u64,
        depth in 1u64..3,
        is_torus: bool,
        bits in 1u64..256,
    ) {
        let rule = random_rule(seed);
        let grid = Grid::new(4, 2, if is_torus { Edge::Torus } else { Edge::Dead });
        let target = pattern(grid.rect(), bits);
        let exists = (0..256).any(|it| stepped(grid, rule.clone(), pattern(grid.rect(), it), depth) == target);
        match ask(grid, rule.clone(), &target, depth) {
            Ancestry::Found(ancestor) => prop_assert_eq!(stepped(grid, rule, ancestor, depth), target),
            other => prop_assert_eq!((other, exists), (Ancestry::None, false)),
        }
    }

    #[test]
    fn what_a_soup_became_has_an_ancestor_that_leaves_nothing_else(
        bits: u64,
        depth in 1u64..3,
        rule in prop::sample::select(&["Life", "HighLife", "Seeds", "Gnarl", "B03/S23", "B2/S34H"][..]),
        grid in prop::sample::select(&["T0,0", "T0,6", "T40,40", "P5,30"][..]),
    ) {
        let crate::rule::RuleAndGrid { rule, grid } = format!("{rule}:{grid}").parse().unwrap();
        let grid = grid.unwrap_or(Grid::OPEN);
        let target = stepped(grid, rule.clone(), pattern(Rect::centred(Size::new(4, 4)), bits), depth);
        prop_assume!(target.population() > 0);
        let Ancestry::Found(ancestor) = ask(grid, rule.clone(), &target, depth) else { panic!("none") };
        prop_assert_eq!(stepped(grid, rule, ancestor, depth), target);
    }

    #[test]
    fn a_table_that_is_said_to_grow_does_so(seed: u64, patterns: [u16; 20]) {
        // Births on one and two cells are what the answer turns on.
        let random = random_rule(seed).table().unwrap();
        let is_likely = |it: usize| random.lives(it) || random.lives(it ^ 511);
        let table = Table::from_fn(Neighbourhood::Moore, |it| it != 0 && is_likely(it));
        for bits in patterns.into_iter().filter(|&bits| bits != 0 && grows_on_all_sides(&table)) {
            let cells = pattern(Rect::centred(Size::new(4, 4)), bits.into());
            let wider = Grid::OPEN.widened(cells.bounds().unwrap(), 1);
            prop_assert_eq!(stepped(Grid::OPEN, Rule::of_table(table), cells, 1).bounds(), Some(wider));
        }
    }
}
