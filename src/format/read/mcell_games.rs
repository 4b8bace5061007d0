//! The rules of MCell's games. Those that are tables on the nearest cells are put in a notation of ours.

use crate::format::Cause;
use crate::grid::States;
use crate::rule::{Neighbourhood, Rule, Table, Transition};

/// The cells of a table's index, from its highest bit.
const PLACES: [&str; 9] = ["NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"];

/// `lines` are the values of the file's `#RULE` lines, of which there may be none.
pub fn notation(game: &str, lines: &[&str]) -> Result<Option<String>, Cause> {
    let (parse, example): (fn(&str) -> Option<Rule>, _) = match &*game.to_ascii_lowercase() {
        "life" | "generations" | "larger than life" => {
            return Ok(lines.first().map(|&line| line.to_owned()));
        }
        "vote" | "vote for life" => (vote, "46789"),
        "weighted life" => (weighted, "NW1,NN2,NE1,WW2,ME0,EE2,SW1,SS2,SE1,HI0,RS3,RS4,RB4"),
        "general binary" => (general_binary, "C0,NN,S3babbabbabba3b,B7ab3aba3b"),
        _ => return Err(Cause::OtherGame(game.chars().take(100).collect())),
    };
    let text = lines.concat().replace(char::is_whitespace, "");
    let rule = parse(&text).filter(|_| !text.is_empty()).ok_or(Cause::BadGameRule(example))?;
    Ok(Some(rule.to_string()))
}

fn is_alive(index: usize, place: &str) -> bool {
    PLACES.iter().rev().position(|it| *it == place).is_some_and(|bit| index >> bit & 1 == 1)
}

fn with_states(table: Table, states: u32) -> Option<Rule> {
    Some(Rule { transition: Transition::RangeOne(table), states: States::new(states.max(2))? })
}

/// The counts of all nine cells that give life.
fn vote(text: &str) -> Option<Rule> {
    let counts: Vec<_> = text.chars().map(|digit| digit.to_digit(10)).collect::<Option<_>>()?;
    with_states(Table::from_fn(Neighbourhood::Moore, |it| counts.contains(&it.count_ones())), 2)
}

/// A weight for each place, the number of states in `HI`, and the sums for survival and for birth.
fn weighted(text: &str) -> Option<Rule> {
    let mut weights = PLACES.map(|place| i64::from(place != "ME"));
    let (mut states, mut birth, mut survival) = (0, Vec::new(), Vec::new());
    for term in text.to_ascii_uppercase().split(',').filter(|term| !term.is_empty()) {
        let (key, value) = term.split_at_checked(2)?;
        let value = i64::from(value.parse::<i32>().ok()?);
        match key {
            "HI" => states = value.try_into().ok()?,
            "RS" => survival.push(value),
            // MCell has no birth on 0 in this game.
            "RB" => birth.extend((value != 0).then_some(value)),
            _ => weights[PLACES.iter().position(|place| *place == key)?] = value,
        }
    }
    let lives = |index| {
        let live = PLACES.iter().zip(weights).filter(|(place, _)| is_alive(index, place));
        // And it takes a sum below 0 for 0.
        let sum = live.map(|(_, weight)| weight).sum::<i64>().max(0);
        if is_alive(index, "ME") { &survival } else { &birth }.contains(&sum)
    };
    with_states(Table::from_fn(Neighbourhood::Moore, lives), states)
}

/// The outcome of every way that the neighbours can be, with N as the lowest bit and the rest clockwise.
fn general_binary(text: &str) -> Option<Rule> {
    let (mut states, mut neighbourhood) = (0, Neighbourhood::Moore);
    let (mut birth, mut survival) = (Vec::new(), Vec::new());
    for term in text.split(',').filter(|term| !term.is_empty()) {
        match term.split_at_checked(1)? {
            ("C", count) => states = count.parse().ok()?,
            ("N", "M") => neighbourhood = Neighbourhood::Moore,
            ("N", "N") => neighbourhood = Neighbourhood::VonNeumann,
            ("S", runs) => survival = outcomes(runs)?,
            ("B", runs) => birth = outcomes(runs)?,
            _ => return None,
        }
    }
    let clockwise = ["NN", "NE", "EE", "SE", "SS", "SW", "WW", "NW"];
    let neighbours = clockwise.iter().step_by(8 / neighbourhood.size() as usize);
    let lives = |index| {
        let bits = neighbours.clone().map(|place| usize::from(is_alive(index, place)));
        let entry: usize = bits.enumerate().map(|(at, bit)| bit << at).sum();
        if is_alive(index, "ME") { &survival } else { &birth }.get(entry) == Some(&true)
    };
    with_states(Table::from_fn(neighbourhood, lives), states)
}

/// Runs of `a` for death and `b` for life.
fn outcomes(runs: &str) -> Option<Vec<bool>> {
    const MOST: usize = 256;
    let mut outcomes = Vec::new();
    for run in runs.split_inclusive(['a', 'b']) {
        let count = run.strip_suffix(['a', 'b'])?;
        let count: usize = if count.is_empty() { 1 } else { count.parse().ok()? };
        outcomes.resize(
            outcomes.len().checked_add(count).filter(|&it| it <= MOST)?,
            run.ends_with('b'),
        );
    }
    Some(outcomes)
}
