//! Asking questions about the cells, and following up their answers.

use super::workbench::{App, Outcome};
use super::{AnalysisJob, Answer};
use crate::analysis::census_in_words;
use crate::app::Query;
use crate::format;
use crate::grid::{Cells, Rect};
use crate::session::{Reply, Request, Scope, Subject};

const GLIDER: &str = "xq4_153";
/// An object is shown with at least so many cells across the view.
const CELLS_AROUND_AN_OBJECT: u64 = 96;

impl App {
    /// What is fired is the pattern in hand, or else a glider.
    pub(super) fn analyse(&mut self, query: Query) -> Outcome {
        // The places of a census hold only for its own generation.
        if query == Query::Census {
            self.request(Request::Stop);
        }
        match self.tools.paste.take_if(|_| query == Query::Collisions) {
            Some(ship) => self.ask_about(query, ship.cells.clone()),
            None => self.ask_about(query, format::read(GLIDER.as_bytes())?.cells),
        }
        Ok(())
    }

    /// Fires the ship with this apgcode at the last target.
    pub(super) fn fire(&mut self, apgcode: &str) -> Outcome {
        let ship = format::read(apgcode.as_bytes())?.cells;
        let Some(job) = &mut self.showing.analysis else { return Ok(()) };
        if let Some(target) = job.target.take() {
            *job = AnalysisJob::start(
                Query::Collisions,
                Subject { record: job.record, ..target },
                ship,
            );
        }
        Ok(())
    }

    fn ask_about(&mut self, query: Query, ship: Cells) {
        let may_isolate = matches!(query, Query::Identity | Query::Collisions);
        self.ask(
            Request::Subject { scope: Scope::Selection, may_isolate },
            move |app, tab, reply| {
                if let (Reply::Subject(subject), true) = (reply, tab == app.tabs.active().id) {
                    app.showing.analysis = Some(AnalysisJob::start(query, *subject, ship));
                }
                Ok(())
            },
        );
    }

    /// Takes in an answer that is ready, and asks a pinned question again if the cells have changed.
    pub(super) fn follow_analysis(&mut self) {
        let (record, is_calm) =
            (self.status().record, !self.has_jobs() && !self.tools.is_in_gesture());
        let Some(job) = &mut self.showing.analysis else { return };
        job.take_answer();
        if !job.is_pinned || job.record == record || !is_calm {
            return;
        }
        job.record = record;
        let request = Request::Subject { scope: job.scope, may_isolate: true };
        self.ask(request, |app, _, reply| {
            match (app.showing.analysis.as_mut().filter(|job| job.is_pinned), reply) {
                (Some(job), Reply::Subject(subject)) => {
                    let (answer, query) = (job.answer.take(), job.query);
                    *job = AnalysisJob::start(query, *subject, Cells::default());
                    (job.answer, job.is_pinned) = (answer, true);
                }
                (Some(job), _) => job.refuse("there are no live cells"),
                (None, _) => {}
            }
            Ok(())
        });
    }

    pub(super) fn visit_next_object(&mut self, code: String) {
        if let Some(place) = self.showing.analysis.as_mut().and_then(|job| job.mark_next(code)) {
            let place = Rect { top_left: self.status().grid.wrapped(place.top_left), ..place };
            self.tabs
                .active_mut()
                .camera_by_hand()
                .frame_cells(Some(place.into()), CELLS_AROUND_AN_OBJECT);
        }
    }

    /// The list stays, for the next to be opened from.
    pub(super) fn open_reaction(&mut self, index: usize) {
        let Some(job) = self.showing.analysis.take() else { return };
        let Some(Answer::Collisions(table, reactions)) = &job.answer else { return };
        let Some((reaction, _)) = reactions.get(index) else { return };
        let name = format!("Collision: {}", census_in_words(*table, &reaction.census));
        self.open_find(name, *table, reaction.collisions[0].clone(), move |app| {
            let mut job = job;
            job.record = app.status().record;
            app.showing.analysis = Some(job);
        });
    }

    pub(super) fn open_ancestor(&mut self) {
        let Some(scene) = self.showing.analysis.as_ref().and_then(AnalysisJob::ancestor) else {
            return;
        };
        self.ask(Request::Adopt(scene.clone().into()), |app, _, _| {
            if app.notices.current.is_none() {
                app.notices.mention("step forward to get the pattern back");
            }
            Ok(())
        });
    }
}
