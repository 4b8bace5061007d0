//! The workbench's start, the work that it does unasked, and its end.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::pictures::RenderState;
use super::workbench::{App, Exit, Files, Outcome, Showing};
use super::{Explorer, SearchTab, Slide, Tab, explorer};
use crate::app::files::{
    Desktop, LastTabs, Paths, Recovery, ScriptFolders, StoredDocument, StoredTab, StoredView,
    TabSource,
};
use crate::app::settings::SettingsFile;
use crate::app::worker::{Client, Worker};
use crate::app::{Action, Command, Dialog, FileCommand};
use crate::engine::{EngineChoice, EngineFactory, MemoryLimit};
use crate::gpu::{Gpu, GpuError};
use crate::script::{Program, is_script};
use crate::session::{Opening, Request, Speed, Tone};
use crate::world::{Origin, Overrides};

/// How often a background task is looked in on.
const POLL_TIME: Duration = Duration::from_millis(10);
/// A tab that has no file, and more cells than this, would hold up quitting to be stored.
const MAX_STORED_TAB_BYTES: u64 = 8 << 20;

/// What the window opens on.
pub struct Launch {
    /// A tab for each, with what to call it in an error. There must be one.
    pub openings: Vec<(String, Opening)>,
    /// Files that need an answer from the user first, such as which colour of a picture is alive.
    pub unread: Vec<Origin>,
    pub engine: EngineChoice,
    pub memory_limit: MemoryLimit,
    pub speed: Option<Speed>,
    pub paused: bool,
    pub desktop: Desktop,
}

impl App {
    /// Also returns its worker, which has loaded the first tabs and has no thread yet.
    pub fn new(gpu: &Gpu, launch: Launch) -> anyhow::Result<(Self, Worker)> {
        let Launch { openings, unread, engine, memory_limit, speed, paused, desktop } = launch;
        let (client, mut worker) =
            Client::new(EngineFactory { gpu: Some(gpu.clone()), limit: memory_limit });
        let (settings_file, trouble) = SettingsFile::load(desktop.config_folder.as_deref());
        let (tabs, tools, modals, notices, reads, writes) = Default::default();
        let mut app = Self {
            tabs,
            tools,
            settings: settings_file.settings().clone(),
            showing: Showing { panel: true, differences: true, ..Showing::default() },
            modals,
            notices,
            files: Files {
                paths: Paths::new(&desktop),
                reads,
                writes,
                recovery: Recovery::new(desktop.data_folder.clone()),
                last_tabs: LastTabs::load(desktop.data_folder.as_deref()),
                settings: settings_file,
                searches: desktop.data_folder.as_ref().map(|it| it.join("searches")),
                golly_patterns: desktop.golly_patterns.clone(),
                scripts: ScriptFolders::of(&desktop),
                waiting: Vec::new(),
            },
            render: RenderState::new(gpu, 1.0)?,
            recording: None,
            search: None,
            scripts: Default::default(),
            clipboard_request: None,
            client,
            engine,
            memory_limit,
            exit: Exit::No,
        };
        for (name, opening) in openings {
            app.open_tab(name, opening, move |app, _| {
                speed.into_iter().for_each(|speed| app.request(Request::SetSpeed(speed)));
                app.request(if paused { Request::Stop } else { Request::Run });
                Ok(())
            });
            app.finish_jobs(&mut worker)?;
        }
        app.activate(app.tabs.all()[0].id);
        app.finish_jobs(&mut worker)?;
        trouble.into_iter().for_each(|trouble| app.notices.tell(Tone::Error, trouble));
        gpu.fallback.iter().for_each(|why| app.notices.inform(why.clone()));
        let has_work = app.offer_to_restore();
        app.greet(desktop.config_folder.is_some() && !has_work);
        for origin in unread {
            match is_script(&origin.path) {
                true => app.offer_to_run(Program::File(origin.path)),
                false => app.open_file(origin, |_, _| Ok(())),
            }
        }
        app.subscribe();
        Ok((app, worker))
    }

    fn finish_jobs(&mut self, worker: &mut Worker) -> Outcome {
        while self.has_jobs() {
            worker.do_jobs();
            while let Some((update, then)) = self.client.receive(Duration::ZERO) {
                self.take_update(update, then)?;
            }
        }
        Ok(())
    }

    /// Offers the last tabs, or once the tour, but neither to someone who came for a pattern.
    fn greet(&mut self, may_offer_tour: bool) {
        if !self.status().is_soup || self.notices.current.is_some() {
            return;
        }
        let text = match self.files.last_tabs.tabs.len() {
            0 if may_offer_tour && !std::mem::replace(&mut self.settings.tour_offered, true) => {
                let text = "new to Life? A short tour shows its rules and its creatures";
                return self.notices.offer(text, "Take the tour", Command::Do(Action::Tour));
            }
            0 => return,
            1 => "last time, a pattern was open".to_owned(),
            count => format!("last time, {count} tabs were open"),
        };
        self.notices.offer(&text, "Reopen", Command::Do(Action::ReopenTabs));
    }

    /// Takes in what the worker and the background tasks have finished, and writes what is due.
    /// Returns whether there is something new to show.
    pub fn update(&mut self, now: Instant) -> bool {
        let asides = |app: &Self| {
            let is_analysing = app.showing.analysis.as_ref().map(|job| job.is_working());
            let notice = app.notices.current.as_ref().map(|notice| notice.text.clone());
            let explorer = app.modals.explorer.as_ref().map(Explorer::news);
            (
                is_analysing,
                notice,
                explorer,
                app.modals.offers.progress(),
                app.files.paths.has_system_dialog(),
                app.exit,
            )
        };
        let known = asides(self);
        let mut has_news = self.receive(Duration::ZERO) | self.follow_writes(false);
        while let Some(sequel) = self.files.reads.take_ended() {
            let outcome = sequel.map_err(Into::into).and_then(|sequel| sequel(self));
            self.notices.report(outcome.inspect_err(|_| self.files.waiting.clear()));
            has_news = true;
        }
        if let Some((purpose, path)) = self.files.paths.take_choice() {
            self.apply(FileCommand::for_path(purpose, path).into());
        }
        if !self.is_opening() {
            std::mem::take(&mut self.files.waiting).into_iter().for_each(|it| self.apply(it));
        }
        self.follow_analysis();
        has_news |= self.follow_search(now) | self.follow_script();
        has_news |= self.modals.slide.as_mut().is_some_and(Slide::follow);
        self.modals.offers.take_previews();
        let explored = self.modals.explorer.as_mut().map_or(Ok(()), |explorer| explorer.work(now));
        let recorded = self.record_frame().inspect_err(|_| self.finish_recording());
        self.notices.report(explored.and(recorded));

        let Files { settings, recovery, .. } = &mut self.files;
        self.notices.report_once(
            settings.write_if_due(&self.settings, now).context("could not save the settings"),
        );
        self.notices.report_once(
            recovery.work(now, self.tools.is_in_gesture()).context("could not autosave"),
        );
        if self.exit == Exit::Soon && !self.has_jobs() && self.files.writes.under_way().is_none() {
            self.quit_if_safe();
        }
        has_news || asides(self) != known
    }

    /// How long after the last call [`Self::update`] has something to do, even if the worker sends
    /// nothing; none if it never will.
    pub fn wait(&self) -> Option<Duration> {
        let is_analysing = self.showing.analysis.as_ref().is_some_and(|job| job.is_working());
        let has_tasks = self.is_busy()
            || is_analysing
            || self.recording.is_some()
            || self.scripts.run.is_some()
            || self.modals.slide.as_ref().is_some_and(Slide::is_working)
            || self.modals.offers.progress().is_some()
            || self.exit == Exit::Soon;
        let waits = [
            has_tasks.then_some(POLL_TIME),
            self.modals.explorer.as_ref().map(|_| explorer::FRAME_TIME),
            self.files.settings.wait(&self.settings),
            self.files.recovery.wait(),
            self.search.as_ref().and_then(SearchTab::wait),
        ];
        waits.into_iter().flatten().min()
    }

    /// Starts to let go of a device that has failed. The worker and any writes do so in their own time.
    pub fn leave_device(&mut self) {
        self.finish_recording();
        self.modals.close(Dialog::Slide);
        self.render.leave_device();
        self.tabs.iter_mut().for_each(|tab| tab.frame.textures = [None, None]);
        self.client.leave_device();
    }

    /// Carries on with this device in place of the one left, with every tab's cells, history and undo.
    pub fn move_to(&mut self, gpu: &Gpu) -> Result<(), GpuError> {
        self.render = RenderState::new(gpu, self.render.pixels_per_point)?;
        self.client.replace_device(gpu);
        let moved = gpu.fallback.as_ref().map_or(String::new(), |why| format!(", {why}"));
        self.notices.inform(format!(
            "the graphics device failed and was restarted{moved}; no cells were lost"
        ));
        Ok(())
    }

    pub fn wants_to_quit(&self) -> bool {
        self.exit == Exit::Now
    }

    pub fn has_lost_worker(&self) -> bool {
        self.client.has_lost_worker
    }

    pub(super) fn keep_draft_notes(&mut self) {
        if let Some(notes) = self.modals.draft_notes.take() {
            self.set_notes(notes);
        }
    }

    /// Sends the worker whatever the user has left half done. However the window ends, call this and
    /// let the jobs finish before dropping it.
    pub fn wind_up(&mut self) {
        self.abandon_script();
        self.finish_recording();
        self.end_gesture();
        self.keep_draft_notes();
        self.files.reads.cancel_all();
        // Its reply has the newest status, which is the one to keep.
        self.request(Request::Stop);
    }

    /// It happens once the jobs and the writes under way have ended well.
    pub(super) fn quit(&mut self) {
        self.wind_up();
        self.exit = Exit::Soon;
    }

    pub(super) fn quit_anyway(&mut self) {
        self.exit = Exit::Now;
    }

    /// Quits if the next window can offer all unsaved work back, and otherwise asks.
    fn quit_if_safe(&mut self) {
        self.exit = Exit::No;
        let Err(error) = self.files.recovery.flush() else { return self.quit_anyway() };
        let modified = self.tabs.shown().chain(self.tabs.all()).find(|tab| tab.is_modified());
        let rescue = match modified.map(|tab| tab.id) {
            Some(id) => {
                self.activate(id);
                ("Save…", Action::SaveAs)
            }
            None => ("Show the work", Action::Show(Dialog::Restore)),
        };
        self.modals.confirm(
            "Quit and lose unsaved work?",
            format!("It could not be kept for the next start: {error:#}."),
            vec![(rescue.0, Command::Do(rescue.1)), ("Discard and quit", Command::QuitAnyway)],
        );
    }

    /// A lone soup is what the next window opens on anyway.
    fn tabs_to_keep(&self) -> Vec<StoredTab> {
        let is_lone_soup =
            |tab: &Tab| self.tabs.all().len() == 1 && tab.status().is_soup && !tab.is_modified();
        let stored = |tab: &Tab| {
            let camera = if self.tabs.is_shown(tab.id) { self.camera() } else { &tab.camera };
            let (status, sight) = (tab.status(), camera.sightline());
            let file = status
                .origin()
                .filter(|it| it.overrides == Overrides::default() && it.path.to_str().is_some());
            let source = match file {
                _ if tab.is_modified() => TabSource::Autosave(self.files.recovery.path_of(tab.id)?),
                Some(origin) => {
                    TabSource::File { path: origin.path, generation: status.generation.clone() }
                }
                None if status.work.history.bookmark.start_bytes() > MAX_STORED_TAB_BYTES => {
                    return None;
                }
                None => TabSource::History(Box::new(StoredDocument::new(&status.work).ok()?)),
            };
            let (centre, fractions) = (sight.centre, sight.fractions);
            let view = StoredView { centre, fractions, points_per_cell: sight.points_per_cell };
            Some(StoredTab { source, view, is_active: tab.id == self.tabs.active().id })
        };
        self.tabs
            .all()
            .iter()
            .filter(|tab| !tab.is_blank() && !is_lone_soup(tab))
            .filter_map(stored)
            .collect()
    }
}

impl Drop for App {
    /// However the window ends, it writes what it can.
    fn drop(&mut self) {
        if self.tabs.all().is_empty() {
            return;
        }
        self.notices.clear();
        self.follow_writes(true);
        let failed_save =
            self.notices.current.take().filter(|it| it.tone == Tone::Error).map(|it| it.text);
        let recovery = &mut self.files.recovery;
        let autosave = if recovery.has_folder() { recovery.flush() } else { Ok(()) };
        // The list is a convenience, and its work is safe without it.
        self.files.last_tabs.save(self.tabs_to_keep()).ok();
        let settings =
            self.files.settings.write(&self.settings).context("could not save the settings");
        let errors = [autosave.context("could not autosave"), settings, self.close_search()]
            .into_iter()
            .filter_map(Result::err);
        for error in failed_save.into_iter().chain(errors.map(|error| format!("{error:#}"))) {
            // After SIGHUP there may be no terminal.
            writeln!(io::stderr(), "error: {error}").ok();
        }
    }
}
