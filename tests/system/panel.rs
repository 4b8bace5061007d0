//! The panel and the canvas, driven as a user drives them.

use crate::prelude::*;
use egui::{Event, Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::support::{advance, assert_same_cells, gpu, library_cells, reference_engine};
use crate::user::{MIDDLE, User};

fn reference(grid: Grid, soup: Soup, steps: &[(&str, u64)]) -> Cells {
    let mut engine = reference_engine();
    engine.randomise(grid, States::TWO, Some(soup)).unwrap();
    for &(rule, generations) in steps {
        advance(&mut engine, Advance { rule: rule.parse().unwrap(), from: 0, generations });
    }
    engine.cells().unwrap()
}

fn first_soup_after(steps: &[(&str, u64)]) -> Cells {
    reference(Grid::new(200, 150, Edge::Torus), Soup::default(), steps)
}

#[test]
fn buttons_run_pause_step_reset_and_clear() {
    let mut user = User::new();
    user.click("Run");
    assert!(user.sees("900,000"), "30 generations a second of 30,000 cells");
    user.click("Pause");
    let paused_at = user.app().live().generation().saturating_u64();
    assert!((24..=33).contains(&paused_at), "{paused_at}");
    user.click("Step");
    user.press(Key::Period);
    assert_same_cells(&user.cells(), &first_soup_after(&[("Life", paused_at + 2)]), "stepped");
    user.click("Reset");
    assert_same_cells(&user.cells(), &first_soup_after(&[]), "reset");
    let population = user.cells().iter().count();
    assert!(user.sees(&format!("{},{:03}", population / 1000, population % 1000)));
    assert!(user.sees(&gpu().summary.name));
    user.click("Clear");
    assert_eq!(user.cells(), Cells::default());
}

#[test]
fn the_step_size_is_any_number() {
    let mut user = User::new();
    user.enter("Step size", "37");
    user.click("Step");
    user.click("+1");
    assert_same_cells(
        &user.cells(),
        &first_soup_after(&[("Life", 38)]),
        "one step and one generation",
    );
    user.enter("Step size", "0");
    assert_eq!(*user.app().live().playback().step_size(), 37);
}

#[test]
fn the_slider_goes_from_one_a_second_to_flat_out() {
    let mut user = User::new();
    for (share, speed) in [(0.0, Speed::Limited(1.0)), (1.0, Speed::FlatOut)] {
        user.tap_slider("Speed", share);
        assert_eq!(user.app().live().playback().speed, speed);
    }
    user.tap_slider("Speed", 0.0);
    user.harness.get_by_role_and_label(Role::Slider, "Speed").focus();
    user.wait();
    user.press(Key::ArrowRight);
    user.press(Key::Plus);
    assert_eq!(user.app().live().playback().speed, Speed::Limited(3.0));
}

#[test]
fn the_list_the_field_and_the_toggles_stay_in_step() {
    let mut user = User::new();
    user.click("Birth on 6");
    assert_eq!(user.field("Rule"), "B36/S23");
    assert!(user.is_on("HighLife") && !user.is_on("Life"));
    user.enter("Rule", "12345/3");
    assert_eq!(user.field("Rule"), "B3/S12345");
    assert!(user.is_on("Maze") && user.is_on("Survival on 5") && !user.is_on("Birth on 6"));
    for named in NAMED_RULES.iter() {
        user.click(named.name);
        assert_eq!(user.field("Rule"), named.rule.to_string());
        if let Some(counts) = named.rule.table().and_then(|table| table.counts()) {
            assert_eq!(user.is_on("Birth on 3"), counts.lives(false, 3));
        }
    }
}

#[test]
fn a_rule_change_keeps_the_cells_and_rules_the_next_step() {
    let mut user = User::new();
    user.press(Key::Period);
    user.click("Amoeba");
    user.press(Key::Period);
    assert_same_cells(&user.cells(), &first_soup_after(&[("Life", 1), ("Amoeba", 1)]), "switched");
}

#[test]
fn a_wrong_rule_is_explained_as_it_is_typed() {
    let mut user = User::new();
    user.type_in("Rule", "B39");
    assert!(user.sees("only 8 neighbours"));
    user.press(Key::Enter);
    assert!(user.sees("only 8 neighbours"));
    assert_eq!(user.rule(), "B3/S23");
    user.type_in("Rule", "B2");
    user.press(Key::Escape);
    assert_eq!((user.rule(), user.field("Rule")), ("B3/S23".to_owned(), "B3/S23".to_owned()));
}

#[test]
fn typing_triggers_no_shortcut() {
    let mut user = User::new();
    user.drag(PointerButton::Primary, MIDDLE, MIDDLE + vec2(50.0, 0.0));
    let camera = user.app().camera().clone();
    user.type_in("Rule", "day & night");
    for key in [Key::Space, Key::F, Key::Period, Key::E, Key::ArrowLeft, Key::Minus, Key::Enter] {
        user.press(key);
    }
    assert_eq!(user.rule(), "B3678/S34678");
    let app = user.app();
    assert_eq!(
        (app.live().generation(), app.tools.tool, app.camera()),
        (0.into(), Tool::Pan, &camera)
    );
    user.press(Key::Space);
    assert!(user.app().live().playback().is_running());
}

#[test]
fn choosing_a_pattern_loads_and_frames_it() {
    let mut user = User::new();
    user.click("2x2");
    user.click("Patterns");
    user.click("Gosper glider gun");
    let gun = library_cells("gosper glider gun").translated(Point::new(-18, -4));
    assert_same_cells(&user.cells(), &gun, "loaded");
    assert!(user.rule() == "B3/S23" && user.sees("the rule is now Life"));
    let canvas = user.harness.get_by_label("Cells").rect();
    let in_view = Rect::from_corners(user.cell_under(canvas.min), user.cell_under(canvas.max));
    assert!(in_view.encloses(gun.bounds().unwrap()) && in_view.size.width < 4 * 36);
}

#[test]
fn a_fast_stroke_has_no_gaps_and_can_be_erased() {
    let mut user = User::new();
    user.click("Clear");
    user.press(Key::Num4);
    let (from, to) = (MIDDLE - vec2(300.0, 100.0), MIDDLE + vec2(300.0, 170.0));
    user.drag(PointerButton::Primary, from, to);
    let (first, last) = (user.cell_under(from), user.cell_under(to));
    let mut columns: Vec<i64> = user.cells().iter().map(|cell| cell.x).collect();
    columns.sort_unstable();
    assert!(last.x - first.x > 100);
    assert_eq!(columns, Vec::from_iter(first.x..=last.x));
    assert_eq!(user.cells().bounds(), Some(Rect::from_corners(first, last)));
    user.click("Erase");
    user.drag(PointerButton::Primary, from, to);
    assert_eq!(user.cells(), Cells::default());
}

#[test]
fn the_left_button_pans_at_first_and_the_middle_one_always() {
    let mut user = User::new();
    let (from, to) = (MIDDLE + vec2(1.0, 1.0), MIDDLE + vec2(81.0, -39.0));
    for button in [PointerButton::Primary, PointerButton::Middle] {
        let held = user.cell_under(from);
        user.drag(button, from, to);
        assert_eq!(user.cell_under(to), held);
        user.click("Draw");
    }
    assert_same_cells(&user.cells(), &first_soup_after(&[]), "nothing drawn");
}

#[test]
fn the_wheel_and_a_pinch_zoom_at_the_pointer() {
    let mut user = User::new();
    let pointer = MIDDLE + vec2(201.0, -133.0);
    user.harness.hover_at(pointer);
    let wheel = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: vec2(0.0, 3.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    };
    for event in [wheel, Event::Zoom(2.0)] {
        let (cell, scale) = (user.cell_under(pointer), user.app().camera().points_per_cell());
        user.harness.event(event);
        user.wait();
        assert!(user.app().camera().points_per_cell() > 1.5 * scale);
        assert_eq!(user.cell_under(pointer), cell);
    }
    // Two fingers on a Mac's trackpad drag the cells along.
    let (cell, scale) = (user.cell_under(pointer), user.app().camera().points_per_cell());
    user.harness.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(70.0, -40.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Trackpad,
        modifiers: Modifiers::NONE,
    });
    user.wait();
    assert_eq!(user.app().camera().points_per_cell(), scale);
    assert_eq!(user.cell_under(pointer + vec2(70.0, -40.0)), cell);
}

#[test]
fn keys_pan_and_fit() {
    let mut user = User::new();
    user.click("Patterns");
    user.click("Glider");
    user.enter("Step size", "100");
    user.press(Key::Backslash);
    user.press(Key::F);
    let glider = Point::new(-25, -25);
    assert_eq!(user.cell_under(user.framed_middle()), glider);
    user.press(Key::ArrowRight);
    user.press(Key::ArrowUp);
    let moved = user.cell_under(user.framed_middle()) - glider;
    assert!(moved.x > 0 && moved.y < 0, "{moved:?}");
}

#[test]
fn a_grid_that_cannot_be_had_keeps_the_cells() {
    let mut user = User::new();
    user.click("Grid & soup");
    user.enter("Size", "9000000");
    assert!(user.sees("would fit"));
    assert_same_cells(&user.cells(), &first_soup_after(&[]), "too large");
    user.click("Patterns");
    user.click("Pulsar");
    let pulsar = user.cells();
    user.click("Grid & soup");
    user.enter("Size", "12x40");
    assert!(user.sees("would cut off live cells"));
    user.click("Cancel");
    user.enter("Size", "13x40");
    assert_eq!((user.cells(), user.field("Size")), (pulsar, "13 × 40".to_owned()));
}

#[test]
fn density_seed_size_and_edge_make_the_soup() {
    let mut user = User::new();
    user.click("Grid & soup");
    user.enter("Size", "77x31");
    user.click("Sow a new soup");
    user.enter("Seed", "42");
    user.tap_slider("Density", 0.3);
    user.click("Dead");
    user.press(Key::Period);
    let soup = Soup { seed: 42, ..user.app().status().state.soup };
    assert!((0.25..0.33).contains(&soup.density));
    assert_same_cells(
        &user.cells(),
        &reference(Grid::new(77, 31, Edge::Dead), soup, &[("Life", 1)]),
        "sown",
    );
    user.click("New soup");
    assert_eq!(user.app().live().generation(), 0);
}

#[test]
fn tooltips_show_the_shortcut() {
    let mut user = User::new();
    for (button, keys) in [("Run", "Space"), ("Reset", "Ctrl+R"), ("Draw", "F2")] {
        user.harness.get_by_label(button).hover();
        user.wait();
        assert!(user.sees(keys), "{button}");
    }
}

#[test]
fn patterns_go_on_the_open_plane_until_a_grid_is_chosen() {
    let mut user = User::with(Overrides::default());
    let after = |user: &mut User, clicks: [&str; 2]| {
        clicks.into_iter().for_each(|label| user.click(label));
        user.app().world().grid().edge()
    };
    assert_eq!(after(&mut user, ["Patterns", "Acorn"]), Edge::Open);
    assert!(user.sees("MiB"));
    assert_eq!(after(&mut user, ["Grid & soup", "New soup"]), Edge::Open);
    user.click("Dead");
    assert_eq!(after(&mut user, ["Patterns", "Acorn"]), Edge::Dead);
}

#[test]
fn opening_and_closing_the_edge_keeps_the_cells() {
    let mut user = User::new();
    user.click("Grid & soup");
    user.click("Open");
    user.enter("Step size", "50");
    user.click("Step");
    let spread = reference(Grid::new(200, 150, Edge::Open), Soup::default(), &[("Life", 50)]);
    assert_same_cells(&user.cells(), &spread, "opened");
    user.click("Torus");
    assert_same_cells(&user.cells(), &spread, "closed, with more room");
    assert!(user.is_on("Torus") && user.field("Size") == "2048 × 2048");
}
