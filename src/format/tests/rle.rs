use proptest::prelude::*;

use super::*;

const CLEAN: &str = "#N Café\nx = 13, y = 4, rule = B36/S23\nbo$12bo2$2o!\n";

#[test]
fn untidy_files_give_the_cells_of_the_clean_one() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(unit).collect()
    };
    let edited = |from, to| CLEAN.replace(from, to).into_bytes();
    let variants: [Vec<u8>; 16] = [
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
        ("your story", "line 1: 'y' is not RLE"),
        ("x = 3\n3o!", "line 1: the header"),
        ("x = -3, y = 1\n3o!", "line 1: the header"),
        (
            "\r\nx = 3, y = 1, rule = B9/S\r\n3o!",
            "line 2: rule \"B9/S\": at character 2, a cell has only 8",
        ),
        ("x = 3, y = 1\no\n?o!", "line 3: '?' is not RLE"),
        ("x = 3, y = 1\n2B!", "line 2: there is a cell in state 2"),
        ("x = 3, y = 1\npA!", "state 25"),
        ("x = 3, y = 1\np\nA!", "state 25"),
        ("x = 3, y = 1\n1000000000o!", "too large"),
        ("x = 3, y = 1\n0o!", "run count"),
        ("x = 3, y = 1\no12", "line 2: a run count"),
        ("1000000000000000000o!", "too large"),
        ("99999999999999999999999bo!", "too large"),
        ("#CXRLE Pos=1\no!", "line 1: #CXRLE"),
        ("#CXRLE Gen=-1\no!", "line 1: #CXRLE"),
        ("#CXRLE Pos=9223372036854775807,0\no!", "line 1: #CXRLE"),
    ] {
        let error = parse(text).expect_err(text).to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn lost_line_breaks_change_nothing() {
    for rule in
        ["", ", rule = B36/S23:T9,8", ", rule = Day & Night", ", rule = 2x2", ", rule = Rule 30"]
    {
        let clean = format!("#N Ship\n#C For x = 3!\nx = 3, y = 4{rule}\n2$bo$2bo$\n3o!\nThanks");
        let (header, blank) = (clean.find("x = 3,").unwrap(), |text: &str| text.replace('\n', " "));
        for text in [blank(&clean), format!("{}{}", &clean[..header], blank(&clean[header..]))] {
            assert_eq!(parse(&text).expect(&text), parse(&clean).unwrap(), "{text}");
        }
    }
    // The rule could be B3/S2 or B3/S23.
    assert!(refusal("x = 4, y = 1, rule = B3/S23bo!").contains("runs into the cells"));
    assert!(refusal("x = 4, y = 12o!").contains("runs into the cells"));
}

#[test]
fn a_count_before_the_end_and_a_header_alone_are_read_as_in_golly() {
    assert_eq!(parse("x = 3, y = 1\n3o12!").unwrap(), parse("x = 3, y = 1\n3o!").unwrap());
    let empty = parse("#C Nothing.\nx = 40, y = 30, rule = B36/S23").unwrap();
    assert_eq!((empty.cells.population(), empty.rule), (0, "HighLife".parse().ok()));
    assert!(empty.warnings[0].contains("no cells"));
}

#[test]
fn a_file_that_stops_early_gets_a_warning() {
    assert!(parse("x = 3, y = 9\n3o$o").unwrap().warnings[0].contains("2 of its 9 rows"));
    assert!(parse("x = 3, y = 1\n3o\nwow").unwrap().warnings[1].contains("may be text"));
    let data = CLEAN.find("bo$").unwrap();
    for end in data + 1..CLEAN.find('!').unwrap() + 1 {
        match parse(&CLEAN[..end]) {
            Ok(pattern) => assert!(pattern.warnings[0].contains("cut short"), "{end}"),
            Err(error) => assert!(error.to_string().contains("run count"), "{end}"),
        }
    }
    assert_eq!(parse(CLEAN.replace('!', "")).unwrap().cells, parse(CLEAN).unwrap().cells);
}

#[test]
fn a_given_rule_replaces_an_unknown_one_and_keeps_the_grid() {
    let pattern = ReadOptions { rule: Some(Rule::LIFE), ..ReadOptions::default() }
        .read(&b"x = 1, y = 1, rule = Mine:P9,7\no!"[..])
        .unwrap();
    assert_eq!((pattern.rule, pattern.grid), (Some(Rule::LIFE), Some(Grid::new(9, 7, Edge::Dead))));
}

#[test]
fn marks_are_kept_unless_a_plain_rule_is_forced() {
    for (rule, row, population) in [
        ("LifeHistory", "ABCDE", 5),
        ("b36/s23history:T9,9", "ABCDEF", 6),
        ("LifeSuper", "GHIJpA", 5),
    ] {
        let text = format!("x = 6, y = 1, rule = {rule}\n{row}!");
        let own = parse(&text).unwrap();
        assert_eq!((own.cells.population(), own.warnings.len()), (population, 0), "{rule}");
        let options =
            crate::format::ReadOptions { rule: "Life".parse().ok(), ..Default::default() };
        let plain = options.read(text.as_bytes()).unwrap();
        assert_eq!((plain.cells, plain.is_partial), (cells(&[(0, 0), (2, 0), (4, 0)]), true));
    }
    assert!(refusal("x = 1, y = 1, rule = LifeHistory\nG!").contains("state 7"));
}

#[test]
fn states_load_as_far_as_the_rule_has_them() {
    let text = "x = 9, y = 1, rule = 345/2/256\noA2B.X\np\nAxAyO!";
    let states = [(0, 1), (1, 1), (2, 2), (3, 2), (5, 24), (6, 25), (7, 217), (8, 255)];
    let up_to = |last| {
        let kept = states.into_iter().filter(|&(_, state)| state <= last);
        kept.map(|(x, state)| (Point::new(x, 0), state)).collect::<Cells>()
    };
    assert_eq!(parse(text).unwrap().cells, up_to(255));
    let reading = ReadOptions { rule: "/2/25".parse().ok(), ..ReadOptions::default() };
    let fewer = reading.read(text.as_bytes()).unwrap();
    assert!(fewer.cells == up_to(24) && fewer.warnings[0].contains("only 25 states"));
    assert!(refusal(text.replace("256", "255")).contains("line 4: there is a cell in state 255"));
}

proptest! {
    #![proptest_config(crate::seeded_cases())]

    #[test]
    fn runs_of_any_length_and_wrapping_give_their_cells(
        runs in prop::collection::vec((prop_oneof![9 => 1i64..10, 1 => 10i64..200], 0usize..9), 0..200),
        line_length in 1usize..300,
    ) {
        let (mut text, mut expected, mut cursor) = (String::new(), Cells::default(), Point::ORIGIN);
        for (length, kind) in runs {
            let symbol = ['b', 'o', 'b', 'o', 'b', 'o', '.', 'A', '$'][kind];
            text += &if length == 1 { symbol.to_string() } else { format!("{length}{symbol}") };
            (0..length).filter(|_| "oA".contains(symbol)).for_each(|x| expected.set(cursor + Point::new(x, 0), 1));
            cursor = if symbol == '$' { Point::new(0, cursor.y + length) } else { cursor + Point::new(length, 0) };
        }
        let lines = text.as_bytes().chunks(line_length).collect::<Vec<_>>().join(&b'\n');
        prop_assert_eq!(parse([b"x = 0, y = 0\n", &lines[..], b"!"].concat()).unwrap().cells, expected);
    }
}
