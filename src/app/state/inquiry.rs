//! Asking what the cells are, or where they came from. The answer is worked out on another thread.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{App, Outcome};
use crate::analysis::{AnalysisError, Ancestry, Identity, Question, find_ancestor, identify};
use crate::app::Query;
use crate::app::files::outcome_of;
use crate::grid::{Cells, Grid, Size};
use crate::watch::Watch;
use crate::words::grouped;
use crate::world::{Scene, Start};

const TIME_FOR_ANCESTORS: Duration = Duration::from_secs(120);
const MIN_LAP_FOR_PLANE: i64 = 1024;
const POLL_TIME: Duration = Duration::from_millis(50);

pub enum Answer {
    Identity(Identity),
    /// In words, and the ancestor if one was found.
    Ancestry(String, Option<Box<Scene>>),
    Refusal(String),
}

pub struct Inquiry {
    pub query: Query,
    /// What was asked about, such as `The selection at generation 4`.
    pub subject: String,
    pub answer: Option<Answer>,
    /// The change in the history that the cells followed.
    record: u64,
    watch: Watch,
    thread: Option<JoinHandle<anyhow::Result<Answer>>>,
}

impl Drop for Inquiry {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}

impl App {
    pub fn inquiry(&self) -> Option<&Inquiry> {
        self.inquiry.as_ref()
    }

    /// Whether the cells, the rule or the grid have been changed since the question.
    pub fn is_inquiry_stale(&self) -> bool {
        self.inquiry.as_ref().is_some_and(|it| it.record != self.live.timeline().shown().record)
    }

    pub(super) fn ask(&mut self, query: Query) -> Outcome {
        let census = self.live.census()?;
        let area = self.desk.selection.or(census.extent);
        let clip = area.map(|area| self.world().copy(area)).transpose()?;
        let bounds = clip.as_ref().and_then(|clip| clip.cells.bounds());
        let (Some(area), Some(clip), Some(bounds)) = (area, clip, bounds) else {
            self.mention("there are no live cells to ask about");
            return Ok(());
        };
        let (grid, rule, generation) =
            (self.world().grid(), self.world().rule(), self.live.generation());
        let is_whole = clip.cells.population() == census.population;
        let is_selected = self.desk.selection.is_some();
        let is_apart = is_small_on(grid, bounds.size) && (is_selected || is_vast_torus(grid));
        let is_set_free =
            query == Query::Identity && !rule.needs_bounds() && (!is_whole || is_apart);
        let scene =
            |grid, cells: Cells| Scene { grid, rule, start: Start::of_cells(cells, generation) };
        let scene = match is_set_free {
            true => scene(Grid::OPEN, clip.cells),
            false => scene(grid, self.world().laid_down(&clip.cells, area)?),
        };
        let subject = format!(
            "The {} at generation {}{}",
            if is_selected { "selection" } else { "pattern" },
            grouped(generation),
            if scene.grid.edge() == grid.edge() { "" } else { ", on the open plane" },
        );
        let watch = Watch::default();
        let watched = watch.clone();
        let thread = thread::Builder::new().spawn(move || Ok(answer(query, scene, &watched)?))?;
        let record = self.live.timeline().shown().record;
        self.inquiry =
            Some(Inquiry { query, subject, answer: None, record, watch, thread: Some(thread) });
        Ok(())
    }

    pub(super) fn wait_for_answer(&self) -> Option<Duration> {
        self.inquiry.as_ref()?.thread.as_ref().map(|_| POLL_TIME)
    }

    pub(super) fn take_answer(&mut self) {
        let Some(inquiry) = &mut self.inquiry else { return };
        if let Some(thread) = inquiry.thread.take_if(|thread| thread.is_finished()) {
            let answer = outcome_of(thread);
            inquiry.answer =
                Some(answer.unwrap_or_else(|error| Answer::Refusal(error.to_string())));
        }
    }

    pub(super) fn open_ancestor(&mut self) -> Outcome {
        let answer = self.inquiry.as_ref().and_then(|inquiry| inquiry.answer.as_ref());
        let Some(Answer::Ancestry(_, Some(scene))) = answer else { return Ok(()) };
        self.replace_world(Scene::clone(scene))?;
        self.live.set_running(false);
        self.desk.document.mark_modified();
        if self.notice.is_none() {
            self.mention("step forward to get the pattern back");
        }
        Ok(())
    }
}

/// Whether it takes at most half of each side that the grid has.
fn is_small_on(grid: Grid, size: Size) -> bool {
    (0..2).all(|axis| grid.sides()[axis].is_none_or(|side| size.sides()[axis] <= side / 2))
}

/// Whether it stands in for the plane. A gun would take far too long to repeat on it.
fn is_vast_torus(grid: Grid) -> bool {
    grid.laps().iter().all(|&lap| lap >= MIN_LAP_FOR_PLANE)
}

fn answer(query: Query, scene: Scene, watch: &Watch) -> Result<Answer, AnalysisError> {
    let depth = match query {
        Query::Identity => return identify(&scene, None, watch).map(Answer::Identity),
        Query::Parent => 1,
        Query::Grandparent => 2,
    };
    let (question, deadline) =
        (Question::new(scene, depth)?, Some(Instant::now() + TIME_FOR_ANCESTORS));
    let ancestry = find_ancestor(&question, deadline, watch)?;
    let words = question.explain(&ancestry, deadline, watch)?;
    let Ancestry::Found(cells) = ancestry else { return Ok(Answer::Ancestry(words, None)) };
    let Question { grid, rule, generation, .. } = question;
    let ancestor = Scene { grid, rule, start: Start::of_cells(cells, generation) };
    Ok(Answer::Ancestry(words, Some(Box::new(ancestor))))
}
