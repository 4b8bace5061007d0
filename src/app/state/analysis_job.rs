//! Asking what the cells are, where they came from, or what a ship does to them. The answer is worked out
//! in the background.

use std::time::{Duration, Instant};

use crate::analysis::{
    AnalysisError, Ancestry, Census, Identity, Question, Reaction, collide, envelope,
    find_ancestor, identify, searchable,
};
use crate::app::Query;
use crate::grid::{Cells, Rect};
use crate::library::{THUMBNAIL_DOTS, Thumbnail};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::rule::Table;
use crate::session::{Scope, Subject};
use crate::task::Task;
use crate::world::{Scene, Start};

const TIME_FOR_ANCESTORS: Duration = Duration::from_secs(120);
/// For what neither settles nor repeats.
const USUAL_ENVELOPE: u64 = 500;

/// What an [`AnalysisJob`] found.
pub enum Answer {
    /// With the cells that were ever alive on the way, where they are in the world.
    Identity(Identity, Cells),
    /// In words, and the ancestor if one was found.
    Ancestry(String, Option<Box<Scene>>),
    Census(Table, Census),
    /// Each with a picture of its ash.
    Collisions(Table, Vec<(Reaction, Thumbnail)>),
    Refusal(String),
}

/// A question about some cells, and its answer once that is in.
pub struct AnalysisJob {
    pub query: Query,
    /// What was asked about, such as `The selection at generation 4`.
    pub subject: String,
    pub(super) scope: Scope,
    pub generation: BigCount,
    /// While it is asked again, a pinned question keeps its last answer.
    pub answer: Option<Answer>,
    /// The change in the history that the cells followed. After another, the answer is stale.
    pub record: u64,
    /// Whether it is asked again after each change.
    pub is_pinned: bool,
    /// The object of a census that is marked, and which of its places is in view.
    pub marked: Option<(String, usize)>,
    /// Of a question about collisions, for another ship to be fired at.
    pub(super) target: Option<Subject>,
    task: Option<Task<anyhow::Result<Answer>>>,
}

impl AnalysisJob {
    /// The ship is for a question about collisions.
    pub(super) fn start(query: Query, subject: Subject, ship: Cells) -> Self {
        let Subject { scope, record, .. } = subject;
        let (description, generation) =
            (subject.description.clone(), subject.scene.start.generation.clone());
        let target = (query == Query::Collisions).then(|| subject.clone());
        let task =
            Task::spawn("analyse", move |progress| Ok(answer(query, subject, &ship, progress)?));
        Self {
            query,
            subject: description,
            scope,
            generation,
            answer: None,
            record,
            is_pinned: false,
            marked: None,
            target,
            task: Some(task),
        }
    }

    pub fn is_working(&self) -> bool {
        self.task.is_some()
    }

    pub(super) fn take_answer(&mut self) {
        if let Some(task) = self.task.take_if(|task| task.is_finished()) {
            self.answer = Some(task.outcome().unwrap_or_else(|it| Answer::Refusal(it.to_string())));
        }
    }

    pub(super) fn refuse(&mut self, why: &str) {
        (self.task, self.answer) = (None, Some(Answer::Refusal(why.to_owned())));
    }

    pub(super) fn ancestor(&self) -> Option<&Scene> {
        match &self.answer {
            Some(Answer::Ancestry(_, scene)) => scene.as_deref(),
            _ => None,
        }
    }

    /// Those of the marked object, and the number of the one in view.
    pub fn marked_places(&self) -> Option<(&[Rect], usize)> {
        let (Answer::Census(_, census), (code, index)) =
            (self.answer.as_ref()?, self.marked.as_ref()?)
        else {
            return None;
        };
        Some((&census.objects.get(code.as_str())?.places, *index))
    }

    /// Marks an object, or if it is marked goes on to the next of its kind. Returns that one's place.
    pub(super) fn mark_next(&mut self, code: String) -> Option<Rect> {
        let is_same = self.marked.as_ref().is_some_and(|marked| marked.0 == code);
        let next = self
            .marked_places()
            .filter(|_| is_same)
            .map_or(0, |(all, index)| (index + 1) % all.len());
        self.marked = Some((code, next));
        self.marked_places().map(|(all, index)| all[index])
    }
}

fn answer(
    query: Query,
    subject: Subject,
    ship: &Cells,
    progress: &Progress,
) -> Result<Answer, AnalysisError> {
    let Subject { scene, offset, .. } = subject;
    Ok(match query {
        Query::Identity => {
            let identity = identify(&scene, None, progress)?;
            let period = identity.motion.map(|motion| motion.period);
            let generations = identity.lifespan.or(period).unwrap_or(USUAL_ENVELOPE).max(1);
            Answer::Identity(
                identity,
                envelope(&scene, generations).unwrap_or_default().translated(offset),
            )
        }
        Query::Census => Answer::Census(searchable(&scene.rule)?, Census::take(&scene, progress)?),
        Query::Collisions => {
            let with_picture = |it: Reaction| (Thumbnail::of(&it.ash, THUMBNAIL_DOTS), it);
            let reactions = collide(&scene, ship, progress)?.into_iter().map(with_picture);
            Answer::Collisions(
                searchable(&scene.rule)?,
                reactions.map(|(picture, it)| (it, picture)).collect(),
            )
        }
        Query::Parent => ancestry(scene, 1, progress)?,
        Query::Grandparent => ancestry(scene, 2, progress)?,
    })
}

fn ancestry(scene: Scene, depth: u64, progress: &Progress) -> Result<Answer, AnalysisError> {
    let (question, deadline) =
        (Question::new(scene, depth)?, Some(Instant::now() + TIME_FOR_ANCESTORS));
    let ancestry = find_ancestor(&question, deadline, progress)?;
    let words = question.explain(&ancestry, deadline, progress)?;
    let Ancestry::Found(cells) = ancestry else { return Ok(Answer::Ancestry(words, None)) };
    let Question { grid, rule, generation, .. } = question;
    let ancestor = Scene { grid, rule, start: Start::of_cells(cells, generation) };
    Ok(Answer::Ancestry(words, Some(Box::new(ancestor))))
}
