//! Asking what the cells are, or where they came from. The answer is worked out in the background.

use std::time::{Duration, Instant};

use crate::analysis::{AnalysisError, Ancestry, Identity, Question, find_ancestor, identify};
use crate::app::Query;
use crate::progress::Progress;
use crate::session::Subject;
use crate::task::Task;
use crate::world::{Scene, Start};

const TIME_FOR_ANCESTORS: Duration = Duration::from_secs(120);

/// What an [`AnalysisJob`] found.
pub enum Answer {
    Identity(Identity),
    /// In words, and the ancestor if one was found.
    Ancestry(String, Option<Box<Scene>>),
    Refusal(String),
}

/// A question about some cells, and its answer once that is in.
pub struct AnalysisJob {
    pub query: Query,
    /// What was asked about, such as `The selection at generation 4`.
    pub subject: String,
    pub answer: Option<Answer>,
    /// The change in the history that the cells followed. After another, the answer is stale.
    pub record: u64,
    task: Option<Task<anyhow::Result<Answer>>>,
}

impl AnalysisJob {
    pub(super) fn start(query: Query, Subject { scene, description, record }: Subject) -> Self {
        let task = Task::spawn("analyse", move |progress| Ok(answer(query, scene, progress)?));
        Self { query, subject: description, answer: None, record, task: Some(task) }
    }

    pub(super) fn take_answer(&mut self) {
        if let Some(task) = self.task.take_if(|task| task.is_finished()) {
            self.answer = Some(task.outcome().unwrap_or_else(|it| Answer::Refusal(it.to_string())));
        }
    }

    pub(super) fn ancestor(&self) -> Option<&Scene> {
        match &self.answer {
            Some(Answer::Ancestry(_, scene)) => scene.as_deref(),
            _ => None,
        }
    }
}

fn answer(query: Query, scene: Scene, progress: &Progress) -> Result<Answer, AnalysisError> {
    let depth = match query {
        Query::Identity => return identify(&scene, None, progress).map(Answer::Identity),
        Query::Parent => 1,
        Query::Grandparent => 2,
    };
    let (question, deadline) =
        (Question::new(scene, depth)?, Some(Instant::now() + TIME_FOR_ANCESTORS));
    let ancestry = find_ancestor(&question, deadline, progress)?;
    let words = question.explain(&ancestry, deadline, progress)?;
    let Ancestry::Found(cells) = ancestry else { return Ok(Answer::Ancestry(words, None)) };
    let Question { grid, rule, generation, .. } = question;
    let ancestor = Scene { grid, rule, start: Start::of_cells(cells, generation) };
    Ok(Answer::Ancestry(words, Some(Box::new(ancestor))))
}
