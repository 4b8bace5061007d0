use proptest::prelude::*;

use super::*;
use crate::grid::{Edge, Run};
use crate::rule::RuleAndGrid;

fn parse(text: impl AsRef<[u8]>) -> Result<Pattern, FormatError> {
    read(text.as_ref(), None)
}

fn cells(points: &[(i64, i64)]) -> Cells {
    points.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

fn written(snapshot: &Snapshot<'_>) -> String {
    let mut bytes = Vec::new();
    write_rle(&mut bytes, snapshot).unwrap();
    String::from_utf8(bytes).unwrap()
}

const CLEAN: &str = "#N Café\nx = 13, y = 4, rule = B36/S23\nbo$12bo2$2o!\n";

#[test]
fn untidy_files_give_the_cells_of_the_clean_one() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(unit).collect()
    };
    let edited = |from, to| CLEAN.replace(from, to).into_bytes();
    let variants: [Vec<u8>; 17] = [
        CLEAN.into(),
        edited("\n", "\r\n"),
        edited("\n", "\r"),
        edited("\n", " \n\n\t"),
        format!("\u{feff}{CLEAN}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        CLEAN.chars().map(|c| c as u8).collect(),
        format!("xmas find!\nLook at this:\n{CLEAN}Costs $0.\n#r B2/S\n").into(),
        edited("x = 13, y = 4, rule = B36/S23", "X=13 ,Y =4,  RULE = s23 / b36"),
        edited("x = 13, y = 4, rule = B36/S23", "#P -4 -3\n#r 23/36\nx = 13, y = 4"),
        edited("x = 13, y = 4, rule = B36/S23", "#r HighLife"),
        edited("x = 13, y = 4", "x = 2, y = 0"),
        edited("12b", "1\n2 b"),
        edited("!", ""),
        edited("bo$12bo", ".A11.$12.x"),
        edited("!", "5b$!3o"),
    ];
    for bytes in variants {
        let shown = String::from_utf8_lossy(&bytes);
        let pattern = parse(&bytes).unwrap_or_else(|error| panic!("{shown:?}: {error}"));
        assert_eq!(pattern.cells, cells(&[(1, 0), (12, 1), (0, 3), (1, 3)]), "{shown:?}");
        assert_eq!(pattern.size, Size::new(13, 4), "{shown:?}");
        assert_eq!(pattern.rule.unwrap().to_string(), "B36/S23", "{shown:?}");
        assert_eq!(pattern.notes.name.as_deref(), Some("Café"), "{shown:?}");
        assert!(pattern.warnings.is_empty(), "{shown:?}");
    }
}

#[test]
fn broken_files_are_refused_with_the_line_and_the_cause() {
    for (text, message) in [
        ("", "holds no pattern"),
        ("#C only a comment", "holds no pattern"),
        ("x = 3, y = 3\n", "holds no pattern"),
        ("your story", "line 1: 'y' is not RLE"),
        ("x = 3\n3o!", "line 1: the header"),
        ("x = -3, y = 1\n3o!", "line 1: the header"),
        ("\r\nx = 3, y = 1, rule = B9/S\r\n3o!", "line 2: rule \"B9/S\": a cell has only 8"),
        ("x = 3, y = 1\no\n?o!", "line 3: '?' is not RLE"),
        ("x = 3, y = 1\n2B!", "line 2: 'B' is a cell state above 1"),
        ("x = 3, y = 1\npA!", "state above 1"),
        ("x = 3, y = 1\n0o!", "run count"),
        ("x = 3, y = 1\no12", "line 2: a run count"),
        ("1000000000000000000o!", "too large"),
        ("99999999999999999999999bo!", "too large"),
        ("#CXRLE Pos=1\no!", "line 1: #CXRLE"),
        ("#CXRLE Gen=-1\no!", "line 1: #CXRLE"),
        ("#CXRLE Pos=9223372036854775807,0\no!", "line 1: #CXRLE"),
        ("!Name: Block\nOO\nOO", "plaintext"),
        ("#C A picture\n.o\noo", "plaintext"),
        ("#Life 1.06\n0 0", "Life 1.05 or 1.06"),
        ("[M2]\n.*$", "macrocell"),
        ("<html>", "web page"),
    ] {
        let error = parse(text).expect_err(text).to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn a_file_that_stops_early_gets_a_warning() {
    assert!(parse("x = 3, y = 9\n3o$o").unwrap().warnings[0].contains("2 of its 9 rows"));
}

#[test]
fn a_given_rule_replaces_an_unknown_one_and_keeps_the_grid() {
    let pattern = read(&b"x = 1, y = 1, rule = Mine:P9,7\no!"[..], Some(Rule::LIFE)).unwrap();
    assert_eq!((pattern.rule, pattern.grid), (Some(Rule::LIFE), Some(Grid::new(9, 7, Edge::Dead))));
}

#[test]
fn notes_stay_comments_whatever_they_hold() {
    let notes = Notes {
        name: Some("two\nx = 9, y = 9\r\u{1b}[2J".into()),
        author: None,
        comments: vec!["XRLE Gen=5".into()],
    };
    let text = written(&Snapshot {
        cells: &cells(&[(-1, -2), (0, -2), (2, 1)]),
        rule: "life:T8,6".parse().unwrap(),
        generation: 3,
        notes: &notes,
    });
    let expected = "#CXRLE Pos=-1,-2 Gen=3\n#N two x = 9, y = 9  [2J\n#C XRLE Gen=5\n\
                    x = 4, y = 4, rule = B3/S23:T8,6\n2o3$3bo!\n";
    assert_eq!(text, expected);
    assert_eq!(parse(text).unwrap().generation, 3);
}

proptest! {
    #![proptest_config(crate::seeded_cases())]

    #[test]
    fn what_is_written_reads_back(
        runs in prop::collection::vec((-300i64..300, -20i64..20, 1u64..90), 0..80),
        generation: u64,
        rule_bits: u32,
        comments in prop::collection::vec("[!-~]{0,12}", 0..3),
    ) {
        let mut cells = Cells::default();
        for (x, y, length) in runs {
            cells.insert_run(Run { start: Point::new(x, y), length });
        }
        let rule = Rule::from_fn(|alive, count| rule_bits >> (count + 9 * u32::from(alive)) & 1 == 1);
        let grid = Some(Grid::new(999, 41, Edge::Torus));
        let notes = Notes { name: Some("A name".into()), author: Some("An author".into()), comments };
        let text = written(&Snapshot { cells: &cells, rule: RuleAndGrid { rule, grid }, generation, notes: &notes });
        prop_assert!(text.lines().all(|line| line.len() <= 70));

        let pattern = parse(text).unwrap();
        prop_assert_eq!(pattern.cells.translated(pattern.position.unwrap()), cells);
        prop_assert_eq!((pattern.rule, pattern.grid, pattern.generation), (Some(rule), grid, generation));
        prop_assert_eq!(pattern.notes, notes);
    }

    #[test]
    fn damaged_files_are_refused_or_hold_their_cells(at in 0usize..70, junk in "[0-9bo$!#xyé=,: \r\n-]{1,6}|\\PC") {
        let mut bytes = format!("#CXRLE Pos=1,2 Gen=3\n{CLEAN}").into_bytes();
        bytes.splice(at..=at, junk.bytes());
        if let Ok(pattern) = parse(bytes) {
            let rect = crate::grid::Rect { top_left: Point::ORIGIN, size: pattern.size };
            prop_assert!(pattern.cells.iter().all(|cell| rect.contains(cell)));
        }
    }
}
