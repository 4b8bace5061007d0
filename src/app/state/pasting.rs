//! Picking a pattern up, stepping it through its phases, and stamping it.

use std::sync::Arc;

use anyhow::{Context, ensure};

use super::tools::Phase;
use super::workbench::{App, Outcome};
use crate::app::Command;
use crate::format::{Pattern, ReadOptions, is_only_a_rule};
use crate::grid::Clip;
use crate::rule::{Rule, RuleAndGrid};
use crate::session::{Reply, Request};
use crate::world::check_sparse;

/// A longer text is read in the background.
const QUICK_PASTE_BYTES: usize = 1 << 16;

impl App {
    pub(super) fn paste_text(&mut self, text: String) -> Outcome {
        if is_only_a_rule(&text) {
            self.paste_rule(text);
            return Ok(());
        }
        let is_quick = text.len() <= QUICK_PASTE_BYTES;
        let rules = self.rule_finder();
        let read = move |options: ReadOptions| {
            let options = ReadOptions { rules, ..options };
            let pattern = options.read(text.as_bytes()).map_err(anyhow::Error::from);
            pattern.and_then(Paste::of).context("could not paste")
        };
        if is_quick {
            return read(ReadOptions::default()).map(|paste| self.pick_up(paste));
        }
        self.files.reads.start(
            "Reading the clipboard".to_owned(),
            move |progress| {
                read(ReadOptions { progress: progress.clone(), ..ReadOptions::default() })
            },
            |app, paste| paste.map(|paste| app.pick_up(paste)),
        );
        Ok(())
    }

    pub(super) fn pick_up(&mut self, Paste { clip, rule, warnings }: Paste) {
        self.tools.hold(clip);
        self.tools.paste_rule = rule.clone();
        self.notices.clear();
        self.tabs.active_mut().end_lent_following();
        if let Some(rule) = rule.filter(|rule| *rule != self.status().rule) {
            let (theirs, ours) = (rule.title(), self.status().rule.title());
            let text = format!("this pattern is for {theirs}, and the rule is {ours}");
            self.notices.offer(
                &text,
                "Switch the rule",
                Command::SetRule(RuleAndGrid { rule, grid: None }),
            );
        } else if !warnings.is_empty() {
            self.notices.inform(warnings.join("; "));
        }
    }

    /// Under the tab's rule, by so many generations.
    pub(super) fn step_paste(&mut self, by: i64) {
        let Some(paste) = &self.tools.paste else {
            return self.notices.mention("pick up a pattern first, with Edit › Paste");
        };
        let phase = self.tools.phase.get_or_insert_with(|| Phase::first(paste));
        phase.wanted += by;
        let (first, generation) = (Arc::clone(&phase.first), phase.wanted);
        let cells = match self
            .tools
            .paste_rule
            .as_ref()
            .and_then(|it| it.conversion_to(&self.status().rule))
        {
            Some(conversion) => conversion.cells(&first.cells),
            None => first.cells.clone(),
        };
        let request = Request::Phase { clip: Clip { cells, ..*first }, generation };
        let stepped = move |app: &mut Self, _, outcome: Result<Reply, _>| {
            let tools = &mut app.tools;
            let phase = tools.phase.as_mut().filter(|it| Arc::ptr_eq(&it.first, &first));
            let Some((phase, paste)) = phase.zip(tools.paste.as_mut()) else { return Ok(()) };
            if let Ok(Reply::Phase(found)) = &outcome {
                (*paste, phase.shown, phase.offset) =
                    (found.clip.clone().into(), found.number, found.offset);
            }
            // Further steps may be on their way, which count from the old number.
            if phase.wanted == generation {
                phase.wanted = phase.shown as i64;
            }
            Ok(outcome.map(drop)?)
        };
        self.attempt(request, Box::new(stepped));
    }

    /// A paste that is refused stays in hand.
    pub(super) fn stamp(&mut self, keeps_paste: bool) {
        let Some((clip, area)) = self.tools.ghost(self.tabs.active(), self.settings.paste_anchor)
        else {
            return;
        };
        let (clip, mode) = (Arc::clone(clip), self.settings.paste_mode);
        let stamped = match self.tools.paste_conversion(&self.status().rule) {
            Some(conversion) => Arc::new(Clip { cells: conversion.cells(&clip.cells), ..*clip }),
            None => Arc::clone(&clip),
        };
        self.tools.paste.take_if(|_| !keeps_paste);
        let request = Request::Paste { clip: stamped, top_left: area.top_left, mode };
        self.attempt(
            request,
            Box::new(|app, _, outcome| {
                Ok(outcome.map(drop).inspect_err(|_| _ = app.tools.paste.get_or_insert(clip))?)
            }),
        );
    }
}

/// A pattern that is ready to be picked up. Its grid counts for nothing: Golly names one in every copy.
pub struct Paste {
    clip: Clip,
    rule: Option<Rule>,
    warnings: Vec<String>,
}

impl Paste {
    pub fn of(pattern: Pattern) -> anyhow::Result<Self> {
        check_sparse(&pattern.cells)?;
        let clip = pattern.clip();
        ensure!(clip.size.area() > 0, "the pattern is empty");
        Ok(Self { clip, rule: pattern.rule, warnings: pattern.warnings })
    }
}
