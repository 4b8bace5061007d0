//! The selection and the clipboard.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, bail, ensure};

use super::{Library, Text, cells};
use crate::format::{Pattern, ReadOptions};
use crate::grid::{Cells, Clip, Point, Rect, Soup, Symmetry, Turn};
use crate::script::arrays::{CellArray, RectArray, point};
use crate::script::state::Script;
use crate::session::{OnSelection, PasteMode, Reply, Request};
use crate::world::check_dense;

pub fn add_to(g: &Library<'_>) -> mlua::Result<()> {
    g.add_change("select", |script, RectArray(area): RectArray| {
        area.map_or(Ok(()), |area| script.check_area(area))?;
        script.ask(Request::Select(area)).map(drop)
    })?;
    g.add("getselrect", |_, script, (): ()| Ok(RectArray(script.brief().state.selection)))?;
    g.add_change("clear", |script, place: i64| {
        let (area, is_outside) = (selection(script)?, is_second(place, "inside", "outside")?);
        // Starting afresh would make more of a change than this is.
        let is_all = is_outside && script.stats()?.near_extent().is_none_or(|it| area.encloses(it));
        let what = if is_outside { OnSelection::ClearOutside } else { OnSelection::ClearInside };
        if is_all { Ok(()) } else { script.change(Request::Selection(what)).map(drop) }
    })?;
    g.add_change("shrink", |script, removes_if_empty: bool| {
        let area = selection(script)?;
        let bounds = script.clip(area)?.cells.bounds().map(|it| it.translated(area.top_left));
        script.ask(Request::Select(bounds.or((!removes_if_empty).then_some(area)))).map(drop)
    })?;
    g.add_change("randfill", |script, percentage: i64| {
        ensure!((1..=100).contains(&percentage), "a percentage is from 1 to 100");
        let (area, states) = (selection(script)?, script.brief().rule.soup_states());
        check_dense(area.size)?;
        let soup =
            Soup { density: percentage as f64 / 100.0, seed: RandomState::new().hash_one(()) };
        fill(script, area, Symmetry::None.fill_with(area.size, soup, states))
    })?;
    g.add_change("flip", |script, way: i64| {
        let turn =
            if is_second(way, "left-right", "top-bottom")? { Turn::FlipY } else { Turn::FlipX };
        let area = selection(script)?;
        let flipped = script.clip(area)?.turned(turn);
        fill(script, area, flipped.cells)
    })?;
    g.add_change("rotate", |script, way: i64| {
        let is_back = is_second(way, "clockwise", "anticlockwise")?;
        rotate(script, if is_back { Turn::Anticlockwise } else { Turn::Clockwise })
    })?;
    g.add_change("advance", |script, (place, generations): (i64, i64)| {
        let (area, is_outside) = (selection(script)?, is_second(place, "inside", "outside")?);
        (0..generations).try_for_each(|_| {
            script.interruption.check()?;
            match is_outside {
                true => script.change(Request::Selection(OnSelection::AdvanceOutside)).map(drop),
                false => advance_inside(script, area),
            }
        })
    })?;

    g.add_change("cut", |script, (): ()| copy(script, OnSelection::Cut))?;
    g.add("copy", |_, script, (): ()| copy(script, OnSelection::Copy))?;
    g.add_change("paste", |script, (x, y, Text(mode)): (i64, i64, Text)| {
        let named = |it: &PasteMode| format!("{it:?}").eq_ignore_ascii_case(&mode);
        let mode =
            PasteMode::ALL.into_iter().find(named).context("the mode is and, copy, or or xor")?;
        let (clip, top_left) = (pattern_on_clipboard(script)?.clip(), point(x, y)?);
        if clip.size.area() > 0 {
            script.check_area(Rect { top_left, size: clip.size })?;
            script.change(Request::Paste { clip: clip.into(), top_left, mode })?;
        }
        Ok(())
    })?;
    g.add("getclip", |_, script, (): ()| {
        let pattern = pattern_on_clipboard(script)?;
        let (Clip { cells, size }, own) = (pattern.clip(), script.brief().rule.states);
        let states = pattern.rule.map_or(own, |rule| rule.states);
        Ok((size.width, size.height, CellArray::of(&cells, Point::ORIGIN, states)?))
    })?;
    g.add("getclipstr", |_, script, (): ()| script.host.clipboard())?;
    g.add("setclipstr", |_, script, Text(text): Text| {
        script.host.set_clipboard(text);
        Ok(())
    })
}

pub fn selection(script: &Script) -> anyhow::Result<Rect> {
    script.brief().state.selection.context("there is no selection")
}

/// For an argument that is 0 for one choice, and 1 for the other.
fn is_second(number: i64, first: &str, second: &str) -> anyhow::Result<bool> {
    ensure!(matches!(number, 0 | 1), "give 0 for {first}, or 1 for {second}");
    Ok(number == 1)
}

/// The cells count from the area's top-left.
fn fill(script: &mut Script, area: Rect, cells: Cells) -> anyhow::Result<()> {
    let clip = Clip { cells, size: area.size }.into();
    script.change(Request::Paste { clip, top_left: area.top_left, mode: PasteMode::Copy }).map(drop)
}

/// About the cell at the middle, or just above and to the left of it. It covers what it lands on.
fn rotate(script: &mut Script, turn: Turn) -> anyhow::Result<()> {
    let from = selection(script)?;
    let turned = script.clip(from)?.turned(turn);
    let [across, down] = from.size.sides().map(|side| (side as i64 - 1) / 2);
    let to = Rect {
        top_left: from.top_left + Point::new(across - down, down - across),
        size: turned.size,
    };
    script.check_area(to)?;
    fill(script, from, Cells::default())?;
    fill(script, to, turned.cells)?;
    script.ask(Request::Select(Some(to))).map(drop)
}

/// One generation, in which nothing is born outside the area.
fn advance_inside(script: &mut Script, area: Rect) -> anyhow::Result<()> {
    let array =
        CellArray::of(&script.clip(area)?.cells, area.top_left, script.brief().rule.states)?;
    let next = cells::evolve(script, &array, 1)?.to_cells()?;
    fill(script, area, Clip::of(&next.inside(area), area).cells)
}

fn copy(script: &mut Script, what: OnSelection) -> anyhow::Result<()> {
    selection(script)?;
    let Reply::Text(text) = script.change(Request::Selection(what))? else {
        bail!("it has no cells")
    };
    script.host.set_clipboard(text);
    Ok(())
}

fn pattern_on_clipboard(script: &mut Script) -> anyhow::Result<Pattern> {
    let options = ReadOptions { rules: script.rule_finder(), ..ReadOptions::default() };
    options.read(script.host.clipboard()?.as_bytes()).context("the clipboard has no pattern")
}
