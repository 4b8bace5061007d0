//! A Lua state with Golly's functions, and running a script in it.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib};

use super::errors::{self, PRELUDE_NAME};
use super::functions::{self, Library, text_of};
use super::state::Script;
use super::{Access, Host, Program, SharedScreen, hook, sandbox};
use crate::engine::MemoryLimit;
use crate::format::split_at_bundle;
use crate::golly;
use crate::progress::Progress;
use crate::words::grouped;

/// The most that Lua's own values may take, unless the engines' limit is lower.
const MAX_MEBIBYTES: u64 = 2048;

/// What an interpreter is made from.
pub struct Setup {
    pub host: Box<dyn Host>,
    pub screen: SharedScreen,
    pub access: Access,
    pub memory_limit: MemoryLimit,
}

/// How a script ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    Done,
    /// By the user, who may have cancelled a question.
    Stopped,
    /// It gave `exit` a message. This starts with the file and the line, as does the next.
    Exited(String),
    Failed(String),
}

/// A Lua state. Its globals last from one run to the next.
pub struct Interpreter {
    lua: Lua,
    script: Rc<RefCell<Script>>,
    run: Function,
    mebibytes: u64,
}

impl Interpreter {
    pub fn new(Setup { host, screen, access, memory_limit }: Setup) -> anyhow::Result<Self> {
        let script = Rc::new(RefCell::new(Script::new(host, screen, access, memory_limit)));
        let mebibytes = memory_limit.mebibytes.min(MAX_MEBIBYTES);
        let make = || {
            let lua = Lua::new_with(StdLib::ALL_SAFE, LuaOptions::default())?;
            let [native, g, zivot] = [(); 3].map(|()| Library::new(&lua, &script));
            let (native, g, zivot) = (native?, g?, zivot?);
            sandbox::add_to(&native)?;
            functions::add_gollys(&g)?;
            functions::add_own(&zivot)?;
            lua.globals().set("zivot", zivot.table)?;
            let prelude = lua.load(include_str!("prelude.lua")).set_name(PRELUDE_NAME);
            let run = prelude.call((native.table, g.table))?;
            lua.set_memory_limit(usize::try_from(mebibytes << 20).unwrap_or(usize::MAX))?;
            mlua::Result::Ok((lua, run))
        };
        let (lua, run) = make().map_err(|error| anyhow::anyhow!(errors::cause_of(&error)))?;
        Ok(Self { lua, script, run, mebibytes })
    }

    /// Cancelling `progress` stops it.
    pub fn run(&mut self, program: &Program, progress: &Progress) -> Ending {
        match program {
            Program::File(path) => self.run_file(path, progress),
            Program::Text { name, text } => {
                let text = sandbox::tidied(text);
                self.call(progress, |it| it.compile(&text, &format!("@{name}"))).0
            }
            Program::Line(line) => self.run_line(line, progress),
        }
    }

    fn run_file(&self, path: &Path, progress: &Progress) -> Ending {
        let source = std::path::absolute(path).map_err(anyhow::Error::from).and_then(|path| {
            let folder = path.parent().unwrap_or(&path);
            let access = &mut self.script.borrow_mut().access;
            access.allow_folder(split_at_bundle(&path).map_or(folder, |(bundle, _)| bundle), false);
            access.folder = folder.to_owned();
            Ok((sandbox::read_source(&path)?, sandbox::chunk_name(&path, folder)))
        });
        match source {
            Ok((text, name)) => self.call(progress, |it| it.compile(&text, &name)).0,
            Err(error) => Ending::Failed(format!("{error:#}")),
        }
    }

    fn run_line(&self, line: &str, progress: &Progress) -> Ending {
        let compile = |it: &Self| {
            it.lua.load("g = g or golly()").exec()?;
            it.compile(&format!("return {line}"), "=console")
                .or_else(|_| it.compile(line, "=console"))
        };
        let (ending, values) = self.call(progress, compile);
        // Trust lasts for one line.
        self.script.borrow_mut().access.is_trusted = false;
        let texts = Vec::from_iter(values.iter().map(functions::in_brief));
        if !texts.is_empty() {
            let line = sandbox::with_only_lines_and_tabs(&texts.join("\t"));
            self.script.borrow_mut().host.write(&format!("{line}\n")).ok();
        }
        ending
    }

    fn compile(&self, text: &str, name: &str) -> mlua::Result<Function> {
        self.lua.load(text).set_name(name).set_mode(ChunkMode::Text).into_function()
    }

    fn call(
        &self,
        progress: &Progress,
        compile: impl FnOnce(&Self) -> mlua::Result<Function>,
    ) -> (Ending, MultiValue) {
        if let Err(error) = self.script.borrow_mut().begin(progress) {
            return (Ending::Failed(format!("{error:#}")), MultiValue::new());
        }
        let interruption = Rc::clone(&self.script.borrow().interruption);
        let called = self.set_package_path().and_then(|()| {
            hook::install(&self.lua, Rc::clone(&interruption))?;
            #[cfg(unix)]
            let _suspension = hook::Suspension::new(&self.lua, progress.clone())?;
            self.run.call::<(bool, MultiValue)>(compile(self)?)
        });
        let (failure, values) = match called {
            Ok((true, values)) => (None, values),
            Ok((false, values)) => {
                (values.front().and_then(|it| it.to_string().ok()), MultiValue::new())
            }
            Err(error) => (Some(errors::cause_of(&error)), MultiValue::new()),
        };
        let mut script = self.script.borrow_mut();
        let unfinished = script.finish().err().map(|error| format!("{error:#}"));
        let is_aborted = failure.as_deref().is_some_and(errors::is_abort);
        let failure = failure.filter(|_| !is_aborted).or(script.caught_error.take()).or(unfinished);
        let ending = match (failure, script.exit_message.take()) {
            _ if interruption.is_stopped() => Ending::Stopped,
            (Some(text), _) if text.ends_with("not enough memory") => {
                Ending::Failed(format!("{text}; a script may take {} MiB", grouped(self.mebibytes)))
            }
            (Some(text), _) => Ending::Failed(text),
            (None, Some(text)) if text.is_empty() => Ending::Done,
            (None, Some(text)) => Ending::Exited(text),
            (None, None) if is_aborted => Ending::Stopped,
            (None, None) => Ending::Done,
        };
        (ending, values)
    }

    /// The script's folder, and then Golly's.
    fn set_package_path(&self) -> mlua::Result<()> {
        let gollys = golly::lua_folder().map(|it| text_of(&it));
        let folders = ["."].into_iter().chain(gollys.as_deref());
        let templates = Vec::from_iter(folders.map(|it| format!("{it}/?.lua;{it}/?/init.lua")));
        self.lua.globals().get::<mlua::Table>("package")?.set("path", templates.join(";"))
    }
}
