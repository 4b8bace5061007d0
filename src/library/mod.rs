//! The built-in patterns, embedded from `assets/patterns`.

mod category;

use std::sync::LazyLock;

pub use category::Category;

use crate::format::{self, Pattern};

#[derive(Debug)]
pub struct Entry {
    pub pattern: Pattern,
    pub category: Category,
    /// How many cells across the view should be, to leave room for what the pattern does.
    pub view: u64,
    /// Generations a second at which the eye can follow it.
    pub speed: u32,
}

impl Entry {
    pub fn name(&self) -> &str {
        self.pattern.notes.name.as_deref().unwrap_or_default()
    }

    pub fn description(&self) -> &str {
        self.pattern.notes.comments.first().map_or("", String::as_str)
    }
}

macro_rules! entry {
    ($file:literal, $category:ident, view: $view:literal, speed: $speed:literal) => {{
        let bytes = include_bytes!(concat!("../../assets/patterns/", $file, ".rle"));
        Entry {
            pattern: format::read(&bytes[..]).expect("a test reads every built-in pattern"),
            category: Category::$category,
            view: $view,
            speed: $speed,
        }
    }};
}

/// In the order shown, with each category's patterns together.
pub static LIBRARY: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    vec![
        entry!("block", StillLife, view: 24, speed: 4),
        entry!("beehive", StillLife, view: 24, speed: 4),
        entry!("loaf", StillLife, view: 24, speed: 4),
        entry!("boat", StillLife, view: 24, speed: 4),
        entry!("bi-block", PseudoStillLife, view: 24, speed: 4),
        entry!("blinker", Oscillator, view: 24, speed: 3),
        entry!("toad", Oscillator, view: 24, speed: 3),
        entry!("beacon", Oscillator, view: 24, speed: 3),
        entry!("pulsar", Oscillator, view: 32, speed: 4),
        entry!("glider", Spaceship, view: 64, speed: 8),
        entry!("lightweight-spaceship", Spaceship, view: 96, speed: 8),
        entry!("gosper-glider-gun", Gun, view: 90, speed: 20),
        entry!("puffer-1", Puffer, view: 240, speed: 20),
        entry!("blinker-puffer-1", Puffer, view: 160, speed: 15),
        entry!("space-rake", Rake, view: 200, speed: 20),
        entry!("r-pentomino", Methuselah, view: 160, speed: 30),
        entry!("acorn", Methuselah, view: 280, speed: 60),
        entry!("rabbits", Methuselah, view: 400, speed: 120),
    ]
});

/// Finds a pattern by name, whatever its letter case, spaces and hyphens.
pub fn find(name: &str) -> Option<&'static Entry> {
    let essence = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    LIBRARY.iter().find(|entry| essence(entry.name()) == essence(name))
}
