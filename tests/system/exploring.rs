//! The library, the questions, the rule explorer and the tour, in the window.

use egui::Key;
use zivot::internals::*;

use crate::hands::{Hands, launch, rect};
use crate::needs::Need;
use crate::support::{assert_same_cells, reference_after};
use crate::user::User;
use crate::x_server::eventually;

tests! {
    needs [Need::Adapter];
    the_library_is_searched_and_sorted_by_kind,
    a_pattern_brings_its_grid_graph_and_view_and_takes_them_away,
    the_selection_or_the_whole_is_identified,
    a_long_inquiry_can_be_cancelled,
    a_parent_is_found_and_opened_or_ruled_out,
    an_answer_gives_way_once_the_cells_are_changed,
    new_cells_are_framed_without_the_last_answers_card,
    a_whole_pattern_is_identified_in_its_own_world,
    each_picture_in_the_explorer_shows_what_its_label_says,
    the_explorer_labels_rules_and_a_click_adopts_one,
    the_tour_goes_from_a_toad_to_millions_of_cells,
    the_tour_is_offered_once,
}

impl User {
    fn wait_to_see(&mut self, text: &str) {
        eventually(text, || {
            self.wait();
            self.sees(text).then_some(())
        });
    }

    fn apply(&mut self, command: Command) {
        self.harness.state_mut().0.apply(command);
        self.wait();
    }

    fn load(&mut self, name: &str) {
        self.apply(Command::Load(find(name).unwrap()));
    }
}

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

fn a_pattern_brings_its_grid_graph_and_view_and_takes_them_away() {
    let mut hands = Hands::on_text("3o!");
    let mut load = |name| {
        let app = &hands.apply(Command::Load(find(name).unwrap())).app;
        assert!(!app.settings().graph);
        (app.world().grid(), app.shows(Switch::Graph), app.shows(Switch::Follow))
    };
    assert_eq!(load("chicken wire"), (Grid::new(48, 48, Edge::Torus), false, false));
    assert_eq!(load("sawtooth 1"), (Grid::OPEN, true, true));
    assert_eq!(load("glider"), (Grid::OPEN, false, true));
    assert_eq!(load("block"), (Grid::OPEN, false, false));
    load("sawtooth 1");
    assert!(!hands.act(Action::Toggle(Switch::Graph)).app.shows(Switch::Graph));
    assert!(!hands.act(Action::Scale(32)).app.shows(Switch::Follow));
}

fn new_cells_are_framed_without_the_last_answers_card() {
    let mut user = User::new();
    user.load("pulsar");
    let place = user.app().camera().place_of(Point::ORIGIN);
    user.click("Identify");
    user.wait_to_see("period 3");
    user.load("pulsar");
    assert_eq!(user.app().camera().place_of(Point::ORIGIN), place);
}

fn the_selection_or_the_whole_is_identified() {
    let mut user = User::new();
    user.load("r-pentomino");
    user.press(Key::A);
    user.click("Identify");
    user.wait_to_see("Methuselah, lifespan 1,103");
    assert!(user.sees("8\u{a0}×\u{a0}block") && user.sees("on the open plane"));
    user.load("venetian blinds");
    assert!(user.app().inquiry().is_none());
    user.press(Key::A);
    user.press(Key::F6);
    user.wait_to_see("Agar, period 2");

    let mut hands = Hands::on_text("#CXRLE Pos=0,0\nx = 9, y = 3\nbo5b2o$2bo4b2o$3o!");
    hands.select(rect(-1, -1, 5, 5)).act(Action::Ask(Query::Identity)).wait_for_files();
    let Some(Answer::Identity(found)) = &hands.app.inquiry().unwrap().answer else { panic!() };
    assert_eq!(found.headline(), "spaceship, period 4, c/4 diagonal");
}

fn a_long_inquiry_can_be_cancelled() {
    let mut user = User::new();
    user.click("34 Life");
    user.press(Key::F6);
    user.press(Key::Period);
    assert!(user.sees("Identifying…") && user.app().live().generation() == 1);
    user.click("Cancel");
    assert!(user.app().inquiry().is_none() && user.app().wait().is_none());
    user.click("Star Wars");
    user.press(Key::F6);
    user.wait_to_see("rules of two states");
}

fn a_parent_is_found_and_opened_or_ruled_out() {
    let mut user = User::new();
    for (query, depth) in [(Query::Parent, 1), (Query::Grandparent, 2)] {
        user.load("acorn");
        let acorn = user.cells();
        user.apply(Command::Do(Action::Ask(query)));
        user.wait_to_see("Found one");
        user.click("Open it");
        let stepped =
            reference_after(user.app().world().grid(), Rule::LIFE, &user.cells(), 0..depth);
        assert_same_cells(&stepped, &acorn, "the child");
    }
    user.load("garden of eden 10x10");
    user.press(Key::F7);
    user.wait_to_see("it is a Garden of Eden");
}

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

fn a_whole_pattern_is_identified_in_its_own_world() {
    for (grid, category, is_own) in [
        ("P8,8", Category::Settles, true),
        ("T8,8", Category::Spaceship, true),
        ("T2048,2048", Category::Spaceship, false),
    ] {
        let mut hands = Hands::on_text(&format!("x = 3, y = 3, rule = Life:{grid}\nbo$2bo$3o!"));
        let inquiry =
            hands.act(Action::Ask(Query::Identity)).wait_for_files().app.inquiry().unwrap();
        let Some(Answer::Identity(found)) = &inquiry.answer else { panic!() };
        assert_eq!((found.category, !inquiry.subject.contains("open plane")), (category, is_own));
    }
}

fn each_picture_in_the_explorer_shows_what_its_label_says() {
    let mut hands = Hands::on_text("3o!");
    for shelf in [Shelf::Named, Shelf::Neighbours] {
        hands.apply(Command::Explore(shelf));
        let mut pictures_at = |generation: u64| {
            eventually("the pictures", || {
                (0..100).find(|_| {
                    hands.frame();
                    hands.app.explorer().unwrap().generation() >= generation
                })
            });
            let explorer = hands.app.explorer().unwrap();
            let pictures = explorer.exhibits.iter().map(|it| it.cells.clone());
            (explorer.generation(), pictures.collect::<Vec<_>>())
        };
        let ((from, earlier), (end, last)) = (pictures_at(590), pictures_at(Specimen::GENERATIONS));
        for (index, exhibit) in hands.app.explorer().unwrap().exhibits.iter().enumerate() {
            let (rule, name) = (Rule::of_table(exhibit.table), &exhibit.title);
            let expected = reference_after(Specimen::GRID, rule, &earlier[index], from..end);
            assert_same_cells(&last[index], &expected, name);
            let (label, population) = (exhibit.behaviour().unwrap().name(), expected.population());
            assert_eq!(label == "dies", population == 0, "{name}");
            let is_full = expected.bounds() == Some(Specimen::GRID.rect()) && population > 4000;
            assert!(label != "explodes" || is_full, "{name}");
            let is_solid = ["Coral", "Day & Night", "Diamoeba"].contains(&name.as_str());
            assert!(!is_solid || population > 200, "{name}: {population}");
        }
    }
}

/// The named rules' characters are those of Mirek Wójtowicz's lexicon of rules.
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
            let exhibits = &user.app().explorer().unwrap().exhibits;
            let exhibit = exhibits.iter().find(|it| it.title == *name).unwrap();
            assert_eq!(exhibit.behaviour().unwrap().name(), behaviour, "{name}");
        }
    }
    let count = |user: &User| user.app().explorer().unwrap().exhibits.len();
    assert_eq!(count(&user), 21);
    user.click("At random");
    let first =
        user.app().explorer().unwrap().exhibits.iter().map(|it| it.table).collect::<Vec<_>>();
    user.click("Draw again");
    assert!(user.app().explorer().unwrap().exhibits.iter().map(|it| it.table).ne(first));
    user.click("Next to Life");
    user.wait_to_see("B23/S23: explodes");
    // Nothing is born, so the soup can only thin out to what is stable.
    assert!(count(&user) == 18 && user.sees("B/S23: settles"));
    user.click("HighLife: chaotic");
    assert!(user.rule() == "B36/S23" && user.app().explorer().is_none());
}

fn the_tour_goes_from_a_toad_to_millions_of_cells() {
    let mut user = User::new();
    let own = user.cells();
    user.click("Help");
    user.click("Take the tour");
    assert!(user.sees("Four rules") && user.cells().population() == 6);
    assert!(!user.app().fates(Sight::Main).is_empty());
    let kinds = "Still lifes,Oscillators,Guns,Spaceships,Puffers,Gardens of Eden,Methuselahs,Agars,Sawtooths,Wicks";
    for kind in kinds.split(',') {
        user.click("Next");
        let name = user.app().pattern_name().unwrap();
        assert!(user.sees(&format!("{kind}: {name}")), "{kind}");
    }
    user.click("Next");
    assert_eq!(
        (user.app().world().grid(), user.app().soup().density),
        (Grid::new(100, 100, Edge::Dead), 0.25)
    );
    user.click("Next");
    user.harness.run_steps(120);
    assert!(user.app().camera().cells_in_view().size.area() > 4_000_000);
    user.click("Done");
    assert_eq!(user.app().tour(), None);
    while user.app().undo_name().is_some() {
        user.apply(Command::Do(Action::Undo));
    }
    assert_same_cells(&user.cells(), &own, "undone");
}

fn the_tour_is_offered_once() {
    let folder = tempfile::tempdir().unwrap();
    let offer = || {
        let desktop =
            Desktop { config_folder: Some(folder.path().to_owned()), ..Desktop::default() };
        let soup = Document::of_soup(Soup::default(), Overrides::default());
        launch(soup, MemoryLimit::default(), desktop).notice().map(|it| it.offer.clone().unwrap().0)
    };
    assert_eq!([offer(), offer()], [Some("Take the tour".to_owned()), None]);
}
