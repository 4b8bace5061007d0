//! Drives the workbench through its commands, with no window.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::prelude::*;

use crate::harness::launch_of;
use crate::support::gpu;
use crate::x_server::eventually;

pub struct Driver {
    pub app: Workbench,
    clock: Instant,
}

pub fn launch(document: Document, memory_limit: MemoryLimit, desktop: Desktop) -> Workbench {
    launch_on(&gpu(), document, memory_limit, desktop)
}

pub fn launch_on(
    gpu: &Gpu,
    document: Document,
    memory_limit: MemoryLimit,
    desktop: Desktop,
) -> Workbench {
    Workbench::new(gpu, launch_of(document, memory_limit, desktop))
}

pub fn rect(x: i64, y: i64, width: u64, height: u64) -> Rect {
    Rect { top_left: Point::new(x, y), size: Size::new(width, height) }
}

impl Driver {
    /// On a paused soup, under a rule with a grid such as `Life:T40,30`.
    pub fn on_soup(rule: &str) -> Self {
        Self::on_device(&gpu(), rule)
    }

    /// The same on a device that the test has prepared.
    pub fn on_device(gpu: &Gpu, rule: &str) -> Self {
        let RuleAndGrid { rule, grid } = rule.parse().unwrap();
        let overrides = Overrides { rule: Some(rule), grid, ..Overrides::default() };
        let soup = Document::of_soup(Soup::default(), &overrides);
        Self::of(launch_on(gpu, soup, MemoryLimit::default(), Desktop::default()))
    }

    pub fn on_text(text: &str) -> Self {
        Self::keeping_in(text, None)
    }

    /// With a folder for the settings and unsaved work.
    pub fn keeping_in(text: &str, folder: Option<&Path>) -> Self {
        let document =
            Document::of_pattern(read(text.as_bytes()).unwrap(), None, &Overrides::default());
        let [config_folder, data_folder] = ["config", "data"].map(|it| Some(folder?.join(it)));
        Self::on(document.unwrap(), Desktop { config_folder, data_folder, ..Desktop::default() })
    }

    fn on(document: Document, desktop: Desktop) -> Self {
        Self::of(launch(document, MemoryLimit::default(), desktop))
    }

    pub fn of(app: Workbench) -> Self {
        let mut driver = Self { app, clock: Instant::now() };
        driver
            .apply(Command::SetViewSize { size: Offset::new(600.0, 400.0), pixels_per_point: 1.0 });
        driver
    }

    /// And waits for any stepping, replay, restoring or quitting that it asks for.
    pub fn apply(&mut self, command: impl Into<Command>) -> &mut Self {
        let command = command.into();
        self.app.apply(command.clone());
        if matches!(command, Command::Do(Action::Quit) | Command::File(FileCommand::Restore(_))) {
            eventually("the files", || {
                self.app.work(self.clock, Duration::ZERO);
                (!self.app.is_busy()).then_some(())
            });
        }
        self.settle()
    }

    fn settle(&mut self) -> &mut Self {
        while !self.app.live().playback().is_running() && self.app.has_work() {
            self.frame();
        }
        self.app.prepare_frame(0.0);
        self.app.finish_jobs();
        self
    }

    pub fn act(&mut self, action: Action) -> &mut Self {
        self.apply(Command::Do(action))
    }

    pub fn on_selection(&mut self, what: OnSelection) -> &mut Self {
        self.act(Action::Selection(what))
    }

    /// A tenth of a second goes by.
    pub fn frame(&mut self) {
        self.clock += Duration::from_millis(100);
        self.app.work(self.clock, Duration::from_millis(20));
        self.app.prepare_frame(0.1);
    }

    pub fn run_until(
        &mut self,
        what: &str,
        mut is_done: impl FnMut(&Workbench) -> bool,
    ) -> &mut Self {
        for _ in 0..5000 {
            if is_done(&self.app) {
                return self;
            }
            self.frame();
        }
        panic!("{what} never came; the notice is {:?}", self.notice());
    }

    /// Lets the files, the settings and any autosave be written.
    pub fn wait_for_files(&mut self) -> &mut Self {
        eventually("the files", || {
            (0..20).for_each(|_| self.frame());
            self.app.wait().is_none().then_some(())
        });
        self
    }

    /// Lets whatever is being read get to its tab.
    pub fn wait_for_tabs(&mut self) -> &mut Self {
        eventually("the tabs", || {
            self.app.work(self.clock, Duration::ZERO);
            (!self.app.is_opening()).then_some(())
        });
        self.settle()
    }

    /// What the window would offer to restore, newest first.
    pub fn offers(&mut self) -> Vec<Recoverable> {
        self.act(Action::Show(Dialog::Restore));
        self.app.modals.offers.list.iter().map(|offer| offer.source.clone()).collect()
    }

    pub fn restore_newest(&mut self) -> &mut Self {
        let newest = self.offers().into_iter().next().expect("nothing is offered");
        self.apply(FileCommand::Restore(newest))
    }

    /// Gives the confirmation's answer with this label.
    pub fn answer(&mut self, label: &str) -> &mut Self {
        let answers = &self.app.modals.confirmation.as_ref().expect("nothing is asked").answers;
        let (_, command) = answers.iter().find(|answer| answer.0 == label).unwrap().clone();
        self.apply(Command::CloseDialog).apply(command)
    }

    pub fn cells(&self) -> Cells {
        self.app.world().engine().cells().unwrap()
    }

    pub fn generation(&self) -> u64 {
        self.app.live().generation().saturating_u64()
    }

    pub fn notice(&self) -> String {
        self.app.notices.current.as_ref().map(|notice| notice.text.clone()).unwrap_or_default()
    }

    pub fn place_of(&self, cell: Point) -> Offset {
        let [one, next] = [cell, cell + Point::new(1, 1)].map(|it| self.app.camera().place_of(it));
        Offset::new((one.x + next.x) / 2.0, (one.y + next.y) / 2.0)
    }

    pub fn drag(&mut self, from: Point, to: Point) -> &mut Self {
        self.apply(Command::Pointer(Pointer::Press { place: self.place_of(from), shift: false }));
        self.apply(Command::Pointer(Pointer::Drag(self.place_of(to))));
        self.apply(Command::Pointer(Pointer::Release))
    }

    pub fn draw(&mut self, from: [i64; 2], to: [i64; 2]) -> &mut Self {
        self.act(Action::Use(Tool::Draw)).drag(from.into(), to.into())
    }

    pub fn select(&mut self, area: Rect) -> &mut Self {
        if self.app.selection().is_some() {
            self.on_selection(OnSelection::Deselect);
        }
        self.act(Action::Use(Tool::Select)).drag(area.top_left, area.bottom_right())
    }

    pub fn stamp(&mut self, text: &str, at: [i64; 2]) -> &mut Self {
        self.apply(Command::PasteText(text.to_owned())).drag(at.into(), at.into())
    }

    pub fn copied(&mut self) -> String {
        let Some(ClipboardRequest::Write(text)) = self.app.clipboard_request.take() else {
            panic!("no copy")
        };
        text
    }
}
