//! Letters for the ways in which live neighbours can lie, whichever way up: Alan Hensel's on squares,
//! and on hexagons the chemists' ortho, meta and para.

use std::sync::LazyLock;

use crate::rule::Neighbourhood;
use crate::rule::table::ENTRIES;

/// The letters of one neighbourhood.
pub struct Letters {
    neighbourhood: Neighbourhood,
    /// One member of each class of up to half of the neighbours, which are numbered clockwise from
    /// N = 0. A class of more is the complement of the one with its letter.
    members: &'static str,
    /// By a table's index. None for a count that lies only one way.
    by_index: [Option<char>; ENTRIES],
}

static SQUARES: LazyLock<Letters> = LazyLock::new(|| {
    let members = "c1 e0  a01 c13 e02 i04 k03 n15 \
        a012 c135 e024 i017 j016 k025 n013 q015 r014 y035 \
        a0123 c1357 e0246 i0134 j0146 k0136 n0137 q0125 r0124 t0147 w0156 y0135 z0145";
    Letters::new(Neighbourhood::Moore, members, &[7, 6, 3, 0, 1, 2, 5, 8], 2)
});

static HEXAGONS: LazyLock<Letters> = LazyLock::new(|| {
    Letters::new(Neighbourhood::Hexagonal, "o01 m02 p03  o012 m013 p024", &[7, 3, 0, 1, 5, 8], 1)
});

impl Letters {
    /// Von Neumann's neighbourhood has none.
    pub fn of(neighbourhood: Neighbourhood) -> Option<&'static Self> {
        match neighbourhood {
            Neighbourhood::Moore => Some(&SQUARES),
            Neighbourhood::Hexagonal => Some(&HEXAGONS),
            Neighbourhood::VonNeumann => None,
        }
    }

    /// `clockwise` has each neighbour's bit in a table's index, and a turn moves each on by `step`.
    fn new(
        neighbourhood: Neighbourhood,
        members: &'static str,
        clockwise: &[u32],
        step: usize,
    ) -> Self {
        let (mut by_index, size) = ([None; _], clockwise.len());
        for member in members.split_whitespace() {
            let (letter, neighbours) = (member.chars().next(), &member.as_bytes()[1..]);
            for (turn, way) in (0..size).step_by(step).flat_map(|it| [(it, 1), (it, size - 1)]) {
                let bit =
                    |digit: &u8| 1 << clockwise[(usize::from(digit - b'0') * way + turn) % size];
                let index: usize = neighbours.iter().map(bit).sum();
                by_index[index] = letter;
                if 2 * neighbours.len() < size {
                    by_index[index ^ neighbourhood.mask()] = letter;
                }
            }
        }
        Self { neighbourhood, members, by_index }
    }

    /// Whether either neighbourhood has this letter.
    pub fn exists(letter: char) -> bool {
        letter.is_ascii_lowercase()
            && [&SQUARES, &HEXAGONS].iter().any(|it| it.members.contains(letter))
    }

    pub fn at(&self, index: usize) -> Option<char> {
        self.by_index[index & self.neighbourhood.mask()]
    }

    /// In the order in which they are written.
    pub fn after(&self, count: u32) -> String {
        let size = count.min(self.neighbourhood.size().saturating_sub(count)) as usize;
        let members = self.members.split_whitespace().filter(|member| member.len() == size + 1);
        members.map(|member| &member[..1]).collect()
    }
}
