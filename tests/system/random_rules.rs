//! Seeded rules of every family, as text.

use crate::prelude::*;

/// Random numbers out of a soup.
pub struct Dice {
    coin: Soup,
    throws: i64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { coin: Soup { density: 0.5, seed }, throws: 0 }
    }

    pub fn below(&mut self, end: u32) -> u32 {
        self.throws += 1;
        let bit = |x| u32::from(self.coin.is_alive(Point::new(x, -self.throws))) << x;
        (0..24).map(bit).sum::<u32>() % end
    }

    fn some_of(&mut self, symbols: &str) -> String {
        symbols.chars().filter(|_| self.below(2) == 0).collect()
    }

    fn hensel(&mut self, first_count: usize) -> String {
        let letters = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
        let mut term =
            |count: usize| match (self.below(4), self.some_of(letters[count.min(8 - count)])) {
                (0, _) => String::new(),
                (1, letters) if !letters.is_empty() => format!("{count}-{letters}"),
                (_, letters) => format!("{count}{letters}"),
            };
        (first_count..=8).map(&mut term).collect()
    }

    fn states(&mut self) -> u32 {
        [3, 4, 5 + self.below(12), 3 + self.below(254), 256][self.below(5) as usize]
    }
}

/// Goes through eight kinds of table. The first eight seeds have two states, the next eight have
/// more, and so on. Some with two have B0.
pub fn range_one_rule(seed: u64) -> String {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut dice = Dice::new(seed);
    let has_states = seed / 8 % 2 == 1;
    let states = if has_states { format!("/{}", dice.states()) } else { String::new() };
    let first_birth = usize::from(has_states || dice.below(3) > 0);
    let kind = seed as usize % 8;
    if let Some(&length) = [86, 22, 6].get(kind) {
        let symbol = |at| {
            char::from(BASE64[dice.below(if at == 0 { 64 >> first_birth } else { 64 }) as usize])
        };
        return format!("MAP{}{states}", (0..length).map(symbol).collect::<String>());
    }
    let (birth, survival, suffix) =
        match [("012345678", ""), ("0123456", "H"), ("01234", "V")].get(kind - 3) {
            Some(&(counts, suffix)) => {
                (dice.some_of(&counts[first_birth..]), dice.some_of(counts), suffix)
            }
            None => (dice.hensel(first_birth), dice.hensel(0), ""),
        };
    format!("{survival}/{birth}{states}{suffix}")
}

/// Its limits lie among the counts that a soup has, so that a count that is one out shows.
pub fn ltl_rule(seed: u64, range: u32) -> String {
    let mut dice = Dice::new(seed);
    let (letter, outline) =
        [('M', Outline::Square), ('N', Outline::Diamond), ('C', Outline::Circle)]
            [seed as usize % 3];
    let (size, middle) = (Stencil::new(range, outline).size() as u32, dice.below(2));
    let states = if dice.below(3) == 0 { dice.states() } else { 0 };
    let mut span = || {
        let first = 1 + dice.below(size / 3);
        format!("{first}..{}", size / 3 + dice.below(size / 4 + 1))
    };
    format!("R{range},C{states},M{middle},S{},B{},N{letter}", span(), span())
}

/// A `.rule` file named `Random`, under which a soup stays busy. The seeds go through every neighbourhood
/// and symmetry, and from tables that make small circuits to those that make none.
pub fn rule_file(seed: u64) -> String {
    const SHAPES: [(&str, usize, &str); 4] = [
        ("vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"),
        (
            "Moore",
            8,
            "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute",
        ),
        ("hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("oneDimensional", 2, "none reflect permute"),
    ];
    let mut dice = Dice::new(seed);
    let (shape, neighbours, symmetries) = SHAPES[seed as usize % 4];
    let symmetry = symmetries.split(' ').cycle().nth(seed as usize / 4).unwrap();
    let states = [2, 3, 4, 7, 19, 150][seed as usize / 4 % 6];
    let mut text = format!(
        "@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{shape}\nsymmetries:{symmetry}\n"
    );
    let listed = |states: &mut dyn Iterator<Item = u32>| {
        Vec::from_iter(states.map(|it| it.to_string())).join(",")
    };
    for place in 0..=neighbours {
        text += &format!("var any{place}={{{}}}\n", listed(&mut (0..states)));
        text += &format!(
            "var some{place}={{{}}}\n",
            listed(&mut (0..states).filter(|it| it % 3 == place as u32 % 2))
        );
    }
    text += &format!(
        "var same={{{}}}\n{}0\n",
        listed(&mut (1..states.min(4))),
        "0,".repeat(neighbours + 1)
    );
    for _ in 0..3 + dice.below(8) {
        let term = |place| match dice.below(neighbours as u32 + 4) {
            0 => dice.below(2).to_string(),
            1 => format!("some{place}"),
            2 => "same".to_owned(),
            _ => format!("any{place}"),
        };
        let terms = Vec::from_iter((0..=neighbours).map(term)).join(",");
        let output =
            if terms.contains("same") { "same".to_owned() } else { dice.below(states).to_string() };
        text += &format!("{terms},{output}\n");
    }
    text
}
