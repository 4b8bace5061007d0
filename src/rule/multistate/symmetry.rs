//! The neighbourhoods and symmetries that a `@TABLE` can name.

use super::tree::{clockwise, place};
use crate::rule::Neighbourhood;

/// The cells that a transition lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableShape {
    Plane(Neighbourhood),
    OneDimensional,
}

/// The other arrangements of its neighbours that a transition stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    /// So many equal turns, and their mirror images too or not.
    Dihedral {
        turns: usize,
        reflects: bool,
    },
    Permute,
}

impl TableShape {
    pub const NAMED: [(&str, Self); 4] = [
        ("Moore", Self::Plane(Neighbourhood::Moore)),
        ("vonNeumann", Self::Plane(Neighbourhood::VonNeumann)),
        ("hexagonal", Self::Plane(Neighbourhood::Hexagonal)),
        ("oneDimensional", Self::OneDimensional),
    ];

    pub fn neighbourhood(self) -> Neighbourhood {
        if let Self::Plane(neighbourhood) = self {
            neighbourhood
        } else {
            Neighbourhood::VonNeumann
        }
    }

    /// Their places, in the order in which a transition lists them.
    pub fn order(self) -> &'static [usize] {
        match self {
            Self::Plane(neighbourhood) => clockwise(neighbourhood),
            Self::OneDimensional => &[place::C, place::W, place::E],
        }
    }

    pub fn symmetries(self) -> Vec<(&'static str, Symmetry)> {
        let own: &[_] = match self {
            Self::Plane(Neighbourhood::Moore) => &[
                ("rotate4", 4, false),
                ("rotate8", 8, false),
                ("reflect_horizontal", 1, true),
                ("rotate4reflect", 4, true),
                ("rotate8reflect", 8, true),
            ],
            Self::Plane(Neighbourhood::VonNeumann) => &[
                ("rotate4", 4, false),
                ("reflect_horizontal", 1, true),
                ("rotate4reflect", 4, true),
            ],
            Self::Plane(Neighbourhood::Hexagonal) => &[
                ("rotate2", 2, false),
                ("rotate3", 3, false),
                ("rotate6", 6, false),
                ("rotate6reflect", 6, true),
            ],
            // Half a turn swaps the two neighbours.
            Self::OneDimensional => &[("reflect", 2, false)],
        };
        let dihedral = |&(name, turns, reflects)| (name, Symmetry::Dihedral { turns, reflects });
        let named = [("none", 1, false)].iter().chain(own).map(dihedral);
        named.chain([("permute", Symmetry::Permute)]).collect()
    }
}

impl Symmetry {
    /// Each arrangement of a ring of neighbours that starts in the north. Under `Permute` there are too
    /// many to list, and the ring itself stands for them all.
    pub fn arrangements<T: Copy + PartialEq>(self, ring: &[T]) -> Vec<Vec<T>> {
        let Self::Dihedral { turns, reflects } = self else { return vec![ring.to_vec()] };
        let (length, mut all) = (ring.len(), Vec::new());
        for is_mirrored in [false, true].into_iter().take(1 + usize::from(reflects)) {
            for start in (0..length).step_by(length / turns) {
                let from = |at| (start + if is_mirrored { length - at } else { at }) % length;
                let arranged = Vec::from_iter((0..length).map(|at| ring[from(at)]));
                if !all.contains(&arranged) {
                    all.push(arranged);
                }
            }
        }
        all
    }
}
