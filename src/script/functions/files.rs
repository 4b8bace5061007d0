//! Patterns in files, and the folders that a script is given.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, bail};

use super::control::suit_algorithm;
use super::layers::empty_document;
use super::{Library, Text, text_of, view};
use crate::format::{
    FormatError, Notes, Output, Pattern, PendingFile, ReadOptions, Snapshot, has_extension,
};
use crate::grid::Point;
use crate::number::BigCount;
use crate::rule::{RuleAndGrid, RuleFinder};
use crate::script::arrays::CellArray;
use crate::script::is_script;
use crate::script::state::Script;
use crate::session::Request;
use crate::world::{Document, Overrides};

/// Golly shows these in its help or in an editor, or runs them in another language.
const OTHER_EXTENSIONS: [&str; 6] = ["htm", "html", "txt", "doc", "py", "pl"];

pub fn add_to(g: &Library<'_>) -> mlua::Result<()> {
    g.add_change("new", |script, Text(title): Text| {
        let kept = script.screen.lock().layers[script.layer].name.clone();
        let name = if title.is_empty() { kept } else { title };
        let notes =
            Notes { name: Some(name.clone()).filter(|it| it != "untitled"), ..Notes::default() };
        begin(script, Document { notes, ..empty_document(script) }, name)?;
        script.with_camera(|camera| {
            camera.centre_on(Point::ORIGIN.into());
            camera.set_points_per_cell(32.0);
        });
        Ok(())
    })?;
    // The prelude runs a script, whose path and folder this returns.
    g.add_change("open", |script, Text(path): Text| {
        let path = script.reach(&path, false)?;
        if is_script(&path) {
            return Ok((Some(text_of(&path)), path.parent().map(text_of)));
        }
        open(script, &path).with_context(|| path.display().to_string()).map(|()| (None, None))
    })?;
    g.add("save", |_, script, (Text(path), Text(format)): (Text, Text)| {
        let output = Output::for_path(Path::new(&format!("pattern.{format}"))).ok();
        let output = output
            .filter(|_| ["rle", "mc"].contains(&format.to_lowercase().trim_end_matches(".gz")));
        let output = output.context("the format is rle, rle.gz, mc or mc.gz")?;
        let (path, saved) = (script.reach(&path, true)?, script.snapshot()?);
        write(&path, output, &saved.snapshot())
    })?;
    g.add("load", |_, script, Text(path): Text| {
        let path = script.reach(&path, false)?;
        let pattern = read(script, &path).with_context(|| path.display().to_string())?;
        let corner = pattern.cells.bounds().map_or(Point::ORIGIN, |it| it.top_left);
        let states = pattern.rule.map_or(script.brief().rule.states, |rule| rule.states);
        CellArray::of(&pattern.cells, Point::ORIGIN - corner, states)
    })?;
    g.add("store", |_, script, (array, Text(path)): (CellArray, Text)| {
        script.check_array(&array)?;
        let (path, cells) = (script.reach(&path, true)?, &array.to_cells()?);
        let rule =
            RuleAndGrid { rule: script.brief().rule.clone(), grid: Some(script.brief().grid) };
        let (generation, notes) = (&BigCount::ZERO, &Notes::default());
        write(&path, Output::default(), &Snapshot { cells, rule, generation, notes })
    })?;
    g.add("getpath", |_, script, (): ()| {
        let origin = script.brief().state.save_state.origin();
        // The user opened it, so it counts as named.
        origin.iter().for_each(|origin| script.access.allow_file(&origin.path, false));
        Ok(origin.map_or(String::new(), |origin| text_of(&origin.path)))
    })?;
    g.add("getinfo", |_, script, (): ()| {
        let Notes { name, author, comments } = &*script.brief().state.notes;
        let tagged = [("N", name), ("O", author)]
            .into_iter()
            .filter_map(|(tag, it)| Some((tag, it.as_ref()?)));
        let lines = tagged.chain(comments.iter().map(|comment| ("C", comment)));
        Ok(String::from_iter(lines.map(|(tag, text)| format!("#{tag} {text}\n"))))
    })?;
    g.add("getdir", |_, script, Text(name): Text| Ok(text_of(&folder(script, &name)?.join(""))))?;
    g.add("getfiles", |_, script, Text(path): Text| {
        let path = script.reach(&path, false)?;
        let entries =
            path.read_dir().with_context(|| format!("{} cannot be listed", path.display()))?;
        let mut names = Vec::from_iter(
            entries
                .flatten()
                .map(|it| (it.path().is_dir(), it.file_name().to_string_lossy().into_owned())),
        );
        names.sort();
        let marked =
            |(is_folder, name)| if is_folder { format!("{name}{MAIN_SEPARATOR}") } else { name };
        Ok(Vec::from_iter(names.into_iter().map(marked)))
    })
}

fn folder(script: &Script, name: &str) -> anyhow::Result<PathBuf> {
    let access = &script.access;
    let app = access.golly.clone().unwrap_or(access.scratch().to_owned());
    Ok(match name {
        "app" | "files" => app,
        "patterns" => app.join("Patterns"),
        "scripts" => app.join("Scripts"),
        "data" | "download" => access.scratch().to_owned(),
        "rules" => access.rules(),
        "temp" => access.temporary().to_owned(),
        _ => bail!("there is no directory “{name}”"),
    })
}

fn read(script: &Script, path: &Path) -> Result<Pattern, FormatError> {
    let (rules, progress) = (script.rule_finder(), script.interruption.progress());
    ReadOptions { rules, progress, ..ReadOptions::default() }.read_file(path)
}

fn open(script: &mut Script, path: &Path) -> anyhow::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if RuleFinder::is_rule_path(path) {
        let rule = Some(RuleFinder::read(path)?.into());
        script.change(Request::Switch { rule, grid: None, may_crop: true })?;
        suit_algorithm(script);
        return Ok(());
    }
    let is_other = path.is_file() && has_extension(path, &OTHER_EXTENSIONS);
    let pattern = match read(script, path) {
        // Scripts open whole folders, and count on going on.
        Err(FormatError::ManyPatterns(_) | FormatError::OnlyScripts) => {
            return script.host.show(&format!("{name} has no one pattern, and was not opened."));
        }
        Err(_) if is_other => return script.host.show(&format!("{name} is not a pattern.")),
        pattern => pattern?,
    };
    begin(script, Document::of_pattern(pattern, Some(path), &Overrides::default())?, name)?;
    view::fit(script)
}

/// Puts another document in the current layer.
fn begin(script: &mut Script, document: Document, name: String) -> anyhow::Result<()> {
    script.change(Request::Open(document.into()))?;
    script.screen.lock().layers[script.layer].name = name;
    suit_algorithm(script);
    script.tab_mut().step = script.tab().algorithm.usual_step();
    script.tab_mut().start = None;
    Ok(())
}

fn write(path: &Path, output: Output, snapshot: &Snapshot<'_>) -> anyhow::Result<()> {
    let written = PendingFile::create(path).and_then(|mut file| {
        output.write(&mut file, snapshot)?;
        file.commit()
    });
    written.with_context(|| format!("{} cannot be written", path.display()))
}
