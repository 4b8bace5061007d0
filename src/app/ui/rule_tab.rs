//! Three views of the one rule: a text field, toggles, and the list of names.

use egui::{Button, RichText, Stroke, Ui, vec2};

use super::field::Field;
use super::rule_list::RuleList;
use super::rule_words::in_words;
use super::widgets::{self, captioned};
use super::{Commands, theme};
use crate::app::{App, Command};
use crate::grid::States;
use crate::rule::{Rule, RuleAndGrid, Table, Transition};
use crate::words::sentence;

/// The panel's page for the rule.
#[derive(Default)]
pub struct RuleTab {
    pub field: Field,
    list: RuleList,
    /// The rule in the last frame, to notice when it changes.
    shown: Option<Rule>,
}

impl RuleTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let rule = &app.status().rule;
        let has_changed = self.shown.replace(rule.clone()).as_ref() != Some(rule);
        if has_changed {
            self.field.discard();
        }

        let typed = captioned(ui, "Rule", |ui| {
            let (response, typed) =
                self.field.show(ui, "Rule", rule.to_string(), ui.available_width(), |text| {
                    text.parse().ok()
                });
            response.on_hover_text("A name, or a rule such as B3/S23, B2-a/S12, B2/S34H, 345/2/4, MAP… or R5,C2,S33-57,B34-45");
            typed
        });
        commands.extend(typed.map(Command::SetRule));
        for (caption, alive) in [("Birth", false), ("Survival", true)] {
            captioned(ui, caption, |ui| match &rule.transition {
                Transition::RangeOne(table) => commands.extend(toggles(ui, rule, table, alive)),
                Transition::LargerThanLife(larger) => {
                    _ = ui.add(egui::Label::new(super::rule_words::spans(larger, alive)).truncate())
                }
            });
        }
        self.verdict(ui, rule);
        if let Some(command) = self.list.show(ui, rule, has_changed) {
            commands.push(command);
            self.field.discard();
        }
    }

    /// What is wrong with the typed text, or else what the rule means. It keeps its height, so
    /// that the list below stands still.
    fn verdict(&self, ui: &mut Ui, rule: &Rule) {
        ui.vertical(|ui| {
            ui.set_min_height(30.0);
            match self.field.draft().map(str::parse::<RuleAndGrid>) {
                Some(Err(error)) => widgets::complaint(ui, &sentence(&error.to_string())),
                Some(Ok(typed)) => {
                    widgets::note(ui, &format!("Press Enter to switch to {}.", typed.rule.title()))
                }
                None => widgets::note(ui, &in_words(rule)),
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
            clicked = Some(Rule {
                transition: Transition::RangeOne(table.toggled(alive, count)),
                ..rule.clone()
            });
        }
    }
    clicked.map(|rule| Command::SetRule(RuleAndGrid { rule, grid: None }))
}
