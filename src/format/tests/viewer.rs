//! LifeViewer's commands.

use proptest::prelude::*;

use super::*;
use crate::format::viewer::*;
use crate::grid::Velocity;

fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

fn viewer(text: &str) -> Viewer {
    Viewer::of(&lines(text))
}

#[test]
fn the_common_commands_are_read_over_several_lines() {
    let found = viewer(
        "A ship. [[ ZOOM -4 X -2.5\nY 1/2 GPS 10 STEP 3 THEME 4 ]] It flies.\n\
         [[ AUTOSTART STOP 40 LOOP 90 TRACK -1/4 0.25 GRID ]]",
    );
    let expected = Viewer {
        zoom: Some(0.25),
        centre: [Some(-2.5), Some(0.5)],
        pace: Some(Pace { steps_per_second: 10, step_size: 3 }),
        autostart: true,
        stop_after: Some(40),
        loop_after: Some(90),
        track: Some(Velocity::new(Point::new(-1, 1), 4)),
        grid_lines: Some(true),
        prose: lines("A ship.\nIt flies."),
        ..Viewer::default()
    };
    assert_eq!(found, expected);
    assert_eq!(viewer("[[ STEP 2 ]]").pace.unwrap().generations_per_second(), 120.0);
    assert_eq!(viewer("[[ GRID OFF ]]").grid_lines, Some(false));
}

#[test]
fn what_only_looks_like_a_command_is_not_obeyed() {
    for text in [
        "ZOOM 8 AUTOSTART",
        "see [[Glider]] ZOOM 8 ]]",
        "[[ ZOOM 8",
        "[[ zoom 8 ]]",
        "[[ COLOR GRID 1 2 3 COLOUR LABEL Red PASTEMODE X LINEAR Y RLE Z 3o! ]]",
        "[[ TITLE \"AUTOSTART ]] ZOOM 8\" ]]",
        "[[ T 100 ZOOM 8 X 5 GPS 3 ]]",
        "[[ POI ZOOM 8 X INITIAL STOP 5 ]]",
    ] {
        assert_eq!(Viewer { prose: Vec::new(), ..viewer(text) }, Viewer::default(), "{text}");
    }
    for command in ["ZOOM 0", "ZOOM -0.5", "X NaN", "GPS 0", "TRACK 1/0 1", "LABEL 1 2 3 a"] {
        let found = viewer(&format!("[[ {command} AUTOSTART ]]"));
        assert_eq!((found.fault.as_deref(), found.autostart), (command.split(' ').next(), true));
    }
}

#[test]
fn labels_take_the_style_before_them_and_go_with_the_view_unless_fixed() {
    let Viewer { labels, track, .. } = viewer(
        "[[ TRACK 1/2 0 LABEL 1 2 8 \"two\nwords\\n##1\" LABELSIZE 36 LABELT 10 20 0\n\
         LABELTRACK 0 -1 LABEL 0 0 -2 FIXED \"]]\" ]]",
    );
    assert_eq!([&*labels[0].text, &labels[1].text], ["two words\n#1", "]]"]);
    assert_eq!([0, 1].map(|it| labels[it].cell_after(12.0, track)), [[7.0, 2.0], [0.0, -2.0]]);
    assert_eq!([labels[0].size_at(16.0), labels[1].size_at(0.5)], [36.0; 2]);
    assert_eq!([1.9, 8.0, 33.0].map(|zoom| labels[0].opacity_at(zoom)), [0.0, 1.0, 0.0]);
    assert_eq!([9.0, 20.0, 21.0].map(|age| labels[1].shows_after(age)), [false, true, false]);
}

#[test]
fn commands_around_a_pattern_need_no_comment_mark() {
    for text in [
        "x = 3, y = 1\n3o!\n[[ ZOOM 8\nGPS 5 ]]\nBest wishes",
        "x = 3, y = 1\n3o! [[ ZOOM 8 GPS 5 ]]",
        "x = 3, y = 1\n3o!\n#C [[ ZOOM 8\nGPS 5 ]]",
        "x = 3, y = 1\n3o!#C[[ ZOOM 8 ]]\n# [[ GPS 5 ]]",
        "Look:\n[[ ZOOM 8 GPS 5 ]]\nx = 3, y = 1\n3o!",
    ] {
        let Viewer { zoom, pace, prose, .. } = Viewer::of(&parse(text).unwrap().notes.comments);
        assert_eq!(
            (zoom, pace.unwrap().steps_per_second, prose.len()),
            (Some(8.0), 5, 0),
            "{text}"
        );
    }
}

#[test]
fn an_edit_leaves_all_else_as_it_was() {
    let old = lines("Eater  [[ THEME  4 LABEL 1 2 8 FIXED \"a\nb\" ]]\n[[ LABEL 0 0 4 \"c\" ]]");
    for (edit, new) in [
        (
            LabelEdit::Move(0, [0.5, -2.0]),
            "LABEL 1.5 0 8 FIXED \"a\nb\" ]]\n[[ LABEL 0 0 4 \"c\" ]]",
        ),
        (LabelEdit::Remove(1), "LABEL 1 2 8 FIXED \"a\nb\" ]]"),
        (
            LabelEdit::SetText(0, "\"x\" ]] #G\ny".to_owned()),
            "LABEL 1 2 8 FIXED \"“x” ]] ##G\\ny\"\n]]\n[[ LABEL 0 0 4 \"c\" ]]",
        ),
    ] {
        assert_eq!(edit_labels(&old, &edit), lines(&format!("Eater  [[ THEME  4 {new}")));
    }
}

#[test]
fn a_pace_is_brought_within_what_life_viewer_takes() {
    for (rate, step, nearest) in [
        (30.0, 1, [30, 1]),
        (60.0, 4, [15, 4]),
        (250.0, 1, [50, 5]),
        (0.1, 1000, [1, 64]),
        (f64::INFINITY, 30, [60, 60]),
    ] {
        let Pace { steps_per_second, step_size } = Pace::nearest(rate, step);
        assert_eq!([steps_per_second, step_size], nearest);
    }
}

const WORD: &str = r#"\[\[|\]\]|\]\]|LABEL 1 2 3|LABEL|ZOOM|X|T|POI|TRACK|COLOR|FIXED|LABELT|"|"a|b"|"c"|-?[0-9]{1,2}(/[0-9])?|é"#;

proptest! {
    #![proptest_config(crate::seeded_cases())]

    #[test]
    fn any_text_is_one_label_among_any_commands_and_survives_a_file(
        words in prop::collection::vec(prop::collection::vec(WORD, 0..12), 0..5),
        text in r##"a(["#\n \]\[é!$]|STOP 1|x = 1, y = 1|\r){0,12}"##,
        cell in [-99..99, -99..99],
    ) {
        let comments = Vec::from_iter(words.iter().map(|line| line.join(" ")));
        let (old, cell) = (Viewer::of(&comments), cell.map(f64::from));
        let add = LabelEdit::Add { text: text.clone(), cell, zoom: 0.25, velocity: Velocity::default() };
        let notes = Notes { comments: edit_labels(&comments, &add), ..Notes::default() };
        let (glider, rule) = (cells(&GLIDER), "Life".parse().unwrap());
        let snapshot = Snapshot { cells: &glider, rule, generation: &0.into(), notes: &notes };
        let pattern = parse(forum_text(&snapshot).unwrap()).unwrap();
        prop_assert_eq!(placed(&pattern), glider);

        let mut new = Viewer::of(&pattern.notes.comments);
        let label = new.labels.remove(0);
        let plain = |text: &str| text.replace(['“', '”'], "\"").replace(char::is_whitespace, "");
        prop_assert_eq!((plain(&label.text), label.zoom), (plain(&text), 0.25));
        prop_assert_eq!(label.cell_after(8.0, new.track), cell);
        prop_assert_eq!(new, old);
    }

    #[test]
    fn a_view_that_is_written_is_read_back(
        words in prop::collection::vec(WORD, 0..30),
        zoom in prop::sample::select(vec![1.0 / 32.0, 0.125, 1.0, 2.5, 64.0]),
        centre in [-999..999, -999..999],
        (shift, period) in ([-9i64..9, -9i64..9], 1u64..99),
        (steps_per_second, step_size) in (1u64..=60, 1u64..=64),
    ) {
        let view = Viewer {
            zoom: Some(zoom),
            centre: centre.map(|it| Some(f64::from(it) / 4.0)),
            pace: Some(Pace { steps_per_second, step_size }),
            track: Some(Velocity::new(shift.into(), period)),
            ..Viewer::default()
        };
        let comments = [format!("[[ {} ]]", words.join(" "))];
        let new = Viewer::of(&with_view(&comments, &view));
        prop_assert_eq!(new.labels.len(), Viewer::of(&comments).labels.len());
        prop_assert_eq!(Viewer { labels: Vec::new(), prose: Vec::new(), fault: None, ..new }, view);
    }
}

#[test]
fn replacing_the_view_brings_no_broken_command_to_life() {
    let view = Viewer { zoom: Some(2.0), ..Viewer::default() };
    for text in ["[[ Y ZOOM 14 3 ]]", "[[ [[ ZOOM 8 ]] ZOOM 6 ]]"] {
        assert_eq!(
            Viewer { prose: Vec::new(), ..Viewer::of(&with_view(&lines(text), &view)) },
            view
        );
    }
}
