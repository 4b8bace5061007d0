//! A script's thread, and its way to the window and the worker.

use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::LineKind;
use crate::app::state::workbench::{App, ClipboardRequest};
use crate::app::worker::{ScriptLine, TabId};
use crate::app::{Command, ScriptCommand, script_events};
use crate::gpu::Gpu;
use crate::progress::Progress;
use crate::script::{
    Access, Ending, Host, Interpreter, Program, Question, Screen, Setup, SharedScreen,
};
use crate::session::{Brief, Opening, Reply, Request};
use crate::task::{Task, yield_to_window};
use crate::world::Document;

/// A script that prints faster than the window can take waits once so many calls have piled up.
const MAX_WAITING_CALLS: usize = 4096;
/// For this long after a script has copied, it is given its own text back without asking the desktop.
const OWN_COPY_TIME: Duration = Duration::from_secs(1);

/// Work for the window's thread.
type Call = Box<dyn FnOnce(&mut App) + Send>;

/// The window's end of a script's thread, which ends when this has been dropped.
#[derive(Clone)]
pub struct ScriptThread {
    pub screen: SharedScreen,
    pub calls: Rc<Receiver<Call>>,
    programs: Sender<(Program, Progress)>,
}

impl ScriptThread {
    pub fn start(app: &App, screen: Screen) -> anyhow::Result<Self> {
        let access = Access::new(app.files.scripts.scratch.clone())
            .context("no scratch folder can be made")?;
        let ((outbox, calls), (programs, inbox)) =
            (mpsc::sync_channel(MAX_WAITING_CALLS), mpsc::channel());
        let (screen, memory_limit) = (SharedScreen::new(screen), app.memory_limit);
        let worker = app.client.script_line();
        let window = Window { worker, calls: outbox.clone(), screen: screen.clone(), copied: None };
        // It is never waited for, since a script may be stuck where nothing can stop it.
        Task::spawn("script", move |_| {
            yield_to_window();
            let setup = Setup {
                screen: window.screen.clone(),
                host: Box::new(window),
                access,
                memory_limit,
            };
            let mut interpreter = Interpreter::new(setup);
            for (program, progress) in inbox {
                let ending = match &mut interpreter {
                    Ok(interpreter) => interpreter.run(&program, &progress),
                    Err(error) => Ending::Failed(format!("{error:#}")),
                };
                outbox.send(Box::new(|app: &mut App| app.end_script(ending, true)) as Call).ok();
            }
        });
        Ok(Self { screen, calls: calls.into(), programs })
    }

    /// A thread that is gone is noticed by its calls.
    pub fn run(&self, program: Program, progress: Progress) {
        self.programs.send((program, progress)).ok();
    }
}

/// The window as a script's thread has it.
struct Window {
    worker: ScriptLine,
    calls: SyncSender<Call>,
    screen: SharedScreen,
    copied: Option<(String, Instant)>,
}

impl Window {
    fn post(&self, call: impl FnOnce(&mut App) + Send + 'static) {
        self.calls.send(Box::new(call)).ok();
    }

    /// None if the window drops the sender unused.
    fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(&mut App, Sender<T>) + Send + 'static,
    ) -> Option<T> {
        let (sender, answer) = mpsc::channel();
        self.post(|app| call(app, sender));
        answer.recv().ok()
    }
}

impl Host for Window {
    fn request(
        &mut self,
        tab: TabId,
        request: Request,
        progress: &Progress,
    ) -> anyhow::Result<(Reply, Brief)> {
        anyhow::ensure!(!self.screen.lock().is_closed, "the script has been ended");
        Ok(self.worker.request(tab, request, progress)?)
    }

    fn add_tab(&mut self, document: Document) -> anyhow::Result<TabId> {
        let added = self.call(|app, sender| {
            let opening = Opening::Document(document.into(), None);
            app.open_tab("a layer".to_owned(), opening, move |_, id| {
                sender.send(id).ok();
                Ok(())
            })
        });
        added.context("the layer could not be added")
    }

    fn close_tab(&mut self, tab: TabId) -> anyhow::Result<()> {
        self.post(move |app| app.close_tab(tab));
        Ok(())
    }

    fn gpu(&mut self) -> anyhow::Result<Gpu> {
        let gpu = self.call(|app, sender| _ = sender.send(app.render.gpu().cloned()));
        Ok(gpu.context("the script has been ended")??)
    }

    fn write(&mut self, text: &str) -> anyhow::Result<()> {
        // The console keeps far less than this.
        let text = text[text.ceil_char_boundary(text.len().saturating_sub(1 << 16))..].to_owned();
        self.post(move |app| {
            app.scripts.console.write(LineKind::Output, &text);
            app.showing.console = true;
        });
        Ok(())
    }

    fn show(&mut self, text: &str) -> anyhow::Result<()> {
        self.screen.lock().message = text.chars().take(1000).collect();
        Ok(())
    }

    fn ask(&mut self, question: Question) -> anyhow::Result<Option<String>> {
        self.copied = None;
        Ok(self.call(|app, sender| app.ask_for_script(question, sender)).flatten())
    }

    fn clipboard(&mut self) -> anyhow::Result<String> {
        if let Some((text, _)) = self.copied.as_ref().filter(|it| it.1.elapsed() < OWN_COPY_TIME) {
            return Ok(text.clone());
        }
        let text = self.call(|app, sender| {
            let Some(run) = &mut app.scripts.run else { return };
            run.answer = Some(sender);
            app.clipboard_request =
                Some(ClipboardRequest::Read(|text| ScriptCommand::Answer(Some(text)).into()));
        });
        text.flatten().context("the clipboard cannot be read")
    }

    fn set_clipboard(&mut self, text: String) {
        self.screen.lock().copied = Some(text.clone());
        self.copied = Some((text, Instant::now()));
    }

    fn update(&mut self) {
        self.call(|app, sender| {
            app.sync_with_script();
            sender.send(()).ok();
        });
    }

    fn do_event(&mut self, event: String) {
        self.post(move |app| {
            let action = script_events::action_for(&event, &app.settings).map(Command::Do);
            action.filter(super::leaves_tabs_alone).into_iter().for_each(|it| app.apply(it));
        });
    }
}
