//! The files of dblife, Xlife and MCell's further games.

use proptest::prelude::*;

use super::*;

#[test]
fn dblife_has_counts_in_its_rows() {
    for text in ["! Hi\n1k1h@!\n.O\n2.O\n3O\n", "!Hi\n\n.O\n..O\n3O", "@!\n.O\n..O\nOOO"] {
        let pattern = parse(text).unwrap();
        assert_eq!((pattern.format, pattern.cells), (Format::Dblife, cells(&GLIDER)), "{text}");
        assert!(pattern.warnings.is_empty());
    }
    assert_eq!(parse("!Hi\n2O\n\n.\n11.O").unwrap().cells, cells(&[(0, 0), (1, 0), (11, 3)]));
    assert!(refusal("!\n2k@!\n3O\n9k9h@!\nO").starts_with("line 4"));
    assert_eq!(parse("!Hi\n.O\nOO").unwrap().format, Format::Plaintext);
}

#[test]
fn xlife_lists_cells_with_no_header() {
    for text in [
        "#R\n 1  0\n 2  1\n0 2\n1 2\n2 2",
        "1 0\n2 1\n0 2\n1 2\n2 2\n",
        "#N Glider\n#R 3 -1\n-2 1\n-1 2\n#A\n0 2\n1 2\n2 2",
    ] {
        let pattern = parse(text).unwrap();
        assert_eq!((pattern.format, placed(&pattern)), (Format::Xlife, cells(&GLIDER)), "{text}");
    }
    assert!(refusal("#R\n1 2\n3 4 5").starts_with("line 3"));
    assert!(refusal("#B part\n#P\n**\n#E\n#I :part 0 9").contains("Xlife"));
}

fn mcell_rule(game: &str, rule: &str) -> Result<String, FormatError> {
    let pattern = parse(format!("#MCell 4.00\n#GAME {game}\n#RULE {rule}\n#L A"))?;
    Ok(pattern.rule.unwrap().to_string())
}

/// The rules on the right follow from the games' definitions.
#[test]
fn mcells_games_become_tables() {
    for (game, rule, meaning) in [
        ("Vote for Life", "13579", "B1357/S02468"),
        ("Vote for Life", "46789", "B4678/S35678"),
        ("Weighted Life", "NW1,NN1,NE1,WW1,ME1,EE1,SW1,SS1,SE1,HI0,RS3,RS4,RB3", "B3/S23"),
        ("Weighted Life", "NW5,NN1,NE5,WW1,ME0,EE1,SW5,SS1,SE5,HI4,RS\n#RULE 5,RB2", "B2ei/S1c/C4"),
        // MCell takes a sum below 0 for 0, and ignores birth on 0.
        ("Weighted Life", "NW-1,NN-1,NE-1,WW-1,EE-1,SW-1,SS-1,SE-1,RS0,RB0", "B/S012345678"),
        // Whatever is to the north-west moves in.
        (
            "Weighted Life",
            "NW1,NN0,NE0,WW0,EE0,SW0,SS0,SE0,RS1,RB1",
            &format!("MAP{}D{}w", "A".repeat(42), "/".repeat(42)),
        ),
        ("General binary", "C0,NN,S16b,Babbab3ab7a", "B1/S01234V"),
        // A cell is born below a lone neighbour, and then to the left of one.
        ("General binary", "C0,NN,S,Bab", "MAPAACAAA"),
        ("General binary", "C3,NN,S,Baab", "MAPIAAAAA/3"),
        ("General binary", "C0,NM,Sb,B2ab5ab23ab95ab", "B1c/S0"),
    ] {
        assert_eq!(mcell_rule(game, rule).unwrap(), meaning, "{rule}");
    }
    for (game, rule) in [
        ("Vote for Life", "23/3"),
        ("Weighted Life", "NW1,XX2"),
        ("Weighted Life", "HI257"),
        ("General binary", "C0,NM,S257a"),
        ("General binary", ""),
    ] {
        assert!(mcell_rule(game, rule).unwrap_err().to_string().contains("#RULE should"), "{rule}");
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases())]
    #[test]
    fn dblife_gives_the_cells_of_the_same_runs_in_rle(rows in "(([1-9][0-9]?)?[.O]\n?){1,30}") {
        let rle = format!("x = 0, y = 0\n{}!", rows.replace('\n', "$").replace('O', "o"));
        prop_assert_eq!(parse(format!("!\n@!\n{rows}")).unwrap().cells, parse(rle).unwrap().cells);
    }

    #[test]
    fn any_rule_of_a_game_is_refused_or_read(
        game in "Vote for Life|Weighted Life|General binary",
        rule in "((NW|ME|HI|RS|RB|C|N|S|B|é)?-?[0-9]{0,11}[abMN]{0,2},?){0,6}",
    ) {
        if let Ok(text) = mcell_rule(&game, &rule) {
            prop_assert!(text.parse::<Rule>().unwrap().table().is_some());
        }
    }
}

/// The first is WireWorld, and in the second all odd states are alive.
#[test]
fn an_mcell_rules_table_is_a_rule_table() {
    let wireworld = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n#RULE 0,3,1,1,3,3,3,3,3,3";
    let table = |numbers: &str| {
        parse(format!("#MCell\n#GAME Rules table\n#RULE {numbers}\n#CCOLORS 4\n#L ABC"))
            .unwrap()
            .rule
            .unwrap()
    };
    let next =
        |rule: &crate::rule::Rule, cells| rule.rule_table().unwrap().tree().next_state(&cells);
    let (ours, known) = (table(wireworld), "WireWorld".parse().unwrap());
    for index in (0..1u32 << 18).step_by(7) {
        let cells = std::array::from_fn(|place| (index >> (2 * place) & 3) as u8);
        assert_eq!(next(&ours, cells), next(&known, cells));
    }
    assert_eq!(next(&table("1,0,1,0,0,2"), [1, 3, 2, 0, 0, 0, 0, 0, 0]), 2);
    assert!(refusal("#MCell\n#GAME Rules table\n#RULE 7\n#L A").contains("1,0,0"));
}
