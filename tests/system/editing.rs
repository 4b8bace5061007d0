//! Editing through commands, against what the same edit gives a cell at a time.

use crate::prelude::*;

use crate::commands::{Driver, rect};
use crate::support::{assert_same_cells, reference_after};

const TORUS: Grid = Grid::new(200, 150, Edge::Torus);
const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

/// It has a part in each corner of the torus.
fn across_the_seam() -> Rect {
    rect(70, 65, 71, 20)
}

/// With all four states in use.
fn on_soup_with_selection() -> Driver {
    let mut driver = Driver::on_soup("345/2/4:T200,150");
    driver.apply(Command::GoTo(3.into())).select(across_the_seam());
    driver
}

/// Where a cell of the torus is in an area, if it is there.
fn within(area: Rect, cell: Point) -> Option<Point> {
    let Point { x, y } = cell - area.top_left;
    let place = Point::new(x.rem_euclid(200), y.rem_euclid(150));
    area.contains(area.top_left + place).then_some(place)
}

fn parted(cells: &Cells, area: Rect) -> [Cells; 2] {
    [true, false].map(|inside| {
        cells.with_states().filter(|it| within(area, it.0).is_some() == inside).collect()
    })
}

fn joined(under: &Cells, top: impl Iterator<Item = (Point, u8)>) -> Cells {
    under
        .with_states()
        .chain(top.map(|(cell, state)| (TORUS.cell_at(cell).unwrap(), state)))
        .collect()
}

#[test]
fn clearing_inverting_and_filling_reach_across_the_seam() {
    let (mut driver, area) = (on_soup_with_selection(), across_the_seam());
    let [inside, outside] = parted(&driver.cells(), area);
    assert_eq!(
        (driver.app.selection(), driver.app.status().answers.selected_population.clone()),
        (Some(area), Some(inside.exact_population()))
    );
    let empty = area.cells().filter(|&cell| inside.state_at(TORUS.wrapped(cell)) == 0);
    let inverted = joined(&outside, empty.map(|cell| (cell, 1)));
    for (what, expected) in [
        (OnSelection::ClearInside, &outside),
        (OnSelection::Cut, &outside),
        (OnSelection::ClearOutside, &inside),
        (OnSelection::Invert, &inverted),
    ] {
        assert_same_cells(&driver.on_selection(what).cells(), expected, &format!("{what:?}"));
        assert_eq!(driver.generation(), 3);
        driver.act(Action::Undo);
    }
    let [filled, rest] =
        parted(&driver.on_selection(OnSelection::Fill(Symmetry::LeftRight)).cells(), area);
    assert!(rest == outside && (560..860).contains(&filled.population()));
    assert!(parted(&driver.act(Action::Turn(Turn::FlipX)).cells(), area)[0] == filled);
    driver.on_selection(OnSelection::Fill(Symmetry::Full));
    assert_eq!(driver.app.selection().unwrap().size, Size::new(20, 20));
}

#[test]
fn turning_and_moving_reach_across_the_seam() {
    let (mut driver, area) = (on_soup_with_selection(), across_the_seam());
    let start = driver.cells();
    let [inside, outside] = parted(&start, area);
    let expected = |corner: Point, turned: fn(Point) -> [i64; 2]| {
        let moved = |(cell, state)| (corner + turned(within(area, cell).unwrap()).into(), state);
        joined(&outside, inside.with_states().map(moved))
    };
    // Turned about its middle, it is 25 cells narrower on each side and as much taller.
    let upright = area.top_left + Point::new(25, -25);
    for (turn, expected) in [
        (Turn::FlipX, expected(area.top_left, |it| [70 - it.x, it.y])),
        (Turn::FlipY, expected(area.top_left, |it| [it.x, 19 - it.y])),
        (Turn::Clockwise, expected(upright, |it| [19 - it.y, it.x])),
        (Turn::Anticlockwise, expected(upright, |it| [it.y, 70 - it.x])),
    ] {
        assert_same_cells(&driver.act(Action::Turn(turn)).cells(), &expected, &format!("{turn:?}"));
        driver.act(Action::Undo);
    }
    (0..4).for_each(|_| _ = driver.act(Action::Turn(Turn::Clockwise)));
    assert!(driver.cells() == start && driver.app.selection() == Some(area));
    driver.drag(Point::new(-90, -70), Point::new(-50, -67));
    assert_same_cells(
        &driver.cells(),
        &expected(Point::new(110, 68), Point::coordinates),
        "dragged",
    );
    assert_eq!(driver.app.selection(), Some(rect(-90, 68, 71, 20)));
}

#[test]
fn a_nudged_selection_gives_back_what_it_passes_over() {
    let mut driver = Driver::on_text("3o2b2o$o4b2o$bo!");
    driver.select(rect(-2, -1, 6, 5)).on_selection(OnSelection::Shrink);
    (0..8).for_each(|_| _ = driver.on_selection(OnSelection::Nudge(Direction::Right)));
    assert_eq!(driver.app.selection(), Some(rect(8, 0, 3, 3)));
    assert_eq!(driver.cells(), read(&b"5b2ob3o$5b2obo$9bo!"[..]).unwrap().cells);
}

#[test]
fn advancing_inside_or_outside_leaves_the_rest_and_the_counter() {
    for rule in ["345/2/4", "B013/S23", "R2,C0,M1,S5..9,B5..6,NN", "R2,C2,S3-9,B0-6"] {
        let (mut driver, area) = (Driver::on_soup(&format!("{rule}:T200,150")), across_the_seam());
        let parts = parted(&driver.apply(Command::GoTo(3.into())).select(area).cells(), area);
        for (which, what) in
            [OnSelection::AdvanceInside, OnSelection::AdvanceOutside].into_iter().enumerate()
        {
            let next = reference_after(TORUS, &rule.parse().unwrap(), &parts[which], 3..4);
            // Advancing inside reaches past the frame, unless all empty space comes alive.
            let is_clipped = which == 1 || rule.ends_with("B0-6");
            let next = if is_clipped { parted(&next, area)[which].clone() } else { next };
            let expected = joined(&parts[1 - which], next.with_states());
            assert_same_cells(&driver.on_selection(what).cells(), &expected, rule);
            assert_eq!(driver.generation(), 3);
            driver.act(Action::Undo);
        }
    }
}

/// The glider flies through the block as if that were not there.
#[test]
fn advancing_grows_the_frame_as_far_as_the_grid_allows() {
    for grid in ["T0,0", "T9,8", "P12,12"] {
        let mut driver = Driver::on_text(&format!(
            "#CXRLE Pos=-4,-4\nx = 7, y = 7, rule = Life:{grid}\nbo$2bo$3o3$5b2o$5b2o!"
        ));
        let (area, grid) = (rect(-4, -4, 3, 3), driver.app.world().grid());
        let (glider, block) =
            (driver.cells().inside(area), driver.cells().inside(rect(1, 1, 2, 2)));
        driver.select(area);
        for generation in 1..=48 {
            let expected =
                block.overlaid(&reference_after(grid, &Rule::LIFE, &glider, 0..generation));
            assert_same_cells(
                &driver.on_selection(OnSelection::AdvanceInside).cells(),
                &expected,
                &grid.to_string(),
            );
        }
    }
}

#[test]
fn clearing_is_ready_for_drawing() {
    let mut driver = Driver::on_soup("Life:T2048,2048");
    driver.act(Action::RunOrPause).act(Action::Clear).drag([2, 3].into(), [2, 3].into());
    assert!(driver.app.camera().points_per_cell() >= 8.0);
    assert_eq!(driver.cells(), Cells::from_iter([Point::new(2, 3)]));
    assert_eq!(
        driver.act(Action::Scale(32)).act(Action::Clear).app.camera().points_per_cell(),
        32.0
    );
}

#[test]
fn a_copy_is_bare_rle_that_pastes_in_each_mode() {
    let mut driver = Driver::on_text("#N Glider\nx = 3, y = 3, rule = Life:T64,64\nbo$2bo$3o!");
    let text = driver.select(rect(-2, -2, 6, 5)).on_selection(OnSelection::Copy).copied();
    assert_eq!(text, "x = 6, y = 5, rule = B3/S23:T64,64\n$2bo$3bo$b3o!\n");

    let (mut driver, area) = (Driver::on_soup("Life:T200,150"), rect(97, 72, 6, 5));
    let (start, pasted) =
        (driver.cells(), read(text.as_bytes()).unwrap().cells.translated(area.top_left));
    let flipped = pasted.iter().map(|cell| (cell, 1 - start.state_at(TORUS.wrapped(cell))));
    for (mode, expected) in [
        (PasteMode::Or, joined(&start, pasted.with_states())),
        (PasteMode::Copy, joined(&parted(&start, area)[1], pasted.with_states())),
        (PasteMode::Xor, joined(&start, flipped)),
    ] {
        driver.act(Action::SetPasteMode(mode)).stamp(&text, [97, 72]);
        assert_same_cells(&driver.cells(), &expected, &format!("{mode:?}"));
        assert!(driver.app.tools.paste.is_none() && driver.app.world().grid() == TORUS);
        driver.act(Action::Undo);
    }
}

#[test]
fn a_paste_offers_its_rule_and_never_changes_the_grid() {
    let mut driver = Driver::on_text("x = 1, y = 1, rule = Life:T50,50\n!");
    let text = "x = 3, y = 1, rule = /2/3:P9,9\n2AB!";
    driver.stamp(text, [0, 0]);
    assert!(driver.cells().population() == 2 && driver.notice().contains("left out"));
    driver.act(Action::Undo).apply(Command::PasteText(text.to_owned()));
    assert!(driver.notice().contains("is for Brian's Brain"));
    let (_, switch) = driver.app.notices.current.as_ref().unwrap().offer.clone().unwrap();
    driver.apply(switch).act(Action::Turn(Turn::Clockwise)).drag(Point::ORIGIN, Point::ORIGIN);
    assert_eq!(driver.cells(), read(&b"x = 1, y = 3, rule = /2/3\nA$A$B!"[..]).unwrap().cells);
    assert_eq!(driver.app.world().rule_and_grid().to_string(), "/2/3:T50,50");
    assert!(
        driver.apply(Command::PasteText("Dear Sir".into())).notice().contains("could not paste")
    );
}

#[test]
fn nothing_is_lost_past_an_edge_or_a_limit() {
    let mut driver = Driver::on_text("x = 3, y = 3, rule = Life:P3,9\nbo$2bo$3o!");
    let start = driver.cells();
    driver.act(Action::SelectAll).on_selection(OnSelection::Nudge(Direction::Left));
    assert!(driver.notice().contains("past the edge"));
    assert!(
        driver.stamp(GLIDER, [0, 2]).notice().contains("past the edge")
            && driver.app.tools.paste.is_some()
    );
    assert!(driver.stamp("4o!", [0, 0]).notice().contains("does not fit"));
    assert_eq!((driver.cells(), driver.app.status().undo_name), (start, Some("Select all")));

    let mut driver = Driver::on_text("2o99999999$99999999bo!");
    driver.act(Action::SelectAll).on_selection(OnSelection::Invert);
    assert!(driver.notice().contains("at most 16384×16384"));
    assert_eq!(
        driver.act(Action::Turn(Turn::FlipY)).cells().state_at(Point::new(99_999_999, 0)),
        1
    );
}

#[test]
fn brushes_are_round_and_the_pencil_toggles() {
    let mut driver = Driver::on_text("x = 1, y = 1, rule = Life:T200,150\n!");
    let middle = Point::new(95, 0);
    let disc = rect(80, -15, 31, 31).cells().filter(|it| (it.x - 95).pow(2) + it.y.pow(2) <= 100);
    let disc = joined(&Cells::default(), disc.map(|cell| (cell, 1)));
    let soup = driver
        .act(Action::Use(Tool::Soup))
        .apply(Command::SetBrush(20))
        .drag(middle, middle)
        .cells();
    assert!(soup.without(&disc).population() == 0 && (110..210).contains(&soup.population()));

    driver.act(Action::Undo).select(TORUS.rect()).on_selection(OnSelection::Invert);
    driver.act(Action::Use(Tool::Erase)).apply(Command::SetBrush(20)).drag(middle, middle);
    assert_same_cells(&driver.cells(), &Cells::filling(TORUS.rect()).without(&disc), "erased");

    driver.act(Action::Clear).act(Action::Scale(8)).draw([0, 0], [9, 0]).draw([4, 0], [20, 0]);
    assert_eq!(driver.cells(), Cells::filling(rect(0, 0, 4, 1)));
}

#[test]
fn the_keyboard_alone_selects_and_draws() {
    let mut driver = Driver::on_text("x = 1, y = 1, rule = Life:T40,40\n!");
    for action in
        [Action::Stretch(Direction::Right); 3].into_iter().chain([Action::MoveFrame(Direction::Up)])
    {
        driver.act(action);
    }
    assert_eq!(driver.on_selection(OnSelection::Invert).cells(), Cells::filling(rect(0, -1, 3, 1)));
}

#[test]
fn an_edit_on_a_huge_grid_keeps_only_its_own_cells() {
    let mut driver = Driver::on_soup("Life:T8192,8192");
    let area = rect(4090, -8, 16, 16);
    driver.apply(Command::CentreOn(area.top_left.into())).act(Action::Scale(8)).select(area);
    let before = driver.app.world().copy(area).unwrap();
    driver.on_selection(OnSelection::Invert).act(Action::Turn(Turn::Clockwise));
    assert!(driver.app.live().timeline().line().bytes_on_all_lines() < 1 << 16);
    assert_eq!(
        driver.app.status().answers.selected_population,
        Some((256 - before.cells.population()).into())
    );
    assert_eq!(driver.act(Action::Undo).act(Action::Undo).app.world().copy(area).unwrap(), before);
}

#[test]
fn shift_resizes_a_selection_or_keeps_a_paste_and_a_state_can_be_picked() {
    let mut driver = Driver::on_text("#CXRLE Pos=9,9\nx = 1, y = 1, rule = /2/9:T40,40\nE!");
    let shift_click = |driver: &mut Driver, x, y| {
        let place = driver.place_of(Point::new(x, y));
        driver
            .apply(Command::Pointer(Pointer::Press { place, shift: true }))
            .apply(Command::Pointer(Pointer::Release));
    };
    shift_click(driver.select(rect(0, 0, 5, 5)), -3, 7);
    assert_eq!(driver.app.selection(), Some(rect(-3, 0, 8, 8)));
    assert_eq!(
        driver
            .act(Action::Use(Tool::Pick))
            .drag([9, 9].into(), [9, 9].into())
            .app
            .tools
            .ink(States::new(9).unwrap()),
        5
    );

    driver.act(Action::Clear).act(Action::NextAnchor).apply(Command::PasteText("3o!".into()));
    [2, 5].into_iter().for_each(|x| shift_click(&mut driver, x, 0));
    assert_eq!(
        (driver.cells(), driver.app.tools.paste.is_some()),
        (Cells::filling(rect(0, 0, 6, 1)), true)
    );
}
