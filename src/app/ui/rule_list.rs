//! The named rules by family, with a search.

use egui::{Button, ScrollArea, Ui};

use super::widgets::{self, ListRow};
use crate::app::{Action, Command, Dialog};
use crate::rule::{Family, NAMED_RULES, NamedRule, Rule, RuleAndGrid};

/// A longer notation would run into the name.
const LONGEST_DETAIL: usize = 18;
const EXPLORE_WIDTH: f32 = 84.0;

/// A rule, with what is too slow to work out in every frame.
struct Listed {
    named: &'static NamedRule,
    family: Family,
    detail: String,
}

/// The list of named rules, with its search.
#[derive(Default)]
pub struct RuleList {
    search: String,
    /// None when the search has changed.
    found: Option<Vec<Listed>>,
}

impl RuleList {
    pub fn show(&mut self, ui: &mut Ui, current: &Rule, reveal_current: bool) -> Option<Command> {
        let explore = ui.horizontal(|ui| self.search_row(ui)).inner;
        let found = self.found.get_or_insert_with(|| search(&self.search));
        let scroll = ScrollArea::vertical().id_salt(("rules", &self.search)).auto_shrink(false);
        let list = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if found.is_empty() {
                widgets::note(ui, "No named rule matches. Any rule can be typed in above.");
            }
            let mut command = None;
            for family in found.chunk_by(|one, next| one.family == next.family) {
                widgets::heading(ui, family[0].family.heading());
                for listed in family {
                    command = row(ui, listed, current, reveal_current).or(command.take());
                }
                ui.add_space(10.0);
            }
            command
        };
        scroll.show(ui, list).inner.or(explore)
    }

    fn search_row(&mut self, ui: &mut Ui) -> Option<Command> {
        let field = widgets::search_before(ui, "Search rules", &mut self.search, EXPLORE_WIDTH);
        self.found.take_if(|_| field.changed());
        let action = Action::Show(Dialog::Explorer);
        let button = ui.add_sized([EXPLORE_WIDTH, 26.0], Button::new("Explore…"));
        button.on_hover_text(action.binding().hint).clicked().then_some(Command::Do(action))
    }
}

fn search(text: &str) -> Vec<Listed> {
    let listed = |named: &'static NamedRule| {
        let detail = Some(named.rule.to_string())
            .filter(|text| text.len() <= LONGEST_DETAIL && named.rule.rule_table().is_none());
        Listed { named, family: named.rule.family(), detail: detail.unwrap_or_default() }
    };
    NAMED_RULES.iter().filter(|named| named.matches(text)).map(listed).collect()
}

/// The chosen rule has a button in place of its notation, which the field above has anyway.
fn row(
    ui: &mut Ui,
    &Listed { named, ref detail, .. }: &Listed,
    current: &Rule,
    reveal: bool,
) -> Option<Command> {
    let selected = named.rule == *current;
    let row = ui.add(ListRow {
        name: named.name,
        detail: if selected { "" } else { detail },
        description: named.description,
        footnote: "",
        selected,
        picture_side: 0.0,
    });
    if selected {
        if reveal {
            row.scroll_to_me(None);
        }
        let start = widgets::corner_button(ui, row.rect, widgets::main_button(ui, "Start"))
            .accessible_name(format!("Start {}", named.name));
        if start
            .on_hover_text("Replace the cells with a start that shows this rule at its best")
            .clicked()
        {
            return Some(Command::ShowOff(named));
        }
    }
    row.clicked().then_some(Command::SetRule(RuleAndGrid { rule: named.rule.clone(), grid: None }))
}
