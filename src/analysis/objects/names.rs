//! What people call the commoner objects.

use std::collections::BTreeMap;

use crate::rule::Table;
use crate::words::grouped;

/// `identify`'s JSON has these in place of their apgcodes, so there are never more of them.
const NAMES: [(&str, &str); 24] = [
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_bd", "snake"),
    ("xs6_39c", "aircraft carrier"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater 1"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
];

const OTHERS_IN_LIFE: [(&str, &str); 29] = [
    ("xs7_3lo", "long snake"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_35ac", "long ship"),
    ("xs8_25ak8", "long barge"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_312ko", "canoe"),
    ("xs8_32qk", "hook with tail"),
    ("xs9_31ego", "integral sign"),
    ("xs9_4aar", "hat"),
    ("xs9_25ako", "very long boat"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs9_178kc", "cis-boat with tail"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs10_35ako", "very long ship"),
    ("xs10_69ar", "loop"),
    ("xs10_178kk8", "beehive with tail"),
    ("xs11_g0s453z11", "elevener"),
    ("xs12_raar", "table on table"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xs16_69egmiczx1", "scorpion"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xp2_2a54", "clock"),
    ("xp2_rhewehr", "spark coil"),
    ("xp4_37bkic", "mold"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("yl144_16", "block-laying switch engine"),
    ("yl384_59", "glider-producing switch engine"),
];

pub fn name_of(code: &str) -> Option<&'static str> {
    NAMES.iter().find(|named| named.0 == code).map(|named| named.1)
}

/// A name for any code of a census under this rule.
pub fn name_in(table: Table, code: &str) -> Option<&'static str> {
    let in_life = OTHERS_IN_LIFE.iter().find(|named| named.0 == code && table == Table::LIFE);
    name_of(code).or(in_life.map(|named| named.1)).or(match code.get(..2)? {
        "yl" => Some("grows for ever"),
        "zz" if code == "zz_REPLICATOR" => Some("replicates"),
        "zz" => Some("explodes"),
        "PA" => Some("does not settle"),
        _ => None,
    })
}

/// Such as `2 × block, glider`, with the commonest first.
pub fn census_in_words(table: Table, census: &BTreeMap<String, u64>) -> String {
    let mut rows = Vec::from_iter(census);
    rows.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
    let row = |(code, &count): (&String, &u64)| match (name_in(table, code).unwrap_or(code), count)
    {
        (name, 1) => name.to_owned(),
        (name, _) => format!("{} × {name}", grouped(count)),
    };
    if rows.is_empty() {
        "nothing".to_owned()
    } else {
        Vec::from_iter(rows.into_iter().map(row)).join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::super::Namer;
    use super::*;
    use crate::grid::Bitmap;

    #[test]
    fn each_named_apgcode_is_that_of_one_object() {
        let mut namer = Namer::new(Table::LIFE, 0);
        for (code, name) in NAMES.iter().chain(&OTHERS_IN_LIFE).filter(|it| it.0.starts_with('x')) {
            let cells = Bitmap::of_cells(&crate::format::read(code.as_bytes()).unwrap().cells);
            let named = namer.name(&cells, 15).expect(name);
            assert_eq!(Vec::from_iter(named.objects.iter().map(|it| &*it.0)), [*code], "{name}");
        }
    }
}
