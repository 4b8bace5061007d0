//! The engine that chooses among the others. Which one wins a trial depends on the clock, so these check
//! the hand-overs that do not, and that no hand-over changes a cell.

use std::time::Instant;

use crate::prelude::*;

use crate::support::{library_cells, reference_after, rule};
use crate::twins::Twins;
use crate::{families, sparse};

fn engine() -> AutoEngine {
    AutoEngine::new(MemoryLimit::default(), None)
}

fn world_on(engine: AutoEngine, grid: Grid, start: Start) -> World {
    World::new(Box::new(engine), &Scene { grid, rule: Rule::LIFE, start }).unwrap()
}

/// A block in every square of 64×64, over 2^18 cells each way.
pub fn field_of_blocks() -> String {
    let branch = |level: u32| format!("{level} {0} {0} {0} {0}\n", level - 3);
    "[M2]\n$.**$.**$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n".to_owned()
        + &(7..=18).map(branch).collect::<String>()
}

#[test]
fn random_histories_and_every_family_match() {
    sparse::random_histories(&mut Twins::new(engine()), 0..60);
    families::switches(&mut Twins::new(engine()));
}

#[test]
fn a_long_job_goes_to_hashlife_and_a_long_range_comes_back() {
    let mut twins = Twins::new(engine());
    twins.empty(Grid::OPEN, 0).paint(library_cells("pulsar").iter(), true).step(&Rule::LIFE, 5);
    assert_eq!(twins.step(&Rule::LIFE, 5001).subject.info().name, "hashlife");
    assert_eq!(twins.step(&rule("R2,C0,M1,S3..9,B4..6,NM"), 3).subject.info().name, "cpu");
    assert_eq!(twins.subject.engines_used(), ["cpu", "hashlife"]);
}

/// The second is a stand-in for a card.
#[test]
fn a_soup_starts_on_tiles_and_its_ash_ends_in_hashlife() {
    let card = || Card {
        open: Box::new(|| Some(Box::new(ReferenceEngine::new(MemoryLimit::default())))),
        is_first_choice: true,
    };
    for (card, side, first) in [(None, 256, "cpu"), (Some(card()), 512, "reference")] {
        // Gliders escape, so the tiles cannot finish the job by falling asleep.
        let (grid, start) = (Grid::new(side, side, Edge::Open), Start::of_soup(Soup::default()));
        let mut world =
            world_on(AutoEngine::new(MemoryLimit::default(), card), grid, start.clone());
        assert_eq!(world.engine().info().name, first);
        // The population of common ash has come round after this.
        let period = 60;
        world.advance(BigCount::power_of_two(80) * period, None).unwrap();
        assert_eq!(world.engine().info().name, "hashlife");

        let scene = Scene { grid, rule: Rule::LIFE, start };
        let mut tiled =
            World::new(Box::new(CpuEngine::new(MemoryLimit::default())), &scene).unwrap();
        tiled.advance(500 * period, None).unwrap();
        assert_eq!(world.population().unwrap(), tiled.population().unwrap());
    }
}

#[test]
fn a_tree_is_never_expanded_past_the_limit() {
    let field = read(field_of_blocks().as_bytes()).unwrap().cells;
    let limit = MemoryLimit { mebibytes: 64 };
    let mut world =
        world_on(AutoEngine::new(limit, None), Grid::OPEN, Start::of_cells(field.clone(), 0));
    world.advance(1_000_001, None).unwrap();
    assert_eq!(world.population().unwrap(), 4 << 24);

    assert!(
        world
            .move_to(Box::new(CpuEngine::new(limit)))
            .unwrap_err()
            .to_string()
            .contains("needs HashLife")
    );
    world.set_rule(rule("Bosco")).unwrap();
    assert!(world.advance(1, None).unwrap_err().to_string().contains("limit of 64 MiB"));
    assert_eq!(world.cells().unwrap(), field);
}

/// Each glider needs nine tiles, and all of them a few nodes.
#[test]
fn tiles_that_outgrow_the_limit_go_to_hashlife() {
    let glider = library_cells("glider");
    let fleet = (0..100).fold(Cells::default(), |all, at| {
        all.overlaid(&glider.translated(Point::new(512 * at, 0)))
    });
    let engine = AutoEngine::new(MemoryLimit { mebibytes: 1 }, None);
    let mut world = world_on(engine, Grid::OPEN, Start::of_cells(fleet.clone(), 0));
    world.advance(9, None).unwrap();
    assert_eq!(world.engine().info().name, "hashlife");
    assert_eq!(world.cells().unwrap(), reference_after(Grid::OPEN, &Rule::LIFE, &fleet, 0..9));
}

#[test]
fn a_pin_and_a_checkpoint_outlast_a_hand_over() {
    let acorn = library_cells("acorn");
    let mut world = world_on(engine(), Grid::OPEN, Start::of_cells(acorn.clone(), 0));
    let checkpoint = world.engine().checkpoint().unwrap();
    world.pin().unwrap();
    world.advance(1 << 40, Some(Instant::now())).unwrap();
    assert_eq!(world.engine().info().name, "hashlife");
    assert_eq!(world.engine().cells_in(Grid::OPEN.rect()).unwrap(), acorn);
    world.return_to_pin();
    assert_eq!(world.cells().unwrap(), acorn);

    // Acorn settles at generation 5,206 with 633 cells.
    world.advance(5206, None).unwrap();
    assert_eq!(world.population().unwrap(), 633);
    world.restore(&checkpoint, Rule::LIFE, BigCount::ZERO).unwrap();
    assert_eq!(world.cells().unwrap(), acorn);
}
