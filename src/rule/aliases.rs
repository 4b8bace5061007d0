//! The names that people put in headers, beyond those of the rule list.

use std::sync::LazyLock;

use crate::words::essence;

const ALIASES: &str = include_str!("../../assets/rule-aliases.tsv");

/// Each name with its rule's notation.
fn aliases() -> impl Iterator<Item = (&'static str, &'static str)> {
    ALIASES.lines().filter_map(|line| line.split_once('\t'))
}

/// The notation that a name stands for. A few names differ only in their letter case.
pub fn notation_for(name: &str) -> Option<&'static str> {
    // Every rule that is read comes here, and a key is slow to make.
    static KEYS: LazyLock<Vec<String>> =
        LazyLock::new(|| aliases().map(|it| name_key(it.0)).collect());
    let (exact, key) = (aliases().find(|(alias, _)| *alias == name.trim()), name_key(name));
    exact.or_else(|| aliases().nth(KEYS.iter().position(|it| *it == key)?)).map(|it| it.1)
}

/// What all the ways to type a name have in common. Minus signs at its end count: `Conway--` is not
/// `Conway`.
pub fn name_key(name: &str) -> String {
    let name = name.trim_end();
    essence(name) + &name[name.trim_end_matches('-').len()..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Rule;

    #[test]
    fn every_alias_gives_its_own_rule() {
        for (name, notation) in aliases() {
            assert_eq!(name.parse(), Ok(Rule::from_notation(notation).expect(name)), "{name}");
        }
        assert!(aliases().count() > 461);
    }

    #[test]
    fn a_name_may_be_typed_loosely_and_the_rule_lists_come_first() {
        for (name, notation) in [
            ("LeapLife", "B2n3/S23-q"),
            (" leap life ", "B2n3/S23-q"),
            ("Conway", "B3/S23"),
            ("Conway--", "B3/S2-ei3"),
            ("conway++", "B3/S234c"),
            ("olife", "B2in3/S2-in3"),
            ("Vote 4/5", "B4678/S35678"),
            ("22da", "B2/S2opH"),
            // LifeViewer gives these three names to other rules.
            ("Fredkin", "B13/S13V"),
            ("HexLife", "B2/S34H"),
            ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
        ] {
            assert_eq!(name.parse::<Rule>().unwrap().to_string(), notation, "{name}");
        }
        assert!("Life-".parse::<Rule>().is_err());
    }
}
