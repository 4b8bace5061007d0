//! What the library says of each of its machines in Life.

use crate::prelude::*;

use crate::support::{library_cells, reference_after};

/// The generations from one glider of Gosper's gun to the next.
const GUN_PERIOD: u64 = 30;

fn after(cells: &Cells, generations: u64) -> Cells {
    reference_after(Grid::OPEN, &Rule::LIFE, cells, 0..generations)
}

fn identified(cells: Cells) -> zivot::analysis::Identity {
    let scene = Scene { grid: Grid::OPEN, rule: Rule::LIFE, start: Start::of_cells(cells, 0) };
    identify(&scene, None, &Progress::default()).unwrap()
}

/// Whether a glider is at each place on its way, in each of ten turns from its generation on.
fn signals<const N: usize>(name: &str, probes: [([i64; 2], u64); N]) -> [Vec<bool>; N] {
    let mut frames = vec![find(name).unwrap().pattern.cells.clone()];
    (0..54).for_each(|_| frames.push(after(frames.last().unwrap(), 10)));
    probes.map(|([x, y], first)| {
        let around = Rect::from_corners(Point::new(x - 1, y - 1), Point::new(x + 1, y + 1));
        let frame = |turn| &frames[(first + turn * GUN_PERIOD) as usize / 10];
        (0..10).map(|turn| frame(turn).inside(around).population() > 0).collect()
    })
}

#[test]
fn the_gates_go_through_their_truth_tables() {
    let [input, output] = signals("NOT gate", [([47, 81], 50), ([56, 103], 150)]);
    assert!(input.contains(&true) && input.contains(&false));
    assert_eq!(output, Vec::from_iter(input.iter().map(|bit| !bit)));

    let [and, or]: [fn(bool, bool) -> bool; 2] = [|a, b| a & b, |a, b| a | b];
    for (name, exit, gate) in
        [("AND gate", ([37, 121], 210), and), ("OR gate", ([52, 136], 270), or)]
    {
        let [upper, lower, output] = signals(name, [([47, 81], 50), ([62, 96], 110), exit]);
        let inputs = Vec::from_iter(upper.into_iter().zip(lower));
        assert_eq!(std::collections::BTreeSet::from_iter(&inputs).len(), 4, "{name}");
        assert_eq!(output, Vec::from_iter(inputs.iter().map(|&(a, b)| gate(a, b))), "{name}");
    }
}

#[test]
fn the_eater_swallows_all_that_the_gun_sends() {
    let cells = library_cells("Gun and eater");
    assert_eq!(after(&cells, GUN_PERIOD), cells);
    let corner = cells.bounds().unwrap().bottom_right();
    let eater = cells.inside(Rect::from_corners(corner - Point::new(3, 3), corner));
    assert_eq!(identified(cells.without(&eater)).category, Category::Gun);
}

#[test]
fn the_snark_turns_three_gliders_and_is_left_as_it_was() {
    let cells = &find("Snark").unwrap().pattern.cells;
    let snark = cells.inside(Rect::from_corners(Point::new(24, 0), Point::new(40, 22)));
    assert_eq!(after(&snark, 1), snark);
    let end = after(cells, 200);
    assert_eq!(end.under(&snark), snark);
    // They come towards the north-east, and leave towards the south-east.
    for (gliders, heading) in [(cells.without(&snark), [1, -1]), (end.without(&snark), [1, 1])] {
        assert_eq!(gliders.population(), 15);
        assert_eq!(after(&gliders, 4), gliders.translated(heading.into()));
    }
}

#[test]
fn each_synthesis_makes_its_object_of_gliders_alone() {
    for (name, gliders, category, period) in [
        ("Spaceship synthesis", 3, Category::Spaceship, 4),
        ("Pentadecathlon synthesis", 3, Category::Oscillator, 15),
        ("Gun synthesis", 8, Category::Gun, GUN_PERIOD),
    ] {
        let cells = library_cells(name);
        assert!((0..30).all(|it| after(&cells, it).population() == 5 * gliders), "{name}");
        let found = identified(after(&cells, 120));
        assert_eq!((found.category, found.motion.map(|it| it.period)), (category, Some(period)));
    }
}
