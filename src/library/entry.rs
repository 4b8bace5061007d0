//! The built-in patterns themselves.

use std::sync::LazyLock;

use super::{Category, Claim, THUMBNAIL_DOTS, Thumbnail, table};
use crate::format::{self, Pattern};
use crate::grid::{Point, Rect, Size};

/// A corner of an agar or a wick says more than all of it would.
const CORNER: Rect = Rect { top_left: Point::ORIGIN, size: Size::new(16, 16) };

/// A pattern of the library.
#[derive(Debug)]
pub struct Entry {
    pub pattern: Pattern,
    pub category: Category,
    pub claim: Claim,
    /// How many cells across the view should be, to leave room for what the pattern does. With 0,
    /// the view is of its whole grid.
    pub view: u64,
    /// Generations a second at which the eye can follow it.
    pub speed: u32,
    /// Its abbreviations, other names and Czech names, with commas between.
    pub(super) other_names: &'static str,
}

impl Entry {
    pub fn name(&self) -> &str {
        self.pattern.notes.name.as_deref().unwrap_or_default()
    }

    pub fn description(&self) -> &str {
        self.pattern.notes.comments.first().map_or("", String::as_str)
    }

    /// Its figures, and who found it when.
    pub fn facts(&self) -> Vec<String> {
        [self.claim.in_words(), self.pattern.notes.author.clone()].into_iter().flatten().collect()
    }

    pub fn thumbnail(&self) -> Thumbnail {
        let corner = self.pattern.grid.map(|_| self.pattern.cells.inside(CORNER));
        let cells = corner.as_ref().unwrap_or(&self.pattern.cells);
        Thumbnail { rule: self.pattern.rule.clone(), ..Thumbnail::of(cells, THUMBNAIL_DOTS) }
    }

    /// Whether it would soon leave a view that stood still.
    pub fn roams(&self) -> bool {
        use Category::*;
        matches!(self.category, Spaceship | Puffer | Rake | Sawtooth | Grows)
    }
}

/// In the order shown, with each kind's patterns together.
pub static LIBRARY: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |&table::PatternRow { file, category, claim, view, speed, other_names }| {
        let pattern = format::read(file).expect("a test reads every built-in pattern");
        Entry { pattern, category, claim, view, speed, other_names }
    };
    table::ROWS.iter().map(entry).collect()
});
