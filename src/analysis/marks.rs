//! Patterns in History, Super and Investigator rules, which are analysed as their live cells.

use super::AnalysisError;
use crate::engine::{HashLifeEngine, MemoryLimit};
use crate::grid::{Cells, Grid, States};
use crate::progress::Progress;
use crate::rule::{Extension, Rule, Table};
use crate::world::{Scene, Start, World};

/// The live cells in the plain rule. None unless the rule is an extension, or a rule table of two states.
pub fn without_marks(Scene { grid, rule, start }: &Scene) -> Option<Scene> {
    let table = rule.rule_table()?;
    let (base, cells) = match table.extends() {
        Some((base, extension)) => (base, extension.live_cells(&start.drawn)),
        None if table.states == States::TWO => {
            let nearest =
                |index: usize| std::array::from_fn(|place| (index >> (8 - place) & 1) as u8);
            let lives = |index| table.tree().next_state(&nearest(index)) == 1;
            (Table::from_fn(table.neighbourhood, lives), start.drawn.clone())
        }
        None => return None,
    };
    let start = Start::of_cells(cells, start.generation.clone());
    Some(Scene { grid: *grid, rule: Rule::of_table(base), start })
}

/// The table of a rule of two states on the nearest cells, or of one that only adds marks to such a rule.
pub fn searchable(rule: &Rule) -> Result<Table, AnalysisError> {
    let empty = Scene { grid: Grid::OPEN, rule: rule.clone(), start: Start::default() };
    let plain = without_marks(&empty).unwrap_or(empty).rule;
    match plain.table() {
        _ if plain.states > States::TWO => Err(AnalysisError::TooManyStates(rule.title())),
        table => table.ok_or_else(|| AnalysisError::TooFarSighted(rule.title())),
    }
}

/// That table, and a scene's live cells.
pub fn in_plain_rule(scene: &Scene) -> Result<(Table, Cells), AnalysisError> {
    let table = searchable(&scene.rule)?;
    Ok((table, without_marks(scene).map_or_else(|| scene.start.drawn.clone(), |it| it.start.drawn)))
}

/// Whether there is any mark of the kinds that can change what live cells do.
pub fn marks_may_act(scene: &Scene) -> bool {
    scene.rule.extension().is_some_and(|extension| {
        let last_idle = if extension == Extension::Investigator { 1 } else { 5 };
        scene.start.drawn.map_states(|it| u8::from(it > last_idle)).planes() > 0
    })
}

/// Some marks, such as History's walls, act on the cells beside them. This refuses a pattern whose live
/// cells are not what they would be without its marks, at some times up to this generation.
pub fn check_marks_are_idle(
    scene: &Scene,
    generations: u64,
    progress: &Progress,
) -> Result<(), AnalysisError> {
    let (Some(plain), Some(extension)) = (without_marks(scene), scene.rule.extension()) else {
        return Ok(());
    };
    if !marks_may_act(scene) {
        return Ok(());
    }
    let world = |scene| {
        let mut world = World::new(Box::new(HashLifeEngine::new(MemoryLimit::default())), scene)?;
        world.set_progress(progress.clone());
        Ok::<_, AnalysisError>(world)
    };
    let (mut marked, mut plain, mut done) = (world(scene)?, world(&plain)?, 0);
    while done < generations {
        let more = done.max(1);
        marked.advance(more, None)?;
        plain.advance(more, None)?;
        done += more;
        let (ours, theirs) = (extension.live_cells(&marked.cells()?), plain.cells()?);
        if ours.without(&theirs).planes() + theirs.without(&ours).planes() > 0 {
            return Err(AnalysisError::MarksMatter(done));
        }
    }
    Ok(())
}
