//! A history in a form that can be written to a file. `docs/window.md` describes it.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::record::Record;
use super::{Bookmark, Change, Edit, Moment, Timeline};
use crate::format::{self, Notes, Output, Snapshot};
use crate::grid::{Cells, Edge, Grid, Soup, States};
use crate::rule::{Rule, RuleAndGrid};
use crate::world::{Scene, Start};

#[derive(Serialize, Deserialize)]
pub struct Recipe {
    generation: u64,
    changes: Vec<Dated>,
}

#[derive(Serialize, Deserialize)]
struct Dated {
    generation: u64,
    #[serde(flatten)]
    change: Stored,
}

/// Cells are in RLE. A density is text, which keeps its every bit.
#[derive(Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "kebab-case")]
enum Stored {
    Load { grid: StoredGrid, rule: String, soup: Option<(String, u64)>, cells: String },
    Edit { before: String, after: String },
    Rule { rule: String },
    Grid { grid: StoredGrid },
    StepInPlace,
}

#[derive(Serialize, Deserialize)]
struct StoredGrid {
    size: [u64; 2],
    edges: [String; 2],
}

impl Recipe {
    /// With `present`, the world at that moment, nothing need be replayed to get there.
    pub fn new(moment: &Moment, present: Option<Scene>) -> anyhow::Result<Self> {
        let (line, present) = (moment.record.line(), present.map(Change::Load));
        let past = line.iter().map(|record| (record.generation, &record.change));
        let changes = past.chain(present.iter().map(|change| (moment.generation, change)));
        let store = |(generation, change)| Ok(Dated { generation, change: Stored::new(change)? });
        let changes = changes.map(store).collect::<anyhow::Result<_>>()?;
        Ok(Self { generation: moment.generation, changes })
    }

    /// The last moment, for the timeline to seek. What would not replay is refused.
    pub fn bookmark(&self, timeline: &Timeline) -> anyhow::Result<Bookmark> {
        let (mut last, mut setting) = (None, None);
        for Dated { generation, change } in &self.changes {
            let earliest = last.as_ref().map_or(0, |last: &std::sync::Arc<Record>| last.generation);
            ensure!((earliest..=self.generation).contains(generation), "changes are out of order");
            let change = change.to_change(*generation, &mut setting)?;
            last = Some(Record::new(last.as_ref(), *generation, change, &timeline.ledger));
        }
        let here = Moment { record: last.context("it is empty")?, generation: self.generation };
        Ok(Bookmark { end: here.clone(), here })
    }
}

impl Stored {
    fn new(change: &Change) -> anyhow::Result<Self> {
        Ok(match change {
            Change::Load(Scene { grid, rule, start }) => Self::Load {
                grid: StoredGrid::new(*grid),
                rule: rule.to_string(),
                soup: start.soup.map(|soup| (soup.density.to_string(), soup.seed)),
                cells: rle_of(&start.drawn)?,
            },
            Change::Edit(Edit { before, after }) => {
                Self::Edit { before: rle_of(before)?, after: rle_of(after)? }
            }
            Change::Rule { to, .. } => Self::Rule { rule: to.to_string() },
            Change::Grid { to, .. } => Self::Grid { grid: StoredGrid::new(*to) },
            Change::StepInPlace => Self::StepInPlace,
        })
    }

    /// `setting` follows the grid and the rule from one change to the next.
    fn to_change(
        &self,
        generation: u64,
        setting: &mut Option<(Grid, Rule)>,
    ) -> anyhow::Result<Change> {
        if let Self::Load { grid, rule, .. } = self {
            *setting = Some((grid.to_grid()?, rule.parse()?));
        }
        let (grid, rule) = setting.as_mut().context("it has no start")?;
        let cells_of = |rle: &str| {
            let pattern = format::read(rle.as_bytes())?;
            let cells = pattern.cells.translated(pattern.position.unwrap_or_default());
            let is_inside = cells.bounds().is_none_or(|bounds| grid.room().encloses(bounds));
            ensure!(is_inside && cells.within(rule.states) == cells, "its cells do not fit");
            Ok(cells)
        };
        Ok(match self {
            Self::Load { soup, cells, .. } => {
                let soup = soup.as_ref().map(|(density, seed)| {
                    density.parse().map(|density| Soup { density, seed: *seed })
                });
                let start = Start { soup: soup.transpose()?, drawn: cells_of(cells)?, generation };
                Change::Load(Scene { grid: *grid, rule: *rule, start })
            }
            Self::Edit { before, after } => {
                Change::Edit(Edit { before: cells_of(before)?, after: cells_of(after)? })
            }
            Self::Rule { rule: to } => {
                Change::Rule { from: std::mem::replace(rule, to.parse()?), to: *rule }
            }
            Self::Grid { grid: to } => {
                Change::Grid { from: std::mem::replace(grid, to.to_grid()?), to: *grid }
            }
            Self::StepInPlace => Change::StepInPlace,
        })
    }
}

impl StoredGrid {
    fn new(grid: Grid) -> Self {
        Self { size: grid.size.sides(), edges: grid.edges.map(|edge| edge.name().to_owned()) }
    }

    fn to_grid(&self) -> anyhow::Result<Grid> {
        let edge = |axis: usize| Edge::named(&self.edges[axis]).context("an edge is unknown");
        ensure!(!self.size.contains(&0), "a grid has no cells");
        Ok(Grid { size: self.size.into(), edges: [edge(0)?, edge(1)?] })
    }
}

/// The rule in its header only says how many states there may be.
fn rle_of(cells: &Cells) -> anyhow::Result<String> {
    let states = States::new(1 << cells.planes()).unwrap_or(States::TWO);
    let rule = RuleAndGrid { rule: Rule { states, ..Rule::LIFE }, grid: None };
    let mut text = Vec::new();
    Output::default()
        .write(&mut text, &Snapshot { cells, rule, generation: 0, notes: &Notes::default() })?;
    Ok(String::from_utf8(text)?)
}
