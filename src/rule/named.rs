//! Rules that have names.

use super::Rule;

#[derive(Debug)]
pub struct NamedRule {
    pub name: &'static str,
    pub rule: Rule,
    pub description: &'static str,
}

const fn named(
    name: &'static str,
    birth: &[u32],
    survival: &[u32],
    description: &'static str,
) -> NamedRule {
    NamedRule { name, rule: Rule::new(birth, survival), description }
}

/// Life, then the rest by name.
#[rustfmt::skip]
pub const NAMED_RULES: [NamedRule; 21] = [
    named("Life", &[3], &[2, 3],
        "Conway's rule: chaos cools into ash and gliders."),
    named("2x2", &[3, 6], &[1, 2, 5],
        "Patterns made of 2×2 blocks stay that way."),
    named("34 Life", &[3, 4], &[3, 4],
        "Rich in small oscillators, but soups boil on."),
    named("Amoeba", &[3, 5, 7], &[1, 3, 5, 8],
        "Seething blobs whose outlines creep in and out."),
    named("Assimilation", &[3, 4, 5], &[4, 5, 6, 7],
        "Dense diamonds that swallow what they touch."),
    named("Coagulations", &[3, 7, 8], &[2, 3, 5, 6, 7, 8],
        "Spreads without end and leaves thick clots."),
    named("Coral", &[3], &[4, 5, 6, 7, 8],
        "Grows slowly, with the texture of a reef."),
    named("Day & Night", &[3, 6, 7, 8], &[3, 4, 6, 7, 8],
        "Live and dead regions behave exactly alike."),
    named("Diamoeba", &[3, 5, 6, 7, 8], &[5, 6, 7, 8],
        "Large solid diamonds with restless edges."),
    named("Flakes", &[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        "Nothing dies; seeds grow frost and ladders."),
    named("Gnarl", &[1], &[1],
        "One cell bursts into a knotted, growing square."),
    named("HighLife", &[3, 6], &[2, 3],
        "Like Life, with a pattern that copies itself."),
    named("Long Life", &[3, 4, 5], &[5],
        "Flickering patches that take long to repeat."),
    named("Maze", &[3], &[1, 2, 3, 4, 5],
        "Spreads and sets into walls and winding corridors."),
    named("Move", &[3, 6, 8], &[2, 4, 5],
        "Calms quickly, leaving slow ships and puffers."),
    named("Pseudo Life", &[3, 5, 7], &[2, 3, 8],
        "Churns like Life, yet few of its patterns work."),
    named("Replicator", &[1, 3, 5, 7], &[1, 3, 5, 7],
        "Every pattern turns into copies of itself."),
    named("Seeds", &[2], &[],
        "No cell survives, yet almost anything explodes."),
    named("Serviettes", &[2, 3, 4], &[],
        "No cell survives; a small seed unfolds into lace."),
    named("Stains", &[3, 6, 7, 8], &[2, 3, 5, 6, 7, 8],
        "Blots of ink that spread a little and then dry."),
    named("Walled Cities", &[4, 5, 6, 7, 8], &[2, 3, 4, 5],
        "Busy districts shut in by unmoving walls."),
];

impl Rule {
    pub fn named(self) -> Option<&'static NamedRule> {
        NAMED_RULES.iter().find(|named| named.rule == self)
    }

    /// The rule's name if it has one, or else its notation.
    pub fn title(self) -> String {
        self.named().map_or_else(|| self.to_string(), |named| named.name.to_owned())
    }

    /// Finds a rule by name, whatever its letter case, spacing and punctuation.
    pub(super) fn from_name(name: &str) -> Option<Self> {
        let essence = |name: &str| {
            let name = name.to_lowercase().replace('&', "and");
            name.replace(|c: char| c.is_whitespace() || "-_'’".contains(c), "")
        };
        match essence(name).as_str() {
            "conway" | "conwayslife" => Some(Self::LIFE),
            name => {
                NAMED_RULES.iter().find(|named| essence(named.name) == name).map(|named| named.rule)
            }
        }
    }
}
