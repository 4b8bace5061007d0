//! What a pattern is, as the library and the analysis say it.

/// What a pattern is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    StillLife,
    PseudoStillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Rake,
    GardenOfEden,
    Methuselah,
    Agar,
    Wick,
    Fuse,
    Sawtooth,
    /// Only the library says this of a pattern.
    Machine,
    Dies,
    Settles,
    Grows,
    Unknown,
}

impl Category {
    /// Its Czech name, where that is not its kind's.
    pub(super) fn czech(self) -> Option<&'static str> {
        match self {
            Self::Rake => Some("vidle"),
            Self::Fuse => Some("zápalná šňůra"),
            _ => None,
        }
    }

    /// The name that scripts see.
    pub fn id(self) -> &'static str {
        match self {
            Self::StillLife => "still-life",
            Self::PseudoStillLife => "pseudo-still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
            Self::GardenOfEden => "garden-of-eden",
            Self::Methuselah => "methuselah",
            Self::Agar => "agar",
            Self::Wick => "wick",
            Self::Fuse => "fuse",
            Self::Sawtooth => "sawtooth",
            Self::Machine => "machine",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        }
    }
}
