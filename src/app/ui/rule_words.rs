//! What a rule does, in words.

use crate::rule::{Larger, Neighbourhood, Outline, Rule, RuleTable, Table, Transition};
use crate::words::grouped;

const BACKGROUND: &str =
    "With birth on 0, empty space comes alive. The cells shown are those that differ from it.";

pub fn in_words(rule: &Rule) -> String {
    let transition = match &rule.transition {
        Transition::RangeOne(table) => near(table),
        Transition::Multistate(table) => return of_rule_table(table),
        Transition::LargerThanLife(larger) => far(larger),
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
    sentence
        .filter(|it| it.chars().count() <= LONGEST)
        .unwrap_or_else(|| "A rule table, in which each state can act in its own way.".to_owned())
}

fn far(Larger { stencil, count_in_background, .. }: &Larger) -> String {
    let range = stencil.range;
    let shape = match stencil.outline {
        _ if count_in_background.is_some() => return BACKGROUND.to_owned(),
        Outline::Gaussian => {
            return format!("The cells within {range} count, the nearest the most.");
        }
        Outline::Weighted => return format!("Each cell within {range} has a weight of its own."),
        Outline::Square => "a square",
        Outline::Diamond => "a diamond",
        Outline::Circle | Outline::Euclidean => "a circle",
        Outline::Checkerboard | Outline::AlignedCheckerboard => "a checkerboard",
        Outline::Cross => "a cross",
        Outline::Saltire => "a saltire",
        Outline::Star => "a star",
        Outline::Hash => "a hash sign",
        Outline::Hexagon => "a hexagon",
        Outline::Asterisk => "an asterisk",
        Outline::Tripod => "a tripod",
        Outline::Triangle => "a field of triangles",
        Outline::Custom => "a custom shape",
    };
    format!(
        "A cell has {} neighbours, in {shape} of range {range}.",
        grouped(stencil.size().unsigned_abs())
    )
}

fn near(table: &Table) -> String {
    if table.has_b0() {
        return BACKGROUND.to_owned();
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
    let spell = |ends: &[i32; 2]| match ends.map(i32::unsigned_abs).map(grouped) {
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
