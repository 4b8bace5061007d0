//! The search's tab, the census, collisions and the pinned answer, in the window.

use egui_kittest::kittest::Queryable;

use crate::commands::{Driver, rect};
use crate::prelude::*;
use crate::support::reference_after;
use crate::user::User;
use crate::x_server::eventually;

impl Driver {
    fn answer_in(&mut self) -> &Answer {
        self.wait_for_files().app.showing.analysis.as_ref().unwrap().answer.as_ref().unwrap()
    }

    /// Returns the soups so far, with the search paused.
    fn search_past(&mut self, soups: u64) -> u64 {
        eventually("more soups", || {
            self.frame();
            (self.app.search.as_ref()?.haul.soups() > soups).then_some(())
        });
        self.act(Action::RunOrPause).app.search.as_ref().unwrap().haul.soups()
    }
}

#[test]
fn a_search_is_filtered_and_sorted_and_its_rows_open() {
    let mut user = User::new();
    user.apply(Command::Do(Action::Search));
    user.type_in("Filter by name or apgcode", "bl");
    user.wait_to_see("Soup of Blinker");
    user.click("Pause");
    assert!(user.sees("Resume") && user.sees("Soup of Block") && !user.sees("Soup of Beehive"));
    assert_eq!(user.app().title(), "Search - Life (paused) - Zivot");
    user.click("Sort by period");
    let top = |user: &User, label| user.harness.get_by_label(label).rect().top();
    assert!(top(&user, "Block") < top(&user, "Blinker"));
    user.click("Sort by period");
    assert!(top(&user, "Block") > top(&user, "Blinker"));
    user.click("Blinker");
    assert_eq!((user.cells().population(), user.app().shown_search().is_none()), (3, true));

    user.click("Search: Life");
    user.click("Soup of Block");
    user.wait_to_see("will be in the marked place");
    let place = user.app().selection().unwrap();
    user.click("Go there");
    let block = Cells::filling(place.grown(-1));
    assert_eq!((block.population(), user.cells().under(&block)), (4, block));
}

#[test]
fn a_search_keeps_itself_and_can_be_saved_and_opened() {
    let folder = tempfile::tempdir().unwrap();
    let (path, window) =
        (folder.path().join("mine.json"), || Driver::keeping_in("3o!", Some(folder.path())));
    let mut first = window();
    let soups = first.act(Action::Search).search_past(0);
    first.apply(FileCommand::Export(Export::Search, path.clone())).wait_for_files();
    let haul = first.app.search.as_ref().unwrap().haul.clone();
    assert_eq!(first.generation(), 0);
    assert_ne!(
        window().act(Action::Search).app.search.as_ref().unwrap().root,
        first.app.search.as_ref().unwrap().root
    );
    // That window's search may be the newer one, so this takes its own further.
    let later = first.act(Action::RunOrPause).search_past(soups);
    drop(first);

    let mut second = window();
    let resumed = second.act(Action::Search).app.search.as_ref().unwrap();
    assert!(resumed.haul.soups() >= later && haul.seeds.contains_key(&resumed.root));
    second.act(Action::CloseTab).apply(FileCommand::Open(path));
    let opened = eventually("the search", || {
        second.frame();
        second.app.search.as_ref().map(|search| search.haul.clone())
    });
    assert!(opened.seeds.keys().eq(haul.seeds.keys()) && opened.soups() >= soups);
}

#[test]
fn a_row_of_a_census_goes_from_one_object_to_the_next() {
    let mut driver = Driver::on_text("#CXRLE Pos=0,0\nx = 1, y = 1\n2o$2o500$900b3o500$2o$2o!");
    let Answer::Census(_, census) = driver.act(Action::Ask(Query::Census)).answer_in() else {
        panic!()
    };
    assert_eq!(census.total(), 3);
    for (code, cell) in
        [("xs4_33", [0, 0]), ("xs4_33", [0, 1001]), ("xs4_33", [0, 0]), ("xp2_7", [900, 501])]
    {
        let view = driver.apply(Command::NextObject(code.to_owned())).app.camera().cells_in_view();
        assert!(view.contains(cell.into()) && view.size.height < 200, "{code}: {view:?}");
    }
    driver.act(Action::Scale(16)).select(rect(899, 500, 5, 3));
    let Answer::Census(_, census) = driver.act(Action::Ask(Query::Census)).answer_in() else {
        panic!()
    };
    assert_eq!(
        (census.total(), &census.objects["xp2_7"].places[..]),
        (1, &[rect(900, 501, 3, 1)][..])
    );
}

#[test]
fn a_pinned_answer_follows_each_nudge_with_its_envelope() {
    let mut driver = Driver::on_text("#CXRLE Pos=-6,-6\nx = 1, y = 1\nbo$2bo$3o6$9b2o$9b2o!");
    driver
        .act(Action::Scale(16))
        .act(Action::Ask(Query::Identity))
        .apply(Command::PinAnalysis(true));
    let mut headlines = Vec::new();
    for _ in 0..3 {
        let (start, area) = (driver.cells(), driver.app.selection().unwrap_or(rect(-6, -6, 3, 3)));
        let Answer::Identity(identity, envelope) = driver.answer_in() else { panic!() };
        let (mut cells, mut expected) = (start.clone(), start);
        for generation in 0..identity.lifespan.unwrap().next_multiple_of(2) {
            cells = reference_after(Grid::OPEN, &Rule::LIFE, &cells, generation..generation + 1);
            expected = expected.overlaid(&cells);
        }
        assert_eq!(*envelope, expected);
        headlines.push(identity.headline());
        driver.select(area).on_selection(OnSelection::Nudge(Direction::Right));
    }
    assert!(headlines[0] != headlines[1] && headlines[1] != headlines[2], "{headlines:?}");
}

#[test]
fn collisions_are_listed_and_one_opens_beside_the_list() {
    let mut user = User::new();
    user.load("glider");
    user.apply(Command::Do(Action::Ask(Query::Collisions)));
    user.wait_to_see("71 collisions");
    user.click("Block");
    let end = reference_after(Grid::OPEN, &Rule::LIFE, &user.cells(), 0..60);
    assert_eq!((user.cells().population(), end.population()), (10, 4));
    assert!(user.app().tabs.all().len() == 2 && user.sees("71 collisions"));
}
