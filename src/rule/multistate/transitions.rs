//! The transitions of a `@TABLE`, of which the first that matches applies.

use super::symmetry::{Symmetry, TableShape};
use super::tree::{Nearest, place};
use crate::grid::States;

/// Some states.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct StateSet([u128; 2]);

impl StateSet {
    pub fn contains(self, state: u8) -> bool {
        self.0[usize::from(state / 128)] >> (state % 128) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(move |&state| self.contains(state))
    }
}

impl FromIterator<u8> for StateSet {
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> Self {
        let mut set = Self::default();
        states.into_iter().for_each(|state| set.0[usize::from(state / 128)] |= 1 << (state % 128));
        set
    }
}

/// An index into [`TransitionList::sets`].
pub type SetId = u32;

/// One line of a table, with a state put in for each variable that it repeats.
pub struct Case {
    pub line: usize,
    /// For the cell and then its neighbours, the states that match.
    pub inputs: Vec<SetId>,
    pub output: u8,
}

/// A table's transitions in order.
pub struct TransitionList {
    pub states: States,
    pub shape: TableShape,
    pub symmetry: Symmetry,
    /// No two are equal.
    pub sets: Vec<StateSet>,
    pub cases: Vec<Case>,
}

impl TransitionList {
    pub fn matches(&self, set: SetId, state: u8) -> bool {
        self.sets[set as usize].contains(state)
    }

    pub fn first_match(&self, cells: &Nearest) -> Option<&Case> {
        let ring = Vec::from_iter(self.shape.order()[1..].iter().map(|&place| cells[place]));
        // A symmetry that arranges the sets to fit the cells has an inverse that does the opposite.
        let arrangements = self.symmetry.arrangements(&ring);
        self.cases.iter().filter(|case| self.matches(case.inputs[0], cells[place::C])).find(
            |case| {
                let sets = &case.inputs[1..];
                let fits =
                    |ring: &Vec<u8>| sets.iter().zip(ring).all(|(&set, &it)| self.matches(set, it));
                match self.symmetry {
                    Symmetry::Permute => self.can_pair_off(sets, &ring),
                    Symmetry::Dihedral { .. } => arrangements.iter().any(fits),
                }
            },
        )
    }

    /// Whether each set can have a state of its own. By Hall's theorem it can unless some sets match
    /// fewer states between them than there are of those sets.
    fn can_pair_off(&self, sets: &[SetId], states: &[u8]) -> bool {
        let mut matched = vec![0u32];
        for &set in sets {
            let own = (0..)
                .zip(states)
                .map(|(at, &it)| u32::from(self.matches(set, it)) << at)
                .sum::<u32>();
            for subset in 0..matched.len() {
                matched.push(matched[subset] | own);
                if (matched[subset] | own).count_ones() <= subset.count_ones() {
                    return false;
                }
            }
        }
        true
    }
}
