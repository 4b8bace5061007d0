//! Opening, closing, switching and pairing tabs, and changing a tab's engine.

use anyhow::Context;

use super::workbench::{App, Outcome};
use crate::app::worker::{Order, TabId};
use crate::app::{ScriptCommand, Tool};
use crate::engine::EngineChoice;
use crate::format::Notes;
use crate::grid::{Cells, Grid};
use crate::rule::{Rule, Table};
use crate::script::Program;
use crate::session::{Opening, Reply, Request, SavedCells, Speed};
use crate::world::{Document, Scene, Start};

impl App {
    /// Asks for a new tab, and shows it once it is there. `then` comes after that.
    pub(super) fn open_tab(
        &mut self,
        name: String,
        opening: Opening,
        then: impl FnOnce(&mut Self, TabId) -> Outcome + 'static,
    ) {
        let entry = if let Opening::Document(_, entry) = opening { entry } else { None };
        let is_stored = matches!(opening, Opening::Stored(_));
        let (label, id) = (format!("Opening {name}"), self.tabs.new_id());
        let opened = move |app: &mut Self, id, outcome: Result<Reply, _>| {
            let reply = outcome.inspect_err(|_| app.files.waiting.clear());
            let reply = reply.with_context(|| format!("could not open {name}"))?;
            let bounds = if let Reply::Started(bounds) = reply { bounds } else { None };
            if let Some(tab) = app.tabs.get_mut(id) {
                match entry {
                    Some(entry) => tab.stage(entry, bounds.clone()),
                    None if is_stored => tab.fit(),
                    None => tab.camera.frame_cells(bounds.clone(), 0),
                }
            }
            // Hyperspeed would run a new pattern out of sight at once.
            let speed = Some(app.status().own_speed)
                .filter(|&it| it != Speed::Hyperspeed)
                .unwrap_or_default();
            app.introduce(id);
            app.show_search(false);
            app.activate(id);
            if entry.is_none() {
                app.request(Request::SetSpeed(speed));
            }
            if !is_stored {
                app.obey_viewer(bounds);
            }
            then(app, id)
        };
        self.client.send(id, Order::Open(opening, self.engine), Some(label), Box::new(opened));
    }

    /// Notes a tab's file among the recent ones, and shows what it has to say.
    pub(super) fn introduce(&mut self, id: TabId) {
        let Some(tab) = self.tabs.get_mut(id) else { return };
        if let Some(origin) = tab.status().origin() {
            self.files.paths.remember(&origin.path);
            let state = &tab.status().state;
            tab.shows_notes = state.notes.author.is_some() || !state.viewer.prose.is_empty();
            // The notice is the reader's warning that the script was not run.
            if let Some((notice, script)) =
                self.notices.current.as_mut().zip(Program::in_bundle(&origin.path))
            {
                notice.offer = Some(("Run it".to_owned(), ScriptCommand::Run(script).into()));
            }
        }
    }

    /// On the open plane, if the rule allows that.
    fn empty_document(&self) -> Opening {
        let rule = self.status().rule.clone();
        let grid = if rule.needs_bounds() { Grid::TORUS } else { Grid::OPEN };
        untitled(Scene { grid, rule, start: Start::default() }, Notes::default(), false)
    }

    pub(super) fn new_tab(&mut self) {
        self.notices.clear();
        self.open_tab("a new tab".to_owned(), self.empty_document(), |app, _| {
            app.tools.tool = Tool::Draw;
            app.tabs.active_mut().zoom_to_draw();
            Ok(())
        });
    }

    /// Opens cells that a search or a question has found, on the open plane.
    pub(super) fn open_find(
        &mut self,
        name: String,
        table: Table,
        cells: Cells,
        then: impl FnOnce(&mut Self) + 'static,
    ) {
        let scene = Scene {
            grid: Grid::OPEN,
            rule: Rule::of_table(table),
            start: Start::of_cells(cells, 0),
        };
        let notes = Notes { name: Some(name.clone()), ..Notes::default() };
        self.notices.clear();
        self.open_tab(name, untitled(scene, notes, false), |app, _| {
            then(app);
            Ok(())
        });
    }

    pub(super) fn show_tab(&mut self, id: TabId) {
        self.show_search(false);
        if id != self.tabs.active().id {
            self.notices.clear();
            self.activate(id);
        }
    }

    /// The other side of a split takes over the clock.
    pub(super) fn activate(&mut self, id: TabId) {
        if id == self.tabs.active().id || self.tabs.get(id).is_none_or(|tab| tab.is_closing) {
            return;
        }
        self.end_gesture();
        self.finish_recording();
        self.keep_draft_notes();
        self.leave_document();
        self.files.paths.close_unless_opening();
        let is_partner = self.tabs.partner().is_some_and(|partner| partner.id == id);
        let playback = self.status().playback.clone();
        if is_partner {
            self.request(Request::Stop);
        }
        self.tabs.activate(id);
        self.subscribe();
        self.return_to_own_engine(id);
        if is_partner {
            self.request(Request::SetSpeed(playback.speed));
            self.request(Request::SetStepSize(playback.step_size().clone()));
            playback.is_running().then(|| self.request(Request::Run));
        }
    }

    /// A tab may have been moved to the CPU engine while it was in the background.
    fn return_to_own_engine(&mut self, id: TabId) {
        if let Some(tab) = self.tabs.get(id).filter(|tab| tab.status().engine.adapter.is_none()) {
            self.move_tab(id, tab.engine);
        }
    }

    fn move_tab(&mut self, id: TabId, choice: EngineChoice) {
        let moved = move |app: &mut Self, id, outcome: Result<Reply, _>| {
            let Some(tab) = app.tabs.get_mut(id) else { return Ok(()) };
            match outcome {
                Ok(_) => tab.engine = choice,
                // It could not go back to its own.
                Err(_) if choice == tab.engine => tab.engine = EngineChoice::Cpu,
                Err(_) => {}
            }
            outcome.map(drop).context("the engine stays as it is")
        };
        self.client.send(
            id,
            Order::SetEngine(choice),
            Some("Changing engine".to_owned()),
            Box::new(moved),
        );
    }

    pub(super) fn set_engine(&mut self, choice: EngineChoice) {
        self.move_tab(self.tabs.active().id, choice);
    }

    /// Any unsaved work in it is put aside. The last tab gives way to an empty one.
    pub(super) fn close_tab(&mut self, id: TabId) {
        if self.tabs.get(id).is_none_or(|tab| tab.is_closing) {
            return;
        }
        let Some(successor) = self.tabs.successor(id) else {
            return self.open_tab("a new tab".to_owned(), self.empty_document(), move |app, _| {
                app.tabs.active_mut().zoom_to_draw();
                app.close_tab(id);
                Ok(())
            });
        };
        if id == self.tabs.active().id {
            self.activate(successor);
        }
        // The tab stays until its jobs are done, since the last of them may be an edit.
        let closed = |app: &mut Self, id, _| {
            app.tabs.remove(id);
            if app.files.recovery.put_aside(id) {
                app.mention_put_aside();
            }
            Ok(())
        };
        self.tabs.get_mut(id).into_iter().for_each(|tab| tab.is_closing = true);
        self.client.send(id, Order::Close, None, Box::new(closed));
    }

    /// Both sides are then the same number of generations past their starts.
    pub(super) fn show_beside(&mut self, other: Option<TabId>) {
        let Some(other) =
            other.and_then(|id| self.tabs.get(id)).filter(|it| it.id != self.tabs.active().id)
        else {
            return self.notices.mention("open a second tab first");
        };
        let (id, lead) =
            (other.id, other.status().span[0].signed() - self.status().span[0].signed());
        self.finish_recording();
        self.tabs.split_with(id, lead);
        self.subscribe();
        self.return_to_own_engine(id);
    }

    /// Copies the cells to a new tab under another rule, and puts that beside this one.
    pub(super) fn compare_rules(&mut self) {
        let name = format!("Copy of {}", self.tabs.active().name());
        self.ask(Request::Snapshot, |app, first, reply| {
            let (Reply::Snapshot(saved), Some(tab)) = (reply, app.tabs.get(first)) else {
                return Ok(());
            };
            let (SavedCells { cells, generation, .. }, status) = (*saved, tab.status());
            let rule = if status.rule == Rule::LIFE { "HighLife".parse()? } else { Rule::LIFE };
            let scene =
                Scene { grid: status.grid, rule, start: Start::of_cells(cells, generation) };
            let notes = Notes { name: Some(name.clone()), ..Notes::default() };
            app.open_tab(
                name,
                untitled(scene, notes, status.state.is_grid_chosen),
                move |app, second| {
                    app.activate(first);
                    app.tabs.split_with(second, 0.into());
                    app.activate(second);
                    app.notices.mention(
                        "the panel now sets the right side's rule; click a side to change that one",
                    );
                    Ok(())
                },
            );
            Ok(())
        });
    }
}

fn untitled(scene: Scene, notes: Notes, is_grid_chosen: bool) -> Opening {
    let document = Document { is_grid_chosen, notes, ..Document::untitled(scene) };
    Opening::Document(Box::new(document), None)
}
