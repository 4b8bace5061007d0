//! Undo, rewinding and replays.

use crate::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::commands::{Driver, rect};
use crate::support::{assert_same_cells, reference_after};

const TORUS: Grid = Grid::new(60, 40, Edge::Torus);

fn switch(rule: &str) -> Command {
    Command::SetRule(rule.parse().unwrap())
}

fn state_of(driver: &Driver) -> (Cells, String, u64, Option<Rect>, Notes) {
    let (app, rule) = (&driver.app, driver.app.world().rule_and_grid().to_string());
    (driver.cells(), rule, driver.generation(), app.selection(), app.notes().clone())
}

/// Any action that needs no answer from a user, or a command with data.
pub fn do_something(driver: &mut Driver, random: &mut TestRng) {
    const RULES: [&str; 9] = [
        "Life",
        "B36/S23:T60,40",
        "B03/S23",
        "345/2/4",
        "/2/3:P31,50",
        "Life:T0,0",
        "B2/S3:T0,20",
        "Life:T9,9",
        "B3/S23:T60,40",
    ];
    let is_silent = |action: &Action| {
        !matches!(
            action,
            Action::Quit | Action::Compare | Action::Toggle(_) | Action::Scale(_) | Action::ZoomOut
        ) && !matches!(action, Action::Ask(_) | Action::Show(Dialog::Explorer))
            && !matches!(action, Action::NewTab | Action::CloseTab | Action::ReopenTabs)
    };
    let actions: Vec<_> = Action::bindings().map(|it| it.action).filter(is_silent).collect();
    let [one, other] =
        [0; 2].map(|_| Point::new(random.random_range(-35..35), random.random_range(-25..25)));
    let rule = RULES[random.random_range(0..RULES.len())];
    let pick = |random: &mut TestRng, from: &[Action]| from[random.random_range(0..from.len())];
    match random.random_range(0..20) {
        0..=2 => driver.act(pick(random, &Tool::ON_TOOLBAR.map(Action::Use))).drag(one, other),
        3 | 4 => driver.select(Rect::spanning(one, other)),
        5 => driver.stamp("x = 4, y = 2, rule = 345/2/4\n2ABC$.A!", one.coordinates()),
        6 => driver.apply(switch(rule)),
        7 => driver.apply(Command::Crop(rule.parse().unwrap())),
        8 => driver.apply(Command::GoTo(random.random_range(0u64..40).into())),
        9 => driver.apply(Command::Scrub(random.random_range(0u64..40).into())),
        10 => driver
            .apply(Command::SetNotes(Notes { name: Some(rule.to_owned()), ..Notes::default() })),
        11 if one.x > 20 => driver.apply(Command::Load(find("glider").unwrap())),
        11 | 12 => driver.act(pick(
            random,
            &[Action::Undo, Action::Undo, Action::Redo, Action::StepOne, Action::BackOne],
        )),
        _ => driver.act(pick(random, &actions)),
    };
    if driver.app.live().playback().is_running() {
        driver.apply(Command::SetSpeed(Speed::default())).frame();
        driver.frame();
    }
}

pub fn seeded(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

#[test]
fn any_commands_undone_in_full_restore_the_start() {
    let mut driver = Driver::on_soup("Life:T60,40");
    let start = state_of(&driver);
    for seed in 0..12 {
        let mut random = seeded(seed);
        (0..70).for_each(|_| do_something(&mut driver, &mut random));
        driver.act(Action::Use(Tool::Pan)).act(Action::Pause);
        let mut way_back = Vec::new();
        while driver.app.status().undo_name.is_some() {
            way_back.push(state_of(&driver));
            driver.act(Action::Undo);
        }
        assert!(way_back.len() > 5 && state_of(&driver) == start, "seed {seed}");
        for expected in way_back.iter().rev() {
            assert!(state_of(driver.act(Action::Redo)) == *expected, "seed {seed}");
        }
        way_back.iter().for_each(|_| _ = driver.act(Action::Undo));
    }
}

/// Returns each generation's cells, as the reference engine has them.
fn with_a_past(driver: &mut Driver) -> Vec<Cells> {
    let (mut cells, mut rule) = (vec![driver.cells()], Rule::LIFE);
    for generation in 1..=60 {
        let mut next =
            reference_after(TORUS, &rule, &cells[cells.len() - 1], generation - 1..generation);
        if generation % 10 == 0 {
            let name = ["Life", "B013/S23", "345/2/4"][generation as usize / 10 % 3];
            driver.apply(Command::GoTo(generation.into())).apply(switch(name)).stamp("9o!", [0, 0]);
            rule = name.parse().unwrap();
            next = next.within(rule.states).overlaid(&Cells::filling(rect(0, 0, 9, 1)));
        }
        cells.push(next);
    }
    cells
}

#[test]
fn every_generation_is_replayed_with_its_edits_and_switches() {
    let mut driver = Driver::on_soup("Life:T60,40");
    let expected = with_a_past(&mut driver);
    let check = |driver: &Driver, generation: u64| {
        assert_eq!(driver.generation(), generation);
        assert_same_cells(&driver.cells(), &expected[generation as usize], &generation.to_string());
    };
    (45..60).rev().for_each(|generation| check(driver.act(Action::BackOne), generation));
    [3, 57, 20, 19, 0, 41, 40, 60, 5]
        .into_iter()
        .for_each(|it| check(driver.apply(Command::Scrub(it.into())), it));
    check(driver.apply(Command::SetStepSize(26.into())).act(Action::Step), 31);
    check(driver.act(Action::Back), 5);
    driver
        .apply(Command::SetStepSize(1.into()))
        .act(Action::RunOrPause)
        .run_until("the future", |app| app.live().generation() > 50);
    let generation = driver.act(Action::Pause).generation();
    check(&driver, generation);
}

#[test]
fn an_edit_in_the_past_replaces_the_future_until_it_is_undone() {
    let mut driver = Driver::on_soup("Life:T60,40");
    let expected = with_a_past(&mut driver);
    let edited = driver.apply(Command::GoTo(5.into())).stamp("7o!", [3, 3]).cells();
    assert_eq!(driver.app.live().timeline().span(), [0, 5]);
    let other_future = reference_after(TORUS, &Rule::LIFE, &edited, 5..30);
    assert_same_cells(&driver.apply(Command::GoTo(30.into())).cells(), &other_future, "forked");
    assert_eq!(driver.act(Action::Undo).act(Action::Undo).app.live().timeline().span(), [0, 60]);
    assert_same_cells(
        &driver.apply(Command::GoTo(55.into())).cells(),
        &expected[55],
        "the old future",
    );
}

#[test]
fn a_run_a_step_a_stroke_and_a_scrub_are_each_undone_as_one() {
    let mut driver = Driver::on_text("3o!");
    driver.act(Action::StepOne).act(Action::StepOne).act(Action::RunOrPause);
    driver.run_until("a run", |app| app.live().generation() > 20).act(Action::ZoomIn).frame();
    let end = driver.act(Action::RunOrPause).generation();
    driver.apply(Command::Scrub(9.into())).apply(Command::Scrub(7.into())).draw([5, 5], [9, 5]);
    let found =
        [0; 5].map(|_| (driver.act(Action::Undo).generation(), driver.cells().population()));
    assert_eq!(found, [(7, 3), (end, 3), (2, 3), (1, 3), (0, 3)]);
    assert!(driver.act(Action::Undo).notice().contains("nothing to undo"));
}

#[test]
fn a_long_way_shows_progress_and_can_be_given_up() {
    let mut driver = Driver::on_text("x = 3, y = 3, rule = Life:T16,16\nbo$2bo$3o!");
    let start = driver.cells();
    driver.app.apply(Command::GoTo((1 << 50).into()));
    driver.run_until("progress", |app| app.live().generation() > 500);
    let [from, goal] = driver.app.live().timeline().seeking().unwrap();
    assert!(goal == 1 << 50 && driver.app.slow_work().unwrap().counts[0] > 0.0 && from == 0);
    let reached = driver.act(Action::Pause).generation();
    // The glider goes round in 64 generations.
    let after = |generations: u64| {
        reference_after(Grid::new(16, 16, Edge::Torus), &Rule::LIFE, &start, 0..generations % 64)
    };
    assert_eq!(driver.cells(), after(reached));
    assert_eq!(driver.act(Action::BackOne).cells(), after(reached - 1));
    assert_eq!(driver.act(Action::Undo).act(Action::Undo).generation(), 0);
    assert_eq!(driver.act(Action::Redo).generation(), reached);
}

#[test]
fn reset_brings_back_what_was_drawn_before_the_first_step() {
    let mut driver = Driver::on_soup("Life:T16,16");
    driver
        .stamp("16o$16o!", [-8, 0])
        .act(Action::Use(Tool::Erase))
        .drag([-8, 1].into(), [7, 1].into());
    let start = driver.cells();
    driver
        .apply(Command::GoTo(3.into()))
        .stamp("16o!", [-8, 5])
        .apply(switch("HighLife"))
        .act(Action::Reset);
    assert_eq!((driver.cells(), driver.generation()), (start.clone(), 0));
    let expected =
        reference_after(Grid::new(16, 16, Edge::Torus), &"HighLife".parse().unwrap(), &start, 0..5);
    assert_eq!(driver.apply(Command::GoTo(5.into())).cells(), expected);
}

#[test]
fn reset_brings_back_the_states_that_a_rule_cleared() {
    let mut driver = Driver::on_text("x = 4, y = 1, rule = /2/5:T8,8\nABCD!");
    let start = driver.cells();
    assert!(driver.apply(switch("/2/3")).notice().contains("2 dying cells were cleared"));
    assert!(driver.act(Action::Reset).cells().with_states().map(|(_, state)| state).eq([1, 2]));
    assert!(!driver.apply(switch("/2/5")).notice().contains("cleared"));
    assert_eq!(driver.act(Action::Reset).cells(), start);
}

#[test]
fn a_smaller_grid_asks_first_and_undo_brings_the_cells_back() {
    let mut driver = Driver::on_soup("Life:T300,200");
    let (start, small) = (driver.cells(), Grid::new(131, 400, Edge::Dead));
    assert_eq!(driver.apply(Command::SetGrid(Grid::new(500, 200, Edge::Torus))).cells(), start);
    driver.apply(Command::SetGrid(small));
    assert!(
        driver.app.modals.confirmation.as_ref().unwrap().text.contains("need 300×200")
            && driver.cells() == start
    );
    driver.answer("Cut them off");
    let middle = start.inside(rect(-66, -100, 131, 200)).translated(Point::new(1, 0));
    assert_same_cells(&driver.cells(), &middle, "cropped");
    assert_same_cells(&driver.act(Action::Undo).cells(), &start, "undone");
}

#[test]
fn history_past_its_limit_is_dropped_with_a_word() {
    let mut driver = Driver::on_soup("Life:T1024,1024");
    driver.apply(Command::SetHistoryLimit(HistoryLimit { mebibytes: 1 })).act(Action::SelectAll);
    // Each keeps a quarter of a mebibyte, and changes have half of the limit.
    driver.on_selection(OnSelection::Invert).on_selection(OnSelection::Invert);
    let kept = driver.apply(Command::GoTo(7.into())).cells();
    assert!(driver.notice().contains("history so far was dropped"), "{}", driver.notice());
    driver.apply(Command::GoTo(300.into())).on_selection(OnSelection::Invert);
    assert!(driver.app.live().timeline().bytes_used() <= 1 << 20);
    assert_eq!(driver.act(Action::Undo).act(Action::Undo).cells(), kept);
    assert!(
        driver.act(Action::Undo).act(Action::Undo).notice().contains("older history was dropped")
    );
}
