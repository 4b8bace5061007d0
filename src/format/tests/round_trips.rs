use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::engine::{MemoryLimit, ReferenceEngine};
use crate::grid::{Rect, Run, Soup, States};
use crate::number::BigCount;
use crate::rule::{Counts, Neighbourhood, RuleAndGrid, Table};
use crate::world::{Overrides, Scene, Start, World};

const NAMES: [&str; 6] = ["a.rle", "a.mc", "a.lif", "a.cells", "A.RLE.GZ", "a.mc.gz"];

fn written(name: &str, snapshot: &Snapshot<'_>) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Output::for_path(Path::new(name)).unwrap().write(&mut bytes, snapshot).map(|()| bytes)
}

fn life<'a>(cells: &'a Cells, notes: &'a Notes) -> Snapshot<'a> {
    Snapshot { cells, rule: "Life".parse().unwrap(), generation: &BigCount::ZERO, notes }
}

#[test]
fn notes_stay_comments_whatever_they_hold() {
    let comments =
        ["XRLE Gen=5", "Rule: B2/S", "Name: Other", "O\rO", &"é".repeat(5000)].map(str::to_owned);
    let notes = Notes {
        name: Some("two\nx = 9, y = 9\r\u{1b}[2J".into()),
        author: None,
        comments: comments.into(),
    };
    let cells = cells(&[(0, 0), (1, 2)]);
    for name in &NAMES[..4] {
        let text = String::from_utf8(written(name, &life(&cells, &notes)).unwrap()).unwrap();
        assert!(text.lines().all(|line| line.len() < 9000 && !line.contains(char::is_control)));
        let pattern = parse(text).unwrap();
        assert_eq!((placed(&pattern), pattern.generation), (cells.clone(), 0.into()), "{name}");
        assert_eq!((pattern.rule, pattern.warnings), (Some(Rule::LIFE), Vec::new()), "{name}");
        assert_eq!(pattern.notes.name.unwrap(), "two x = 9, y = 9  [2J");
        assert_eq!(pattern.notes.comments.concat(), notes.comments.concat().replace('\r', " "));
    }
}

#[test]
fn rle_is_written_to_the_letter() {
    let notes = Notes {
        name: Some("two\nx = 9, y = 9\r\u{1b}[2J".into()),
        author: None,
        comments: vec!["XRLE Gen=5".into()],
    };
    let cells = cells(&[(-1, -2), (0, -2), (2, 1)]);
    let snapshot = Snapshot {
        rule: "life:T8,6".parse().unwrap(),
        generation: &3.into(),
        ..life(&cells, &notes)
    };
    let text = String::from_utf8(written("a.rle", &snapshot).unwrap()).unwrap();
    let expected = "#CXRLE Pos=-1,-2 Gen=3\n#N two x = 9, y = 9  [2J\n#C XRLE Gen=5\n\
                    x = 4, y = 4, rule = B3/S23:T8,6\n2o3$3bo!\n";
    assert_eq!(text, expected);
    assert_eq!(parse(text).unwrap().generation, 3);
}

#[test]
fn a_format_says_what_it_cannot_hold() {
    let (cells, notes) = (cells(&[(0, 0), (1, 1)]), Notes::default());
    let later = Snapshot {
        rule: "HighLife:T9".parse().unwrap(),
        generation: &3.into(),
        ..life(&cells, &notes)
    };
    for (name, losses) in [("a.rle", 0), ("a.mc", 0), ("a.lif", 2), ("a.cells", 3)] {
        let format = Output::for_path(Path::new(name)).unwrap();
        assert_eq!(format.warning(&life(&cells, &notes)), None);
        let warning = format.warning(&later).unwrap_or_default();
        assert_eq!(
            ["position", "generation", "B36/S23:T9,9"]
                .iter()
                .filter(|lost| warning.contains(*lost))
                .count(),
            losses
        );
    }
}

#[test]
fn distant_cells_are_cheap_and_what_could_not_be_read_back_is_refused() {
    let (far, notes) = (cells(&[(-(1 << 58), 1 << 58), (1 << 58, 0)]), Notes::default());
    for name in &NAMES[..3] {
        let bytes = written(name, &life(&far, &notes)).unwrap();
        assert!(bytes.len() < 2000 && placed(&parse(bytes).unwrap()) == far, "{name}");
        assert!(
            written(name, &life(&cells(&[(0, 0), (1 << 61, 0)]), &notes)).is_err()
                || name.ends_with(".mc")
        );
    }
    assert!(written("a.cells", &life(&far, &notes)).unwrap_err().to_string().contains("too large"));
}

proptest! {
    #![proptest_config(crate::seeded_cases())]

    #[test]
    fn what_is_written_reads_back(
        runs in prop::collection::vec((-300i64..300, -20i64..20, 1u64..90, any::<u8>()), 0..80),
        states in prop_oneof![Just(2u32), 3u32..5, 3u32..257],
        generation: u64,
        (birth, survival) in (0u16..512, 0u16..512),
        grid in prop::sample::select(vec![None, Some(Grid::new(999, 41, Edge::Torus)), Some(Grid::with_open_zeros(0, 50, Edge::Dead))]),
        name in prop::option::of("[!-~]{1,12}"),
        author in prop::option::of("[!-~]{1,12}"),
        comments in prop::collection::vec("[!-~]{0,12}|(Name|Author|Rule): B3|[.O]{1,4}", 0..3),
    ) {
        let mut cells = Cells::default();
        let states = States::new(states).unwrap();
        for (x, y, length, state) in runs {
            cells.set_run(Run { start: Point::new(x, y), length, state: 1 + state % states.last() });
        }
        let birth = if states == States::TWO { birth } else { birth & !1 };
        let rule = Rule { states, ..Rule::of_table(Table::from_counts(Neighbourhood::Moore, Counts { birth, survival })) };
        let notes = Notes { name, author, comments };
        let snapshot = Snapshot { cells: &cells, rule: RuleAndGrid { rule: rule.clone(), grid }, generation: &generation.into(), notes: &notes };
        let rle = String::from_utf8(written("a.rle", &snapshot).unwrap()).unwrap();
        prop_assert!(rle.lines().all(|line| line.len() <= 70));
        for name in NAMES {
            let pattern = parse(written(name, &snapshot).unwrap()).unwrap();
            let holds_states = !["a.cells", "a.lif"].contains(&name);
            let cells: Cells = cells.with_states().filter(|&(_, state)| holds_states || state == 1).collect();
            let warning = Output::for_path(Path::new(name)).unwrap().warning(&snapshot).unwrap_or_default();
            prop_assert_eq!(warning.contains("dying cells"), cells != *snapshot.cells);
            let corner = |cells: &Cells| cells.bounds().map(|bounds| bounds.top_left).unwrap_or_default();
            let lost_position = if name == "a.cells" { corner(&cells) - corner(&pattern.cells) } else { Point::ORIGIN };
            prop_assert_eq!(&placed(&pattern).translated(lost_position), &cells, "{}", name);
            prop_assert_eq!((pattern.rule, pattern.grid, &pattern.notes), (Some(rule.clone()), grid, &notes), "{}", name);
            prop_assert!(pattern.generation == generation || ["a.cells", "a.lif"].contains(&name));
            prop_assert!(pattern.warnings.is_empty());
        }
    }

    #[test]
    fn a_write_has_a_loss_exactly_if_the_file_has_another_future(
        seed: u64,
        (x, y) in (-6i64..2, -5i64..1),
        generations in 0u64..4,
        rule in prop::sample::select(&["Life", "B03/S23", "B0123478/S34678", "345/2/4"][..]),
        grid in prop::sample::select(&["T0,0", "T12,11", "P12,11", "P0,10", "P13,0"][..]),
        name in prop::sample::select(&NAMES[..4]),
    ) {
        let RuleAndGrid { rule, grid } = format!("{rule}:{grid}").parse().unwrap();
        let patch = Cells::filling(Rect { top_left: Point::new(x, y), size: Size::new(5, 5) });
        let start = Start::of_cells(Soup { density: 0.5, seed }.under(&patch), 0);
        let new_world = |scene| World::new(Box::new(ReferenceEngine::new(MemoryLimit::default())), &scene).unwrap();
        let mut world = new_world(Scene { grid: grid.unwrap_or(Grid::OPEN), rule, start });
        world.advance(generations, None).unwrap();
        let (cells, notes) = (world.cells().unwrap(), Notes::default());
        let snapshot = Snapshot { cells: &cells, rule: world.rule_and_grid(), generation: &generations.into(), notes: &notes };
        let pattern = parse(written(name, &snapshot).unwrap()).unwrap();
        let mut reread = new_world(Scene::of_pattern(&pattern, &Overrides::default()).unwrap().0);
        let [ours, theirs] = [&mut world, &mut reread].map(|world| {
            [0; 12].map(|_| (world.population().unwrap(), world.advance(1, None).unwrap()))
        });
        let loss = Output::for_path(Path::new(name)).unwrap().loss(&snapshot);
        prop_assert_eq!(loss.is_some(), ours != theirs, "{:?}", loss);
    }

    #[test]
    fn damaged_files_are_refused_or_described_as_they_load(
        name in prop::sample::select(&NAMES[..]),
        at: prop::sample::Index,
        junk in "[0-9bo$!#.*xyé=,: \r\n-]{1,6}|\\PC",
    ) {
        let mut bytes = written(name, &life(&cells(&[(-9, 2), (0, 0), (1, 0), (30, 7)]), &Notes::default())).unwrap();
        let at = at.index(bytes.len());
        bytes.splice(at..=at, junk.bytes());
        if let Ok(pattern) = parse(&bytes) {
            prop_assert_eq!(pattern.cells.population(), pattern.cells.iter().count() as u64);
        }
    }
}
