//! The circuit of a History rule, which is its base rule's and a few more gates.

use super::builder::Builder;
use super::{StateCircuit, lives};
use crate::engine::bitslice::Program;
use crate::rule::Table;

/// Odd states are alive. 1 dies into the trail, 2. 3 and 5 die into 4, which is born as 3. 6 is a wall,
/// which never changes and kills the cells beside it.
pub fn circuit(base: Table) -> StateCircuit {
    let builder = Builder::new(3);
    let cells = builder.nearest();
    let is_neighbour = |place: &usize| base.neighbourhood().mask() >> (8 - place) & 1 == 1;
    // There is no state 7.
    let is_wall = |place: usize| cells[place][1] & cells[place][2];
    let wall_in_row = |row: usize| {
        // The middle cell may as well count, since a wall is never alive.
        let places = (3 * row..3 * row + 3).filter(|place| is_neighbour(place) || *place == 4);
        places.fold(builder.constant(false), |any, place| any | is_wall(place))
    };
    let near_wall = wall_in_row(0) | wall_in_row(1) | wall_in_row(2);

    let [alive, twos, fours] = [0, 1, 2].map(|plane| cells[4][plane]);
    let by_rule = lives(&Program::new(base), std::array::from_fn(|place| cells[place][0]));
    let lives = by_rule & !((alive & near_wall) | is_wall(4));
    let (changes, is_marked) = (alive ^ lives, fours | (alive & twos));
    // A change leads to 1 or 2, or with a mark, to 3 or 4.
    let next_twos = (twos & !changes) | (changes & (is_marked ^ alive));
    let next_fours = (fours & !changes) | (changes & is_marked & alive);
    builder.finish(&[lives, next_twos, next_fours])
}
