use std::fs;

use proptest::prelude::*;

use super::symmetry::TableShape;
use super::*;

const HEAD: &str = "@RULE T\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

fn read(text: &str) -> RuleTable {
    RuleTable::read(text, false).unwrap()
}

/// From the cell and its neighbours to the north, east, south and west.
fn next(table: &RuleTable, [c, n, e, s, w]: [u8; 5]) -> u8 {
    table.tree().next_state(&[0, n, 0, w, c, e, 0, s, 0])
}

/// The example in Golly's help, with the transitions that it is said to stand for.
#[test]
fn a_repeated_variable_is_bound() {
    let table = read(&format!("{HEAD}var a={{2,3}}\nvar b={{2,3}}\nvar c={{2,3}}\na,0,b,1,c,b"));
    assert_eq!(next(&table, [2, 0, 3, 1, 2]), 3);
    assert_eq!(next(&table, [3, 0, 2, 1, 3]), 2);
    assert_eq!(next(&table, [3, 3, 0, 2, 1]), 2);
    assert_eq!(next(&table, [3, 0, 0, 0, 0]), 3);
    assert_eq!(table.transition_for(&[0, 0, 0, 2, 2, 3, 0, 1, 0]), Some((9, "a,0,b,1,c,b")));

    let table = read(&format!("{HEAD}var a={{1,2}}\n0,a,a,0,0,3"));
    assert_eq!([next(&table, [0, 1, 1, 0, 0]), next(&table, [0, 1, 2, 0, 0])], [3, 0]);
}

#[test]
fn an_untidy_table_is_the_same_as_a_clean_one() {
    let clean = read(&format!("{HEAD}var a={{1,2}}\n0,a,0,0,0,a\n1,0,0,0,0,3\n"));
    for untidy in [
        "\n\n@RULE T  \r\n\r\n@TABLE\r\nn_states: 4\r\nneighborhood: VonNeumann\r\nsymmetries : rotate4\r\nvar a = { 1, 2 }\r\n0, a, 0, 0, 0, a # moves\r\n100003",
        "@RULE T\rwords\r@TABLE # here\rsymmetries:rotate4\rneighbourhood:vonNeumann\rn_states:4\rvar b={1}\rvar a={b,2}\r\t0 a 0 0 0 a\r1,0,0,0,0,3 dies\r@OTHER\r?",
    ] {
        assert_eq!(read(untidy).tree(), clean.tree(), "{untidy:?}");
    }
}

#[test]
fn an_error_names_its_line_and_its_cause() {
    let tree = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\n";
    for (text, line, cause) in [
        (format!("{HEAD}0,1,0,0,1"), 6, "has 6 entries"),
        (format!("{HEAD}0,1,0,0,0,0,1"), 6, "this has 7"),
        (format!("\n\n{HEAD}\n0,1,0,0,4,1"), 9, "no state 4"),
        (format!("{HEAD}0,a,0,0,0,1"), 6, "\"a\" is neither"),
        (format!("{HEAD}var a={{1,2}}\n1,0,0,0,0,a"), 7, "no input gives"),
        (format!("{HEAD}var a={{}}"), 6, "no states"),
        (format!("{HEAD}0,0,0,0,0,1"), 6, "empty space"),
        (format!("{HEAD}n_states:5"), 6, "already"),
        (HEAD.replace("rotate4", "rotate8"), 5, "rotate4reflect, permute"),
        (HEAD.replace("vonNeumann", "Margolus"), 4, "hexagonal"),
        (HEAD.replace(":4", ":257"), 3, "2 to 256"),
        ("@RULE T\n@TABLE\n0,1,0,0,0,1".to_owned(), 3, "n_states"),
        ("@RULE\n@TABLE".to_owned(), 1, "@RULE WireWorld"),
        ("@RULE T\n@COLORS\n1 2 3 4".to_owned(), 3, "no @TABLE or @TREE"),
        (format!("{tree}num_nodes=2\n1 0 1"), 5, "num_nodes"),
        (format!("{tree}num_nodes=2\n1 0 1\n2 0 1"), 7, "1 is not an earlier node"),
        (format!("{tree}num_nodes=1\n1 0 2"), 6, "no state 2"),
        (format!("{tree}num_nodes=1\n1 0 1"), 6, "depth 5"),
    ] {
        let error = RuleTable::read(&text, false).unwrap_err();
        assert!(error.line == line && error.problem.contains(cause), "{text}: {error:?}");
    }
}

/// Golly's help gives the order: north, west, east, south and the cell itself.
#[test]
fn a_tree_asks_about_the_north_first() {
    let nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7";
    let table =
        read(&format!("@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n{nodes}"));
    assert_eq!([next(&table, [0, 1, 0, 0, 0]), next(&table, [1, 0, 1, 1, 1])], [1, 0]);
}

#[test]
fn a_table_that_would_explode_is_refused() {
    let all = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let variables = String::from_iter("abcd".chars().map(|name| format!("var {name}={{{all}}}\n")));
    let text = format!(
        "@RULE T\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n{variables}1,a,b,c,d,a,b,c,d,0"
    );
    let error = RuleTable::read(&text, false).unwrap_err();
    assert!(error.line == 10 && error.problem.contains("limit"), "{error:?}");
}

#[test]
fn names_are_looked_up_in_order_and_are_never_paths() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let named = |name: &str| HEAD.replace(" T\n", &format!(" {name}\n"));
    fs::create_dir(folder.path().join("inner")).unwrap();
    write("Outer.rule", &named("Outer"));
    write("inner/WireWorld.rule", &named("WireWorld").replace(":4", ":9"));
    write("inner/Life.rule", &named("Life"));
    write("inner/JvN29.rule", "@RULE JvN29\n@COLORS\n1 1 2 3");
    write("inner/Old.table", "n_states:3\nneighborhood:Moore\nsymmetries:none\n1");
    write("inner/Ant-1.rule", &named("Ant-1"));
    write("inner/Ant-shared.rule", "@RULE Ant-shared\n@COLORS\n1 1 2 3");

    let finder = RuleFinder::default().beside(&folder.path().join("inner/a.rle"));
    let states = |finder: &RuleFinder, name| finder.find(name).unwrap().states.count();
    assert_eq!(["wireworld", "Life", "JvN29"].map(|name| states(&finder, name)), [9, 2, 29]);
    let bundled = finder
        .clone()
        .with_files(vec![("x/WireWorld.rule".to_owned(), named("WireWorld").replace(":4", ":5"))]);
    assert_eq!(states(&bundled, "WireWorld"), 5);
    assert_eq!(finder.find("Ant-1").unwrap().rule_table().unwrap().legend.colour(1), [1, 2, 3]);
    assert!(finder.find("Old").unwrap_err().to_string().starts_with("Old.table, line 4"));
    assert!(finder.find("Outer").unwrap_err().to_string().contains("inner"));
    for path in ["../Outer", &folder.path().join("Outer").to_string_lossy()] {
        assert!(finder.find(path).is_err(), "{path}");
    }
}

#[test]
fn extensions_and_built_in_rules_are_spelled_as_in_golly() {
    for (text, spelling) in [
        ("b3/s23history", "LifeHistory"),
        ("HighLifeSuper", "B36/S23Super"),
        ("B2-a/S12History", "B2-a/S12History"),
        ("StateInvestigator", "LifeInvestigator"),
        ("langtons-loops", "Langtons-Loops"),
        ("Nobili32", "Nobili32"),
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!((rule.definition().as_str(), spelling.parse()), (spelling, Ok(rule)));
    }
    for text in ["History", "LifeHistoryHistory", "345/2/4Super", "B03/S23History"] {
        assert!(text.parse::<Rule>().is_err(), "{text}");
    }
}

fn tables() -> impl Strategy<Value = String> {
    let term = prop::sample::select(&["0", "1", "2", "a", "b", "c", "d", "e", "f", "g", "h"][..]);
    let transitions = prop::collection::vec((prop::collection::vec(term, 9), 0..3u8), 0..12);
    (0..4usize, 0..7usize, transitions).prop_map(|(shape, symmetry, transitions)| {
        let (name, shape) = TableShape::NAMED[shape];
        let symmetry = shape.symmetries()[symmetry % shape.symmetries().len()].0;
        let mut text =
            format!("@RULE T\n@TABLE\nn_states:3\nneighborhood:{name}\nsymmetries:{symmetry}\n");
        for (name, states) in
            "abcdefgh".chars().zip(["0,1", "1,2", "0,2"].into_iter().chain(["0,1,2"; 5]))
        {
            text += &format!("var {name}={{{states}}}\n");
        }
        text += &format!("{}0\n", "0,".repeat(shape.order().len()));
        for (terms, output) in transitions {
            text += &format!("{},{output}\n", terms[..shape.order().len()].join(","));
        }
        text
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..crate::seeded_cases() })]

    #[test]
    fn the_tree_gives_what_the_first_match_does(text in tables(), cases in prop::collection::vec(prop::array::uniform9(0..3u8), 60)) {
        let table = read(&text);
        let Source::File { transitions: Some(list), .. } = &table.source else { panic!("it is a table") };
        for cells in cases {
            let expected = list.first_match(&cells).map_or(cells[4], |case| case.output);
            prop_assert_eq!(table.tree().next_state(&cells), expected, "{:?}", cells);
        }
    }

    #[test]
    fn a_damaged_table_is_read_or_refused_at_one_of_its_lines(text in tables(), at: prop::sample::Index, insert in "[@#,:={}\n0-9a-c ]{0,3}") {
        let at = at.index(text.len());
        let damaged = [&text[..at], &insert, &text[at + 1..]].concat();
        match RuleTable::read(&damaged, false) {
            Ok(table) => prop_assert_eq!(&read(table.file_to_carry().unwrap()), &table),
            Err(error) => prop_assert!((1..=damaged.lines().count()).contains(&error.line)),
        }
    }
}
