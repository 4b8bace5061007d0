//! The view, the options and the colours.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, bail, ensure};

use super::selection::selection;
use super::{Library, Text, digits, parse_digits};
use crate::grid::{BigPoint, BigRect, Point};
use crate::script::Cursor;
use crate::script::arrays::RectArray;
use crate::script::state::Script;
use crate::view::{Camera, Rgb};

/// Golly zooms in no further than 2 to this power.
const MAX_MAGNIFICATION: i32 = 5;
/// The names that `setcolor` takes.
const COLOUR_NAMES: [&str; 9] = [
    "border",
    "paste",
    "select",
    "QuickLife",
    "HashLife",
    "Generations",
    "Larger than Life",
    "JvN",
    "RuleLoader",
];

pub fn add_to(g: &Library<'_>) -> mlua::Result<()> {
    g.add("getpos", |_, script, separator: Option<Text>| {
        let BigPoint([x, y]) = script.with_camera(|camera| camera.sightline().centre);
        Ok((digits(&x, &separator), digits(&y, &separator)))
    })?;
    g.add_change("setpos", |script, (Text(x), Text(y)): (Text, Text)| {
        let cell = BigPoint([parse_digits(&x)?, parse_digits(&y)?]);
        script.with_camera(|camera| camera.centre_on(cell));
        Ok(())
    })?;
    g.add("getmag", |_, script, (): ()| {
        Ok(script
            .with_camera(|camera| camera.points_per_cell().log2().floor() as i32)
            .min(MAX_MAGNIFICATION))
    })?;
    g.add_change("setmag", |script, magnification: i64| {
        let points = 2f64.powi(magnification.clamp(-1000, MAX_MAGNIFICATION.into()) as i32);
        script.with_camera(|camera| {
            let sight = camera.sightline();
            camera.look_at(sight.centre, sight.fractions, points);
        });
        Ok(())
    })?;
    g.add_change("fit", |script, (): ()| fit(script))?;
    g.add_change("fitsel", |script, (): ()| {
        let area = selection(script)?;
        script.with_camera(|camera| camera.frame_cells(Some(area.into()), 0));
        Ok(())
    })?;
    g.add("visrect", |_, script, RectArray(area): RectArray| {
        let area = area.context("the rectangle is empty")?;
        Ok(script.with_camera(|camera| shows_all(camera, &area.into())))
    })?;
    g.add("getview", |_, script, (): ()| {
        let size = script.with_camera(|camera| camera.view_size());
        Ok((size.x as i64, size.y as i64))
    })?;
    g.add("getxy", |_, script, (): ()| {
        let cell = script.screen.lock().pointed_cell.and_then(|it| script.brief().grid.cell_at(it));
        Ok(cell.map_or(String::new(), |Point { x, y }| format!("{x} {y}")))
    })?;
    g.add("update", |_, script, (): ()| script.update())?;
    g.add("autoupdate", |_, script, is_on: bool| {
        script.updates_itself = is_on;
        Ok(())
    })?;
    g.add("settitle", |_, script, Text(title): Text| {
        script.screen.lock().title = Some(title);
        Ok(())
    })?;

    g.add("getoption", |_, script, Text(name): Text| option(script, &name, None))?;
    g.add_change("setoption", |script, (Text(name), value): (Text, i64)| {
        option(script, &name, Some(value))
    })?;
    g.add("getcursor", |_, script, (): ()| Ok(script.screen.lock().cursor.name()))?;
    g.add("setcursor", |_, script, Text(name): Text| {
        let cursor = Cursor::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(&name));
        let cursor = cursor.with_context(|| format!("there is no cursor “{name}”"))?;
        Ok(std::mem::replace(&mut script.screen.lock().cursor, cursor).name())
    })?;
    g.add("getcolors", |_, script, state: Option<i64>| {
        let wanted = state.filter(|&state| state != -1);
        let colours =
            (0..).zip(script.colours()).filter(|it| wanted.is_none_or(|state| state == it.0));
        let numbers = Vec::from_iter(colours.flat_map(|(state, [red, green, blue])| {
            [state, red.into(), green.into(), blue.into()]
        }));
        ensure!(!numbers.is_empty(), "this rule has no such state");
        Ok(numbers)
    })?;
    g.add("setcolors", |_, script, numbers: Vec<i64>| set_colours(script, &numbers))?;
    add_named_colours(g)
}

pub fn fit(script: &mut Script) -> anyhow::Result<()> {
    let extent = script.stats()?.extent;
    script.with_camera(|camera| match extent {
        Some(extent) => camera.frame_cells(Some(extent), 0),
        None => camera.centre_on(BigPoint::default()),
    });
    Ok(())
}

fn shows_all(camera: &Camera, area: &BigRect) -> bool {
    let (half, end) = (camera.view_size(), &area.last + &Point::new(1, 1).into());
    let ([left, top], [right, bottom]) = (&area.first.0, &end.0);
    [[left, top], [right, top], [left, bottom], [right, bottom]].into_iter().all(|corner| {
        let place = camera.place_of_far(&BigPoint(corner.map(Clone::clone)));
        place.x.abs() <= half.x / 2.0 && place.y.abs() <= half.y / 2.0
    })
}

/// Returns the value that it had.
fn option(script: &mut Script, name: &str, new: Option<i64>) -> anyhow::Result<i64> {
    if let (Some(state), "drawingstate") = (new, name) {
        ensure!(
            (0..=script.brief().rule.states.last().into()).contains(&state),
            "this rule has no state {state}"
        );
    }
    let mut screen = script.screen.lock();
    let value =
        screen.options.get_mut(name).with_context(|| format!("there is no option “{name}”"))?;
    Ok(std::mem::replace(value, new.unwrap_or(*value)))
}

fn set_colours(script: &mut Script, numbers: &[i64]) -> anyhow::Result<()> {
    let (mut colours, part) = (script.colours(), |it: i64| it.clamp(0, 255) as u8);
    let last = colours.len() as i64 - 1;
    match *numbers {
        [] => colours.clear(),
        [_, _, _, _, _, _] => {
            for (step, colour) in (0..).zip(&mut colours[1..]) {
                let between = |at: usize| {
                    let [from, to] = [numbers[at], numbers[at + 3]].map(|it| i64::from(part(it)));
                    part(from + (to - from) * step / (last - 1).max(1))
                };
                *colour = [0, 1, 2].map(between);
            }
        }
        _ if numbers.len().is_multiple_of(4) => {
            for &[state, red, green, blue] in numbers.as_chunks().0 {
                let states = if state == -1 { 1..=last } else { state..=state };
                ensure!((-1..=last).contains(&state), "this rule has no state {state}");
                states.for_each(|state| colours[state as usize] = [red, green, blue].map(part));
            }
        }
        _ => bail!(
            "give a state, red, green and blue for each colour, or two colours for a gradient"
        ),
    }
    script.tab_mut().colours = colours;
    Ok(())
}

/// The theme has its own, so these are only remembered.
fn add_named_colours(g: &Library<'_>) -> mlua::Result<()> {
    let colours =
        Rc::new(HashMap::from(COLOUR_NAMES.map(|name| (name, Cell::<Option<Rgb>>::default()))));
    let exchange = move |script: &Script, name: &str, new: Option<Rgb>| {
        let kept = colours.get(name).with_context(|| format!("there is no colour “{name}”"))?;
        let palette = script.screen.lock().palette;
        let usual = match name {
            "select" => palette.selection,
            "paste" => palette.ghost,
            _ => palette.empty,
        };
        let [red, green, blue] = kept.replace(new.or(kept.get())).unwrap_or(usual);
        Ok((red, green, blue))
    };
    let get = exchange.clone();
    g.add("getcolor", move |_, script, Text(name): Text| get(script, &name, None))?;
    g.add("setcolor", move |_, script, (Text(name), red, green, blue): (Text, u8, u8, u8)| {
        exchange(script, &name, Some([red, green, blue]))
    })
}
