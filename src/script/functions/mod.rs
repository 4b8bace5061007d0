//! The functions that scripts call, in the groups of Golly's help, and the way to add one.

mod analysis;
mod cells;
mod control;
mod dialogs;
mod files;
mod layers;
mod picture;
mod selection;
mod view;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, ensure};
use mlua::{FromLua, FromLuaMulti, IntoLuaMulti, Lua, Table, Value};
use num_bigint::BigInt;

pub use control::{Algorithm, Step};

use super::errors;
use super::state::Script;
use crate::words::grouped;

/// A console shows so many of an array's values.
const MAX_VALUES_SHOWN: usize = 60;

pub fn add_gollys(g: &Library<'_>) -> mlua::Result<()> {
    let groups = [
        cells::add_to,
        selection::add_to,
        control::add_to,
        view::add_to,
        layers::add_to,
        files::add_to,
        dialogs::add_to,
    ];
    groups.into_iter().try_for_each(|add_to| add_to(g))
}

pub fn add_own(zivot: &Library<'_>) -> mlua::Result<()> {
    analysis::add_to(zivot).and_then(|()| picture::add_to(zivot))
}

/// A table of functions that is being filled.
pub struct Library<'a> {
    lua: &'a Lua,
    script: &'a Rc<RefCell<Script>>,
    pub table: Table,
}

impl<'a> Library<'a> {
    pub fn new(lua: &'a Lua, script: &'a Rc<RefCell<Script>>) -> mlua::Result<Self> {
        Ok(Self { lua, script, table: lua.create_table()? })
    }

    /// The function fails at once if the script is being ended.
    pub fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&Lua, &mut Script, A) -> anyhow::Result<R> + 'static,
    ) -> mlua::Result<()> {
        self.add_unchecked(name, move |lua, script, arguments| {
            script.interruption.check()?;
            // A stop cancels slow work, which is then not the work's own failure.
            function(lua, script, arguments).or_else(|error| {
                script.interruption.check_stop()?;
                Err(error)
            })
        })
    }

    /// The same for one that changes what the user sees.
    pub fn add_change<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&mut Script, A) -> anyhow::Result<R> + 'static,
    ) -> mlua::Result<()> {
        self.add(name, move |_, script, arguments| {
            let result = function(script, arguments)?;
            if script.updates_itself {
                script.update()?;
            }
            Ok(result)
        })
    }

    pub fn add_unchecked<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&Lua, &mut Script, A) -> anyhow::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let script = Rc::clone(self.script);
        self.add_pure(name, move |lua, arguments| {
            // A finalizer can run in the middle of another call.
            let mut script = script.try_borrow_mut().map_err(mlua::Error::runtime)?;
            function(lua, &mut script, arguments).map_err(errors::to_lua)
        })
    }

    /// For one that needs nothing but Lua.
    pub fn add_pure<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&Lua, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        self.table.set(name, self.lua.create_function(function)?)
    }
}

/// A string or a number, with any bytes that are not UTF-8 replaced.
#[derive(Default)]
pub struct Text(pub String);

impl FromLua for Text {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        Ok(Self(mlua::LuaString::from_lua(value, lua)?.to_string_lossy()))
    }
}

pub fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// A number of any size, with a separator between its thousands if one is given.
fn digits(number: &BigInt, separator: &Option<Text>) -> String {
    let Some(separator) = separator.as_ref().and_then(|it| it.0.chars().next()) else {
        return number.to_string();
    };
    let sign = if *number < BigInt::ZERO { "-" } else { "" };
    format!("{sign}{}", grouped(number.magnitude())).replace(',', &separator.to_string())
}

/// The reverse. Golly passes over all punctuation, but a float's `.0` is no separator.
fn parse_digits(text: &str) -> anyhow::Result<BigInt> {
    let complaint = || format!("“{text}” is not a whole number");
    let whole = text.trim().strip_suffix(".0").unwrap_or(text.trim());
    ensure!(!whole.contains(char::is_alphabetic) && whole.len() <= 1000, complaint());
    let digits = String::from_iter(whole.chars().filter(char::is_ascii_digit));
    let magnitude: BigInt = digits.parse().with_context(complaint)?;
    Ok(if whole.starts_with('-') { -magnitude } else { magnitude })
}

/// A value as a console prints it. A table shows what is in it, but not what is in that.
pub fn in_brief(value: &Value) -> String {
    let plain = |value: &Value| value.to_string().unwrap_or_else(|error| errors::cause_of(&error));
    let Value::Table(table) = value else { return plain(value) };
    let quoted = |value: &Value| {
        if value.is_string() { format!("{:?}", plain(value)) } else { plain(value) }
    };
    let pairs = table.pairs::<Value, Value>().flatten().take(MAX_VALUES_SHOWN + 1).zip(1..);
    let mut items = Vec::from_iter(pairs.map(|((key, value), index)| match key {
        Value::Integer(key) if key == index => quoted(&value),
        key => format!("{} = {}", plain(&key), quoted(&value)),
    }));
    // Lua keeps named fields in no order.
    items.get_mut(table.raw_len()..).unwrap_or_default().sort();
    items.iter_mut().skip(MAX_VALUES_SHOWN).for_each(|item| *item = "…".to_owned());
    format!("{{{}}}", items.join(", "))
}
