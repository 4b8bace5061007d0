//! `zivot.picture`, whose options are those of `zivot render`.

use std::path::Path;

use anyhow::{Context, anyhow, bail};
use clap::ValueEnum;
use mlua::{FromLua, Lua, Table, Value};

use super::{Library, Text};
use crate::engine::{EngineChoice, EngineFactory};
use crate::export::{Crop, Format, Frames, Job, Options};
use crate::format::viewer::Viewer;
use crate::script::arrays::RectArray;
use crate::script::errors::cause_of;
use crate::view::Theme;

pub fn add_to(zivot: &Library<'_>) -> mlua::Result<()> {
    zivot.add("picture", |lua, script, (Text(path), given): (Text, Option<Table>)| {
        let crop = script.brief().state.selection.map_or(Crop::Pattern, Crop::Area);
        let mut options = Options { crop: Some(crop), ..Options::default() };
        for pair in given.iter().flat_map(Table::pairs::<Text, Value>) {
            let (Text(name), value) = pair?;
            set(&mut options, &name, value, lua).with_context(|| format!("the option {name}"))?;
        }
        let format = Format::of_path(Path::new(&path))?;
        let (path, saved) = (script.reach(&path, true)?, script.snapshot()?);
        let gpu = (format != Format::Svg).then(|| script.host.gpu()).transpose()?;
        let (viewer, engines) = (
            Viewer::of(&saved.notes.comments).into(),
            EngineFactory { gpu, limit: script.memory_limit },
        );
        let job = Job {
            scene: script.scene_of(saved.cells),
            viewer,
            age: 0.0,
            options,
            engines,
            engine: EngineChoice::Auto,
        };
        let summary = job.write(&path, &script.interruption.progress())?;
        Ok((summary.size[0], summary.size[1], summary.frames))
    })
}

fn set(options: &mut Options, name: &str, value: Value, lua: &Lua) -> anyhow::Result<()> {
    fn read<T: FromLua>(value: Value, lua: &Lua) -> anyhow::Result<T> {
        T::from_lua(value, lua).map_err(|error| anyhow!(cause_of(&error)))
    }
    match name {
        "generations" => options.generations = read::<u64>(value, lua)?.into(),
        "frames" => options.frames = Some(Frames::Count(read(value, lua)?)),
        "period" => {
            options.frames = read::<bool>(value, lua)?.then_some(Frames::Period).or(options.frames)
        }
        "strip" => options.is_strip = read(value, lua)?,
        "every" => options.every = read::<u64>(value, lua)?.into(),
        "frame_rate" => options.frame_rate = read(value, lua)?,
        "crop" => {
            options.crop = Some(read::<RectArray>(value, lua)?.0.map_or(Crop::Pattern, Crop::Area))
        }
        "cell_size" => options.cell_size = read(value, lua)?,
        "why" => options.shows_why = read(value, lua)?,
        "labels" => options.shows_labels = read(value, lua)?,
        "show_generation" => options.shows_generation = read(value, lua)?,
        "caption" => options.caption = read::<Text>(value, lua)?.0,
        "theme" => {
            let theme = Theme::from_str(&read::<Text>(value, lua)?.0, true).ok();
            options.look.theme = theme.context("it is night, paper, classic or colour-safe")?
        }
        "ages" => options.look.ages = read(value, lua)?,
        "trails" => options.look.trails = read(value, lua)?,
        _ => bail!("there is no such option"),
    }
    Ok(())
}
