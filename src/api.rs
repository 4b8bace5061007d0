//! The public API. Each type wraps one of the crate's own, which are free to change.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use crate::engine::{AutoEngine, EngineError, MemoryLimit};
use crate::rule::{self, RuleAndGrid};
use crate::world::{self, Overrides, Scene};
use crate::{format, grid};

pub use crate::format::Alive;

/// Why a rule, a pattern or a step was refused. Its text names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<dyn std::error::Error + Send + Sync>);

fn refusal(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error(cause.into())
}

/// A rule in any notation that Zivot reads, or by name, perhaps with a grid such as `:T100,80`.
///
/// ```
/// let rule: zivot::Rule = "HighLife".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert!("B9/S23".parse::<zivot::Rule>().is_err());
/// # Ok::<(), zivot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule(RuleAndGrid);

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(refusal)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a pattern file holds.
#[derive(Clone, Debug)]
pub struct Pattern(format::Pattern);

impl Pattern {
    /// Reads any format that Zivot does, gzipped or not. The content tells which.
    ///
    /// ```
    /// let pattern = zivot::Pattern::read("x = 3, y = 1, rule = 23/36:T8,8\n3o!".as_bytes())?;
    /// assert_eq!(pattern.rule().to_string(), "B36/S23:T8,8");
    /// # Ok::<(), zivot::Error>(())
    /// ```
    pub fn read(source: impl Read) -> Result<Self, Error> {
        format::read(source).map(Self).map_err(refusal)
    }

    /// The same from a file, whose rule may then be a `.rule` file beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let rules = rule::RuleFinder::default().beside(path.as_ref());
        let reading = format::ReadOptions { rules, ..format::ReadOptions::default() };
        reading.read(File::open(path).map_err(refusal)?).map(Self).map_err(refusal)
    }

    /// The same, with the colour that is alive in a PNG. [`Self::read`] refuses a picture that does
    /// not make its background plain.
    pub fn read_picture(source: impl Read, alive: Alive) -> Result<Self, Error> {
        let reading = format::ReadOptions { alive: Some(alive), ..format::ReadOptions::default() };
        reading.read(source).map(Self).map_err(refusal)
    }

    /// The file's rule and grid. Without a rule it is Life.
    pub fn rule(&self) -> Rule {
        Rule(RuleAndGrid {
            rule: self.0.rule.clone().unwrap_or(rule::Rule::LIFE),
            grid: self.0.grid,
        })
    }
}

/// A cell that is not empty, in Golly's coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Grows rightward.
    pub x: i64,
    /// Grows downward.
    pub y: i64,
    /// 1 is alive. A rule with more than two states counts a dying cell on from 2.
    pub state: u8,
}

/// A pattern that is being stepped, on the CPU.
pub struct World(world::World);

impl World {
    /// The grid is the rule's, or else the file's, or else the open plane. Cells in states that the
    /// rule lacks are left out. Places and generations have 64 bits here, so a macrocell's cells that lie
    /// more than 2^60 out are moved to the origin, and a generation past [`u64::MAX`] starts again.
    ///
    /// It is an error if the pattern does not fit the grid, or the grid does not suit the rule.
    pub fn new(pattern: &Pattern, rule: &Rule) -> Result<Self, Error> {
        let overrides = Overrides {
            rule: Some(rule.0.rule.clone()),
            grid: rule.0.grid,
            ..Overrides::default()
        };
        let (mut scene, _) = Scene::of_pattern(&pattern.0, &overrides).map_err(refusal)?;
        let start = &mut scene.start;
        start.drawn.brought_near().into_iter().for_each(|near| start.drawn = near);
        if start.generation > u64::MAX {
            start.generation = start.generation.parity().into();
        }
        world::World::new(Box::new(AutoEngine::new(MemoryLimit::default(), None)), &scene)
            .map(Self)
            .map_err(refusal)
    }

    /// Steps so many generations more. It chooses its engine as the program does, so a regular pattern
    /// gets through any number. If the cells outgrow a third of the machine's memory, it stops at a whole
    /// generation with an error. So it does at once if the generation would pass [`u64::MAX`].
    pub fn step(&mut self, generations: u64) -> Result<(), Error> {
        let past_the_end =
            || Error(format!("generations cannot be counted past {}", u64::MAX).into());
        self.generation().checked_add(generations).ok_or_else(past_the_end)?;
        self.0.advance(generations, None).map(drop).map_err(refusal)
    }

    /// It starts at the file's, or at 0.
    pub fn generation(&self) -> u64 {
        self.0.generation().saturating_u64()
    }

    /// In reading order. Under B0 they are the cells that differ from the background.
    ///
    /// It is an error if they are too many for the memory, or lie more than 2^60 from the origin.
    pub fn cells(&self) -> Result<Vec<Cell>, Error> {
        let cell = |(grid::Point { x, y }, state)| Cell { x, y, state };
        let (cells, limit) = (self.0.cells().map_err(refusal)?, MemoryLimit::default());
        if !cells.fits_tiles(limit.bytes())
            || cells.population() > limit.bytes() / size_of::<Cell>() as u64
        {
            return Err(refusal(EngineError::OverMemoryLimit(limit.mebibytes)));
        }
        Ok(cells.with_states().map(cell).collect())
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("generation", &self.generation()).finish_non_exhaustive()
    }
}
