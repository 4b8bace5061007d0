//! What the workbench shows of a run: the graph, the period, the reasons, and a second rule.

use crate::prelude::*;

use crate::commands::Driver;
use crate::support::{assert_same_cells, library_cells, reference_after};

fn toggle(driver: &mut Driver, switch: Switch) -> &mut Driver {
    driver.act(Action::Toggle(switch))
}

#[test]
fn the_graph_has_every_generation_even_flat_out() {
    let (mut driver, folder) = (Driver::on_text("b2o$2o$bo!"), tempfile::tempdir().unwrap());
    let (mut cells, path) = (driver.cells(), folder.path().join("graph.csv"));
    toggle(&mut driver, Switch::Graph)
        .apply(Command::SetSpeed(Speed::FlatOut))
        .apply(Command::SetStepSize(50.into()));
    driver
        .act(Action::RunOrPause)
        .run_until("the run", |app| app.live().generation() >= 150)
        .act(Action::Pause);
    driver.apply(FileCommand::Export(Export::Graph, path.clone())).wait_for_files();
    let mut expected = "generation,population\n".to_owned();
    for generation in 0..=150 {
        expected += &format!("{generation},{}\n", cells.population());
        cells = reference_after(Grid::OPEN, &Rule::LIFE, &cells, 0..1);
    }
    assert!(std::fs::read_to_string(path).unwrap().starts_with(&expected));
    driver.apply(Command::GoTo(2.into())).stamp("o!", [9, 9]);
    assert_eq!(
        driver.app.live().graph().outline(100, false),
        [(0, 5), (1, 6), (2, 8)].map(|(at, cells)| (at.into(), cells.into()))
    );
}

/// Each of these frames owes 250 generations. The toad has 6 cells in both phases.
#[test]
fn the_graph_skips_counts_for_a_run_that_is_behind_its_speed() {
    let mut driver = Driver::on_text("b3o$3o!");
    toggle(&mut driver, Switch::Graph).apply(Command::SetSpeed(Speed::Limited(2500.0)));
    driver.act(Action::RunOrPause).run_until("the run", |app| app.live().generation() >= 3000);
    let samples = driver.app.live().graph().outline(1 << 20, false).into_iter();
    let samples = Vec::from_iter(samples.map(|it| (it.0.saturating_u64(), it.1.saturating_u64())));
    assert!((20..1000).contains(&samples.len()), "{}", samples.len());
    assert!(samples.iter().all(|sample| sample.1 == 6));
}

/// Diehard vanishes at 130, ten in a row become the pentadecathlon, and a glider takes 4 generations a cell.
#[test]
fn a_run_pauses_on_death_or_with_the_period() {
    for (rle, step_size, words) in [
        ("6bo$2o$bo3b3o!", 1, "died by generation 130"),
        ("2o$o!", 1, "nothing has changed since generation 1"),
        ("b2o$2o$bo!", 1, "settled as 25 objects, with 6 escaping ships"),
        ("b2o$2o$bo!", 64, "settled as 25 objects, with 6 escaping ships"),
        ("10o!", 1, "period 15"),
        ("10o!", 1000, "period 15"),
        (
            "x = 3, y = 3, rule = Life:T20,20\nbo$2bo$3o!",
            7,
            "since generation 0, the cells repeat with period 80",
        ),
        ("x = 3, y = 1, rule = Life:T2048,2048\n3o!", 1, "period 2"),
    ] {
        let mut driver = Driver::on_text(rle);
        toggle(&mut driver, Switch::PauseWhenSettled).apply(Command::SetStepSize(step_size.into()));
        driver.apply(Command::SetSpeed(Speed::FlatOut)).act(Action::RunOrPause);
        let paused_at =
            driver.run_until(words, |app| !app.live().playback().is_running()).generation();
        assert!(driver.notice().contains(words), "{}", driver.notice());
        driver
            .act(Action::RunOrPause)
            .run_until("more", |app| app.live().generation() > paused_at + 300);
    }
}

#[test]
fn showing_why_foretells_the_next_generation() {
    for rule in [
        "Life:T9,7",
        "B013/S23:P20,20",
        "B2-a/S12:T50,50",
        "34/24/5H:T30,30",
        "R3,C3,M1,S9..20,B9..14,NC:T11,40",
    ] {
        let mut driver = Driver::on_soup(rule);
        toggle(&mut driver, Switch::Why).act(Action::Scale(16)).apply(Command::GoTo(3.into()));
        let (world, fates) = (driver.app.world(), &driver.app.status().answers.fates);
        let next = reference_after(world.grid(), world.rule(), &driver.cells(), 3..4);
        let foretold: Cells = fates.iter().map(|fate| (fate.cell, fate.next_state)).collect();
        let shown = driver.app.camera().cells_in_view().cells();
        let expected =
            shown.filter_map(|cell| Some((cell, next.state_at(world.grid().cell_at(cell)?))));
        assert_same_cells(&foretold, &expected.collect(), rule);
    }
    let mut driver = Driver::on_text("b3o$3o!");
    let fates = &toggle(&mut driver, Switch::Why).app.status().answers.fates;
    let row = |y| {
        fates
            .iter()
            .filter(|it| it.cell.y == y)
            .map(|it| it.neighbours.to_string())
            .collect::<String>()
    };
    assert_eq!([-1, 0, 1, 2].map(row), ["12321", "134421", "124431", "12321"]);
}

#[test]
fn the_view_follows_a_glider_round_the_torus() {
    let (mut driver, grid) = (
        Driver::on_text("x = 3, y = 3, rule = Life:T100,100\n3o$o$bo!"),
        Grid::new(100, 100, Edge::Torus),
    );
    assert_eq!(driver.cells().translated(Point::new(1, 1)), library_cells("glider"));
    toggle(&mut driver, Switch::Follow);
    for generation in (0..400).step_by(40) {
        driver.apply(Command::GoTo(generation.into()));
        (0..5).for_each(|_| driver.frame());
        let way = -(generation as i64) / 4;
        assert_eq!(driver.app.camera().cell_at(Offset::ZERO), grid.wrapped(Point::new(way, way)));
    }
    assert!(!driver.apply(Command::Pan(Offset::new(5.0, 0.0))).app.shows(Switch::Follow));
}

#[test]
fn the_minimap_shows_only_while_something_is_out_of_view() {
    for mut driver in [Driver::on_soup("Life:T300,200"), Driver::on_text("o500$500bo!")] {
        assert!(driver.act(Action::Fit).app.minimap().is_none());
        let map = driver.act(Action::Scale(16)).app.minimap().unwrap();
        assert!(map.cells_in_view().encloses(driver.cells().bounds().unwrap()));
        assert!(toggle(&mut driver, Switch::Minimap).app.minimap().is_none());
    }
}
