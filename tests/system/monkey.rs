//! Seeded random commands, and random keys and clicks in the real window.

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::TestRng;

use crate::commands::launch;
use crate::history::seeded;
use crate::support::{own_process, rounds, succeed};
use crate::x_server::{XServer, mebibytes_of};

/// What the cache of kernels and the allocator may still add after the first quarter of a run.
const SLACK_MEBIBYTES: u64 = 160;

const RULES: [&str; 8] = [
    "Life:T60,40",
    "HighLife:T64,64",
    "B03/S23:T33,40",
    "345/2/4:T64,40",
    "Life:T0,0",
    "Day & Night:T0,20",
    "Seeds:P31,50",
    "Life:T1,1",
];

fn pick<T: Clone>(random: &mut TestRng, from: &[T]) -> T {
    from[random.random_range(0..from.len())].clone()
}

fn any_command(random: &mut TestRng, actions: &[Action]) -> Command {
    let place = Offset::new(random.random_range(-330.0..330.0), random.random_range(-220.0..220.0));
    let (rule, number): (RuleAndGrid, u64) =
        (pick(random, &RULES).parse().unwrap(), random.random_range(0..60));
    let entry = &LIBRARY[random.random_range(0..LIBRARY.len())];
    match random.random_range(0..1000) {
        0..60 => Command::Pointer(Pointer::Press { place, shift: number < 9 }),
        60..130 => Command::Pointer(Pointer::Drag(place)),
        130..190 => Command::Pointer(Pointer::Release),
        190..230 => Command::Pointer(Pointer::Hover((number > 9).then_some(place))),
        230..260 => Command::Pan(place),
        260..290 => Command::Zoom { factor: (place.x / 150.0).exp2(), anchor: place },
        290..300 => Command::SetViewSize {
            size: Offset::new(place.x + 330.0, place.y + 220.0),
            pixels_per_point: 1.0,
        },
        300..320 => Command::Crop(rule),
        320..325 => Command::SetRule(rule),
        325..330 => Command::Randomise(
            Grid::new(number + 1, 40, Edge::Torus),
            Soup { density: 0.3, seed: number },
        ),
        330..335 => Command::GoTo(number.into()),
        335..340 => Command::Scrub(number.into()),
        340..350 => Command::SetStepSize(number.into()),
        350..360 => Command::SetBrush(number as u32),
        360..370 => Command::SetInk(number as u8),
        370..380 => Command::PasteText(
            pick(random, &["bo$2bo$3o!", "x = 4, y = 2, rule = /2/3\n2AB!", "?", ""]).into(),
        ),
        380..382 => Command::Load(entry),
        382..384 => Command::Place(entry),
        384 => Command::Adopt(Rule { states: rule.rule.states, ..Rule::LIFE }),
        385 => Command::OpenAncestor,
        386..400 => Command::SetNotes(Notes { name: Some(number.to_string()), ..Notes::default() }),
        400..560 => pick(
            random,
            &[
                Command::CloseDialog,
                Command::CloseAnalysis,
                Command::DismissNotice,
                Command::EndTour,
            ],
        ),
        _ => Command::Do(pick(random, actions)),
    }
}

#[test]
fn random_commands_do_no_harm() {
    // Other tests would share this one's memory, so it runs in a process of its own.
    if let Some(mut alone) = own_process() {
        return assert!(succeed(&mut alone).contains("1 passed"));
    }
    let overrides = Overrides { size: Some(Size::new(60, 40)), ..Overrides::default() };
    let soup = Document::of_soup(Soup::default(), &overrides);
    let mut app = launch(soup, MemoryLimit { mebibytes: 1 }, Desktop::default());
    app.apply(Command::SetHistoryLimit(HistoryLimit { mebibytes: 8 }));
    // These set up whole worlds each time.
    let is_quick = |it: &Action| {
        !matches!(
            it,
            Action::Compare
                | Action::NewTab
                | Action::Search
                | Action::CloseTab
                | Action::SetEngine(_)
                | Action::Show(Dialog::Explorer)
        )
    };
    let all: Vec<_> = Action::bindings().map(|binding| binding.action).collect();
    let quick: Vec<_> = all.iter().copied().filter(is_quick).collect();
    let (mut random, mut clock, mut sizes) = (seeded(1), Instant::now(), Vec::new());
    for count in 0..rounds(12_000, 100_000) {
        let command = any_command(&mut random, if count % 10 == 0 { &all } else { &quick });
        app.apply(command.clone());
        if count % 16 == 0 {
            // A search's memory comes and goes with its soups.
            app.apply(Command::Search(SearchCommand::Close));
            clock += Duration::from_millis(50);
            app.work(clock, Duration::from_millis(1));
            app.prepare_frame(0.05);
            app.prepare_frame(0.0);
        }
        if let Err(fault) = app.render.gpu().unwrap().check() {
            panic!("command {count}, {command:?}: {fault}");
        }
        if count % 1000 == 0 {
            while app.tabs.all().len() > 2 {
                app.apply(Command::Do(Action::CloseTab));
            }
            // With no folder, every drawing that was replaced would stay in memory.
            app.apply(Command::Do(Action::Show(Dialog::Restore)));
            let offers: Vec<_> =
                app.modals.offers.list.iter().map(|offer| offer.source.clone()).collect();
            offers.into_iter().for_each(|source| app.apply(FileCommand::Discard(source).into()));
            sizes.push(mebibytes_of(std::process::id(), "VmRSS"));
        }
    }
    assert_flat(&sizes);
}

/// A leak raises even the least that is ever in use. In the first half, shaders are still being compiled.
fn assert_flat(mebibytes: &[u64]) {
    let quarter = mebibytes.len() / 4;
    let [earlier, later] =
        [2, 3].map(|it| *mebibytes[it * quarter..][..quarter].iter().min().unwrap());
    assert!(later <= earlier + SLACK_MEBIBYTES, "{mebibytes:?}");
}

/// It keeps away from the menus, the graph's button and Tab, which lead to files and to quitting,
/// and from the tab whose grids take gigabytes.
fn any_event(random: &mut TestRng) -> String {
    const KEYS: &str = "space Return Escape Escape Escape period comma backslash plus minus 0 1 4 6 \
        a b c e f g i k l m r s t u v w x y z greater less bracketleft bracketright Left Right Up Down \
        Delete F1 F2 F3 F4 F5 F6 F7 F8 F9 shift+Left shift+Down ctrl+Right alt+Up alt+r shift+n shift+i \
        shift+z shift+space ctrl+a ctrl+c ctrl+x ctrl+v ctrl+z ctrl+i ctrl+5 ctrl+n ctrl+space \
        ctrl+t ctrl+w ctrl+w ctrl+Tab d";
    let (x, y) = (random.random_range(0..1100), random.random_range(40..800));
    let x = if (200..320).contains(&x) && (265..310).contains(&y) { 150 } else { x };
    match random.random_range(0..10) {
        0..4 => {
            format!("key --delay 1 {}", pick(random, &KEYS.split_whitespace().collect::<Vec<_>>()))
        }
        4..7 => {
            format!("mousemove {x} {y} click --delay 1 {}", pick(random, &[1, 1, 1, 1, 2, 3, 4, 5]))
        }
        7 => format!("mousemove {x} {y} mousedown 1 mousemove {} {y} mouseup 1", x / 2 + 400),
        _ => format!("mousemove {x} {y}"),
    }
}

#[test]
fn random_keys_and_clicks_do_no_harm() {
    let (x, mut random, mut sizes) = (XServer::start(), seeded(2), Vec::new());
    let mut command = x.zivot(&["--size", "200x150", "--max-memory", "4"]);
    let (process, window) = x.open(command.stderr(Stdio::piped()));
    x.xdotool(&format!("windowmove {window} 0 0"));
    for _ in 0..rounds(60, 300) {
        let events: Vec<_> = (0..10).map(|_| any_event(&mut random)).collect();
        x.xdotool(&format!("{} sleep 0.1", events.join(" ")));
        sizes.push(process.mebibytes("VmRSS"));
    }
    for size in ["700 400", "1 1", "1390 890"] {
        x.xdotool(&format!("windowsize {window} {size} sleep 0.3 key Escape F6 F8 sleep 0.3"));
    }
    x.xdotool("key ctrl+q");
    assert_eq!(process.outcome(), (Some(0), String::new()));
    assert_flat(&sizes);
}
