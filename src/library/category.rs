//! The kinds of pattern.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    StillLife,
    PseudoStillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Rake,
    Methuselah,
    Agar,
    Wick,
    Sawtooth,
    Dies,
    Settles,
    Grows,
    Unknown,
}

impl Category {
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
            Self::Methuselah => "methuselah",
            Self::Agar => "agar",
            Self::Wick => "wick",
            Self::Sawtooth => "sawtooth",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        }
    }

    /// The heading that people see. Close relatives share one.
    pub fn heading(self) -> &'static str {
        match self {
            Self::StillLife | Self::PseudoStillLife => "Still lifes",
            Self::Oscillator => "Oscillators",
            Self::Spaceship => "Spaceships",
            Self::Gun => "Guns",
            Self::Puffer | Self::Rake => "Puffers",
            Self::Methuselah => "Methuselahs",
            Self::Agar => "Agars",
            Self::Wick => "Wicks",
            Self::Sawtooth => "Sawtooths",
            Self::Dies | Self::Settles | Self::Grows | Self::Unknown => "Others",
        }
    }
}
