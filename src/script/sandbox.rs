//! What `prelude.lua` needs for its guards.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use mlua::{IntoLuaMulti, Lua, MultiValue, Value};

use super::functions::{Library, Text, text_of};
use super::{errors, hook};
use crate::format::{Bundle, printable, split_at_bundle};
use crate::text;

/// Scripts that carry their patterns with them reach a few megabytes.
const MAX_SOURCE_BYTES: u64 = 256 << 20;

/// A script's text, ready to compile.
pub fn read_source(path: &Path) -> anyhow::Result<String> {
    let read = || {
        if let Some((bundle, member)) = split_at_bundle(path) {
            return Ok(Bundle::open(bundle)?.bytes_of(member)?);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes)?;
        anyhow::Ok(bytes)
    };
    let bytes = read().with_context(|| format!("{} cannot be read", path.display()))?;
    ensure!(bytes.len() as u64 <= MAX_SOURCE_BYTES, "a script may be at most 256 MiB");
    Ok(tidied(&text::decode(&bytes)))
}

/// With any `#!` line made a comment.
pub fn tidied(text: &str) -> String {
    // Forums and word processors indent with no-break spaces, which Lua does not take for spaces.
    let text = text.trim_end_matches('\u{1a}').replace('\u{a0}', " ");
    if text.starts_with('#') { format!("--{text}") } else { text }
}

/// What messages call a file: its path from the script's folder, if it is in that.
pub fn chunk_name(path: &Path, folder: &Path) -> String {
    format!("@{}", path.strip_prefix(folder).unwrap_or(path).display())
}

pub fn add_to(native: &Library<'_>) -> mlua::Result<()> {
    native.add("reach", |_, script, (Text(path), writes): (Text, bool)| {
        Ok(text_of(&script.reach(&path, writes)?))
    })?;
    native.add("need_trust", |_, script, Text(command): Text| {
        script.need_trust(&format!("run “{command}”")).map(|()| command)
    })?;
    native.add("read_source", |_, script, Text(path): Text| {
        let path = script.reach(&path, false)?;
        Ok(match read_source(&path) {
            Ok(text) => (Some(text), chunk_name(&path, &script.access.folder)),
            Err(error) => (None, format!("{error:#}")),
        })
    })?;
    native.add(
        "search_path",
        |_, script, (name, templates, dot, slash): (Text, Text, Text, Text)| {
            let name = if dot.0.is_empty() { name.0 } else { name.0.replace(&dot.0, &slash.0) };
            let paths =
                templates.0.split(';').map(|it| script.access.absolute(&it.replace('?', &name)));
            let paths = Vec::from_iter(paths);
            let found = paths
                .iter()
                .find(|path| script.access.allows(path, false) && read_source(path).is_ok());
            let tried = paths.iter().map(|path| format!("no file '{}'", path.display()));
            let lack = script
                .access
                .golly
                .is_none()
                .then(|| "no installed Golly, which has gplus".to_owned());
            let failure = Vec::from_iter(tried.chain(lack)).join("\n\t");
            Ok((found.map(|path| text_of(path)), found.is_none().then_some(failure)))
        },
    )?;
    native.add_unchecked("set_folder", |_, script, Text(folder): Text| {
        Ok(text_of(&std::mem::replace(&mut script.access.folder, PathBuf::from(folder))))
    })?;
    native.add_unchecked("install_hook", |lua, script, (): ()| {
        Ok(hook::install(lua, script.interruption.clone())?)
    })?;
    native.add("write", |_, script, Text(text): Text| {
        script.host.write(&with_only_lines_and_tabs(&text))
    })?;
    // The environment may hold secrets.
    native.add("getenv", |_, script, Text(name): Text| {
        Ok(std::env::var(name).ok().filter(|_| script.access.is_trusted))
    })?;
    native.add("tmpname", |_, script, (): ()| {
        Ok(text_of(&tempfile::NamedTempFile::new_in(script.access.temporary())?.keep()?.1))
    })?;

    native.add_pure("describe", |lua, failure: Value| match failure {
        Value::Error(error) => lua.pack(errors::describe(lua, &error)),
        other => Ok(other),
    })?;
    native.add_pure("describe_last", |lua, failure: Value| {
        let text = match failure {
            Value::Error(error) => return Ok(errors::describe(lua, &error)),
            other => other.to_string()?,
        };
        let has_place = text.split(':').skip(1).any(|it| it.parse::<u32>().is_ok());
        Ok(if has_place { text } else { errors::at_place(lua, &text) })
    })?;
    native.add_pure("traceback", |lua, (text, level): (Option<Text>, Option<usize>)| {
        let trace = lua.traceback(text.as_ref().map(|it| it.0.as_str()), level.unwrap_or(1))?;
        let is_ours = |line: &&str| line.starts_with("\tzivot:") || line.starts_with("\t[C]");
        Ok(Vec::from_iter(trace.to_string_lossy().lines().filter(|line| !is_ours(line))).join("\n"))
    })?;
    native.add_pure("getinfo", frame_info)
}

/// Text that cannot steer a terminal.
pub fn with_only_lines_and_tabs(text: &str) -> String {
    let line = |line: &str| Vec::from_iter(line.split('\t').map(printable)).join("\t");
    Vec::from_iter(text.split('\n').map(line)).join("\n")
}

/// The part of `debug.getinfo` that tells where a call is, and gives no way into it.
fn frame_info(lua: &Lua, level: usize) -> mlua::Result<MultiValue> {
    let info = lua.inspect_stack(level, |frame| {
        let (source, table) = (frame.source(), lua.create_table()?);
        table.set("source", source.source.as_deref())?;
        table.set("short_src", source.short_src.as_deref())?;
        table.set("what", source.what)?;
        table.set("name", frame.names().name.as_deref())?;
        table.set("currentline", frame.current_line().map_or(-1, |line| line as i64))?;
        mlua::Result::Ok(table)
    });
    info.transpose()?.into_lua_multi(lua)
}
