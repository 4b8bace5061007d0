//! Three views of the one rule: a text field, toggles, and the list of names.

use std::cell::RefCell;

use egui::{Button, RichText, Stroke, Ui, vec2};

use super::field::Field;
use super::rule_list::RuleList;
use super::rule_words::in_words;
use super::widgets::{self, captioned};
use super::{Commands, theme};
use crate::app::{App, Command};
use crate::grid::States;
use crate::rule::{Rule, RuleAndGrid, RuleError, RuleTable, Table, Transition};
use crate::words::sentence;

/// The panel's page for the rule.
#[derive(Default)]
pub struct RuleTab {
    pub field: Field,
    reading: Reading,
    list: RuleList,
    /// The rule in the last frame, to notice when it changes.
    shown: Option<Rule>,
}

/// The last text that was typed, and what it stands for. A name may take a search and a compile.
#[derive(Default)]
struct Reading(RefCell<Option<(String, Result<RuleAndGrid, RuleError>)>>);

impl Reading {
    fn of(&self, text: &str, app: &App) -> Result<RuleAndGrid, RuleError> {
        let mut last = self.0.borrow_mut();
        last.take_if(|(last, _)| last != text);
        last.get_or_insert_with(|| (text.to_owned(), app.rule_finder().find_with_grid(text)))
            .1
            .clone()
    }
}

impl RuleTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let rule = &app.status().rule;
        let has_changed = self.shown.replace(rule.clone()).as_ref() != Some(rule);
        if has_changed {
            self.field.discard();
        }

        // The user may be editing the rule's file, so a name is looked up afresh each time.
        if self.field.draft().is_none() {
            self.reading = Reading::default();
        }

        let typed = captioned(ui, "Rule", |ui| {
            let (response, typed) =
                self.field.show(ui, "Rule", rule.to_string(), ui.available_width(), |text| {
                    self.reading.of(text, app).ok()
                });
            response.on_hover_text("A name such as WireWorld or LifeHistory, or a rule such as B3/S23, B2-a/S12, B2/S34H, 345/2/4, MAP… or R5,C2,S33-57,B34-45");
            typed
        });
        commands.extend(typed.map(Command::SetRule));
        let base = rule.with_extension(None).and_then(|plain| plain.table());
        for (caption, alive) in [("Birth", false), ("Survival", true)] {
            if let Some(table) = &base {
                commands.extend(captioned(ui, caption, |ui| toggles(ui, rule, table, alive)));
                continue;
            }
            let (caption, text) = match (rule.larger(), rule.local().filter(|_| alive)) {
                (Some(larger), _) => (caption, super::rule_words::spans(larger, alive)),
                (None, None) => ("States", rule.states.to_string()),
                (None, Some(local)) => {
                    ("Looks at", format!("{} neighbours", local.neighbourhood().size()))
                }
            };
            captioned(ui, caption, |ui| ui.add(egui::Label::new(text).truncate()));
        }
        self.verdict(ui, app);
        if let Some(command) = self.list.show(ui, rule, has_changed) {
            commands.push(command);
            self.field.discard();
        }
    }

    /// What is wrong with the typed text, or else what the rule means. It keeps its height, so
    /// that the list below stands still.
    fn verdict(&self, ui: &mut Ui, app: &App) {
        ui.vertical(|ui| {
            ui.set_min_height(30.0);
            match self.field.draft().map(|text| self.reading.of(text, app)) {
                Some(Err(error)) => widgets::complaint(ui, &sentence(&error.to_string())),
                Some(Ok(typed)) => {
                    widgets::note(ui, &format!("Press Enter to switch to {}.", typed.rule.title()))
                }
                None => widgets::note(ui, &in_words(&app.status().rule)),
            }
        });
    }
}

/// A count that gives life only for some ways in which the neighbours lie is outlined.
fn toggles(ui: &mut Ui, rule: &Rule, table: &Table, alive: bool) -> Option<Command> {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 0.0;
    let size = vec2(widgets::share_of_row(ui, 9), ui.spacing().interact_size.y);
    let (name, meaning) = match alive {
        true => ("Survival", "A live cell survives"),
        false => ("Birth", "A dead cell comes alive"),
    };
    let ([sure, possible], most) = (table.sure_and_possible_counts(), table.neighbourhood().size());
    let mut clicked = None;
    for count in 0..=most {
        let mut button = Button::new(RichText::new(count.to_string()).size(13.0))
            .selected(sure.lives(alive, count));
        let mut hint = format!("{meaning} when exactly {count} of its {most} neighbours are alive");
        if possible.lives(alive, count) != sure.lives(alive, count) {
            button = button.stroke(Stroke::new(1.0, theme::of(ui).accent));
            hint += ", depending on where they lie";
        }
        let is_allowed = alive || count > 0 || rule.states == States::TWO;
        let response = ui.add_enabled_ui(is_allowed, |ui| ui.add_sized(size, button)).inner;
        if response.accessible_name(format!("{name} on {count}")).on_hover_text(hint).clicked() {
            let toggled = table.toggled(alive, count);
            clicked = match rule.rule_table().and_then(RuleTable::extends) {
                Some((_, extension)) => Rule::of_table(toggled).extended(extension).ok(),
                None => Some(Rule { transition: Transition::RangeOne(toggled), ..rule.clone() }),
            };
        }
    }
    clicked.map(|rule| Command::SetRule(RuleAndGrid { rule, grid: None }))
}
