//! `zivot script`.

use std::collections::{HashMap, VecDeque};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};

use super::engine_choice::{Chosen, RunEngine, open_gpu};
use super::output::{LossArgs, PatternOutput, Stdout, is_standard_stream, replaces_input, tell};
use super::progress::{catch_interrupts, is_interrupted, request};
use super::source::{PictureArgs, Source};
use super::world_args::{MachineArgs, parse_crop, reading_overrides};
use crate::app::Desktop;
use crate::engine::MemoryLimit;
use crate::export::Crop;
use crate::format::Pattern;
use crate::gpu::Gpu;
use crate::number::BigCount;
use crate::progress::Progress;
use crate::script::{
    Access, Ending, Host, Interpreter, Layer, Program, Question, STOP_TIMEOUT, Screen, Setup,
    SharedScreen,
};
use crate::session::{Brief, Reply, Request, Session, TabId};
use crate::signals::Interrupted;
use crate::task::Task;
use crate::view::{Camera, Offset, Palette};
use crate::world::Document;

/// The size that a script is told its view has.
const VIEW_SIZE: Offset = Offset::new(1000.0, 700.0);

/// The arguments of `zivot script`.
#[derive(clap::Args)]
pub struct ScriptArgs {
    /// A Lua script, written for Golly or for Zivot, or the name of an example
    #[arg(value_name = "FILE")]
    script: PathBuf,
    /// A file, - for standard input, a name from `zivot list patterns`, an apgcode, or soup:SEED [default: an empty plane]
    pattern: Option<PathBuf>,
    /// The answer to the script's next question or file dialog
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Vec<String>,
    /// The next key or click that the script takes, such as "key space none" or "click 3 4 left none"
    #[arg(long, value_name = "TEXT")]
    event: Vec<String>,
    /// Select a rectangle first, or with `all` the box around the live cells
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_crop, allow_hyphen_values = true)]
    select: Option<Crop>,
    /// Start with this file's text on the script's clipboard
    #[arg(long, value_name = "F")]
    clipboard: Option<PathBuf>,
    /// Write the current layer at the end to an .rle, .cells, .lif or .mc file, or with - to standard output
    #[arg(long, value_name = "F")]
    output: Option<PathBuf>,
    /// Let the script touch any file, and start programs
    #[arg(long)]
    trust: bool,
    /// The rule to start in, perhaps with a grid such as :T100,80 [default: the file's, else Life]
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// Which engine steps
    #[arg(long, default_value = "auto")]
    engine: RunEngine,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    loss: LossArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

/// The sessions of a script's layers. They outlast its thread.
#[derive(Clone, Default)]
struct Sessions(Arc<Mutex<HashMap<TabId, Session>>>);

impl Sessions {
    fn with<T>(&self, work: impl FnOnce(&mut HashMap<TabId, Session>) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn request(
        &self,
        tab: TabId,
        asked: Request,
        progress: &Progress,
    ) -> anyhow::Result<(Reply, Brief)> {
        self.with(|sessions| {
            let session = sessions.get_mut(&tab).context("the layer is gone")?;
            Ok((request(session, asked, progress)?, session.brief()))
        })
    }
}

/// A script's surroundings at a terminal.
struct Terminal {
    sessions: Sessions,
    last_tab: u64,
    engine: Chosen,
    limit: MemoryLimit,
    adapter: Option<String>,
    gpu: Option<Gpu>,
    answers: VecDeque<String>,
    /// Its own, since there may be no desktop.
    clipboard: String,
    /// Whether standard output is kept for the pattern.
    prints_to_stderr: bool,
}

impl Host for Terminal {
    fn request(
        &mut self,
        tab: TabId,
        request: Request,
        progress: &Progress,
    ) -> anyhow::Result<(Reply, Brief)> {
        self.sessions.request(tab, request, progress)
    }

    fn add_tab(&mut self, document: Document) -> anyhow::Result<TabId> {
        let session = Session::headless(self.engine.make(self.limit, None)?, document)?;
        self.last_tab += 1;
        self.sessions.with(|sessions| sessions.insert(TabId(self.last_tab), session));
        Ok(TabId(self.last_tab))
    }

    fn close_tab(&mut self, tab: TabId) -> anyhow::Result<()> {
        self.sessions.with(|sessions| sessions.remove(&tab));
        Ok(())
    }

    fn gpu(&mut self) -> anyhow::Result<Gpu> {
        let gpu = self.gpu.take().map_or_else(|| open_gpu(self.adapter.as_deref()), Ok);
        Ok(self.gpu.insert(gpu.context("the renderer cannot start")?).clone())
    }

    fn write(&mut self, text: &str) -> anyhow::Result<()> {
        let out: &mut dyn Write =
            if self.prints_to_stderr { &mut io::stderr() } else { &mut Stdout };
        out.write_all(text.as_bytes())
            .and_then(|()| out.flush())
            .context("the output cannot be written")
    }

    fn show(&mut self, text: &str) -> anyhow::Result<()> {
        if text.trim().is_empty() { Ok(()) } else { self.write(&format!("{text}\n")) }
    }

    fn ask(&mut self, question: Question) -> anyhow::Result<Option<String>> {
        let asked = match question {
            Question::Note { text, .. } => return self.show(&text).map(|()| Some(String::new())),
            Question::Trust(deed) => bail!("without --trust, a script may not {deed}"),
            Question::Text { prompt: text, .. }
            | Question::SaveChanges { query: text, .. }
            | Question::Path { title: text, .. } => text,
        };
        let asked = Vec::from_iter(asked.split_whitespace()).join(" ");
        let answer = self.answers.pop_front();
        answer.map(Some).with_context(|| format!("the script asks “{asked}”; give it an --answer"))
    }

    fn clipboard(&mut self) -> anyhow::Result<String> {
        Ok(self.clipboard.clone())
    }

    fn set_clipboard(&mut self, text: String) {
        self.clipboard = text;
    }
}

pub fn script(args: &ScriptArgs) -> anyhow::Result<()> {
    let overrides =
        reading_overrides(args.rule.as_deref(), args.pattern.as_deref(), &args.picture)?;
    let document = match &args.pattern {
        Some(pattern) => Source(pattern).open(&overrides)?,
        None => Document::of_pattern(Pattern::default(), None, &overrides)?,
    };
    let output =
        args.output.as_deref().map(|path| PatternOutput::check(path, args.loss)).transpose()?;
    output.iter().try_for_each(|output| output.spare(&document))?;
    let (terminal, screen) = args.surroundings(document)?;
    let sessions = terminal.sessions.clone();
    let ending = run(args, terminal, screen.clone())?;

    // What a script left half done must not take the place of what it started from.
    let replaces_pattern = args
        .output
        .as_ref()
        .zip(args.pattern.as_ref())
        .is_some_and(|(to, from)| replaces_input(to, from));
    let is_worth_writing =
        ending == Ending::Done || (!matches!(ending, Ending::Failed(_)) && !replaces_pattern);
    if let Some(output) = output.filter(|_| is_worth_writing) {
        let tab = screen.lock().shown_layer().tab;
        if let (Reply::Snapshot(saved), _) =
            sessions.request(tab, Request::Snapshot, &Progress::default())?
        {
            output.write(&saved.snapshot())?;
        }
    }
    match ending {
        Ending::Done => Ok(()),
        Ending::Stopped if is_interrupted() => Err(Interrupted::BySignal.into()),
        Ending::Stopped => Ok(()),
        Ending::Exited(text) | Ending::Failed(text) => {
            // A traceback has lines of its own.
            let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
            let rest = rest.lines().map(str::trim).filter(|line| !line.is_empty());
            tell("error", first);
            rest.for_each(|line| tell("note", line));
            Err(super::output::AlreadyTold.into())
        }
    }
}

impl ScriptArgs {
    fn surroundings(&self, document: Document) -> anyhow::Result<(Terminal, SharedScreen)> {
        let scene = &document.scene;
        let mut terminal = Terminal {
            sessions: Sessions::default(),
            last_tab: 0,
            engine: self.engine.choose(self.machine.adapter.as_deref(), scene, &BigCount::ZERO)?,
            limit: self.machine.memory_limit(),
            adapter: self.machine.adapter.clone(),
            gpu: None,
            answers: self.answer.iter().cloned().collect(),
            clipboard: self.clipboard()?,
            prints_to_stderr: self.output.as_deref().is_some_and(is_standard_stream),
        };
        let mut camera = Camera::new(scene.grid, VIEW_SIZE).with_lattice(scene.rule.lattice());
        camera.frame_cells(scene.start.drawn.exact_bounds(), 0);
        let name =
            document.origin.as_ref().map(|it| it.file_name()).or(document.notes.name.clone());
        let tab = terminal.add_tab(document)?;
        let requests = match self.select {
            None => Vec::new(),
            Some(Crop::Pattern) => vec![Request::SelectAll],
            Some(Crop::Area(area)) => {
                vec![Request::BeginScript, Request::Select(Some(area)), Request::EndScript]
            }
        };
        for request in requests {
            terminal.request(tab, request, &Progress::default())?;
        }
        let layer = Layer { tab, name: name.unwrap_or("untitled".to_owned()), camera };
        let events = self.event.iter().cloned().collect();
        Ok((
            terminal,
            SharedScreen::new(Screen { events, ..Screen::new(vec![layer], 0, &Palette::CLASSIC) }),
        ))
    }

    fn clipboard(&self) -> anyhow::Result<String> {
        let Some(path) = &self.clipboard else { return Ok(String::new()) };
        let bytes =
            std::fs::read(path).with_context(|| format!("{} cannot be read", path.display()))?;
        Ok(crate::text::decode(&bytes).into_owned())
    }
}

/// On a thread of its own, so that Ctrl+C ends even a script that is stuck inside Lua's library.
fn run(args: &ScriptArgs, terminal: Terminal, screen: SharedScreen) -> anyhow::Result<Ending> {
    let mut access = Access::new(Desktop::of_user().scratch_folder())
        .context("no scratch folder can be made")?;
    access.is_trusted = args.trust;
    args.pattern.iter().for_each(|pattern| access.allow_file(pattern, false));
    let example = Program::examples().find(|it| args.script == *it.name() && !args.script.exists());
    let (program, memory_limit) =
        (example.unwrap_or(Program::of_path(args.script.clone())), terminal.limit);
    let needs_reader = args.output.is_none();
    catch_interrupts();
    let task = Task::spawn("script", move |progress| {
        let setup = Setup { host: Box::new(terminal), screen, access, memory_limit };
        anyhow::Ok(Interpreter::new(setup)?.run(&program, progress))
    });
    let (started, mut stopped_at) = (Instant::now(), None);
    while !task.is_finished() {
        if is_interrupted() || (needs_reader && Stdout::is_closed()) {
            task.progress().cancel();
            if stopped_at.get_or_insert_with(Instant::now).elapsed() > STOP_TIMEOUT {
                return Err(anyhow!(Interrupted::BySignal));
            }
        }
        std::thread::sleep((started.elapsed() / 20).min(Duration::from_millis(20)));
    }
    task.outcome()
}
