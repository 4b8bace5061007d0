//! Folders in the library, and the choice among a bundle's patterns.

use std::fs;
use std::path::Path;

use crate::prelude::*;
use zivot::library::Collection;

use crate::commands::Driver;
use crate::user::User;
use crate::x_server::eventually;
use crate::zips::zipped;

/// Its patterns have 3, 4 and 5 cells.
fn folder_of_patterns() -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("mine").tempdir().unwrap();
    fs::create_dir_all(folder.path().join("deep/.hidden")).unwrap();
    let write = |path: &str, bytes: &[u8]| fs::write(folder.path().join(path), bytes).unwrap();
    write("deep/trio.rle", b"#O Ada Quartermain\nx = 3, y = 1, rule = HighLife\n3o!");
    write("deep/.hidden/secret.rle", b"o!");
    write("notes.txt", b"o!");
    write("pair.zip", &zipped(&[("quartet.rle", "4o!"), ("quintet.rle", "5o!")]));
    folder
}

fn names(collection: &Collection, search: &str) -> Vec<String> {
    collection.search(search).into_iter().map(|at| collection.files[at].name.clone()).collect()
}

fn wait_to_see(user: &mut User, text: &str) {
    eventually(text, || {
        user.wait();
        user.sees(text).then_some(())
    });
}

fn wait_for_population(user: &mut User, population: u64) {
    eventually("the pattern", || {
        user.wait();
        (user.cells().population() == population).then_some(())
    });
}

#[test]
fn a_search_looks_in_names_and_folders_and_then_in_comments() {
    let folder = folder_of_patterns();
    let collection = Collection::of_folder(folder.path(), &Progress::default()).unwrap();
    assert_eq!(names(&collection, ""), ["trio", "quartet", "quintet"]);
    assert_eq!(names(&collection, "QUARTE"), ["quartet", "trio"]);
    assert_eq!(names(&collection, "deep ada"), ["trio"]);
}

#[test]
fn gollys_collection_has_the_famous_machines() {
    let folder = Desktop::of_user().golly_patterns.expect("Golly is installed");
    let collection = Collection::of_folder(&folder, &Progress::default()).unwrap();
    for (search, name) in [
        ("turing", "Turing-Machine-3-state"),
        ("metapixel", "metapixel-galaxy"),
        ("replicator", "NP-replicator"),
    ] {
        assert!(names(&collection, search).contains(&name.to_owned()), "{search}");
    }
}

#[test]
fn a_folder_is_added_searched_opened_and_removed() {
    let (folder, mut user) = (folder_of_patterns(), User::new());
    user.click("Patterns");
    user.harness.state_mut().0.apply(Command::Do(Action::AddFolder));
    user.wait();
    user.enter("Path", folder.path().to_str().unwrap());
    wait_to_see(&mut user, "quintet");
    user.type_in("Search patterns", "ada");
    assert!(!user.sees("quintet"));
    user.click("trio");
    wait_for_population(&mut user, 3);
    assert_eq!(user.rule(), "B36/S23");

    assert!(user.sees("3 patterns in"));
    user.click(&format!("Remove {}", folder.path().file_name().unwrap().display()));
    assert!(user.app().settings.pattern_folders.is_empty());
    assert!(!user.sees("3 patterns in"));
    assert!(folder.path().join("deep/trio.rle").exists());
}

#[test]
fn a_dropped_folder_is_listed_next_time_too() {
    let (folder, home) = (folder_of_patterns(), tempfile::tempdir().unwrap());
    let open = || Driver::keeping_in("o!", Some(home.path()));
    let dropped = |path: &Path| FileCommand::Open(path.to_owned());
    open().apply(dropped(folder.path())).apply(dropped(&folder.path().join(""))).wait_for_files();
    assert_eq!(open().app.settings.pattern_folders, [folder.path()]);
}

#[test]
fn a_bundle_offers_its_patterns_and_is_never_saved_over() {
    let (folder, mut user) = (folder_of_patterns(), User::new());
    user.harness.state_mut().0.apply(FileCommand::Open(folder.path().join("pair.zip")).into());
    wait_to_see(&mut user, "2 patterns in pair.zip");
    user.click("quintet");
    wait_for_population(&mut user, 5);
    assert!(user.app().title().starts_with("quintet.rle") && !user.sees("2 patterns in"));

    user.harness.state_mut().0.apply(Command::Do(Action::Save));
    user.wait();
    let suggestion = &user.app().files.paths.prompt().unwrap().suggestion;
    assert_eq!(*suggestion, folder.path().join("quintet.rle"));
}
