//! A pattern that follows the pointer as a ghost, and stamping it.

use anyhow::{Context, ensure};

use super::{App, Outcome};
use crate::app::settings::Anchor;
use crate::app::{Command, PasteMode};
use crate::format::{self, Pattern};
use crate::grid::{Clip, Point, Rect};
use crate::rule::RuleAndGrid;
use crate::words::grouped;
use crate::world::check_sparse;

impl App {
    /// The paste, or the selection while it is dragged, with where it would land.
    pub fn ghost(&self) -> Option<(&Clip, Rect)> {
        let Some(clip) = &self.ghost else { return self.dragged_selection() };
        let [right, bottom] = clip.size.sides().map(|side| side as i64 - 1);
        let held = match self.settings.paste_anchor {
            Anchor::TopLeft => Point::ORIGIN,
            Anchor::TopRight => Point::new(right, 0),
            Anchor::BottomRight => Point::new(right, bottom),
            Anchor::BottomLeft => Point::new(0, bottom),
            Anchor::Middle => Point::new(right / 2, bottom / 2),
        };
        let pointed = self.camera.cell_at(self.hand.place.unwrap_or_default());
        Some((clip, Rect { top_left: pointed - held, size: clip.size }))
    }

    pub fn is_pasting(&self) -> bool {
        self.ghost.is_some()
    }

    pub(super) fn paste_text(&mut self, text: &str) -> Outcome {
        let pattern = format::read(text.as_bytes()).map_err(anyhow::Error::from);
        pattern.and_then(|pattern| self.pick_up(&pattern)).context("could not paste")
    }

    /// The pattern's grid counts for nothing: Golly names one in every copy.
    pub(super) fn pick_up(&mut self, pattern: &Pattern) -> Outcome {
        check_sparse(&pattern.cells)?;
        let clip = pattern.clip();
        ensure!(clip.size.area() > 0, "the pattern is empty");
        (self.ghost, self.notice) = (Some(clip), None);
        self.end_lent_following();
        if let Some(rule) = pattern.rule.filter(|&rule| rule != self.world().rule()) {
            let (theirs, ours) = (rule.title(), self.world().rule().title());
            let command = Command::SetRule(RuleAndGrid { rule, grid: None });
            let text = format!("this pattern is for {theirs}, and the rule is {ours}");
            self.offer(text, "Switch the rule".to_owned(), command);
        } else if !pattern.warnings.is_empty() {
            self.inform(pattern.warnings.join("; "));
        }
        Ok(())
    }

    pub(super) fn stamp(&mut self, keeps_ghost: bool) -> Outcome {
        let Some((clip, area)) = self.ghost() else { return Ok(()) };
        let (mode, cells) =
            (self.settings.paste_mode, clip.cells.within(self.world().rule().states));
        let left_out = clip.cells.population() - cells.population();
        let laid = self.world().laid_down(&cells, area)?;
        self.live.edit(|timeline| match mode {
            PasteMode::Or => timeline.retouch(&laid, |_| laid.clone()),
            PasteMode::Xor => timeline.retouch(&laid, |under| laid.without(under)),
            PasteMode::Copy => timeline.rewrite(area, |_| cells).map(drop),
        })?;
        self.ghost.take_if(|_| !keeps_ghost);
        if left_out > 0 {
            self.inform(format!(
                "this rule lacks the states of {} cells, which were left out",
                grouped(left_out)
            ));
        }
        Ok(())
    }
}
