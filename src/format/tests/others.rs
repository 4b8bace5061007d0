//! Every format but RLE and PNG.

use super::*;

#[test]
fn each_format_is_told_by_its_content_however_it_was_saved() {
    for (format, text) in [
        (Format::Plaintext, "!Name: Glider\n!Author: R. Guy\n!Slow, for 3$ = 1!\n.O\n..O\nOOO\n"),
        (
            Format::Life105,
            "#Life 1.05\n#D Name: Glider\n#D Author: R. Guy\n#D Slow, for 3$ = 1!\n#N\n#P 0 1\n..*\n\n**\n#P 1 0\n*\n.\n**\n",
        ),
        (
            Format::Life106,
            "#Life 1.06\n#N Glider\n#O R. Guy\n#C Slow, for 3$ = 1!\n2 2\n1 0\n2\t1\n+0 2\n1 2\n2 2\n",
        ),
        (
            Format::Macrocell,
            "[M2]\n#N Glider\n#O R. Guy\n#C Slow, for 3$ = 1!\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
        ),
        (
            Format::MCell,
            "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D Name: Glider\n#D Author: R. Guy\n#D Slow, for 3$ = 1!\n#L .A$2.\n#L B$2Aa\n#L A\n",
        ),
    ] {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let (start, end) = text.split_at(20);
        let forms: [Vec<u8>; 12] = [
            text.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\n\n{text}\n\u{1a}").into(),
            format!("  {}", text.replace('\n', " \n  ")).into(),
            format!("Look what I found!\n\n{text}").into(),
            format!("\u{feff}{}", text.trim_end()).into(),
            utf16,
            packed(text),
            packed(packed(text)),
            [packed(start), packed(end)].concat(),
        ];
        for bytes in forms {
            let shown = String::from_utf8_lossy(&bytes);
            let pattern = parse(&bytes).unwrap_or_else(|error| panic!("{shown:?}: {error}"));
            assert_eq!((pattern.format, placed(&pattern)), (format, cells(&GLIDER)), "{shown:?}");
            let (name, author) = (Some("Glider".to_owned()), Some("R. Guy".to_owned()));
            assert_eq!(
                pattern.notes,
                Notes { name, author, comments: vec!["Slow, for 3$ = 1!".into()] },
                "{shown:?}"
            );
        }
    }
}

#[test]
fn pictures_keep_their_empty_rows_and_take_any_live_mark() {
    for text in [
        "\n.O\n\n*.o..\n\n",
        "!\n.X\n.\nx.X\n!note",
        "#C note\n.o\n...\no.o",
        "A title\n.O\n\nO.O\nThe end",
    ] {
        assert_eq!(parse(text).unwrap().cells, cells(&[(1, 0), (0, 2), (2, 2)]), "{text:?}");
    }
}

#[test]
fn rules_and_boards_are_read() {
    for text in [
        "#Life 1.05\n#R 23/36\n*",
        "#P 0 0\n#R 23/36\n*",
        "!Rule: HighLife\nO",
        "!Name: replicator\n! Rule: B36/S23\nO",
        "!rule = 23/36\nO",
        "! Rule B36/S23 (HighLife)\nO",
        "!Rule: B36/S23, also known as HighLife.\nO",
        "! Rule: B2/S\nO\n!Rule: B36/S23",
        "#R B36/S23\nO",
        "#C Rule: HighLife\nO",
        "Rule: B36/S23\nO",
        "#R HighLife\nx = 1, y = 1\no!",
        "[M2]\n#R B36/S23\n",
        "#MCell\n#GAME Rules table\n#RULE 1,0\n#GOLLY B36/S23",
    ] {
        assert_eq!(parse(text).unwrap().rule, "B36/S23".parse().ok(), "{text:?}");
    }
    let pattern = parse("#MCell\n#BOARD 41x30\n#WRAP 1\n#L .A$..A$3A").unwrap();
    assert_eq!(pattern.grid, Some(Grid::new(41, 30, Edge::Torus)));
    assert_eq!(placed(&pattern), cells(&GLIDER).translated(Point::new(-1, -1)));
}

#[test]
fn a_comment_that_only_might_state_the_rule_is_named_in_a_warning() {
    for text in [
        "#C Rule: B36/S23\nx = 1, y = 1\no!",
        "#Life 1.06\n#D Rule: B36/S23\n0 0",
        "! Rule: Mine\nO",
    ] {
        let pattern = parse(text).unwrap();
        assert!(pattern.rule.is_none() && pattern.warnings[0].contains("names"), "{text:?}");
    }
    let prose = parse("! Rule of thumb: keep it small\n!Rules are fun\nO").unwrap();
    assert_eq!((prose.rule, prose.warnings), (None, Vec::new()));
}

#[test]
fn of_two_patterns_in_one_file_only_the_first_is_loaded() {
    for (first, second) in [
        ("!Name: glider\n.O\n..O\nOOO\n", "!Name: block\n!Rule: B2/S\nOO\nOO\n"),
        (".O\n..O\nOOO\n\n", "! name: block\nOO\nOO\n"),
        ("#Life 1.05\n#P 0 0\n.*\n..*\n***\n", "#Life 1.05\n#R /2\n#P 9 9\n**\n"),
        ("#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n", "#Life 1.06\n9 9\n"),
        ("#MCell 4.20\n#L .A$..A$3A\n", "#MCell 4.20\n#RULE /2\n#L $2A\n"),
        ("[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n", "[M2]\n**$\n4 1 0 0 0\n"),
        ("x = 3, y = 3\nbo$2bo$3o!\n", "x = 2, y = 1, rule = B2/S\n2o!\n"),
    ] {
        let (alone, both) = (parse(first).unwrap(), parse([first, second].concat()).unwrap());
        assert_eq!((placed(&both), both.rule), (cells(&GLIDER), None), "{first:?}");
        assert!(both.warnings[0].contains("more than one") && both.is_partial && !alone.is_partial);
    }
}

#[test]
fn a_macrocell_keeps_its_marks() {
    let pattern = parse("[M2]\n#R LifeHistory\n#G 7\n1 1 2 0 3\n2 1 0 0 1\n").unwrap();
    let expected = [(-2, -1, 1), (-1, -1, 2), (-1, 0, 3), (0, 1, 1), (1, 1, 2), (1, 2, 3)];
    let expected = expected.into_iter().map(|(x, y, state)| (Point::new(x, y), state)).collect();
    assert_eq!((placed(&pattern), pattern.generation), (expected, 7.into()));
    assert!(parse("[M2]\n*$\n.*$\n4 2 0 0 0").unwrap().warnings[0].contains("cut short"));
}

#[test]
fn generations_files_keep_their_states() {
    let expected = [((0, 1), 1), ((1, 1), 29), ((1, 2), 2)];
    let expected: Cells =
        expected.into_iter().map(|((x, y), state)| (Point::new(x, y), state)).collect();
    for text in [
        "[M2]\n#R /2/30\n1 1 29 0 2\n2 0 0 0 1\n",
        // To MCell, state 30 is a colour here.
        "#MCell\n#GAME Generations\n#RULE /2/30\n#L $aFaE$.B",
    ] {
        assert_eq!(placed(&parse(text).unwrap()), expected, "{text:?}");
    }
}

/// The codes are Catagolue's for a glider, a block and the bi-block.
#[test]
fn apgcodes_give_their_cells() {
    for (code, expected) in [
        ("xq4_153", &[(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)][..]),
        ("xs4_33\n", &[(0, 0), (1, 0), (0, 1), (1, 1)]),
        ("xs8_rr", &[(0, 0), (1, 0), (0, 1), (1, 1), (0, 3), (1, 3), (0, 4), (1, 4)]),
        ("xp2_1w1x1y01yz1zzg", &[(0, 0), (3, 0), (7, 0), (12, 0), (52, 0), (0, 14)]),
    ] {
        assert_eq!(parse(code).unwrap().cells, cells(expected), "{code}");
    }
}

#[test]
fn what_cannot_be_read_for_sure_is_refused_with_the_cause() {
    for (text, cause) in [
        ("!Name\n.O\n.?O", "line 3: '?'"),
        ("!Name\n O\nO.O", "line 3: this row is indented"),
        ("!Name\n.#\n#.", "'#'"),
        ("!Name\nO\nand then\nO", "line 4: there is text between"),
        ("!glider\n.O\n..O\nOOO\n!block\nOO\nOO", "line 6: there is text between"),
        ("!Rule: Nowhere\nO", "line 1: rule \"Nowhere\""),
        ("#R B9/S23\nO", "only 8 neighbours"),
        ("!Rule: W111\nO", "an even number"),
        ("#Life 1.05\n#P 1\n*", "line 2: it should read like \"#P"),
        ("#Life 1.06\n1 2 3", "line 2: it should read"),
        ("#Life 1.06\n1 9223372036854775807", "line 2: it should read"),
        ("[M2]\n*$\n4 2 0 0 0", "line 3: a node's four parts"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: a node's four parts"),
        ("[M2]\n.........*$", "line 2: it should read"),
        ("[M2]\n*$\n4 1 0", "line 3: it should read"),
        ("[M2]\n1 0 2 0 0", "state 2"),
        ("[M2]\n9999 0 0 0 0", "level"),
        ("[M2]\n#R Nowhere", "Zivot looked"),
        ("#MCell\n#GAME Margolus\n#L A", "Margolus"),
        ("#MCell\n#GAME Generations\n#RULE 345/2/444\n#L A", "states"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "yl"),
        ("ov_s34", "ov_"),
        ("zz_LINEAR", "zz_"),
        ("PATHOLOGICAL", "PATHOLOGICAL"),
        ("xq1_3_3", "two states"),
        ("xs5_33", "number of cells"),
        ("<html>\n.", "web page"),
        ("PK\x03\x04", "zip"),
        ("\0\0\0", "binary"),
        ("@RULE Mine\nx = 1, y = 1\no!", "no @TABLE"),
        ("local g = golly()\nx = 3", "script"),
    ] {
        assert!(refusal(text).contains(cause), "{text:?}: {}", refusal(text));
    }
    let whole = packed("x = 3, y = 1\n3o!");
    (2..whole.len()).for_each(|end| assert!(refusal(&whole[..end]).contains("cut short"), "{end}"));
}
