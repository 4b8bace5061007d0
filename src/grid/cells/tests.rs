//! Both forms of a set, against plain maps of single cells.

use std::collections::BTreeMap;

use super::*;
use crate::grid::Size;
use proptest::prelude::*;

#[test]
fn two_distant_cells_cost_two_tiles() {
    let cells = Cells::from_iter([Point::new(-500_000, 0), Point::new(500_000, 1_000_000)]);
    assert_eq!(cells.bytes_used(), 2 * 512);
}

#[test]
fn removing_the_last_cell_leaves_the_empty_set() {
    let mut cells = Cells::from_iter([Point::new(-1, 70)]);
    cells.set(Point::new(-1, 70), 0);
    assert_eq!(cells, Cells::default());
}

proptest! {
    #![proptest_config(crate::seeded_cases())]
    #[test]
    fn behaves_as_a_plain_map(
        runs in prop::collection::vec(
            (-150i64..150, -70i64..70, 1u64..140, prop_oneof![0u8..4, any::<u8>()]),
            1..30,
        ),
        (dx, dy) in prop_oneof![(-100i64..100, -100i64..100), Just((-64, 128))],
        states in prop_oneof![2u32..5, 2u32..257],
    ) {
        let mut cells = Cells::from_iter([Point::new(0, 70)]);
        let mut plain = BTreeMap::from([((70 + dy, dx), 1)]);
        for (x, y, length, state) in runs {
            cells.set_run(Run { start: Point::new(x, y), length, state });
            plain.extend((x..x + length as i64).map(|x| ((y + dy, x + dx), state)));
        }
        plain.retain(|_, &mut state| state != 0);
        let cells = cells.translated(Point::new(dx, dy));
        let expected = || plain.iter().map(|(&(y, x), &state)| (Point::new(x, y), state));
        prop_assert!(cells.with_states().eq(expected()));
        let kept: Cells = expected().filter(|&(_, state)| u32::from(state) < states).collect();
        prop_assert_eq!(cells.within(States::new(states).unwrap()), kept);

        prop_assert_eq!(cells.population(), plain.len() as u64);
        let run_starts = plain.iter().filter(|&(&(y, x), state)| plain.get(&(y, x - 1)) != Some(state));
        prop_assert_eq!(cells.runs().count(), run_starts.count());

        let (xs, ys) = (|| plain.keys().map(|cell| cell.1), || plain.keys().map(|cell| cell.0));
        let first = Point::new(xs().min().unwrap(), ys().min().unwrap());
        let last = Point::new(xs().max().unwrap(), ys().max().unwrap());
        prop_assert_eq!(cells.bounds(), Some(Rect::from_corners(first, last)));
    }
}

fn some_cells() -> impl Strategy<Value = Cells> {
    let runs = prop::collection::vec((-90i64..90, -70i64..-58, 1u64..80, 1u8..6), 0..20);
    runs.prop_map(|runs| {
        let mut cells = Cells::default();
        for (x, y, length, state) in runs {
            cells.set_run(Run { start: Point::new(x, y), length, state });
        }
        cells
    })
}

proptest! {
    #![proptest_config(crate::seeded_cases())]
    #[test]
    fn tiles_and_trees_give_what_single_cells_do(
        as_trees: [bool; 2],
        (dx, dy) in (-200i64..200, -200i64..200),
        ours in some_cells(),
        theirs in some_cells(),
        (x, y, width, height) in (-90i64..90, -70i64..-60, 1u64..150, 1u64..9),
    ) {
        let formed = |cells: Cells, as_tree| if as_tree { cells.as_tree() } else { cells };
        let (plain, ours, theirs) = (ours.clone(), formed(ours, as_trees[0]), formed(theirs, as_trees[1]));
        prop_assert!(ours.with_states().eq(plain.with_states()));
        prop_assert!(plain.with_states().all(|(cell, state)| ours.state_at(cell) == state));
        let measures = |it: &Cells| (it.population(), it.bounds(), it.planes());
        prop_assert_eq!(measures(&ours), measures(&plain));
        prop_assert_eq!(ours.translated([dx, dy].into()), plain.translated([dx, dy].into()));
        prop_assert_eq!(ours.within(States::new(3).unwrap()), plain.within(States::new(3).unwrap()));
        let rect = Rect { top_left: Point::new(x, y), size: Size::new(width, height) };
        let kept = |keeps: &dyn Fn(Point) -> bool| -> Cells {
            ours.with_states().filter(|&(cell, _)| keeps(cell)).collect()
        };
        prop_assert_eq!(ours.inside(rect), kept(&|cell| rect.contains(cell)));
        prop_assert_eq!(ours.under(&Cells::filling(rect)), ours.inside(rect));
        prop_assert_eq!(ours.without(&theirs), kept(&|cell| theirs.state_at(cell) == 0));
        let both = || ours.with_states().chain(theirs.with_states());
        prop_assert_eq!(ours.overlaid(&theirs), both().collect());
        prop_assert_eq!(ours.in_state(6), ours.iter().map(|cell| (cell, 6)).collect());
        let moved = |to: fn(Point) -> Point| -> Cells {
            ours.with_states().map(|(cell, state)| (to(cell), state)).collect()
        };
        prop_assert_eq!(ours.transposed(), moved(|cell| Point::new(cell.y, cell.x)));
        prop_assert_eq!(ours.mirrored(), moved(|cell| Point::new(-1 - cell.x, cell.y)));
    }
}

impl Cells {
    fn as_tree(&self) -> Self {
        let (store, root) = self.to_store(self.planes());
        Self(Form::Tree(Arc::new(Quadtree::new(store, root))))
    }
}

#[test]
fn a_vast_field_is_edited_as_a_tree() {
    // A live cell in the corner of every leaf, over 2^40 cells each way.
    let mut store = NodeStore::new(1);
    let leaf = store.leaf(|_, _| std::array::from_fn(|row| u32::from(row == 0)));
    let id = (5..40).fold(leaf, |id, _| store.join([id; 4]));
    let field = Cells::of_tree(&store, Node { id, level: 40 });
    assert_eq!(field.exact_population(), BigCount::power_of_two(70));

    let moved = field.translated(Point::new(3, -1)).transposed();
    let hole = Cells::filling(Rect::centred(Size::new(64, 64)));
    let holed = moved.without(&hole);
    assert_eq!(holed.exact_population(), BigCount::power_of_two(70) - 4);
    assert_eq!([holed.state_at([0, 3].into()), holed.state_at([64, 3].into())], [0, 1]);
    assert!(holed.overlaid(&moved.under(&hole)) == moved && holed.bytes_used() < 1 << 16);
}
