//! Layers, which are tabs.

use anyhow::{Context, ensure};

use super::{Library, Text};
use crate::format::{Notes, printable};
use crate::grid::{Cells, Grid};
use crate::script::Layer;
use crate::script::state::Script;
use crate::session::Request;
use crate::world::{Document, Scene, Start};

const MAX_LAYERS: usize = 32;

pub fn add_to(g: &Library<'_>) -> mlua::Result<()> {
    g.add("getlayer", |_, script, (): ()| Ok(script.layer))?;
    g.add("numlayers", |_, script, (): ()| Ok(count(script)))?;
    g.add("maxlayers", |_, script, (): ()| Ok(MAX_LAYERS.max(count(script))))?;
    g.add_change("setlayer", |script, index: i64| script.set_layer(checked(script, Some(index))?))?;
    g.add("getname", |_, script, index: Option<i64>| {
        let index = checked(script, index)?;
        Ok(script.screen.lock().layers[index].name.clone())
    })?;
    g.add_change("setname", |script, (Text(name), index): (Text, Option<i64>)| {
        let current = script.layer;
        script.set_layer(checked(script, index)?)?;
        set_name(script, &name)?;
        script.set_layer(current)
    })?;
    g.add_change("addlayer", |script, (): ()| {
        let document = Document {
            is_grid_chosen: script.brief().state.is_grid_chosen,
            ..empty_document(script)
        };
        add(script, Some(document))?;
        script.screen.lock().layers[script.layer].name = "untitled".to_owned();
        Ok(script.layer)
    })?;
    g.add_change("duplicate", |script, (): ()| {
        let (cells, state, step) =
            (script.snapshot()?.cells, script.brief().state.clone(), script.tab().step);
        let (notes, scene) = (Notes::clone(&state.notes), script.scene_of(cells));
        add(
            script,
            Some(Document {
                notes,
                is_grid_chosen: state.is_grid_chosen,
                ..Document::untitled(scene)
            }),
        )?;
        script.tab_mut().step = step;
        script.ask(Request::Select(state.selection))?;
        Ok(script.layer)
    })?;
    g.add_change("clone", |script, (): ()| add(script, None).map(|()| script.layer))?;
    g.add_change("dellayer", |script, (): ()| delete(script))?;
    g.add_change("movelayer", |script, (from, to): (i64, i64)| {
        let (from, to) = (checked(script, Some(from))?, checked(script, Some(to))?);
        let mut screen = script.screen.lock();
        let layer = screen.layers.remove(from);
        screen.layers.insert(to, layer);
        screen.shown = to;
        drop(screen);
        script.set_layer(to)
    })
}

fn count(script: &Script) -> usize {
    script.screen.lock().layers.len()
}

/// With none, the current layer's.
fn checked(script: &Script, index: Option<i64>) -> anyhow::Result<usize> {
    let Some(index) = index else { return Ok(script.layer) };
    let known = usize::try_from(index).ok().filter(|&index| index < count(script));
    known.with_context(|| format!("there is no layer {index}"))
}

/// In the current layer's rule. Scripts count on Golly's open plane, so the torus that a soup gets
/// unasked does not carry over.
pub fn empty_document(script: &Script) -> Document {
    let scene = script.scene_of(Cells::default());
    let keeps_grid = script.brief().state.is_grid_chosen || scene.rule.needs_bounds();
    let grid = if keeps_grid { scene.grid } else { Grid::OPEN };
    let document = Document::untitled(Scene { grid, start: Start::default(), ..scene });
    Document { is_grid_chosen: keeps_grid, ..document }
}

/// A tab with a file goes on showing that file's name.
pub fn set_name(script: &mut Script, name: &str) -> anyhow::Result<()> {
    script.screen.lock().layers[script.layer].name = printable(name);
    let state = &script.brief().state;
    if state.save_state.origin().is_none() {
        let notes = Notes { name: Some(name.to_owned()), ..Notes::clone(&state.notes) };
        script.ask(Request::SetNotes(notes))?;
    }
    Ok(())
}

/// After the current layer, with its view and its name. With no document, it is a clone.
fn add(script: &mut Script, document: Option<Document>) -> anyhow::Result<()> {
    ensure!(count(script) < MAX_LAYERS, "there can be at most {MAX_LAYERS} layers");
    let tab = document.map_or(Ok(script.tab().id), |document| script.host.add_tab(document))?;
    let (index, mut screen) = (script.layer + 1, script.screen.lock());
    let layer = Layer { tab, ..screen.layers[script.layer].clone() };
    screen.layers.insert(index, layer);
    screen.shown = index;
    drop(screen);
    script.set_layer(index)
}

fn delete(script: &mut Script) -> anyhow::Result<()> {
    ensure!(count(script) > 1, "the only layer cannot be deleted");
    let (index, mut screen) = (script.layer.saturating_sub(1), script.screen.lock());
    let Layer { tab, .. } = screen.layers.remove(script.layer);
    let has_clone = screen.layers.iter().any(|layer| layer.tab == tab);
    screen.shown = index;
    drop(screen);
    script.set_layer(index)?;
    if has_clone { Ok(()) } else { script.close_tab(tab) }
}
