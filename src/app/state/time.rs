//! Running, stopping and going to other generations, with the second world kept in step.

use std::time::{Duration, Instant};

use super::{App, Outcome};
use crate::rule::{Rule, RuleAndGrid};
use crate::words::grouped;
use crate::world::{Finding, Rival, WorldError};

/// The second world may overrun a frame by this much, so that both show one generation.
const RIVAL_PATIENCE: Duration = Duration::from_millis(100);

impl App {
    pub(super) fn step(&mut self, now: Instant, budget: Duration) -> Outcome {
        if let Some(explorer) = &mut self.explorer {
            explorer.work(now)?;
        }
        if !self.is_rival_behind() && !self.is_held_for_explorer() {
            let finding = self.live.work(now, budget / (1 + u32::from(self.rival.is_some())))?;
            finding.into_iter().for_each(|finding| self.inform(in_words(finding)));
            self.undo.is_present_promised &= self.live.timeline().seeking().is_some();
        }
        let Some(rival) = &mut self.rival else { return Ok(()) };
        if let Err(error) = rival.follow(self.live.timeline(), Instant::now() + RIVAL_PATIENCE) {
            self.world().engine().gpu().check()?;
            self.rival = None;
            self.complain(format!("the second rule cannot go on, because {error}"));
        }
        Ok(())
    }

    /// A run waits while the explorer hides it.
    pub(super) fn is_held_for_explorer(&self) -> bool {
        self.explorer.is_some() && self.live.playback().is_running()
    }

    pub fn is_rival_behind(&self) -> bool {
        self.rival.as_ref().is_some_and(|rival| rival.is_behind(self.live.timeline()))
    }

    /// Pauses, and stays wherever a replay has got to.
    pub(super) fn stop(&mut self) {
        self.live.set_running(false);
        if std::mem::take(&mut self.undo.is_present_promised) {
            self.amend_present();
        }
    }

    pub(super) fn go_back(&mut self, generations: u64) -> Outcome {
        let timeline = self.live.timeline();
        let here = timeline.bookmark().here.generation;
        if here == timeline.span()[0] {
            self.stop();
            self.mention("this is the start");
            return Ok(());
        }
        self.go_to(here.saturating_sub(generations).max(timeline.span()[0]), "Step back")
    }

    pub(super) fn go_to(&mut self, generation: u64, deed: &'static str) -> Outcome {
        self.dialog = None;
        self.as_deed(deed, |app| {
            Ok(app.live.seek(&app.live.timeline().bookmark_at(generation))?)
        })?;
        self.undo.is_present_promised = self.live.timeline().seeking().is_some();
        let [first, _] = self.live.timeline().span();
        if generation < first {
            self.inform(format!("the history starts at generation {}", grouped(first)));
        }
        Ok(())
    }

    /// Keeps the rule, and the grid too unless that would cut off part of a pattern.
    pub(super) fn reset(&mut self) -> Outcome {
        let (RuleAndGrid { rule, grid }, was_running) =
            (self.world().rule_and_grid(), self.live.playback().is_running());
        self.live.edit(|timeline| {
            timeline.seek(&timeline.bookmark_of_start())?;
            timeline.pursue(None)
        })?;
        let grid = grid.filter(|&grid| self.is_soup() || matches!(self.needed_for(grid), Ok(None)));
        self.set_rule_and_grid(RuleAndGrid { rule, grid })?;
        self.live.set_running(was_running);
        Ok(())
    }

    pub(super) fn toggle_comparing(&mut self) -> Outcome {
        if self.rival.take().is_some() {
            return Ok(());
        }
        let is_life = self.world().rule() == Rule::LIFE;
        self.compare_with(if is_life { "HighLife".parse()? } else { Rule::LIFE })
    }

    pub(super) fn compare_with(&mut self, rule: Rule) -> Outcome {
        if rule.needs_bounds() && !self.world().grid().is_bounded() {
            return Err(WorldError::NeedsBounds.into());
        }
        match &mut self.rival {
            Some(rival) => rival.set_rule(rule)?,
            None => {
                let engine = self.live.world().engine();
                self.rival = Some(Rival::new(engine.sibling_on(engine.gpu())?, rule)?);
            }
        }
        Ok(())
    }
}

fn in_words(finding: Finding) -> String {
    match finding {
        Finding::Died { by } => {
            format!("paused: every cell has died by generation {}", grouped(by))
        }
        Finding::Repeats { period: 1, by } => {
            format!("paused: nothing has changed since generation {} (period 1)", grouped(by))
        }
        Finding::Repeats { period, by } => {
            format!(
                "paused: since generation {}, the cells repeat with period {}",
                grouped(by),
                grouped(period)
            )
        }
    }
}
