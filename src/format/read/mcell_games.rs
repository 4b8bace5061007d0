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

/// The name that [`rules_table`] gives its rule.
pub const TABLE_NAME: &str = "MCell-rules-table";

/// The game "Rules table" as a `.rule` file. Its numbers are 1 for Moore's neighbourhood or 2 for von
/// Neumann's, whether a cell counts itself, whether all odd states count as alive, and then for each state
/// its next under the counts 0 to 9.
pub fn rules_table(lines: &[&str], colours: u32) -> Result<String, Cause> {
    let text = lines.concat();
    let numbers = text.split(',').map(str::trim).filter(|it| !it.is_empty()).map(str::parse::<u8>);
    let numbers = numbers.collect::<Result<Vec<_>, _>>().unwrap_or_default();
    let [shape @ 1..=2, counts_itself @ 0..=1, counts_odd @ 0..=1, ref table @ ..] = numbers[..]
    else {
        return Err(Cause::BadGameRule("1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"));
    };
    let (shape, neighbours) = if shape == 1 { ("Moore", 8) } else { ("vonNeumann", 4) };
    let named = table.iter().map(|&state| usize::from(state) + 1);
    let states =
        named.chain([table.len().div_ceil(10), colours as usize]).fold(2, usize::max).min(256);
    let counts = |state: usize| state == 1 || (counts_odd == 1 && state % 2 == 1);
    let mut file = format!(
        "@RULE {TABLE_NAME}\n@TABLE\nn_states:{states}\nneighborhood:{shape}\nsymmetries:permute\n"
    );
    for (place, (name, is_counted)) in
        (0..neighbours).flat_map(|it| [(it, ("live", true)), (it, ("dead", false))])
    {
        let members = (0..states).filter(|&it| counts(it) == is_counted).map(|it| it.to_string());
        file += &format!("var {name}{place}={{{}}}\n", Vec::from_iter(members).join(","));
    }
    for (state, live) in (0..states).flat_map(|state| (0..=neighbours).map(move |it| (state, it))) {
        let around = (0..neighbours)
            .map(|place| format!("{}{place},", if place < live { "live" } else { "dead" }));
        let next = table.get(10 * state + live + usize::from(counts_itself == 1 && counts(state)));
        file += &format!("{state},{}{}\n", String::from_iter(around), next.unwrap_or(&0));
    }
    Ok(file)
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
