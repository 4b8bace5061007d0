//! A history in a form that can be written to a file. `docs/window.md` describes it.

use std::sync::Arc;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::record::{Ledger, Record};
use super::{Bookmark, Change, Edit, Moment, Place};
use crate::format::{self, Notes, Output, Snapshot};
use crate::grid::{Cells, Edge, Grid, Soup, States};
use crate::number::BigCount;
use crate::rule::{Larger, Rule, RuleAndGrid, split_suffix, suffix_of};
use crate::world::{Scene, Start};

/// A timeline's whole line, as another thread can hold it.
#[derive(Clone)]
pub struct History {
    pub bookmark: Bookmark,
    /// A recent copy of the cells, which spares most of a replay.
    pub(super) checkpoint: Option<(Place, Arc<Scene>)>,
}

/// A [`History`] as it is stored.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    /// The furthest that was reached.
    generation: BigCount,
    /// The generation to open at, if that is an earlier one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shown: Option<BigCount>,
    changes: Vec<Dated>,
}

#[derive(Serialize, Deserialize)]
struct Dated {
    generation: BigCount,
    /// Whether it is a load that only spares a replay.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_checkpoint: bool,
    #[serde(flatten)]
    change: StoredChange,
}

/// Cells are in RLE, or if they are a tree, a macrocell. A density is text, which keeps its every bit.
#[derive(Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "kebab-case")]
enum StoredChange {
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
    /// Golly's, if the edges are joined in a way that their name does not tell in full.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    suffix: Option<String>,
}

impl Recipe {
    pub fn new(History { bookmark, checkpoint }: &History) -> anyhow::Result<Self> {
        let shown = bookmark.opening_generation();
        let checkpoint = checkpoint.as_ref().filter(|(place, _)| place.generation <= shown);
        let mut changes = Vec::new();
        for record in bookmark.end.record.line() {
            let (generation, is_checkpoint) = (record.generation.clone(), record.is_checkpoint());
            if !is_checkpoint || checkpoint.is_none() {
                changes.push(Dated {
                    generation,
                    is_checkpoint,
                    change: StoredChange::new(&record.change)?,
                });
            }
            if let Some((place, scene)) = checkpoint.filter(|(place, _)| place.record == record.id)
            {
                let change = StoredChange::load(scene)?;
                changes.push(Dated {
                    generation: place.generation.clone(),
                    is_checkpoint: true,
                    change,
                });
            }
        }
        let generation = bookmark.end.generation.clone();
        Ok(Self { shown: (shown < generation).then_some(shown), generation, changes })
    }

    /// Brings one of an earlier version up to date.
    pub fn migrate(&mut self, version: u32) {
        const HEXAGONAL_MAP_LENGTH: usize = "MAP".len() + 22;
        for Dated { change, .. } in self.changes.iter_mut().filter(|_| version < 2) {
            let (StoredChange::Load { rule, .. } | StoredChange::Rule { rule }) = change else {
                continue;
            };
            // In version 1 a hexagonal MAP was always in reading order, and Larger than Life had no background.
            if rule.starts_with("MAP") && rule.len() == HEXAGONAL_MAP_LENGTH {
                rule.push_str("/2");
            } else if rule.parse().is_ok_and(|it: Rule| it.larger().is_some_and(Larger::has_b0)) {
                rule.push_str(",literal");
            }
        }
    }

    /// The moment to open at, for a timeline to set out for. What would not replay is refused.
    pub fn bookmark(&self) -> anyhow::Result<Bookmark> {
        let ledger = Ledger::default();
        let shown = self.shown.as_ref().unwrap_or(&self.generation).min(&self.generation);
        let (mut line, mut setting) = (Vec::<Arc<Record>>::new(), None);
        for Dated { generation, is_checkpoint, change } in &self.changes {
            let is_after_last = line.last().is_none_or(|last| last.generation <= *generation);
            ensure!(is_after_last && *generation <= self.generation, "changes are out of order");
            line.push(match (change.to_change(generation.clone(), &mut setting)?, line.last()) {
                (Change::Load(scene), Some(last)) if *is_checkpoint => {
                    Record::checkpoint(last, scene, &ledger)
                }
                (change, last) => Record::new(last, generation.clone(), change, &ledger),
            });
        }
        let moment = |generation: &BigCount| {
            let record = line.iter().rfind(|record| record.generation <= *generation);
            anyhow::Ok(Moment {
                record: record.context("it has no start")?.clone(),
                generation: generation.clone(),
            })
        };
        Ok(Bookmark { here: moment(shown)?, end: moment(&self.generation)? })
    }
}

impl StoredChange {
    fn new(change: &Change) -> anyhow::Result<Self> {
        Ok(match change {
            Change::Load(scene) => Self::load(scene)?,
            Change::Edit(Edit { before, after }) => {
                Self::Edit { before: text_of(before)?, after: text_of(after)? }
            }
            Change::Rule { to, .. } => Self::Rule { rule: to.definition() },
            Change::Grid { to, .. } => Self::Grid { grid: StoredGrid::new(*to) },
            Change::StepInPlace => Self::StepInPlace,
        })
    }

    fn load(Scene { grid, rule, start }: &Scene) -> anyhow::Result<Self> {
        Ok(Self::Load {
            grid: StoredGrid::new(*grid),
            rule: rule.definition(),
            soup: start.soup.map(|soup| (soup.density.to_string(), soup.seed)),
            cells: text_of(&start.drawn)?,
        })
    }

    /// `setting` follows the grid and the rule from one change to the next.
    fn to_change(
        &self,
        generation: BigCount,
        setting: &mut Option<(Grid, Rule)>,
    ) -> anyhow::Result<Change> {
        if let Self::Load { grid, rule, .. } = self {
            *setting = Some((grid.to_grid()?, rule.parse()?));
        }
        let (grid, rule) = setting.as_mut().context("it has no start")?;
        let cells_of = |text: &str| {
            let pattern = format::read(text.as_bytes())?;
            let cells = pattern.cells.translated(pattern.position.unwrap_or_default());
            let is_inside = cells.bounds().is_none_or(|bounds| grid.bounds().encloses(bounds));
            ensure!(is_inside && cells.within(rule.states) == cells, "its cells do not fit");
            Ok(cells)
        };
        Ok(match self {
            Self::Load { soup, cells, .. } => {
                let soup = soup.as_ref().map(|(density, seed)| {
                    density.parse().map(|density| Soup { density, seed: *seed })
                });
                let start = Start { soup: soup.transpose()?, drawn: cells_of(cells)?, generation };
                Change::Load(Scene { grid: *grid, rule: rule.clone(), start })
            }
            Self::Edit { before, after } => {
                Change::Edit(Edit { before: cells_of(before)?, after: cells_of(after)? })
            }
            Self::Rule { rule: to } => {
                Change::Rule { from: std::mem::replace(rule, to.parse()?), to: rule.clone() }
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
        let edges = grid.edges.map(|edge| edge.name().to_owned());
        Self { size: grid.size.sides(), edges, suffix: grid.edge().join().map(|_| suffix_of(grid)) }
    }

    fn to_grid(&self) -> anyhow::Result<Grid> {
        if let Some(suffix) = &self.suffix {
            return split_suffix(suffix)?.1.context("a grid is unknown");
        }
        let plain = |axis: usize| Edge::named(&self.edges[axis]).filter(|it| it.join().is_none());
        let edge = |axis| plain(axis).context("an edge is unknown");
        ensure!(!self.size.contains(&0), "a grid has no cells");
        Ok(Grid { size: self.size.into(), edges: [edge(0)?, edge(1)?] })
    }
}

/// The rule in its header only says how many states there may be.
fn text_of(cells: &Cells) -> anyhow::Result<String> {
    let states = States::new(1 << cells.planes()).unwrap_or(States::TWO);
    let rule = RuleAndGrid { rule: Rule { states, ..Rule::LIFE }, grid: None };
    let mut text = Vec::new();
    Output::for_cells(cells).write(
        &mut text,
        &Snapshot { cells, rule, generation: &BigCount::ZERO, notes: &Notes::default() },
    )?;
    Ok(String::from_utf8(text)?)
}
