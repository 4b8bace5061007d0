//! The `zivot` table: what Golly lacks.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use mlua::{IntoLua, Lua, Value};

use super::{Library, Text};
use crate::analysis::{Ancestry, Census, Question, find_ancestor, identify, name_in, searchable};
use crate::format::{self, is_apgcode};
use crate::grid::{Point, States};
use crate::library;
use crate::script::arrays::CellArray;
use crate::script::state::Script;
use crate::world::Scene;

const SECONDS_FOR_ANCESTORS: f64 = 120.0;

pub fn add_to(zivot: &Library<'_>) -> mlua::Result<()> {
    zivot.add("identify", |lua, script, array: Option<CellArray>| {
        let identity = identify(&subject(script, array)?, None, &script.interruption.progress())?;
        let mut report = serde_json::to_value(identity.report())?;
        report["summary"] = identity.headline().into();
        Ok(to_lua(lua, report)?)
    })?;
    zivot.add("apgcode", |_, script, array: Option<CellArray>| {
        Ok(identify(&subject(script, array)?, None, &script.interruption.progress())?.apgcode)
    })?;
    zivot.add("census", |lua, script, array: Option<CellArray>| {
        let census = Census::take(&subject(script, array)?, &script.interruption.progress())?;
        let counts =
            lua.create_table_from(census.objects.iter().map(|(code, it)| (&**code, it.count)))?;
        Ok((counts, census.has_settled))
    })?;
    zivot.add("name", |_, script, Text(code): Text| {
        Ok(name_in(searchable(&script.brief().rule)?, &code))
    })?;
    zivot.add("cells", |_, _, Text(name): Text| {
        let pattern = match library::find(&name) {
            Some(entry) => entry.pattern.clone(),
            None => {
                ensure!(is_apgcode(&name), "“{name}” is no apgcode, and no pattern of the library");
                format::read(name.as_bytes())?
            }
        };
        CellArray::of(
            &pattern.cells,
            Point::ORIGIN,
            pattern.rule.map_or(States::TWO, |rule| rule.states),
        )
    })?;
    zivot.add(
        "predecessor",
        |_, script, (array, depth, seconds): (Option<CellArray>, Option<u64>, Option<f64>)| {
            ensure!(depth != Some(0), "the depth is at least 1");
            let question = Question::new(subject(script, array)?, depth.unwrap_or(1))?;
            let time = Duration::try_from_secs_f64(seconds.unwrap_or(SECONDS_FOR_ANCESTORS));
            let deadline =
                Instant::now().checked_add(time.context("the time is not a number of seconds")?);
            let ancestry = find_ancestor(&question, deadline, &script.interruption.progress())?;
            let cells = match &ancestry {
                Ancestry::Found(cells) => Some(CellArray::of(cells, Point::ORIGIN, States::TWO)?),
                _ => None,
            };
            Ok((cells, ancestry.id()))
        },
    )
}

/// The array's cells, or with none the current layer's.
fn subject(script: &mut Script, array: Option<CellArray>) -> anyhow::Result<Scene> {
    let cells = match array {
        Some(array) => script.check_array(&array).and_then(|()| array.to_cells())?,
        None => script.snapshot()?.cells,
    };
    Ok(script.scene_of(cells))
}

fn to_lua(lua: &Lua, json: serde_json::Value) -> mlua::Result<Value> {
    use serde_json::Value as Json;
    match json {
        Json::Null => Ok(Value::Nil),
        Json::Bool(truth) => truth.into_lua(lua),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().into_lua(lua), |it| it.into_lua(lua))
        }
        Json::String(text) => text.into_lua(lua),
        Json::Array(items) => items
            .into_iter()
            .map(|it| to_lua(lua, it))
            .collect::<Result<Vec<_>, _>>()?
            .into_lua(lua),
        Json::Object(fields) => {
            let fields = fields.into_iter().map(|(name, it)| Ok((name, to_lua(lua, it)?)));
            lua.create_table_from(fields.collect::<mlua::Result<Vec<_>>>()?).map(Value::Table)
        }
    }
}
