//! Running a script: starting it, answering it, stopping it, and what it leaves behind.

mod console;
mod host;
mod screen;
mod undo;

use std::sync::mpsc::{Sender, TryRecvError};
use std::time::{Duration, Instant};

pub use console::{Console, LineKind};

use super::workbench::{App, Outcome};
use crate::app::files::Purpose;
use crate::app::worker::Order;
use crate::app::{Action, Command, Dialog, FileCommand, Pointer, ScriptCommand, Switch};
use crate::progress::Progress;
use crate::script::{Ending, Program, Question, STOP_TIMEOUT};
use crate::session::{Request, Tone};
use host::ScriptThread;
use screen::Synced;
use undo::{TabChanges, TabsBefore};

/// The window spends no longer on a script's calls before it draws.
const CALL_TIME: Duration = Duration::from_millis(4);
const QUICK_TIME: Duration = Duration::from_millis(200);

/// A script that is running.
pub struct Run {
    pub name: String,
    /// What it last showed.
    pub message: String,
    pub title: Option<String>,
    /// Whether keys and clicks go to it.
    pub takes_events: bool,
    /// Goes up with each question, which may be the same as the last.
    pub questions_asked: u64,
    question: Option<Question>,
    /// Where the answer goes, to that or to a request for the clipboard.
    answer: Option<Sender<Option<String>>>,
    thread: ScriptThread,
    is_console: bool,
    progress: Progress,
    started_at: Instant,
    stopped_at: Option<Instant>,
    synced: Synced,
    before: TabsBefore,
}

impl Run {
    /// One that is over at once would only make a bar flash.
    pub fn is_worth_a_bar(&self) -> bool {
        self.started_at.elapsed() >= QUICK_TIME
    }

    /// The file dialog asks for a path.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref().filter(|it| !matches!(it, Question::Path { .. }))
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// All that the window has of scripts.
#[derive(Default)]
pub struct Scripts {
    pub run: Option<Run>,
    pub console: Console,
    /// Between two of its lines, so that its globals last.
    console_thread: Option<ScriptThread>,
    /// What the last script did to the tabs, for undo.
    changes: Option<TabChanges>,
}

impl App {
    pub(super) fn apply_to_scripts(&mut self, command: ScriptCommand) -> Outcome {
        match (command, &mut self.scripts.run) {
            (ScriptCommand::Run(program), None) => self.start_script(program)?,
            (ScriptCommand::Answer(answer), Some(run)) => {
                run.question = None;
                run.answer.take().map(|sender| sender.send(answer));
            }
            (ScriptCommand::Event(event), Some(run)) => {
                run.thread.screen.lock().events.push_back(event)
            }
            (ScriptCommand::Stop, Some(_)) => self.stop_script(),
            (ScriptCommand::ClearConsole, _) => self.scripts.console.clear(),
            _ => {}
        }
        Ok(())
    }

    /// While a script runs, the user can only look around, answer it and stop it.
    pub(super) fn as_meant_in_script(&mut self, command: Command) -> Option<Command> {
        if self.scripts.run.is_none() {
            return Some(command);
        }
        match command {
            Command::Do(Action::Pause) | Command::CancelWork => Some(ScriptCommand::Stop.into()),
            Command::Pointer(Pointer::Scroll(_)) => None,
            Command::ShowTab(id) if id == self.tabs.active().id => None,
            Command::Pointer(Pointer::Drag(place)) => {
                Some(Command::Pointer(Pointer::Hover(Some(place))))
            }
            command if leaves_tabs_alone(&command) => Some(command),
            _ => {
                self.notices.mention("a script is running; Esc stops it");
                None
            }
        }
    }

    /// Opening a file never runs it unasked.
    pub(super) fn offer_to_run(&mut self, program: Program) {
        let text = format!(
            "{} is a script. It can change the cells, which Undo takes back. It has to ask before it \
             touches your files.",
            program.name()
        );
        self.modals.confirm(
            "Run this script?",
            text,
            vec![("Run", ScriptCommand::Run(program).into())],
        );
    }

    fn start_script(&mut self, program: Program) -> Outcome {
        let is_console = matches!(program, Program::Line(_));
        self.end_gesture();
        self.finish_recording();
        self.tabs.unsplit();
        self.show_search(false);
        self.notices.clear();
        self.tools.paste = None;
        let (screen, synced) = self.screen_for_script();
        let thread = match self.scripts.console_thread.take_if(|_| is_console) {
            Some(thread) => {
                *thread.screen.lock() = screen;
                thread
            }
            None => ScriptThread::start(self, screen)?,
        };
        if let Program::Line(line) = &program {
            self.scripts.console.enter(line);
        }
        let (name, progress) = (program.name(), Progress::default());
        thread.run(program, progress.clone());
        self.scripts.run = Some(Run {
            name,
            message: String::new(),
            title: None,
            takes_events: false,
            questions_asked: 0,
            question: None,
            answer: None,
            thread,
            is_console,
            progress,
            started_at: Instant::now(),
            stopped_at: None,
            synced,
            before: TabsBefore::of(&self.tabs),
        });
        Ok(())
    }

    fn stop_script(&mut self) {
        let Some(run) = &mut self.scripts.run else { return };
        run.progress.cancel();
        run.stopped_at.get_or_insert_with(Instant::now);
        (run.question, run.answer) = (None, None);
        self.files.paths.close_prompt();
    }

    /// Does what the script has asked for. Returns whether there is something new to show.
    pub(super) fn follow_script(&mut self) -> bool {
        let (started, mut has_news) = (Instant::now(), false);
        // The window has to serve one request for the clipboard before it gets the next.
        while started.elapsed() < CALL_TIME && self.clipboard_request.is_none() {
            match self.scripts.run.as_ref().map(|run| run.thread.calls.try_recv()) {
                Some(Ok(call)) => call(self),
                Some(Err(TryRecvError::Disconnected)) => self.end_script(
                    Ending::Failed("the script met a fault in Zivot".to_owned()),
                    false,
                ),
                Some(Err(TryRecvError::Empty)) | None => break,
            }
            has_news = true;
        }
        let Some(run) = &mut self.scripts.run else { return has_news };
        // The bar comes into sight.
        has_news |= run.started_at.elapsed() < 2 * QUICK_TIME;
        let paths = &self.files.paths;
        let is_cancelled = paths.prompt().is_none() && !paths.has_system_dialog();
        if is_cancelled && matches!(run.question, Some(Question::Path { .. })) {
            (run.question, run.answer) = (None, None);
        }
        // Only a loop inside Lua's own library, or in a finalizer, lasts so long. It can ask nothing more.
        if run.stopped_at.is_some_and(|at| at.elapsed() > STOP_TIMEOUT) {
            self.end_script(Ending::Stopped, false);
            return true;
        }
        has_news | self.sync_with_script()
    }

    fn ask_for_script(&mut self, question: Question, answer: Sender<Option<String>>) {
        self.sync_with_script();
        let Some(run) = self.scripts.run.as_mut().filter(|run| run.stopped_at.is_none()) else {
            return;
        };
        if let Question::Path { kind, suggestion, .. } = &question {
            self.files.paths.ask(Purpose::ForScript(*kind), suggestion.clone());
        }
        (run.question, run.answer) = (Some(question), Some(answer));
        run.questions_asked += 1;
    }

    /// `can_go_on` says that its thread is free for another line.
    fn end_script(&mut self, ending: Ending, can_go_on: bool) {
        self.sync_with_script();
        self.take_views_from_script();
        let Some(mut run) = self.scripts.run.take() else { return };
        let told = match ending {
            Ending::Done => {
                Some((Tone::News, run.message.clone())).filter(|it| !it.1.trim().is_empty())
            }
            Ending::Stopped => Some((Tone::Passing, format!("stopped {}", run.name))),
            Ending::Exited(text) if !run.is_console => {
                Some((Tone::News, without_place(&text).to_owned()))
            }
            Ending::Exited(text) | Ending::Failed(text) => Some((Tone::Error, text)),
        };
        if let Some((tone, text)) = told.as_ref().filter(|it| run.is_console || it.0 == Tone::Error)
        {
            let kind = if *tone == Tone::Error { LineKind::Error } else { LineKind::Output };
            self.scripts.console.add_lines(kind, text);
        }
        let told = told.filter(|_| !run.is_console).map(|(tone, text)| match tone {
            Tone::Error => (tone, format!("error in {}", text.lines().next().unwrap_or_default())),
            _ => (tone, text),
        });
        let before = std::mem::take(&mut run.before);
        if run.is_console && can_go_on {
            self.scripts.console_thread = Some(run.thread.clone());
        }
        self.end_script_in_tabs();
        // The frames that those replies bring may clear a notice.
        self.ask(Request::EndScript, |app, _, _| {
            // A line that only asks something must not take away the undo of the one before it.
            app.scripts.changes = before.changes(&app.tabs).or(app.scripts.changes.take());
            told.into_iter().for_each(|(tone, text)| app.notices.tell(tone, text));
            Ok(())
        });
    }

    fn end_script_in_tabs(&mut self) {
        for tab in self.tabs.open() {
            let ended = Box::new(|_: &mut Self, _, outcome: Result<_, _>| Ok(outcome.map(drop)?));
            self.client.send(tab.id, Order::Request(Request::EndScript), None, ended);
        }
    }

    /// For when the window closes. What the script has done so far is kept like any other work.
    pub(super) fn abandon_script(&mut self) {
        if self.scripts.run.take().is_some() {
            self.end_script_in_tabs();
        }
    }
}

/// What follows `file:line: `.
fn without_place(text: &str) -> &str {
    text.split_once(": ").map_or(text, |(_, rest)| rest)
}

fn leaves_tabs_alone(command: &Command) -> bool {
    use Action::*;
    match command {
        Command::Do(action) => match action {
            Toggle(switch) => {
                !matches!(switch, Switch::PauseWhenSettled | Switch::Track | Switch::Loop)
            }
            Fit | FitSelection | ZoomIn | ZoomOut | Scale(_) | Pan(_) | SetTheme(_) => true,
            Use(_) | NextTool | NextState | PreviousState | FocusMenus | Quit => true,
            _ => *action == Show(Dialog::Help),
        },
        Command::Script(command) => !matches!(command, ScriptCommand::Run(_)),
        Command::File(command) => {
            matches!(command, FileCommand::ClosePrompt | FileCommand::ForScript(_))
        }
        Command::Pointer(pointer) => !matches!(pointer, Pointer::Press { .. }),
        Command::Pan(_) | Command::Zoom { .. } | Command::CentreOn(_) | Command::SetInk(_) => true,
        Command::SetViewSize { .. } | Command::SetCovered(..) | Command::SetWindow(_) => true,
        Command::CloseDialog | Command::DismissNotice | Command::QuitAnyway => true,
        _ => false,
    }
}
