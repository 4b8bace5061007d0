//! Rule families in the window: the list, the starts, states and hexagons.

use crate::prelude::*;
use egui::{Key, PointerButton, vec2};

use crate::user::{MIDDLE, User};

#[test]
fn the_list_is_grouped_and_searchable() {
    let mut user = User::new();
    assert!(user.sees("GENERATIONS") && user.sees("LARGER THAN LIFE"));
    for (search, found) in
        [("brians", "Brian's Brain"), ("hex ice", "Snowflake"), ("345/2/4", "Star Wars")]
    {
        user.type_in("Search rules", search);
        assert!(user.sees(found) && !user.sees("Diamoeba") && !user.sees("Lava"), "{search}");
    }
    user.click("Star Wars");
    assert_eq!(user.rule(), "B2/S345/C4");
    user.type_in("Search rules", "abacus");
    assert!(user.sees("No named rule matches"));
}

#[test]
fn every_named_rule_has_a_start_that_lives_on() {
    let mut user = User::new();
    user.click("Gnarl");
    user.click("Start Gnarl");
    assert!(user.app().live().playback().is_running() && !user.app().status().is_soup);
    for named in NAMED_RULES.iter() {
        user.harness.state_mut().0.apply(Command::ShowOff(named));
        let start = user.app().live().timeline().line().start().start.clone();
        let scene = Scene {
            grid: Grid::new(400, 400, Edge::Torus),
            rule: user.app().world().rule().clone(),
            start,
        };
        let mut world =
            World::new(Box::new(CpuEngine::new(MemoryLimit::default())), &scene).unwrap();
        world.advance(3, None).unwrap();
        let early = world.engine().cells().unwrap();
        world.advance(60, None).unwrap();
        assert!(*world.rule() == named.rule && world.population().unwrap() > 10, "{}", named.name);
        assert!(world.engine().cells().unwrap() != early, "{}", named.name);
    }
}

#[test]
fn fewer_states_clear_the_dying_cells_and_say_so() {
    let mut user = User::new();
    user.click("Star Wars");
    user.press(Key::Period);
    let live: Cells = user.cells().with_states().filter(|&(_, state)| state == 1).collect();
    let dying = user.cells().population() - live.population();
    user.click("Life");
    assert!(user.cells() == live);
    assert!(user.sees(&format!(
        "Life has only 2 states, so {},{:03} dying cells",
        dying / 1000,
        dying % 1000
    )));
}

#[test]
fn drawing_gives_the_chosen_state() {
    let mut user = User::new();
    user.click("Clear");
    assert!(!user.sees("State to draw"));
    user.enter("Rule", "/2/30");
    user.enter_number("State to draw", 25);
    user.drag(PointerButton::Primary, MIDDLE, MIDDLE);
    assert_eq!(user.cells(), Cells::from_iter([(user.cell_under(MIDDLE), 25)]));
    user.enter("Rule", "/2/3");
    user.drag(PointerButton::Primary, MIDDLE, MIDDLE);
    assert_eq!(user.cells(), Cells::from_iter([(user.cell_under(MIDDLE), 1)]));
}

#[test]
fn a_stroke_on_hexagons_has_no_gaps() {
    let mut user = User::new();
    user.click("Clear");
    user.click("Hex Life");
    user.press(Key::Num4);
    let (from, to) = (MIDDLE + vec2(-90.0, 52.0), MIDDLE + vec2(90.0, -52.0));
    user.drag(PointerButton::Primary, from, to);
    // Up and to the right, each cell touches the next by its north or its east side.
    let span = user.cell_under(to) - user.cell_under(from);
    assert!(span.x > 10 && span.y < -10 && user.app().camera().lattice() == Lattice::Hexagons);
    assert_eq!(user.cells().population() as i64, span.x - span.y + 1);
}

#[test]
fn toggles_follow_the_family() {
    let mut user = User::new();
    user.enter("Rule", "B2/S34/C5H");
    user.click("Survival on 6");
    user.click("Birth on 0");
    assert!(user.rule() == "B2/S346/C5H" && !user.sees("Survival on 7"));
    user.enter("Rule", "B2-a/S12");
    user.click("Birth on 2");
    assert_eq!(user.rule(), "B2/S12");
    user.enter("Rule", "bosco");
    assert!(user.sees("33 to 57 live neighbours") && user.sees("120 neighbours, in a square"));
}

#[test]
fn a_rule_is_converted_to_history_and_back_with_its_live_cells() {
    let mut user = User::new();
    user.apply(Command::Do(Action::Convert(Some(zivot::rule::Extension::History))));
    user.press(Key::Period);
    user.press(Key::Period);
    let marked = user.cells();
    let live: Cells =
        marked.with_states().filter(|(_, state)| state % 2 == 1).map(|it| it.0).collect();
    assert!(user.rule() == "LifeHistory" && live.population() < marked.population());
    user.apply(Command::Do(Action::Convert(None)));
    assert!(user.rule() == "B3/S23" && user.cells() == live);
    user.apply(Command::Do(Action::Undo));
    assert!(user.rule() == "LifeHistory" && user.cells() == marked);
}

#[test]
fn dying_cells_are_back_when_a_switch_to_history_is_undone() {
    let mut user = User::new();
    user.click("Star Wars");
    user.press(Key::Period);
    let before = user.cells();
    user.click("LifeHistory");
    user.apply(Command::Do(Action::Undo));
    assert!(before.planes() > 1 && user.cells() == before);
}
