//! Three views of the one rule: a text field, toggles, and the list of names.

use egui::{Button, RichText, ScrollArea, Ui, vec2};

use super::Commands;
use super::field::Field;
use super::numbers::sentence;
use super::widgets::{self, ListRow, captioned};
use crate::app::{App, Command};
use crate::rule::{MAX_NEIGHBOURS, NAMED_RULES, Rule, RuleAndGrid};

#[derive(Default)]
pub struct RuleTab {
    field: Field,
    /// The rule in the last frame, to notice when it changes.
    shown: Option<Rule>,
}

impl RuleTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, commands: &mut Commands) {
        let rule = app.world().rule();
        let has_changed = self.shown.replace(rule) != Some(rule);
        if has_changed {
            self.field.discard();
        }

        let typed = captioned(ui, "Rule", |ui| {
            let (response, typed) =
                self.field.show(ui, "Rule", rule.to_string(), ui.available_width(), |text| {
                    text.parse().ok()
                });
            response.on_hover_text("B3/S23, 23/3, or a name such as HighLife");
            typed
        });
        commands.extend(typed.map(Command::SetRule));
        let mut set_rule = |rule| commands.push(Command::SetRule(RuleAndGrid { rule, grid: None }));
        for (caption, alive) in [("Birth", false), ("Survival", true)] {
            if let Some(count) = captioned(ui, caption, |ui| toggles(ui, rule, alive)) {
                set_rule(rule.toggled(alive, count));
            }
        }
        self.verdict(ui, rule);
        ScrollArea::vertical().id_salt("rules").auto_shrink(false).show(ui, |ui| {
            if let Some(rule) = list(ui, rule, has_changed) {
                set_rule(rule);
                self.field.discard();
            }
        });
    }

    /// What is wrong with the typed text, or else what the rule means. It keeps its height, so
    /// that the list below stands still.
    fn verdict(&self, ui: &mut Ui, rule: Rule) {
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

fn in_words(rule: Rule) -> String {
    let counts = |alive| {
        let counts = (0..=MAX_NEIGHBOURS).filter(|&count| rule.next_state(alive, count));
        let counts: Vec<String> = counts.map(|count| count.to_string()).collect();
        counts.split_last().map(|(last, rest)| match rest {
            [] => last.clone(),
            _ => format!("{} or {last}", rest.join(", ")),
        })
    };
    match (counts(false), counts(true)) {
        _ if rule.next_state(false, 0) => {
            "With birth on 0, empty space comes alive. The cells shown are those that differ from it.".to_owned()
        }
        (Some(birth), Some(survival)) => format!("A cell is born with {birth} live neighbours, and survives with {survival}."),
        (Some(birth), None) => format!("A cell is born with {birth} live neighbours, and never survives."),
        (None, Some(survival)) => format!("No cell is born. A cell survives with {survival} live neighbours."),
        (None, None) => "No cell is born, and none survives.".to_owned(),
    }
}

/// Returns the neighbour count that was clicked.
fn toggles(ui: &mut Ui, rule: Rule, alive: bool) -> Option<u32> {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 0.0;
    let size = vec2(widgets::share_of_row(ui, 9), ui.spacing().interact_size.y);
    let (name, meaning) = match alive {
        true => ("Survival", "A live cell survives"),
        false => ("Birth", "A dead cell comes alive"),
    };
    let mut clicked = None;
    for count in 0..=MAX_NEIGHBOURS {
        let button = Button::new(RichText::new(count.to_string()).size(13.0))
            .selected(rule.next_state(alive, count));
        let response = ui.add_sized(size, button).accessible_name(format!("{name} on {count}"));
        if response
            .on_hover_text(format!("{meaning} when exactly {count} of its 8 neighbours are alive"))
            .clicked()
        {
            clicked = Some(count);
        }
    }
    clicked
}

/// Returns the rule that was clicked.
fn list(ui: &mut Ui, current: Rule, reveal_current: bool) -> Option<Rule> {
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut clicked = None;
    for named in &NAMED_RULES {
        let selected = named.rule == current;
        let row = ui.add(ListRow {
            name: named.name,
            detail: &named.rule.to_string(),
            description: named.description,
            selected,
            indent: 0.0,
        });
        if selected && reveal_current {
            row.scroll_to_me(None);
        }
        if row.clicked() {
            clicked = Some(named.rule);
        }
    }
    clicked
}
