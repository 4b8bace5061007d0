//! Runs every built-in pattern, and checks what the library says of it.

use crate::prelude::*;

#[test]
fn every_pattern_does_what_the_library_says() {
    let is_wrong = |entry: &&Entry| std::panic::catch_unwind(|| check(entry)).is_err();
    // Each machine has a test of its own.
    let patterns = LIBRARY.iter().filter(|entry| entry.category != Category::Machine);
    let wrong: Vec<_> = patterns.filter(is_wrong).map(Entry::name).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

fn check(entry: &Entry) {
    let (scene, warning) = Scene::of_pattern(&entry.pattern, &Overrides::default()).unwrap();
    assert_eq!(warning, None);
    match (entry.category, entry.claim) {
        (Category::GardenOfEden, _) => has_no_parent(scene),
        (_, Claim::FallsTo(population, at)) => {
            falls_to(&scene, population, at);
            shows_a_tooth_soon(&scene, entry.speed);
        }
        _ => is_identified(&scene, entry),
    }
}

fn has_no_parent(scene: Scene) {
    let answer = find_ancestor(&Question::new(scene, 1).unwrap(), None, &Progress::default());
    assert_eq!(answer.unwrap(), Ancestry::None);
}

/// Its third tooth may be a million generations away.
fn falls_to(scene: &Scene, population: u64, [first, second]: [u64; 2]) {
    let mut world = World::new(Box::new(CpuEngine::new(MemoryLimit::default())), scene).unwrap();
    let [early, between, late] = [first, first.midpoint(second), second].map(|generation| {
        world.advance(generation - world.generation().saturating_u64(), None).unwrap();
        world.population().unwrap().saturating_u64()
    });
    assert!([early, late] == [population; 2] && between > population, "{early}, {between}, {late}");
}

/// In half a minute at its speed, the population climbs well above its first ripples, and is back.
fn shows_a_tooth_soon(scene: &Scene, speed: u32) {
    let mut world = World::new(Box::new(CpuEngine::new(MemoryLimit::default())), scene).unwrap();
    let mut population_after = |generations| {
        world.advance(generations, None).unwrap();
        world.population().unwrap().saturating_u64()
    };
    let ripple = (0..100).map(|_| population_after(1)).max().unwrap();
    let mut peak = 0;
    let is_back = |_| {
        let population = population_after((speed / 30).into());
        peak = population.max(peak);
        2 * peak >= 3 * ripple && population <= ripple
    };
    assert!((0..30 * 30).any(is_back), "from {ripple} to {peak}");
}

fn is_identified(scene: &Scene, entry: &Entry) {
    let found = identify(scene, None, &Progress::default()).unwrap();
    let category =
        if entry.category == Category::Fuse { Category::Settles } else { entry.category };
    assert_eq!(found.category, category, "{found:?}");
    let motion = found.motion.map(|motion| (motion.period, motion.speed()));
    match entry.claim {
        Claim::Period(period) => assert_eq!(motion, Some((period, None))),
        Claim::Travels(period, speed) => assert_eq!(motion, Some((period, Some(speed.into())))),
        Claim::Lifespan(lifespan) => assert_eq!(found.lifespan, Some(lifespan)),
        Claim::Plain | Claim::FallsTo(..) => {}
    }
}
