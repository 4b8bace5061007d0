//! What a rule does, in words.

use crate::rule::{Larger, Neighbourhood, Outline, Rule, RuleTable, Table, Transition};
use crate::words::grouped;

pub fn in_words(rule: &Rule) -> String {
    let transition = match &rule.transition {
        Transition::RangeOne(table) => near(table),
        Transition::Multistate(table) => return of_rule_table(table),
        Transition::LargerThanLife(larger) => {
            let Larger { range, outline, .. } = &**larger;
            let shape = match outline {
                Outline::Square => "square",
                Outline::Diamond => "diamond",
                Outline::Circle => "circle",
            };
            format!(
                "A cell has {} neighbours, in a {shape} of range {range}.",
                grouped(outline.size(*range))
            )
        }
    };
    match rule.states.count() - 2 {
        0 => transition,
        1 => format!("{transition} Dying takes a generation."),
        generations => format!("{transition} Dying takes {generations} generations."),
    }
}

fn of_rule_table(table: &RuleTable) -> String {
    const LONGEST: usize = 140;
    if let Some((base, _)) = table.extends() {
        return format!("{} The other states are trails and marks.", near(&base));
    }
    let sentence = table
        .description()
        .and_then(|text| Some(text.split_inclusive(". ").next()?.trim().to_owned()));
    sentence.filter(|it| it.chars().count() <= LONGEST).unwrap_or_else(|| {
        format!(
            "A rule table of {} states, on {} neighbours.",
            table.states,
            table.neighbourhood.size()
        )
    })
}

fn near(table: &Table) -> String {
    if table.has_b0() {
        return "With birth on 0, empty space comes alive. The cells shown are those that differ from it.".to_owned();
    }
    let Some(counts) = table.counts() else {
        return "It matters where the live neighbours lie, for the counts that are outlined."
            .to_owned();
    };
    let listed = |alive| {
        either((0..=8).filter(|&count| counts.lives(alive, count)).map(|it| it.to_string()))
    };
    let neighbours = match table.neighbourhood() {
        Neighbourhood::Moore => "live neighbours".to_owned(),
        other => format!("of its {} neighbours alive", other.size()),
    };
    match (listed(false), listed(true)) {
        (Some(birth), Some(survival)) => {
            format!("A cell is born with {birth} {neighbours}, and survives with {survival}.")
        }
        (Some(birth), None) => {
            format!("A cell is born with {birth} {neighbours}, and never survives.")
        }
        (None, Some(survival)) => {
            format!("No cell is born. A cell survives with {survival} {neighbours}.")
        }
        (None, None) => "No cell is born, and none survives.".to_owned(),
    }
}

/// The counts that give a birth, or let a cell survive.
pub fn spans(larger: &Larger, alive: bool) -> String {
    let spell = |ends: &[u32; 2]| match ends.map(grouped) {
        [first, last] if first == last => first,
        [first, last] => format!("{first} to {last}"),
    };
    let spans = if alive { &larger.survival } else { &larger.birth };
    either(spans.ends().iter().map(spell))
        .map_or("Never".to_owned(), |it| format!("{it} live neighbours"))
}

/// Such as `1, 2 or 5`.
fn either(choices: impl Iterator<Item = String>) -> Option<String> {
    Vec::from_iter(choices).split_last().map(|(last, rest)| match rest {
        [] => last.clone(),
        _ => format!("{} or {last}", rest.join(", ")),
    })
}
