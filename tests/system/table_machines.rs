//! What the library says of each of its machines in a rule table.

use crate::prelude::*;

const ELECTRON_HEAD: u8 = 1;

/// Its cells at each generation, with its top-left cell at the origin.
fn generations(name: &str) -> impl Iterator<Item = Cells> {
    let (scene, _) =
        Scene::of_pattern(&find(name).unwrap().pattern, &Overrides::default()).unwrap();
    let mut world = World::new(Box::new(CpuEngine::new(MemoryLimit::default())), &scene).unwrap();
    std::iter::repeat_with(move || {
        let cells = world.cells().unwrap();
        world.advance(1, None).unwrap();
        cells
    })
}

/// For each wire that reaches the right edge, from the top, the generations at which an electron is there.
fn arrivals(name: &str, during: std::ops::Range<usize>) -> Vec<Vec<usize>> {
    let frames = Vec::from_iter(generations(name).take(during.end));
    let right = frames[0].bounds().unwrap().bottom_right().x;
    let mut ends = Vec::from_iter(frames[0].iter().filter(|cell| cell.x == right));
    ends.sort_by_key(|cell| cell.y);
    let at = |end| during.clone().filter(|&it| frames[it].state_at(end) == ELECTRON_HEAD).collect();
    ends.into_iter().map(at).collect()
}

#[test]
fn the_clock_ticks_and_one_diode_lets_electrons_through() {
    let ticks = &arrivals("WireWorld clock", 0..100)[0];
    assert!(ticks.len() > 4 && ticks.windows(2).all(|pair| pair[1] - pair[0] == 12), "{ticks:?}");
    let passed = arrivals("WireWorld diodes", 0..100).into_iter().map(|it| !it.is_empty());
    assert_eq!(Vec::from_iter(passed), [true, false]);
}

#[test]
fn the_adder_adds() {
    let bits = arrivals("WireWorld adder", 300..360);
    assert_eq!(bits.iter().fold(0, |sum, bit| 2 * sum + u32::from(!bit.is_empty())), 11 + 7);
}

#[test]
fn the_loop_is_back_with_a_copy_and_the_ant_builds_its_highway() {
    let frames = Vec::from_iter(generations("Langton's loop").take(152));
    assert_eq!(
        frames[151].inside(frames[0].bounds().unwrap().translated(Point::new(11, 0))),
        frames[0].translated(Point::new(11, 0))
    );
    assert_eq!([0, 151].map(|at| frames[at].population()), [86, 171]);

    let ant = generations("Langton's ant").skip(11_000).step_by(104).take(4);
    let populations = Vec::from_iter(ant.map(|cells| cells.population()));
    assert!(populations.windows(2).all(|pair| pair[1] == pair[0] + 12), "{populations:?}");
}

#[test]
fn what_the_arm_builds_goes_on_building() {
    let frames = generations("Constructing arm").step_by(1000).take(4);
    let populations = Vec::from_iter(frames.map(|cells| cells.population()));
    assert!(populations.windows(2).all(|pair| pair[1] > pair[0]), "{populations:?}");
}
