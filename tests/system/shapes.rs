//! Lines, rectangles and flood fill, a paste's phases, turns on hexagons, and scrolling under a drag.

use std::collections::HashSet;

use crate::prelude::*;
use egui::{Event, Modifiers, PointerButton, vec2};

use crate::commands::{Driver, rect};
use crate::support::{reference_after, rule};
use crate::user::{MIDDLE, User};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

fn empty(rule: &str) -> Driver {
    let mut driver = Driver::on_text(&format!("x = 0, y = 0, rule = {rule}\n!"));
    driver.act(Action::Scale(8));
    driver
}

fn with(driver: &mut Driver, tool: Tool, from: [i64; 2], to: [i64; 2]) -> Cells {
    driver.act(Action::Use(tool)).drag(from.into(), to.into()).cells()
}

fn shape(cells: &Cells) -> Clip {
    Clip::of(cells, cells.bounds().unwrap())
}

#[test]
fn a_shape_is_drawn_at_the_release_and_undone_as_one() {
    let mut driver = empty("Life");
    let diagonal: Cells = (0..6).map(|it| Point::new(it, -it)).collect();
    assert_eq!(with(&mut driver, Tool::Line, [0, 0], [5, -5]), diagonal);
    assert_eq!(driver.app.status().undo_name, Some("Line"));
    driver.act(Action::Undo).act(Action::Use(Tool::Rectangle));
    driver.apply(Command::Pointer(Pointer::Press {
        place: driver.place_of(Point::new(4, 4)),
        shift: true,
    }));
    for cell in [[9, 9], [-2, 1]] {
        driver.apply(Command::Pointer(Pointer::Drag(driver.place_of(cell.into()))));
    }
    assert_eq!(driver.cells().population(), 0);
    let square = Cells::filling(rect(-2, -2, 7, 7)).without(&Cells::filling(rect(-1, -1, 5, 5)));
    assert_eq!(driver.apply(Command::Pointer(Pointer::Release)).cells(), square);
}

#[test]
fn a_fill_keeps_inside_its_walls_or_its_selection_or_says_that_it_has_none() {
    let mut driver = empty("Life");
    let walls = with(&mut driver, Tool::Rectangle, [0, 0], [6, 4]);
    assert_eq!(with(&mut driver, Tool::Flood, [9, 9], [9, 9]), walls);
    assert!(driver.notice().contains("not enclosed"));
    assert_eq!(with(&mut driver, Tool::Flood, [2, 2], [2, 2]), Cells::filling(rect(0, 0, 7, 5)));
    assert_eq!(with(&mut driver, Tool::Flood, [2, 2], [2, 2]), Cells::default());
    driver.select(rect(-3, -3, 4, 5));
    assert_eq!(
        with(&mut driver, Tool::Flood, [-1, -1], [-1, -1]),
        Cells::filling(rect(-3, -3, 4, 5))
    );
}

#[test]
fn a_fill_finds_what_a_search_cell_by_cell_does() {
    for (seed, text) in (0..24).zip(["Life", "B2/S34H"].into_iter().cycle()) {
        let (grid, rule) = (Grid::new(300, 20, Edge::Dead), rule(text));
        let cells: Cells =
            grid.rect().cells().filter(|&it| Soup { density: 0.38, seed }.is_alive(it)).collect();
        let steps = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1]].map(Point::from);
        let steps = &steps[..if rule.lattice() == Lattice::Hexagons { 6 } else { 4 }];
        let (mut found, mut waiting) = (HashSet::new(), vec![Point::ORIGIN]);
        while let Some(cell) = waiting.pop() {
            if grid.rect().contains(cell)
                && cells.state_at(cell) == cells.state_at(Point::ORIGIN)
                && found.insert(cell)
            {
                waiting.extend(steps.iter().map(|&step| cell + step));
            }
        }
        let scene = Scene { grid, rule, start: Start::of_cells(cells, 0) };
        let world = World::new(Box::new(CpuEngine::new(MemoryLimit::default())), &scene).unwrap();
        assert_eq!(
            world.flood(Point::ORIGIN, None).unwrap(),
            found.into_iter().collect(),
            "{seed}"
        );
    }
}

#[test]
fn a_paste_goes_round_its_phases_either_way() {
    let glider = read(GLIDER.as_bytes()).unwrap().cells;
    let (next, back) = (Action::NextPhase, Action::PreviousPhase);
    for (actions, phase) in
        [(vec![next], 1), (vec![next; 6], 2), (vec![back], 3), (vec![next, back, back, back], 2)]
    {
        let mut driver = empty("Life");
        let first = driver.stamp(GLIDER, [0, 0]).cells().bounds().unwrap().top_left;
        driver.act(Action::Undo).apply(Command::PasteText(GLIDER.to_owned()));
        actions.into_iter().for_each(|action| _ = driver.act(action));
        let expected = reference_after(
            Grid::OPEN,
            &Rule::LIFE,
            &shape(&glider).cells.translated(first),
            0..phase,
        );
        assert_eq!(
            (driver.drag(Point::ORIGIN, Point::ORIGIN).cells(), driver.generation()),
            (expected, 0)
        );
    }
    let mut driver = empty("Life");
    driver.apply(Command::PasteText("x = 4, y = 1\n4o!".to_owned())).act(back);
    assert!(driver.notice().contains("does not repeat"));
    assert_eq!(driver.act(next).drag(Point::ORIGIN, Point::ORIGIN).cells().population(), 6);
}

#[test]
fn and_keeps_only_the_cells_under_the_pastes_own() {
    let mut driver = empty("Life");
    let glider = driver.stamp(GLIDER, [0, 0]).cells();
    driver.act(Action::Undo).draw([-9, 0], [9, 0]);
    let (line, area) = (driver.cells(), Cells::filling(glider.bounds().unwrap()));
    driver.act(Action::SetPasteMode(PasteMode::And)).stamp(GLIDER, [0, 0]);
    assert_eq!(driver.cells(), line.without(&area.without(&glider)));
}

#[test]
fn a_pattern_of_hexagons_does_the_same_however_it_is_turned() {
    let rule = rule("B2/S34H");
    let cells: Cells =
        rect(0, 0, 9, 7).cells().filter(|&it| Soup::default().is_alive(it)).collect();
    let later = |clip: &Clip| shape(&reference_after(Grid::OPEN, &rule, &clip.cells, 0..5));
    let first = shape(&cells);
    for (turn, order) in
        [(Turn::Clockwise, 6), (Turn::Anticlockwise, 6), (Turn::FlipX, 2), (Turn::FlipY, 2)]
    {
        assert_eq!(later(&first.turned_as_hexagons(turn)), later(&first).turned_as_hexagons(turn));
        let mut turns =
            std::iter::successors(Some(first.clone()), |it| Some(it.turned_as_hexagons(turn)))
                .skip(1);
        assert_eq!(turns.position(|it| it == first), Some(order - 1));
    }
    // A row turns into the line that runs down and to the right on the page.
    let mut driver = empty("B2/S34H");
    driver.draw([0, 0], [4, 0]).act(Action::SelectAll).act(Action::Turn(Turn::Clockwise));
    assert_eq!(driver.cells(), (0..5).map(|it| Point::new(it, it - 2)).collect());
}

#[test]
fn the_view_scrolls_under_a_drag_at_its_edge_and_across_a_seam() {
    let mut user =
        User::with(Overrides { size: Some(Size::new(400, 400)), ..Overrides::default() });
    [Action::Scale(8), Action::Use(Tool::Select)]
        .map(Command::Do)
        .into_iter()
        .for_each(|it| user.apply(it));
    user.apply(Command::CentreOn(Point::new(190, 0).into()));
    let (first, end) = (user.cell_under(MIDDLE), egui::pos2(1199.0, 420.0));
    let click = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    user.harness.hover_at(MIDDLE);
    user.harness.step();
    user.harness
        .input_mut()
        .events
        .extend([click(MIDDLE, true), Event::PointerMoved(end - vec2(40.0, 0.0))]);
    user.wait();
    assert_eq!(user.cell_under(MIDDLE), first);
    user.harness.event(Event::PointerMoved(end));
    user.wait();
    user.harness.event(click(end, false));
    user.wait();
    let (area, last) = (user.app().selection().unwrap(), user.cell_under(end));
    assert!(user.cell_under(MIDDLE).x < 0 && area.top_left == first, "{area:?}");
    assert_eq!(area.bottom_right(), last + Point::new(400, 0));
}
