//! The library, the questions, the rule explorer and the tour, in the window.

use crate::prelude::*;
use egui::Key;

use crate::commands::{Driver, launch, rect};
use crate::support::{assert_same_cells, reference_after};
use crate::user::User;
use crate::x_server::eventually;

impl User {
    pub fn wait_to_see(&mut self, text: &str) {
        eventually(text, || {
            self.wait();
            self.sees(text).then_some(())
        });
    }

    pub fn load(&mut self, name: &str) {
        self.apply(Command::Load(find(name).unwrap()));
    }
}

#[test]
fn the_library_is_searched_and_sorted_by_kind() {
    let mut user = User::new();
    user.click("Patterns");
    user.type_in("Search patterns", "včelín");
    assert!(user.sees("Beehive") && user.sees("Nothing changes") && !user.sees("Loaf"));
    user.type_in("Search patterns", "gosper");
    user.click("Kind of pattern");
    user.click("Puffers");
    assert!(user.sees("Puffer train") && !user.sees("New gun"));
    user.type_in("Search patterns", "abacus");
    assert!(user.sees("No pattern matches"));
}

#[test]
fn a_pattern_brings_its_grid_graph_and_view_and_takes_them_away() {
    let mut driver = Driver::on_text("3o!");
    let mut load = |name| {
        let app = &driver.apply(Command::Load(find(name).unwrap())).app;
        assert!(!app.settings.graph);
        (app.world().grid(), app.shows(Switch::Graph), app.shows(Switch::Follow))
    };
    assert_eq!(load("chicken wire"), (Grid::new(48, 48, Edge::Torus), false, false));
    assert_eq!(load("sawtooth 1"), (Grid::OPEN, true, true));
    assert_eq!(load("glider"), (Grid::OPEN, false, true));
    assert_eq!(load("block"), (Grid::OPEN, false, false));
    load("sawtooth 1");
    assert!(!driver.act(Action::Toggle(Switch::Graph)).app.shows(Switch::Graph));
    assert!(!driver.act(Action::Scale(32)).app.shows(Switch::Follow));
}

#[test]
fn new_cells_are_framed_without_the_last_answers_card() {
    let mut user = User::new();
    user.load("pulsar");
    let place = user.app().camera().place_of(Point::ORIGIN);
    user.click("Identify");
    user.wait_to_see("period 3");
    user.load("pulsar");
    assert_eq!(user.app().camera().place_of(Point::ORIGIN), place);
}

#[test]
fn the_selection_or_the_whole_is_identified() {
    let mut user = User::new();
    user.load("r-pentomino");
    user.press(Key::A);
    user.click("Identify");
    user.wait_to_see("Methuselah, lifespan 1,103");
    assert!(user.sees("8\u{a0}×\u{a0}block") && user.sees("on the open plane"));
    user.load("venetian blinds");
    assert!(user.app().showing.analysis.is_none());
    user.press(Key::A);
    user.press(Key::F6);
    user.wait_to_see("Agar, period 2");

    let mut driver = Driver::on_text("#CXRLE Pos=0,0\nx = 9, y = 3\nbo5b2o$2bo4b2o$3o!");
    driver.select(rect(-1, -1, 5, 5)).act(Action::Ask(Query::Identity)).wait_for_files();
    let Some(Answer::Identity(found, _)) = &driver.app.showing.analysis.as_ref().unwrap().answer
    else {
        panic!()
    };
    assert_eq!(found.headline(), "spaceship, period 4, c/4 diagonal");
}

#[test]
fn a_long_analysis_can_be_cancelled() {
    let mut user = User::new();
    user.click("34 Life");
    user.press(Key::F6);
    user.press(Key::Period);
    assert!(user.sees("Identifying…") && user.app().live().generation() == 1);
    user.click("Cancel");
    assert!(user.app().showing.analysis.is_none() && user.app().wait().is_none());
    user.click("Star Wars");
    user.press(Key::F6);
    user.wait_to_see("rules of two states");
}

#[test]
fn a_parent_is_found_and_opened_or_ruled_out() {
    let mut user = User::new();
    for (query, depth) in [(Query::Parent, 1), (Query::Grandparent, 2)] {
        user.load("acorn");
        let acorn = user.cells();
        user.apply(Command::Do(Action::Ask(query)));
        user.wait_to_see("Found one");
        user.click("Open it");
        let stepped =
            reference_after(user.app().world().grid(), &Rule::LIFE, &user.cells(), 0..depth);
        assert_same_cells(&stepped, &acorn, "the child");
    }
    user.load("garden of eden 10x10");
    user.press(Key::F7);
    user.wait_to_see("it is a Garden of Eden");
}

#[test]
fn an_answer_gives_way_once_the_cells_are_changed() {
    let mut user = User::new();
    user.load("block");
    user.press(Key::F6);
    user.wait_to_see("Still life");
    user.press(Key::Period);
    assert!(user.sees("xs4_33"));
    user.press(Key::A);
    user.apply(Command::Do(Action::Selection(OnSelection::Nudge(Direction::Left))));
    assert!(user.sees("The cells have changed") && !user.sees("xs4_33"));
    user.press(Key::Z);
    assert!(user.sees("xs4_33"));
    user.apply(Command::SetRule("B/S".parse().unwrap()));
    user.click("Ask again");
    user.wait_to_see("Dies, lifespan 1");
}

#[test]
fn a_whole_pattern_is_identified_in_its_own_world() {
    for (grid, category, is_own) in [
        ("P8,8", Category::Settles, true),
        ("T8,8", Category::Spaceship, true),
        ("T2048,2048", Category::Spaceship, false),
    ] {
        let mut driver = Driver::on_text(&format!("x = 3, y = 3, rule = Life:{grid}\nbo$2bo$3o!"));
        let analysis = driver
            .act(Action::Ask(Query::Identity))
            .wait_for_files()
            .app
            .showing
            .analysis
            .as_ref()
            .unwrap();
        let Some(Answer::Identity(found, _)) = &analysis.answer else { panic!() };
        assert_eq!((found.category, !analysis.subject.contains("open plane")), (category, is_own));
    }
}

#[test]
fn each_picture_in_the_explorer_shows_what_its_label_says() {
    let mut driver = Driver::on_text("3o!");
    for shelf in [Shelf::Named, Shelf::Neighbours] {
        driver.apply(Command::Explore(shelf));
        let mut pictures_at = |generation: u64| {
            eventually("the pictures", || {
                (0..100).find(|_| {
                    driver.frame();
                    driver.app.modals.explorer.as_ref().unwrap().generation() >= generation
                })
            });
            let explorer = driver.app.modals.explorer.as_ref().unwrap();
            let pictures = explorer.samples.iter().map(|it| it.cells.clone());
            (explorer.generation(), pictures.collect::<Vec<_>>())
        };
        let ((from, earlier), (end, last)) = (pictures_at(590), pictures_at(Specimen::GENERATIONS));
        for (index, sample) in
            driver.app.modals.explorer.as_ref().unwrap().samples.iter().enumerate()
        {
            let (rule, name) = (Rule::of_table(sample.table), &sample.title);
            let expected = reference_after(Specimen::GRID, &rule, &earlier[index], from..end);
            assert_same_cells(&last[index], &expected, name);
            let (label, population) = (sample.behaviour().unwrap().name(), expected.population());
            assert_eq!(label == "dies", population == 0, "{name}");
            let is_full = expected.bounds() == Some(Specimen::GRID.rect()) && population > 4000;
            assert!(label != "explodes" || is_full, "{name}");
            let is_solid = ["Coral", "Day & Night", "Diamoeba"].contains(&name.as_str());
            assert!(!is_solid || population > 200, "{name}: {population}");
        }
    }
}

/// The named rules' characters are those of Mirek Wójtowicz's lexicon of rules.
#[test]
fn the_explorer_labels_rules_and_a_click_adopts_one() {
    let mut user = User::new();
    user.press(Key::F8);
    user.wait_to_see("Seeds: explodes");
    for (behaviour, names) in [
        ("chaotic", &["Life", "HighLife", "2x2", "Amoeba", "Diamoeba", "Pseudo Life"][..]),
        ("settles", &["Assimilation", "Move", "Stains"]),
        (
            "explodes",
            &["34 Life", "Coagulations", "Coral", "Gnarl", "Maze", "Replicator", "Serviettes"],
        ),
    ] {
        for name in names {
            let samples = &user.app().modals.explorer.as_ref().unwrap().samples;
            let sample = samples.iter().find(|it| it.title == *name).unwrap();
            assert_eq!(sample.behaviour().unwrap().name(), behaviour, "{name}");
        }
    }
    let count = |user: &User| user.app().modals.explorer.as_ref().unwrap().samples.len();
    assert_eq!(count(&user), 21);
    user.click("At random");
    let first = user
        .app()
        .modals
        .explorer
        .as_ref()
        .unwrap()
        .samples
        .iter()
        .map(|it| it.table)
        .collect::<Vec<_>>();
    user.click("Draw again");
    assert!(
        user.app().modals.explorer.as_ref().unwrap().samples.iter().map(|it| it.table).ne(first)
    );
    user.click("Next to Life");
    user.wait_to_see("B23/S23: explodes");
    // Nothing is born, so the soup can only thin out to what is stable.
    assert!(count(&user) == 18 && user.sees("B/S23: settles"));
    user.click("HighLife: chaotic");
    assert!(user.rule() == "B36/S23" && user.app().modals.explorer.is_none());
}

#[test]
fn the_tour_goes_from_a_toad_to_millions_of_cells() {
    let mut user = User::new();
    let own = user.cells();
    user.click("Help");
    user.click("Take the tour");
    assert!(user.sees("Four rules") && user.cells().population() == 6);
    assert!(!user.app().status().answers.fates.is_empty());
    let kinds = "Still lifes,Oscillators,Guns,Spaceships,Puffers,Gardens of Eden,Methuselahs,Agars,Sawtooths,Wicks";
    for kind in kinds.split(',') {
        user.click("Next");
        let name = user.app().status().pattern_name().unwrap();
        assert!(user.sees(&format!("{kind}: {name}")), "{kind}");
    }
    user.click("Next");
    assert!(user.sees("Self-replication") && user.rule() == "Langtons-Loops");
    user.click("Next");
    assert_eq!(
        (user.app().world().grid(), user.app().status().state.soup.density),
        (Grid::new(100, 100, Edge::Dead), 0.25)
    );
    user.click("Next");
    user.harness.run_steps(120);
    assert!(user.app().camera().cells_in_view().size.area() > 4_000_000);
    user.click("Done");
    assert_eq!(user.app().showing.tour, None);
    while user.app().status().undo_name.is_some() {
        user.apply(Command::Do(Action::Undo));
    }
    assert_same_cells(&user.cells(), &own, "undone");
}

#[test]
fn the_tour_is_offered_once() {
    let folder = tempfile::tempdir().unwrap();
    let offer = || {
        let desktop =
            Desktop { config_folder: Some(folder.path().to_owned()), ..Desktop::default() };
        let soup = Document::of_soup(Soup::default(), &Overrides::default());
        let app = launch(soup, MemoryLimit::default(), desktop);
        app.notices.current.as_ref().map(|it| it.offer.clone().unwrap().0)
    };
    assert_eq!([offer(), offer()], [Some("Take the tour".to_owned()), None]);
}
