//! Alan Hensel's letters for the ways in which live neighbours can lie, whichever way up.

use crate::rule::Neighbourhood;

use std::sync::LazyLock;

/// One member of each class of 1 to 4 neighbours, which are numbered clockwise from N = 0. A class
/// of 5 to 7 is the complement of the one with its letter among 3 to 1.
const MEMBERS: &str = "c1 e0  a01 c13 e02 i04 k03 n15 \
    a012 c135 e024 i017 j016 k025 n013 q015 r014 y035 \
    a0123 c1357 e0246 i0134 j0146 k0136 n0137 q0125 r0124 t0147 w0156 y0135 z0145";

/// Each neighbour's bit in a table's index, clockwise from N.
const CLOCKWISE: [u32; 8] = [7, 6, 3, 0, 1, 2, 5, 8];

/// By a table's index. None for 0 and 8 neighbours, which lie only one way.
static LETTERS: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
    let mut letters = [None; _];
    for member in MEMBERS.split_whitespace() {
        let (letter, neighbours) = (member.chars().next(), &member.as_bytes()[1..]);
        for (turn, way) in [0, 2, 4, 6].into_iter().flat_map(|turn| [(turn, 1), (turn, 7)]) {
            let bit = |digit: &u8| 1 << CLOCKWISE[usize::from((digit - b'0') * way + turn) % 8];
            let index: usize = neighbours.iter().map(bit).sum();
            letters[index] = letter;
            if neighbours.len() < 4 {
                letters[index ^ Neighbourhood::Moore.mask()] = letter;
            }
        }
    }
    letters
});

pub fn letter_of(index: usize) -> Option<char> {
    LETTERS[index & Neighbourhood::Moore.mask()]
}

/// In the order of the alphabet.
pub fn letters_for(count: u32) -> String {
    let size = count.min(8u32.saturating_sub(count)) as usize;
    let members = MEMBERS.split_whitespace().filter(|member| member.len() == size + 1);
    members.map(|member| &member[..1]).collect()
}
