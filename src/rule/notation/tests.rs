use super::*;
use crate::grid::Edge;
use crate::rule::life_like_tables;
use proptest::prelude::*;

#[test]
fn every_spelling_prints_back_in_one() {
    let spellings = [
        (
            "B3/S23",
            "B3/S23|23/3|S23/B3|b3s23|s23b3|B3/23|23/B3|3/S23|B33/S32| B3 / S23 |life|Conway's Life",
        ),
        ("B23/S3", "3/23"),
        ("B2/S", "/2|B2|b2s|Seeds"),
        ("B/S23", "23/|S23"),
        ("B/S", "/|B/S"),
        ("B3678/S34678", "day & night|DayAndNight"),
        ("B34/S34", "34 life|34/34"),
        ("B36/S125", "2X2"),
        (
            "B3/S23",
            "B3aceijknqry/S2aceikn3|23/3/2|B3/S23/C2|MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
        ),
        ("B2-a/S12", "b2-as12|12/2-a|B2cekin/S12|B2CE2IKN/S21|just friends"),
        ("B3/S2-i34q", "B3_S2aceknn34q|tlife"),
        ("B4aceijkn/S4-aceij", "B4-qrtwyz/S4knqrtwyz"),
        ("B2/S34H", "34/2h|b2s34H|B2/S34/C2H"),
        ("B23/S", "B2-3/S|B2-3-/S"),
        ("B2o3m/S12m3o4H", "b2-mp3ms12m3o4omph|12m3o4/2o3mH"),
        ("B2om/S/C3H", "/2-p/3H"),
        ("W30", "w30|Rule 30"),
        ("B/S012345678", "W0"),
        ("MAPAAAAAAAAAAAEAAAAEAAAAA", "MAPAAAAAAAAAAAEAAAAEAAAAA==|MAPAAAAAAIAAAAAAAAAEAAAAA/2"),
        ("B13/S012V", "012/13V"),
        ("B13/S13V", "MAPZpmZZg|mapZpmZZg=="),
        ("B2/S/C3", "/2/3|B2/S/3|b2s/c3|B2/S/G3|g3b2s|Brians Brain"),
        ("B24/S34/C7H", "34/24/7H|B24/S34H/C7"),
        ("B2-a/S12/C256", "12/2-a/256"),
        ("MAPAwM/Pw/12", "MAPAwM/Pw==/12|MAPAwM/Pz/C12"),
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            "R5,C2,S33-57,B34-45|r5, c1, m0, s33..57, b34..45, nm|5,34,45,34,58|R5,C2,S33-40,41,50-57,42-52,B34-45|Bosco's Rule",
        ),
        ("R2,C5,S2,4-6,B3,NN", "R2,C5,M1,S3,5..7,B3..3,NN|R2,C5,S6,5,4,2,B3,NN"),
        ("R3,C0,M1,S0..0,B37..37,NC", "R3,C2,S,B,NC"),
    ];
    for (canonical, others) in spellings {
        for text in others.split('|') {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
        }
    }
}

#[test]
fn life_like_rules_read_back_from_their_spelling() {
    // All 2^18 take a minute.
    for rule in life_like_tables().step_by(11).map(Rule::of_table) {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

#[test]
fn files_get_the_spelling_that_golly_reads() {
    for (text, written) in [
        ("B2/S/C3", "/2/3"),
        ("B24/S34/C7H:P9,8", "34/24/7H:P9,8"),
        ("B2-a/S12/C4", "12/2-a/4"),
        ("R5,C2,S33-57,B34-45", "R5,C0,M1,S34..58,B34..45,NM"),
        ("MAPEgAAAAAAAAAAAAAAAAAAAA", "MAPEgAAAAAAAAAAAAAAAAAAAA"),
        ("W110:T9,8", "W110:T9,8"),
    ] {
        assert_eq!(text.parse::<RuleAndGrid>().unwrap().to_string(), written);
    }
}

/// There are 51 ways for neighbours to lie on squares, and 13 on hexagons.
#[test]
fn letters_sort_every_neighbourhood_into_one_class() {
    for (neighbourhood, ways, unlettered) in
        [(Neighbourhood::Moore, 51, 2), (Neighbourhood::Hexagonal, 13, 4)]
    {
        let letters = letters::Letters::of(neighbourhood).unwrap();
        let neighbours = neighbourhood.indices().filter(|index| index & 16 == 0);
        let classes = neighbours.map(|index| (index.count_ones(), letters.at(index)));
        let classes = std::collections::BTreeSet::from_iter(classes);
        assert_eq!(classes.len(), ways);
        assert_eq!(classes.iter().filter(|(_, letter)| letter.is_none()).count(), unlettered);
    }
}

#[test]
fn hexagonal_letters_are_ortho_meta_and_para() {
    let [nw, n, w, e, s, se] = [8, 7, 5, 3, 1, 0].map(|bit| 1 << bit);
    for (text, born) in [
        ("B2o/SH", [n | e, n | nw]),
        ("B2m/SH", [n | se, w | se]),
        ("B2p/SH", [n | s, nw | se]),
        ("B3o/SH", [nw | n | e, w | s | se]),
        ("B3m/SH", [n | e | s, n | w | e]),
        ("B3p/SH", [n | w | se, nw | e | s]),
        ("B4o/SH", [w | nw | n | e, n | e | se | s]),
        ("B4p/SH", [n | e | s | w, nw | n | s | se]),
    ] {
        let table = text.parse::<Rule>().unwrap().table().unwrap();
        assert!(born.into_iter().all(|index| table.lives(index)), "{text}");
    }
}

#[test]
fn suffixes_give_grids() {
    let grid = |text: &str| text.parse::<RuleAndGrid>().unwrap().grid;
    assert_eq!(grid("B3/S23:T100,80"), Some(Grid::new(100, 80, Edge::Torus)));
    assert_eq!(grid("HighLife : p 30"), Some(Grid::new(30, 30, Edge::Dead)));
    assert_eq!(grid("23/3:T0,0"), Some(Grid::OPEN));
    let tube = grid("B3/S23:T0,68").unwrap();
    assert_eq!((tube.sides(), tube.edges), ([None, Some(68)], [Edge::Open, Edge::Torus]));
    let full: RuleAndGrid = "life:p7,9".parse().unwrap();
    assert_eq!(full.to_string(), "B3/S23:P7,9");
}

/// As `bgolly` writes them back.
#[test]
fn suffixes_are_spelled_as_in_golly() {
    for (text, written) in [
        ("T30+0,20", "T30,20"),
        ("T30+30,20", "T30,20"),
        ("T30-35,20", "T30-5,20"),
        ("t30,20+3", "T30,20+3"),
        ("T30+5", "T30+5,30"),
        ("K30,20", "K30,20*"),
        ("k30*", "K30*,30"),
        ("K30*-2,20", "K30*+1,20"),
        ("K30*+30,20", "K30*,20"),
        ("K31*+1,20", "K31*,20"),
        ("C30", "C30,30"),
        ("s30", "S30"),
    ] {
        let parsed: RuleAndGrid = format!("B3/S23:{text}").parse().unwrap();
        assert_eq!(parsed.to_string(), format!("B3/S23:{written}"));
    }
}

/// As Golly 5 runs it.
#[test]
fn a_hexagonal_map_with_marks_is_in_reading_order() {
    const MAP: &str = "MAPMAGlJRkwYDxQEDUHt0AgkA";
    let marked: Rule = format!("{MAP}History").parse().unwrap();
    assert_eq!(marked.with_extension(None), format!("{MAP}/2").parse().ok());
    assert_eq!(marked.to_string(), format!("{MAP}History"));
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("", "empty"),
        ("B39/S23", "only 8 neighbours"),
        ("B3/S2x", "'x' has no place"),
        ("B3/B2", "B stands twice"),
        ("B3S2S3", "S stands twice"),
        ("23", "digits alone"),
        ("Seedz", "no rule has that name"),
        ("B3/S2x", "at character 6,"),
        ("B1a/S", "at character 3, 1 takes only the letters ce"),
        ("B3/S8c", "8 takes no letters"),
        ("B2-a2a/S", "at character 5, 2 stands twice"),
        ("B2/S 37H", "at character 7, a cell has only 6 neighbours"),
        ("B5/SV", "only 4 neighbours"),
        ("B2a/SH", "at character 3, 2 takes only the letters omp"),
        ("B1o/SH", "1 takes no letters"),
        ("B2o/S", "2 takes only the letters aceikn"),
        ("B2c/SV", "von Neumann rules with letters"),
        ("/2/1", "at character 4, the number of states"),
        ("/2/257", "from 2 to 256"),
        ("/2/", "a number is missing"),
        ("/02/3", "birth on 0"),
        ("MAPAwM/P", "this has 5"),
        ("MAPAwM*Pw", "at character 7, '*' has no place"),
        ("MAPAwM/Pw/999", "from 2 to 256"),
        ("R501,C0,M1,S1..2,B1..2,NM", "at character 2, the range"),
        ("R0,C0,M1,S1..2,B1..2,NM", "the range"),
        ("R1,C257,M1,S1..2,B1..2,NM", "from 2 to 256"),
        ("R1,C0,M2,S1..2,B1..2,NM", "at character 8, M is 1"),
        ("R1,C0,M0,S1..9,B1..2,NM", "at character 11, a cell has only 8 neighbours"),
        ("R1,C0,M0,S3..2,B1..2,NM", "backwards"),
        ("R1,C0,M0,S1..2", "B is missing"),
        ("R2,C2,S1,B2,NF", "N takes one of"),
        ("R251,C2,S1,B2,NL", "from 1 to 250"),
        ("R2,C2,S1,B2,N@89189", "6 hexadecimal digits are needed here, and there are 5"),
        ("R1,C2,S1,B2,NW1234", "9 or 18 hexadecimal digits"),
        ("R1,C3,S1,B2,NW123401323,01", "3 hexadecimal digits"),
        ("5,34,45,34", "a number is missing"),
        ("B3/S23:C9+1,9", "at character 7, only a torus or a Klein bottle takes a shift"),
        ("B3/S23:S9,8", "a sphere is square"),
        ("W111", "at character 2, W takes an even number"),
        ("W256", "from 0 to 254"),
        ("/2/3History", "two states"),
        ("B3/S23:K10*,10*", "one twisted pair"),
        ("B3/S23:K10*,10+1", "on its twisted edges"),
        ("B3/S23:K10*,0", "open side"),
        ("B3/S23:T0+1,10", "open side"),
        ("B3/S23:T10*,10", "only a Klein bottle"),
        ("B3/S23:T10+1,10+1", "only one pair"),
        ("B3/S23:T", "a grid is written"),
        ("B3/S23:T1,2,3", "a grid is written"),
    ] {
        let message = text.parse::<RuleAndGrid>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases())]
    #[test]
    fn any_text_is_refused_or_means_one_rule(text in prop_oneof![
        "[BSbs0-9/ é]{0,8}(:[TPK][0-9,]{0,5})?",
        "B3/S23:[TPKCS][0-9]{1,2}\\*?([+-][0-9]{1,2})?(,[0-9]{1,2}\\*?([+-][0-9])?)?",
        "B([0-8]-?[aceknqz]{0,3}){0,3}/S([0-8][ceij]{0,2}){0,3}(/C?[0-9]{1,3})?[HV]?",
        "MAP[A-Za-f0-9+/]([A-Za-z0-9+/]{5}|[A-Za-z0-9+/]{85})(==)?(/[0-9]{1,3})?",
        "B([1-6]-?[omp]{0,2}){0,3}/S([0-6][omp]{0,2}){0,3}(/[2-5])?H",
        "W[0-9]{1,3}",
        "R1,C[23],S([0-4],){1,2}B[0-4](-5)?,N([MNC2BD+X*#HA3LG]|@[0-9a-f]{2}[HL]?|W[0-9a-f]{9}(,[0-3]{2,3})?[HL]?)(,literal)?",
        "MAP[A-Za-f][A-Za-z0-9+/]{21}(/[0-9]{1,3})?",
        "R[0-4],C[0-9]{1,2}(,M[01])?,S([0-9](-[12]?[0-9])?,){0,3}B[0-9](\\.\\.[0-9]{1,2})?(,N[MNC])?",
    ]) {
        if let Ok(parsed) = text.parse::<RuleAndGrid>() {
            let grid = parsed.grid.filter(|&grid| grid != Grid::OPEN);
            prop_assert_eq!(parsed.to_string().parse(), Ok(RuleAndGrid { grid, ..parsed.clone() }));
            prop_assert_eq!(parsed.rule.to_string().parse(), Ok(parsed.rule));
        }
    }
}
