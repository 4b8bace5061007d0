//! Single cells and cell arrays.

use anyhow::{Context, bail, ensure};

use super::{Library, Text};
use crate::format::ReadOptions;
use crate::grid::{Cells, Point, States};
use crate::rule::Rule;
use crate::script::arrays::{CellArray, RectArray, Transform, point};
use crate::script::state::Script;

type Number = Option<i64>;
/// A shift and a matrix. Only a function's last arguments can be taken as one tuple.
type TransformArguments = (Number, Number, Number, Number, Number, Number);
/// From the state that is there, the array's and the rule's last, to any new state.
type Combine = fn(u8, u8, u8) -> Option<u8>;

pub fn add_to(g: &Library<'_>) -> mlua::Result<()> {
    g.add("getcell", |_, script, (x, y): (i64, i64)| {
        let cell = point(x, y)?;
        script.check_cell(cell, 0)?;
        script.cell(cell)
    })?;
    g.add_change("setcell", |script, (x, y, state): (i64, i64, i64)| {
        let cell = point(x, y)?;
        script.set_cell(cell, script.check_cell(cell, state)?)
    })?;
    g.add("getcells", |_, script, RectArray(area): RectArray| {
        let Some(area) = area else { return Ok(CellArray::default()) };
        CellArray::of(&script.clip(area)?.cells, area.top_left, script.brief().rule.states)
    })?;
    g.add_change(
        "putcells",
        |script,
         (array, x, y, xx, xy, yx, yy, mode): (
            CellArray,
            Number,
            Number,
            Number,
            Number,
            Number,
            Number,
            Option<Text>,
        )| {
            let array = array.transformed(Transform::new([x, y, xx, xy, yx, yy]))?;
            put(script, &array, &mode.map_or("or".to_owned(), |it| it.0.to_lowercase()))
        },
    )?;
    g.add("transform", |_, _, (array, given): (CellArray, TransformArguments)| {
        array.transformed(Transform::new(given.into()))
    })?;
    g.add("parse", |_, _, (text, given): (Text, TransformArguments)| {
        parse(&text.0)?.transformed(Transform::new(given.into()))
    })?;
    g.add("join", |_, _, (mut first, second): (CellArray, CellArray)| {
        first.cells.extend(second.cells);
        first.is_multistate |= second.is_multistate;
        Ok(first)
    })?;
    g.add("evolve", |_, script, (array, generations): (CellArray, i64)| {
        evolve(script, &array, generations)
    })?;
    g.add("getrect", |_, script, (): ()| {
        let extent = script.stats()?.extent;
        ensure!(extent.as_ref().is_none_or(|it| it.is_near()), "the pattern reaches past 2^60");
        Ok(RectArray(extent.map(|it| it.clamped())))
    })?;
    g.add("hash", |_, script, RectArray(area): RectArray| {
        let clip = script.clip(area.context("the rectangle is empty")?)?;
        ensure!(clip.cells.fits_tiles(1 << 30), "the rectangle has too many cells");
        Ok(hash(&clip.cells, script.brief().rule.states))
    })
}

/// The values are Golly's, since when a script such as `oscar.lua` stops depends on their order.
fn hash(cells: &Cells, states: States) -> i32 {
    let numbers = cells.with_states().flat_map(|(Point { x, y }, state)| {
        [y, x].into_iter().chain((states > States::TWO).then_some(state.into()))
    });
    numbers.fold(31_415_962, |hash: i32, number| hash.wrapping_mul(1_000_003) ^ number as i32)
}

pub fn evolve(
    script: &mut Script,
    array: &CellArray,
    generations: i64,
) -> anyhow::Result<CellArray> {
    let generations = u64::try_from(generations).ok().context("the generations are negative")?;
    script.check_array(array)?;
    let (rule, grid) = (script.brief().rule.clone(), script.brief().grid);
    script.evolution.evolve(array, (&rule, grid), generations, &script.interruption)
}

/// Only the places that the array lists can change, whatever the mode.
fn put(script: &mut Script, array: &CellArray, mode: &str) -> anyhow::Result<()> {
    let last = script.brief().rule.states.last();
    // Three of them need not look at what is there.
    let (reads, combine): (bool, Combine) = match mode {
        "or" => (false, |_, new, _| (new > 0).then_some(new)),
        "copy" => (false, |_, new, _| Some(new)),
        "not" if array.is_multistate => (false, |_, new, last| Some(last - new)),
        "not" => (false, |_, _, _| Some(0)),
        "and" => (true, |old, new, _| (old != new).then_some(0)),
        "xor" => (true, |old, new, last| Some(old ^ new).filter(|&it| it <= last)),
        _ => bail!("the mode is and, copy, not, or or xor, and not “{mode}”"),
    };
    script.check_array(array)?;
    for &(cell, state) in &array.cells {
        let old = if reads { script.cell(cell)? } else { 0 };
        combine(old, state, last).map_or(Ok(()), |new| script.set_cell(cell, new))?;
    }
    Ok(())
}

/// The cells of RLE with no header, or of rows of `.` and `*`.
fn parse(text: &str) -> anyhow::Result<CellArray> {
    let has_header = text.trim_start().starts_with(['#', 'x']) && text.contains('=');
    if text.contains('*') && !has_header {
        let rows = (0..).zip(text.lines().filter(|row| row.contains(['.', '*'])));
        let cells = rows.flat_map(|(y, row)| {
            let marks = (0..).zip(row.matches(['.', '*']));
            marks.filter(|&(_, mark)| mark == "*").map(move |(x, _)| (Point::new(x, y), 1))
        });
        return Ok(CellArray { cells: cells.collect(), is_multistate: false });
    }
    // The header and the end spare the reader from guessing the format, and the rule lets any state in.
    let file = if has_header { text.to_owned() } else { format!("x = 0, y = 0\n{text}!") };
    let any_state = States::new(256).map(|states| Rule { states, ..Rule::LIFE });
    let cells =
        ReadOptions { rule: any_state, ..ReadOptions::default() }.read(file.as_bytes())?.cells;
    let is_multistate = cells.planes() > 1
        || (!has_header && text.split('!').next().is_some_and(|it| it.contains(['.', 'A'])));
    Ok(CellArray { is_multistate, ..CellArray::of(&cells, Point::ORIGIN, States::TWO)? })
}
