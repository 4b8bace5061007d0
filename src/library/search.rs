//! Finding patterns, by any of their names.

use super::{Claim, Entry, LIBRARY};
use crate::words::{essence, plain};

/// By a whole name, whatever its letter case, accents, spaces and hyphens.
pub fn find(name: &str) -> Option<&'static Entry> {
    let name = essence(name);
    LIBRARY.iter().find(|entry| entry.names().any(|it| essence(it) == name))
}

/// Those that match, with each kind together. One that has exactly this name comes first.
pub fn search(text: &str) -> Vec<&'static Entry> {
    let mut found: Vec<_> = LIBRARY.iter().filter(|entry| entry.matches(text)).collect();
    if let Some(named) = find(text) {
        found.sort_by_key(|it| {
            (it.category.kind() != named.category.kind(), !std::ptr::eq(*it, named))
        });
    }
    found
}

impl Entry {
    fn names(&self) -> impl Iterator<Item = &str> {
        [self.name()].into_iter().chain(self.other_names.split_terminator(','))
    }

    /// Whether a search is part of a name, or each of its words begins one that is said of the pattern.
    fn matches(&self, search: &str) -> bool {
        let mut said = self.facts();
        said.extend(
            self.names().chain([self.description(), self.category.id()]).map(str::to_owned),
        );
        said.extend(self.category.kind().map(|kind| format!("{} {}", kind.heading, kind.czech)));
        said.extend(self.category.czech().map(str::to_owned));
        said.extend(self.pattern.rule.as_ref().map(|rule| rule.title()));
        if let Claim::Period(period) | Claim::Travels(period, _) = self.claim {
            said.push(format!("p{period}"));
        }
        let said = words_in(&said.join(" "));
        // A number has to be whole, or period 19 would find every year of the last century.
        let is_said = |word: &String| match word.ends_with(|it: char| it.is_ascii_digit()) {
            true => said.contains(word),
            false => said.iter().any(|it| it.starts_with(word)),
        };
        words_in(search).iter().all(is_said) || essence(self.name()).contains(&essence(search))
    }
}

pub(super) fn words_in(text: &str) -> Vec<String> {
    let text = plain(text);
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '/');
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::KINDS;

    fn search(text: &str) -> Vec<&'static str> {
        super::search(text).into_iter().map(Entry::name).collect()
    }

    #[test]
    fn czech_names_are_known_with_or_without_accents() {
        let names = "blok Block|včelín Beehive|bochník Loaf|loď Boat|dvojblok Bi-block|blikač Blinker|\
            ropucha Toad|maják Beacon|pulzar Pulsar|křídlo Glider|kluzák Glider|žalud Acorn|králíci Rabbits";
        let phrases = [
            ("lehká hvězdná loď", "Lightweight spaceship"),
            ("benátské rolety", "Venetian blinds"),
        ];
        for (czech, name) in names.split('|').filter_map(|it| it.split_once(' ')).chain(phrases) {
            let bare = czech
                .replace(['í', 'ý'], "i")
                .replace('č', "c")
                .replace('á', "a")
                .replace('ď', "d");
            for text in [czech, &bare] {
                assert_eq!((search(text)[0], find(text).unwrap().name()), (name, name), "{text}");
            }
        }
        for (czech, name) in [
            ("zatisi", "Pond"),
            ("dělo", "Simkin glider gun"),
            ("kurak", "Puffer 1"),
            ("sirotek", "Garden of Eden 1"),
            ("knot", "Ants"),
        ] {
            assert!(search(czech).contains(&name) && !search(czech).contains(&"Toad"), "{czech}");
        }
    }

    #[test]
    fn common_names_find_their_patterns() {
        for (text, name) in [
            ("lwss", "Lightweight spaceship"),
            ("MWSS", "Middleweight spaceship"),
            ("hwss", "Heavyweight spaceship"),
            ("gosper gun", "Gosper glider gun"),
            ("křídelné dělo", "Gosper glider gun"),
            ("Gosperovo dělo na kluzáky", "Gosper glider gun"),
            ("kouřící vlak", "Puffer train"),
            ("zápalná šňůra", "Harvester"),
            ("vidle", "Space rake"),
            ("fishhook", "Eater 1"),
        ] {
            assert!(find(text).unwrap().name() == name && search(text).contains(&name), "{text}");
        }
        assert_eq!(search("zapalna snura"), ["Harvester", "Washerwoman"]);
        assert_eq!(search("vidle"), ["Space rake", "Backrake 1"]);
    }

    #[test]
    fn a_search_knows_periods_speeds_people_and_rules() {
        assert_eq!(search("period 19"), ["Cribbage"]);
        assert_eq!(search("p53"), ["p53 Snark loop", "94P53"]);
        assert_eq!(search("c/10"), ["Copperhead"]);
        assert_eq!(search("hickerson saw"), ["Sawtooth 1"]);
        assert_eq!(search("highlife"), ["HighLife bomber", "HighLife replicator"]);
        assert_eq!((search("").len(), search("abacus").len()), (LIBRARY.len(), 0));
    }

    #[test]
    fn every_pattern_has_a_name_of_its_own_and_stands_with_its_kind() {
        for entry in LIBRARY.iter() {
            assert!(entry.names().all(|name| std::ptr::eq(find(name).unwrap(), entry)));
            assert!(!entry.description().is_empty() && entry.pattern.warnings.is_empty());
        }
        let mut kinds: Vec<_> = LIBRARY.iter().map(|it| it.category.kind().unwrap()).collect();
        kinds.dedup();
        assert!(LIBRARY.len() >= 100 && kinds.into_iter().eq(&KINDS));
        assert!(KINDS.iter().all(|it| find(it.example).unwrap().category.kind() == Some(it)));
    }
}
