//! The kinds that the field sorts patterns into. Close relatives share one.

use super::Category::{self, *};

/// A heading of the library, with its explanation.
#[derive(Debug, PartialEq, Eq)]
pub struct Kind {
    pub heading: &'static str,
    pub explanation: &'static str,
    pub(super) czech: &'static str,
    categories: &'static [Category],
    /// The name of the pattern that shows it best.
    pub example: &'static str,
}

/// In the order shown. The first ten are the classic ones.
pub static KINDS: [Kind; 12] = [
    Kind {
        heading: "Still lifes",
        explanation: "Nothing changes: every cell has the neighbours to survive, and no gap has \
            those for a birth. Most of what a soup leaves is of this kind.",
        czech: "zátiší",
        categories: &[StillLife, PseudoStillLife],
        example: "Beehive",
    },
    Kind {
        heading: "Oscillators",
        explanation: "They go through a cycle of shapes, and end up as they began. The length of \
            the cycle is the period, and Life has every one.",
        czech: "oscilátor",
        categories: &[Oscillator],
        example: "Pulsar",
    },
    Kind {
        heading: "Guns",
        explanation: "Oscillators that send out a spaceship on each round. The first one proved \
            that a small pattern can grow for ever.",
        czech: "dělo",
        categories: &[Gun],
        example: "Gosper glider gun",
    },
    Kind {
        heading: "Spaceships",
        explanation: "They come back to their shape a little further on. No cell moves; only the \
            shape does. A speed is a share of c, which is one cell a generation.",
        czech: "",
        categories: &[Spaceship],
        example: "Lightweight spaceship",
    },
    Kind {
        heading: "Puffers",
        explanation: "They travel like spaceships, and leave a trail. One whose trail is made of \
            spaceships alone is called a rake.",
        czech: "kuřák",
        categories: &[Puffer, Rake],
        example: "Puffer 1",
    },
    Kind {
        heading: "Gardens of Eden",
        explanation: "No pattern steps to one of these, so it can only ever be a start. Proving \
            that means ruling out every possible parent.",
        czech: "sirotek, rajská zahrada",
        categories: &[GardenOfEden],
        example: "Garden of Eden 1",
    },
    Kind {
        heading: "Methuselahs",
        explanation: "A handful of cells that take a very long time to settle. Nothing in their \
            shape gives that away: you have to run them.",
        czech: "metuzalém",
        categories: &[Methuselah, Dies],
        example: "R-pentomino",
    },
    Kind {
        heading: "Agars",
        explanation: "They repeat in both directions like wallpaper, and fill the plane. Here \
            each covers a torus that fits its unit.",
        czech: "",
        categories: &[Agar],
        example: "Venetian blinds",
    },
    Kind {
        heading: "Sawtooths",
        explanation: "The population climbs higher each time, and yet always falls back to the \
            same low. The graph shows the teeth.",
        czech: "",
        categories: &[Sawtooth],
        example: "Sawtooth 1",
    },
    Kind {
        heading: "Wicks",
        explanation: "They repeat along one line, which here goes round a torus. One that burns \
            away from an end is a fuse.",
        czech: "knot",
        categories: &[Wick, Fuse],
        example: "Ants",
    },
    Kind {
        heading: "Breeders",
        explanation: "The population grows with the square of time, which is as fast as the \
            plane allows.",
        czech: "",
        categories: &[Grows],
        example: "Breeder 1",
    },
    Kind {
        heading: "Machines",
        explanation: "Parts put together to do a job: to carry a signal, to compute with it, or to \
            build something. A computer needs no more than these.",
        czech: "stroj",
        categories: &[Machine],
        example: "AND gate",
    },
];

impl Category {
    pub fn kind(self) -> Option<&'static Kind> {
        KINDS.iter().find(|kind| kind.categories.contains(&self))
    }
}
