//! What can be told of a history without replaying it.

use super::{Bookmark, Change, Edit};
use crate::grid::{Cells, Rect, Run, Soup};
use crate::rule::Rule;

/// A history's start with its edits laid over it, as if no generation had passed between them.
pub struct Sketch {
    /// Without any soup.
    pub cells: Cells,
    pub soup: Option<Soup>,
    /// The box around every edit.
    pub edited: Option<Rect>,
    /// The last one.
    pub rule: Rule,
}

impl Sketch {
    pub fn of(bookmark: &Bookmark) -> Self {
        let mut sketch =
            Self { cells: Cells::default(), soup: None, edited: None, rule: Rule::LIFE };
        for record in bookmark.end.record.line().iter().filter(|record| !record.is_checkpoint()) {
            match &record.change {
                Change::Load(scene) => {
                    (sketch.cells, sketch.soup) = (scene.start.drawn.clone(), scene.start.soup);
                    sketch.rule = scene.rule.clone();
                }
                Change::Edit(Edit { before, after }) => {
                    if [&sketch.cells, before, after].iter().any(|cells| cells.is_tree()) {
                        sketch.cells = sketch.cells.without(before).overlaid(after);
                    } else {
                        // A long history of strokes must not cost by all the cells for each.
                        let erased = before.runs().map(|run| Run { state: 0, ..run });
                        erased.chain(after.runs()).for_each(|run| sketch.cells.set_run(run));
                    }
                    let boxes = [sketch.edited, before.bounds(), after.bounds()];
                    sketch.edited = boxes.into_iter().flatten().reduce(Rect::union);
                }
                Change::Rule { to, .. } => sketch.rule = to.clone(),
                Change::Grid { .. } | Change::StepInPlace => {}
            }
        }
        sketch
    }
}
