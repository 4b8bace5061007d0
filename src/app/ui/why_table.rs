//! "Show why" under a rule table: the state that each cell will take, and the transition that gives it.

use egui::{RichText, Ui};

use super::{theme, widgets};
use crate::app::App;
use crate::rule::RuleTable;
use crate::world::Fate;

pub fn explain(ui: &mut Ui, app: &App, table: &RuleTable) {
    ui.label(RichText::new("A dot shows a cell's next state.").size(13.0));
    let answers = &app.status().answers;
    let pointed = answers.cell.filter(|_| app.tools.place.is_some());
    let fate = pointed.and_then(|(cell, _)| answers.fates.iter().find(|fate| fate.cell == cell));
    let Some(&Fate { state, next_state, nearest, .. }) = fate else {
        return widgets::note(ui, "Point at a cell to see the transition that applies to it.");
    };
    let [now, next] = [state, next_state].map(|state| table.legend.name(state));
    let change = if state == next_state {
        format!("{now}: stays")
    } else {
        format!("{now}: becomes {next}")
    };
    ui.label(
        RichText::new(crate::words::sentence(&change)).size(13.0).color(theme::of(ui).bright_text),
    );
    let as_written = |numbers: &mut dyn Iterator<Item = u8>| {
        Vec::from_iter(numbers.map(|it| it.to_string())).join(",")
    };
    let (source, transition) = match table.transition_for(&nearest) {
        Some((line, text)) => (format!("By line {line} of {}:", table.name), text.to_owned()),
        None if table.lists_transitions() => return widgets::note(ui, "No transition matches it."),
        None => {
            let inputs = crate::rule::multistate::tree::clockwise(table.neighbourhood).iter();
            let states = as_written(&mut inputs.map(|&place| nearest[place]).chain([next_state]));
            (
                "The cell, its neighbours clockwise from the north, and the result:".to_owned(),
                states,
            )
        }
    };
    widgets::note(ui, &source);
    ui.label(RichText::new(String::from_iter(transition.chars().take(200))).monospace().size(12.0));
}
