//! A transition on a cell and its nearest neighbours, as the outcome of every way they can be.
//!
//! An *index* has a bit for each of the 3×3 cells. From the highest they are NW N NE W C E SW S SE,
//! as in Golly's `MAP` rules.

pub const CENTRE: usize = 1 << 4;
pub const ENTRIES: usize = 512;

/// Which of the eight nearest cells count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    Moore,
    /// Without NE and SW.
    Hexagonal,
    /// N, E, S and W.
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// The neighbours' bits in an index.
    pub const fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    pub fn size(self) -> u32 {
        self.mask().count_ones()
    }

    /// Every index in which no cell outside the neighbourhood is alive, in order.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..ENTRIES).filter(move |index| index & !(self.mask() | CENTRE) == 0)
    }
}

/// A totalistic transition. Bit n is set if n live neighbours give a birth, or let a cell survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    pub const fn lives(self, alive: bool, live_neighbours: u32) -> bool {
        (if alive { self.survival } else { self.birth }) >> live_neighbours & 1 == 1
    }
}

/// A transition as a lookup table over the 3×3 cells. No entry depends on a cell outside the
/// neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    neighbourhood: Neighbourhood,
    entries: [u64; ENTRIES / 64],
}

impl Table {
    pub const LIFE: Self =
        Self::from_counts(Neighbourhood::Moore, Counts { birth: 0b1000, survival: 0b1100 });

    pub const fn from_counts(neighbourhood: Neighbourhood, counts: Counts) -> Self {
        let (mut entries, mut index) = ([0; _], 0);
        while index < ENTRIES {
            let lives =
                counts.lives(index & CENTRE != 0, (index & neighbourhood.mask()).count_ones());
            entries[index / 64] |= (lives as u64) << (index % 64);
            index += 1;
        }
        Self { neighbourhood, entries }
    }

    /// `lives` is asked only about [`Neighbourhood::indices`].
    pub fn from_fn(neighbourhood: Neighbourhood, lives: impl Fn(usize) -> bool) -> Self {
        let mut entries = [0; _];
        for index in 0..ENTRIES {
            entries[index / 64] |=
                u64::from(lives(index & (neighbourhood.mask() | CENTRE))) << (index % 64);
        }
        Self { neighbourhood, entries }
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    pub fn lives(&self, index: usize) -> bool {
        self.entries[index / 64] >> (index % 64) & 1 == 1
    }

    /// The counts that give life however the neighbours lie, and those that do for some way.
    pub fn sure_and_possible_counts(&self) -> [Counts; 2] {
        let mut seen = [[0; 2]; 2];
        for index in self.neighbourhood.indices() {
            seen[usize::from(self.lives(index))][usize::from(index & CENTRE != 0)] |=
                1 << (index & !CENTRE).count_ones();
        }
        let [[no_birth, no_survival], [birth, survival]] = seen;
        [
            Counts { birth: birth & !no_birth, survival: survival & !no_survival },
            Counts { birth, survival },
        ]
    }

    /// None unless the number of live neighbours is all that matters.
    pub fn counts(&self) -> Option<Counts> {
        let [sure, possible] = self.sure_and_possible_counts();
        (sure == possible).then_some(sure)
    }

    /// The same, and none unless all eight neighbours count.
    pub fn moore_counts(&self) -> Option<Counts> {
        self.counts().filter(|_| self.neighbourhood == Neighbourhood::Moore)
    }

    /// With one birth or survival count wholly off if it was wholly on, and otherwise wholly on.
    pub fn toggled(&self, alive: bool, live_neighbours: u32) -> Self {
        let was_on = self.sure_and_possible_counts()[0].lives(alive, live_neighbours);
        Self::from_fn(self.neighbourhood, |index| {
            let case = (index & CENTRE != 0, (index & !CENTRE).count_ones());
            if case == (alive, live_neighbours) { !was_on } else { self.lives(index) }
        })
    }

    pub fn has_b0(&self) -> bool {
        self.lives(0)
    }

    /// Whether empty space is alive at this generation, which only happens with B0.
    ///
    /// Engines store the cells that differ from this background, as Golly does.
    pub fn background(&self, generation: u64) -> bool {
        self.has_b0() && (self.lives(ENTRIES - 1) || generation % 2 == 1)
    }

    /// The tables that take the stored cells of `generation` to those of the next, and those to the
    /// one after. Neither has B0.
    pub fn stored(&self, generation: u64) -> [Self; 2] {
        [generation, generation ^ 1].map(|at| {
            let mut entries = self.entries;
            if self.background(at) {
                // Inverting every cell turns the order of the indices round.
                entries = entries.map(u64::reverse_bits);
                entries.reverse();
            }
            let flip = if self.background(at ^ 1) { u64::MAX } else { 0 };
            Self { entries: entries.map(|bits| bits ^ flip), ..*self }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::{Rule, life_like_tables};

    #[test]
    fn stored_tables_keep_empty_space_empty() {
        for table in life_like_tables() {
            assert!(!table.stored(0).iter().any(Table::has_b0), "{table:?}");
        }
    }

    #[test]
    fn the_negative_of_life_is_stored_as_life() {
        let negative: Rule = "B0123478/S01234678".parse().unwrap();
        assert_eq!(negative.table().unwrap().stored(0), [Table::LIFE; 2]);
    }
}
