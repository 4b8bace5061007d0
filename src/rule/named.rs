//! Rules that have names, each with a start that shows it well.

use std::sync::LazyLock;

use super::Rule;
use super::aliases::name_key;
use crate::words::essence;
use Seed::{Drawn, Patch, Soup};

/// The cells that a rule's showcase starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seed {
    /// Over the whole grid, with this percentage of cells alive.
    Soup(u8),
    /// The same in a square of this side, and always from one seed, since some would die out.
    Patch(u64, u8),
    /// In RLE.
    Drawn(&'static str),
}

/// A start, a view and a speed that show a rule well.
#[derive(Clone, Copy, Debug)]
pub struct Showcase {
    pub seed: Seed,
    /// How many cells across the view should be.
    pub view: u64,
    /// Generations a second.
    pub speed: u32,
}

/// A rule that has a name.
#[derive(Debug)]
pub struct NamedRule {
    pub name: &'static str,
    pub rule: Rule,
    pub description: &'static str,
    pub showcase: Showcase,
}

/// The name, the rule, the seed, the view, the speed and the description.
type RuleRow = (&'static str, &'static str, Seed, u64, u32, &'static str);

const CONSTRUCTING_ARM: &str = include_str!("../../assets/patterns/constructing-arm.rle");
/// Signals circle a loop, and leave it by a wire.
const SIGNAL_LOOP: &str = "x = 8, y = 2, rule = Hutton32\nM2IpA4I$J3K!";

/// Each family together. Life is first, and the rest of a family go by name.
#[rustfmt::skip]
const ROWS: &[RuleRow] = &[
    ("Life", "B3/S23", Soup(35), 240, 30,
        "Conway's rule: chaos cools into ash and gliders."),
    ("2x2", "B36/S125", Soup(35), 160, 20,
        "Patterns made of 2×2 blocks stay that way."),
    ("34 Life", "B34/S34", Soup(12), 200, 20,
        "Rich in small oscillators, but soups boil on."),
    ("Amoeba", "B357/S1358", Patch(100, 50), 240, 45,
        "Seething blobs whose outlines creep in and out."),
    ("Assimilation", "B345/S4567", Soup(17), 320, 30,
        "Dense diamonds that swallow what they touch."),
    ("Coagulations", "B378/S235678", Patch(30, 50), 320, 60,
        "Spreads without end and leaves thick clots."),
    ("Coral", "B3/S45678", Soup(26), 280, 45,
        "Grows slowly, with the texture of a reef."),
    ("Day & Night", "B3678/S34678", Soup(50), 400, 60,
        "Live and dead regions behave exactly alike."),
    ("Diamoeba", "B35678/S5678", Soup(48), 480, 30,
        "Large solid diamonds with restless edges."),
    ("Flakes", "B3/S012345678", Patch(12, 40), 240, 20,
        "Nothing dies; seeds grow frost and ladders."),
    ("Gnarl", "B1/S1", Drawn("2o!"), 240, 15,
        "A seed bursts into a knotted, growing square."),
    ("HighLife", "B36/S23", Drawn("2b3o$bo2bo$o3bo$o2bo$3o!"), 140, 30,
        "Like Life, with a pattern that copies itself."),
    ("Long Life", "B345/S5", Soup(16), 160, 15,
        "Flickering patches that take long to repeat."),
    ("Maze", "B3/S12345", Patch(16, 50), 200, 30,
        "Spreads and sets into walls and winding corridors."),
    ("Move", "B368/S245", Soup(45), 160, 15,
        "Calms quickly, leaving slow ships and puffers."),
    ("Pseudo Life", "B357/S238", Soup(35), 240, 30,
        "Churns like Life, yet few of its patterns work."),
    ("Replicator", "B1357/S1357", Drawn("5o$3bo$2bo$bo$5o!"), 150, 4,
        "Every pattern turns into copies of itself."),
    ("Seeds", "B2/S", Patch(6, 40), 320, 20,
        "No cell survives, yet almost anything explodes."),
    ("Serviettes", "B234/S", Drawn("2o$2o!"), 240, 10,
        "No cell survives; a small seed unfolds into lace."),
    ("Stains", "B3678/S235678", Soup(8), 320, 30,
        "Blots of ink that spread a little and then dry."),
    ("Walled Cities", "B45678/S2345", Soup(20), 200, 20,
        "Busy districts shut in by unmoving walls."),

    ("Bloomerang", "234/34678/24", Patch(40, 50), 320, 45,
        "Soft shapes that swell and leave long afterglows."),
    ("Brian's Brain", "/2/3", Soup(20), 240, 20,
        "Every cell fires once; ships fly everywhere."),
    ("Fireworks", "2/13/21", Soup(1), 320, 20,
        "Sparks that burst, fade and set off others."),
    ("Frogs", "12/34/3", Soup(35), 160, 20,
        "Small creatures hop out of the soup."),
    ("Lava", "12345/45678/8", Soup(14), 320, 30,
        "Molten pools that spread through a crust."),
    ("Lines", "012345/458/3", Soup(35), 160, 20,
        "Noise sorts itself into straight strokes."),
    ("Star Wars", "345/2/4", Soup(35), 240, 20,
        "Fleets of ships, with forts that fire on them."),
    ("Sticks", "3456/2/6", Soup(35), 240, 20,
        "Ships with long tails leave scaffolding behind."),

    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM", Soup(50), 480, 30,
        "Soft, hollow bugs that swim and spin."),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM", Soup(50), 720, 30,
        "Larger bugs, born from a boiling broth."),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM", Patch(60, 30), 400, 15,
        "A seed swells into a round, marbled world."),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM", Soup(50), 480, 10,
        "Each cell follows the crowd, until the map is smooth."),
    ("Modern Art", "R10,C255,M1,S2..3,B3..3,NM", Patch(40, 1), 1000, 6,
        "A few cells paint blocks of slowly fading colour."),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM", Patch(20, 70), 480, 15,
        "A seed grows into a lattice with a round rim."),

    ("Just Friends", "B2-a/S12", Soup(15), 140, 20,
        "Two parents, not side by side; rich in oscillators."),
    ("Salad", "B2i34c/S2-i3", Soup(35), 160, 30,
        "Close to Life, with ships of its own."),
    ("tlife", "B3/S2-i34q", Soup(35), 160, 20,
        "Life with two changes, in which a T flies."),

    ("Hex Life", "B2/S34H", Soup(30), 100, 15,
        "Soups calm into small, turning oscillators."),
    ("Hex Replicator", "B135/S135H", Drawn("4o$o$3o$o!"), 140, 4,
        "Every pattern turns into six copies of itself."),
    ("Snowflake", "B1/S0123456H", Drawn("o!"), 130, 6,
        "One cell grows six branching arms of ice."),

    ("Fredkin", "B13/S13V", Drawn("5o$o$4o$o$o!"), 150, 4,
        "Every pattern turns into four copies of itself."),
    ("Ulam-Warburton", "B1/S01234V", Drawn("o!"), 140, 8,
        "One cell branches into a fractal diamond."),

    ("Rule 30", "W30", Drawn("o!"), 300, 15,
        "Each row follows from the last; one cell gives chaos."),
    ("Rule 110", "W110", Drawn("o!"), 400, 20,
        "Ships on a striped background, enough to compute with."),

    ("Toom", "MAPAwM/Pw", Soup(50), 200, 15,
        "A vote of north, east and self; islands melt from a corner."),

    ("Hutton32", "Hutton32", Drawn(SIGNAL_LOOP), 60, 15,
        "Von Neumann's rule, with an arm that is a single wire."),
    ("JvN29", "JvN29", Drawn(CONSTRUCTING_ARM), 80, 60,
        "Von Neumann's own: wires that build any machine."),
    ("Langton's ant", "Langtons-Ant", Drawn(include_str!("../../assets/patterns/langtons-ant.rle")), 140, 500,
        "Two turns give chaos, and then an endless highway."),
    ("Langton's loops", "Langtons-Loops", Drawn(include_str!("../../assets/patterns/langtons-loop.rle")), 160, 60,
        "Loops that build copies of themselves."),
    ("LifeHistory", "B3/S23History", Drawn("b2o$2o$bo!"), 160, 30,
        "Life that marks every cell that was ever alive."),
    ("Nobili32", "Nobili32", Drawn(CONSTRUCTING_ARM), 80, 60,
        "Von Neumann's rule, with wires that can cross."),
    ("WireWorld", "WireWorld", Drawn(include_str!("../../assets/patterns/wireworld-adder.rle")), 130, 20,
        "Electrons run along wires, through gates and clocks."),
];

pub static NAMED_RULES: LazyLock<Vec<NamedRule>> = LazyLock::new(|| {
    let named = |&(name, notation, seed, view, speed, description): &RuleRow| NamedRule {
        name,
        rule: Rule::from_spelling(notation).expect("a test reads every named rule"),
        description,
        showcase: Showcase { seed, view, speed },
    };
    ROWS.iter().map(named).collect()
});

/// Further names that a rule answers to, most of them Czech.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("Life", "Conway"),
    ("Life", "Conway's Life"),
    ("Life", "Game of Life"),
    ("Life", "The Game of Life"),
    ("Life", "Conway's Game of Life"),
    ("Life", "GoL"),
    ("Life", "Život"),
    ("Life", "Hra života"),
    ("Day & Night", "Den a noc"),
    ("Flakes", "Life without Death"),
    ("Move", "Morley"),
    ("Bosco", "Bosco's Rule"),
    ("Bosco", "Bugs"),
    ("Amoeba", "Améba"),
    ("Assimilation", "Přizpůsobení"),
    ("Coagulations", "Srážlivý"),
    ("Coral", "Korál"),
    ("Diamoeba", "Kosoaméba"),
    ("Flakes", "Vločky"),
    ("Gnarl", "Suky"),
    ("Maze", "Bludiště"),
    ("Move", "Pohyb"),
    ("Replicator", "Nahrazovač"),
    ("Seeds", "Semena"),
    ("Serviettes", "Ubrousky"),
    ("Stains", "Skvrny"),
    ("Walled Cities", "Města za zdmi"),
];

impl NamedRule {
    fn names(&self) -> impl Iterator<Item = &'static str> {
        let others = OTHER_NAMES.iter().copied().filter(|(name, _)| *name == self.name);
        [self.name].into_iter().chain(others.map(|(_, other)| other))
    }

    /// Whether each word of a search is in its names, family, notation or description.
    pub fn matches(&self, search: &str) -> bool {
        let (family, rule) = (self.rule.family().heading(), self.rule.to_string());
        let others = [family, &rule, self.description].map(essence);
        let texts: Vec<_> = self.names().map(essence).chain(others).collect();
        search.split_whitespace().all(|word| texts.iter().any(|text| text.contains(&essence(word))))
            || search.parse().is_ok_and(|rule: Rule| rule == self.rule)
    }
}

impl Rule {
    pub fn named(&self) -> Option<&'static NamedRule> {
        NAMED_RULES.iter().find(|named| named.rule == *self)
    }

    /// The rule's name if it has one, or else its notation.
    pub fn title(&self) -> String {
        self.named().map_or_else(|| self.to_string(), |named| named.name.to_owned())
    }

    pub(super) fn from_name(name: &str) -> Option<Self> {
        let name = name_key(name);
        NAMED_RULES
            .iter()
            .find(|it| it.names().any(|it| name_key(it) == name))
            .map(|it| it.rule.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn czech_names_are_known_with_or_without_accents() {
        for (czech, bare, name) in [
            ("Vločky", "vlocky", "Flakes"),
            ("Města za zdmi", "mesta za zdmi", "Walled Cities"),
            ("Přizpůsobení", "prizpusobeni", "Assimilation"),
            ("Kosoaméba", "KOSOAMEBA", "Diamoeba"),
        ] {
            for text in [czech, bare] {
                let found = NAMED_RULES.iter().filter(|it| it.matches(text)).map(|it| it.name);
                assert_eq!(found.collect::<Vec<_>>(), [name]);
                assert_eq!(text.parse::<Rule>().unwrap().title(), name);
            }
        }
        assert_eq!("Game of Life".parse(), Ok(Rule::LIFE));
        for &(name, other) in OTHER_NAMES {
            assert_eq!(other.parse::<Rule>().unwrap().title(), name);
        }
    }
}
