//! Forum posts: showing a pattern as its commands ask, labelling it, and copying it with its view.

use anyhow::{Context, bail, ensure};

use super::LabelDraft;
use super::workbench::{App, ClipboardRequest, Outcome};
use crate::analysis::{Identity, identify};
use crate::app::Dialog;
use crate::app::worker::TabId;
use crate::format::viewer::{Change, LabelEdit, Pace, Viewer, view_origin, with_change, with_view};
use crate::format::{Notes, Snapshot, forum_text};
use crate::grid::{BigPoint, BigRect, Edge, Point, Velocity};
use crate::number::BigCount;
use crate::rule::RuleAndGrid;
use crate::session::{Reply, Request, Scope, Speed, Subject};
use crate::view::Tracking;
use crate::words::grouped;
use crate::world::Scene;

/// Far more than any forum takes in a post.
const MAX_CELLS_IN_A_POST: u64 = 1_000_000;

impl App {
    /// For the active tab, whose document has just been opened with its cells in this box.
    pub(super) fn obey_viewer(&mut self, bounds: Option<BigRect>) {
        let viewer = self.status().state.viewer.clone();
        self.tabs.active_mut().stage_viewer(bounds);
        if viewer.pace.is_some() || viewer.autostart {
            self.request(Request::ObeyViewer);
        }
        if let Some(keyword) = viewer.fault.as_ref().filter(|_| self.notices.current.is_none()) {
            let text = format!("the comments' {keyword} command makes no sense, and was ignored");
            self.notices.mention(&text);
        }
    }

    /// Identifies the selection, or else the whole, with no card to show for it.
    fn with_identity(
        &mut self,
        then: impl FnOnce(&mut Self, TabId, Identity, BigCount) -> Outcome + Send + 'static,
    ) {
        self.notices.clear();
        let request = Request::Subject { scope: Scope::Selection, may_isolate: true };
        self.ask(request, |app, tab, reply| {
            let Reply::Subject(subject) = reply else { return Ok(()) };
            let generation = subject.scene.start.generation.clone();
            app.files.reads.start(
                "Identifying".to_owned(),
                move |progress| identify(&subject.scene, None, progress),
                move |app, identity| then(app, tab, identity?, generation),
            );
            Ok(())
        });
    }

    pub(super) fn copy_apgcode(&mut self) {
        self.with_identity(|app, _, identity, _| {
            let Some(code) = &identity.apgcode else {
                bail!(
                    "only a small still life, oscillator or spaceship has an apgcode ({})",
                    verdict(&identity)
                )
            };
            app.notices.mention(&format!("copied {}", String::from_iter(code.chars().take(60))));
            app.clipboard_request = Some(ClipboardRequest::Write(code.clone()));
            Ok(())
        });
    }

    /// The ship comes to rest where it was when this was asked.
    pub(super) fn track_ship(&mut self) {
        let start = self.status().start_id;
        self.with_identity(move |app, tab, identity, generation| {
            let Some(motion) = identity.motion.filter(|motion| motion.moves()) else {
                bail!("there is no speed to move at; select one ship ({})", verdict(&identity))
            };
            let velocity = Velocity::new(motion.shift, motion.period);
            if let Some(tab) = app.tabs.get_mut(tab).filter(|it| it.status().start_id == start) {
                tab.set_tracking(Some(Tracking { velocity, generation }));
                let speed = motion.speed().unwrap_or_default();
                app.notices.mention(&format!("the view moves at {speed}"));
            }
            app.subscribe();
            Ok(())
        });
    }

    /// Of the selection, or else the whole.
    pub(super) fn copy_for_forum(&mut self) {
        let request = Request::Subject { scope: Scope::Selection, may_isolate: false };
        self.ask(request, |app, tab, reply| {
            if let (Reply::Subject(subject), true) = (reply, tab == app.tabs.active().id) {
                let text = app.post_of(*subject).context("could not copy")?;
                app.clipboard_request = Some(ClipboardRequest::Write(text));
                app.notices.mention("copied as RLE, with this view and speed");
            }
            Ok(())
        });
    }

    fn post_of(&self, subject: Subject) -> anyhow::Result<String> {
        let (Scene { grid, rule, start }, status) = (subject.scene, self.status());
        ensure!(
            start.drawn.population() <= MAX_CELLS_IN_A_POST,
            "a post may have up to {} cells; save a file to attach",
            grouped(MAX_CELLS_IN_A_POST)
        );
        let bounds = start.drawn.bounds().context("there are no live cells")?;
        let is_open = grid.edge() == Edge::Open;
        let shift = if is_open { Point::ORIGIN - bounds.top_left } else { Point::ORIGIN };
        let change = Change { generations: status.age(), shift, ..Change::default() };
        let comments = with_change(&status.state.notes.comments, change);
        let view = self.present_view(view_origin(grid, bounds.size) - shift);
        let notes =
            Notes { comments: with_view(&comments, &view), ..Notes::clone(&status.state.notes) };
        // Under B0, the cells of an odd generation would get another future at an even one.
        let is_out_of_step = rule.background(start.generation.parity()) != rule.background(0);
        let generation = if is_out_of_step { start.generation } else { BigCount::ZERO };
        let (cells, rule) = (start.drawn.translated(shift), RuleAndGrid { rule, grid: Some(grid) });
        Ok(forum_text(&Snapshot { cells: &cells, rule, generation: &generation, notes: &notes })?)
    }

    /// With its middle measured from this cell.
    fn present_view(&self, origin: Point) -> Viewer {
        let (tab, status, sight) = (self.tabs.active(), self.status(), self.camera().sightline());
        let away = (&sight.centre - &BigPoint::from(origin)).to_f64();
        let rate = match status.playback.speed {
            Speed::Limited(rate) => rate,
            Speed::FlatOut | Speed::Hyperspeed => f64::INFINITY,
        };
        Viewer {
            zoom: Some(sight.points_per_cell),
            centre: [0, 1].map(|axis| Some(away[axis] + sight.fractions[axis])),
            pace: Some(Pace::nearest(rate, status.playback.step_size().saturating_u64())),
            autostart: status.playback.is_running(),
            loop_after: status.state.viewer.loop_after.filter(|_| status.loops),
            track: tab.tracking().map(|it| it.velocity),
            grid_lines: self.look().grid_lines.then_some(true),
            ..Viewer::default()
        }
    }

    /// Asks for the text of a label at the pointer, or else at the middle of the view.
    pub(super) fn begin_label(&mut self) {
        let (tab, status) = (self.tabs.active(), self.status());
        let cell = status.grid.wrapped(tab.camera.cell_at(self.tools.place.unwrap_or_default()));
        let velocity = tab.tracking().map(|it| it.velocity).unwrap_or_default();
        let at_start =
            |axis: usize| cell.coordinates()[axis] as f64 - velocity.to_f64()[axis] * status.age();
        let (cell, zoom) = ([0, 1].map(at_start), tab.camera.points_per_cell());
        self.open_label(LabelDraft::New { cell, zoom, velocity });
    }

    pub(super) fn open_label(&mut self, draft: LabelDraft) {
        self.modals.show(Some(Dialog::Label));
        self.modals.label = Some(draft);
    }

    pub(super) fn edit_label(&mut self, edit: LabelEdit) {
        self.modals.close(Dialog::Label);
        self.showing.hides_labels = false;
        self.request(Request::EditLabel(edit));
    }
}

fn verdict(identity: &Identity) -> String {
    format!("identified as: {}", identity.headline())
}
